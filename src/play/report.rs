//! How a game stands after some commands.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::{Command, Session};
use crate::engine::{Action, Body, CellText, Refusal, Rejection, Tray};
use crate::grid::Pos;
use crate::source::{Diagnostic, one_line, printable};

/// What `run` and `replay` print, and what tests compare.
#[derive(Debug, Serialize)]
pub(crate) struct Report {
    pub outcome: String,
    pub moves: u32,
    pub counters: BTreeMap<String, i64>,
    pub stars: usize,
    /// In a level of several boards, the one in play, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board_number: Option<usize>,
    /// Those of the board in play.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub goals: Vec<GoalLeft>,
    /// The tile in the next-piece slot.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<String>,
    /// For each slot, the rows of what it holds.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub trays: BTreeMap<String, Vec<Vec<String>>>,
    /// The cell values that are shown, by their names and cells.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub texts: BTreeMap<String, BTreeMap<String, String>>,
    pub board: Vec<String>,
    pub cells: Vec<Vec<Vec<String>>>,
    pub legal: Vec<String>,
    pub refused: Vec<String>,
    pub checksum: String,
    #[serde(skip)]
    reasons: Vec<Refusal>,
}

#[derive(Debug, Serialize)]
pub(crate) struct GoalLeft {
    pub goal: String,
    /// 0 when it is met.
    pub left: i64,
}

impl Report {
    /// Obeys the commands, skipping those that are refused. `after_each` sees every one.
    /// The legal actions are left for [`Self::with_legal`], since they can cost far more than the rest.
    pub fn of(
        session: &mut Session,
        commands: &[Command],
        mut after_each: impl FnMut(&mut Session, &Command, Option<Refusal>),
    ) -> Result<Self, Diagnostic> {
        let (mut refused, mut reasons) = (Vec::new(), Vec::new());
        for command in commands {
            let refusal = match session.obey(command) {
                Ok(()) => None,
                Err(Rejection::Refused(reason)) => Some(reason),
                Err(Rejection::Failed(error)) => return Err(error),
            };
            refused.extend(refusal.map(|_| command.to_string()));
            reasons.extend(refusal);
            after_each(session, command, refusal);
        }
        Ok(Self { refused, reasons, ..Self::new(session) })
    }

    /// The game as it stands, without its legal actions.
    pub fn new(session: &Session) -> Self {
        let (level, state, (width, height)) = (session.level(), session.state(), session.size());
        let names = |at: Pos| session.tiles_at(at).unwrap_or_default().into_iter().map(str::to_owned).collect();
        let rules = &level.puzzle.rules;
        let rows = |slot: &Option<Body>| slot.as_ref().map_or(Vec::new(), |body| level.legend.write_body(body, rules));
        let tray = |tray: &Tray| (tray.name.clone(), state.ledger.slots[tray.slots.clone()].iter().map(rows).collect());
        let text = |text: &CellText| {
            let own = state.values.iter().filter(|&(&(kind, _), _)| kind == text.value);
            let by_cell = own.map(|(&(_, at), value)| (level.puzzle.grid().pos(at).to_string(), value.to_string()));
            (rules.cell_values[text.value].name.clone(), by_cell.collect())
        };
        Self {
            trays: rules.inputs.trays.iter().map(tray).collect(),
            texts: rules.presentation.cell_texts.iter().map(text).collect(),
            outcome: session.outcome().to_string(),
            moves: session.moves(),
            counters: rules
                .counters
                .iter()
                .map(|counter| counter.name.clone())
                .zip(state.ledger.counters.iter().copied())
                .collect(),
            stars: level.stars_for(state),
            board_number: (level.puzzle.board_count() > 1).then_some(state.ledger.board + 1),
            goals: session
                .in_play()
                .goals
                .iter()
                .map(|goal| GoalLeft { goal: one_line(&goal.describe(rules)), left: goal.remaining(rules, state) })
                .collect(),
            next: state.ledger.next.map(|tile| rules.name(tile).to_owned()),
            board: level.legend.write(&state.board, rules),
            cells: (0..height).map(|y| (0..width).map(|x| names(Pos::new(x, y))).collect()).collect(),
            legal: Vec::new(),
            refused: Vec::new(),
            checksum: format!("{:016x}", session.checksum()),
            reasons: Vec::new(),
        }
    }

