// Declared swaps, but never of a blue tile.
grid(4, 1);
tile("red", #{ key: "R" });
tile("blue", #{ key: "B" });
swaps(#{ must_match: false });
input("swap", #{ when: "has_no_blue" });
fn has_no_blue(g, from, to) { g.get(from) != "blue" && g.get(to) != "blue" }
