// Place bulbs to light every open cell. A bulb shines along its row and its column, as far as a wall, and may not
// shine on another bulb. A number on a wall tells how many bulbs share a side with it.
grid(7, 7);
tile("wall", #{ key: "W", sprite: "ink" });
tile("bulb", #{ key: "*", sprite: "light-on" });
tile("cross", #{ key: "-", sprite: "cross" });
answers(["bulb"], #{ blank: "cross" });
constraints("rules");

fn rules(g) {
    for clue in g.clues("cells") { g.require_count("this wall", g.neighbours(clue.at), "bulb", clue.number, clue); }
    for at in g.empty_cells() {
        let across = g.ray(at, "left", "wall") + [at] + g.ray(at, "right", "wall");
        let down = g.ray(at, "up", "wall") + [at] + g.ray(at, "down", "wall");
        g.require_count("light for this cell", across + down, "bulb", 1.., at);
        g.require_count("this stretch of the row", across, "bulb", 0..=1);
        g.require_count("this stretch of the column", down, "bulb", 0..=1);
    }
}
