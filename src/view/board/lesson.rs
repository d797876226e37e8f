//! The examples of one element, played one after another in a small frame.

use super::guides::HAND_CYCLE;
use super::playfield::Playfield;
use super::stage::Stage;
use super::{Camera, Scene};
use crate::analysis::solve::Hint;
use crate::midend::Demo;
use crate::view::{Canvas, Rect};

/// Seconds for which the result of a move is seen.
const AFTERWARDS: f32 = 1.1;
/// It then rests, so that the window can sleep.
const ROUNDS: usize = 4;

pub(crate) struct Lesson {
    clips: Vec<(Demo, Playfield)>,
    /// How many have been shown to their end.
    shown: usize,
    /// Of the moves of the one on show.
    played: usize,
    /// Seconds since it began or, once a move is played, since the board came to rest.
    age: f32,
    rounds: usize,
}

impl Lesson {
    /// `None` if there is nothing to show.
    pub(super) fn new(demos: Vec<(Demo, Scene)>) -> Option<Self> {
        let clip = |(demo, scene): (Demo, Scene)| {
            let field = Playfield::new(demo.opening.clone(), scene);
            (demo, field)
        };
        let clips = Vec::from_iter(demos.into_iter().map(clip));
        let mut lesson =
            Some(Self { clips, shown: 0, played: 0, age: 0.0, rounds: ROUNDS }).filter(|it| !it.clips.is_empty())?;
        lesson.rewind();
        Some(lesson)
    }

    pub fn play_again(&mut self) {
        self.shown = 0;
        self.rewind();
    }

    pub fn is_moving(&self) -> bool {
        self.shown < self.rounds * self.clips.len()
    }

    /// With `reduced` motion it is played once, and the hand keeps still.
    pub fn update(&mut self, seconds: f32, reduced: bool) {
        self.rounds = if reduced { 1 } else { ROUNDS };
        if !self.is_moving() {
            return;
        }
        let (seconds, current) = (seconds.min(0.1), self.shown % self.clips.len());
        let (demo, field) = &mut self.clips[current];
        field.stage.effects.reduced = reduced;
        field.update(seconds, false);
        field.stage.sounds.clear();
        self.age = if field.stage.is_ready() { self.age + seconds } else { 0.0 };
        match demo.answers.get(self.played) {
            Some(answer) if self.age > if self.played == 0 { 0.75 * HAND_CYCLE } else { 0.15 } => {
                field.accept(answer.clone(), false);
                (self.played, self.age) = (self.played + 1, 0.0);
            }
            None if self.age > AFTERWARDS => {
                self.shown += 1;
                self.rewind();
            }
            _ => {}
        }
    }

    fn rewind(&mut self) {
        let current = self.shown % self.clips.len();
        let (Demo { opening, answers }, field) = &mut self.clips[current];
        field.stage = Stage::new(opening.board.clone(), opening.status.clone());
        let action = answers.first().and_then(|answer| answer.order.action());
        field.hint = action.map(|action| (Hint::new(action.clone(), None), 0.0));
        (self.played, self.age) = (0, 0.0);
    }

    pub fn draw(&self, canvas: &mut Canvas, rect: Rect) {
        let (_, field) = &self.clips[self.shown % self.clips.len()];
        let camera = Camera::fitting(field.stage.board.grid(), rect.inset(8.0 * canvas.unit()));
        canvas.clipped(rect, |canvas| {
            field.scene.draw_frame(canvas, &camera, &field.stage.board);
            field.draw_board(canvas, &camera);
        });
        if let Some((hint, _)) = &field.hint {
            let age = Some(self.age).filter(|_| self.is_moving() && !field.stage.effects.reduced);
            field.guides(&camera).draw_hand(canvas, &hint.action, None, age);
        }
    }
}
