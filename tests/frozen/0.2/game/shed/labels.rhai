// Put 1 to 3 in each row and column, as the signs and the sums say.
grid(3, 3);
let numbers = digits(3);
answers(numbers, #{ keypad: true });
constraints("rules");

fn rules(g) {
    for n in 0..3 {
        g.require_different("this row", g.row(n));
        g.require_different("this column", g.column(n));
    }
    for clue in g.clues("between") { g.require_order("this sign", clue.cells, clue); }
    for clue in g.clues("cells") { g.require_sum("this bed", g.region(clue.at), clue.number, clue); }
    for clue in g.clues("left") { g.require_one_of("this row", [clue.at], [[clue.text]], clue); }
    g.require_connected("the ones", g.row(0), "1");
    g.forbid("threes apart", ["33"]);
}

fn on_write(g, tile, cells) { g.add("score", cells.len()); }
