// Tap a gem to clear it, with all of its colour that touch it. Larger groups are worth more.

// The comment above is the game's "How to play". The top level runs once, and declares the game.
// `tilewright schema reference` lists all that a script can say.

grid(7, 7);

tile("red",    #{ key: "R", weight: 1 });    // `key` draws it in a level's map
tile("green",  #{ key: "G", weight: 1 });    // `weight` is its share of random tiles
tile("blue",   #{ key: "B", weight: 1 });
tile("yellow", #{ key: "Y", weight: 1 });

gravity("down");
refill();
when_stuck("shuffle");

// A level can change a param. Functions read it through a constant.
const SMALLEST = param("smallest", 2, #{ help: "The smallest group that clears", min: 1, max: 5 });

// A hook runs during play: `g` is the game, and `at` the cell that was tapped.
fn on_tap(g, at) {
    let group = g.flood(at);
    if g.is_empty(at) || group.len() < SMALLEST { return false; }    // refuses the tap

    g.add("score", 10 * group.len() * group.len(), at);
    g.clear(group);
}
