// Get each colour into a tube of its own. Drag from one tube to another to pour. The top colour runs
// across while there is room, but only into an empty tube or onto the same colour.
//
// In a map, a tube is a column of cells, with gaps round it.

grid(5, 4);
let paints = [["red", "R", "#f5566e", "heart"],   ["blue", "B", "#4a94f7", "drop"],
              ["yellow", "Y", "#f7c931", "star"], ["green", "G", "#3fc276", "leaf"],
              ["purple", "P", "#a868ee", "moon"], ["orange", "O", "#fa8b3c", "ring"],
              ["cyan", "C", "#3fd0d8", "wave"],   ["pink", "K", "#f792cf", "spark"]];
for it in paints {
    tile(it[0], #{ key: it[1], tint: it[2], sprite: `sign-${it[3]}`, joins: "alike" });
}

drags(#{ along: "script" });
input("drag", #{ alike: "column", when: "can_pour" });
guide(#{ distance: "layers", accept: "is_neat", outline: "finished" });
goal_text("One colour to a tube");

// A drag names a tube by its top cell. The surface of an empty one is off the board, under it.
fn surface(g, tube) {
    while g.is_empty(tube) { tube = tube.step("down"); }
    tube
}

fn can_pour(g, from, to) {
    if !g.is_empty(to) { return false; }
    let top = surface(g, from);
    let onto = surface(g, to);
    g.contains(top) && (!g.contains(onto) || g.get(onto) == g.get(top))
}

fn on_drag(g, from, to) {
    while can_pour(g, from, to) { g.move(surface(g, from), surface(g, to).step("up")); }
}

// In a generated level, each tube starts full or empty.
fn is_neat(g) { g.empty_cells().all(|at| g.neighbours(at).all(|it| g.is_empty(it))) }

fn layers(g) { g.patches().len() }

fn is_whole(g, cells) { cells.len() == g.count(g.get(cells[0])) }

fn finished(g) { g.patches().filter(|cells| is_whole(g, cells)).reduce(|all, cells| all + cells, []) }

fn is_won(g) { g.patches().all(|cells| is_whole(g, cells)) }
