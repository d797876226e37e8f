//! The solver and the hints against brute force, on random scripts whose rules are stated a second time here.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Solutions, grade};
use crate::analysis::meter::Meter;
use crate::analysis::solve::{Hint, Hinter};
use crate::analysis::testing::{level, scripted};
use crate::engine::{Action, Outcome, Stream};
use crate::host::with_large_stack;
use crate::level::{Level, catalogue};
use crate::logic::Grade;
use crate::play::Session;

const WIDTH: usize = 3;

/// The digit in each cell, in reading order.
type Filling = Vec<usize>;
type Holds = Box<dyn Fn(&[usize]) -> bool>;

fn runs_of(line: impl Iterator<Item = bool>) -> Vec<usize> {
    Vec::from_iter(line).split(|&is_in| !is_in).map(<[bool]>::len).filter(|&length| length > 0).collect()
}

fn is_connected(mut cells: Vec<usize>) -> bool {
    let mut reached = Vec::from_iter(cells.pop());
    while let Some(at) = reached.pop() {
        reached.extend(
            cells.extract_if(.., |it| (*it % WIDTH).abs_diff(at % WIDTH) + (*it / WIDTH).abs_diff(at / WIDTH) == 1),
        );
    }
    cells.is_empty()
}

/// A line of script, and what it means. Most are true of `planted`, so that many scripts have a solution.
fn random_constraint(planted: &[usize], digits: usize, blank: Option<usize>, rng: &mut Stream) -> (String, Holds) {
    let mut cells = Vec::from_iter(0..planted.len());
    rng.shuffle(&mut cells);
    let (kind, tile, slack) = (rng.below(10), 1 + rng.below(digits), rng.below(2));
    cells.truncate(match kind {
        0 | 4 | 7 => 2 + rng.below(digits - 1),
        1 => 4,
        _ => 2 + rng.below(planted.len() - 1),
    });
    let list = |cells: &[usize]| format!("{cells:?}.map(|n| g.cells()[n])");
    let (listed, own) = (list(&cells), cells.clone());
    let read = move |filling: &[usize]| Vec::from_iter(own.iter().map(|&at| filling[at]));
    let (wanted, count) = (read(planted), move |held: Vec<usize>| held.iter().filter(|&&it| it == tile).count());
    let (call, holds): (String, Holds) = match kind {
        0 => (
            format!("different(\"a\", {listed}"),
            Box::new(move |it| {
                let held = Vec::from_iter(read(it).into_iter().filter(|&digit| Some(digit) != blank));
                BTreeSet::from_iter(&held).len() == held.len()
            }),
        ),
        1 => (
            format!("different(\"b\", [{}, {}]", list(&cells[..2]), list(&cells[2..])),
            Box::new(move |it| read(it)[..2] != read(it)[2..]),
        ),
        2 | 9 => {
            let amount = count(wanted.clone())..=count(wanted) + slack;
            (
                format!("count(\"c\", {listed}, \"{tile}\", {amount:?}"),
                Box::new(move |it| amount.contains(&count(read(it)))),
            )
        }
        3 => {
            let amount = wanted.iter().sum::<usize>() - slack..=wanted.iter().sum();
            (format!("sum(\"d\", {listed}, {amount:?}"), Box::new(move |it| amount.contains(&read(it).iter().sum())))
        }
        4 => (format!("order(\"e\", {listed}"), Box::new(move |it| read(it).is_sorted_by(|a, b| a < b))),
        5 => {
            let runs = move |held: Vec<usize>| runs_of(held.into_iter().map(|it| it == tile));
            let lengths = runs(wanted);
            (format!("runs(\"f\", {listed}, \"{tile}\", {lengths:?}"), Box::new(move |it| runs(read(it)) == lengths))
        }
        6 => (
            format!("connected(\"g\", {listed}, \"{tile}\""),
            Box::new(move |it| is_connected(cells.iter().copied().filter(|&at| it[at] == tile).collect())),
        ),
        7 => {
            let other = |_| Vec::from_iter(cells.iter().map(|_| 1 + rng.below(digits)));
            let choices = Vec::from_iter((0..3).map(other).chain([wanted]));
            (format!("one_of(\"h\", {listed}, {choices:?}"), Box::new(move |it| choices.contains(&read(it))))
        }
        _ => {
            let (other, area) = (1 + rng.below(digits), planted.len());
            let is_diagonal =
                |a: usize, b: usize| (a % WIDTH).abs_diff(b % WIDTH) == 1 && (a / WIDTH).abs_diff(b / WIDTH) == 1;
            let has =
                move |it: &[usize], a: usize| (0..area).any(|b| is_diagonal(a, b) && (it[a], it[b]) == (tile, other));
            return (
                format!("g.forbid(\"i\", [\"{tile}.\", \".{other}\"]);"),
                Box::new(move |it| !(0..area).any(|a| has(it, a))),
            );
        }
    };
    (format!("g.require_{call});"), holds)
}

