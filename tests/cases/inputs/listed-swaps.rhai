// Declared swaps, but only the last two tiles, and only leftward.
grid(3, 1);
tile("red", #{ key: "R" });
tile("blue", #{ key: "B" });
swaps(#{ must_match: false });
input("swap", #{ list: "allowed" });
fn allowed(g) { [[pos(2, 0), pos(1, 0)]] }
fn on_swap(g, from, to) { g.add("score", from.x); }
