// Get the taxi out of the car park, to the right. Drag a car forwards or back: none can turn.
//
// In a map, the cells of one capital letter are one car, and `A` is the taxi.

grid(6, 6);
tile("taxi", #{ key: "A", piece: true, body: "taxi", help: "The taxi, which must get out on the right." });
tile("car",  #{ key: "B-Z", piece: true, body: ["car", "lorry"],
                tints: ["#6fb7ff", "#ff7d8c", "#6fdc9c", "#c49bff", "#e8ecf7", "#5fdde0", "#ff9fd2"],
                help: "A car or a lorry goes only forwards and back." });
tile("wall", #{ key: "x", fixed: true, sprite: "planter", help: "A flower bed never moves." });

drags(#{ along: "length" });
win_when(#{ piece: "taxi", at: "right" });