/// A level, its script, and all its solutions by brute force.
fn random_puzzle(seed: u64) -> (Arc<Level>, String, BTreeSet<Filling>) {
    let rng = &mut Stream::new(seed, 0);
    let (height, digits) = [(3, 2), (4, 2), (3, 3), (2, 4)][rng.below(4)];
    let planted = Vec::from_iter((0..WIDTH * height).map(|_| 1 + rng.below(digits)));
    let givens = Vec::from_iter(planted.iter().map(|&digit| (rng.below(8) == 0).then_some(digit)));
    let (count, blank) = (2 + rng.below(12), (rng.below(2) == 0).then_some(1));
    let constraints = (0..count).map(|_| {
        let tries = Vec::from_iter((0..3).map(|_| random_constraint(&planted, digits, blank, rng)));
        tries.into_iter().min_by_key(|(_, holds)| !holds(&planted)).unwrap()
    });
    let (lines, rules): (Vec<String>, Vec<Holds>) = constraints.unzip();

    let blank = if blank.is_some() { ", #{ blank: \"1\" }" } else { "" };
    let script =
        format!("answers(digits({digits}){blank});\nconstraints(\"rules\");\nfn rules(g) {{\n{}\n}}", lines.join("\n"));
    let key = |given: &Option<usize>| given.map_or(".".to_owned(), |digit| digit.to_string());
    let map =
        format!("map = {:?}", Vec::from_iter(givens.chunks(WIDTH).map(|row| String::from_iter(row.iter().map(key)))));
    let filling =
        |number: usize| Vec::from_iter((0..planted.len()).map(|at| 1 + number / digits.pow(at as u32) % digits));
    let solutions = (0..digits.pow(planted.len() as u32)).map(filling).filter(|filling| {
        givens.iter().zip(filling).all(|(given, digit)| given.is_none_or(|it| it == *digit))
            && rules.iter().all(|it| it(filling))
    });
    (scripted(&script, &map), format!("seed {seed}\n{script}\n{map}"), solutions.collect())
}

#[test]
fn the_search_finds_just_what_brute_force_does() {
    with_large_stack(|| {
        let mut by_count = [0; 3];
        for seed in 0..400 {
            let (level, text, expected) = random_puzzle(seed);
            let (model, grid, meter) = (level.puzzle.model().unwrap(), level.puzzle.grid(), Meter::default());
            let mut solutions = Solutions::of(model);
            let found = std::iter::from_fn(|| meter.finish(solutions.next(&meter)));
            let mut found =
                Vec::from_iter(found.map(|it| Vec::from_iter(grid.indices().map(|at| it[at].number() + 1))));
            found.sort();
            assert!(found.iter().eq(&expected), "{text}\nfound {found:?}\nand not {expected:?}");
            by_count[expected.len().min(2)] += 1;
        }
        assert!(by_count.iter().all(|&count| count >= 20), "none, one and many: {by_count:?}");
    });
}

fn hint(session: &Session) -> Option<Hint> {
    let mut hinter = Hinter::new(session.level().clone());
    hinter.ask(session);
    hinter.step(u64::MAX).unwrap()
}

/// Follows hints to the end, and gives their sentences.
fn follow_hints(session: &mut Session) -> Vec<String> {
    let (mut sentences, most) = (Vec::new(), 3 * session.level().puzzle.grid().area());
    while let Some(hint) =
        (session.outcome() == Outcome::Playing && sentences.len() < most).then(|| hint(session)).flatten()
    {
        session.apply(&hint.action).unwrap_or_else(|refusal| panic!("{hint:?}: {refusal}"));
        sentences.push(hint.why.unwrap());
    }
    sentences
}

#[test]
fn hints_win_just_the_puzzles_with_a_solution_and_choose_only_among_several() {
    with_large_stack(|| {
        for seed in 400..700 {
            let (level, text, solutions) = random_puzzle(seed);
            let (mut session, rng) = (Session::new(level, 0).unwrap(), &mut Stream::new(seed, 1));
            for _ in 0..seed % 3 {
                rng.pick(&Vec::from_iter(session.legal_actions().unwrap().iter())).map(|stray| session.apply(stray));
            }
            let sentences = follow_hints(&mut session);
            assert_eq!(session.outcome() == Outcome::Won, !solutions.is_empty(), "{text}\n{sentences:#?}");
            assert!(solutions.len() > 1 || !sentences.iter().any(|it| it.contains("choose")), "{text}\n{sentences:#?}");
        }
    });
}

