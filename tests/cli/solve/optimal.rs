//! The solver against a naive search, on small random levels.

use std::collections::{HashSet, VecDeque};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use tilewright::{Action, Level, Outcome, Pos, Session, with_large_stack};

use super::{Puzzle, scattered};

/// The fewest moves by breadth-first search, for games that the board and `counters` describe in full.
fn fewest_naively(puzzle: &Puzzle, counters: &[&str]) -> Option<u64> {
    with_large_stack(|| {
        let mut game = Session::new(Level::open(puzzle.0.path("level.toml")).unwrap(), 0).unwrap();
        let (width, height) = game.size();
        let (mut open, mut seen) = (VecDeque::from([Vec::<Action>::new()]), HashSet::new());
        while let Some(actions) = open.pop_front() {
            while game.undo() {}
            actions.iter().for_each(|action| game.apply(action).unwrap());
            if game.outcome() == Outcome::Won {
                return Some(game.moves().into());
            }
            for action in game.legal_actions().unwrap() {
                let before = game.moves();
                game.apply(&action).unwrap();
                let cells = (0..width * height).map(|at| game.tiles_at(Pos::new(at % width, at / width)));
                let board: Vec<_> = cells.map(|tiles| tiles.map(|tiles| tiles.join(" "))).collect();
                let counters: Vec<_> = counters.iter().map(|name| game.counter(name)).collect();
                if game.moves() == before + 1 && seen.insert((board, counters)) {
                    open.push_back([&actions[..], &[action]].concat());
                }
                game.undo();
            }
        }
        None
    })
}

/// Compares the solver with the naive search on levels of which some can be won and some cannot.
fn agrees_with_naive_search(levels: usize, counters: &[&str], make: impl Fn(&mut Pcg64) -> Puzzle) {
    let (mut random, mut solved) = (Pcg64::seed_from_u64(1), 0);
    for _ in 0..levels {
        let puzzle = make(&mut random);
        let fewest = puzzle.fewest();
        assert_eq!(fewest, fewest_naively(&puzzle, counters), "{}", puzzle.0.read("level.toml"));
        solved += usize::from(fewest.is_some());
    }
    assert!((2..levels - 1).contains(&solved), "{solved} of {levels} can be won");
}

#[test]
fn pushing_crates_is_optimal() {
    agrees_with_naive_search(60, &[], |random| {
        let things = ["@$.##", "@$$..#", "@$$.#", "@$*.", "+$$.", "@$$$.."][random.random_range(0..6)];
        Puzzle::new(&format!("rules = 'sokoban'\n{}", scattered(things, '-', (5, 4), random)))
    });
}

#[test]
fn keys_doors_and_pickups_are_optimal() {
    agrees_with_naive_search(60, &["gold_keys", "score"], |random| {
        let goals = ["", "clear = ['coin']", "collect = { coin = 2 }", "score = 110"][random.random_range(0..4)];
        let map = scattered("@EkKK$$$*BB#####", '.', (5, 4), random);
        Puzzle::new(&format!("rules = 'explore'\n{map}[goals]\n{goals}"))
    });
}

#[test]
fn pushing_rows_is_optimal() {
    let script = r#"grid(4, 4); tile("me", #{ key: "@" }); tile("pad", #{ key: "x", layer: "floor" });
        tile("box", #{ key: "b", pushable: true }); tile("log", #{ key: "l", pushable: true });
        walks("me", #{ push: 2 }); win_when(#{ every: "box", has: "pad" });"#;
    agrees_with_naive_search(25, &[], |random| Puzzle::scripted(script, &scattered("@bbxxxl#", '.', (4, 4), random)));
}

#[test]
fn sliding_is_optimal_within_a_move_limit() {
    agrees_with_naive_search(12, &[], |random| {
        let (size, seed) = (["[2, 3]", "[3, 2]"][random.random_range(0..2)], random.random_range(0..1000));
        let shuffled = Puzzle::new(&format!("rules = 'slide'\nsize = {size}\nseed = {seed}")).json("run", &[]);
        let cells = shuffled["cells"].as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap());
        let order: Vec<&str> = cells.map(|cell| cell[0].as_str().unwrap_or("0")).collect();
        Puzzle::new(&format!("rules = 'slide'\nsize = {size}\nmoves = 12\nparams.order = [{}]", order.join(",")))
    });
}

const LIGHTS: &str = r#"grid(3, 3); tile("off", #{ key: "o" }); tile("on", #{ key: "x" });
    fn flip(g, at) { g.set(at, if g.get(at) == "on" { "off" } else { "on" }); }
    fn is_won(g) { g.count("on") == 0 }"#;

#[test]
fn a_game_of_hooks_is_optimal() {
    // The counter differs between any two depths, and must not keep the search from ending.
    let script = format!(
        r#"{LIGHTS} counter("taps", 0, #{{ per_move: 1 }});
        fn on_tap(g, at) {{ if at.x == 2 {{ return false; }} flip(g, at); flip(g, pos(at.x + 1, at.y)); }}"#
    );
    agrees_with_naive_search(12, &[], |random| Puzzle::scripted(&script, &scattered("xxxx", 'o', (3, 3), random)));
}
