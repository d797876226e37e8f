//! The controls of a game, as its help lists them.

use super::Scene;
use super::gesture::{Drag, Tool};
use crate::engine::{Input, Puzzle, Rules};
use crate::grid::Topology;
use crate::level::{Level, Word, Words};
use crate::source::capitalised;
use crate::view::Device;

/// What to press, and what it does.
pub(crate) type Bindings = Vec<(String, String)>;

/// The keys that play the game, in a window or a terminal.
pub(crate) fn game_keys(level: &Level) -> Bindings {
    let (puzzle, words) = (&*level.puzzle, level.words());
    let (rules, drags) = (&puzzle.rules, Drag::all_of(puzzle));
    let (goes, taps, walks) =
        (puzzle.takes(Input::Direction), puzzle.takes(Input::Tap), rules.inputs.walking.is_some());
    let has_cursor = taps || walks || drags.len() > 1 || puzzle.takes(Input::AltTap);
    let mut rows = vec![
        (true, Word::KeyArrows, if goes { Word::DoMove } else { Word::DoCursor }),
        (goes && has_cursor, Word::KeyShiftArrows, Word::DoCursor),
    ];
    rows.extend(drags.iter().filter_map(|drag| {
        let does = match drag {
            Drag::Swap if rules.presentation.wide_cursor => Word::DoSwap,
            Drag::Swap if rules.topology == Topology::Hex => Word::DoPickPair,
            Drag::Swap => Word::DoPickTile,
            Drag::Path => Word::DoPath,
            Drag::Shift => Word::DoShift,
            Drag::Piece => Word::DoCarry,
            Drag::Paint | Drag::Swipe => return None,
        };
        Some((true, Word::KeySpaceEnter, does))
    }));
    let is_dragged = drags.iter().any(|drag| !matches!(drag, Drag::Paint | Drag::Swipe));
    rows.extend([
        (taps, if is_dragged { Word::KeySpaceTwice } else { Word::KeySpaceEnter }, tap_does(rules, Word::DoTap)),
        (puzzle.takes(Input::Drop), Word::KeySpaceEnter, Word::DoDrop),
        (walks && !taps, Word::KeySpaceEnter, Word::DoWalk),
        (puzzle.takes(Input::AltTap), Word::KeySecondary, secondary_does(rules)),
    ]);
    let mut keys = worded(rows, words);
    keys.extend(keypad_keys(puzzle, words));
    keys.extend(drags.contains(&Drag::Paint).then(|| ("V".to_owned(), words.get(Word::DoStroke).to_owned())));
    keys.extend((drags.len() > 1).then(|| ("Tab".to_owned(), words.get(Word::DoChangeDrag).to_owned())));

    let named = |(tool, key): (Tool, Option<char>)| Some((key_name(key?, words), tool_name(tool, puzzle, words)));
    let others = Tool::all_of(puzzle).into_iter().filter(|(tool, _)| !matches!(tool, Tool::Answer(_) | Tool::Erase));
    let (slots, tools): (Vec<_>, Vec<_>) = others.partition(|(tool, _)| matches!(tool, Tool::Slot(_)));
    let (slots, tools): (Bindings, Bindings) =
        (slots.into_iter().filter_map(named).collect(), tools.into_iter().filter_map(named).collect());
    keys.extend(
        slots
            .first()
            .map(|(_, does)| (Vec::from_iter(slots.iter().map(|(key, _)| key.as_str())).join(", "), does.clone())),
    );
    let allowed = |is_allowed: bool, key: &str, word| is_allowed.then(|| (key.to_owned(), words.get(word).to_owned()));
    let (undoes, hints) = (level.player.undos != Some(0), level.player.hints != Some(0));
    let history = [allowed(undoes, "Z", Word::Undo), allowed(undoes, "Y", Word::Redo)];
    let others = [allowed(hints, "H", Word::Hint), allowed(true, "R", Word::Restart)];
    let common = [history, others].map(|row| row.into_iter().flatten().collect::<Bindings>());
    for row in tools.chunks(3).chain(common.iter().map(Vec::as_slice)).filter(|row| !row.is_empty()) {
        let (row_keys, names): (Vec<_>, Vec<_>) = row.iter().cloned().unzip();
        keys.push((row_keys.join(", "), names.join(", ")));
    }
    keys
}

/// Those of the device that the player is using.
pub(super) fn controls(scene: &Scene, device: Device) -> Bindings {
    if device == Device::Keyboard { window_keys(scene) } else { gestures(scene, device == Device::Touch) }
}

