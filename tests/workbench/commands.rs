//! `new`, `describe`, `check` on folders, and `run --trace`.

use serde_json::json;

use crate::bench::{Bench, in_project};

fn bundled_games() -> Vec<String> {
    let files = std::fs::read_dir(in_project("rules")).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|path| path.is_file()).map(|path| path.file_stem().unwrap().display().to_string()).collect()
}

#[track_caller]
fn assert_clean(bench: &Bench, path: &str) {
    assert_eq!(bench.run(&["check", path]).passed().err, "", "{path}");
}

#[test]
fn a_new_level_and_a_new_game_play_at_once_for_every_bundled_game() {
    for game in bundled_games() {
        let bench = Bench::new();
        bench.run(&["new", "level", "level", "--rules", &game]).passed();
        bench.run(&["new", "game", "copy", "--from", &game]).passed();
        assert_clean(&bench, ".");
        for level in ["level.toml", "copy.toml"] {
            let start = bench.run(&["run", level, "--json"]).passed().json();
            let first = start["legal"][0].as_str().unwrap_or_else(|| panic!("{game} has no legal action"));
            let after = bench.run(&["run", level, "--json", "--actions", first]).passed().json();
            assert!(start["outcome"] == "playing" && after["moves"].as_u64() >= Some(1), "{game}: {after}");
        }
    }
}

#[test]
fn a_new_level_for_a_walker_can_be_won() {
    for game in ["sokoban", "explore"] {
        let bench = Bench::new();
        bench.run(&["new", "level", "room", "--rules", game]).passed();
        let end = bench.run(&["run", "room.toml", "--json", "--actions", "right; right; right; right"]).json();
        assert_eq!(end["outcome"], "won", "{game}");
    }
}

#[test]
fn new_never_overwrites_and_writes_nothing_if_it_would() {
    let bench = Bench::new();
    bench.write("mine.toml", "precious");
    bench.run(&["new", "level", "mine"]).failed_with(&["mine.toml already exists"]);
    bench.run(&["new", "game", "mine"]).failed_with(&["mine.toml already exists"]);
    assert_eq!(bench.read("mine.toml"), "precious");
    assert!(!bench.path("mine.rhai").exists());
    bench.run(&["new", "level", "other", "--rules", "sagga"]).failed_with(&["did you mean `saga`?"]);
}

