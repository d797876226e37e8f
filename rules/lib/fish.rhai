// A square of four makes a fish, which flies to a cell that a goal needs.

import "triggers" as triggers;

for colour in colours() {
    tile(`${colour}:fish`, #{ blast: seek(1), fires: triggers::FIRES, sprite: ["fins", colour, "fish-face"],
                              help: "A square of four makes a fish. Match it, and it swims to a cell that you need." });
}
pattern("square", ["XX",
                   "XX"], #{ score: 100, per_extra: 20, creates: "{colour}:fish" });
