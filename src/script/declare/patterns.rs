//! Declarations of what matches, what it creates, and what blasts clear.

use rhai::{Dynamic, Map};

use super::options::{Options, within};
use super::{Declarer, Draft};
use crate::engine::{Aim, Blast, Input, MAX_PATTERN_CELLS, Pair, Pattern, Rules, Shape, TileSet};
use crate::grid::{Offset, Pos, Tile, Topology};
use crate::script::api::Api;
use crate::script::errors::{Fallible, raise};
use crate::script::values::{self, FromScript, Function, keyword};
use crate::source::Diagnostic;

const MAX_PATTERNS: usize = 64;
const MAX_PAIRS: usize = 1024;
/// The widest blast reaches across the largest board on which tiles match.
const MAX_RADIUS: i64 = 64;

/// A shape before the topology is known.
#[derive(Clone, Debug)]
enum Sketch {
    Line(usize),
    Connected(usize),
    Drawn(Vec<Pos>),
}

pub(super) fn register(api: &mut Api, declarer: &Declarer) {
    declarer.add(
        api,
        "pattern(name: String, shape: any, options?: Map)",
        "What matches: `line(n)`, `connected(n)`, or a list of rows drawn with `X` and `.`. Matches of one colour that share a cell are one group, \
         which takes the first declared pattern found in it. Options:\n\
         - `score`: points for the group, or the name of a function `fn name(g, group)` that returns them\n\
         - `per_extra`: points for each cell beyond the pattern's own\n\
         - `turn`: `false` keeps a drawn shape from rotating and reflecting\n\
         - `auto`: `false` makes it clear only when the player taps it, and lets it be dealt\n\
         - `only`: the colours that it is for\n\
         - `creates`: the tile that it leaves, where `{colour}` is the group's. A list has one for each axis: across, down, and on hexagons the other slant.\n\
         - `aim`: which axis picks from that list: \"swap\" (the default: that of the swap, or in a cascade across the group), \"along\" or \"across\" the group",
        Draft::pattern,
    );
    declarer.add(
        api,
        "pair(first: any, second: any, options: Map)",
        "Two tiles, each a name or a list of names, that combine and are both used up. The first declared pair that fits is taken. Options: \
         `by` (a list of \"swap\", the default: they swap without a match, and \"tap\": a tap that would fire one [combines it](elements.md#tapped-groups-and-specials) with a neighbour), \
         `blast` (fires at the landing cell, or the tapped one), `carry` (the second tile fires from every cell that the blast hits), `leaves` (a tile left at the landing cell).",
        Draft::pair,
    );

    let size =
        |count: i64, what| within(count, what, 2..=MAX_PATTERN_CELLS as i64).map(|count| count as usize).map_err(raise);
    let radius =
        |radius: i64| within(radius, "a blast's radius", 0..=MAX_RADIUS).map(|radius| radius as i32).map_err(raise);
    let lines = |across: bool, down: bool| {
        move |count: i64| -> Fallible<Blast> {
            if count % 2 == 0 || !(1..=2 * MAX_RADIUS).contains(&count) {
                return Err(raise(Diagnostic::error(format!(
                    "a blast is an odd number of lines wide, but this is {count}"
                ))));
            }
            Ok(Blast::Lines { across, down, spread: count as i32 / 2 })
        }
    };
    let one_line = |across: bool, down: bool| move || lines(across, down)(1);
    api.module.set_custom_type::<Sketch>("Shape");
    api.add_plain("line(length: int) -> Shape", "So many in a straight line, along any axis.", move |length: i64| {
        size(length, "the length of a line").map(Sketch::Line)
    })
    .add_plain("connected(count: int) -> Shape", "Any group of at least so many touching tiles.", move |count: i64| {
        size(count, "the size of a group").map(Sketch::Connected)
    })
    .add_plain(
        "row(width?: int) -> Blast",
        "The row, or so many rows. On hexagons, both slanting lines.",
        lines(true, false),
    )
    .overload_plain(one_line(true, false))
    .add_plain("column(width?: int) -> Blast", "The column, or so many columns.", lines(false, true))
    .overload_plain(one_line(false, true))
    .add_plain("cross(width?: int) -> Blast", "The lines along every axis.", lines(true, true))
    .overload_plain(one_line(true, true))
    .add_plain("area(radius: int) -> Blast", "A square: `area(1)` is 3x3. On hexagons, a hexagon.", move |size: i64| {
        radius(size).map(Blast::Area)
    })
    .add_plain("diamond(radius: int) -> Blast", "Every cell within so many steps.", move |size: i64| {
        radius(size).map(Blast::Diamond)
    })
    .add_plain("whole_board() -> Blast", "Every cell.", || Blast::Board)
    .add_plain(
        "one_colour() -> Blast",
        "Every tile of one colour: in a pair that of the second tile, and otherwise the commonest.",
        || Blast::Colour,
    )
    .add_plain(
        "seek(count: int) -> Blast",
        "So many cells, chosen at random: those that a goal needs, then obstacles, then any.",
        |count: i64| {
            within(count, "the number of cells to seek", 1..=4096).map(|count| Blast::Seek(count as u32)).map_err(raise)
        },
    );
}

