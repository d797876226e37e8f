//! `tilewright tune`: what it proposes, and what it writes into a level.

use serde_json::{Value, json};

use super::{SCORE_LEVEL, game, level, number, simulate};
use crate::bench::{Bench, project_text, utf16_le};

#[test]
fn a_tuned_level_has_the_wanted_win_rate_and_three_stars_in_reach() {
    let bench = level(&SCORE_LEVEL.replace("1500", "3000"));
    let before = bench.read("a.toml");
    let proposal = bench.run_line("tune a.toml --win-rate 60% --games 300 --json").passed().json();
    assert_eq!(bench.read("a.toml"), before);
    assert_ne!(proposal["confirmation"]["seed"], 0);

    bench.run_line("tune a.toml --win-rate 0.6 --games 300 --write").passed();
    let report = simulate(&bench, "--games 400 --seed 77");
    assert_eq!(report["move_limit"], proposal["moves"]);
    assert!((number(&report["win_rate"]) - 0.6).abs() < 0.1, "{}", report["win_rate"]);
    let [scores, rates] = ["score", "rate"].map(|field| [0, 1, 2].map(|star| number(&report["stars"][star][field])));
    assert!(scores[0] == 3000.0 && scores.iter().all(|score| score % 10.0 == 0.0), "{scores:?}");
    assert!(rates[0] > rates[1] && rates[1] > rates[2] && rates[2] > 0.02, "{rates:?}");
}

#[test]
fn writing_changes_the_values_alone_in_any_encoding() {
    let text = |moves: &Value, [a, b, c]: [&Value; 3]| {
        format!(
            "\u{feff}# Für dich\r\nrules='match3'\r\nmoves   = {moves} # tight\r\nstars = [\r\n  {a}, # one\r\n  {b},{c}\r\n] # all\r\n\r\n[goals]\r\nscore = 900"
        )
    };
    let encodings: [fn(&str) -> Vec<u8>; 2] = [|text| text.into(), utf16_le];
    for encode in encodings {
        let bench = Bench::new();
        bench.write("a.toml", encode(&text(&json!(99), [&json!(1), &json!(2), &json!(3)])));
        let tuned = bench.run_line("tune a.toml --games 40 --write --json").passed().json();
        assert_ne!(tuned["moves"], 99);
        assert_eq!(
            bench.read_bytes("a.toml"),
            encode(&text(&tuned["moves"], [0, 1, 2].map(|star| &tuned["stars"][star])))
        );
    }
}

#[test]
fn a_timed_level_gets_stars_and_no_move_limit() {
    let bench = level("rules = 'match3'\nseconds = 10\n");
    let stars = &bench.run_line("tune a.toml --games 40 --write --json").passed().json()["stars"];
    let expected = format!("rules = 'match3'\nseconds = 10\nstars = [{}, {}, {}]\n", stars[0], stars[1], stars[2]);
    assert_eq!(bench.read("a.toml"), expected);
}

#[test]
fn a_level_that_no_limit_can_save_is_left_alone() {
    let bench = game("grid(1, 1); tile(\"a\", #{ weight: 1 }); fn on_tap(g, at) {}", "moves = 5\n[goals]\nscore = 1");
    let before = bench.read("a.toml");
    bench.run_line("tune a.toml --games 10 --write").failed_with(&["no move limit gives 60%"]);
    assert_eq!(bench.read("a.toml"), before);
}

#[test]
fn bad_usage_is_refused_and_harms_nothing() {
    let bench = level(SCORE_LEVEL).with("alone.rhai", project_text("benches/plain.rhai"));
    for rate in ["0", "60", "nan"] {
        bench.run_line(&format!("tune a.toml --write --win-rate {rate}")).ended_with(2);
    }
    bench.run_line("tune match3 --write").failed_with(&["bundled"]);
    bench.run_line("tune alone.rhai --write").failed_with(&["a script"]);
    assert_eq!(bench.read("a.toml"), SCORE_LEVEL);
}

