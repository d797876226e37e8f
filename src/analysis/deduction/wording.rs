//! A deduction as a hint: a sentence, and what to light.

use indexmap::IndexSet;

use crate::analysis::solve::{Evidence, Hint};
use crate::engine::Action;
use crate::grid::{Index, Pos};
use crate::level::{Level, Word};
use crate::logic::{Deduction, Grade, Inference, Model, Rule, Values, Why};
use crate::source::capitalised;

/// In one sentence.
const MOST_NAMES: usize = 3;

pub(super) struct Wording<'a> {
    pub level: &'a Level,
    pub model: &'a Model,
}

impl Wording<'_> {
    pub fn hint(&self, deduction: &Deduction, action: Action) -> Hint {
        let Deduction { last, constraints, key, groundwork, is_by_elimination, .. } = deduction;
        let (words, rules) = (self.level.words(), &self.level.puzzle.rules);
        let is_only_filler = rules.inputs.answers.as_ref().is_some_and(|answers| answers.fillers().count() == 1);
        let result = match action {
            Action::Tap(_) => Word::SoOpen,
            Action::AltTap(_) => Word::SoFlag,
            _ if deduction.domain.tile() == rules.blank() => Word::SoBlank,
            _ if is_only_filler && rules.inputs.paints.is_some() => Word::SoFill,
            _ => Word::SoWrite,
        };
        let result =
            words.count_and_fill(result, deduction.cells.len() as i64, &[("tile", &self.tile(deduction.domain))]);
        let form = match last.why {
            Why::Assumed if matches!(action, Action::Write(..)) => Word::HintChoice,
            Why::Assumed => Word::HintGuess,
            Why::Searched => Word::HintSearch,
            _ => Word::HintStep,
        };
        let reason = match is_by_elimination {
            true => words.fill(Word::WhyLastLeft, &[("rule", &self.names(constraints))]),
            false => self.reason(last),
        };
        let step = capitalised(&words.fill(form, &[("reason", &reason), ("result", &result)]));

        // With a step by elimination, its own reason is worth telling if it is no glance.
        let hardest = key.as_ref().or(Some(last).filter(|last| *is_by_elimination && last.why.grade() > Grade::Easy));
        let mut groundwork = IndexSet::<_, rustc_hash::FxBuildHasher>::from_iter(groundwork.iter().copied());
        groundwork.truncate(if hardest.is_some() { 0 } else { MOST_NAMES });
        let first = match hardest {
            Some(step) => Some(words.fill(Word::HintFirst, &[("reason", &self.reason(step))])),
            None => groundwork.first().map(|_| words.fill(Word::HintGroundwork, &[("rule", &self.names(&groundwork))])),
        };
        let why = first.map_or(step.clone(), |first| format!("{} {step}", capitalised(&first)));

        let mut evidence =
            self.evidence(key.iter().flat_map(|key| &key.constraints).chain(constraints).chain(&groundwork));
        let supposed = hardest.filter(|step| step.why == Why::Refuted).map(|step| step.cell);
        evidence.sources = self.places(&Vec::from_iter(deduction.sources.iter().copied().chain(supposed)));
        evidence.cells.extend(self.places(&hardest.unwrap_or(last).chain));
        evidence.cells.sort_unstable();
        evidence.cells.dedup();
        Hint { evidence, ..Hint::new(action, Some(why)) }
    }

    /// `broken` is a constraint that the mistake breaks already.
    pub fn mistake(&self, broken: Option<usize>, action: Action) -> Hint {
        let words = self.level.words();
        let why = match (broken, &action) {
            (Some(number), _) => capitalised(&words.fill(Word::HintBroken, &[("rule", &self.names(&[number]))])),
            (None, Action::AltTap(_)) => words.get(Word::HintWrongFlag).to_owned(),
            (None, _) => words.get(Word::HintWrong).to_owned(),
        };
        Hint { evidence: Evidence { is_mistake: true, ..self.evidence(&broken) }, ..Hint::new(action, Some(why)) }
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

    /// A clause that tells why the step holds.
    fn reason(&self, Inference { why, constraints, values, .. }: &Inference) -> String {
        let words = self.level.words();
        let word = match why {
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
            Why::SharedEnough(_) => Word::WhySharedEnough,
            Why::SharedTooFew(_) => Word::WhySharedTooFew,
            Why::Refuted => Word::WhyRefuted,
        };
        let most = match constraints.first().map(|&number| &self.model.constraints[number].rule) {
            Some(Rule::Count(_, amount)) => amount.most,
            _ => 1,
        };
        let (rule, other) = (self.names(constraints.first()), self.names(constraints.get(1)));
        let other = if other == rule { words.get(Word::TheOther) } else { &other };
        words.count_and_fill(word, most.into(), &[("rule", &rule), ("other", other), ("tile", &self.tile(*values))])
    }

    fn names<'n>(&self, constraints: impl IntoIterator<Item = &'n usize>) -> String {
        let words = self.level.words();
        let names = constraints.into_iter().map(|&number| words.script(&self.model.constraints[number].name, Some(1)));
        let names = IndexSet::<_, rustc_hash::FxBuildHasher>::from_iter(names);
        Vec::from_iter(names.into_iter().take(MOST_NAMES)).join(words.get(Word::RuleSeparator))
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
