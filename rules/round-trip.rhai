// Every crate starts on a goal. Push them off, and bring them all home again.

import "sokoban";
counter("stirred", 0);
goal_text("Move the crates, and bring them back", #{ tile: "crate" });

fn on_turn_end(g) {
    if g.find("goal").some(|at| !g.has(at, "crate")) { g.set_counter("stirred", 1); }
}

fn is_won(g) { g.counter("stirred") == 1 }
