//! Declarations of the board, its clock, its counters and how it is won.

use rhai::{Dynamic, Map};

use super::options::within;
use super::pieces::destination;
use super::{Declarer, Draft};
use crate::engine::{
    Chance, ChangingGravity, Counter, Family, Goal, GravityChange, MAX_SIDE, OwnGoal, Rules, Scoring, StatedGoal,
    WhenStuck,
};
use crate::grid::{Dir, Grid, Topology};
use crate::script::api::Api;
use crate::script::errors::{Fallible, raise};
use crate::script::values::{self, direction, keyword};
use crate::source::{Diagnostic, capitalised};

const MAX_COUNTERS: usize = 256;

pub(super) fn register(api: &mut Api, declarer: &Declarer) {
    declarer.add(
        api,
        "grid(width: int, height: int, options?: Map) -> Size",
        "The default size. It returns the size in force, for a level's `size` or `map` wins. Options: `shape` (\"square\" or \"hex\"), \
         `sizes` (the least and greatest side, as in `[2, 10]`; the player can then choose in the window).",
        Draft::declare_grid,
    );
    api.module.set_custom_type::<Grid>("Size");
    api.add_plain("size.width -> int", "The number of columns. `size[0]` is the same.", |grid: &mut Grid| {
        i64::from(grid.width)
    })
    .add_plain("size.height -> int", "The number of rows. `size[1]` is the same.", |grid: &mut Grid| {
        i64::from(grid.height)
    })
    .unlisted("index$get$", |grid: &mut Grid, index: i64| -> Fallible<i64> {
        Ok([grid.width, grid.height][within(index, "the index of a size", 0..=1).map_err(raise)? as usize].into())
    });
    declarer.add(
        api,
        "gravity(dir: String, options?: Map)",
        "Tiles fall \"down\", \"up\", \"left\" or \"right\". Options:\n\
         - `diagonal` (default true) lets them slide into cells that an obstacle cuts off\n\
         - `rises_with`: a counter of the rows at the bottom that are [under water](elements.md#gravity-that-changes), where tiles float up\n\
         - `turns_with`: a counter, for each of which gravity turns a quarter clockwise",
        Draft::gravity,
    );
    declarer.add(
        api,
        "refill(options?: Map)",
        "New tiles enter. Option: `chance` (default 1) that an empty entry cell gets one, per step.",
        Draft::refill,
    );
    declarer.add(
        api,
        "real_time(milliseconds: int)",
        "The board takes one step per tick of this length, and does not wait for moves.",
        Draft::real_time,
    );
    declarer.add(
        api,
        "when_stuck(what: String)",
        "With no legal action on a resting board: \"shuffle\", \"lose\" or \"wait\" (the default).",
        Draft::when_stuck,
    );
    declarer.add(
        api,
        "counter(name: String, start: int, options?: Map)",
        "A whole number in the state. `score` always exists and may be declared again. Options: `per_move`, `per_tick`, `lose_at`, \
         `label` (its name on the screen), `show` (default true), [`secret`](secrets.md).",
        Draft::counter,
    );
    declarer.add(
        api,
        "scoring(options: Map)",
        "Options: `cascade` (the share of a group's score that each wave after the first adds, as in 0.5), \
         `blasted` (points for each tile that a blast hits), `dropped` (points for each cell that is dropped from a tray), `move_left` (points for each move left at a win).",
        Draft::scoring,
    );
    declarer.add(
        api,
        "win_when(options: Map)",
        "A goal of every level, in one of these forms:\n\
         - `#{ every: \"goal\", has: \"crate\" }`: each cell with the first tile also has the second, on another layer\n\
         - `#{ piece: \"taxi\", at: \"right\" }`: a tile or a piece is at an edge, a corner such as \"top left\", the middle of an edge such as \"bottom centre\", or the \"centre\"\n\
         - `#{ joined: \"spring\" }`: every tile with ends is connected to one of these, and no end is loose\n\
         - `#{ clear: \"turf\" }`: none of this tile is left\n\
         - `#{ spread: \"moss\" }`: every cell has this floor, but for those with an obstacle that never goes\n\
         - `#{ left: \"name\" }`: a function `fn name(g)` returns [how much is left](elements.md#a-goal-of-the-scripts-own), and 0 meets it. `label` and `tile` say how it is shown.",
        Draft::win_when,
    );
    declarer.add(
        api,
        "goal_text(text: String, options?: Map)",
        "What `is_won` asks for, in a few words that stand beside the board. Without it they are the first sentence of the script's opening comment. \
         Option: `tile`, which is shown with them.",
        Draft::goal_text,
    );
}

/// Of a board, or of a part of one.
pub(super) fn side(value: &Dynamic, what: &str) -> Result<i32, Diagnostic> {
    within(values::read(value, what)?, what, 1..=i64::from(MAX_SIDE)).map(|side| side as i32)
}

