// Join each two dots of a colour with a path, and fill the board. A tap rubs a path out.

grid(5, 5);
for it in [["red", "R", "r", "#f5566e"], ["green", "G", "g", "#3fc276"], ["blue", "B", "b", "#4a94f7"]] {
    tile(it[0], #{ key: it[2], tint: it[3], joins: "ends" });
    tile(`${it[0]}:dot`, #{ key: it[1], tint: it[3], joins: "ends", sprite: it[0] });
}
paths(#{ between: "dot" });

fn on_path(g, cells) {
    if !g.ends(cells[0]).is_empty() { return false; }
    g.set(cells.extract(1, cells.len() - 2), g.colour(cells[0]));
    g.join(cells);
}

fn on_tap(g, at) {
    let path = g.joined(at);
    if path.len() == 1 { return false; }
    g.set_ends(path, []);
    g.remove(path.filter(|at| !g.has(at, "dot")));
}

fn is_won(g) { g.count("") == 0 && g.find("dot").all(|at| !g.ends(at).is_empty()) }
