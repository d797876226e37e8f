//! Levels whose `[[test]]` tables hold the right answers: a board before, actions, a board after.

use std::process::Command;

/// How many tests passed in a folder. None may fail.
fn passed(folder: &str) -> u64 {
    let output = Command::new(env!("CARGO_BIN_EXE_tilewright")).args(["test", "--json", folder]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["passed"].as_u64().unwrap()
}

#[test]
fn every_case_holds() {
    for folder in std::fs::read_dir("tests/cases").unwrap() {
        let folder = folder.unwrap().path();
        assert!(passed(folder.to_str().unwrap()) > 0, "{} has no tests", folder.display());
    }
}

#[test]
fn a_wrong_expectation_fails_and_shows_both_sides() {
    let folder = tempfile::tempdir().unwrap();
    let level = "rules = 'lights-out'\nmap = 'xxo'\n[[test]]\nactions = 'tap 0,0'\nmoves = 2\nboard = 'oxo'\noutcome = 'lost'\n";
    std::fs::write(folder.path().join("wrong.toml"), level).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_tilewright")).arg("test").arg(folder.path()).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stdout).trim()), (Some(1), "0 passed, 1 failed"));
    for expected in ["wrong.toml:5:9", "expected: 2", "but it is: 1", "but it is: ooo", "but it is: won"] {
        assert!(errors.contains(expected), "no {expected:?} in {errors}");
    }
}

#[test]
fn every_bundled_level_with_a_goal_is_won_by_its_own_test() {
    assert!(passed("levels") > 0);
    let packs = std::fs::read_dir("levels").unwrap().map(|pack| pack.unwrap().path());
    for file in packs.flat_map(|pack| std::fs::read_dir(pack).unwrap()).map(|file| file.unwrap().path()) {
        if file.extension().is_some_and(|extension| extension == "toml") && !file.ends_with("pack.toml") {
            let level: toml::Table = std::fs::read_to_string(&file).unwrap().parse().unwrap();
            let tests = level.get("test").and_then(toml::Value::as_array).into_iter().flatten();
            let is_won = tests.filter_map(|test| test.get("outcome")?.as_str()).any(|outcome| outcome == "won");
            assert!(is_won || file.starts_with("levels/endless"), "{} has no test that wins it", file.display());
        }
    }
}
