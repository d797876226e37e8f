// Drag through two or more dots of one colour to clear them. Close a loop, and every dot of that
// colour goes.

grid(6, 6);
import "lib/gems";

scoring(#{ move_left: 50 });
paths(#{ same_colour: true });
gravity("down");
refill();
when_stuck("shuffle");

fn on_path(g, cells) {
    let last = cells[-1];
    if g.is_empty(last) { return false; }
    // A loop ends on a dot that the path has already passed.
    if cells.index_of(last) < cells.len() - 1 { cells = g.find(g.get(last)); }
    g.add("score", 10 * cells.len(), last);
    g.clear(cells);
}
