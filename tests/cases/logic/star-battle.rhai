// Place one star in each row, each column and each region. Stars may not touch, not even at a corner.
grid(7, 7);
tile("star", #{ key: "*", sprite: "sign-star", tint: "#ffd84a" });
tile("cross", #{ key: "-", sprite: "cross" });
answers(["star"], #{ blank: "cross" });
constraints("rules");

fn rules(g) {
    for y in 0..g.height { g.require_count("this row", g.row(y), "star", 1); }
    for x in 0..g.width { g.require_count("this column", g.column(x), "star", 1); }
    for region in g.regions() { g.require_count("this region", region, "star", 1); }
    g.forbid("stars may not touch", ["**"]);
    g.forbid("stars may not touch", ["*.", ".*"]);
}
