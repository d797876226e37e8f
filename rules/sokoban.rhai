// Push a crate onto every goal. You can push one crate at a time, and never pull.

grid(8, 8);
tile("wall",   #{ key: "#", fixed: true });
tile("goal",   #{ key: ".", layer: "floor", help: "Each goal needs a crate." });
tile("crate",  #{ key: "$", pushable: true, sprite_in_place: "crate-home", help: "Walk into a crate to push it. You cannot pull." });
tile("player", #{ key: "@" });

key("*", ["goal", "crate"]);
key("+", ["goal", "player"]);
key("-", []);
key("_", "gap");

walks("player");
win_when(#{ every: "goal", has: "crate" });
