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
