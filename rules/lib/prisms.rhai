// Five in a line make a prism. Swapped with a tile it clears that colour; hit by a blast, the commonest.

import "triggers" as triggers;

tile("prism", #{ colour: false, blast: one_colour(), fires: triggers::FIRES,
                 help: "Five in a line make a prism. Swap it with any tile to clear that colour." });
pattern("five", line(5), #{ score: 200, per_extra: 20, creates: "prism" });

pair("prism", "prism", #{ blast: whole_board() });
// With a special, the whole colour turns into that special and fires.
pair("prism", colours(), #{ blast: one_colour(), carry: true });
