// Match on hexagons, where lines run three ways. Swap two neighbours to line up three.
//
// Four in a line leave a star, which clears all three lines through its cell. Five leave a prism,
// which clears a colour.

grid(9, 8, #{ shape: "hex" });
import "lib/gems";

// A group takes the first of these patterns that is found in it.
import "lib/prisms";
for colour in colours() {
    tile(`${colour}:star`, #{ blast: cross(), sprite: ["wrapper", colour, "stripes-column"],
                              help: "Four in a line make a star. Match it to clear all three lines through it." });
}
pattern("four", line(4), #{ score: 120, per_extra: 20, creates: "{colour}:star" });
pattern("line", line(3), #{ score: 60, per_extra: 20 });
pair("star", "star", #{ blast: area(3) });

import "lib/jelly";
import "lib/frosting";
import "lib/locks";

scoring(#{ cascade: 0.5, blasted: 20, move_left: 200 });
swaps();
gravity("down");
refill(#{ chance: param("refill", 1.0, #{ help: "The chance of a new tile", min: 0, max: 1 }) });
when_stuck(param("when_stuck", "shuffle", #{ help: "What happens with no move", choices: ["shuffle", "lose", "wait"] }));