#[test]
fn a_pack_is_fitted_to_a_curve_with_breathers_and_a_broken_level_spoils_only_itself() {
    let (bench, text) = (Bench::new(), SCORE_LEVEL.replace("1500", "4000"));
    (1..=4).for_each(|number| _ = bench.write(&format!("pack/{number}.toml"), &text));
    let tuned =
        bench.run_line("tune pack --win-rate 0.9..0.3 --breathers 3 --games 800 --write --json").passed().json();
    for (level, wanted) in tuned["levels"].as_array().unwrap().iter().zip([0.9, 0.7, 0.7, 0.3]) {
        let report =
            bench.run(&["simulate", level["level"].as_str().unwrap(), "--games", "600", "--seed", "9000", "--json"]);
        let rate = number(&report.passed().json()["win_rate"]);
        assert!((number(&level["target"]) - wanted).abs() < 1e-9 && (rate - wanted).abs() < 0.1, "{rate}: {wanted}");
    }

    bench.write("pack/2.toml", "rules = 3").write("pack/3.toml", &text);
    bench.run_line("tune pack --games 20 --write").failed_with(&["2.toml was not tuned"]);
    assert_ne!(bench.read("pack/3.toml"), text);
    bench.run_line("tune pack/1.toml --win-rate 0.9..0.3").failed_with(&["a curve is for a pack"]);
}

#[test]
fn the_goal_can_change_in_place_of_the_moves() {
    let bench = level(&SCORE_LEVEL.replace("1500", "19000 # too much"));
    bench.run_line("tune a.toml --keep-moves --win-rate 0.5 --games 200 --write").passed();
    let report = simulate(&bench, "--games 300 --seed 9");
    assert!(report["move_limit"] == 8 && (number(&report["win_rate"]) - 0.5).abs() < 0.12, "{report}");
    assert!(bench.read("a.toml").ends_with(" # too much\n"));
}

#[test]
fn an_absurd_limit_is_a_warning_and_is_not_written() {
    let text = SCORE_LEVEL.replace("1500", "50000");
    let bench = level(&text);
    bench.run_line("tune a.toml --games 10 --write").failed_with(&["warning", "would take", "--keep-moves"]);
    assert_eq!(bench.read("a.toml"), text);
}

#[test]
fn a_level_with_a_seed_is_rated_and_tuned_on_its_own_deal() {
    let script = "grid(1, 1); tile(\"a\", #{ weight: 1 }); counter(\"step\", 0);\n\
        fn on_start(g) { g.set_counter(\"step\", 1 + g.random(6)); } fn on_tap(g, at) { g.add(\"score\", g.counter(\"step\")); }";
    let bench = game(script, "seed = 7\nmoves = 20\n[goals]\nscore = 60");
    let step = bench.run_line("run a.toml --json").passed().json()["counters"]["step"].as_u64().unwrap();
    assert_eq!(number(&simulate(&bench, "--games 30")["win_rate"]), f64::from(step >= 3));
    assert!((0.3..0.95).contains(&number(&simulate(&bench, "--games 30 --any-deal")["win_rate"])));
    assert_eq!(bench.run_line("tune a.toml --games 30 --win-rate 1 --json").passed().json()["moves"], 60 / step);
}

#[test]
fn a_later_board_is_tuned_with_the_goal_that_it_shares() {
    let script = "grid(1, 1); tile(\"a\", #{ weight: 1 }); refill(); fn on_tap(g, at) { g.clear(at); }";
    let bench = game(script, "moves = 20\ngoals.collect.a = 3\n[[board]]\nmap = ['?']");
    bench.run_line("tune a.toml --keep-moves --win-rate 1 --games 5 --write").passed();
    assert!(bench.read("a.toml").contains("collect.a = 10\n"), "{}", bench.read("a.toml"));
}
