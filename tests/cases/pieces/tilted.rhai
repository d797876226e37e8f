import "rules.rhai";

fn on_direction(g, dir) { g.tilt(dir) > 0 }
