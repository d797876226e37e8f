//! Bots know what a player would, and no more.

use super::{game, level, number, simulate};
use crate::bench::Bench;

const DOORS: &str = r#"grid(6, 1); tile("door", #{ weight: 1 }); counter("prize", 0, #{ show: false });
    fn on_start(g) { g.set_counter("prize", g.random(6)); }
    fn on_tap(g, at) { if at.x == g.counter("prize") { g.win(); } else { g.lose(); } }"#;

#[track_caller]
fn assert_wins(bench: &Bench, options: &str, expected: std::ops::RangeInclusive<f64>) {
    for bot in ["greedy", "planner --nodes 100"] {
        let rate = number(&simulate(bench, &format!("--bot {bot} {options}"))["win_rate"]);
        assert!(expected.contains(&rate), "{bot} wins {rate}");
    }
}

fn warns(bench: &Bench) -> bool {
    let ran = bench.run_line("simulate a.toml --games 5").passed();
    format!("{}{}", ran.out, ran.err).contains("the bots could see")
}

#[test]
fn a_coin_toss_among_mines_is_won_half_the_time() {
    for map in ["['oo*', 'oo-']", "['oo-', 'oo*']"] {
        assert_wins(&level(&format!("rules = 'mines'\nmap = {map}")), "--games 400", 0.42..=0.58);
    }
    assert_wins(&level("rules = 'mines'"), "--games 20", 1.0..=1.0);
}

#[test]
fn a_hidden_counter_is_a_warning_until_it_is_secret() {
    let (open, secret) = (game(DOORS, ""), game(&DOORS.replace("show: false", "secret: true"), ""));
    assert!(warns(&open) && !warns(&secret));
    assert_wins(&open, "--games 50", 1.0..=1.0);
    assert_wins(&secret, "--games 600", 0.12..=0.22);
}

#[test]
fn a_game_with_secrets_is_not_left_to_the_solver() {
    let advises_solving = |script: &str| {
        game(&format!("{script} fn is_won(g) {{ false }}"), "")
            .run_line("simulate a.toml --games 5")
            .passed()
            .err
            .contains("tilewright solve")
    };
    assert!(advises_solving(DOORS));
    assert!(!advises_solving(&DOORS.replace("show: false", "secret: true")));
}

#[test]
fn tiles_that_are_drawn_alike_or_lie_under_a_cover_are_warnings_too() {
    let tap = r#"grid(4, 4); fn on_tap(g, at) { if g.has(at, "b") { g.lose(); } else { g.win(); } }"#;
    let twins = r#"tile("a", #{ weight: 1, sprite: "turf" }); tile("b", #{ weight: 1, sprite: "turf" });"#;
    let covered = r#"tile("a", #{ weight: 1 }); tile("b", #{ weight: 1 }); tile("lid", #{ layer: "cover" });
                     fn on_start(g) { g.set(g.cells(), "lid"); }"#;
    assert!([twins, covered].iter().all(|tiles| warns(&game(&format!("{tiles}{tap}"), ""))));
}

#[test]
fn bots_use_what_they_have_seen() {
    // The first miss tells just where the gold is, so a second dig always finds it. A blind bot wins two in seven.
    let script = r#"grid(7, 1); tile("sand", #{ weight: 1 }); tile("gold", #{ looks_like: "sand" }); tile("hole", #{});
        fn on_start(g) { g.set(g.cells()[g.random(7)], "gold"); }
        fn is_won(g) { false }
        fn on_tap(g, at) {
            if g.has(at, "hole") { return false; }
            if g.has(at, "gold") { return g.win(); }
            g.set(at, "hole");
            g.set_number(at, 1 + g.find("gold")[0].x);
        }"#;
    assert_wins(&game(script, "moves = 1"), "--games 400", 0.08..=0.21);
    assert_wins(&game(script, "moves = 2"), "--games 60", 0.95..=1.0);
}

#[test]
fn constraints_serve_another_game_of_hidden_tiles() {
    // The rows' counts are told from the start, and an open cell tells its column's.
    let script = r#"tile("sea", #{ key: "-" }); tile("rock", #{ key: "*", looks_like: "sea" }); tile("clear", #{ key: "o" });
        constraints("rules", #{ safe: "sea" }); win_when(#{ clear: "sea" });
        fn rules(g) {
            for y in 0..g.height { g.require_count("this row", g.row(y), "rock", g.count("rock", g.row(y))); }
            for at in g.cells() { g.require_count("this column", g.column(at.x), "rock", g.count("rock", g.column(at.x)), at); }
        }
        fn on_tap(g, at) { if g.has(at, "rock") { g.lose(); } else if g.has(at, "sea") { g.set(at, "clear"); } else { false } }"#;
    assert_wins(&game(script, "map = ['---', '*--', '*--']"), "--games 30", 1.0..=1.0);
    assert_wins(&game(script, "map = ['--', '*-', '-*']"), "--games 300", 0.41..=0.59);
}
