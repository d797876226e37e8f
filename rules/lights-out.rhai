// Put out every light. A tap switches a light and its four neighbours.

grid(5, 5);
tile("off", #{ key: "o", sprite: "light-off", weight: 1 });
tile("on",  #{ key: "x", sprite: "light-on", help: "A tap switches a light and its four neighbours, on or off." });
goal_text("Put out every light", #{ tile: "on" });
const SCRAMBLE = param("scramble", 6, #{ help: "How many taps light up a dark board at the start", min: 1 });

fn on_tap(g, at) { g.cycle([at] + g.neighbours(at), ["on", "off"]); }

// Taps undo themselves, so a board that taps have lit can always be solved.
fn on_start(g) {
    // A level may draw its own start.
    if g.count("on") > 0 { return; }
    for at in g.shuffled(g.cells()).extract(0, SCRAMBLE) { on_tap(g, at); }
    // Some sets of taps cancel out.
    if g.count("on") == 0 { on_tap(g, g.cells()[0]); }
}

fn is_won(g) { g.count("on") == 0 }
