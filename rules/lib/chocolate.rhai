// `chocolate` takes a neighbour after any move that destroyed none of it.

tile("chocolate", #{ fixed: true, spreads: true, hit_by: ["blast", "beside"], points: 20 });
