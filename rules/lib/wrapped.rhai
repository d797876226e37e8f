// An L, a T or a + makes a wrapped tile. It clears 3x3 and leaves an ember, which falls and clears 3x3 again.

import "triggers" as triggers;

for colour in colours() {
    tile(`${colour}:wrapped`, #{ blast: area(1), becomes: "ember", fires: triggers::FIRES, sprite: ["wrapper", colour, "ribbon"],
                                 help: "An L or a T makes a wrapped tile. Match it, and it bursts twice." });
}
tile("ember", #{ blast: area(1), fires: "rest", hit_by: [], swappable: false });

let makes_one = #{ score: 200, per_extra: 20, creates: "{colour}:wrapped" };
pattern("L", ["X..",
              "X..",
              "XXX"], makes_one);
pattern("T", ["XXX",
              ".X.",
              ".X."], makes_one);
pattern("+", [".X.",
              "XXX",
              ".X."], makes_one);
