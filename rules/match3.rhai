// Swap two neighbours to line up three of a colour. A square of four is worth more, and so is
// every wave of a cascade.
//
// Bombs are rare: three of them clear their whole row.

grid(8, 8);
import "lib/gems";
tile("bomb", #{ key: "*", weight: 3, blast: row(), help: "Match three bombs, and they clear their whole row." });

pattern("square", ["XX",
                   "XX"], #{ score: 100, per_extra: 25 });
pattern("line", line(3),  #{ score: 50, per_extra: 25 });
scoring(#{ cascade: 0.5, blasted: 20, move_left: 100 });

swaps();
gravity("down");
refill(#{ chance: param("refill", 1.0, #{ help: "The chance of a new tile", min: 0, max: 1 }) });
when_stuck("shuffle");
