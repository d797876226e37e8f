// A script as it was written for release 0.1: declarations, the bundled library and hooks.
grid(5, 3);
import "lib/gems";
import "lib/stripes";
import "lib/jelly";
import "lib/frosting";
import "lib/boosters";

const TOLL = param("toll", 1, #{ help: "What a tap costs", min: 0, max: 9 });
counter("fuel", 10, #{ per_move: -1, lose_at: 0 });
tile("bomb", #{ key: "*", blast: area(1), points: 5 });
pattern("line", line(3), #{ score: 50, per_extra: 25 });
scoring(#{ cascade: 0.5, blasted: 10, move_left: 100 });
swaps(#{ must_match: true });
gravity("down");
refill(#{ chance: 1.0 });
when_stuck("wait");

fn on_tap(g, at) {
    if g.get(at) != "bomb" { return false; }
    g.add("fuel", -TOLL);
    g.add("score", g.random(3));
    g.clear(at);
}
