grid(3, 1);
tile("car", #{ key: "c" });
when_stuck("lose");
fn on_shift(g, line, number, by) { if by != -1 { return false; } g.shift(line, number, by); }