impl Draft {
    fn declare_grid(&mut self, width: Dynamic, height: Dynamic, options: Map) -> Result<Grid, Diagnostic> {
        let own = (side(&width, "the width")?, side(&height, "the height")?);
        let mut options = self.options("grid", options);
        let shapes = [("square", Topology::Square), ("hex", Topology::Hex)];
        let topology = options
            .parsed("shape", |word: String| keyword(&word, "a shape of cell", &shapes))
            .unwrap_or(self.rules.topology);
        let sizes = options.parsed("sizes", |sides: Vec<i64>| match sides[..] {
            [least, most] if 1 <= least && least <= most && most <= MAX_SIDE.into() => Ok(least as i32..=most as i32),
            _ => Err(Diagnostic::error("`sizes` must be the least and the greatest side, as in [2, 10]")),
        });
        options.finish(&mut self.found);
        let ((width, height), place) = self.script.size.clone().unwrap_or((own, None));
        if let Some(sizes) = sizes.as_ref().filter(|sizes| !sizes.contains(&width) || !sizes.contains(&height)) {
            let message = format!(
                "the board is {width}x{height}, but this game's sides are from {} to {}",
                sizes.start(),
                sizes.end()
            );
            return Err(Diagnostic::error(message).at(place.as_ref()));
        }
        (self.rules.topology, self.rules.presentation.sizes) = (topology, sizes);
        Ok(*self.grid.insert(Grid { width, height, topology }))
    }

    fn gravity(&mut self, dir: &str, options: Map) -> Result<(), Diagnostic> {
        let mut options = self.options("gravity", options);
        self.rules.falls_straight = !options.flag("diagonal", true);
        let changes = [("rises_with", GravityChange::Rises), ("turns_with", GravityChange::Turns)];
        let changes = changes.map(|(key, change)| Some((options.get::<String>(key)?, change, options.place(key))));
        options.finish(&mut self.found);
        let dir = direction(dir)?;
        self.rules.gravity = Some(dir);
        match changes {
            [Some(_), Some(_)] => {
                return Err(Diagnostic::error("gravity has `rises_with` or `turns_with`, but not both"));
            }
            [Some(_), _] if dir != Dir::Down => {
                return Err(Diagnostic::error("water rises only where gravity is \"down\""));
            }
            [Some((name, change, place)), _] | [_, Some((name, change, place))] => self.later(place, move |rules| {
                rules.counter(&name).map(|counter| rules.changing_gravity = Some(ChangingGravity { counter, change }))
            }),
            // The last declaration holds.
            [None, None] => self.later(None, |rules| {
                rules.changing_gravity = None;
                Ok(())
            }),
        }
        self.later(None, move |rules| match rules.topology == Topology::Hex && !dir.is_vertical() {
            true => Err(Diagnostic::error("on hexagons, gravity is \"down\" or \"up\"")),
            false => Ok(()),
        });
        Ok(())
    }

    fn refill(&mut self, options: Map) -> Result<(), Diagnostic> {
        let mut options = self.options("refill", options);
        self.rules.refill = Chance::new(options.within("chance", 0.0..=1.0).unwrap_or(1.0));
        options.finish(&mut self.found);
        Ok(())
    }

    fn real_time(&mut self, milliseconds: Dynamic) -> Result<(), Diagnostic> {
        let what = "the length of a tick in milliseconds";
        self.rules.real_time = Some(within::<i64>(values::read(&milliseconds, what)?, what, 1..=60_000)? as u32);
        Ok(())
    }

    fn when_stuck(&mut self, what: &str) -> Result<(), Diagnostic> {
        let choices = [("shuffle", WhenStuck::Shuffle), ("lose", WhenStuck::Lose), ("wait", WhenStuck::Wait)];
        self.rules.when_stuck = keyword(what, "a thing to do when stuck", &choices)?;
        Ok(())
    }

    fn counter(&mut self, name: &str, start: Dynamic, options: Map) -> Result<(), Diagnostic> {
        super::check_length(name)?;
        let mut options = self.options("counter", options);
        let label = options.get("label").unwrap_or_else(|| capitalised(&name.replace('-', " ")));
        let is_shown = options.get("show");
        let is_secret = super::memory::secret(&mut options, is_shown == Some(true) || name == "score");
        let counter = Counter {
            name: name.to_owned(),
            start: values::read(&start, "a counter's start")?,
            per_move: options.get("per_move").unwrap_or(0),
            per_tick: options.get("per_tick").unwrap_or(0),
            lose_at: options.get("lose_at"),
            label: is_shown.unwrap_or(!is_secret).then_some(label),
            is_secret,
        };
        options.finish(&mut self.found);
        self.has_score |= name == "score";
        match self.rules.counter(name) {
            Ok(id) => self.rules.counters[id] = counter,
            Err(_) if self.rules.counters.len() == MAX_COUNTERS => {
                return Err(Diagnostic::error(format!("the script passed the limit of {MAX_COUNTERS} counters")));
            }
            Err(_) => self.rules.counters.push(counter),
        }
        Ok(())
    }

