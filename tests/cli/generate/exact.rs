//! Puzzles with a par.

use serde_json::Value;

use super::{file, generate, keys, rows, solve};
use crate::bench::Bench;

/// A game that only its hooks define: a puck slides until something stops it, and must stop on the mark.
const RINK: &str = r##"
    grid(7, 7);
    tile("rock", #{ key: "#" });
    tile("puck", #{ key: "@" });
    tile("mark", #{ key: "x", layer: "floor" });
    key("+", ["mark", "puck"]);
    key("_", "gap");
    fn on_direction(g, way) {
        let from = g.find("puck")[0];
        let to = from;
        while g.is_empty(to.step(way)) { to = to.step(way); }
        if to == from { return false; }
        g.move(from, to);
    }
    fn is_won(g) { g.has(g.find("puck")[0], "mark") }
"##;
const RINK_LEVEL: &str =
    "rules = 'rink.rhai'\nmap = ['#######', '#@..#.#', '#.....#', '#.#...#', '#..x..#', '#..#..#', '#######']\n";

/// The solution of a level whose par the solver proves to be in range.
fn proved(bench: &Bench, level: &Value, pars: std::ops::RangeInclusive<i64>) -> Value {
    let (solved, par) = (solve(bench, level), keys(bench, level)["par"].as_integer().unwrap());
    assert!(solved["optimal"] == true && solved["moves"] == par && pars.contains(&par), "{par}: {solved}");
    solved
}

/// The cells that have one of these characters at the start, and all through the solution.
fn unmoved(bench: &Bench, level: &Value, solved: &Value, is_piece: impl Fn(char) -> bool) -> Vec<(usize, char)> {
    let actions = Vec::from_iter(solved["actions"].as_str().unwrap().split(';'));
    let boards = Vec::from_iter((0..=actions.len()).map(|done| {
        let ran = bench.run(&["run", file(level), "--json", "--actions", &actions[..done].join(";")]).passed().json();
        Vec::from_iter(ran["board"].as_array().unwrap().iter().flat_map(|row| row.as_str().unwrap().chars()))
    }));
    let pieces = boards[0].iter().copied().enumerate().filter(|&(_, key)| is_piece(key));
    pieces.filter(|&(at, key)| boards.iter().all(|board| board[at] == key)).collect()
}

#[test]
fn sokoban_levels_have_a_proved_par_and_every_crate_is_pushed() {
    let bench = Bench::new();
    for level in generate(&bench, "sokoban --count 3 --par 14..20") {
        assert_eq!(unmoved(&bench, &level, &proved(&bench, &level, 14..=20), |key| "$*".contains(key)), []);
    }
}

#[test]
fn every_car_of_a_parking_level_moves() {
    let bench = Bench::new();
    for level in generate(&bench, "parking/03-back-up --count 2 --par 7..10") {
        let map = rows(&keys(&bench, &level), "map").concat();
        let still = unmoved(&bench, &level, &proved(&bench, &level, 7..=10), |key| key.is_ascii_uppercase());
        let is_idle = |car: char| still.iter().filter(|it| it.1 == car).count() == map.matches(car).count();
        assert!(!map.chars().any(is_idle), "{map}");
    }
}

#[test]
fn a_script_that_is_not_bundled_gets_levels_that_work_from_their_own_folder() {
    let bench = Bench::new().with("my game/rink.rhai", RINK).with("my game/a.toml", RINK_LEVEL);
    for level in generate(&bench, "'my game/a.toml' --count 3 --par 6..9") {
        assert_eq!(keys(&bench, &level)["rules"], "../my game/rink.rhai".into());
        proved(&bench, &level, 6..=9);
    }
}

#[test]
fn a_script_refuses_the_boards_that_it_does_not_want() {
    let picky = "guide(#{ accept: \"starts_low\" }); fn starts_low(g) { g.find(\"puck\")[0].y == g.height - 2 }";
    let bench = Bench::new().with("rink.rhai", format!("{RINK}{picky}")).with("a.toml", RINK_LEVEL);
    for level in generate(&bench, "a.toml --count 3 --par 3..6") {
        let map = rows(&keys(&bench, &level), "map");
        assert!(map[map.len() - 2].contains('@'), "{map:?}");
    }
}

#[test]
fn boards_that_rules_deal_are_fixed_by_a_map_a_param_or_a_seed() {
    for (template, key) in
        [("a.toml", "map"), ("slide/02-the-long-harbour", "params"), ("pipes/02-branching-out", "seed")]
    {
        let bench =
            Bench::new().with("a.toml", "rules = 'lights-out'\nsize = [4, 4]\nmoves = 9\n[params]\nscramble = 3");
        for level in generate(&bench, &format!("{template} --count 2 --par 3..20")) {
            assert!(keys(&bench, &level).contains_key(key), "{template}");
            proved(&bench, &level, 3..=20);
        }
    }
}
