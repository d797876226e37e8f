// Bring the sun down to the middle of the bottom edge. Drag a block by any free route, round corners too.
//
// In a map, the cells of one capital letter are one block, and `A` is the sun.

grid(4, 5);
tile("sun",   #{ key: "A", piece: true, sprite: "carved-sun", tint: "#e2503f", help: "The sun, which must come to the marked place." });
tile("block", #{ key: "B-Z", piece: true, sprite: "carved-cloud", tints: ["#e3b877", "#d6a563", "#ebc68d"],
                 help: "A block slides wherever there is room for it." });
tile("wall",  #{ key: "x", fixed: true });

drags(#{ along: "routes" });
win_when(#{ piece: "sun", at: "bottom centre" });
