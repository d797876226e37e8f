//! Declarations of what the player may do.

use rhai::{Dynamic, Map};

use super::{Declarer, Draft};
use crate::engine::{Booster, BoosterEffect, Button, Goal, Paths, Shifts, Sliding, Swaps, Walking, is_solvable};
use crate::grid::{Grid, Topology};
use crate::script::api::Api;
use crate::script::values::{self, keyword};
use crate::source::{Diagnostic, Location, Place, capitalised};

const MAX_BUTTONS: usize = 32;

pub(super) fn register(api: &mut Api, declarer: &Declarer) {
    declarer.add(
        api,
        "swaps(options?: Map)",
        "The player swaps two neighbours. Options: `must_match` (default true), `with_empty` (also with an empty cell), \
         `cursor` (1, or 2 for a keyboard cursor over two cells side by side).",
        Draft::swaps,
    );
    declarer.add(
        api,
        "shifts(options?: Map)",
        "The player rotates rows and columns. Option: `must_match` (default true).",
        Draft::shifts,
    );
    declarer.add(
        api,
        "paths(options: Map)",
        "Which dragged paths reach `on_path`. Options: `same_colour` allows only those over one colour. `length` (2 to 4) allows only those of \
         so many cells, and all of them are then listed as legal. `between` names a tile, and allows only those from one of it, over empty cells, to another like it. \
         Without either, or a `list` of the `input`, [only some are](scripts.md#legal-actions).",
        Draft::paths,
    );
    declarer.add(
        api,
        "slides(pieces: Array, options?: Map)",
        "Arrows and taps slide these tiles into the one empty cell, until they are in this order. They start shuffled, and always solvable. \
         Options: `order` is a start in reading order, with each piece by its number from 1 and 0 for the empty cell. \
         `order_param` names the param that `order` comes from, which the Shuffle button empties. \
         `picture_param` names the param that takes a picture that the player loads. By default they are any params called `order` and `picture`.",
        Draft::slides,
    );
    declarer.add(
        api,
        "picture(name: String, options?: Map)",
        "A picture that takes the board's place at a win, and is cut up over any sliding pieces: a bundled one's name, or a file. Option: `numbers` shows the pieces' labels at the start.",
        Draft::picture,
    );
    declarer.add(
        api,
        "walks(tile: String, options?: Map)",
        "The directions move this tile. Other main tiles block it, unless they are `pushable` or have `pickup` or `opens_with`. \
         Option: `push`, how many in a row it can push (default 1).",
        Draft::walks,
    );
    declarer.add(
        api,
        "button(name: String, options?: Map)",
        "A button that calls `on_button`. Options: `label`, `key` (a character that presses it, or \"space\"; it wins over the [window's own use](playing.md) of that key), `tile` (shown on it), `free` (pressing it is no move).",
        Draft::button,
    );
    declarer.add(
        api,
        "booster(name: String, options: Map)",
        "Help that a level may grant under `[boosters]`; using one is no move. Options: either `blast` (fires where the player points) \
         or `does` (\"swap\" or \"shuffle\"); `sprite`, `tint`, `label` and `help` as for a tile.",
        Draft::booster,
    );
}

impl Draft {
    fn swaps(&mut self, options: Map) -> Result<(), Diagnostic> {
        let mut options = self.options("swaps", options);
        self.rules.inputs.swaps =
            Some(Swaps { must_match: options.flag("must_match", true), with_empty: options.flag("with_empty", false) });
        self.rules.presentation.wide_cursor = options.within("cursor", 1..=2_i64) == Some(2);
        options.finish(&mut self.found);
        Ok(())
    }

    fn shifts(&mut self, options: Map) -> Result<(), Diagnostic> {
        let mut options = self.options("shifts", options);
        self.rules.inputs.shifts = Some(Shifts { must_match: options.flag("must_match", true) });
        options.finish(&mut self.found);
        Ok(())
    }