/// The marked cells of a drawing.
pub(super) fn drawn(rows: &[String]) -> Result<Vec<Pos>, Diagnostic> {
    let mut cells = Vec::new();
    for (y, row) in (0..).zip(rows) {
        for (x, mark) in (0..).zip(row.chars()) {
            match mark {
                'X' | 'x' => cells.push(Pos::new(x, y)),
                '.' | ' ' => {}
                _ => {
                    return Err(Diagnostic::error(format!(
                        "a shape is drawn with `X` and `.`, but this one has `{mark}`"
                    )));
                }
            }
        }
    }
    match cells.iter().any(|cell| i64::from(cell.x.max(cell.y)) > 2 * MAX_RADIUS) {
        true => Err(Diagnostic::error(format!("a drawn shape is limited to {0} rows of {0}", 2 * MAX_RADIUS + 1))),
        false => Ok(cells),
    }
}

/// A blast, or a drawing whose middle cell is the one that fires.
pub(in crate::script) fn blast_of(value: &Dynamic, topology: Topology) -> Result<Blast, Diagnostic> {
    if let Some(blast) = value.read_lock::<Blast>() {
        return Ok(blast.clone());
    }
    let Some(rows) = values::read::<Vec<String>>(value, "a blast").ok().filter(|_| value.is_array()) else {
        let error = Diagnostic::error(format!("this must be a blast, but it is {}", values::describe(value)));
        return Err(error.help("use row(), column(), cross(), area(1), diamond(2) or a drawn shape"));
    };
    let (width, height) = (rows.iter().map(|row| row.chars().count()).max().unwrap_or(0), rows.len());
    if width % 2 == 0 || height % 2 == 0 {
        let error = Diagnostic::error(format!(
            "a drawn blast fires from its middle cell, but this one is {width}x{height} and has none"
        ));
        return Err(error.help("pad it with `.` to an odd width and height"));
    }
    let middle = topology.offset_of(Pos::new(width as i32 / 2, height as i32 / 2));
    Ok(Blast::Drawn(drawn(&rows)?.into_iter().map(|cell| topology.offset_of(cell) - middle).collect()))
}

impl Draft {
    pub(super) fn blast_option(&mut self, options: &mut Options) -> Option<Blast> {
        let blast = options.parsed("blast", |value: Dynamic| {
            Function::from_script(&value)
                .map_or_else(|| blast_of(&value, self.rules.topology), |Function(name)| Ok(Blast::Hook(name)))
        })?;
        if let Blast::Hook(name) = &blast {
            self.called.push((name.clone(), &["g", "at"], options.place("blast")));
        }
        Some(blast)
    }

