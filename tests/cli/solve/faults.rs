//! A hook that fails during the search.

use super::{AMPLE_TIME, Puzzle};

/// Solves, and sees that the error comes with a command that meets it again. Gives the actions.
fn reproduced(puzzle: &Puzzle, threads: &str) -> String {
    let options = [AMPLE_TIME, "--json", "--seed=3", "--threads", threads];
    let failure = puzzle.tilewright("solve", &options).failed_with(&["boom"]).json();
    let (_, command) = failure["errors"][0]["help"].as_str().unwrap().split_once("tilewright ").unwrap();
    let (_, actions) = command.split_once("--seed 3 --actions ").unwrap();
    puzzle.0.run_line(command).failed_with(&["boom"]);
    actions.trim_matches(['\'', '"']).to_owned()
}

#[test]
fn from_the_search_of_every_state() {
    let script = r#"grid(2, 1); tile("a", #{ weight: 1 }); fn is_won(g) { false }
        fn on_tap(g, at) { g.add("score", at.x * 9 + 1); }
        fn on_turn_end(g) { if g.counter("score") == 12 { throw "boom"; } }"#;
    assert_eq!(reproduced(&Puzzle::scripted(script, ""), "1"), "tap 0,0; tap 0,0; tap 1,0");
}

#[test]
fn from_a_beam_on_any_thread() {
    // No other search gets forty moves deep.
    let script = r#"grid(8, 8); tile("a", #{ weight: 1 }); tile("b"); tile("c");
        fn on_tap(g, at) { g.set(at, if at.x < 4 { "b" } else { "c" }); }
        fn on_turn_end(g) { if g.count("a") == 24 { throw "boom"; } }"#;
    for threads in ["1", "3"] {
        assert_eq!(reproduced(&Puzzle::scripted(script, "goals.clear = ['a']"), threads).split("; ").count(), 40);
    }
}

#[test]
fn from_the_models_of_walking_and_sliding() {
    let hook = r#"fn on_turn_end(g) { if g.moves == 14 { throw "boom"; } }"#;
    let walk = Puzzle::scripted(&format!("import \"sokoban\"; {hook}"), "map = '@--------------$.'");
    assert_eq!(reproduced(&walk, "1"), ["right"; 14].join("; "));
    let slide = Puzzle::scripted(&format!("import \"slide\"; {hook}"), "size = [5, 5]");
    assert_eq!(reproduced(&slide, "1").split("; ").count(), 14);
}

#[test]
fn from_the_equations_of_taps() {
    let script = r#"grid(6, 6); tile("on", #{ weight: 1 }); tile("off"); fn is_won(g) { g.count("on") == 0 }
        fn on_tap(g, at) { g.set(at, if g.has(at, "on") { "off" } else { "on" }); }
        fn on_turn_end(g) { if g.count("on") == 1 { throw "boom"; } }"#;
    assert_eq!(reproduced(&Puzzle::scripted(script, ""), "1").split("; ").count(), 35);
}
