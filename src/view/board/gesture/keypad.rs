//! Writing answers and pencil marks in the cell under the cursor.

use super::{Gestures, Intent, Tool};
use crate::engine::{Action, Rules};
use crate::grid::{Board, Tile};

/// The keys of the keypad, each with the key that types it.
pub(super) fn tools(rules: &Rules) -> Vec<(Tool, Option<char>)> {
    let Some(answers) = rules.keypad() else { return Vec::new() };
    let typed = |&tile: &Tile| (Tool::Answer(tile), rules.answer_key(tile).to_lowercase().next());
    let mut tools = Vec::from_iter(answers.tiles.iter().map(typed));
    for (tool, choices) in [(Tool::Erase, "0"), (Tool::Pencil, "n/")] {
        tools.push((tool, choices.chars().find(|&key| tools.iter().all(|&(_, taken)| taken != Some(key)))));
    }
    tools
}

impl Gestures {
    pub fn has_keypad(&self) -> bool {
        self.puzzle.rules.keypad().is_some()
    }

    /// To write what a cell has already rubs it out.
    pub(super) fn write(&mut self, tile: Option<Tile>, board: &Board) -> Intent {
        let (rules, cells, old) = (&self.puzzle.rules, vec![self.cursor], board.at(self.cursor).piece.tile());
        Intent::Act(match tile {
            Some(tile) if self.is_pencilling => Action::Note(rules.name(tile).to_owned(), cells),
            _ => Action::write(tile.filter(|_| tile != old), cells, rules),
        })
    }

    /// The key of the keypad that an action needs.
    pub fn tool_for(&self, action: &Action) -> Option<Tool> {
        let Action::Write(name, _) = action else { return None };
        self.has_keypad().then(|| self.puzzle.rules.tile(name).map_or(Tool::Erase, Tool::Answer))
    }

    /// Makes one key enough to follow a hint.
    pub fn prepare_for(&mut self, action: &Action) {
        if let Action::Write(_, cells) = action
            && let Some(&first) = cells.first().filter(|_| self.has_keypad())
        {
            (self.cursor, self.is_pencilling) = (first, false);
        }
    }
}
