// Every input has a guard, and no hook checks anything.
grid(3, 2);
tile("car", #{ key: "c" });
button("add");
button("clear");
paths(#{ length: 3 });
input("tap", #{ when: "is_free" });
input("alt_tap", #{ when: "is_taken" });
input("swap", #{ when: "can_drive" });
input("direction", #{ when: "is_level" });
input("shift", #{ when: "is_backward" });
input("path", #{ when: "can_jump" });
input("button", #{ when: "can_press" });

fn is_free(g, at) { g.is_empty(at) }
fn is_taken(g, at) { !g.is_empty(at) }
fn can_drive(g, from, to) { is_taken(g, from) && is_free(g, to) }
fn is_level(g, dir) { dir in ["left", "right"] }
fn is_backward(g, line, number, by) { line == "row" && number == 0 && by == -1 }
fn can_jump(g, cells) { cells[0].y == cells[2].y && can_drive(g, cells[0], cells[2]) }
fn can_press(g, name) { g.count(if name == "add" { "" } else { "car" }) > 1 }

fn on_tap(g, at) { g.set(at, "car"); }
fn on_alt_tap(g, at) { g.remove(at); }
fn on_swap(g, from, to) { g.move(from, to); }
fn on_direction(g, dir) { g.tilt(dir); }
fn on_shift(g, line, number, by) { g.shift(line, number, by); }
fn on_path(g, cells) { g.move(cells[0], cells[2]); }
fn on_button(g, name) { if name == "add" { g.set(g.random_empty(), "car"); } else { g.remove(g.cells()); } }
