//! Levels whose `[[test]]` tables hold the right answers: a board before, actions, a board after.

use std::path::Path;

use crate::bench::{Bench, files_in, in_project};

#[track_caller]
fn assert_tests_pass(folder: &Path) {
    let report = Bench::new().run(&["test", "--json", folder.to_str().unwrap()]).passed().json();
    assert!(report["passed"].as_u64() > Some(0), "{} has no tests", folder.display());
}

#[test]
fn every_case_holds() {
    for folder in files_in(in_project("tests/cases")) {
        assert_tests_pass(&folder);
    }
}

#[test]
fn a_wrong_expectation_fails_and_shows_both_sides() {
    let level = "rules = 'lights-out'\nmap = 'xxo'\n[[test]]\nactions = 'tap 0,0'\nmoves = 2\nboard = 'oxo'\noutcome = 'lost'\n";
    let ran = Bench::new().with("wrong.toml", level).run_line("test .");
    assert_eq!(ran.out.trim(), "0 passed, 1 failed");
    ran.failed_with(&["wrong.toml:5:9", "expected: 2", "but it is: 1", "but it is: ooo", "but it is: won"]);
}

#[test]
fn every_bundled_level_with_a_goal_is_won_by_its_own_test() {
    let levels = in_project("levels");
    assert_tests_pass(&levels);
    for file in files_in(&levels).into_iter().flat_map(files_in) {
        if file.extension().is_some_and(|extension| extension == "toml") && !file.ends_with("pack.toml") {
            let level: toml::Table = std::fs::read_to_string(&file).unwrap().parse().unwrap();
            let tests = level.get("test").and_then(toml::Value::as_array).into_iter().flatten();
            let is_won = tests.filter_map(|test| test.get("outcome")?.as_str()).any(|outcome| outcome == "won");
            assert!(is_won || file.starts_with(levels.join("endless")), "{} has no test that wins it", file.display());
        }
    }
}

#[test]
fn every_bundled_game_has_eight_levels_and_every_pack_a_look_and_music() {
    for pack in files_in(in_project("levels")) {
        let keys: toml::Table = std::fs::read_to_string(pack.join("pack.toml")).unwrap().parse().unwrap();
        assert!(
            ["backdrop", "colours", "music"].iter().all(|key| keys["theme"].get(key).is_some()),
            "{}",
            pack.display()
        );
        let levels = files_in(&pack).iter().filter(|file| file.extension().is_some_and(|it| it == "toml")).count() - 1;
        assert!(levels >= 8 || keys.contains_key("endless") || keys.contains_key("listed"), "{}", pack.display());
    }
}

#[test]
#[ignore = "takes minutes"]
fn every_bundled_par_is_proved() {
    let files = files_in(in_project("levels")).into_iter().flat_map(files_in);
    for file in files.filter(|file| file.extension().is_some_and(|it| it == "toml")) {
        let keys: toml::Table = std::fs::read_to_string(&file).unwrap().parse().unwrap();
        if let Some(par) = keys.get("par") {
            let solved =
                Bench::new().run(&["solve", file.to_str().unwrap(), "--time", "300", "--json"]).passed().json();
            assert_eq!(
                (solved["moves"].as_i64(), &solved["optimal"]),
                (par.as_integer(), &true.into()),
                "{}",
                file.display()
            );
        }
    }
}
