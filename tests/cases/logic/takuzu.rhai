// Fill the grid with 0s and 1s, never three alike side by side in a line. Each row and each column has as many 0s
// as 1s. No two rows are the same, and no two columns.
grid(6, 6);
tile("0", #{ key: "0", label: "0", tint: "#f2c14e", tint_in_place: "#b8892a" });
tile("1", #{ key: "1", label: "1", tint: "#4e8df2", tint_in_place: "#2a559e" });
answers(["0", "1"]);
constraints("rules");

fn rules(g) {
    g.forbid("no three alike", ["000"]);
    g.forbid("no three alike", ["111"]);
    for y in 0..g.height {
        g.require_count("this row", g.row(y), "1", g.width / 2);
        for above in 0..y { g.require_different("these rows", [g.row(above), g.row(y)]); }
    }
    for x in 0..g.width {
        g.require_count("this column", g.column(x), "1", g.height / 2);
        for left in 0..x { g.require_different("these columns", [g.column(left), g.column(x)]); }
    }
}
