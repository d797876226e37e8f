// Nothing clears a `cherry` or an `acorn`: they must be brought down to an exit.

let most = param("ingredients", 2, #{ help: "How many of an ingredient refills keep on the board at most", min: 1 });
for name in ["cherry", "acorn"] {
    tile(name, #{ exits: true, hit_by: [], at_most: most, points: 1000,
                  help: "Clear the tiles under it, to bring it down to an exit." });
}
