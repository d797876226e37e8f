//! Running a level's `[[test]]` tables.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Command, Report, Session};
use crate::engine::Action;
use crate::level::{Level, LevelTest};
use crate::source::{Diagnostic, Diagnostics, Place};

/// Plays a test, and gives every way in which the result differs from it.
pub(crate) fn run_test(level: &Arc<Level>, test: &LevelTest, default_seed: u64) -> Result<(), Diagnostics> {
    let commands = test
        .actions
        .as_ref()
        .map_or(Ok(Vec::new()), |(text, place)| Command::parse_all(text).map_err(|error| error.at(place)))?;
    let mut session = Session::new(level.clone(), test.seed.unwrap_or(default_seed))?;
    let report = Report::of(&mut session, &commands, |_, _, _| {})
        .and_then(|report| if test.legal.is_some() { report.with_legal(&mut session) } else { Ok(report) })
        .map_err(|error| error.at(&test.place))?;

    let mut found = Diagnostics::default();
    let mut compare = |what: &str, expected: String, actual: String, place: &Place| {
        if expected != actual {
            let error = Diagnostic::error(format!(
                "{}: {what} is not as expected",
                test.name.as_deref().unwrap_or("a test failed")
            ))
            .at(place);
            let gap = if expected.contains('\n') || actual.contains('\n') { "\n" } else { " " };
            found.push(error.help(format!("expected:{gap}{expected}\nbut it is:{gap}{actual}")));
        }
    };
    if let Some((outcome, place)) = &test.outcome {
        compare("the outcome", outcome.to_string(), report.outcome, place);
    }
    if let Some((moves, place)) = &test.moves {
        compare("the number of moves", moves.to_string(), report.moves.to_string(), place);
    }
    for (name, value, place) in &test.counters {
        compare(&format!("`{name}`"), value.to_string(), report.counters[name].to_string(), place);
    }
    if let Some((left, place)) = &test.left {
        let actual = Vec::from_iter(report.goals.iter().map(|goal| goal.left));
        compare("what is left of the goals", format!("{left:?}"), format!("{actual:?}"), place);
    }
    if let Some((number, place)) = &test.board_number {
        compare("the number of the board", number.to_string(), report.board_number.unwrap_or(1).to_string(), place);
    }
    if let Some((rows, place)) = &test.board {
        let text = |rows: &[String]| {
            rows.iter().map(|row| row.trim_end()).collect::<Vec<_>>().join("\n").trim_matches('\n').to_owned()
        };
        compare("the board", text(rows), text(&report.board), place);
    }
    if let Some((cells, place)) = &test.cells {
        let text = |rows: &[Vec<Vec<String>>]| rows.iter().map(|row| format!("{row:?}")).collect::<Vec<_>>().join("\n");
        compare("the list of cells", text(cells), text(&report.cells), place);
    }
    if let Some((legal, place)) = &test.legal {
        let text = |actions: &[String]| {
            format!("{:?}", Vec::from_iter(actions.iter().map(|text| tidied(text, true)).collect::<BTreeSet<_>>()))
        };
        compare("the set of legal actions", text(legal), text(&report.legal), place);
    }
    if let Some((refused, place)) = &test.refused {
        let text =
            |actions: &[String]| format!("{:?}", actions.iter().map(|text| tidied(text, false)).collect::<Vec<_>>());
        compare("the list of refused actions", text(refused), text(&report.refused), place);
    }
    if found.has_errors() { Err(found) } else { Ok(()) }
}

/// An action's text as a report writes it.
fn tidied(text: &str, either_way: bool) -> String {
    match Command::parse(text.trim()) {
        Ok(Command::Act(Action::Swap(a, b))) if either_way => Action::Swap(a.min(b), a.max(b)).to_string(),
        Ok(command) => command.to_string(),
        Err(_) => text.to_owned(),
    }
}
