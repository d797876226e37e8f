//! An action in a player's words: what it does, and how to do it with the device in hand.

use super::Device;
use crate::engine::{Action, Line, Rules};
use crate::grid::Dir;
use crate::level::{Word, Words};
use crate::source::capitalised;

/// With no device it is only what to do, for a screen that lists its keys anyway.
pub(crate) fn advice(action: &Action, rules: &Rules, device: Option<Device>, words: &Words) -> String {
    let what = what_it_does(action, rules, words);
    match device.and_then(|device| control(action, rules, device, words)) {
        Some(how) => words.fill(Word::HowTo, &[("how", &how), ("what", &what)]),
        None => capitalised_first(&what),
    }
}

fn capitalised_first(text: &str) -> String {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    capitalised(first) + rest
}

pub(crate) fn arrow(dir: Dir) -> char {
    match dir {
        Dir::Up => '↑',
        Dir::Down => '↓',
        Dir::Left => '←',
        Dir::Right => '→',
    }
}

fn what_it_does(action: &Action, rules: &Rules, words: &Words) -> String {
    let named = |word, name: &str| words.fill(word, &[("name", &words.script(name, Some(1)).replace('_', " "))]);
    let towards = |word, dir: Dir, cells: i32| {
        let way =
            [Word::Up, Word::Down, Word::Left, Word::Right][Dir::ALL.iter().position(|&it| it == dir).unwrap_or(0)];
        words.count_and_fill(word, cells.into(), &[("way", words.get(way))])
    };
    let word = match action {
        &Action::Go(dir) => {
            return towards(if rules.inputs.sliding.is_some() { Word::ToSlide } else { Word::ToGo }, dir, 1);
        }
        &Action::Shift(line, by) => {
            let forwards = if let Line::Row(_) = line { Dir::Right } else { Dir::Down };
            return towards(Word::ToShift, if by > 0 { forwards } else { forwards.opposite() }, by.abs());
        }
        Action::Write(tile, _) | Action::Note(tile, _) if rules.keypad().is_some() => {
            return named(Word::ToWrite, tile);
        }
        Action::Use(name, _) => return named(Word::ToUse, name),
        Action::Press(name) => {
            let button = rules.inputs.buttons.iter().find(|button| button.name == *name);
            return named(Word::ToPress, button.map_or(name, |button| &button.label));
        }
        Action::Swap(..) => Word::ToSwap,
        Action::Path(_) => Word::ToJoin,
        Action::Drag(..) => Word::ToCarry,
        Action::Drop(..) => Word::ToDrop,
        Action::Tick(_) => Word::ToWait,
        Action::Tap(_) if rules.inputs.turns.is_some() => Word::ToTurn,
        Action::Tap(_) if rules.has_picks() => Word::ToPop,
        Action::Tap(_) if rules.safe_tiles().is_some() => Word::ToOpen,
        Action::AltTap(_) if rules.inputs.turns.is_some() => Word::ToTurnBack,
        Action::AltTap(_) if rules.flag().is_some() => Word::ToFlag,
        Action::AltTap(_) | Action::AltPaint(_) if rules.blank().is_some() => Word::ToCross,
        Action::Write(..) if is_secondary(action, rules) => Word::ToCross,
        Action::Write(..) | Action::Note(..) => Word::ToFill,
        Action::Tap(_) | Action::Paint(_) if rules.taps_write() => Word::ToFill,
        Action::Tap(_) | Action::Paint(_) => Word::ToPlay,
        Action::AltTap(_) | Action::AltPaint(_) => Word::ToPlayOther,
    };
    words.get(word).to_owned()
}

/// Whether it is made with the secondary tap.
pub(crate) fn is_secondary(action: &Action, rules: &Rules) -> bool {
    match action {
        Action::Write(tile, _) => rules.taps_write() && rules.blank().is_some_and(|blank| rules.name(blank) == tile),
        other => matches!(other, Action::AltTap(_) | Action::AltPaint(_)),
    }
}

fn control(action: &Action, rules: &Rules, device: Device, words: &Words) -> Option<String> {
    let key = |key: &str| Some(words.fill(Word::HowKey, &[("key", key)]));
    let word = match (action, device) {
        (Action::Tick(_) | Action::Use(..), _) | (Action::Press(_), Device::Keyboard) => return None,
        (Action::Write(name, _), Device::Keyboard) if rules.keypad().is_some() => {
            return key(&rules.kind(rules.tile(name).ok()?).key?.to_string());
        }
        (Action::Write(..) | Action::Note(..), _) if rules.keypad().is_some() => Word::HowKeypad,
        (Action::Go(_), Device::Touch) => Word::TouchSwipe,
        (&Action::Go(dir), _) => return key(&arrow(dir).to_string()),
        (_, Device::Keyboard) if is_secondary(action, rules) => return key("X"),
        (_, Device::Mouse) if is_secondary(action, rules) => Word::MouseSecondary,
        (_, Device::Touch) if is_secondary(action, rules) => Word::TouchHold,
        (_, Device::Keyboard) => Word::HowCursor,
        (Action::Swap(..) | Action::Path(_) | Action::Shift(..) | Action::Drag(..) | Action::Drop(..), _) => {
            Word::TouchDrag
        }
        (_, Device::Mouse) => Word::MouseClick,
        (_, Device::Touch) => Word::TouchTap,
    };
    Some(words.get(word).to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Level;

    #[test]
    fn an_action_is_told_for_the_device_in_hand() {
        for (level, action, device, told) in [
            ("mines", "alt 3,1", Some(Device::Mouse), "Right-click to flag the marked cell"),
            ("mines", "alt 3,1", Some(Device::Touch), "Long press to flag the marked cell"),
            ("mines", "alt 3,1", Some(Device::Keyboard), "Press X to flag the marked cell"),
            ("pipes", "alt 3,1", None, "Turn the marked tile back"),
            ("sokoban", "left", Some(Device::Mouse), "Press ← to move left"),
            ("2048", "up", Some(Device::Touch), "Swipe to move up"),
            ("shift", "shift column 2 -3", None, "Slide the marked line 3 cells up"),
            ("sudoku", "write 4 0,0", Some(Device::Touch), "Use the keypad to write 4 in the marked cell"),
            ("nonogram", "write cross 0,0", Some(Device::Mouse), "Right-click to cross out what is marked"),
        ] {
            let level = Level::open(level).unwrap();
            assert_eq!(advice(&action.parse().unwrap(), &level.puzzle.rules, device, level.words()), told);
        }
    }
}
