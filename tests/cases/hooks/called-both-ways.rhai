grid(3, 1);
tile("on", #{ key: "x" });
const POINTS = 5;

fn on_alt_tap(g, at) { g.add("score", POINTS); }

fn on_tap(g, at) { for time in 0..3 { on_alt_tap(g, at); } }
