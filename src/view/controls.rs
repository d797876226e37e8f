//! Which control the pointer and the keyboard are on.

use super::{Button, InputEvent, Key, Point, Rect};

/// The controls of one screen, each known by an `Id`. Drawing a control [`add`](Self::add)s it, so
/// what can be pressed is exactly what was last drawn.
pub(crate) struct Controls<Id> {
    /// Each with the part of it that the pointer can reach.
    placed: Vec<(Id, Rect, Rect)>,
    pointer: Option<Point>,
    held: Option<Id>,
    focus: Option<Id>,
    /// The focus ring shows once a key has been used, and hides again on a click.
    keyboard: bool,
}

/// How a control should be drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ControlState {
    pub hovered: bool,
    pub pressed: bool,
    pub focused: bool,
}

impl<Id> Default for Controls<Id> {
    fn default() -> Self {
        Self { placed: Vec::new(), pointer: None, held: None, focus: None, keyboard: false }
    }
}

impl<Id: Copy + PartialEq> Controls<Id> {
    /// Forgets the last frame's controls.
    pub fn begin(&mut self) {
        self.placed.clear();
    }

    pub fn add(&mut self, id: Id, rect: Rect) -> ControlState {
        self.add_within(id, rect, rect)
    }

    /// Adds a control of a scrolling list, which the pointer reaches only inside `viewport`.
    pub fn add_within(&mut self, id: Id, rect: Rect, viewport: Rect) -> ControlState {
        let reachable = rect.intersection(viewport);
        self.placed.push((id, rect, reachable));
        let hovered = self.pointer.is_some_and(|pointer| reachable.contains(pointer));
        ControlState {
            hovered,
            pressed: hovered && self.held == Some(id),
            focused: self.keyboard && self.focused() == Some(id),
        }
    }

    /// The control that Enter would press: the first, until another is chosen.
    pub fn focused(&self) -> Option<Id> {
        self.focus.or(self.placed.first().map(|&(id, ..)| id))
    }

    pub fn focus(&mut self, id: Id) {
        self.focus = Some(id);
    }

    /// Shows or hides the focus ring, for a screen that was reached by keyboard or by pointer.
    pub fn show_focus(&mut self, keyboard: bool) {
        self.keyboard = keyboard;
    }

    /// The control on which the primary button went down, until it comes up.
    pub fn held(&self) -> Option<Id> {
        self.held
    }

    /// Lets go of the held control without pressing it.
    pub fn release(&mut self) {
        self.held = None;
    }

    pub fn at(&self, point: Point) -> Option<Id> {
        let mut front_first = self.placed.iter().rev();
        front_first.find(|(_, _, reachable)| reachable.contains(point)).map(|&(id, ..)| id)
    }

    pub fn rect(&self, id: Id) -> Option<Rect> {
        self.placed.iter().find(|(other, ..)| *other == id).map(|&(_, rect, _)| rect)
    }

    /// Follows pointer and keyboard, and returns the control that `input` presses. Arrows and Tab
    /// move the focus; Enter and Space press.
    pub fn input(&mut self, input: InputEvent) -> Option<Id> {
        let InputEvent::Key { key, modifiers, repeat } = input else {
            return self.pointer_input(input);
        };
        self.keyboard = true;
        let on_screen = self.placed.iter().position(|&(id, ..)| Some(id) == self.focused());
        let (index, count) = (on_screen.unwrap_or(0), self.placed.len());
        let &(current, from, _) = self.placed.get(index)?;
        let next = match key {
            Key::Enter | Key::Space if !repeat => return Some(current),
            Key::Tab if modifiers.shift => Some(self.placed[(index + count - 1) % count].0),
            Key::Tab => Some(self.placed[(index + 1) % count].0),
            Key::Home => Some(self.placed[0].0),
            Key::End => Some(self.placed[count - 1].0),
            Key::Left => self.nearest(from, Point::new(-1.0, 0.0)),
            Key::Right => self.nearest(from, Point::new(1.0, 0.0)),
            Key::Up => self.nearest(from, Point::new(0.0, -1.0)),
            Key::Down => self.nearest(from, Point::new(0.0, 1.0)),
            _ => None,
        };
        self.focus = next.or(Some(current));
        None
    }

    /// Like [`Self::input`], for a screen on which the keys mean something else.
    pub fn pointer_input(&mut self, input: InputEvent) -> Option<Id> {
        match input {
            InputEvent::PointerMoved(at) => self.pointer = Some(at),
            InputEvent::PointerDown(at, Button::Primary) => {
                (self.pointer, self.held, self.keyboard) = (Some(at), self.at(at), false);
                self.focus = self.held.or(self.focus);
            }
            InputEvent::PointerUp(at, Button::Primary) => {
                return self.held.take().filter(|&held| self.at(at) == Some(held));
            }
            InputEvent::PointerLeft => self.pointer = None,
            InputEvent::Focus(false) | InputEvent::PointerCancelled => self.held = None,
            _ => {}
        }
        None
    }

    /// The closest control wholly beyond `from` in `direction`, preferring those in line with it.
    fn nearest(&self, from: Rect, direction: Point) -> Option<Id> {
        let cost = |to: Rect| {
            let offset = to.centre() - from.centre();
            let gap_x = offset.x.abs() - (from.w + to.w) / 2.0;
            let gap_y = offset.y.abs() - (from.h + to.h) / 2.0;
            let (ahead, aside, drift) = match direction.x {
                0.0 => (gap_y, gap_x, to.x - from.x),
                _ => (gap_x, gap_y, to.y - from.y),
            };
            let onward = offset.x * direction.x + offset.y * direction.y > 0.0;
            let in_reach = direction.x == 0.0 || aside < 0.0;
            (onward && in_reach && ahead > -1.0).then(|| ahead + 0.1 * aside.max(0.0) + 0.01 * drift.abs())
        };
        let costs = self.placed.iter().filter_map(|&(id, rect, _)| Some((id, cost(rect)?)));
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// ```text
    /// a b c
    /// d e
    /// ```
    fn grid() -> Controls<char> {
        let mut controls = Controls::default();
        for (i, id) in ('a'..='e').enumerate() {
            controls.add(id, Rect::new((i % 3) as f32 * 50.0, (i / 3) as f32 * 50.0, 40.0, 40.0));
        }
        controls
    }

    fn pressed_after(keys: &[Key]) -> Option<char> {
        let mut controls = grid();
        for &key in keys {
            controls.input(InputEvent::key(key));
        }
        controls.input(InputEvent::key(Key::Enter))
    }

    #[test]
    fn arrows_move_to_the_neighbour_and_stop_at_the_edge() {
        assert_eq!(pressed_after(&[]), Some('a'));
        assert_eq!(pressed_after(&[Key::Right, Key::Down]), Some('e'));
        assert_eq!(pressed_after(&[Key::Right, Key::Right, Key::Down]), Some('e'));
        assert_eq!(pressed_after(&[Key::Left, Key::Up]), Some('a'));
        assert_eq!(pressed_after(&[Key::End, Key::Tab]), Some('a'));
    }

    #[test]
    fn a_click_counts_only_if_it_ends_where_it_began() {
        let (a, b) = (Point::new(5.0, 5.0), Point::new(55.0, 5.0));
        let mut controls = grid();
        controls.input(InputEvent::PointerDown(a, Button::Primary));
        assert_eq!(controls.input(InputEvent::PointerUp(b, Button::Primary)), None);
        controls.input(InputEvent::PointerDown(b, Button::Primary));
        assert_eq!(controls.input(InputEvent::PointerUp(b, Button::Primary)), Some('b'));
    }
}
