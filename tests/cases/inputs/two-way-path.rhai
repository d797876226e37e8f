// A drag paints its last cell with the tile of its first.
grid(2, 1);
tile("red", #{ key: "R" });
tile("blue", #{ key: "B" });
fn on_path(g, cells) { g.set(cells[-1], g.get(cells[0])); }