#[test]
fn hints_alone_win_every_bundled_puzzle_and_every_case_with_no_guess() {
    let cases =
        crate::source::Location::disk(&std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/logic"));
    let bundled = catalogue::bundled().into_iter().flat_map(|pack| pack.levels).map(|listing| listing.location);
    let files = bundled.chain(cases.children().into_iter().filter(|file| file.has_extension("toml")));
    with_large_stack(|| {
        let levels = files.map(|file| Arc::new(Level::at(&file).unwrap()));
        let puzzles = Vec::from_iter(levels.filter(|level| level.puzzle.rules.constraints.is_some()));
        assert!(puzzles.len() > 30);
        for level in puzzles {
            let mut session = Session::new(level.clone(), 3).unwrap();
            let sentences = follow_hints(&mut session);
            assert_eq!(session.outcome(), Outcome::Won, "{}", level.location);
            assert_eq!(sentences.iter().find(|it| it.contains("decides")), None, "{}", level.location);
        }
    });
}

const SMALL_SUDOKU: &str =
    "rules = 'sudoku'\nparams = { box_width = 2, box_height = 2 }\nmap = ['123.', '..1.', '.1..', '4...']";

/// The hint after these actions: its action, its sentence, how many cells it lights, and its clues.
fn after(text: &str, actions: &[&str]) -> (String, String, usize, Vec<String>) {
    with_large_stack(|| {
        let mut session = Session::new(level(text), 0).unwrap();
        actions.iter().for_each(|action| session.apply(&action.parse::<Action>().unwrap()).unwrap());
        let Hint { action, why, evidence, .. } = hint(&session).unwrap();
        (
            action.to_string(),
            why.unwrap(),
            evidence.cells.len(),
            evidence.clues.iter().map(ToString::to_string).collect(),
        )
    })
}

#[track_caller]
fn assert_hint(text: &str, actions: &[&str], (action, why, lit, clues): (&str, &str, usize, &[&str])) {
    assert_eq!(after(text, actions), (action.into(), why.into(), lit, clues.iter().map(ToString::to_string).collect()));
}

#[test]
fn a_hint_names_its_rule_and_lights_its_cells_and_clue() {
    assert_hint(SMALL_SUDOKU, &[], ("write 4 3,0", "This row: everything else is ruled out, so put 4 here.", 4, &[]));
    let nonogram = "rules = 'nonogram'\nclues = { left = [3, 1], top = [1, 2, 1, 0] }";
    let why = "This row: wherever the runs lie, they cover the marked cells, so fill these cells.";
    assert_hint(nonogram, &[], ("write ink 1,0 2,0", why, 4, &["of row 0"]));
    let why = "This number: it has its “mine” already, so open this cell.";
    assert_hint("rules = 'mines'\nmap = ['o*o--*']", &["alt 1,0"], ("tap 3,0", why, 2, &["in 2,0"]));
}

#[test]
fn a_hint_tells_of_the_reasoning_that_it_rests_on() {
    let why = "This number must put “mine” where it overlaps the other, and that is all that the other can have, so open this cell.";
    assert_eq!(after("rules = 'mines'\nmap = ['oooo', '*--*', '*---']", &[]).1, why);

    let script = r#"grid(3, 1); answers(digits(3)); constraints("rules");
        fn rules(g) { for x in 0..2 { g.require_order(`sign ${x}`, g.cells().extract(x, 2)); } }"#;
    let why = with_large_stack(|| hint(&Session::new(scripted(script, ""), 0).unwrap()).unwrap().why.unwrap());
    assert_eq!(why, "Sign 0 and sign 1: everything else is ruled out, so put 2 here.");
}

#[test]
fn a_mistake_comes_before_any_deduction() {
    assert_hint(
        SMALL_SUDOKU,
        &["write 1 3,0"],
        ("write . 3,0", "This row: the rule is broken. Rub out what is marked.", 4, &[]),
    );
    assert_hint(
        SMALL_SUDOKU,
        &["write 3 3,2", "write 2 3,3"],
        ("write . 3,3", "This leads to no solution. Rub it out.", 0, &[]),
    );
    let why = "The clues show that this cell is safe. Take its flag off.";
    assert_hint("rules = 'mines'\nmap = ['o*o--*']", &["alt 3,0"], ("alt 3,0", why, 0, &[]));
}

#[test]
fn the_bundled_sudokus_have_every_grade_up_to_expert() {
    let pack =
        catalogue::bundled().into_iter().flat_map(|pack| pack.levels).filter(|listing| listing.rules == "sudoku");
    let graded = |listing: catalogue::Listing| {
        let (level, meter) = (Level::at(&listing.location).unwrap(), Meter::default());
        meter.finish(grade(level.puzzle.model().unwrap(), &meter))
    };
    let grades = with_large_stack(|| BTreeSet::from_iter(pack.map(graded)));
    assert_eq!(grades, BTreeSet::from([Grade::Easy, Grade::Medium, Grade::Hard, Grade::Expert]));
}
