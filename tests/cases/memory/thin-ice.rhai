// Each cell bears the walker twice. Wear out the whole pond.
grid(3, 1);
tile("player", #{ key: "@" });
walks("player");
cell_value("strength", 2);

fn on_direction(g, dir) {
    let at = g.effect.moved[0].to;
    let strength = g.cell_value("strength", at);
    if strength == 0 { return false; }
    g.set_cell_value("strength", at, strength - 1);
}

fn is_won(g) { g.cells().all(|at| g.cell_value("strength", at) == 0) }
