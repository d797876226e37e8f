// Pairs fall into a well. Steer and turn each; it comes apart when it lands, and four alike that touch vanish.

grid(6, 12);
for it in [["red", "R", "#f5566e"], ["green", "G", "#3fc276"], ["blue", "B", "#4a94f7"]] {
    tile(it[0], #{ key: it[1], tint: it[2], refill_weight: 1, piece: true, shape: ["X"], joins: "alike" });
}
pattern("group", connected(4), #{ score: 40, per_extra: 10 });
gravity("down", #{ diagonal: false });
refill(#{ chance: 0 });
real_time(400);
tray("next", 2, #{ queue: true, drops: false });

fn pair(g) { g.piece([g.draw(), g.draw()], ["X", "X"]) }

fn on_start(g) { g.set_tray("next", [pair(g), pair(g)]); }

fn on_direction(g, dir) {
    let held = g.pieces().pop();
    held != () && (if dir == "up" { g.turn(held[1]) } else { g.push(held[0], dir) }) > 0
}

fn on_tick(g) {
    let held = g.pieces().pop();
    if held != () {
        if !g.is_falling(held[0]) { g.set_ends(held, []); }
    } else if !g.cells().some(|at| g.is_falling(at) || g.is_matched(at)) {
        let next = g.tray("next");
        let top = pos(g.width / 2, 0);
        if g.fits(top, next[0]) { g.place(top, next[0]); } else { g.lose(); }
        g.set_tray("next", [next[1], pair(g)]);
    }
}
