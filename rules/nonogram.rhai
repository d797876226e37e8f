// Fill cells to uncover a picture. The numbers beside a row or a column are the lengths of its runs of
// filled cells, in order, with at least one empty cell between runs. Drag to fill several cells. A
// secondary tap crosses out a cell that you know is empty.
//
// A level needs only its clues: `left` for the rows, and `top` for the columns.

grid(5, 5);
tile("ink",   #{ key: "X", sprite: "ink", help: "A filled cell, which is part of a run." });
tile("cross", #{ key: "-", sprite: "cross", help: "Your note that a cell stays empty." });
picture(param("picture", "", "Shown in the board's place when it is solved: an SVG or PNG file"));

answers(["ink"], #{ blank: "cross" });
paints();
constraints("rules");

fn rules(g) {
    for clue in g.clues("left") { g.require_runs("this row", clue.cells, "ink", clue.numbers, clue); }
    for clue in g.clues("top") { g.require_runs("this column", clue.cells, "ink", clue.numbers, clue); }
}
