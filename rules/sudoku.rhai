// Fill the board so that no digit is twice in any row, column or box. Choose a cell, and type a digit or
// pick it from the keypad. With the pencil on, you note the digits that a cell might hold.
//
// A level can draw its own `regions` in place of the boxes. A clue in a cell is the sum of its region.

const WIDE = param("box_width", 3, #{ help: "The columns of a box", min: 2, max: 5 });
const HIGH = param("box_height", 3, #{ help: "The rows of a box", min: 1, max: 5 });
const DIAGONALS = param("diagonals", false, "No digit is twice on a long diagonal either");

grid(WIDE * HIGH, WIDE * HIGH);
boxes(WIDE, HIGH);
answers(digits(WIDE * HIGH), #{ keypad: true });
constraints("rules");

fn rules(g) {
    for y in 0..g.height { g.require_different("this row", g.row(y)); }
    for x in 0..g.width { g.require_different("this column", g.column(x)); }
    for cells in g.regions() { g.require_different("this box", cells); }

    if DIAGONALS {
        g.require_different("this diagonal", g.cells().filter(|at| at.x == at.y));
        g.require_different("this diagonal", g.cells().filter(|at| at.x + at.y == g.width - 1));
    }
    for clue in g.clues("cells") {
        g.require_sum(`the sum of ${clue.number}`, g.region(clue.at), clue.number, clue);
    }
}
