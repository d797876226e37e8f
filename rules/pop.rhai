// Tap a group of two or more to clear it. Five leave a rocket, seven a bomb and nine a prism, where
// you tapped.
//
// Tap a special to fire it. If another touches it, the two combine into something greater.

grid(9, 9);
param("colours", 5, #{ help: "How many colours are dealt", min: 2, max: 8 });
import "lib/gems";

// A group takes the first of these that it is large enough for.
import "lib/rockets";
pattern("group", connected(2), #{ auto: false, score: 40, per_extra: 30 });

import "lib/jelly";
import "lib/frosting";
import "lib/stones";
import "lib/ingredients";
import "lib/garden";

scoring(#{ blasted: 20, move_left: 300 });
refill(#{ chance: param("refill", 1.0, #{ help: "The chance of a new tile", min: 0, max: 1 }) });
when_stuck(param("when_stuck", "shuffle", #{ help: "What happens with no move", choices: ["shuffle", "lose", "wait"] }));