    fn scoring(&mut self, options: Map) -> Result<(), Diagnostic> {
        let (mut options, old) = (self.options("scoring", options), self.rules.scoring);
        self.rules.scoring = Scoring {
            cascade_permille: options
                .within("cascade", 0.0..=1000.0)
                .map_or(old.cascade_permille, |share: f64| (share * 1000.0).round() as i64),
            per_blasted: options.get("blasted").unwrap_or(old.per_blasted),
            per_dropped: options.get("dropped").unwrap_or(old.per_dropped),
            per_move_left: options.get("move_left").unwrap_or(old.per_move_left),
        };
        options.finish(&mut self.found);
        Ok(())
    }

    fn win_when(&mut self, options: Map) -> Result<(), Diagnostic> {
        let mut options = self.options("win_when", options);
        let names: Option<(String, String)> = options.get("every").zip(options.get("has"));
        let (piece, at) = (options.get::<String>("piece"), options.parsed("at", |text: String| destination(&text)));
        let [joined, clear, spread] = ["joined", "clear", "spread"].map(|key| options.get::<String>(key));
        let own = self.function_option(&mut options, "left", &["g"]).map(|function| {
            let label = options.get("label").unwrap_or_else(|| capitalised(&function.replace('_', " ")));
            (function, label, options.get::<String>("tile"))
        });
        let known = self.found.iter().count();
        options.finish(&mut self.found);
        let arrival = piece.zip(at);
        let forms =
            [names.is_some(), arrival.is_some(), joined.is_some(), clear.is_some(), spread.is_some(), own.is_some()];
        if forms.into_iter().filter(|&is_given| is_given).count() != 1 {
            let error = Diagnostic::error("`win_when` needs two tiles, as in #{ every: \"goal\", has: \"crate\" }");
            let error = error.help("or else `piece` and `at`, `joined`, `clear`, `spread` or `left`");
            return if self.found.iter().count() > known { Ok(()) } else { Err(error) };
        }
        if let Some((every, has)) = names {
            self.win_together(every, has);
        } else if let Some((piece, at)) = arrival {
            self.add_goal(move |rules| {
                let piece = Family::named(&piece, rules)?;
                rules.of_main_layer(piece.head).map(|_| Goal::Arrive { piece: piece.into(), at })
            });
        } else if let Some(name) = clear {
            self.add_goal(move |rules| rules.family(&name).map(|tiles| Goal::Clear { name, tiles }));
        } else if let Some(name) = spread {
            self.add_goal(move |rules| Goal::spread(&name, rules));
        } else if let Some(source) = joined {
            self.add_goal(move |rules| match rules.tiles.iter().any(|kind| kind.has_ends) {
                true => Ok(Goal::Joined { source: Family::named(&source, rules)?.into() }),
                false => Err(Diagnostic::error("no tile has ends to join").help("declare one with `joins: \"ends\"`")),
            });
        } else if let Some((function, label, picture)) = own {
            self.add_goal(move |rules| {
                let picture = picture.map(|name| Family::named(&name, rules)).transpose()?.map(|family| family.head);
                Ok(Goal::Own(OwnGoal { function, number: rules.own_goals().count(), label, picture }.into()))
            });
        }
        Ok(())
    }

    fn goal_text(&mut self, text: &str, options: Map) -> Result<(), Diagnostic> {
        let mut options = self.options("goal_text", options);
        let (text, picture, place) = (text.to_owned(), options.get::<String>("tile"), options.place("tile"));
        options.finish(&mut self.found);
        self.later(place, move |rules| {
            let picture = picture.map(|name| Family::named(&name, rules)).transpose()?.map(|family| family.head);
            rules.presentation.goal = Some(StatedGoal { text, picture });
            Ok(())
        });
        Ok(())
    }

    fn add_goal(&mut self, goal: impl FnOnce(&Rules) -> Result<Goal, Diagnostic> + 'static) {
        self.later(None, move |rules| goal(rules).map(|goal| rules.goals.push(goal)));
    }

    fn win_together(&mut self, every: String, has: String) {
        self.add_goal(move |rules| {
            let (every, has) = (Family::named(&every, rules)?, Family::named(&has, rules)?);
            let layer = |tile| rules.kind(tile).layer;
            if every.tiles.iter().chain(has.tiles.iter()).all(|tile| layer(tile) == layer(every.head)) {
                return Err(Diagnostic::error("these two tiles are on the same layer, so no cell can have both")
                    .help("give one of them `layer: \"floor\"`"));
            }
            Ok(Goal::Together { every: every.into(), has: has.into() })
        });
    }
}
