// A snake eats all the fruit, and grows. It falls as one when nothing is under any of it.

grid(8, 6);
tile("head",  #{ key: "@", piece: true, joins: "ends", faces: true, tint: "#3fc276", sprite: "fish-face" });
tile("body",  #{ key: "─", piece: true, joins: "ends", tint: "#3fc276" });
tile("rock",  #{ key: "x", fixed: true, sprite: "wall" });
tile("fruit", #{ key: "o", fixed: true, sprite: "cherry" });
gravity("down", #{ diagonal: false });

fn on_direction(g, dir) {
    let snake = g.joined(g.find("head")[0]);
    let ahead = snake[0].step(dir);
    let eats = g.has(ahead, "fruit");
    if !eats && !g.is_empty(ahead) { return false; }
    g.set(snake[0], "body");
    g.set(ahead, "head");
    g.set_facing(ahead, dir);
    g.join([snake[0], ahead]);
    if !eats { g.remove(snake[-1]); }
}

fn is_won(g) { g.count("fruit") == 0 }

fn is_lost(g) { g.find("head")[0].y == g.height - 1 }
