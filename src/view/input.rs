//! What the player does, as the window and the terminal both report it.

use super::Point;

/// What the player last pressed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Device {
    #[default]
    Mouse,
    Touch,
    Keyboard,
}

/// One event. Positions are in the canvas's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum InputEvent {
    PointerMoved(Point),
    PointerDown(Point, Button),
    PointerUp(Point, Button),
    /// The pointer left the window.
    PointerLeft,
    /// The press is over, and is no click.
    PointerCancelled,
    /// A finger has stayed where it came down. It is still down.
    LongPress(Point),
    /// Two fingers have moved: their middle `by` so much to `at`, and apart by the factor `scale`.
    Pinch {
        at: Point,
        by: Point,
        scale: f32,
    },
    /// `notches` is positive away from the player (and to the left), and fractional on a touchpad.
    Wheel {
        at: Point,
        notches: Point,
    },
    /// A key went down, or repeated while held.
    Key {
        key: Key,
        modifiers: Modifiers,
        repeat: bool,
    },
    /// The window gained or lost the keyboard.
    Focus(bool),
}

impl InputEvent {
    /// One press of a key with no modifier.
    pub fn key(key: Key) -> Self {
        Self::Key { key, modifiers: Modifiers::default(), repeat: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    Primary,
    Secondary,
    Middle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Left,
    Right,
    Up,
    Down,
    Enter,
    Space,
    Escape,
    Tab,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
    /// F1 is `Function(1)`.
    Function(u8),
    /// What the key types, in lower case.
    Char(char),
}

impl Key {
    /// For a key that types in another alphabet, the Latin letter in its place. `code` names the place, as in `KeyZ`.
    pub fn in_latin(self, code: &str) -> Self {
        const LAST_LATIN: char = '\u{24f}';
        let Self::Char(typed) = self else { return self };
        // The Greek layout has its question mark there.
        let is_foreign = typed > LAST_LATIN && typed.is_alphabetic() || (typed, code) == (';', "KeyQ");
        let letter = code.strip_prefix("Key").and_then(|letter| letter.to_ascii_lowercase().parse().ok());
        letter.filter(|_| is_foreign).map_or(self, Self::Char)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Modifiers {
    pub shift: bool,
    /// Control, or Command on a Mac.
    pub control: bool,
    pub alt: bool,
}
