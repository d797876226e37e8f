//! Bots steer by every kind of goal, and through every board.

use super::{game, level, number, simulate};
use crate::bench::{Bench, project_text};

fn win_rate(bench: &Bench, options: &str) -> f64 {
    number(&simulate(bench, options)["win_rate"])
}

#[test]
fn a_scripts_own_goal_is_steered_by_and_reported() {
    // Only the six right taps win.
    let script = project_text("tests/cases/garden/own-goal.rhai");
    let keys = "map = ['RRBRBBRB', 'BRRBRRBB']\nmoves = ";
    let (enough, short) = (game(&script, &format!("{keys}6")), game(&script, &format!("{keys}4")));
    assert_eq!(win_rate(&enough, "--games 10"), 1.0);
    assert_eq!(win_rate(&enough, "--games 3 --bot planner --nodes 100"), 1.0);
    assert!(win_rate(&enough, "--games 50 --bot random") < 0.1);
    let said = short.run_line("simulate a.toml --games 10").passed().out;
    assert!(said.contains("Make the rows alike  missed in 100.0%, by 2.0 on average"), "{said}");
}

#[test]
fn a_goal_that_a_hook_reopens_is_no_setback() {
    // Taking the last weed sows a second bed. A tap on a rock only wastes a move.
    let script = r#"tile("weed", #{ key: "w" }); tile("rock", #{ key: "r" }); counter("beds", 1);
        fn on_tap(g, at) { if g.has(at, "weed") { g.set(at, "rock"); } }
        fn on_turn_end(g) {
            if g.count("weed") == 0 && g.counter("beds") == 1 { g.add("beds", 1); g.set(g.row(1), "weed"); }
        }"#;
    let bench = game(script, "map = ['wwrrr', 'rrrrr']\nmoves = 7\ngoals.clear = 'weed'");
    assert_eq!(win_rate(&bench, "--games 20"), 1.0);
    assert_eq!(win_rate(&bench, "--games 5 --bot planner --nodes 100"), 1.0);
}

#[test]
fn a_board_is_finished_although_the_next_has_more_to_do() {
    let script = r#"tile("weed", #{ key: "w" }); tile("rock", #{ key: "r" }); fn on_tap(g, at) { g.set(at, "rock"); }"#;
    let keys = "map = 'wrrrrr'\nmoves = 8\ngoals.clear = 'weed'\n[[board]]\nmap = 'wwwwwr'\n[[board]]\nmap = '#wrrw#'";
    let bench = game(script, keys);
    assert_eq!(win_rate(&bench, "--games 20"), 1.0);
    assert_eq!(win_rate(&bench, "--games 5 --bot planner --nodes 100"), 1.0);
}

#[test]
fn several_boards_give_one_result_at_any_thread_count() {
    let bench = level(&project_text("levels/garden/10-down-the-garden-path.toml"));
    let [one, three] =
        [1, 3].map(|threads| simulate(&bench, &format!("--games 4 --bot planner --nodes 60 --threads {threads}")));
    assert_eq!(one, three);
}

#[test]
fn greedy_play_beats_chance_on_every_level_of_the_garden() {
    let files = crate::bench::files_in(crate::bench::in_project("levels/garden"));
    let levels =
        files.iter().filter(|file| file.extension().is_some_and(|it| it == "toml") && !file.ends_with("pack.toml"));
    for file in levels {
        let bench = level(&std::fs::read_to_string(file).unwrap());
        bench.write("blooms.rhai", project_text("levels/garden/blooms.rhai"));
        let [random, greedy] = ["random", "greedy"].map(|bot| win_rate(&bench, &format!("--games 30 --bot {bot}")));
        assert!(greedy > random + 0.15, "{}: {greedy} against {random}", file.display());
    }
}
