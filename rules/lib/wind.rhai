// Gravity that turns. A blast, or a match beside it, spins a `pinwheel`, and tiles then fall a quarter turn further clockwise.

counter("wind", 0, #{ show: false });
tile("pinwheel", #{ fixed: true, lasts: true, hit_by: ["blast", "beside"], adds_to: "wind",
                    help: "Match beside a pinwheel, and tiles fall another way." });
gravity("down", #{ turns_with: "wind" });
