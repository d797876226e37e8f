// A script as it was written for release 0.2: pieces, a tray, a guard, a list, cell values and a hook for a hit.
grid(4, 3);
tile("barrow", #{ key: "A", piece: true, tint: "#f5c542" });
tile("plank",  #{ key: "B-D", piece: true, tints: ["#58a6ff", "#6fdc9c"] });
tile("seed",   #{ key: "o", sprite: "acorn", hit_by: ["blast"], adds_to: "sown", on_hit: "sprout" });
counter("sown", 0);
list("diary", []);
cell_value("height", 0, #{ show: "text" });
tray("packet", 2);
drags(#{ along: "length" });
input("tap", #{ when: "has_seed" });
win_when(#{ piece: "barrow", at: "right" });

fn on_start(g) { g.set_tray("packet", ["seed", g.turned(g.piece("seed", ["XX"]))]); }

fn has_seed(g, at) { g.has(at, "seed") }

fn on_tap(g, at) { g.blast(at, area(0)); }

fn sprout(g, hit) {
    g.put("diary", hit.at);
    g.set_cell_value("height", hit.at, g.list("diary").len());
}

fn on_drag(g, from, to) { g.add("score", g.joined(to).len() + 10 * g.cell_value("height", pos(0, 2))); }