    fn paths(&mut self, options: Map) -> Result<(), Diagnostic> {
        let mut options = self.options("paths", options);
        self.rules.inputs.paths = Paths {
            same_colour: options.flag("same_colour", false),
            length: options.within("length", 2..=4_i64).map(|length| length as usize),
            between: None,
        };
        if let Some(name) = options.get::<String>("between") {
            self.later(options.place("between"), move |rules| {
                rules.family(&name).map(|tiles| rules.inputs.paths.between = Some(tiles))
            });
        }
        options.finish(&mut self.found);
        Ok(())
    }

    fn slides(&mut self, pieces: Dynamic, options: Map) -> Result<(), Diagnostic> {
        let grid = self.grid.filter(|grid| grid.topology == Topology::Square && grid.width.min(grid.height) >= 2);
        let grid = grid.ok_or_else(|| {
            Diagnostic::error("`slides` comes after `grid`, and needs square cells and a board of at least 2x2")
        })?;
        let names: Vec<String> = values::read(&pieces, "the pieces")?;
        if names.len() + 1 != grid.area() || (1..names.len()).any(|i| names[..i].contains(&names[i])) {
            let needed = grid.area() - 1;
            return Err(Diagnostic::error(format!(
                "a {}x{} board needs {needed} different pieces",
                grid.width, grid.height
            )));
        }
        let mut options = self.options("slides", options);
        let order = options.parsed("order", |order: Vec<i64>| {
            let value = toml::Value::from(order.clone());
            checked_order(&order, grid).map_err(|error| error.at(self.setting_of(&value).flatten().as_ref()))
        });
        let [order_param, picture_param] = [("order_param", "order"), ("picture_param", "picture")]
            .map(|(key, default)| options.parsed(key, |name| self.known_param(name)).or(Some(default.to_owned())));
        (self.rules.presentation.order_param, self.rules.presentation.picture_param) = (order_param, picture_param);
        options.finish(&mut self.found);
        self.later(None, move |rules| {
            let pieces = names.iter().map(|name| rules.main_tile(name)).collect::<Result<_, _>>()?;
            rules.inputs.sliding = Some(Sliding { pieces, order: order.flatten() });
            rules.goals.push(Goal::InOrder);
            Ok(())
        });
        Ok(())
    }

    fn known_param(&self, name: String) -> Result<String, Diagnostic> {
        if self.params.iter().any(|param| param.name == name) {
            return Ok(name);
        }
        let error = Diagnostic::error(format!("there is no param `{name}` so far"));
        Err(error.help(format!("declare it first, as in param(\"{name}\", ...)")))
    }

    /// If a param was set to this value, where: in the level, or nowhere if it was typed.
    fn setting_of(&self, value: &toml::Value) -> Option<Option<Place>> {
        let set = self
            .params
            .iter()
            .filter(|param| param.value == *value)
            .find_map(|param| self.script.settings.get(&param.name));
        set.map(|setting| setting.place.clone())
    }

    /// A file that the player or the level chose may be anywhere. If it is no picture, the screen says so.
    fn picture(&mut self, name: &str, options: Map) -> Result<(), Diagnostic> {
        let mut options = self.options("picture", options);
        self.rules.presentation.numbers = options.flag("numbers", false);
        options.finish(&mut self.found);
        let bundled = Location::bundled(&format!("assets/pictures/{name}.svg"));
        self.rules.presentation.picture = match self.setting_of(&name.into()) {
            _ if name.is_empty() => None,
            _ if bundled.is_file() => Some(bundled),
            Some(Some(place)) => Some(place.source.location.beside(name)),
            Some(None) => Some(Location::disk(name.as_ref())),
            None => self.image("pictures", name)?,
        };
        Ok(())
    }

    fn walks(&mut self, tile: &str, options: Map) -> Result<(), Diagnostic> {
        let mut options = self.options("walks", options);
        let strength = options.within("push", 0..=1024_i64).unwrap_or(1) as usize;
        options.finish(&mut self.found);
        self.has_input = true;
        let name = tile.to_owned();
        self.later(None, move |rules| {
            let walker = rules.main_tile(&name)?;
            if rules.kind(walker).is_body {
                let error = Diagnostic::error(format!("a walker takes one cell, but `{name}` is a piece"));
                return Err(error.help("move a piece with `g.push`, in `on_direction`"));
            }
            rules.inputs.walking = Some(Walking { walker, strength });
            Ok(())
        });
        Ok(())
    }

