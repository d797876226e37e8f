//! Declarations of a logic puzzle: its answers, its regions, and the function that states its constraints.

use rhai::{Array, Dynamic, Map};

use super::options::within;
use super::{Declarer, Draft};
use crate::engine::{Answers, Constraints, Rules, TileKind};
use crate::grid::{Layer, Tile};
use crate::logic::MAX_KINDS;
use crate::script::api::Api;
use crate::script::values::{self, list};
use crate::source::{Diagnostic, Diagnostics};

/// The kind of cell value that holds the pencil marks of a keypad.
const NOTES: &str = "notes";
/// With more answers than this beside the blank, tapping through them is tiresome.
const MOST_TAPPED: usize = 2;
const MAX_DIGITS: u32 = 35;
/// What the player writes, and what is given.
const DIGIT_TINTS: [[u8; 3]; 2] = [[0x7c, 0xc4, 0xff], [0xf6, 0xf3, 0xff]];

pub(super) fn register(api: &mut Api, declarer: &Declarer) {
    declarer.add(
        api,
        "digits(count: int) -> Array",
        "Declares the tiles \"1\", \"2\" and so on, up to 35, and returns their names. Their keys are the digits and then `A` to `Z`.",
        Draft::digits,
    );
    declarer.add(
        api,
        "answers(tiles: Array, options?: Map)",
        "The player writes these tiles in the cells that the level leaves empty. The others are given, and cannot be changed. Options:\n\
         - `blank`: a further tile, such as a cross, that an empty cell counts as. Without it, every cell must be filled.\n\
         - `keypad`: they are typed or picked from a keypad, and can be pencil marks. Otherwise a tap goes through them. By default there is a keypad for three or more.",
        Draft::answers,
    );
    declarer.add(
        api,
        "boxes(width: int, height: int)",
        "Divides the board into regions of this size, unless the level draws its own `regions`.",
        Draft::boxes,
    );
    declarer.add(
        api,
        "constraints(function: String, options?: Map)",
        "Names the function `fn name(g)` that [states the constraints](logic.md). With `answers`, it sees the level as it is drawn, and the game is won when all hold. \
         With these options, it tells instead what is true of the [hidden tiles](secrets.md#clues-to-hidden-tiles) at each point of play:\n\
         - `safe`: the hidden tile that hints and bots look for, and tap\n\
         - `flag`: a cover that the secondary tap puts on a hidden tile, and takes off, for no move",
        Draft::constraints,
    );
}

impl Draft {
    fn digits(&mut self, count: Dynamic) -> Result<Array, Diagnostic> {
        let what = "the number of digits";
        let count = within::<i64>(values::read(&count, what)?, what, 1..=MAX_DIGITS.into())? as u32;
        let keys = (1..=count).filter_map(|number| char::from_digit(number, MAX_DIGITS + 1));
        for (number, key) in (1..).zip(keys.map(|key| key.to_ascii_uppercase().to_string())) {
            let mut kind = TileKind { key: self.free_keys(&key, 1)?.pop(), ..TileKind::new(&format!("{number}")) };
            (kind.look.label, kind.look.is_text) = (Some(key), true);
            [kind.look.tint, kind.look.tint_in_place] = DIGIT_TINTS.map(Some);
            self.push_tile(kind)?;
        }
        Ok(list((1..=count).map(|number| number.to_string())))
    }

    fn answers(&mut self, tiles: Dynamic, options: Map) -> Result<(), Diagnostic> {
        let (mut names, mut options) =
            (values::read::<Vec<String>>(&tiles, "the answers")?, self.options("answers", options));
        let blank = options.get::<String>("blank");
        names.retain(|name| Some(name) != blank.as_ref());
        let notes = options.flag("keypad", names.len() > MOST_TAPPED).then_some(self.rules.cell_values.len());
        options.finish(&mut self.found);
        names.extend(blank.clone());
        within(names.len(), "the number of answers, with any blank,", 2..=MAX_KINDS)?;
        for (place, name) in names.iter().enumerate() {
            super::inputs::check_word(name, names[..place].iter())?;
        }
        if notes.is_some() {
            self.cell_value(NOTES, "".into(), Map::from([("show".into(), "marks".into())]))?;
        }
        (self.has_input, self.answers_place) = (true, self.place.clone());
        self.later(None, move |rules| {
            let tiles = names.iter().map(|name| rules.main_tile(name)).collect::<Result<Vec<Tile>, _>>()?;
            rules.inputs.answers = Some(Answers { blank: blank.and(tiles.last().copied()), tiles, notes });
            Ok(())
        });
        Ok(())
    }

