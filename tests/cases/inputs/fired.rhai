// One blast function serves two bombs, and the hook of the tap counts what went off.
grid(5, 1);
counter("bombs", 0);
tile("red", #{ key: "R" });
tile("small", #{ key: "s", blast: "reach", fires: "tap" });
tile("large", #{ key: "L", blast: "reach", fires: "tap" });

fn reach(g, at) { if g.firing == "large" { g.cells() } else { g.neighbours(at) } }

fn on_tap(g, at) {
    if g.effect.fired.is_empty() { return false; }
    g.add("bombs", g.effect.fired.len());
    g.set(g.effect.fired[-1].at, g.effect.fired[0].tile);
}
