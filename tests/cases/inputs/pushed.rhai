// Pushed crates slide on to the wall, and a coin that is picked up leaves a hole behind the walker.
grid(6, 1);
counter("coins", 0);
tile("player", #{ key: "@" });
tile("crate", #{ key: "$", pushable: true });
tile("coin", #{ key: "c", pickup: "coins" });
tile("hole", #{ key: "o", fixed: true });
walks("player", #{ push: 2 });

fn on_direction(g, dir) {
    for pushed in g.effect.pushed {
        let at = pushed.to;
        while g.slide(at, dir) > 0 { at = at.step(dir); }
    }
    if g.effect.removed.some(|taken| taken.tile == "coin") { g.set(g.effect.moved[0].from, "hole"); }
}
