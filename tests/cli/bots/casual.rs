//! The casual bot, and the range over its skills.

use super::{game, level, number, simulate};

const ORCHARD: &str =
    "rules = 'saga'\nsize = [7, 7]\nmoves = 12\n[params]\ncolours = 5\n[goals]\ncollect = { red = 26 }\n";

#[test]
fn its_wins_rise_with_skill_from_about_randoms_to_beyond_greedys() {
    let bench = level(ORCHARD);
    let rate = |options: &str| number(&simulate(&bench, &format!("--games 250 {options}"))["win_rate"]);
    let rates = [0.0, 0.25, 0.5, 0.75, 1.0].map(|skill| rate(&format!("--bot casual --skill {skill}")));
    let (random, greedy) = (rate("--bot random"), rate("--bot greedy"));
    assert!(rates.is_sorted() && (rates[0] - random).abs() < 0.1 && rates[4] > greedy, "{random} {rates:?} {greedy}");
}

#[test]
fn the_report_tells_skill_from_luck_and_says_that_it_is_not_calibrated() {
    let bench = level(ORCHARD);
    let text = bench.run_line("simulate a.toml --games 300").passed().out;
    assert!(text.contains("decided by skill") && text.contains("not calibrated on people"), "{text}");

    let coin = "grid(1, 1); tile(\"a\", #{ weight: 1 }); fn on_tap(g, at) { g.add(\"score\", g.random(2)); }";
    let tossed = simulate(&game(coin, "moves = 1\n[goals]\nscore = 1"), "--skills");
    assert_eq!(tossed["skills"]["decided_by"], "luck", "{tossed}");
}

#[test]
fn a_skill_is_from_nought_to_one_and_only_the_casual_bots() {
    let bench = level(ORCHARD);
    bench.run_line("simulate a.toml --skill 50").ended_with(2);
    bench.run_line("simulate a.toml --bot greedy --skill 0.5").failed_with(&["no skill to set"]);
    assert_eq!(simulate(&bench, "--skill 0.2 --games 5")["bot"], "casual");
}
