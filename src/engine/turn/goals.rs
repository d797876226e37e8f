//! Keeping track of the goals that a script has a hand in.

use super::Turn;
use crate::engine::NOTED_GOALS;
use crate::source::Diagnostic;

impl Turn<'_> {
    /// Asks the script how much is left of each of its own goals.
    #[inline]
    pub(super) fn measure_own_goals(&mut self) -> Result<(), Diagnostic> {
        let Some(hooks) = self.hooks.filter(|_| !self.state.ledger.own_goals.is_empty()) else { return Ok(()) };
        for own in self.rules.own_goals() {
            self.state.ledger.own_goals[own.number] = hooks.left(self, &own.function)?.max(0);
        }
        Ok(())
    }

    /// Runs a hook, and notes each goal that was met before it and is not afterwards. To a bot that would otherwise
    /// look like a setback, and it would keep from finishing the goal.
    pub(super) fn noting_reopened_goals(
        &mut self,
        hook: impl FnOnce(&mut Self) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let (goals, rules) = (&self.puzzle.goals, self.rules);
        let is_met =
            |turn: &Self, number: usize| goals.get(number).is_some_and(|goal| goal.remaining(rules, turn.state) == 0);
        let was_met: [bool; NOTED_GOALS] = std::array::from_fn(|number| is_met(self, number));
        hook(self)?;
        for number in (0..NOTED_GOALS).filter(|&number| was_met[number]) {
            let is_reopened = !is_met(self, number);
            let times = &mut self.state.ledger.reopened[number];
            *times = times.wrapping_add(is_reopened.into());
        }
        Ok(())
    }
}
