//! `tilewright simulate`, as a designer runs it.

use serde_json::{Value, json};

use super::{SCORE_LEVEL, game, level, number, simulate};
use crate::bench::{Bench, project_text};

fn win_rate(bench: &Bench, options: &str) -> f64 {
    number(&simulate(bench, options)["win_rate"])
}

#[test]
fn random_play_of_the_plain_game_has_its_known_statistics() {
    let bench = game(&project_text("benches/plain.rhai"), "moves = 30");
    let report = simulate(&bench, "--bot random --games 4000");
    assert_eq!((&report["games"], &report["moves"]), (&json!(4000), &json!(120_000)));
    for (field, known) in [("legal_per_move", 9.91), ("cleared_per_move", 4.83), ("waves_per_move", 1.453)] {
        assert!((number(&report[field]) / known - 1.0).abs() < 0.01, "{field} is {}", report[field]);
    }
}

#[test]
fn the_seed_decides_the_result_and_neither_threads_nor_the_heat_map_do() {
    let bench = level(SCORE_LEVEL);
    for bot in ["random --games 300", "greedy --games 60", "planner --games 6 --nodes 200"] {
        let alone = simulate(&bench, &format!("--bot {bot} --seed 4 --threads 1"));
        assert_eq!(alone, simulate(&bench, &format!("--bot {bot} --seed 4 --threads 3 --html page.html")));
        assert_ne!(alone["score"], simulate(&bench, &format!("--bot {bot} --seed 5"))["score"]);
    }
}

#[test]
fn each_bot_beats_the_one_before() {
    let collecting =
        "rules = 'saga'\nsize = [7, 7]\nmoves = 10\n[goals]\ncollect = { red = 16 }\n[params]\ncolours = 6";
    let lights = "rules = 'lights-out'\nsize = [4, 4]\nmoves = 5\n[params]\nscramble = 3";
    for bench in [collecting, lights].map(level) {
        let rates =
            ["random", "greedy", "planner --nodes 600"].map(|bot| win_rate(&bench, &format!("--games 50 --bot {bot}")));
        assert!(rates[0] + 0.1 < rates[1] && rates[1] + 0.1 < rates[2], "{rates:?}");
    }
}

