// A tapped group of five leaves a `rocket`, of seven a `bomb`, and of nine a `prism`. A tap fires one, and combines it with another beside it.

let special = #{ hit_by: ["blast"], fires: ["tap"] };
let rocket = special + #{ help: "A group of five leaves a rocket. Tap it to clear its line." };
tile("rocket:row",    rocket + #{ blast: row(),    sprite: "rocket-row" });
tile("rocket:column", rocket + #{ blast: column(), sprite: "rocket-column" });
tile("bomb",  special + #{ blast: diamond(2),   help: "A group of seven leaves a bomb. Tap it to clear the cells round it." });
tile("prism", special + #{ blast: one_colour(), help: "A group of nine leaves a prism. Tap it to clear the commonest colour." });

let tapped = #{ auto: false, per_extra: 30 };
pattern("nine",  connected(9), tapped + #{ score: 400, creates: "prism" });
pattern("seven", connected(7), tapped + #{ score: 250, creates: "bomb" });
pattern("five",  connected(5), tapped + #{ score: 130, creates: ["rocket:row", "rocket:column"], aim: "along" });

pair("prism",  "prism",            #{ by: "tap", blast: whole_board() });
pair("prism",  ["bomb", "rocket"], #{ by: "tap", blast: one_colour(), carry: true });
pair("bomb",   "bomb",             #{ by: "tap", blast: diamond(4) });
pair("bomb",   "rocket",           #{ by: "tap", blast: cross(3) });
pair("rocket", "rocket",           #{ by: "tap", blast: cross() });
