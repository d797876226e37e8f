//! Puzzles with one solution and a grade.

use super::{generate, keys, rows, solve};
use crate::bench::{Bench, in_project};

#[test]
fn sudokus_are_unique_at_the_grades_asked_for_and_as_symmetric_as_their_template() {
    let bench = Bench::new();
    let levels = generate(&bench, "sudoku/04-sparser --count 4 --grade easy..expert");
    for (level, grade) in levels.iter().zip(["easy", "medium", "hard", "expert"]) {
        let solved = solve(&bench, level);
        assert!(solved["unique"] == true && solved["grade"] == grade, "{solved}");
        let is_given = Vec::from_iter(rows(&keys(&bench, level), "map").concat().chars().map(|key| key != '.'));
        assert!(is_given.iter().eq(is_given.iter().rev()));
    }
}

#[test]
fn clues_regions_walls_and_hidden_tiles_are_made_anew_for_any_script() {
    let own = |name: &str| in_project(&format!("tests/cases/logic/{name}.toml")).display().to_string();
    for (template, key) in [
        ("nonogram/03-cross-it-out".to_owned(), "clues"),
        ("sudoku/06-jigsaw".to_owned(), "regions"),
        ("sudoku/07-sums".to_owned(), "clues"),
        ("mines/03-one-two-one".to_owned(), "map"),
        ("mines/04-meadow".to_owned(), "map"),
        (own("futoshiki"), "clues"),
        (own("light-up"), "map"),
        (own("star-battle"), "regions"),
        (own("takuzu"), "map"),
    ] {
        let bench = Bench::new();
        let levels = generate(&bench, &format!("'{template}' --count 2"));
        let [first, second] = [0, 1].map(|number| keys(&bench, &levels[number]));
        assert_ne!(first[key], second[key], "{template}");
        assert!(!first.to_string().contains("picture"));
        for level in &levels {
            let solved = solve(&bench, level);
            assert!(solved["unique"] == true && solved["grade"] == level["grade"], "{template}: {solved}");
        }
    }
}

#[test]
fn a_clue_that_no_constraint_names_is_pointed_out() {
    let script = crate::bench::project_text("tests/cases/logic/futoshiki.rhai").replace("rising, sign)", "rising)");
    let level = crate::bench::project_text("tests/cases/logic/futoshiki.toml");
    let bench = Bench::new().with("futoshiki.rhai", script).with("a.toml", level);
    bench.run_line("generate a.toml -o out").failed_with(&["no constraint names this clue", "a.toml:"]);
}
