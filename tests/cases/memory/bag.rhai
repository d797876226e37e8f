// Pieces come from a shuffled bag, so each comes once before any comes again.
grid(6, 1);
const PIECES = ["red", "green", "blue"];
for piece in PIECES { tile(piece, #{ key: piece[0] }); }
list("bag", ["blue"]);
list("placed", []);
input("tap", #{ list: "free_cells" });
button("lift");

fn free_cells(g) { g.empty_cells() }

fn on_tap(g, at) {
    if g.list("bag").is_empty() { g.set_list("bag", g.shuffled(PIECES)); }
    g.set(at, g.take("bag"));
    g.put("placed", at);
}

// Puts the oldest piece back in the bag.
fn on_button(g, name) {
    let at = g.take("placed");
    if at == () { return false; }
    g.put("bag", g.get(at));
    g.remove(at);
}

fn is_won(g) { g.list("placed").len() == 4 && PIECES.all(|piece| g.count(piece) > 0) }
