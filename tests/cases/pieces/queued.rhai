// Dominoes come one by one, and a button turns the first. One that is laid on the left edge scores.

grid(3, 3);
tile("domino", #{ key: "D", piece: true, shape: ["XX"] });
tile("coin",   #{ key: "o" });
tray("queue", 3, #{ queue: true, label: "Coming" });
button("turn", #{ free: true });

fn on_start(g) { g.set_tray("queue", ["domino", (), "coin"]); }

fn on_button(g, name) { g.set_tray("queue", g.tray("queue").map(|it| if it != () { g.turned(it) })); }

fn on_drop(g, tray, slot, at) {
    if at.y == 2 { return false; }
    g.add("score", g.effect.dropped.filter(|it| it.at.x == 0).len());
}
