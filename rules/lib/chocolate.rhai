// `chocolate` takes a neighbour after any move that destroyed none of it.

tile("chocolate", #{ fixed: true, spreads: true, hit_by: ["blast", "beside"], points: 20,
                     help: "Match beside chocolate to break it. After a move that breaks none, it spreads." });
