// Drag shapes from the tray onto the board. A full row or column clears, and several at once score
// more. Three new shapes come when all are placed. The game is lost when none of them fits.

grid(8, 8);

// Name, map key, tint, how often it comes, and shape.
let shapes = [
    ["dot",    "o", "#e8ecf7", 2, ["X"]],
    ["pair",   "p", "#5fdde0", 4, ["XX"]],
    ["three",  "t", "#6fdc7c", 4, ["XXX"]],
    ["four",   "f", "#58a6ff", 3, ["XXXX"]],
    ["five",   "v", "#7f7fff", 1, ["XXXXX"]],
    ["corner", "c", "#ff9fd2", 4, ["X.", "XX"]],
    ["square", "q", "#ffd34d", 4, ["XX", "XX"]],
    ["tee",    "e", "#c078f5", 3, ["XXX", ".X."]],
    ["hook",   "h", "#ff9a4d", 2, ["X..", "XXX"]],
    ["crook",  "k", "#ff9a4d", 2, ["..X", "XXX"]],
    ["zig",    "z", "#ff6575", 1, ["XX.", ".XX"]],
    ["zag",    "s", "#ff6575", 1, [".XX", "XX."]],
    ["slab",   "b", "#3fc9a8", 1, ["XXX", "XXX", "XXX"]],
];
for it in shapes {
    tile(it[0], #{ key: it[1], tint: it[2], refill_weight: it[3], shape: it[4], sprite: "brick" });
}
// For levels to draw, and to ask for.
tile("jewel", #{ key: "*", sprite: "brick-jewel", points: 20, help: "A jewel goes with its row or column, when that is full." });

tray("hand", 3, #{ refill: "when_empty", turned: true });
full_lines(#{ score: 80, per_extra: 60 });
scoring(#{ dropped: 2, move_left: 40 });
when_stuck("lose");
