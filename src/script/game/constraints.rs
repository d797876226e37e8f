//! Stating constraints.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic};

use super::{Access, Done, G, Names, cell, cells};
use crate::engine::Turn;
use crate::grid::{Index, Offset, Pos};
use crate::logic::{Amount, Constraint, Rule, Spot, Values};
use crate::script::api::Api;
use crate::script::values::{self, FromScript, shown};
use crate::source::Diagnostic;

/// No count or sum comes near it, and sums of such bounds cannot overflow.
const HUGE: i64 = 1 << 29;
const MAX_PATTERN_CELLS: usize = 64;

type Made = Result<(Vec<Index>, Rule), Diagnostic>;

/// Registers a function that makes one constraint, with and without a clue at the end.
macro_rules! constraint {
    ($api:ident, $signature:literal, $doc:literal, $make:ident($($name:ident: $type:ty),*)) => {
        $api.add($signature, $doc, |g: G<'_>, name: Dynamic, $($name: $type,)* clue: Dynamic| {
            require(g, &name, Some(&clue), |stating| stating.$make($($name),*))
        })
        .overload(|g: G<'_>, name: Dynamic, $($name: $type),*| require(g, &name, None, |stating| stating.$make($($name),*)));
    };
}

pub(super) fn register(api: &mut Api) {
    constraint!(api, "g.require_different(name: String, cells: Array, clue?: Map | Pos)",
        "No answer but the blank is in two of the cells. Given two lists of cells, as in `[g.row(0), g.row(1)]`, the two do not read the same. \
         Like all of these, it counts only in the function that `constraints` names. Hints call it by `name`, and light the `clue`: one of `g.clues`, or a cell.",
        different(cells: Array));
    constraint!(api, "g.require_count(name: String, cells: Array, tile: String, amount: any, clue?: Map | Pos)",
        "So many of the cells have the tile. `amount` is a number, or a range such as `0..=1` or `2..`.",
        count(cells: Array, tile: &str, amount: Dynamic));
    constraint!(api, "g.require_sum(name: String, cells: Array, amount: any, clue?: Map | Pos)",
        "The cells' numbers add up to this, or to something in this range. A tile's number is its name, as with `digits`; any other tile is 0.",
        sum(cells: Array, amount: Dynamic));
    constraint!(api, "g.require_order(name: String, cells: Array, clue?: Map | Pos)",
        "Each cell's number is less than the next one's.", order(cells: Array));
    constraint!(api, "g.require_runs(name: String, cells: Array, tile: String, lengths: Array, clue?: Map | Pos)",
        "Along the cells, the tile forms unbroken runs of these lengths, in this order.",
        runs(cells: Array, tile: &str, lengths: Dynamic));
    constraint!(api, "g.require_connected(name: String, cells: Array, tile: String, clue?: Map | Pos)",
        "Those of the cells that have the tile hang together by their sides, or there are none.",
        connected(cells: Array, tile: &str));
    constraint!(api, "g.require_one_of(name: String, cells: Array, choices: Array, clue?: Map | Pos)",
        "The cells hold one of the choices, each of which is a list with a tile for each cell. It can state any rule over a few cells.",
        one_of(cells: Array, choices: Array));
    api.add(
        "g.forbid(name: String, pattern: Array)",
        "This pattern is nowhere on the board, turned or mirrored either. Its rows are drawn with the tiles' keys, and `.` for any cell: `[\"*.\", \".*\"]`.",
        |g: G<'_>, name: Dynamic, pattern: Dynamic| {
            g.with(Access::Read, |turn| {
                let (name, places) = (shown(&name)?.into(), Stating { turn, names: g.names() }.places_of(&pattern)?);
                places.into_iter().try_for_each(|place| {
                    let (cells, pattern) = place.into_iter().unzip();
                    turn.require(Constraint { name: Clone::clone(&name), cells, rule: Rule::Forbid(pattern), clue: None })
                })
            })
        },
    )
    .add(
        "g.hide(tile: String, count: int, cells: Array, first: Pos) -> bool",
        "Gives so many of the cells this tile, at random, and the rest the one that it looks like. It seeks a deal in which a player who taps `first` \
         can find every `safe` tile by the constraints, with no guess, and returns whether it found one.",
        |g: G<'_>, name: &str, count: i64, among: Dynamic, first: Pos| {
            g.write(|turn| {
                let (tile, among) = (turn.rules.main_tile(name)?, distinct(cells(turn, &among)?));
                if turn.rules.kind(tile).looks_like.is_none() || turn.rules.safe_tiles().is_none() {
                    let message = "`hide` needs a tile that `looks_like` another, and `constraints` that name a `safe` tile";
                    return Err(Diagnostic::error(message));
                }
                let room = among.len();
                let count = usize::try_from(count).ok().filter(|&count| count <= room).ok_or_else(|| {
                    Diagnostic::error(format!("{count} of `{name}` cannot be hidden in {room} cells"))
                })?;
                turn.hide(tile, count, &among, cell(turn, first)?)
            })
        },
    );
}

