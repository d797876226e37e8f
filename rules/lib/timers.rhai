// `red:timer` and its like are countdown bombs. Clear one before its number runs out, or lose.

let moves = param("timer", 9, #{ help: "The moves on a new countdown bomb", min: 1, max: 99 });
for colour in colours() {
    tile(`${colour}:timer`, #{ countdown: moves, points: 300, sprite: [colour, "timer"],
                               help: "Its number falls with each move. Match it before that reaches 0." });
}
