// Find the way to the exit. Walk with the arrows, or click where you want to go.
//
// Each key opens one door of its metal. Pick up what glitters, and push crates out of the way.

grid(14, 14);
counter("gold_keys", 0);
counter("silver_keys", 0);
counter("coins", 0);
counter("crystals", 0);

tile("grass",   #{ layer: "floor", key: "." });
tile("flowers", #{ layer: "floor", key: "," });
tile("path",    #{ layer: "floor", key: ":" });
tile("sand",    #{ layer: "floor", key: "s" });
tile("floor",   #{ layer: "floor", key: "_" });
tile("bridge",  #{ layer: "floor", key: "=" });
tile("water",   #{ layer: "floor", key: "w", solid: true });
tile("wall",    #{ layer: "floor", key: "#", solid: true });
tile("exit",    #{ layer: "floor", key: "E", sprite: ["floor", "exit"], help: "The exit. End your walk here." });

const KEY = "A key opens one door of its metal.";
const DOOR = "A door takes one key of its metal.";
tile("player");
tile("tree",        #{ fixed: true });
tile("rock",        #{ fixed: true });
tile("crate",       #{ pushable: true });
tile("coin",        #{ pickup: "coins", points: 10 });
tile("crystal",     #{ pickup: "crystals", points: 100 });
tile("gold_key",    #{ pickup: "gold_keys", sprite: "key-gold", help: KEY });
tile("silver_key",  #{ pickup: "silver_keys", sprite: "key-silver", help: KEY });
tile("gold_door",   #{ opens_with: "gold_keys", sprite: "door-gold", help: DOOR });
tile("silver_door", #{ opens_with: "silver_keys", sprite: "door-silver", help: DOOR });

for thing in [["@", "player"], ["T", "tree"], ["o", "rock"], ["B", "crate"], ["$", "coin"],
              ["*", "crystal"], ["k", "gold_key"], ["j", "silver_key"]] {
    key(thing[0], ["grass", thing[1]]);
}
key("K", ["floor", "gold_door"]);
key("J", ["floor", "silver_door"]);

walks("player");
if param("exit", true, "The player must end on an exit") {
    win_when(#{ every: "player", has: "exit" });
}
