// Drag from a red tile over a blue one to a green one, and the two ends change places.
grid(3, 1);
for gem in [["red", "R"], ["blue", "B"], ["green", "G"]] { tile(gem[0], #{ key: gem[1] }); }
when_stuck("lose");
fn on_path(g, cells) {
    if cells.map(|at| g.get(at)) != ["red", "blue", "green"] { return false; }
    g.swap(cells[0], cells[2]);
}
