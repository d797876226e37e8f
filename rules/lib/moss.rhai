// `moss` lies under the tiles. A match with one tile on it, or a blast fired from it, spreads it to every cell that it hits.

tile("moss", #{ layer: "floor", spreads_by: ["match", "blast"],
                help: "A match with one tile on moss spreads it under them all." });
