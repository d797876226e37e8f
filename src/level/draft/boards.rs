//! A draft of several boards. The top of the file is the first, and each `[[board]]` table is one more.

use std::ops::Range;

use toml::Value;
use toml_parser::lexer::TokenKind::{Comment, Eof, Newline, Whitespace};

use super::brush::blank;
use super::layout::Mark;
use super::{Draft, Edited};
use crate::engine::MAX_BOARDS;
use crate::level::Level;
use crate::level::keys::BOARD_KEYS;
use crate::level::rewrite::{self, Written, block, last_byte};
use crate::source::{Diagnostic, plain};

/// As keys into the list of `[[board]]` tables, of which a level has no more.
const LATER: [&str; MAX_BOARDS - 1] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14"];

impl Draft {
    /// The one that is being edited, from 0.
    pub fn board(&self) -> usize {
        self.board
    }

    pub fn board_count(&self) -> usize {
        1 + self.get(&["board"]).and_then(Value::as_array).map_or(0, Vec::len).min(LATER.len())
    }

    pub fn show_board(&mut self, board: usize) {
        self.board = board.min(self.board_count() - 1);
    }

    /// Whether a level of these rules can have one more.
    pub fn can_add_board(&self, level: &Level) -> bool {
        let rules = &level.puzzle.rules;
        let is_fixed = rules.constraints.is_some() || rules.inputs.answers.is_some() || rules.inputs.sliding.is_some();
        !is_fixed && self.board_count() <= LATER.len()
    }

    /// Adds a copy of this board after it, and goes on with the copy.
    pub fn copy_board(&mut self, level: &Level) -> Edited {
        self.atomically(|draft| {
            let (from, layout) = (draft.board, draft.layout(level));
            draft.append_board()?;
            let to = draft.board;
            for key in BOARD_KEYS.into_iter().filter(|&key| key != "goals" || from > 0) {
                let written = draft.on_board(from, |draft| draft.written(key));
                draft.on_board(to, |draft| draft.write(key, written))?;
            }
            if let Some(layout) = layout.filter(|_| draft.get(&["map"]).is_none()) {
                draft.write_layout(layout, &level.puzzle.rules)?;
            }
            (from + 1..to).try_for_each(|_| draft.shift_board(false))
        })
    }

    /// Adds a board of new cells at the end, and goes on with it.
    pub fn add_board(&mut self, level: &Level) -> Edited {
        self.atomically(|draft| {
            let (rules, Some(mut layout)) = (&level.puzzle.rules, draft.layout(level)) else { return Ok(()) };
            layout.marks.fill(Mark::Painted(blank(rules)));
            draft.append_board()?;
            draft.write_layout(layout, rules)
        })
    }

    pub fn remove_board(&mut self) -> Edited {
        self.atomically(|draft| {
            let shown = draft.board.saturating_sub(1);
            if draft.board == 0 {
                draft.shift_board(true)?;
            }
            let Some(number) = draft.board.checked_sub(1) else { return Ok(()) };
            draft.splice_boards(&|written| Some(vec![(section(written, number)?, String::new())]))?;
            draft.show_board(shown);
            draft.drop_unused_keys()
        })
    }

    /// Exchanges this board with the next or the one before. Each keeps the goals that it had.
    pub fn shift_board(&mut self, is_later: bool) -> Edited {
        let Some(first) = self.board.checked_sub(usize::from(!is_later)).filter(|first| first + 1 < self.board_count())
        else {
            return Ok(());
        };
        self.atomically(|draft| {
            match first.checked_sub(1) {
                None => draft.exchange_first_two()?,
                Some(number) => draft.splice_boards(&|written| {
                    let (a, b) = (section(written, number)?, section(written, number + 1)?);
                    let text = |span: &Range<usize>| plain(&written.text[span.clone()]);
                    Some(vec![(a.clone(), text(&b)), (b, text(&a))])
                })?,
            }
            draft.board = first + usize::from(is_later);
            Ok(())
        })
    }

    /// Whether this is a later board with no goals of its own, which has those of the first.
    pub fn shares_goals(&self) -> bool {
        self.board > 0 && self.get(&["goals"]).is_none()
    }

    /// Gives a later board a copy of the first one's goals, or takes its own away.
    pub fn set_own_goals(&mut self, has_own: bool) -> Edited {
        let first = self.on_board(0, |draft| draft.get(&["goals"]).cloned());
        let own = has_own.then(|| first.unwrap_or(Value::Table(Default::default())));
        self.atomically(|draft| draft.assign(&["goals"], own))
    }

    pub(super) fn on_board<T>(&mut self, board: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let (shown, steps) = (std::mem::replace(&mut self.board, board), self.done.len());
        let result = work(self);
        self.done.iter_mut().skip(steps).for_each(|step| step.board = shown);
        self.show_board(shown);
        result
    }

