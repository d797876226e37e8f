// Add tiles up until you make the target. When you tilt the board, equal tiles that meet add up,
// and a new tile appears.

grid(4, 4);
const TARGET = param("target", 2048, #{ help: "The tile that wins; 0 to play on for ever", min: 0 });
const WINNER = `${TARGET}`;

let tints = ["#8f86d9", "#6f9be8", "#45b8c9", "#43c08a", "#8fc244", "#e0b52e",
             "#f08f35", "#ef6248", "#e64980", "#b650d9", "#7a4df0"];
for rank in 1..=17 {
    let value = 2 ** rank;
    tile(`${value}`, #{
        label: value,
        tint: tints[(rank - 1) % tints.len()],
        points: value,
        refill_weight: switch value { 2 => 9, 4 => 1, _ => 0 },
        merges_into: if rank < 17 { `${2 * value}` },
    });
}
input("direction", #{ when: "can_tilt" });
when_stuck("lose");

fn drop_tile(g) { g.scatter(); }

fn on_start(g) {
    // A level may draw its own start.
    if g.count("") == g.area { drop_tile(g); drop_tile(g); }
}

fn on_direction(g, dir) {
    if g.tilt(dir) == 0 { return false; }
    g.pause();
    g.scatter();
}

fn is_won(g) { TARGET > 0 && g.count(WINNER) > 0 }
