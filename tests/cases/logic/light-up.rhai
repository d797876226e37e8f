// Place bulbs to light every open cell. A bulb shines along its row and its column, as far as a wall, and may not
// shine on another bulb. A number on a wall tells how many bulbs share a side with it.
grid(7, 7);
tile("wall", #{ key: "W", tint: "#14121c" });
tile("bulb", #{ key: "*", sprite: "light-on" });
tile("cross", #{ key: "-", sprite: "cross" });
tile("light", #{ key: "+", layer: "floor", tint: "#a8924a" });
answers(["bulb"], #{ blank: "cross" });
constraints("rules");

fn across(g, at) { g.ray(at, "left", "wall") + [at] + g.ray(at, "right", "wall") }
fn down(g, at) { g.ray(at, "up", "wall") + [at] + g.ray(at, "down", "wall") }

fn rules(g) {
    for clue in g.clues("cells") { g.require_count("this wall", g.neighbours(clue.at), "bulb", clue.number, clue); }
    for at in g.empty_cells() {
        g.require_count("light for this cell", across(g, at) + down(g, at), "bulb", 1.., at);
        for line in [across(g, at), down(g, at)] { g.require_count("this line of sight", line, "bulb", 0..=1); }
    }
}

fn on_write(g, tile, cells) {
    g.remove(g.cells(), "floor");
    for at in g.find("bulb") { g.set(across(g, at) + down(g, at), "light"); }
}
