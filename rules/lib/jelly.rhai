// `jelly` and `jelly:2` lie under the tiles. Each clear on the cell takes one layer.

tile("jelly", #{ layer: "floor", layers: 2, points: 100, sprite: "jelly-{layer}",
                 help: "Match on top of jelly to clear it. Thick jelly takes two matches." });
