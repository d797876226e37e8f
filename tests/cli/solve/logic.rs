//! Games of constraints.

use serde_json::{Value, json};

use super::Puzzle;
use crate::bench::{files_in, in_project};

fn verdict(puzzle: &Puzzle) -> Value {
    let answer = puzzle.solve(&[]);
    json!([answer["status"], answer["unique"], answer["grade"]])
}

#[test]
fn a_puzzle_has_no_solution_or_one_or_many_and_check_says_which() {
    let sudoku = |rows: &str| {
        Puzzle::new(&format!("rules = 'sudoku'\nparams = {{ box_width = 2, box_height = 2 }}\nmap = {rows}"))
    };
    let cases = [
        ("['123.', '..1.', '.1..', '4...']", json!(["solved", true, "easy"]), ""),
        ("['12..', '34..', '....', '....']", json!(["solved", false, null]), "more than one solution"),
        ("['12..', '..3.', '...3', '....']", json!(["unsolvable", false, null]), "has no solution"),
    ];
    for (rows, expected, warning) in cases {
        assert_eq!(verdict(&sudoku(rows)), expected);
        let told = sudoku(rows).tilewright("check", &[]).passed().err;
        assert!(told.contains(warning) && told.is_empty() == warning.is_empty(), "{told}");
    }
}

#[test]
fn a_solved_nonogram_shows_just_its_filled_cells() {
    let puzzle = Puzzle::new("rules = 'nonogram'\nclues = { left = [[1, 1], 3, []], top = [2, 1, 2] }");
    let played = puzzle.json("run", &["--actions", puzzle.solve(&[])["actions"].as_str().unwrap()]);
    assert_eq!(played["board"], json!(["X.X", "XXX", "..."]));
}

#[test]
fn dealt_mines_need_no_guess_and_a_drawn_coin_toss_does() {
    for (keys, seeds) in [("size = [9, 9]", 12), ("size = [30, 16]\nparams.mines = 99", 3)] {
        let puzzle = Puzzle::new(&format!("rules = 'mines'\n{keys}"));
        for seed in 0..seeds {
            assert_eq!(puzzle.solve(&["--seed", &seed.to_string()])["unique"], true, "{keys} with seed {seed}");
        }
    }
    let toss = Puzzle::new("rules = 'mines'\nmap = ['oo*', 'oo-']");
    assert_eq!(verdict(&toss), json!(["solved", false, null]));
    assert!(toss.tilewright("check", &[]).passed().err.contains("without a guess"));
}

/// The library's tests follow their hints.
#[test]
fn four_more_games_each_take_at_most_25_lines() {
    let scripts = files_in(in_project("tests/cases/logic")).into_iter().filter(|it| it.extension().unwrap() == "rhai");
    let lengths = Vec::from_iter(scripts.map(|script| std::fs::read_to_string(script).unwrap().lines().count()));
    assert!(lengths.len() == 4 && lengths.iter().all(|&lines| lines <= 25), "{lengths:?}");
}
