// Shade cells, or cross them out. Shading counts the crosses round a cell.

grid(4, 2);
tile("shaded",  #{ key: "X" });
tile("crossed", #{ key: "x" });
tile("inked",   #{ key: "i", sprite: "ink" });
tile("blotted", #{ key: "b", sprite: "ink" });
cell_value("crosses", 0, #{ show: "text", ink: ["#2255dd", "#dd2222"] });
paints(#{ alike: param("alike", true) });

fn on_tap(g, at) {
    if g.has(at, "crossed") { return false; }
    g.cycle(at, ["shaded", ""]);
    g.set_cell_value("crosses", at, g.around(at).filter(|it| g.has(it, "crossed")).len());
}

fn on_alt_tap(g, at) { g.cycle(at, ["crossed", ""]); }
