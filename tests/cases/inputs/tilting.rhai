// Tilt the marbles. Each tilt brings another, and two that meet make a rock.
grid(4, 1);
tile("marble", #{ key: "o", refill_weight: 1, merges_into: "rock" });
tile("rock", #{ key: "R" });
tile("post", #{ key: "P", fixed: true });
tile("tar", #{ key: "t", layer: "floor", solid: true });
input("direction", #{ when: "can_tilt" });
input("tap", #{ list: "empty_cells" });

fn on_direction(g, dir) { g.tilt(dir) > 0 }
fn on_tap(g, at) { g.set(at, "post"); g.scatter(); }
