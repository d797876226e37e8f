// Open every cell that has no mine. A number tells how many mines touch it. A secondary tap plants a
// flag, and a tap on a number that has all its flags opens the other cells round it.
//
// The first tap is safe, and no guess is ever needed. A map that draws its own mines is played as drawn.

grid(9, 9);
const MINES = param("mines", 10, #{ help: "How many are laid, if the map leaves cells open with ?", min: 0 });
tile("turf", #{ key: "-", sprite: "turf", help: "A covered cell. Open it if no mine can be under it." });
tile("mine", #{ key: "*", looks_like: "turf" });
tile("dug",  #{ key: "o", sprite: "dug", help: "An open cell. Its number counts the mines in the eight cells round it." });
tile("boom", #{ key: "!", sprite: "mine", help: "A mine. Opening one ends the game." });
tile("flag", #{ key: "F", sprite: "flag", layer: "cover", help: "Your note that a mine is here." });
cell_value("near", 0, #{ show: "text", ink: ["#1d5fd6", "#1c7a36", "#d12b3c", "#6a30b8", "#a3480e", "#0b7580"] });
counter("unlaid", 0, #{ show: false });
counter("flags", 0, #{ label: "Flags left" });

input("tap", #{ when: "can_tap" });
win_when(#{ clear: "turf" });
constraints("rules", #{ safe: "turf", flag: "flag" });

fn rules(g) {
    let name = if g.count("mine") == 0 { "the first tap" } else { "the number of mines" };
    g.require_count(name, g.cells(), "mine", g.count("mine"));
    for at in g.find("turf") + g.find("dug") { g.require_count("this number", g.around(at), "mine", near(g, at), at); }
}

fn near(g, at) { g.count("mine", g.around(at)) }
fn closed(g, cells) { cells.filter(|at| !g.has(at, "dug") && !g.has(at, "flag")) }
fn count_flags(g) { g.set_counter("flags", g.counter("unlaid") + g.count("mine") - g.count("flag")); }

fn can_tap(g, at) {
    if !g.has(at, "dug") { return !g.has(at, "flag"); }
    g.count("flag", g.around(at)) == near(g, at) && !closed(g, g.around(at)).is_empty()
}

fn on_start(g) {
    if !g.empty_cells().is_empty() { g.set_counter("unlaid", MINES); g.set(g.empty_cells(), "turf"); }
    for at in g.find("dug") { g.set_cell_value("near", at, near(g, at)); }
    count_flags(g);
}

fn on_alt_tap(g, at) { count_flags(g); }

fn on_tap(g, at) {
    let spared = g.around(at) + [at];
    if g.counter("unlaid") > 0 { g.hide("mine", g.counter("unlaid"), g.find("turf").filter(|it| it !in spared), at); }
    g.set_counter("unlaid", 0);

    let waiting = if g.has(at, "dug") { closed(g, spared) } else { [at] };
    while !waiting.is_empty() {
        let at = waiting.pop();
        if g.has(at, "mine") { g.set(g.find("mine"), "boom"); g.say("That was a mine"); return g.lose(); }
        g.set(at, "dug");
        g.set_cell_value("near", at, near(g, at));
        if near(g, at) == 0 { waiting += closed(g, g.around(at)).filter(|it| it !in waiting); }
    }
}
