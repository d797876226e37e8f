//! The keyboard: directions, a cursor, and one key to act at the cursor.

use super::{Drag, Gestures, Hand, Held, Intent, Tool};
use crate::engine::{Action, Input, Line};
use crate::grid::{Board, Dir, Pos, Topology};
use crate::view::{Button, Key, Modifiers};

impl Gestures {
    /// `repeat` is for a key that is held down. The script's own keys come before all others.
    pub fn key(&mut self, key: Key, modifiers: Modifiers, repeat: bool, board: &Board) -> Option<Intent> {
        if modifiers.control || modifiers.alt {
            return match key {
                Key::Char('z') if !modifiers.shift => Some(Intent::Undo),
                Key::Char('z' | 'y') => Some(Intent::Redo),
                _ => None,
            };
        }
        let typed = if key == Key::Space { Key::Char(' ') } else { key };
        if let Some(tool) = self.tool_on(typed) {
            return Some(if repeat { Intent::CursorMoved } else { self.use_tool(tool, board) });
        }
        if let Some(dir) = direction(key) {
            return self.steer(dir, modifiers.shift, board);
        }
        match key {
            Key::Backspace | Key::Delete if self.has_keypad() => (!repeat).then(|| self.use_tool(Tool::Erase, board)),
            Key::Char('z' | 'u') | Key::Backspace => Some(Intent::Undo),
            Key::Char('y') => Some(Intent::Redo),
            _ if repeat => None,
            Key::Char('r') => Some(Intent::Restart),
            Key::Char('h') => Some(Intent::Hint),
            Key::Char('m') => Some(Intent::Shuffle),
            Key::Char('[') => Some(Intent::Resize(-1)),
            Key::Char(']') => Some(Intent::Resize(1)),
            Key::Char('v') if self.drag() == Some(Drag::Paint) => {
                board.find(self.cursor)?;
                (self.hand, self.shows_cursor) = (Hand::Stroke(vec![self.cursor], Button::Primary), true);
                Some(Intent::Handled)
            }
            Key::Char('x') if matches!(self.hand, Hand::Stroke(..)) => self.end_stroke(Button::Secondary),
            Key::Char('x') if self.puzzle.takes(Input::AltTap) => self.alt_tap(self.cursor),
            Key::Space | Key::Enter => self.act_at_cursor(board),
            Key::Tab => self.next_drag(),
            Key::Escape => self.cancel().then_some(Intent::Handled),
            _ => None,
        }
    }

    /// Whether the arrows are the game's directions, which leaves Shift and an arrow to the cursor.
    pub fn arrows_go(&self) -> bool {
        self.puzzle.takes(Input::Direction) && self.hand == Hand::Empty && self.booster.is_none()
    }

    pub(super) fn put_cursor(&mut self, Pos { x, y }: Pos) {
        let grid = self.puzzle.grid();
        self.cursor = Pos::new(x.clamp(0, grid.width - 1 - i32::from(self.is_wide())), y.clamp(0, grid.height - 1));
    }

    fn steer(&mut self, dir: Dir, with_shift: bool, board: &Board) -> Option<Intent> {
        if self.arrows_go() && !with_shift {
            self.shows_cursor = self.has_keypad();
            return Some(Intent::Act(Action::Go(dir)));
        }
        if !std::mem::replace(&mut self.shows_cursor, true) {
            self.cursor = board.walker().map_or(self.cursor, |walker| board.grid().pos(walker));
        }
        let next = self.cursor.towards(dir);
        match &mut self.hand {
            // Four arrows cannot name six neighbours, so on hexagons the cursor goes there first.
            &mut Hand::Tile(held) if board.grid().topology == Topology::Square => {
                let to = held.towards(dir);
                board.find(to)?;
                self.put_cursor(to);
                Some(self.swap(held, to))
            }
            Hand::Path(_) => {
                if self.extend_path(next, board) {
                    self.cursor = next;
                    return Some(Intent::Handled);
                }
                // The cursor may stray from a path of hexagons, to come at a slanting neighbour.
                (board.grid().topology == Topology::Hex).then(|| self.put_cursor(next)).map(|()| Intent::CursorMoved)
            }
            Hand::Line(at, shifted) => {
                let (line, step) = match dir.delta() {
                    (0, down) => (Line::Column(at.x), down),
                    (across, _) => (Line::Row(at.y), across),
                };
                let so_far = shifted.filter(|&(held, _)| held == line).map_or(0.0, |(_, by)| by.round());
                *shifted = Some((line, so_far + step as f32));
                Some(Intent::Handled)
            }
            Hand::Piece(_) => self.steer_held(dir, board),
            Hand::Stroke(..) => {
                self.put_cursor(next);
                self.extend_stroke(self.cursor, board);
                Some(Intent::Handled)
            }
            Hand::Empty if self.puzzle.takes(Input::Drag) => {
                self.cursor = self.cell_towards(dir, board);
                Some(Intent::CursorMoved)
            }
            Hand::Empty | Hand::Tile(_) => {
                self.put_cursor(next);
                Some(Intent::CursorMoved)
            }
        }
    }

    fn act_at_cursor(&mut self, board: &Board) -> Option<Intent> {
        let at = self.cursor;
        // Where the arrows do not bring out the cursor, the player has not yet chosen a cell.
        if self.arrows_go() && !self.shows_cursor && self.drag() == Some(Drag::Swipe) && !self.puzzle.takes(Input::Tap)
        {
            return None;
        }
        self.shows_cursor = true;
        if self.is_wide() {
            return Some(self.swap(at, at.towards(Dir::Right)));
        }
        if matches!(self.hand, Hand::Path(_) | Hand::Line(..)) {
            return self.let_go().or(Some(Intent::Handled));
        }
        match &self.hand {
            Hand::Stroke(..) => return self.end_stroke(Button::Primary),
            Hand::Piece(held) if held.landing().is_some() => return Some(self.put_down()),
            // It stays in hand where it cannot land.
            Hand::Piece(held)
                if !held.is_scripted() && held.place.is_some_and(|place| held.cells.first() != Some(&place)) =>
            {
                return None;
            }
            Hand::Piece(held) => return Some(self.tap_held(held.cells.first().map(|_| at))),
            _ => {}
        }
        board.find(at)?;
        match self.drag() {
            Some(Drag::Piece) if let Some(held) = Held::from_cell(&self.puzzle, board, at) => {
                self.hand = Hand::Piece(held.into())
            }
            Some(Drag::Swap) => return Some(self.select(at)),
            Some(Drag::Path) => self.hand = Hand::Path(vec![at]),
            Some(Drag::Shift) => self.hand = Hand::Line(at, None),
            Some(Drag::Piece | Drag::Paint | Drag::Swipe) | None => return self.tap(at),
        }
        Some(Intent::Handled)
    }
}

pub(crate) fn direction(key: Key) -> Option<Dir> {
    match key {
        Key::Left | Key::Char('a') => Some(Dir::Left),
        Key::Right | Key::Char('d') => Some(Dir::Right),
        Key::Up | Key::Char('w') => Some(Dir::Up),
        Key::Down | Key::Char('s') => Some(Dir::Down),
        _ => None,
    }
}