    fn pattern(&mut self, name: &str, shape: Dynamic, options: Map) -> Result<(), Diagnostic> {
        super::check_length(name)?;
        let sketch = match shape.clone().try_cast::<Sketch>() {
            Some(sketch) => sketch,
            None => Sketch::Drawn(drawn(&values::read::<Vec<String>>(
                &shape,
                "a shape that is not line(n) or connected(n)",
            )?)?),
        };
        if let Sketch::Drawn(cells) = &sketch {
            within(cells.len(), "the number of cells in a pattern", 2..=MAX_PATTERN_CELLS)?;
        }
        let mut options = self.options("pattern", options);
        let score = options.parsed("score", |value: Dynamic| {
            Function::from_script(&value)
                .map_or_else(|| values::read(&value, "`score`").map(Ok), |Function(name)| Ok(Err(name)))
        });
        let (score, score_hook) = score.unwrap_or(Ok(0)).map_or_else(|name| (0, Some(name)), |points| (points, None));
        self.called.extend(score_hook.clone().map(|name| (name, &["g", "group"][..], options.place("score"))));
        let aims = [("swap", Aim::Swap), ("along", Aim::Along), ("across", Aim::Across)];
        let aim = options.parsed("aim", |word: String| keyword(&word, "an aim", &aims)).unwrap_or_default();
        let (per_extra, auto, turn) =
            (options.get("per_extra").unwrap_or(0), options.flag("auto", true), options.flag("turn", true));
        let (only, creates) =
            (options.get::<Vec<String>>("only"), options.get::<Vec<String>>("creates").unwrap_or_default());
        options.finish(&mut self.found);

        self.has_input |= !auto;
        self.rules.pattern_place = self.rules.pattern_place.take().or(self.place.clone());
        let name = name.to_owned();
        self.later(None, move |rules| {
            within(rules.patterns.len() + 1, "the number of patterns", 1..=MAX_PATTERNS)?;
            let only = only
                .map(|names| tiles_of(rules, &names))
                .transpose()?
                .map(|tiles| tiles.iter().map(|tile| rules.kind(tile).colour).collect());
            let (shape, creates) = (sketch.shape(rules.topology, turn), creations(rules, &creates)?);
            rules.patterns.push(Pattern { name, shape, score, per_extra, score_hook, auto, only, creates, aim });
            Ok(())
        });
        Ok(())
    }

    fn pair(&mut self, first: Dynamic, second: Dynamic, options: Map) -> Result<(), Diagnostic> {
        let (first, second): (Vec<String>, Vec<String>) =
            (values::read(&first, "a pair's first tile")?, values::read(&second, "a pair's second tile")?);
        let mut options = self.options("pair", options);
        let blast = self.blast_option(&mut options).unwrap_or(Blast::Drawn(Vec::new()));
        let (carries, leaves) = (options.flag("carry", false), options.get::<String>("leaves"));
        let inputs = [("swap", Input::Swap), ("tap", Input::Tap)];
        let by = options.parsed("by", |words: Vec<String>| {
            words.iter().map(|word| keyword(word, "a way to combine", &inputs)).collect()
        });
        let (by, place): (Vec<Input>, _) = (by.unwrap_or(vec![Input::Swap]), self.place.clone());
        options.finish(&mut self.found);
        self.later(None, move |rules| {
            within(rules.pairs.len() + 1, "the number of pairs", 1..=MAX_PAIRS)?;
            let leaves = leaves.map(|name| rules.tile(&name)).transpose()?;
            rules.pairs.push(Pair {
                first: tiles_of(rules, &first)?,
                second: tiles_of(rules, &second)?,
                blast,
                carries,
                leaves,
                by_swap: by.contains(&Input::Swap),
                by_tap: by.contains(&Input::Tap),
                place,
            });
            Ok(())
        });
        Ok(())
    }
}

impl Sketch {
    fn shape(self, topology: Topology, turn: bool) -> Shape {
        match self {
            Self::Line(length) => Shape::fixed((0..length as i32).map(|q| Offset::new(q, 0)).collect(), topology, turn),
            Self::Drawn(cells) => {
                Shape::fixed(cells.into_iter().map(|cell| topology.offset_of(cell)).collect(), topology, turn)
            }
            Self::Connected(count) => Shape::Connected(count),
        }
    }
}

pub(super) fn tiles_of(rules: &Rules, names: &[String]) -> Result<TileSet, Diagnostic> {
    let families = names.iter().map(|name| rules.family(name)).collect::<Result<Vec<_>, _>>()?;
    Ok(families.iter().flat_map(TileSet::iter).collect())
}

/// By colour, the tiles that the templates name. A colour that lacks one creates nothing.
fn creations(rules: &Rules, templates: &[String]) -> Result<Vec<Vec<Tile>>, Diagnostic> {
    let of_colour = |&plain: &Tile| {
        templates.iter().map(|template| rules.tile(&template.replace("{colour}", rules.name(plain)))).collect()
    };
    let by_colour: Vec<Result<Vec<Tile>, Diagnostic>> = rules.colours.iter().map(of_colour).collect();
    match by_colour.first() {
        Some(Err(error)) if by_colour.iter().all(Result::is_err) => Err(error.clone()),
        _ => Ok(std::iter::once(Vec::new()).chain(by_colour.into_iter().map(Result::unwrap_or_default)).collect()),
    }
}
