// `frosting` to `frosting:5` stay where they are. A blast, or a match beside it, peels one layer.

tile("frosting", #{ fixed: true, layers: 5, hit_by: ["blast", "beside"], points: 20, sprite: "frosting-{layer}",
                    help: "A match beside frosting, or a blast, takes one layer off." });
