// Build a town. Tap an empty plot to put down the next piece. Three or more alike that touch merge
// into the next rank, where you put the last one.
//
// Grass makes bushes, then trees, huts, houses, manors and castles. Keep some plots free.

grid(6, 6);
const RANKS = ["grass", "bush", "tree", "hut", "house", "manor", "castle"];
const WANTED = param("build", "castle", #{ help: "The rank to count, in a counter such as `huts`",
                                           choices: ["tree", "hut", "house", "manor", "castle"] });
counter(`${WANTED}s`, 0);

let shares = [60, 22, 6, 2, 0, 0, 0];
for (name, rank) in RANKS {
    tile(name, #{ key: "gbthHMC"[rank], sprite: `town-${name}`, refill_weight: shares[rank], points: 5 * 3 ** rank,
                  help: if name != "castle" { `Three or more that touch make a ${RANKS[rank + 1]}.` } else { "The grandest of all." } });
}
tile("rock", #{ key: "o", fixed: true, help: "Nothing can be built on a rock." });
scoring(#{ move_left: 30 });
input("tap", #{ when: "is_empty" });
when_stuck("lose");

fn on_start(g) { g.set_next(g.draw()); }

fn on_tap(g, at) {
    if !g.is_empty(at) { return false; }
    g.set(at, g.take_next());

    while g.flood_size(at) >= 3 && !g.has(at, "castle") {
        let built = RANKS[RANKS.index_of(g.get(at)) + 1];
        g.pause();
        g.merge(g.flood(at), at, built);
        if built == WANTED { g.add(`${WANTED}s`, 1); }
    }
}
