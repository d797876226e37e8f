// Press a colour, or tap it, to clear all of it while there are two or more. Gold has no button, and a tap scores it.
grid(5, 1);
tile("red", #{ key: "R" });
tile("blue", #{ key: "B" });
tile("gold", #{ key: "Y" });
button("reds", #{ tile: "red" });
button("blues", #{ tile: "blue" });
input("tap", #{ alike: "button", when: "is_gold" });
input("button", #{ when: "has_two" });
when_stuck("lose");

fn colour(name) { if name == "reds" { "red" } else { "blue" } }
fn has_two(g, name) { g.count(colour(name)) >= 2 }
fn is_gold(g, at) { g.has(at, "gold") }
fn on_button(g, name) { g.remove(g.find(colour(name))); }
fn on_tap(g, at) { g.remove(at); g.add("score", 1); }
