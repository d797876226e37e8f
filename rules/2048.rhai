// Add tiles up until you make the target. When you tilt the board, equal tiles that meet add up,
// and a new tile appears.

grid(4, 4);
const TARGET = param("target", 2048, #{ help: "The tile that wins; 0 to play on for ever", min: 0 });
const WINNER = `${TARGET}`;

let tints = ["#fff3df", "#ffdfa8", "#ffbd66", "#ff9652", "#f56a4f", "#dd466e",
             "#ad4aa8", "#7458d0", "#3f7fd6", "#1fa5a5", "#3aa655"];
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
let wanted = if TARGET > 0 { `Make ${TARGET}` } else { "Make the largest tile that you can" };
goal_text(wanted, #{ tile: if is_tile(WINNER) { WINNER } });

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
