// Let the water reach every pipe, with no end left open. A tap turns a pipe, and a secondary tap
// turns it back.
//
// A map draws pipes with light box-drawing characters, and the spring with heavy ones.

grid(7, 7);
tile("spring", #{ key: "━", joins: "ends", sprite: "spring", tint: "#6fd8ff", help: "The water comes from a spring." });
tile("pipe",   #{ key: "─", joins: "ends", tint: "#77809c", tint_in_place: "#6fd8ff", help: "A pipe turns blue when water reaches it." });
const SCRAMBLE = param("scramble", true, "Turn every pipe at random at the start, so that a map can draw the answer");

turns(#{ both_ways: true });
win_when(#{ joined: "spring" });

fn on_start(g) {
    // A level may draw its own pipes.
    if g.count("spring") == 0 { lay_pipes(g); }
    if SCRAMBLE { for at in g.cells() { g.turn(at, g.random(12)); } }
}

// Grows a tree from the middle, so that there is an answer.
fn lay_pipes(g) {
    let growing = [g.cells()[g.area / 2]];
    g.set(growing, "spring");
    while !growing.is_empty() {
        let from = growing.remove(g.random(growing.len()));
        let to = g.pick(g.neighbours(from).filter(|at| g.is_empty(at)));
        if to == () { continue; }
        g.set(to, "pipe");
        g.join([from, to]);
        growing += [from, to];
    }
}