#[test]
fn a_new_level_finds_its_script_from_another_folder() {
    let bench = Bench::new();
    bench.run(&["new", "game", "rules/my game"]).passed();
    bench.write("rules/drawn.rhai", r#"grid(2, 2); tile("off"); tile("on"); fn on_tap(g, at) { g.set(at, "on"); }"#);
    bench.run(&["new", "level", "levels/v1.5", "--rules", "rules/my game.rhai"]).passed();
    bench.run(&["new", "level", "levels/drawn.toml", "--rules", "rules/drawn.rhai"]).passed();
    assert!(bench.read("levels/v1.5.toml").contains(r#"rules = "../rules/my game.rhai""#));
    assert_clean(&bench, ".");
}

#[test]
fn describe_lists_params_tiles_and_keys() {
    let bench = Bench::new();
    let saga = bench.run(&["describe", "saga", "--json"]).passed().json();
    let colours = json!({ "name": "colours", "default": 6, "help": "How many colours are dealt", "min": 2.0, "max": 8.0, "choices": [] });
    assert_eq!(saga["params"][0], colours);
    assert_eq!(saga["keys"][0], json!({ "key": "R", "tiles": ["red"] }));
    let sokoban = bench.run(&["describe", "sokoban"]).passed().out;
    assert!(sokoban.contains("actions: up; down; left; right") && sokoban.contains("*  goal + crate"), "{sokoban}");
}

#[test]
fn the_bundled_levels_and_scripts_are_clean() {
    for folder in ["levels", "rules", "tests/cases/pegs", "tests/cases/blocks"] {
        assert_clean(&Bench::new(), in_project(folder).to_str().unwrap());
    }
}

#[test]
fn parts_and_scripts_that_need_a_map_give_no_false_errors() {
    let bench = Bench::new();
    bench
        .write("game.rhai", r#"grid(5, 5); import "lib/gems"; import "parts/star"; swaps(); pattern("line", line(3));"#)
        .write("parts/star.rhai", r#"tile("star", #{ colour: "red", becomes: "blue" });"#)
        .write("unused.rhai", r#"pair("star", "moon", #{ blast: row() }); fn helper(g) { g.count("moon") }"#)
        .write(
            "hero.rhai",
            r#"tile("hero", #{ key: "@" }); fn on_direction(g, dir) { g.push(g.find("hero")[0], dir); }"#,
        )
        .write("tilewright.d.rhai", bench.run(&["schema", "script"]).out);
    for path in [".", "parts", "parts/star.rhai", "hero.rhai"] {
        assert_clean(&bench, path);
    }
}

#[test]
fn a_script_that_several_levels_share_is_blamed_once() {
    let bench = Bench::new();
    bench
        .write("game.rhai", "grid(3, 3);\ntile(\"a\", #{ wieght: 1 });")
        .write("one.toml", "rules = 'game.rhai'")
        .write("more/two.toml", "rules = '../game.rhai'");
    let report = bench.run(&["check", ".", "--json"]).failed_with(&["did you mean `weight`?"]).json();
    assert_eq!((&report["files"], &report["errors"]), (&json!(3), &json!(1)));
}

#[test]
fn a_trace_accounts_for_every_point_and_stays_one_json_document() {
    let bench = Bench::new();
    bench.write("level.toml", "rules = 'saga'\nparams = { colours = 4 }");
    let first = bench.run(&["run", "level.toml", "--json"]).json()["legal"][0].as_str().unwrap().to_owned();
    let actions = format!("{first}; up");
    let mut traced = bench.run(&["run", "level.toml", "--json", "--trace", "--actions", &actions]).passed().json();
    let trace = traced.as_object_mut().unwrap().remove("trace").unwrap();
    assert_eq!(traced, bench.run(&["run", "level.toml", "--json", "--actions", &actions]).json());

    let lines = trace[1]["beats"].as_array().unwrap().iter().flat_map(|beat| beat["lines"].as_array().unwrap());
    let points =
        lines.filter_map(|line| line.as_str()?.strip_prefix("score +")?.split(' ').next()?.parse::<i64>().ok());
    assert_eq!(traced["counters"]["score"], points.sum::<i64>());
    assert_eq!(trace[2], json!({ "action": "up", "refused": "this game has no such action", "beats": [] }));
}

#[test]
fn json_is_one_document_even_after_bad_usage() {
    let bench = Bench::new();
    let ran = bench.run(&["run", "--json"]);
    assert_eq!(ran.status, Some(2));
    assert!(ran.json()["errors"][0]["message"].as_str().unwrap().ends_with("<LEVEL>"), "{ran:?}");
    let ran = bench.run(&["run"]);
    assert_eq!((ran.status, ran.out.as_str()), (Some(2), ""));
    assert!(bench.run(&["run", "--help"]).passed().out.contains("--actions"));
    assert!(bench.run(&["completions", "bash", "--json"]).passed().json()["text"].is_string());
}

#[test]
fn a_replay_is_not_taken_for_a_level() {
    let bench = Bench::new();
    bench.run(&["run", "match3", "--record", "game"]).passed();
    bench.run(&["run", "game"]).failed_with(&["game is a replay", "tilewright replay"]);
    for option in ["--seed=1", "--set=colours=4"] {
        bench.run(&["render", "game", "-o", "game.png", option]).failed_with(&["its own seed and params"]);
    }
}

#[test]
fn an_unrelated_or_read_only_file_is_not_replaced() {
    let bench = Bench::new().with("notes.txt", "Mine").with("a.toml", "rules = 'match3'\nmoves = 5\ngoals.score = 500");
    bench.run_line("run match3 --record notes.txt").failed_with(&["is no replay"]);
    for seed in 1..=2 {
        bench.run_line(&format!("run match3 --seed {seed} --record game.replay")).passed();
    }
    bench.write("a.png", "A picture");
    let files = ["notes.txt", "a.toml", "game.replay", "a.png"];
    let before = files.map(|name| bench.read(name));
    for name in files {
        let mut permissions = bench.path(name).metadata().unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(bench.path(name), permissions).unwrap();
    }
    for command in ["run match3 --record game.replay", "tune a.toml --write", "render match3 -o a.png"] {
        bench.run_line(command).failed_with(&["read-only"]);
    }
    assert_eq!(files.map(|name| bench.read(name)), before);
}

#[test]
fn the_licences_are_printed() {
    let notices = Bench::new().run_line("licences").passed().out;
    assert!(
        ["Tilewright", "rhai", "The font Inter", "Permission is hereby granted"].iter().all(|it| notices.contains(it))
    );
}

#[test]
fn a_recording_never_replaces_the_level() {
    let bench = Bench::new();
    bench.write("level.toml", "rules = 'match3'");
    bench.run(&["run", "level.toml", "--record", "./level.toml"]).failed_with(&["the level is made of that file"]);
    assert_eq!(bench.read("level.toml"), "rules = 'match3'");
}

#[test]
fn check_verifies_a_replay_and_other_commands_name_it() {
    let bench = Bench::new();
    bench.run(&["run", "2048", "--actions", "left; down", "--record", "game.toml"]).passed();
    bench.run(&["check", "game.toml"]).passed();
    bench.run(&["test", "game.toml"]).failed_with(&["is a replay, not a level"]);
    bench.write("game.toml", bench.read("game.toml").replace("seed = ", "seed = 1"));
    bench.run(&["check", "game.toml"]).failed_with(&["does not reproduce"]);
}

#[test]
fn a_misspelt_sound_is_found_without_playing() {
    let bench = Bench::new();
    bench.write(
        "game.rhai",
        "grid(2, 2); tile(\"a\", #{ weight: 1 });\nfn on_tap(g, at) { if at.x > 9 { g.sound(\"marge\"); } }",
    );
    bench.run(&["check", "game.rhai"]).failed_with(&["game.rhai:2:", "did you mean `merge`?"]);
}

#[test]
fn a_script_prints_once_however_many_threads_simulate_it() {
    let bench = Bench::new();
    bench.write("game.rhai", "import \"match3\"; print(4242);");
    bench.write("level.toml", "rules = 'game.rhai'\nmoves = 3\ngoals.score = 500");
    let ran = bench.run(&["simulate", "level.toml", "--games", "4", "--threads", "2"]).passed();
    assert_eq!(ran.err, "4242\n");
}

#[test]
fn a_fourth_score_earns_no_fourth_star() {
    let bench = Bench::new();
    bench.write("game.rhai", "grid(2, 2); fn on_tap(g, at) { g.add(\"score\", 9); g.win(); }");
    bench.write("level.toml", "rules = 'game.rhai'\nmap = ['..', '..']\nstars = [1, 2, 3, 4]");
    assert_eq!(bench.run_line("run level.toml --actions 'tap 0,0' --json").passed().json()["stars"], 3);
}
