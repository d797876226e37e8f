// The options and hooks that are new in release 0.2, but for those that the replays and the game's folder cover.
grid(6, 6);
counter("tide", 0);
counter("door", 0, #{ secret: true });
list("code", [1, "two", pos(0, 0), true], #{ secret: true });
cell_value("depth", 0, #{ secret: true });
cell_value("notes", "", #{ show: "marks", ink: "#25d" });
scoring(#{ dropped: 1 });
gravity("down", #{ rises_with: "tide" });
previews(false);
goal_text("Cover the bed", #{ tile: "moss" });

for colour in ["red", "green", "blue", "yellow"] { tile(colour, #{ weight: 4, help: "A flower." }); }
tile("moss", #{ layer: "floor", spreads_by: ["match", "blast"] });
tile("hive", #{ fixed: true, lasts: true, gives: ["red", "blue"], adds_to: "tide", hit_by_colour: "red", hit_by: ["beside"] });
tile("chest", #{ fixed: true, hit_by: [] });
tile("key", #{ unlocks: ["chest"], label: "k", ink: "#fff" });
tile("bomb", #{ fires: ["tap"], blast: "reach" });
tile("arrow", #{ faces: true, joins: "alike", tint_in_place: "#0f0" });
tile("cart", #{ piece: true, shape: ["XX"], body: "lorry" });
key(">", ["moss", "arrow", "facing up"]);
win_when(#{ spread: "moss" });
win_when(#{ left: "odd", label: "Even out", tile: "red" });

pattern("line", line(3));
pair("bomb", "bomb", #{ by: ["swap", "tap"], blast: whole_board() });
swaps();
paths(#{ between: "key" });
drags(#{ along: "anywhere" });
tray("next", 2, #{ refill: "when_empty", turned: true, queue: true, drops: false, label: "Next" });
full_lines(#{ rows: true, columns: false, score: 1, per_extra: 1 });
booster("stir", #{ does: "shuffle", help: "Mixes the tiles." });
input("alt_tap", #{ list: "corners" });
input("tap", #{ when: "contains", alike: "patch" });
guide(#{ distance: "odd", hint: "advice", accept: "is_fit", outline: "corners" });

fn reach(g, at) { if g.firing == "bomb" { g.ray(at, "up", "chest") } else { [] } }
fn odd(g) { g.count("red", g.row(0)) + g.patches().len() + g.board }
fn corners(g) { [pos(0, 0), pos(g.width - 1, 0)] }
fn advice(g) { #{ action: "alt 0,0", why: "It is a corner." } }
fn is_fit(g) { g.area > 0 }
fn on_alt_tap(g, at) {}
fn on_path(g, cells) {}
fn on_drag(g, from, to) { g.add("score", g.effect.moved.len() + g.effect.pushed.len() + g.effect.removed.len() + g.effect.fired.len()); }
