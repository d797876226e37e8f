//! One board of a level making way for the next.

use super::effects::Kind;
use super::shot::Shot;
use crate::engine::Event;
use crate::level::Word;
use crate::view::board::motion::{PASSAGE, Passage};
use crate::view::{Sound, theme};

/// Seconds for which a board that is done stays on show.
const DONE_PAUSE: f32 = 0.8;

impl Shot<'_> {
    pub(super) fn finish_board(&mut self) {
        let middle = self.middle();
        let text = Kind::Text(self.scene.level.words().get(Word::BoardDone).to_owned(), 0.9);
        self.stage.effects.add(Kind::Ring(5.0), middle, theme::GOLD, self.start, 0.7);
        self.stage.effects.add(text, middle, theme::GOLD, self.start, DONE_PAUSE + PASSAGE);
        self.stage.status.goals.fill(0);
        self.stage.motion.passage = Some(Passage::Leaving(self.start + DONE_PAUSE));
        self.sound(Sound::Star(0));
        self.lasts(DONE_PAUSE + PASSAGE);
    }

    /// `events` lay it out, which is not watched.
    pub(super) fn begin_board(&mut self, number: usize, events: &[Event]) {
        let stage = &mut *self.stage;
        stage.status.board = number;
        stage.status.goals = match stage.destination.board == number {
            true => stage.destination.goals.clone(),
            false => vec![0; self.scene.level.puzzle.board(number).goals.len()],
        };
        stage.motion.sprites.clear();
        stage.motion.ghosts.clear();
        stage.motion.passage = Some(Passage::Arriving(self.start));
        for event in events {
            if matches!(event, Event::Counted { .. } | Event::Message(_) | Event::Sound(_)) {
                self.show(event, 0, events);
            }
            event.apply(&mut self.stage.board, self.rules);
        }
        self.sound(Sound::Shuffle);
        self.lasts(PASSAGE);
    }
}
