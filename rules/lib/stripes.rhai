// Four in a line make a striped tile, which clears its row or its column.

import "triggers" as triggers;

let help = "Four in a line make a striped tile. Match it to clear the line that its stripes point along.";
for colour in colours() {
    tile(`${colour}:row`,    #{ blast: row(),    fires: triggers::FIRES, sprite: [colour, "stripes-row"], help: help });
    tile(`${colour}:column`, #{ blast: column(), fires: triggers::FIRES, sprite: [colour, "stripes-column"], help: help });
}

let aim = param("stripes", "swap", #{ help: "Striped along the swap, along the group or across it", choices: ["swap", "along", "across"] });
pattern("four", line(4), #{ score: 120, per_extra: 20, creates: ["{colour}:row", "{colour}:column"], aim: aim });
