// A tap marks the cell that stands for its tile, and a secondary tap the one that stands for its patch.
grid(5, 1);
tile("red", #{ key: "R" });
tile("blue", #{ key: "B" });
tile("gold", #{ key: "Y" });
input("tap", #{ alike: "tile" });
input("alt_tap", #{ alike: "patch" });
fn on_tap(g, at) { g.set(at, "gold"); }
fn on_alt_tap(g, at) { g.set(at, "gold"); }
