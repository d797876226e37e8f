//! Fingers on a screen, as a pointer, a long press and a pinch.

use std::time::Duration;

use super::{Button, InputEvent, Point};
use crate::host::Moment;

const LONG_PRESS: Duration = Duration::from_millis(450);
/// How far a finger may wander and still be held, in logical pixels.
const SLACK: f32 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Phase {
    Down,
    Move,
    Up,
    /// The system has taken the finger for a gesture of its own.
    Cancel,
}

#[derive(Default)]
pub(crate) struct Touches {
    /// In the order in which they came down.
    fingers: Vec<(u64, Point)>,
    /// One finger is down and no other has been since, so it stands in for the pointer.
    is_pointing: bool,
    /// Where and when it came down, while that may still become a long press.
    held: Option<(Point, Moment)>,
}

impl Touches {
    /// `density` is in pixels to the logical pixel.
    pub fn handle(&mut self, id: u64, phase: Phase, at: Point, density: f32) -> Vec<InputEvent> {
        let index = self.fingers.iter().position(|&(other, _)| other == id);
        match (phase, index) {
            (Phase::Down, _) => {
                self.fingers.retain(|&(other, _)| other != id);
                self.fingers.push((id, at));
                self.is_pointing = self.fingers.len() == 1;
                self.held = self.is_pointing.then(|| (at, Moment::now()));
                vec![if self.is_pointing {
                    InputEvent::PointerDown(at, Button::Primary)
                } else {
                    InputEvent::PointerCancelled
                }]
            }
            (Phase::Move, Some(index)) => {
                self.held.take_if(|(start, _)| (at - *start).length() > SLACK * density);
                let before = self.span();
                self.fingers[index].1 = at;
                match before.zip(self.span()) {
                    Some(((from, was), (to, is))) => vec![InputEvent::Pinch { at: to, by: to - from, scale: is / was }],
                    None => Vec::from_iter(self.is_pointing.then_some(InputEvent::PointerMoved(at))),
                }
            }
            (Phase::Up | Phase::Cancel, Some(index)) => {
                self.fingers.remove(index);
                self.held = None;
                let is_lifted = std::mem::take(&mut self.is_pointing) && phase == Phase::Up;
                let end =
                    if is_lifted { InputEvent::PointerUp(at, Button::Primary) } else { InputEvent::PointerCancelled };
                vec![end, InputEvent::PointerLeft]
            }
            (_, None) => Vec::new(),
        }
    }

    /// The long press, once it is due.
    pub fn poll(&mut self) -> Option<InputEvent> {
        self.held.take_if(|(_, since)| since.elapsed() >= LONG_PRESS).map(|(at, _)| InputEvent::LongPress(at))
    }

    /// How soon [`Self::poll`] may have something.
    pub fn next_change(&self) -> Option<Duration> {
        self.held.map(|(_, since)| LONG_PRESS.saturating_sub(since.elapsed()))
    }

    /// The middle of the first two fingers, and how far apart they are.
    fn span(&self) -> Option<(Point, f32)> {
        let [(_, a), (_, b), ..] = self.fingers[..] else { return None };
        Some((a.lerp(b, 0.5), (a - b).length().max(1.0)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::Memory;

    fn at(x: f32) -> Point {
        Point::new(x, 0.0)
    }

    #[test]
    fn a_finger_that_stays_makes_a_long_press_and_one_that_moves_does_not() {
        let host = Memory::install();
        for (moved_to, expected) in [(25.0, Some(InputEvent::LongPress(at(0.0)))), (35.0, None)] {
            let mut touches = Touches::default();
            touches.handle(1, Phase::Down, at(0.0), 3.0);
            touches.handle(1, Phase::Move, at(moved_to), 3.0);
            assert_eq!(touches.poll(), None);
            host.advance(LONG_PRESS);
            assert_eq!([touches.poll(), touches.poll()], [expected, None]);
        }
    }

    #[test]
    fn a_second_finger_turns_a_press_into_a_pinch_that_clicks_nothing() {
        let mut touches = Touches::default();
        touches.handle(1, Phase::Down, at(0.0), 1.0);
        assert_eq!(touches.handle(2, Phase::Down, at(10.0), 1.0), [InputEvent::PointerCancelled]);
        let pinch = InputEvent::Pinch { at: at(10.0), by: at(5.0), scale: 2.0 };
        assert_eq!(touches.handle(2, Phase::Move, at(20.0), 1.0), [pinch]);
        for id in [2, 1] {
            assert_eq!(touches.handle(id, Phase::Up, at(0.0), 1.0)[0], InputEvent::PointerCancelled);
        }
    }
}
