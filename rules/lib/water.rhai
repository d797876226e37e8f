// Gravity for a board that floods. Each `can` that is cleared raises the counter `water` by a row, and under water tiles float up.

counter("water", param("water", 0, #{ help: "The rows that are under water at the start", min: 0 }), #{ show: false });
tile("can", #{ hit_by: ["blast", "beside"], adds_to: "water", at_most: 3, points: 100, sprite: "watering-can",
               help: "Match beside a can to raise the water. Under water, tiles float up." });
gravity("down", #{ rises_with: "water" });
