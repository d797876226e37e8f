// Make the rows alike. A tap changes a tile's colour.
tile("red",  #{ key: "R", weight: 1 });
tile("blue", #{ key: "B", weight: 1 });
grid(8, 2);
win_when(#{ left: "odd_columns", label: "Make the rows alike", tile: "red" });

fn on_tap(g, at) { g.cycle([at], ["red", "blue"]); }
fn odd_columns(g) { g.row(0).filter(|at| g.get(at) != g.get(pos(at.x, 1))).len() }
