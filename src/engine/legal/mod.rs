//! Finding the legal actions.
//!
//! An action is legal if performing it is not refused; there is no second definition. One generator gives the
//! candidates, leaving out only what is sure to be refused. Searches play them all anyway. For the legal actions,
//! each that is not sure to be accepted is tried, and taken back.

mod candidates;
mod drags;
mod list;
mod paths;

use std::ops::ControlFlow::{Break, Continue};

pub(crate) use list::ActionList;

use super::turn::Mode;
use super::{Action, Arguments, Input, InputSet, Outcome, Rejection, Turn};
use crate::source::Diagnostic;
use candidates::Candidate;

/// Which candidates are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scope {
    pub inputs: InputSet,
    pub breadth: Breadth,
    /// Letting one tick pass is a candidate too.
    pub waits: bool,
}

/// How many of the actions that are much alike are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Breadth {
    /// Enough for a bot: one tap for a group, and one path over the same cells of a colour.
    Narrow,
    /// Those of the legal list: a declared swap from one side, and a sample of the paths.
    Listed,
    /// All that a proof needs.
    Exhaustive,
}

impl Scope {
    /// What a bot chooses from.
    pub const USUAL: Self =
        Self { inputs: InputSet::ALL.without(Input::Booster), breadth: Breadth::Narrow, waits: false };

    const fn listed(inputs: InputSet) -> Self {
        Self { inputs, breadth: Breadth::Listed, waits: false }
    }

    pub const PATHS: Self =
        Self { inputs: InputSet::NONE.with(Input::Path), breadth: Breadth::Exhaustive, waits: false };
}