    pub fn with_legal(self, session: &mut Session) -> Result<Self, Diagnostic> {
        let mut legal = session.legal_actions()?;
        legal.sort_by_key(|action| {
            if let Action::Swap(a, b) = *action { (false, a, b) } else { (true, Pos::default(), Pos::default()) }
        });
        Ok(Self { legal: legal.iter().map(Action::to_string).collect(), ..self })
    }

    /// The board for reading: with spaces between the cells, and by name if any has no character.
    fn picture(&self) -> Vec<String> {
        let spaced = |row: &String| row.chars().map(String::from).collect::<Vec<_>>().join(" ");
        let unnamed = |(key, tiles): (char, &Vec<String>)| if key == '~' { tiles.join("+") } else { key.to_string() };
        let named: Vec<Vec<String>> = self
            .board
            .iter()
            .zip(&self.cells)
            .map(|(keys, cells)| keys.chars().zip(cells).map(unnamed).collect())
            .collect();
        match named.iter().flatten().map(|name| name.chars().count()).max().unwrap_or(0) {
            width @ ..=4 => named
                .iter()
                .map(|row| row.iter().map(|name| format!("{name:>width$}")).collect::<Vec<_>>().join(" "))
                .collect(),
            _ => {
                let cells = (0..).zip(&self.board).zip(&named).flat_map(|((y, keys), names)| {
                    (0..).zip(keys.chars()).zip(names).map(move |((x, key), name)| (Pos::new(x, y), key, name))
                });
                let notes = cells
                    .filter(|&(_, key, _)| key == '~')
                    .take(LISTED)
                    .map(|(at, _, name)| format!("  ~ at {at} is {name}"));
                self.board.iter().map(spaced).chain(notes).collect()
            }
        }
    }
}

/// How many items of a list the text shows.
const LISTED: usize = 24;

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = self.picture();
        lines.push(String::new());
        lines.push(format!(
            "outcome: {}{}",
            self.outcome,
            if self.stars > 0 { format!(" {}", "*".repeat(self.stars)) } else { String::new() }
        ));
        lines.push(format!("moves: {}", self.moves));
        lines.extend(self.counters.iter().map(|(name, value)| format!("{name}: {value}")));
        lines.extend(self.board_number.map(|number| format!("board: {number}")));
        lines.extend(self.next.iter().map(|tile| format!("next: {tile}")));
        for (name, slots) in &self.trays {
            let slot = |rows: &Vec<String>| if rows.is_empty() { "empty".to_owned() } else { rows.join("/") };
            lines.push(format!("{name}: {}", Vec::from_iter(slots.iter().map(slot)).join("  ")));
        }
        for (name, cells) in self.texts.iter().filter(|(_, cells)| !cells.is_empty()) {
            let cells = cells.iter().take(LISTED).map(|(at, text)| format!("{text} at {at}"));
            lines.push(format!("{name}: {}", Vec::from_iter(cells).join("; ")));
        }
        let more = self.legal.len().saturating_sub(LISTED);
        let legal =
            if self.legal.is_empty() { "none".to_owned() } else { self.legal[..self.legal.len() - more].join("; ") };
        lines.push(format!("legal: {legal}{}", if more > 0 { format!("; and {more} more") } else { String::new() }));
        lines.extend(
            self.refused.iter().zip(&self.reasons).map(|(action, reason)| format!("refused: {action} ({reason})")),
        );
        lines.push(format!("checksum: {}", self.checksum));
        f.write_str(&printable(&lines.join("\n")))
    }
}
