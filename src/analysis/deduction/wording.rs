//! A deduction as a hint: a sentence, and what to light.

use indexmap::IndexSet;

use crate::analysis::solve::{Evidence, Hint};
use crate::engine::Action;
use crate::grid::{Index, Pos};
use crate::level::{Level, Word};
use crate::logic::{Deduction, Grade, Inference, Model, Values, Why};
use crate::source::capitalised;

/// In one sentence.
const MOST_NAMES: usize = 3;

pub(super) struct Wording<'a> {
    pub level: &'a Level,
    pub model: &'a Model,
}

impl Wording<'_> {
    pub fn hint(&self, deduction: &Deduction, action: Action) -> Hint {
        let (words, Deduction { last, key, .. }) = (self.level.words(), deduction);
        let blank = self.level.puzzle.rules.blank();
        let (result, count) = match action {
            Action::Tap(_) => (Word::SoOpen, 1),
            Action::AltTap(_) => (Word::SoFlag, 1),
            _ if deduction.domain.tile() == blank => (Word::SoBlank, deduction.cells.len()),
            _ => (Word::SoWrite, deduction.cells.len()),
        };
        let result = words.count_and_fill(result, count as i64, &[("tile", &self.tile(deduction.domain))]);
        let form = match last.why {
            Why::Assumed if matches!(action, Action::Write(..)) => Word::HintChoice,
            Why::Assumed => Word::HintGuess,
            Why::Searched => Word::HintSearch,
            _ => Word::HintStep,
        };
        let reason = if deduction.is_by_elimination { Word::WhyLastLeft } else { reason(last.why) };
        let mut why = self.sentence(form, last, reason, &result);
        // With a step by elimination, its own reason is worth telling if it is no glance.
        let hardest =
            key.as_ref().or(Some(last).filter(|last| deduction.is_by_elimination && last.why.grade() > Grade::Easy));
        if let Some(first) = hardest {
            why = format!("{} {why}", self.sentence(Word::HintFirst, first, self::reason(first.why), ""));
        }

        let mut evidence = self.evidence(key.iter().chain([last]).flat_map(|step| &step.constraints));
        let supposed = hardest.filter(|step| step.why == Why::Refuted).map(|step| step.cell);
        evidence.sources = self.places(&Vec::from_iter(deduction.sources.iter().copied().chain(supposed)));
        Hint { action, why: Some(why), evidence }
    }

    /// `broken` is a constraint that the mistake breaks already.
    pub fn mistake(&self, broken: Option<usize>, action: Action) -> Hint {
        let words = self.level.words();
        let why = match (broken, &action) {
            (Some(number), _) => words.fill(Word::HintBroken, &[("rule", &self.names(&[number]))]),
            (None, Action::AltTap(_)) => words.get(Word::HintWrongFlag).to_owned(),
            (None, _) => words.get(Word::HintWrong).to_owned(),
        };
        Hint { action, why: Some(why), evidence: Evidence { is_mistake: true, ..self.evidence(&broken) } }
    }

    pub fn places(&self, cells: &[Index]) -> Vec<Pos> {
        let mut places = Vec::from_iter(cells.iter().map(|&at| self.level.puzzle.grid().pos(at)));
        places.sort_unstable();
        places.dedup();
        places
    }

    fn evidence<'n>(&self, constraints: impl IntoIterator<Item = &'n usize>) -> Evidence {
        let constraints = Vec::from_iter(constraints.into_iter().map(|&number| &self.model.constraints[number]));
        // To light the whole board would point at nothing.
        let parts = constraints.iter().filter(|constraint| constraint.cells.len() < self.level.puzzle.layout.area());
        let cells = self.places(&Vec::from_iter(parts.flat_map(|constraint| constraint.cells.iter().copied())));
        Evidence {
            cells,
            clues: constraints.iter().filter_map(|constraint| constraint.clue).collect(),
            ..Evidence::default()
        }
    }

    fn sentence(&self, form: Word, step: &Inference, reason: Word, result: &str) -> String {
        let words = self.level.words();
        let reason = words.fill(reason, &[("tile", &self.tile(step.values))]);
        words.fill(form, &[("rule", &self.names(&step.constraints)), ("reason", &reason), ("result", result)])
    }

    fn names(&self, constraints: &[usize]) -> String {
        let words = self.level.words();
        let names = constraints.iter().map(|&number| words.script(&self.model.constraints[number].name, Some(1)));
        let names = IndexSet::<_, rustc_hash::FxBuildHasher>::from_iter(names);
        capitalised(&Vec::from_iter(names.into_iter().take(MOST_NAMES)).join(words.get(Word::RuleSeparator)))
    }

    /// A number as it is, and a name in quotes, where it needs no article.
    fn tile(&self, values: Values) -> String {
        let (rules, words) = (&self.level.puzzle.rules, self.level.words());
        values.tile().map_or_else(String::new, |tile| match &rules.kind(tile).look.label {
            Some(label) => words.script(label, Some(1)).to_owned(),
            None => words.fill(Word::Quoted, &[("name", words.script(rules.name(tile), Some(1)))]),
        })
    }
}

fn reason(why: Why) -> Word {
    match why {
        Why::Taken(_) => Word::WhyTaken,
        Why::OnlyPlace => Word::WhyOnlyPlace,
        Why::Reserved => Word::WhyReserved,
        Why::NoneAllowed => Word::WhyNone,
        Why::Enough => Word::WhyEnough,
        Why::AllNeeded => Word::WhyAllNeeded,
        Why::Overlap => Word::WhyOverlap,
        Why::OutOfReach => Word::WhyOutOfReach,
        Why::Forbidden(_) | Why::Breaks => Word::WhyBreaks,
        Why::NoWay | Why::Searched | Why::Assumed => Word::WhyNoWay,
        Why::Shared(_) => Word::WhyShared,
        Why::Refuted => Word::WhyRefuted,
    }
}