fn window_keys(scene: &Scene) -> Bindings {
    let (level, rules, words) = (&scene.level, &scene.level.puzzle.rules, scene.level.words());
    let optional = [
        (rules.inputs.sliding.is_some(), "M, N", Word::DoShuffle),
        (level.picture_param().is_some(), "O", Word::LoadPicture),
        (rules.presentation.sizes.is_some(), "[ ]", Word::DoResize),
        (scrolls(scene), words.get(Word::KeyZoom), Word::DoZoom),
        (scrolls(scene), words.get(Word::KeyControlArrows), Word::DoLook),
    ];
    let own = optional.into_iter().filter(|&(applies, ..)| applies);
    game_keys(level).into_iter().chain(own.map(|(_, key, does)| (key.to_owned(), words.get(does).to_owned()))).collect()
}

fn gestures(scene: &Scene, is_touched: bool) -> Bindings {
    let [tap, secondary] =
        if is_touched { [Word::TouchTap, Word::TouchHold] } else { [Word::MouseClick, Word::MouseSecondary] };
    let puzzle = &scene.level.puzzle;
    let (taps, walks) = (puzzle.takes(Input::Tap), puzzle.rules.inputs.walking.is_some());
    let dragged = Drag::all_of(puzzle).into_iter().map(|drag| match drag {
        Drag::Swap => (true, Word::TouchDrag, Word::DoSwapNeighbour),
        Drag::Path => (true, Word::TouchDrag, Word::DoJoin),
        Drag::Shift => (true, Word::TouchDrag, Word::DoSlideLine),
        Drag::Piece => (true, Word::TouchDrag, Word::DoMovePiece),
        Drag::Paint => (true, Word::TouchDrag, Word::DoPaint),
        Drag::Swipe => (true, if is_touched { Word::TouchSwipe } else { Word::TouchDrag }, Word::DoMove),
    });
    let others = [
        (puzzle.takes(Input::Drop), Word::TouchDrag, Word::DoDrop),
        (taps, tap, tap_does(&puzzle.rules, Word::DoPlayCell)),
        (puzzle.rules.keypad().is_some(), tap, Word::DoChoose),
        (walks && !taps, tap, Word::DoWalkThere),
        (puzzle.takes(Input::AltTap), secondary, secondary_does(&puzzle.rules)),
        (!is_touched && puzzle.takes(Input::Direction), Word::KeyArrows, Word::DoMove),
        (scrolls(scene) && is_touched, Word::TouchPinch, Word::DoPinch),
        (scrolls(scene) && !is_touched, Word::MouseWheel, Word::DoZoom),
        (scrolls(scene) && !is_touched, Word::MouseSecondaryDrag, Word::DoLook),
    ];
    worded(dragged.chain(others), scene.level.words())
}

fn keypad_keys(puzzle: &Puzzle, words: &Words) -> Bindings {
    let answers = Tool::all_of(puzzle).into_iter().filter(|(tool, _)| matches!(tool, Tool::Answer(_)));
    let keys = Vec::from_iter(answers.filter_map(|(_, key)| Some(key_name(key?, words))));
    let listed = match &keys[..] {
        [] => return Bindings::new(),
        [first, _, _, _, .., last] => format!("{first} … {last}"),
        few => few.join(", "),
    };
    [vec![(listed, words.get(Word::DoWrite).to_owned())], worded([(true, Word::KeyErase, Word::Erase)], words)].concat()
}

fn tap_does(rules: &Rules, otherwise: Word) -> Word {
    match () {
        () if rules.inputs.turns.is_some() => Word::DoTurn,
        () if rules.taps_write() => Word::DoFill,
        () => otherwise,
    }
}

fn secondary_does(rules: &Rules) -> Word {
    match () {
        () if rules.flag().is_some() => Word::DoFlag,
        () if rules.taps_write() && rules.blank().is_some() => Word::DoBlank,
        () => Word::DoSecondary,
    }
}

pub(super) fn tool_name(tool: Tool, puzzle: &Puzzle, words: &Words) -> String {
    let name = match tool {
        Tool::Button(number) => &puzzle.rules.inputs.buttons[number].label,
        Tool::Booster(number) => &puzzle.rules.inputs.boosters[number].name,
        Tool::Answer(tile) => puzzle.rules.name(tile),
        Tool::Slot(_) => return words.get(Word::TakePiece).to_owned(),
        Tool::Erase => return words.get(Word::Erase).to_owned(),
        Tool::Pencil => return words.get(Word::Pencil).to_owned(),
    };
    capitalised(words.script(name, Some(1)))
}

pub(super) fn key_name(key: char, words: &Words) -> String {
    if key == ' ' { words.get(Word::KeySpace).to_owned() } else { key.to_uppercase().to_string() }
}

fn scrolls(scene: &Scene) -> bool {
    scene.level.view.is_some() && !scene.level.hides_the_rest() || scene.minimap.is_some()
}

/// The rows that apply.
fn worded(rows: impl IntoIterator<Item = (bool, Word, Word)>, words: &Words) -> Bindings {
    let applying = rows.into_iter().filter(|&(applies, ..)| applies);
    applying.map(|(_, key, does)| (words.get(key).to_owned(), words.get(does).to_owned())).collect()
}
