grid(4, 3);
for gem in [["red", "R"], ["green", "G"], ["blue", "B"]] {
    tile(gem[0], #{ key: gem[1] });
    tile(`${gem[0]}:row`, #{ blast: row() });
}
tile("stone", #{ key: "s", hit_by: ["blast"], points: 7 });
pattern("line", line(3), #{ score: 30 });
scoring(#{ move_left: 100 });
swaps();
