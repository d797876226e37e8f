//! What keys and buttons do with the selected cells.

use egui::{Event, Key};

use super::{Easel, Sitting};
use crate::app::editor::clipboard;
use crate::app::editor::palette::Palette;
use crate::grid::{Dir, Pos, Topology};
use crate::level::draft::{Draft, Edited, Flip, Selection, Tool};

#[derive(Clone, PartialEq)]
pub(in crate::app::editor) enum SelectionAction {
    All,
    Copy,
    Cut,
    Paste(String),
    Delete,
    Flip(Flip),
    Nudge(Dir),
}

impl SelectionAction {
    pub(super) fn of(event: &Event, has_selection: bool) -> Option<Self> {
        Some(match *event {
            Event::Paste(ref text) => Self::Paste(text.clone()),
            Event::Key { key: Key::A, pressed: true, modifiers, .. } if modifiers.command => Self::All,
            _ if !has_selection => return None,
            Event::Copy => Self::Copy,
            Event::Cut => Self::Cut,
            Event::Key { key, pressed: true, modifiers, .. } if modifiers.is_none() => match key {
                Key::Delete | Key::Backspace => Self::Delete,
                Key::H => Self::Flip(Flip::Across),
                Key::V => Self::Flip(Flip::Down),
                Key::T => Self::Flip(Flip::Turn),
                _ => Self::Nudge(Dir::named(key.name())?),
            },
            _ => return None,
        })
    }
}

impl Easel {
    pub fn has_selection(&self) -> bool {
        self.selection.is_some()
    }

    pub fn act_on_selection(&mut self, action: SelectionAction, draft: &mut Draft, palette: &mut Palette) -> Edited {
        let Some(Sitting { scene, layout: Some(layout), .. }) = &self.sitting else { return Ok(()) };
        let (level, grid) = (&scene.level, layout.grid);
        self.drag = None;
        match (action, &mut self.selection) {
            (SelectionAction::All, selection) => {
                let last = Pos::new(grid.width - 1, grid.height - 1);
                *selection = Some(Selection::between(Pos::new(0, 0), last, layout, &level.puzzle.rules));
            }
            (SelectionAction::Paste(text), selection) => {
                let at = self.pointed.or(selection.as_ref().map(|old| old.corners()[0])).unwrap_or_default();
                *selection = Some(Selection::paste(draft, level, &text, at)?);
            }
            (_, None) => return Ok(()),
            (SelectionAction::Copy, Some(selection)) => clipboard::copy(selection.copy(draft, level)?),
            (action @ (SelectionAction::Cut | SelectionAction::Delete), Some(selection)) => {
                if action == SelectionAction::Cut {
                    clipboard::copy(selection.copy(draft, level)?);
                }
                self.selection.take().map_or(Ok(()), |selection| selection.delete(draft, level))?;
            }
            (SelectionAction::Flip(Flip::Turn), _) if grid.topology == Topology::Hex => {}
            (SelectionAction::Flip(flip), Some(selection)) => selection.flip(draft, level, flip)?,
            (SelectionAction::Nudge(dir), Some(selection)) => selection.nudge(draft, level, dir)?,
        }
        palette.tool = Tool::Select;
        Ok(())
    }
}
