// Every option and hook of release 0.1, but for those of sliding, which the replays cover.
grid(6, 6, #{ shape: "square", sizes: [4, 9] });
param("mood", "calm", #{ help: "A choice", choices: ["calm", "wild"] });
param("luck", 0.5, #{ min: 0, max: 1 });
param("plain", true, "Help alone");
counter("keys", 0, #{ label: "Keys", show: false, per_move: 0, per_tick: 0, lose_at: -1 });
scoring(#{ cascade: 0.5, blasted: 1, move_left: 1 });
gravity("down", #{ diagonal: false });
refill(#{ chance: 1 });
real_time(100);
when_stuck("wait");

for colour in ["red", "green", "blue", "yellow"] { tile(colour, #{ weight: 4 }); }
tile("red:row", #{ blast: row(1), fires: ["tap", "swap"], deal_weight: 0, refill_weight: 1, at_most: 1 });
tile("ember", #{ colour: "red", tint: "#ff8800", label: "e", points: 2, countdown: 9, swappable: false });
tile("ice", #{ layer: "cover", holds: true, layers: 2, key: "iI", hit_by: ["match", "blast", "beside"] });
tile("moss", #{ fixed: true, spreads: true, stops_lines: true, becomes: "red", colour: false });
tile("nut", #{ exits: true, fires: "rest", blast: "above", sprite: "acorn" });
tile("rock", #{ layer: "floor", solid: true });
tile("goal", #{ layer: "floor" });
tile("crate", #{ pushable: true, merges_into: "nut", sprite_in_place: "block" });
tile("key", #{ pickup: "keys" });
tile("door", #{ opens_with: "keys" });
tile("me");
key("+", ["goal", "me"]);
win_when(#{ every: "goal", has: "crate" });

pattern("ell", ["X.", "XX"], #{ turn: false, only: "red", creates: "{colour}:row", aim: "along", score: "worth" });
pattern("patch", connected(5), #{ auto: false, score: 1, per_extra: 1 });
pattern("line", line(3));
for blast in [column(), cross(3), area(1), diamond(2), whole_board(), one_colour(), seek(2), ["X"]] {
    pair("row", ["nut", "ember"], #{ blast: blast, carry: true, leaves: "key" });
}

swaps(#{ must_match: true, with_empty: true, cursor: 2 });
shifts(#{ must_match: true });
paths(#{ same_colour: true, length: 2 });
walks("me", #{ push: 2 });
button("wait", #{ label: "Wait", key: "space", tile: "nut", free: true });
booster("pick", #{ blast: area(0), sprite: "bomb", tint: "#ffffff", label: "p" });
booster("stir", #{ does: "shuffle" });

fn above(g, at) { [at.step("up")] }
fn worth(g, group) { group.size + group.cells.len() + group.wave + group.at.x + group.tile.len() + group.pattern.len() }
fn on_start(g) {}
fn on_tap(g, at) {}
fn on_alt_tap(g, at) {}
fn on_direction(g, dir) {}
fn on_swap(g, from, to) {}
fn on_path(g, cells) {}
fn on_shift(g, line, number, by) {}
fn on_button(g, name) {}
fn on_match(g, group) {}
fn on_turn_end(g) {}
fn on_tick(g) {}
fn is_won(g) { false }
fn is_lost(g) { false }
