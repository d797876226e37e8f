// One of each hook and verb that no bundled game needs.
grid(4, 1);
tile("a", #{ key: "a" });
tile("b", #{ key: "b", pushable: true });
tile("c", #{ key: "c", blast: "both_ends" });
tile("mat", #{ key: "m", layer: "floor" });
pattern("pair", line(2), #{ score: "worth", only: "c" });

counter("seen", 0);
for name in ["slide", "push", "settle", "lose"] { button(name); }
button("count", #{ free: true });

const BONUS = 7;

fn worth(g, group) { [group.size].map(|size| size * BONUS)[0] }
fn both_ends(g, at) { [pos(0, 0), pos(g.width - 1, 0)] }

fn on_match(g, group) { g.set(group.at, "mat"); }
fn on_alt_tap(g, at) { g.set_number(at, g.number(at) + 1); g.add("seen", g.number(at)); }
fn on_swap(g, from, to) { if g.is_empty(from) { return false; } g.move(from, to); }
fn on_shift(g, line, number, by) { g.shift(line, number, by); }
fn on_tick(g) { g.add("seen", g.ticks); }
fn is_lost(g) { g.counter("seen") > 100 }

fn on_button(g, name) {
    switch name {
        "slide" => return g.slide(pos(0, 0), "right") > 0,
        "push" => return g.push(pos(0, 0), "right") > 0,
        "settle" => { g.set(g.row(0).extract(1, 2), "c"); g.settle(); g.set_counter("seen", g.count("c")); }
        "count" => g.set_counter("seen", 10 * g.around(pos(1, 0)).len() + g.find("a").len()),
        "lose" => g.lose(),
    }
}
