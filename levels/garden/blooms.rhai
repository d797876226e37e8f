// Swap two neighbours to line up three of a colour. A match beside a bud, or a blast, opens it for a
// few moves. Have enough in bloom at once.

import "garden";

const WANTED = param("blooms", 5, #{ help: "How many must be in bloom at once", min: 1 });
const MOVES = param("bloom_moves", 6, #{ help: "For how many moves a flower stays open", min: 1, max: 99 });

for name in ["bud", "bloom"] {
    tile(name, #{ fixed: true, lasts: true, hit_by: ["blast", "beside"], on_hit: "open" });
}
win_when(#{ left: "blooms_missing", label: `Have ${WANTED} flowers in bloom at once`, tile: "bloom" });

fn blooms_missing(g) { WANTED - g.count("bloom") }

fn open(g, hit) {
    g.set(hit.at, "bloom");
    // The end of this move takes one off.
    g.set_number(hit.at, MOVES + 1);
}

fn on_turn_end(g) {
    for at in g.find("bloom") {
        g.set_number(at, g.number(at) - 1);
        if g.number(at) == 0 { g.set(at, "bud"); }
    }
}
