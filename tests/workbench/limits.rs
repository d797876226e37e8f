//! Levels, boards and cascades past a limit.

use crate::bench::Bench;
use crate::sandbox::{GAME, capped};

#[track_caller]
fn refused(level: &str, words: &str) {
    capped(Bench::new().write("level.toml", level), &["run", "level.toml"]).failed_with(&[words]);
}

#[test]
fn a_level_past_a_limit_is_refused() {
    refused("rules = 'explore'\nsize = [1025, 1]", "limit of 1024");
    refused("rules = 'explore'\nsize = [2000000000, 2000000000]", "limit of 1024");
    refused("rules = 'match3'\nsize = [65, 8]", "limited to 64x64");
    refused(&format!("rules = 'explore'\nmap = '{}'", ".".repeat(1025)), "limit of 1024x1024");
    refused(&format!("rules = 'explore'\nmap = '''{}'''", ".\n".repeat(1025)), "limit of 1024x1024");
    refused(&format!("rules = 'match3'\n#{}", " ".repeat(16 << 20)), "limit of 16 MB");
    refused(&format!("rules = 'match3'\nstars = [{}]", "1,".repeat(7 << 20)), "limit of 256 KB");
    refused(&format!("a = {}", "[".repeat(99_999)), "recurs");
    let nested = format!("{} = {{ ", ["a"; 70].join("."));
    refused(&format!("rules = 'match3'\n[params]\n{}b = 1{}", nested.repeat(70), " }".repeat(70)), "no param `a`");
    refused("rules = 'match3'\n[params]\ncolours = 2\n[weights]\ngreen = 0\nbomb = 0", "free of matches");
    let one_colour = "red = { deal = 1, refill = 1 }\ngreen.refill = 0\nblue.refill = 0\nbomb = 0";
    refused(
        &format!("rules = 'match3'\nmap = ['...', '???', '???']\n[params]\ncolours = 3\n[weights]\n{one_colour}"),
        "limit of 2000 waves",
    );

    let bench = Bench::new();
    capped(&bench, &["run", "match3", "--actions", "tick 100001"]).failed_with(&["1 to 100000 ticks"]);
    std::fs::File::create(bench.path("huge.toml")).unwrap().set_len(1 << 30).unwrap();
    capped(&bench, &["run", "huge.toml"]).failed_with(&["larger than the limit"]);
}

#[test]
fn rules_that_would_take_too_long_are_refused() {
    for (script, words) in [
        (
            r#"grid(64, 64); tile("a", #{ refill_weight: 1, blast: row() }); pattern("p", line(3)); gravity("down"); refill(); fn on_start(g) {}"#,
            "cells hit or moved",
        ),
        (
            r#"grid(256, 256); tile("a", #{ weight: 1, blast: area(0), fires: "rest" }); gravity("down"); refill();"#,
            "cells hit or moved",
        ),
        (
            r#"grid(300, 300); tile("a", #{ weight: 1, blast: whole_board() }); fn on_start(g) { g.clear(pos(0, 0)); }"#,
            "cells hit or moved",
        ),
        (r#"grid(65, 65); tile("a", #{ weight: 1 }); fn on_path(g, cells) {}"#, "limited to 64x64"),
        (r#"grid(65, 65); tile("a", #{ weight: 1 }); shifts(#{ must_match: false });"#, "limited to 64x64"),
    ] {
        Bench::new().write("game.rhai", script).run(&["run", "game.rhai"]).failed_with(&[words, "game.rhai:1:"]);
    }
}

#[test]
fn a_collection_of_too_many_lines_is_refused() {
    let bench = Bench::new().with("empty.xsb", "\n".repeat(16 << 20));
    capped(&bench, &["import", "empty.xsb", "-o", "out"]).failed_with(&["limit of 3000000 lines"]);
}

#[test]
fn a_score_stops_at_the_largest_number() {
    let bench = Bench::new();
    bench.write("game.rhai", format!("{GAME} fn on_tap(g, at) {{ g.add(\"score\", 1 << 62); }}"));
    let end = bench.run(&["run", "game.rhai", "--json", "--actions", &"tap 0,0;".repeat(5)]).passed().json();
    assert_eq!(end["counters"]["score"], i64::MAX);
}
