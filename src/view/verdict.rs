//! Why a game is lost, what may lose it, and what still keeps it from being won, in a player's words.

use super::board::{counter_label, goal_text};
use crate::engine::{Beat, Event, Loss, Outcome};
use crate::level::{Level, Word};
use crate::midend::{Danger, Status};
use crate::source::printable;

/// The reason that these beats give for a loss, if they end in one. A script's is the last thing that it said.
pub(super) fn loss(beats: &[Beat], level: &Level) -> Option<String> {
    let (rules, words) = (&level.puzzle.rules, level.words());
    let mut events = beats.iter().flat_map(|beat| &beat.events).rev();
    let word = match events.find_map(|event| if let &Event::Lost(loss) = event { Some(loss) } else { None })? {
        Loss::Moves => Word::OutOfMoves,
        Loss::Time => Word::OutOfTime,
        Loss::Stuck => Word::NoMoveLeft,
        Loss::Countdown(_) => Word::CountdownRanOut,
        Loss::Counter(counter) => {
            let (name, value) = (counter_label(counter, rules, words), rules.counters[counter].lose_at?);
            return Some(words.count_and_fill(Word::CounterRanOut, value, &[("name", &name)]));
        }
        Loss::Script => {
            let said = events.find_map(|event| if let Event::Message(text) = event { Some(text) } else { None });
            return said.map(|text| printable(words.script(text, None)));
        }
    };
    Some(words.get(word).to_owned())
}

pub(super) fn warning(danger: &Danger, level: &Level) -> String {
    let (rules, words) = (&level.puzzle.rules, level.words());
    match *danger {
        Danger::Moves(left) => words.count(Word::FewMoves, left),
        Danger::Time => words.get(Word::LittleTime).to_owned(),
        Danger::Countdown(_) => words.get(Word::CountdownNear).to_owned(),
        Danger::Room => words.get(Word::LittleRoom).to_owned(),
        Danger::Counter(counter) => {
            let (name, value) = (counter_label(counter, rules, words), rules.counters[counter].lose_at.unwrap_or(0));
            words.count_and_fill(Word::CounterNear, value, &[("name", &name)])
        }
    }
}

/// What is missing, if the walker or a piece is where it must end and the game goes on.
pub(super) fn still_missing(status: &Status, level: &Level) -> Option<String> {
    let (puzzle, words) = (status.in_play(level), level.words());
    let mut goals = puzzle.goals.iter().zip(&status.goals).filter(|_| status.outcome == Outcome::Playing);
    goals.clone().find(|&(goal, &left)| left == 0 && goal.is_arrival(&puzzle.rules))?;
    let (goal, &left) = goals.find(|&(_, &left)| left > 0)?;
    Some(words.count_and_fill(Word::NotYet, left, &[("goal", &goal_text(goal, &puzzle.rules, words))]))
}
