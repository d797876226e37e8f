// Nothing breaks `chest` to `chest:3`. A blast, or a match beside it, frees a `key`, which opens one lock of the nearest.

tile("chest", #{ fixed: true, layers: 3, hit_by: [], points: 300, sprite: "chest-{layer}",
                 help: "Only keys open a chest: one for each of its locks." });

let most = param("keys", 3, #{ help: "How many keys refills keep on the board at most", min: 1 });
tile("key", #{ hit_by: ["blast", "beside"], unlocks: "chest", at_most: most, sprite: "key-gold",
               help: "Match beside a key, and it flies to the nearest chest." });
