// Fill the grid so that each row and each column has every number once. A sign points at the lesser of its two cells.
let size = grid(5, 5);
answers(digits(size.width));
constraints("rules");

fn rules(g) {
    for y in 0..g.height { g.require_different("this row", g.row(y)); }
    for x in 0..g.width { g.require_different("this column", g.column(x)); }
    for sign in g.clues("between") {
        let rising = if sign.text == "<" { sign.cells } else { [sign.cells[1], sign.cells[0]] };
        g.require_order("this sign", rising, sign);
    }
}