    fn boxes(&mut self, width: Dynamic, height: Dynamic) -> Result<(), Diagnostic> {
        self.rules.boxes = Some((super::board::side(&width, "the width")?, super::board::side(&height, "the height")?));
        Ok(())
    }

    fn constraints(&mut self, function: Dynamic, options: Map) -> Result<(), Diagnostic> {
        let values::Function(function) = values::read(&function, "what states the constraints")?;
        let (mut options, place) = (self.options("constraints", options), self.place.clone());
        let [safe, flag] = ["safe", "flag"].map(|key| options.get::<String>(key));
        options.finish(&mut self.found);
        self.called.push((function.clone(), &["g"], place.clone()));
        self.later(None, move |rules| {
            let (safe, flag) = (safe.map(|name| rules.family(&name)), flag.map(|name| rules.tile(&name)));
            rules.constraints = Some(Constraints { function, safe: safe.transpose()?, flag: flag.transpose()?, place });
            Ok(())
        });
        Ok(())
    }

    /// What can be told only once every name is resolved.
    pub(super) fn check_logic(&self, found: &mut Diagnostics) {
        let (rules, has_answers) = (&self.rules, self.rules.inputs.answers.is_some());
        if has_answers && rules.constraints.is_none() && rules.hooks.iter().next().is_none() && !found.has_errors() {
            let warning = Diagnostic::warning("nothing says which `answers` are right, so the game cannot be won");
            found.push(
                warning
                    .at(self.answers_place.as_ref())
                    .help("add `constraints(\"rules\");`, and state them in `fn rules(g)`"),
            );
        }
        let Some(Constraints { safe, flag, place, .. }) = rules.constraints.as_ref().filter(|_| !found.has_errors())
        else {
            return;
        };
        let is_unhidden = |tile: Tile| rules.kind(tile).layer != Layer::Main || !rules.is_hidden(tile);
        let (message, help) = match (safe, flag) {
            _ if rules.tiles.len() > MAX_KINDS => {
                (format!("a game with constraints has at most {MAX_KINDS} kinds of tile"), "declare fewer")
            }
            (None, _) if !has_answers || flag.is_some() => (
                "the constraints need either `answers` to be about, or hidden tiles".to_owned(),
                "declare `answers([...])`, or name the hidden tile that is safe to tap, as in #{ safe: \"turf\" }",
            ),
            (Some(_), _) if has_answers => {
                ("`safe` and `answers` do not go together".to_owned(), "constraints are about one or the other")
            }
            (Some(safe), _) if safe.iter().any(is_unhidden) => (
                "`safe` must name a main tile that the player cannot tell from another".to_owned(),
                "give the other one the option `looks_like`",
            ),
            (_, &Some(flag)) if rules.kind(flag).layer != Layer::Cover => {
                ("a `flag` must be a cover".to_owned(), "declare it with `layer: \"cover\"`")
            }
            _ => return,
        };
        found.push(Diagnostic::error(message).at(place.as_ref()).help(help));
    }
}

/// Has one tile pass for another, which must be what it seems.
pub(super) fn disguise(rules: &mut Rules, number: usize, name: &str) -> Result<(), Diagnostic> {
    let (seen, own) = (rules.tile(name)?, Tile::new(number));
    let problem = if rules.kind(seen).layer != rules.kind(own).layer {
        "is on another layer"
    } else if seen == own || rules.kind(seen).looks_like.is_some() || rules.is_hidden(own) {
        "is itself in disguise, or this tile is another's"
    } else {
        rules.tiles[number].looks_like = Some(seen);
        return Ok(());
    };
    Err(Diagnostic::error(format!("`{}` cannot look like `{name}`, which {problem}", rules.name(own))))
}
