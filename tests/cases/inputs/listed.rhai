// Every input has a list, and no hook checks anything.
grid(3, 1);
tile("car", #{ key: "c" });
button("honk");
button("wave");
input("tap", #{ list: "free_cells" });
input("swap", #{ list: "drives" });
input("direction", #{ list: "directions" });
input("shift", #{ list: "turns" });
input("path", #{ list: "jumps" });
input("button", #{ list: "buttons" });

fn free_cells(g) { g.empty_cells() + g.empty_cells() + [pos(7, 7)] }
fn drives(g) { g.find("car").map(|at| [at, at.step("left")]) }
fn directions(g) { ["right"] }
fn turns(g) { [["row", 0, -1]] }
fn jumps(g) { if g.is_empty(pos(0, 0)) { [] } else { [g.row(0)] } }
fn buttons(g) { ["honk"] }

fn on_tap(g, at) { g.set(at, "car"); }
fn on_swap(g, from, to) { g.move(from, to); }
fn on_direction(g, dir) { g.tilt(dir); }
fn on_shift(g, line, number, by) { g.shift(line, number, by); }
fn on_path(g, cells) { g.move(cells[0], cells[-1]); }
fn on_button(g, name) { g.add("score", 1); }
