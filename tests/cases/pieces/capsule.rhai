// A button turns the capsule in the tray half round. A tap lays down the tile of its first cell.

grid(2, 1);
tile("red",  #{ key: "R" });
tile("blue", #{ key: "B" });
tray("next", 1, #{ drops: false });
button("flip");

fn on_start(g) { g.set_tray("next", [g.piece(["red", "blue"], ["XX"])]); }

fn on_button(g, name) { g.set_tray("next", [g.turned(g.tray("next")[0], 2)]); }

fn on_tap(g, at) { g.set(at, g.tiles_of(g.tray("next")[0])[0]); }
