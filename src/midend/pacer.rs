//! The orders that come by themselves: the ticks of the clock, the moves of a watched replay, and a walker's steps.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::{Answer, Change, Order, Origin, Playback, Request};
use crate::engine::{Action, Puzzle, Rejection};
use crate::grid::{Dir, Pos};
use crate::play::{Clock, Command};

/// A front end keeps this beside its screen, so that the game goes no faster than it is shown.
pub(crate) struct Pacer {
    puzzle: Option<Arc<Puzzle>>,
    clock: Option<Clock>,
    /// The actions that are watched, and how far they have got.
    watched: Option<(Vec<Action>, Playback)>,
    destination: Option<Pos>,
    /// The steps that the walker has still to take.
    route: VecDeque<Dir>,
}

impl Pacer {
    pub fn new(origin: &Origin) -> Self {
        let watched = match origin {
            Origin::Watch(replay) => Some((replay.actions.clone(), playback_of(&replay.actions))),
            _ => None,
        };
        Self { puzzle: None, clock: None, watched, destination: None, route: VecDeque::new() }
    }

    pub fn is_watching(&self) -> bool {
        self.watched.is_some()
    }

    /// Where the walker is heading.
    pub fn destination(&self) -> Option<Pos> {
        self.destination
    }

    /// Notes a request of the player's, and tells whether to pass it on. One who watches can only restart.
    pub fn admit(&mut self, request: &Request) -> bool {
        match (request, &mut self.watched) {
            (Request::Order(Order::Do(Command::Restart)), Some((actions, playback))) => {
                *playback = playback_of(actions)
            }
            (Request::Save | Request::Change(Change::Sources(_)), _) => {}
            (_, Some(_)) => return false,
            (Request::Order(_), None) => self.head_for(None),
            (&Request::Route(to), None) => self.head_for(Some(to)),
            (Request::Hint | Request::Preview(_) | Request::Examples(_) | Request::Change(_), None) => {}
        }
        true
    }

    pub fn opened(&mut self, puzzle: &Arc<Puzzle>) {
        (self.puzzle, self.clock) = (Some(puzzle.clone()), Clock::of(puzzle));
        self.head_for(None);
    }

    pub fn answered(&mut self, answer: &Answer) {
        match (&answer.result, &answer.order) {
            // An error on every tick would say nothing new, so the clock waits for a move.
            (Err(Rejection::Failed(_)), Order::Wait(_)) => self.clock = None,
            (Err(_), _) => self.route.clear(),
            (Ok(_), Order::Wait(_)) => {}
            (Ok(_), _) => self.clock = self.clock.take().or_else(|| Clock::of(self.puzzle.as_ref()?)),
        }
    }

    /// Takes the steps of [`super::News::Route`], unless the player has since done something else.
    pub fn follow(&mut self, steps: Vec<Dir>) {
        if self.destination.is_some() {
            self.route = steps.into();
        }
    }

    /// The walker's next step. Call it once every order has been answered and shown.
    pub fn next_step(&mut self) -> Option<Order> {
        let step = self.route.pop_front();
        self.destination.take_if(|_| step.is_none());
        step.map(|dir| Order::act(Action::Go(dir)))
    }

    /// Lets time pass in a game that goes on, and gives the order that is due. A watched move waits until the last
    /// `is_shown`.
    pub fn advance(&mut self, elapsed: Duration, is_shown: bool) -> Option<Order> {
        if let Some((_, playback)) = &mut self.watched {
            return playback.advance(elapsed.as_secs_f32().min(0.1), &self.puzzle.as_ref()?.rules, is_shown);
        }
        Some(self.clock.as_mut()?.advance(elapsed)).filter(|&ticks| ticks > 0).map(Order::Wait)
    }

    /// How soon to look for an order again, if ever.
    pub fn next_order(&self) -> Option<Duration> {
        match &self.watched {
            Some((_, playback)) => (!playback.is_over()).then_some(Duration::ZERO),
            None if !self.route.is_empty() => Some(Duration::ZERO),
            None => self.clock.as_ref().map(Clock::until_next_tick),
        }
    }

    fn head_for(&mut self, destination: Option<Pos>) {
        self.destination = destination;
        self.route.clear();
    }
}

fn playback_of(actions: &[Action]) -> Playback {
    Playback::new(actions.iter().cloned().map(Command::Act))
}
