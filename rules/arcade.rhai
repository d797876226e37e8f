// Tiles rain down while you play. Swap any two neighbours, or move a tile into an empty cell, to
// make a row of three.
//
// Three bombs clear their whole row.

grid(10, 10);
for gem in [["red", "R"], ["green", "G"], ["blue", "B"], ["yellow", "Y"],
            ["purple", "P"], ["orange", "O"], ["cyan", "C"], ["pink", "K"]] {
    tile(gem[0], #{ key: gem[1], weight: 2 });
}
tile("bomb", #{ key: "*", weight: 1, blast: row(), help: "Match bombs like any colour, and they clear their whole row." });

let shape = switch param("shape", "row", #{ help: "What matches", choices: ["row", "square", "pair"] }) {
    "row"    => ["XXX"],
    "square" => ["XX", "XX"],
    "pair"   => connected(2),
};
pattern("match", shape, #{ score: 50, per_extra: 25, turn: false });

real_time(param("tick", 200, #{ help: "Milliseconds for a tile to fall one row", min: 20, max: 2000 }));
swaps(#{ must_match: false, with_empty: true, cursor: 2 });
gravity("down");
refill(#{ chance: param("refill", 0.1, #{ help: "The chance each tick that an empty top cell gets a tile", min: 0, max: 1 }) });

let cost = param("move_cost", 0, #{ help: "The points that a swap costs", min: 0 });
if param("countdown", false, "The score runs down from 100, and the game ends at zero") {
    counter("score", 100, #{ per_move: -cost, per_tick: -1, lose_at: 0 });
} else {
    counter("score", 0, #{ per_move: -cost });
}