#[test]
fn greedy_goes_for_the_goal_and_not_the_score() {
    let script = "grid(2, 1); tile(\"a\", #{ weight: 1 }); counter(\"coins\", 0);
        fn on_tap(g, at) { if at.x == 0 { g.add(\"score\", 1000000); } else { g.add(\"coins\", 1); } }
        fn is_won(g) { g.counter(\"coins\") >= 8 }";
    assert_eq!(win_rate(&game(script, "moves = 8"), "--games 20"), 1.0);
}

#[test]
fn greedy_fetches_the_key_and_walks_to_the_exit() {
    let bench = level("rules = 'explore'\nmoves = 14\nmap = '''\nk....#..\n.###.#..\n...@.K.E\n'''");
    assert_eq!(simulate(&bench, "--games 5")["win_rate_by_moves"][1], json!({ "moves": 15, "win_rate": 1.0 }));
}

#[test]
fn no_bot_foresees_a_roll() {
    // A bot that saw the real roll would always call it.
    let script = "grid(4, 1); tile(\"a\", #{ weight: 1 });
        fn on_tap(g, at) { if g.random(4) == at.x { g.add(\"score\", 1); } }";
    let bench = game(script, "moves = 1\n[goals]\nscore = 1");
    for bot in ["greedy", "planner --nodes 20"] {
        let rate = win_rate(&bench, &format!("--games 600 --bot {bot}"));
        assert!((0.19..0.31).contains(&rate), "{bot} wins {rate}");
    }
}

#[test]
fn the_win_rate_at_other_limits_is_what_those_limits_give() {
    let report = simulate(&level(SCORE_LEVEL), "--games 500");
    let limits = report["win_rate_by_moves"].as_array().unwrap();
    let at = |moves: u32| number(&limits.iter().find(|limit| limit["moves"] == moves).unwrap()["win_rate"]);
    assert_eq!(at(8), number(&report["win_rate"]));
    for moves in [6, 12] {
        let actual = win_rate(&level(&SCORE_LEVEL.replace("= 8", &format!("= {moves}"))), "--games 500");
        assert!((at(moves) - actual).abs() < 0.05, "{moves} moves: {} against {actual}", at(moves));
    }
    assert!(at(12) > at(8) + 0.1);
}

#[test]
fn missed_goals_and_stars_are_counted() {
    let script = "grid(1, 1); tile(\"a\", #{ weight: 1 }); fn on_tap(g, at) { g.add(\"score\", 10); }";
    let missed = &simulate(&game(script, "moves = 3\n[goals]\nscore = 45"), "--games 7")["goals"][0];
    assert_eq!((&missed["missed"], number(&missed["mean_shortfall"])), (&json!(7), 15.0));
    let stars = &simulate(&game(script, "moves = 3\nstars = [10, 30, 31]"), "--games 7")["stars"];
    assert_eq!([0, 1, 2].map(|star| number(&stars[star]["rate"])), [1.0, 1.0, 0.0]);
}

#[test]
fn every_kind_of_game_comes_to_an_end_and_says_how() {
    let stuck = game("grid(1, 1); tile(\"a\", #{ weight: 1 }); fn on_tap(g, at) { false }", "");
    assert_eq!(simulate(&stuck, "--games 3")["endings"]["stuck"], 3);

    let endless = level("rules = 'match3'");
    assert_eq!(simulate(&endless, "--games 3 --bot random")["moves"], 1500);
    assert!(endless.run_line("simulate a.toml --games 1 --cap 7").passed().out.contains("cap of 7 turns"));

    let timed =
        simulate(&level("rules = 'match3'\nseconds = 10\n[goals]\nscore = 1000000"), "--games 2 --reaction 2000");
    assert_eq!([&timed["endings"]["out_of_time"], &timed["moves"], &timed["reaction_ms"]], [2, 8, 2000]);

    let real_time = level("rules = 'arcade'\nsize = [5, 5]\nseconds = 30");
    let score = |bot| number(&simulate(&real_time, &format!("--games 10 --bot {bot}"))["score"]["mean"]);
    assert!(score("greedy") > 2.0 * score("random"));
}

#[test]
fn a_failing_game_comes_with_a_command_that_fails_too() {
    let script = "grid(3, 1); tile(\"a\", #{ weight: 1 }); param(\"unused\", 1); fn on_tap(g, at) {}
        fn on_turn_end(g) { if g.random(60) == 0 { throw \"bad luck\"; } }";
    let bench = game(script, "moves = 4");
    for bot in ["random", "greedy", "planner --nodes 9", "greedy --same-deal"] {
        let failure = bench
            .run_line(&format!("simulate a.toml --set unused=2 --bot {bot} --threads 3 --json"))
            .ended_with(1)
            .json();
        assert_eq!(
            failure,
            bench
                .run_line(&format!("simulate a.toml --set unused=2 --bot {bot} --threads 1 --json"))
                .ended_with(1)
                .json()
        );
        let command = failure["command"].as_str().unwrap().strip_prefix("tilewright ").unwrap();
        assert!(command.contains(&format!("--seed {} --set unused=2", failure["seed"])), "{command}");
        bench.run_line(command).failed_with(&["bad luck"]);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_there_is() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    use crate::bench::BINARY;

    // A script prints as its level loads, and from then on the level has a report.
    let bench = game("import \"match3\"; print(\"under way\");", "moves = 8").with("0.toml", "rules = 3");
    let mut command = bench.command(BINARY);
    command.args(["simulate", ".", "--games", "1000000000000", "--json"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut errors = BufReader::new(child.stderr.as_mut().unwrap()).lines();
    assert!(errors.any(|line| line.unwrap() == "under way"));
    Command::new("sh").arg("-c").arg(format!("kill -INT {}", child.id())).status().unwrap();
    let pack: Value = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(pack["failed"][0]["errors"][0]["line"], 1);
    assert_eq!(pack["levels"][0]["interrupted"], true, "{pack}");
}

#[test]
fn a_folder_gives_a_curve_and_a_broken_level_spoils_only_itself() {
    let harder = SCORE_LEVEL.replace("1500", "2500");
    let bench = Bench::new().with("1.toml", SCORE_LEVEL).with("2.toml", "rules = 3").with("3.toml", harder);
    let pack = bench.run_line("simulate . --games 50 --json").ended_with(1).json();
    assert!(number(&pack["levels"][0]["win_rate"]) > number(&pack["levels"][1]["win_rate"]));
    assert_eq!(pack["failed"][0]["errors"][0]["line"], 1);
    assert_eq!(bench.run_line("simulate . --games 5 --csv").ended_with(1).out.lines().count(), 3);
    assert_eq!(
        bench.run_line("simulate match3 --games 1 --bot random --json").passed().json()["levels"][0]["games"],
        1
    );
}

#[test]
fn a_users_text_stays_text() {
    let script = "grid(1, 1); tile(\"<i>\", #{ weight: 1, label: \"<u>\" }); fn on_tap(g, at) {}";
    let bench = game(script, "title = \"=1+1,\\\"<script>\\e[2J\"\nmoves = 1\n[goals]\nclear = ['<i>']");
    let text = bench.run_line("simulate a.toml a.toml --games 2 --html page.html").passed().out;
    assert!(text.contains("<script>") && !text.contains('\x1b'));
    let page = bench.read("page.html");
    for tag in ["script", "i", "u"] {
        assert!(page.contains(&format!("&lt;{tag}&gt;")) && !page.contains(&format!("<{tag}>")), "{tag}");
    }
    assert!(page.contains("data:image/svg+xml;base64,") && !page.contains("://"));
    assert!(bench.run_line("simulate a.toml --games 2 --csv").passed().out.contains("\"'=1+1,\"\"<script> [2J\""));
}

#[test]
fn bad_usage_is_refused_and_harms_nothing() {
    let bench = level(SCORE_LEVEL);
    for options in ["--games 0", "--threads 0", "--bot clever", "--csv --json", "--html a.toml"] {
        bench.run_line(&format!("simulate a.toml {options}")).ended_with(2);
    }
    let unwritable = bench.run_line("simulate a.toml --games 1 --html no/such/folder.html --json").ended_with(1);
    assert_eq!(unwritable.json()["games"], 1);
    assert_eq!(bench.read("a.toml"), SCORE_LEVEL);
}

#[test]
fn an_exact_puzzle_is_sent_to_the_solver_and_the_output_stays_clean() {
    let exact = level("rules = 'sokoban'\nseed = 4\nmap = '@-$.'");
    let ran = exact.run_line("simulate a.toml --games 2 --json").passed();
    assert_eq!(ran.json()["games"], 2);
    let command = ran.err.split_once(": tilewright ").unwrap().1.trim();
    assert!(exact.run_line(command).passed().out.starts_with("Solved in 2 moves"), "{}", ran.err);
    assert_eq!(exact.run_line("simulate a.toml --games 2 --csv").passed().out.lines().count(), 2);

    let script = "grid(2, 1); tile(\"a\", #{ weight: 1 }); fn on_tap(g, at) { g.add(\"score\", g.random(2)); }";
    let others = [level(SCORE_LEVEL), level("rules = '2048'"), game(script, "moves = 9\ngoals.score = 5")];
    for bench in others {
        assert_eq!(bench.run_line("simulate a.toml --games 1 --cap 3").passed().err, "");
    }
}

#[test]
fn a_choice_that_real_luck_refuses_gives_way_to_a_legal_one() {
    let script = r#"grid(6, 6); tile("a", #{ weight: 1 });
        fn on_tap(g, at) { if g.random(2) == 0 && at.x > 0 { return false; } g.add("score", at.x); }"#;
    for bot in ["greedy", "planner --nodes 50"] {
        let report = simulate(&game(script, "moves = 10"), &format!("--bot {bot} --games 5"));
        assert_eq!((&report["moves"], &report["wins"]), (&json!(50), &json!(5)), "{bot}");
    }
}

#[test]
fn the_greedy_bot_passes_over_the_best_score_if_it_would_be_stuck() {
    let script = r#"grid(2, 1); tile("a", #{ weight: 1 }); when_stuck("lose");
        fn on_tap(g, at) {
            if g.is_empty(at) { return false; }
            if at.x == 0 { g.remove(g.cells()); g.add("score", 100); }
        }"#;
    assert_eq!(win_rate(&game(script, "moves = 5"), "--games 10"), 1.0);
}

#[test]
fn bots_take_a_piece_away_from_its_place_when_that_is_the_only_way() {
    let bench =
        level("rules = 'parking'\nmoves = 400\nmap = ['....B.', '..CCB.', '..AABD', '..E..D', '..E.FF', '..E...']");
    for bot in ["greedy", "planner"] {
        assert!(number(&simulate(&bench, &format!("--bot {bot} --games 6"))["win_rate"]) > 0.5, "{bot}");
    }
}
