// Make the whole board one colour. Each move repaints the patch in the top left corner, which then
// takes in its neighbours of that colour. Press a colour, or tap a tile that has it.

grid(12, 12);
const DEALT = param("colours", 6, #{ help: "How many colours are dealt", min: 2, max: 6 });

let paints = [["red", "R", "#f0506a"], ["green", "G", "#3fbf6f"], ["blue", "B", "#4285f4"],
              ["yellow", "Y", "#f7cf3c"], ["purple", "P", "#a55eea"], ["orange", "O", "#fa8b3c"]];
for (paint, number) in paints {
    tile(paint[0], #{ key: paint[1], weight: if number < DEALT { 1 } else { 0 }, sprite: ["block", paint[0]], tint: paint[2] });
    if number < DEALT { button(paint[0], #{ tile: paint[0], key: `${number + 1}` }); }
}
input("tap", #{ alike: "button" });
guide(#{ outline: "patch" });
goal_text("Make it all one colour");

fn corner(g) { g.row(0)[0] }

fn patch(g) { g.flood(corner(g)) }

fn on_button(g, colour) {
    let start = corner(g);
    if g.get(start) == colour { return false; }
    g.fill(start, colour);
}

// For a colour that a level draws, but that has no button.
fn on_tap(g, at) {
    if g.is_empty(at) { return false; }
    on_button(g, g.get(at))
}

fn is_won(g) { g.flood_size(corner(g)) == g.area }