impl Turn<'_> {
    #[inline]
    fn can_act(&self) -> bool {
        self.state.ledger.outcome == Outcome::Playing && self.moves_left() != Some(0)
    }

    /// The swaps that the masks alone decide, and the inputs of `inputs` that are left to generate.
    #[inline]
    fn split_swaps(&self, inputs: InputSet) -> (&[u64], InputSet) {
        let present = &self.puzzle.present;
        match inputs.has(Input::Swap) && !present.scripted.has(Input::Swap) {
            true => (&self.state.ledger.swaps, inputs.and(present.inputs).without(Input::Swap)),
            false => (&[], inputs.and(present.inputs)),
        }
    }

    /// Starts a list over, and gives the inputs that are left to generate.
    #[inline(always)]
    fn begin_list(&self, scope: Scope, list: &mut ActionList) -> InputSet {
        let (swaps, inputs) = match (self.can_act(), scope.breadth == Breadth::Exhaustive) {
            (false, _) => (&[][..], InputSet::NONE),
            (true, true) => (&[][..], scope.inputs.and(self.puzzle.present.inputs)),
            (true, false) => self.split_swaps(scope.inputs),
        };
        list.reset(self.grid(), swaps);
        inputs
    }

    pub(super) fn list_candidates(&mut self, scope: Scope, list: &mut ActionList) -> Result<(), Diagnostic> {
        let inputs = self.begin_list(scope, list);
        self.work.is_partial = false;
        self.each_candidate(Scope { inputs, ..scope }, &mut |_, Candidate { action, reverse, .. }| {
            list.push(action);
            reverse.into_iter().for_each(|reverse| list.push(reverse));
            Ok(Continue(()))
        })?;
        list.is_partial = self.work.is_partial;
        if scope.waits && self.state.ledger.outcome == Outcome::Playing {
            list.push(Action::Tick(1));
        }
        Ok(())
    }

    /// Lists the legal actions of these inputs. An action and its reverse are listed once if they do the same.
    #[inline]
    pub(super) fn list_legal(&mut self, inputs: InputSet, legal: &mut ActionList) -> Result<(), Diagnostic> {
        let inputs = self.begin_list(Scope::listed(inputs), legal);
        if inputs == InputSet::NONE {
            return Ok(());
        }
        self.add_legal(Scope::listed(inputs), legal)?;
        if self.rules.inputs.gates.iter().any(|gate| gate.alike.is_some()) {
            legal.sort_cells();
        }
        if inputs.has(Input::Path)
            && self.rules.inputs.samples_paths()
            && legal.iter().all(|action| !self.is_move(&action))
        {
            self.add_legal(Scope::PATHS, legal)?;
        }
        Ok(())
    }

    fn add_legal(&mut self, scope: Scope, legal: &mut ActionList) -> Result<(), Diagnostic> {
        self.each_candidate(scope, &mut |turn, Candidate { action, reverse, is_sure }| {
            match reverse {
                None if is_sure || turn.accepts(&action, Mode::TestCandidate)? => {
                    turn.with_alike(action, |action| legal.push(action))
                }
                None => {}
                // With a gate the hook is not run, so nothing shows whether the two differ.
                Some(reverse) if is_sure => [action, reverse].into_iter().for_each(|action| legal.push(action)),
                Some(reverse) => {
                    let result = |turn: &mut Turn<'_>, action| {
                        turn.trial(action, Mode::PlayCandidate, |turn| turn.state.full_position(turn.puzzle))
                    };
                    let (forward, backward) = (result(turn, &action)?, result(turn, &reverse)?);
                    let listed = [(action, forward.is_some()), (reverse, backward.is_some() && backward != forward)];
                    listed.into_iter().filter(|(_, is_listed)| *is_listed).for_each(|(action, _)| legal.push(action));
                }
            }
            Ok(Continue(()))
        })
        .map(drop)
    }

    /// Whether the player has any action but boosters and free buttons. The swaps must be current.
    #[inline]
    pub(super) fn can_move(&mut self) -> Result<bool, Diagnostic> {
        let (swaps, inputs) = self.split_swaps(Scope::USUAL.inputs);
        Ok(swaps.iter().any(|&word| word != 0)
            || self.any_move(Scope { inputs, ..Scope::USUAL })?
            || inputs.has(Input::Path) && self.rules.inputs.samples_paths() && self.any_move(Scope::PATHS)?)
    }

    fn any_move(&mut self, scope: Scope) -> Result<bool, Diagnostic> {
        self.each_candidate(scope, &mut |turn, Candidate { action, reverse, is_sure }| {
            let is_legal = turn.is_move(&action)
                && (is_sure
                    || turn.accepts(&action, Mode::TestCandidate)?
                    || reverse.map_or(Ok(false), |reverse| turn.accepts(&reverse, Mode::TestCandidate))?);
            Ok(if is_legal { Break(()) } else { Continue(()) })
        })
    }

    fn is_move(&self, action: &Action) -> bool {
        match self.press_for(action).as_ref().unwrap_or(action).parts() {
            Some((_, Arguments::Button(name))) => self.button(name).is_ok_and(|button| !button.free),
            Some((_, Arguments::Booster(..))) | None => false,
            Some(_) => true,
        }
    }

    /// Whether an action is legal.
    pub(super) fn accepts(&mut self, action: &Action, mode: Mode) -> Result<bool, Diagnostic> {
        Ok(self.trial(action, mode, |_| ())?.is_some())
    }

    /// Performs an action as far as it can be refused, unseen, and takes it back. If it is accepted, `look` sees
    /// what it did.
    fn trial<T>(
        &mut self,
        action: &Action,
        mode: Mode,
        look: impl FnOnce(&Self) -> T,
    ) -> Result<Option<T>, Diagnostic> {
        let mut trial = self.work.spare_journal.take().unwrap_or_default();
        trial.begin(self.state);
        let outer = (self.work.journal.replace(trial), self.work.log.take(), self.work.tally, self.work.is_trial);
        self.work.is_trial = true;
        let result = self.perform(action, mode).map(|_| look(self));
        self.work.spare_journal = self.work.journal.take().inspect(|trial| trial.revert(self.state));
        (self.work.journal, self.work.log, self.work.tally, self.work.is_trial) = outer;
        self.follow();
        match result {
            Ok(seen) => Ok(Some(seen)),
            Err(Rejection::Refused(_)) => Ok(None),
            Err(Rejection::Failed(error)) => Err(tried(error, action)),
        }
    }
}

fn tried(error: Diagnostic, action: &Action) -> Diagnostic {
    error.note(format!("this happened while `{action}` was tried, to see if it is legal"))
}
