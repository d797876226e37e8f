// Pieces, with whichever mechanisms a case asks for.

if param("hex", false) { grid(5, 5, #{ shape: "hex" }); } else { grid(5, 5); }
tile("block", #{ key: "A-F", piece: true, pushable: true, colour: false, points: 7 });
tile("slab",  #{ key: "12", piece: true, layers: 2, colour: false, hit_by: ["blast", "beside"] });
tile("hook",  #{ key: "L", piece: true, shape: ["X.", "XX"] });
tile("arrow", #{ key: ">", faces: true, colour: false });
key("v", ["arrow", "facing down"]);
key("^", ["arrow", "facing up"]);
tile("red",   #{ key: "r" });
tile("rock",  #{ key: "x", fixed: true, hit_by: [] });
tile("bomb",  #{ key: "*", blast: row(), fires: ["tap"], colour: false });
tile("player", #{ key: "@" });
counter("broken", 0);

if param("falls", false) { gravity("down", #{ diagonal: false }); refill(#{ chance: 0 }); }
switch param("input", "routes") {
    "turns" => turns(#{ both_ways: true }),
    "walks" => walks("player"),
    "swaps" => { swaps(); pattern("three", line(3)); },
    "lines" if param("clears", false) => { drags(#{ along: "lines" }); full_lines(#{ columns: false, score: 10 }); },
    _ => drags(#{ along: param("input", "routes") }),
}