    fn button(&mut self, name: &str, options: Map) -> Result<(), Diagnostic> {
        let buttons = &self.rules.inputs.buttons;
        check_name(name, buttons.iter().map(|button| &button.name))?;
        let (number, mut options) = (buttons.len(), self.options("button", options));
        let key = options.parsed("key", |text: String| {
            let key = if text.eq_ignore_ascii_case("space") { Ok(' ') } else { text.to_lowercase().parse::<char>() };
            key.map_err(|_| {
                Diagnostic::error("a button's key must be one character, or \"space\"")
                    .help("the arrows call `on_direction`, and need no button")
            })
        });
        let label = options.get("label").unwrap_or_else(|| capitalised(&name.replace('-', " ")));
        self.rules.inputs.buttons.push(Button {
            name: name.to_owned(),
            label,
            key,
            tile: None,
            free: options.flag("free", false),
        });
        if let Some(tile) = options.get::<String>("tile") {
            self.later(options.place("tile"), move |rules| {
                rules.tile(&tile).map(|tile| rules.inputs.buttons[number].tile = Some(tile))
            });
        }
        options.finish(&mut self.found);
        Ok(())
    }

    fn booster(&mut self, name: &str, options: Map) -> Result<(), Diagnostic> {
        check_name(name, self.rules.inputs.boosters.iter().map(|booster| &booster.name))?;
        let mut options = self.options("booster", options);
        let swaps = options.parsed("does", |word: String| {
            keyword(&word, "what a booster does", &[("swap", true), ("shuffle", false)])
        });
        let (blast, look) = (self.blast_option(&mut options), self.looks(&mut options, 1).remove(0));
        let help = options.get("help");
        options.finish(&mut self.found);
        let effect = match (blast, swaps) {
            (Some(blast), None) => BoosterEffect::Blast(blast),
            (None, Some(true)) => BoosterEffect::Swap,
            (None, Some(false)) => BoosterEffect::Shuffle,
            _ => return Err(Diagnostic::error("a booster needs either `blast` or `does`")),
        };
        self.rules.inputs.boosters.push(Booster { name: name.to_owned(), effect, look, help });
        Ok(())
    }
}

/// Of a button, a booster or a tray.
pub(super) fn check_name<'a>(name: &str, taken: impl ExactSizeIterator<Item = &'a String>) -> Result<(), Diagnostic> {
    match taken.len() == MAX_BUTTONS {
        true => Err(Diagnostic::error(format!("the name `{name}` is past the limit of {MAX_BUTTONS}"))),
        false => check_word(name, taken),
    }
}

/// For a name that is a word of an action's text.
pub(super) fn check_word<'a>(name: &str, mut taken: impl Iterator<Item = &'a String>) -> Result<(), Diagnostic> {
    super::check_length(name)?;
    let problem = if !name.chars().all(|c| c.is_alphanumeric() || "_-:+".contains(c)) {
        "must be one word, of letters, digits, `_` and `-`"
    } else if taken.any(|other| other == name) {
        "is declared twice"
    } else {
        return Ok(());
    };
    Err(Diagnostic::error(format!("the name `{name}` {problem}")))
}

fn checked_order(order: &[i64], grid: Grid) -> Result<Option<Vec<usize>>, Diagnostic> {
    let mut sorted = order.to_vec();
    sorted.sort_unstable();
    if order.is_empty() {
        return Ok(None);
    }
    if !sorted.into_iter().eq(0..grid.area() as i64) {
        let (width, height, last) = (grid.width, grid.height, grid.area() - 1);
        return Err(Diagnostic::error(format!(
            "on a {width}x{height} board the order must have each number from 0 to {last} once"
        )));
    }
    let order: Vec<usize> = order.iter().map(|&piece| piece as usize).collect();
    match is_solvable(&order, grid.width as usize) {
        true => Ok(Some(order)),
        false => Err(Diagnostic::error("this order is unsolvable: no slides can sort it")
            .help("exchange any two pieces other than 0")),
    }
}
