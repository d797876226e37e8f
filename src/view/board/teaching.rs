//! What a board shows and tells a player who is new to it, or stuck, or has lost.

use super::controls::{Bindings, controls};
use super::playfield::Playfield;
use super::{BoardView, GoalLine, LegendLine};
use crate::analysis::solve::Hint;
use crate::engine::Action;
use crate::level::Element;
use crate::midend::Request;
use crate::play::progress::Store;
use crate::source::printable;
use crate::view::advice::{advice, is_secondary};

/// Seconds of doing nothing, after which a matching game shows a move.
const IDLE: f32 = 7.0;
/// Seconds before the first move is shown, and in real time before it is shown anew.
const BEFORE_GUIDING: f32 = 0.5;
const GUIDE_LASTS: f32 = 5.0;

impl BoardView {
    /// Those of the device in use.
    pub fn controls(&self) -> Bindings {
        self.field.as_ref().map(|field| controls(&field.scene, self.device)).unwrap_or_default()
    }

    /// What the level says that it teaches, or else the first thing on it of which the player has seen no example.
    pub fn something_new(&self, store: &Store) -> Option<LegendLine> {
        let legend = &self.briefing.as_ref()?.legend;
        let is_new = |line: &LegendLine| line.has_example && !store.was_taught(&line.id());
        match self.level()?.teaches {
            Some(element) => self.legend_line(element).filter(is_new),
            // A plain match is what the first move shows.
            None => legend.iter().find(|line| is_new(line) && !matches!(line.element, Element::Pattern(_))).cloned(),
        }
    }

    pub fn legend_line(&self, element: Element) -> Option<LegendLine> {
        LegendLine::of(&self.field.as_ref()?.scene, element)
    }

    /// [`super::BoardEvent::Lesson`] follows.
    pub fn ask_for_lesson(&mut self, element: Element) {
        self.link.send(Request::Examples(element));
    }

    /// Why the game is lost, if that is known.
    pub fn loss(&self) -> Option<&str> {
        self.field.as_ref()?.notices.loss.as_deref()
    }

    /// The goals that are not met, each with how much is left of it if that can be counted.
    pub fn unmet_goals(&self) -> Vec<(GoalLine, Option<i64>)> {
        let Some(Playfield { scene, newest, .. }) = &self.field else { return Vec::new() };
        let puzzle = newest.in_play(&scene.level);
        let unmet = puzzle.goals.iter().zip(&newest.goals).filter(|&(_, &left)| left > 0);
        let counted = unmet
            .map(|(goal, &left)| (GoalLine::of(goal, scene), Some(left).filter(|_| !goal.is_arrival(&puzzle.rules))));
        let in_words = GoalLine::in_words(scene).filter(|_| !scene.level.is_endless());
        counted.chain(in_words.map(|line| (line, None))).collect()
    }
}

impl Playfield {
    /// After how many idle seconds a hint comes unasked, if one does. A move that is hard to spot may be pointed out;
    /// one that must be worked out may not, unless it is the first.
    pub fn patience(&self, is_guided: bool) -> Option<f32> {
        let (rules, inputs) = (&self.scene.level.puzzle.rules, &self.scene.level.puzzle.rules.inputs);
        let must_match =
            inputs.swaps.is_some_and(|swaps| swaps.must_match) || inputs.shifts.is_some_and(|shifts| shifts.must_match);
        match self.hint {
            _ if self.scene.level.player.hints.is_some() || self.is_watched => None,
            None if is_guided => Some(BEFORE_GUIDING),
            Some(_) => rules.real_time.filter(|_| is_guided).map(|_| GUIDE_LASTS),
            None => (must_match && rules.real_time.is_none() && rules.refill.is_possible()).then_some(IDLE),
        }
    }

    pub fn show_hint(&mut self, hint: Hint, with_hand: bool) {
        self.gestures.prepare_for(&hint.action);
        if matches!(hint.action, Action::Go(_)) {
            self.viewpoint.come_back();
        }
        (self.hint, self.hand) = (Some((hint, 0.0)), with_hand.then_some(0.0));
        self.word_hint();
    }

    /// Adds to the hint's reason how to make its move, where the marks on the board do not tell that.
    pub fn word_hint(&mut self) {
        let (Some((Hint { action, why, .. }, _)), level) = (&self.hint, &self.scene.level) else { return };
        let (rules, words) = (&level.puzzle.rules, level.words());
        let is_unmarked = is_secondary(action, rules) || matches!(action, Action::Use(..) | Action::Write(..));
        let how = (self.hand.is_some() || is_unmarked && why.is_none())
            .then(|| advice(action, rules, Some(self.device), words));
        let lines = Vec::from_iter(why.iter().map(|why| printable(words.script(why, None))).chain(how));
        self.notices.reason = (!lines.is_empty()).then(|| lines.join("\n"));
    }
}
