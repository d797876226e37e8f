//! Finding the clues that are true of a solution.
//!
//! Only the script knows what a clue means. So each word that the template could have is written in every place in
//! turn, and stays where the constraints that the script makes of it hold.

use std::collections::{BTreeMap, BTreeSet};

use super::super::attempt::{Attempt, Miss};
use super::super::plane::neighbours;
use super::layout::is_given;
use super::model_of;
use crate::engine::Puzzle;
use crate::grid::{Cell, Pos};
use crate::level::template::Sketch;
use crate::logic::{Model, Rule, Spot, Values};
use crate::source::Diagnostic;

/// No higher number is tried as a clue.
const HIGHEST_NUMBER: i64 = 200;

/// The template's clues, by the kind of their place.
pub(super) struct Vocabulary(Vec<Kind>);

struct Kind {
    place: Place,
    saying: Saying,
    /// It has a clue in every such place, and so none is taken away.
    is_complete: bool,
}

#[derive(Clone, Copy)]
enum Place {
    Like(Spot),
    OnWalls,
    FirstOfRegion,
}

enum Saying {
    /// The lengths of the runs of these values.
    Runs(Values),
    Words(BTreeSet<String>),
}

impl Vocabulary {
    pub fn of(puzzle: &Puzzle, model: &Model) -> Result<Self, Diagnostic> {
        let mut kinds = Vec::new();
        for name in Spot::KINDS {
            let clues = Vec::from_iter(puzzle.clues.written.iter().filter(|(spot, _)| spot.kind() == name));
            let Some(&(&first, clue)) = clues.first() else { continue };
            let stated = model
                .constraints
                .iter()
                .find(|it| it.clue.is_some_and(|spot| spot.kind() == name && puzzle.clues.written.contains_key(&spot)));
            let stated = stated.ok_or_else(|| {
                Diagnostic::error("no constraint names this clue, so new ones cannot be worked out")
                    .at(&clue.place)
                    .help("in the script, give the clue as the last argument of the constraint that it states")
            })?;
            let has_all = |place: &Place| clues.iter().all(|(spot, _)| place.spots(puzzle).contains(spot));
            let place = [Place::OnWalls, Place::FirstOfRegion].into_iter().find(has_all).unwrap_or(Place::Like(first));
            let numbers: Option<Vec<i64>> = clues.iter().map(|(_, clue)| clue.text.parse().ok()).collect();
            let saying = match (&stated.rule, numbers.and_then(|numbers| numbers.into_iter().max())) {
                (&Rule::Runs(values, _), _) => Saying::Runs(values),
                (_, Some(highest)) => {
                    let highest = highest.saturating_mul(2).max(puzzle.grid().width.max(puzzle.grid().height).into());
                    Saying::Words((0..=highest.min(HIGHEST_NUMBER)).map(|number| number.to_string()).collect())
                }
                _ => Saying::Words(clues.iter().map(|(_, clue)| clue.text.clone()).collect()),
            };
            kinds.push(Kind { place, saying, is_complete: clues.len() == place.spots(puzzle).len() });
        }
        Ok(Self(kinds))
    }

    /// Every clue that is true of a solution, and the places of those that may be taken away.
    pub fn state(
        &self,
        attempt: &mut Attempt<'_>,
        sketch: &Sketch,
        bare: &Puzzle,
        solution: &[Values],
    ) -> Result<(BTreeMap<Spot, String>, Vec<Spot>), Miss> {
        let (mut clues, mut spare) = (BTreeMap::new(), Vec::new());
        for Kind { place, saying, is_complete } in &self.0 {
            let mut open = place.spots(bare);
            spare.extend(open.iter().filter(|_| !is_complete));
            let mut words = match saying {
                Saying::Words(words) => Vec::from_iter(words),
                &Saying::Runs(values) => {
                    clues.extend(open.into_iter().map(|spot| (spot, runs(spot, values, bare, solution))));
                    continue;
                }
            };
            attempt.rng.shuffle(&mut words);
            while let Some(word) = words.pop().filter(|_| !open.is_empty()) {
                attempt.go_on()?;
                let everywhere = Some(open.iter().map(|&spot| (spot, word.clone())).collect());
                // A script may refuse a word that means nothing to it.
                let Ok(level) = attempt.load(&Sketch { clues: everywhere, ..sketch.clone() }) else { continue };
                let (model, mut holds) = (model_of(&level)?, BTreeMap::new());
                for (number, spot) in
                    model.constraints.iter().enumerate().filter_map(|(number, it)| Some((number, it.clue?)))
                {
                    *holds.entry(spot).or_insert(true) &= model.can_meet(number, solution);
                }
                clues.extend(
                    open.extract_if(.., |spot| holds.get(spot) == Some(&true)).map(|spot| (spot, word.clone())),
                );
            }
        }
        spare.retain(|spot| clues.contains_key(spot));
        Ok((clues, spare))
    }
}

impl Place {
    fn spots(self, puzzle: &Puzzle) -> Vec<Spot> {
        let (board, grid) = (&puzzle.layout, puzzle.grid());
        let cells = grid.positions().filter(|&at| !board.at(at).is_gap());
        let is_wall = |&at: &Pos| board.at(at) != Cell::EMPTY && !is_given(puzzle, board.at(at));
        match self {
            Self::OnWalls => cells.filter(is_wall).map(Spot::Cell).collect(),
            Self::FirstOfRegion => {
                let mut seen = BTreeSet::new();
                let is_first =
                    |&at: &Pos| board.find(at).and_then(|at| puzzle.clues.region(at)).is_some_and(|it| seen.insert(it));
                cells.filter(is_first).map(Spot::Cell).collect()
            }
            Self::Like(Spot::Cell(_)) => cells.map(Spot::Cell).collect(),
            Self::Like(Spot::Between(..)) => {
                let is_later = |from: Pos, to: Pos| (from.y, from.x) < (to.y, to.x) && !board.at(to).is_gap();
                let pairs = |from| {
                    neighbours(grid, from).filter(move |&to| is_later(from, to)).map(move |to| Spot::Between(from, to))
                };
                cells.flat_map(pairs).collect()
            }
            Self::Like(Spot::Side(dir, _)) => (0..if dir.is_vertical() { grid.width } else { grid.height })
                .map(|line| Spot::Side(dir, line))
                .collect(),
        }
    }
}

fn runs(spot: Spot, values: Values, puzzle: &Puzzle, solution: &[Values]) -> String {
    let cells = Vec::from_iter(spot.cells(puzzle.grid()).into_iter().filter_map(|at| puzzle.grid().index(at)));
    let runs = cells.split(|&at| !solution[at].meets(values)).filter(|run| !run.is_empty());
    let lengths = Vec::from_iter(runs.map(|run| run.len().to_string()));
    if lengths.is_empty() { "0".to_owned() } else { lengths.join(" ") }
}
