// Left and right move, up turns, down lowers, space drops. Fill a row to clear it.
grid(10, 20);
real_time(500);
counter("lines", 0);
counter("x", 0, #{ show: false });    // the corner of the falling piece's box
counter("y", 0, #{ show: false });
button("drop", #{ key: "space", free: true });

const SHAPES = #{
    I: ["....", "XXXX", "....", "...."], O: ["XX", "XX"],
    T: [".X.", "XXX", "..."], S: [".XX", "XX.", "..."], Z: ["XX.", ".XX", "..."],
    J: ["X..", "XXX", "..."], L: ["..X", "XXX", "..."],
};
const TINTS = #{ I: "#33ccee", O: "#f5d030", T: "#aa55dd", S: "#55cc55", Z: "#ee4444", J: "#4466ee", L: "#ff8800" };
const FIRST = param("first", "", "The first piece; random if empty");
for name in SHAPES.keys() {
    tile(name, #{ key: name, tint: TINTS[name] });
    tile(`${name}:falling`, #{ tint: TINTS[name] });
    tile(`next_${name}`, #{ label: name, tint: TINTS[name], refill_weight: 1 });
}

fn on_start(g) { g.set_next(if FIRST == "" { g.draw() } else { `next_${FIRST}` }); enter(g); }

fn enter(g) {
    let name = g.next.sub_string(5);
    let corner = pos((g.width - SHAPES[name].len()) / 2, 0);
    let cells = [];
    for (row, y) in SHAPES[name] { for (c, x) in row { if c == 'X' { cells.push(corner + pos(x, y)); } } }
    if !cells.all(|at| g.is_empty(at)) { g.lose(); return; }
    g.set(cells, `${name}:falling`);
    set_corner(g, corner);
    g.set_next(g.draw());
}

fn corner(g) { pos(g.counter("x"), g.counter("y")) }

fn set_corner(g, corner) {
    g.set_counter("x", corner.x);
    g.set_counter("y", corner.y);
}

// Moves the piece by `by`, turning it first if asked. False if it does not fit.
fn shift(g, by, turn) {
    let old = g.find("falling");
    let c = corner(g);
    let side = SHAPES[g.colour(old[0])].len();
    let cells = old.map(|at| by + if turn { c + pos(side - 1 - (at.y - c.y), at.x - c.x) } else { at });
    if !cells.all(|at| g.is_empty(at) || at in old) { return false; }
    g.move(old, cells);
    set_corner(g, c + by);
    true
}

fn land(g) {
    for at in g.find("falling") { g.set(at, g.colour(at)); }
    let full = 0;
    for y in 0..g.height {
        if g.row(y).all(|at| !g.is_empty(at)) { g.clear(g.row(y)); full += 1; }
    }
    g.collapse("down");
    g.add("lines", full);
    g.add("score", [0, 100, 300, 500, 800][full]);
    enter(g);
}

fn on_direction(g, dir) {
    if dir == "up" { [0, -1, 1].some(|kick| shift(g, pos(kick, 0), true)) }
    else { shift(g, pos(0, 0).step(dir), false) }
}
fn on_button(g, name) { while shift(g, pos(0, 1), false) {} land(g); }
fn on_tick(g) { if !shift(g, pos(0, 1), false) { land(g); } }
