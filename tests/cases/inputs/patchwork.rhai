// A tap dyes a patch with the next colour. A secondary tap turns one cell through the colours, and out.
grid(4, 1);
tile("red", #{ key: "R" });
tile("blue", #{ key: "B" });
tile("gold", #{ key: "Y", refill_weight: 1 });
input("tap", #{ alike: "patch" });

fn on_start(g) { g.set_next("blue"); }
fn on_tap(g, at) { g.fill(at, g.take_next()); }
fn on_alt_tap(g, at) { g.cycle(at, ["red", "blue", ""]); }
fn is_won(g) { g.flood_size(pos(0, 0)) == g.area }
