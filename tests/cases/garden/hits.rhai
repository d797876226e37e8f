// A gong counts its hits by what made them, and a domino that is hit knocks over the next.
import "garden";

for name in ["beside", "blast", "reds", "fallen"] { counter(name, 0); }
tile("gong",   #{ fixed: true, lasts: true, hit_by: ["beside", "blast"], on_hit: "ring" });
tile("domino", #{ fixed: true, hit_by: ["beside", "blast"], on_hit: "topple" });

fn ring(g, hit) {
    g.add(hit.by, 1);
    if hit.colour == "red" { g.add("reds", 1); }
}

fn topple(g, hit) {
    g.add("fallen", 1);
    let next = pos(hit.at.x + 1, hit.at.y);
    if g.contains(next) { g.blast(next, area(0)); }
}