fn require(g: G<'_>, name: &Dynamic, clue: Option<&Dynamic>, make: impl FnOnce(&Stating<'_>) -> Made) -> Done {
    g.with(Access::Read, |turn| {
        let (name, clue) = name_and_clue(name, clue)?;
        let made = make(&Stating { turn, names: g.names() });
        add_constraint(turn, name, clue, made)
    })
}

fn name_and_clue(name: &Dynamic, clue: Option<&Dynamic>) -> Done<(String, Option<Spot>)> {
    let name = values::read::<String>(name, "the name of a constraint, which comes first,").and(shown(name))?;
    Ok((name, clue.map(|clue| values::read(clue, "the clue")).transpose()?))
}

fn add_constraint(turn: &mut Turn<'_>, name: String, clue: Option<Spot>, made: Made) -> Done {
    // What does not suit a constraint has most likely come from its clue.
    let written = clue.and_then(|spot| turn.puzzle.clues.written.get(&spot)).map(|clue| &clue.place);
    let (cells, rule) = made.map_err(|error| error.at(written))?;
    turn.require(Constraint { name: name.into(), cells, rule, clue })
}

struct Stating<'a> {
    turn: &'a Turn<'a>,
    names: &'a Names,
}

impl Stating<'_> {
    fn cells(&self, listed: Array) -> Result<Vec<Index>, Diagnostic> {
        cells(self.turn, &listed.into())
    }

    fn values(&self, tile: &str) -> Result<Values, Diagnostic> {
        let rules = self.turn.rules;
        self.names.family(tile, rules)?.iter().map(|tile| rules.of_main_layer(tile)).collect()
    }

    fn check_numbers(&self) -> Result<(), Diagnostic> {
        match self.turn.rules.kinds().any(|(tile, _)| self.turn.rules.number_of(tile).is_some()) {
            true => Ok(()),
            false => {
                Err(Diagnostic::error("no tile has a number for its name").help("declare some, as with `digits(9)`"))
            }
        }
    }

    fn different(&self, listed: Array) -> Made {
        if let [first, second] = &listed[..]
            && first.is_array()
        {
            let lines = [cells(self.turn, first)?, cells(self.turn, second)?];
            return match lines[0].len() == lines[1].len() {
                true => Ok((lines.concat(), Rule::Unlike)),
                false => Err(Diagnostic::error("two lists of cells can be compared only if they are as long")),
            };
        }
        let answers = self.turn.rules.inputs.answers.as_ref();
        let values = answers.map_or(!Values::of(None), |answers| answers.fillers().collect());
        Ok((distinct(self.cells(listed)?), Rule::Different(values)))
    }

    fn count(&self, listed: Array, tile: &str, amount: Dynamic) -> Made {
        Ok((distinct(self.cells(listed)?), Rule::Count(self.values(tile)?, values::read(&amount, "the count")?)))
    }

    fn sum(&self, listed: Array, amount: Dynamic) -> Made {
        self.check_numbers()?;
        Ok((distinct(self.cells(listed)?), Rule::Sum { amount: values::read(&amount, "the sum")?, is_distinct: false }))
    }

    fn order(&self, listed: Array) -> Made {
        self.check_numbers().and(self.cells(listed)).map(|cells| (cells, Rule::Order))
    }

    fn runs(&self, listed: Array, tile: &str, lengths: Dynamic) -> Made {
        let lengths = lengths.as_array_ref().map_or_else(|_| vec![lengths.clone()], |items| items.clone());
        let lengths =
            lengths.iter().map(|it| values::read(it, "the length of a run")).collect::<Result<Vec<i64>, _>>()?;
        let cells = self.cells(listed)?;
        if cells.len() > crate::logic::MAX_LINE || lengths.iter().any(|&length| length < 0) {
            let most = crate::logic::MAX_LINE;
            return Err(Diagnostic::error(format!("runs lie along at most {most} cells, and no length is below 0")));
        }
        // One that is longer than the line fits no better for being much longer.
        let lengths =
            lengths.into_iter().filter(|&it| it > 0).map(|it| it.min(cells.len() as i64 + 1) as usize).collect();
        Ok((cells, Rule::Runs(self.values(tile)?, lengths)))
    }

    fn connected(&self, listed: Array, tile: &str) -> Made {
        let cells = distinct(self.cells(listed)?);
        let touching =
            |&at: &Index| self.turn.grid().neighbours(at).filter_map(|it| cells.binary_search(&it).ok()).collect();
        let links = cells.iter().map(touching).collect();
        Ok((cells, Rule::Connected(self.values(tile)?, links)))
    }

    fn one_of(&self, listed: Array, choices: Array) -> Made {
        let cells = self.cells(listed)?;
        let choice = |choice: &Dynamic| {
            let items = choice.as_array_ref().ok().filter(|items| items.len() == cells.len()).ok_or_else(|| {
                Diagnostic::error(format!("each choice must be a list of {} tiles, one for each cell", cells.len()))
            })?;
            items.iter().map(|item| self.values(&shown(item)?)).collect()
        };
        let choices = choices.iter().map(choice).collect::<Result<_, _>>()?;
        Ok((cells, Rule::OneOf(choices)))
    }

    /// Every place where a drawn pattern could lie, each once.
    fn places_of(&self, pattern: &Dynamic) -> Result<BTreeSet<BTreeMap<Index, Values>>, Diagnostic> {
        let (rules, board, topology) = (self.turn.rules, self.turn.board(), self.turn.rules.topology);
        let (mut shape, mut values): (Vec<Offset>, Vec<Values>) = Default::default();
        for (y, row) in (0..).zip(values::read::<Vec<String>>(pattern, "a pattern")?) {
            for (x, key) in (0..).zip(row.chars()).filter(|&(_, key)| key != '.' && key != ' ') {
                let (tile, _) = rules.kinds().find(|(_, kind)| kind.key == Some(key)).ok_or_else(|| {
                    Diagnostic::error(format!("`{key}` is the key of no tile"))
                        .help("a pattern is drawn with the keys of tiles, and `.` for any cell")
                })?;
                shape.push(topology.offset_of(Pos::new(x, y)));
                values.push(Values::of(Some(rules.of_main_layer(tile)?)));
            }
        }
        if !(1..=MAX_PATTERN_CELLS).contains(&shape.len()) {
            return Err(Diagnostic::error(format!("a pattern has from 1 to {MAX_PATTERN_CELLS} tiles")));
        }
        let mut places = BTreeSet::new();
        for turned in topology.orientations(&shape) {
            for first in board.indices().map(|at| board.grid().pos(at)) {
                let cells = turned.iter().map(|&offset| board.find(topology.moved(first, offset - turned[0])));
                places
                    .extend(cells.zip(&values).map(|(at, &own)| Some((at?, own))).collect::<Option<BTreeMap<_, _>>>());
            }
        }
        Ok(places)
    }
}

fn distinct(mut cells: Vec<Index>) -> Vec<Index> {
    cells.sort_unstable();
    cells.dedup();
    cells
}

impl FromScript for Amount {
    const EXPECTED: &'static str = "a whole number, or a range such as 0..=1";

    fn from_script(value: &Dynamic) -> Option<Self> {
        let (least, most) = (i64::from_script(value).map(|number| (number, number)))
            .or_else(|| value.read_lock::<RangeInclusive<i64>>().map(|range| (*range.start(), *range.end())))
            .or_else(|| value.read_lock::<Range<i64>>().map(|range| (range.start, range.end.saturating_sub(1))))?;
        let [least, most] = [least, most].map(|bound| bound.clamp(-HUGE, HUGE) as i32);
        Some(Self { least, most })
    }
}