    /// Where a key is in the file: one that belongs to a board is in that board's table.
    pub(super) fn full_path<'a>(&self, path: &[&'a str]) -> Vec<&'a str> {
        match self.board.checked_sub(1).filter(|_| path.first().is_some_and(|key| BOARD_KEYS.contains(key))) {
            Some(later) => [&["board", LATER[later]], path].concat(),
            None => path.to_vec(),
        }
    }

    fn append_board(&mut self) -> Edited {
        let count = self.board_count();
        if count > LATER.len() {
            return Err(Diagnostic::error(format!("A level has at most {count} boards.")));
        }
        self.splice_boards(&|written| {
            let end =
                count.checked_sub(2).map_or(Some(written.end_of_tables()), |last| Some(section(written, last)?.end))?;
            Some(vec![(end..end, format!("\n\n[[board]]\nmap = {}", block(&[])))])
        })?;
        self.board = count;
        Ok(())
    }

    /// The first board has no table of its own to move, so the values change places.
    fn exchange_first_two(&mut self) -> Edited {
        let has_own_goals = !self.on_board(1, |draft| draft.shares_goals());
        for board in (2..self.board_count()).filter(|_| has_own_goals) {
            self.on_board(board, |draft| if draft.shares_goals() { draft.set_own_goals(true) } else { Ok(()) })?;
        }
        if self.on_board(0, |draft| draft.get(&["map"]).is_none()) {
            let dealt = |line: &String| line.replace(|key: char| !key.is_whitespace(), "?");
            let lines = self.on_board(1, |draft| draft.lines(&["map"])).iter().map(dealt).collect();
            self.on_board(0, |draft| draft.write_lines(&["map"], lines))?;
            self.set(&["size"], None)?;
        }
        for key in BOARD_KEYS.into_iter().filter(|&key| key != "goals" || has_own_goals) {
            let [first, second] = [0, 1].map(|board| self.on_board(board, |draft| draft.written(key)));
            self.on_board(0, |draft| draft.write(key, second))?;
            self.on_board(1, |draft| draft.write(key, first))?;
        }
        Ok(())
    }

    fn written(&self, key: &str) -> Content {
        match self.get(&[key]) {
            Some(_) if key == "map" || key == "gravity" && self.whole_gravity().is_none() => {
                Content::Rows(self.lines(&[key]))
            }
            value => Content::Value(value.cloned()),
        }
    }

    fn write(&mut self, key: &str, content: Content) -> Edited {
        match content {
            Content::Rows(lines) => self.write_lines(&[key], lines),
            Content::Value(value) => self.assign(&[key], value),
        }
    }

    /// As [`Self::set`], but a table is changed key by key, since it may have a header and comments.
    fn assign(&mut self, path: &[&str], value: Option<Value>) -> Edited {
        if !self.get(path).is_some_and(Value::is_table) {
            return self.set(path, value);
        }
        let new = value.as_ref().and_then(Value::as_table).cloned().unwrap_or_default();
        let gone = self.keys(path).into_iter().filter(|key| !new.contains_key(key)).map(|key| (key, None));
        let changes = Vec::from_iter(new.clone().into_iter().map(|(key, value)| (key, Some(value))).chain(gone));
        changes.into_iter().try_for_each(|(key, value)| self.assign(&[path, &[&key]].concat(), value))?;
        if value.is_none() { self.set(path, None) } else { Ok(()) }
    }

    fn splice_boards(&mut self, plan: &dyn Fn(&Written<'_>) -> Option<Vec<rewrite::Splice>>) -> Edited {
        let mut is_planned = false;
        let mut plan = |written: &Written<'_>| plan(written).inspect(|_| is_planned = true).unwrap_or_default();
        let text = rewrite::splice(&self.text, &["board"], &mut plan)?;
        if !is_planned {
            return Err(Diagnostic::error(
                "These boards can be changed only in the text: they are not [[board]] tables.",
            ));
        }
        self.change(text.into());
        Ok(())
    }
}

enum Content {
    Rows(Vec<String>),
    Value(Option<Value>),
}

/// A `[[board]]` table with its comments, from the end of whatever is above it.
fn section(written: &Written<'_>, number: usize) -> Option<Range<usize>> {
    let table = written.find(&["board", LATER.get(number)?]).filter(|table| written.has_header(table))?;
    let tokens = toml_parser::Source::new(&written.text[..table.span().start]).lex();
    let code = tokens.filter(|token| !matches!(token.kind(), Comment | Whitespace | Newline | Eof)).last();
    let above = code.map_or(0, |last| written.end_of_section(last.span().end()));
    Some(above..written.end_of_section(last_byte(table)))
}
