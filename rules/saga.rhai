// Swap two neighbours to line up three of a colour. Larger groups leave a special, and two specials
// swap with each other for something greater.

grid(9, 9);
import "lib/gems";

// A group takes the first of these that is found in it.
import "lib/prisms";
import "lib/wrapped";
import "lib/stripes";
import "lib/fish";
pattern("line", line(3), #{ score: 60, per_extra: 20 });
import "lib/pairs";

import "lib/jelly";
import "lib/frosting";
import "lib/locks";
import "lib/chocolate";
import "lib/stones";
import "lib/ingredients";
import "lib/timers";
import "lib/boosters";

scoring(#{ cascade: 0.5, blasted: 20, move_left: 300 });
swaps();
gravity("down");
refill(#{ chance: param("refill", 1.0, #{ help: "The chance of a new tile", min: 0, max: 1 }) });
when_stuck(param("when_stuck", "shuffle", #{ help: "What happens with no move", choices: ["shuffle", "lose", "wait"] }));
