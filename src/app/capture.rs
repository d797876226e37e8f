//! Turning a game that was played into a `[[test]]` of its level.

use std::sync::Arc;

use toml::{Table, Value};

use crate::engine::Action;
use crate::level::draft::Draft;
use crate::level::rewrite::block;
use crate::level::{Level, Overrides};
use crate::play::{Replay, Report, run_test};
use crate::source::{Diagnostic, Diagnostics};

/// A board of more cells would drown the level's file, and is left out.
const LARGEST_BOARD: usize = 64 * 64;
/// Actions that are longer than this in one line get a line each.
const LONGEST_LINE: usize = 100;

/// The lines to add to `draft`, once they have been seen to pass there. The thread needs a large stack.
pub(super) fn test_of(replay: &Replay, draft: &Draft) -> Result<String, Diagnostics> {
    if replay.overrides != Overrides::default() {
        return Err(Diagnostic::error("this game has params or a size that are not the level's own").into());
    }
    let session = replay.reproduce()?;
    let report = Report::new(&session);
    let actions: Vec<String> = replay.actions.iter().map(Action::to_string).collect();
    let actions = match actions.join("; ") {
        line if line.len() <= LONGEST_LINE => Value::from(line).to_string(),
        _ => block(&actions),
    };
    let counters: Table = report.counters.into_iter().map(|(name, value)| (name, value.into())).collect();
    let mut lines = format!(
        "[[test]]\nseed = {}\nactions = {actions}\noutcome = \"{}\"\nmoves = {}\ncounters = {}\n",
        replay.seed.cast_signed(),
        report.outcome,
        report.moves,
        Value::Table(counters),
    );
    if session.level().puzzle.grid().area() <= LARGEST_BOARD {
        let gap = if draft.keeps_spaces() { "" } else { " " };
        let spaced = |row: &String| row.chars().map(String::from).collect::<Vec<_>>().join(gap);
        lines += &format!("board = {}\n", block(&report.board.iter().map(spaced).collect::<Vec<_>>()));
    }

    let mut tested = draft.clone();
    tested.append(&lines);
    let level = Arc::new(Level::load(draft.location(), &Overrides::default(), tested.files())?);
    level.tests.last().map_or(Ok(()), |test| run_test(&level, test, replay.seed))?;
    Ok(lines)
}
