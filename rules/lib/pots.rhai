// `red_pot`, `red_pot:2` and their like break only for their own colour: a match beside them, or a special's blast.

let glazed = ["red", "green", "blue", "yellow", "purple", "orange", "cyan", "pink"];
for colour in colours() {
    let look = if colour in glazed { #{ sprite: [`pot-${colour}`, "pot-{layer}"] } } else { #{ sprite: ["planter", "pot-{layer}"], label: colour } };
    tile(`${colour}_pot`, look + #{ fixed: true, layers: 2, hit_by: ["blast", "beside"], hit_by_colour: colour, points: 60,
                                    help: "A pot breaks only for a match of its own colour beside it." });
}
