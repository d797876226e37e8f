//! Declarations of pieces, trays, and the inputs that move them.

use rhai::{Dynamic, Map};

use super::options::{Options, within};
use super::patterns::drawn;
use super::{Declarer, Draft};
use crate::engine::{Align, Along, Destination, FullLines, MAX_SHAPE_CELLS, Paints, TileKind, Tray, TrayRefill, Turns};
use crate::grid::{Offset, Topology};
use crate::script::api::Api;
use crate::script::values::{self, keyword};
use crate::source::Diagnostic;

/// Of all the trays together.
pub(in crate::script) const MAX_SLOTS: usize = 24;

pub(super) fn register(api: &mut Api, declarer: &Declarer) {
    declarer.add(
        api,
        "drags(options?: Map)",
        "The player [drags](pieces.md#dragging) a tile or a piece to another cell. Option: `along` is \"routes\" (the default: by any free route), \
         \"lines\" (straight), \"length\" (straight, the way in which it is longest), \"anywhere\" (it is lifted, and lands where it fits) \
         or \"script\" (nothing moves, and `on_drag` does what it likes).",
        Draft::drags,
    );
    declarer.add(
        api,
        "tray(name: String, slots: int, options?: Map)",
        "[Places off the board](pieces.md#trays) for tiles and pieces, which the player drags onto empty cells. Options:\n\
         - `refill`: \"always\", \"when_empty\" or \"never\" (the default). Tiles are drawn by the refill weights, each in its `shape`.\n\
         - `turned`: what is drawn is turned at random\n\
         - `queue`: only the first can be taken, and the rest move up\n\
         - `drops`: `false` for one that only shows what comes next\n\
         - `label`: its name on the screen",
        Draft::tray,
    );
    declarer.add(
        api,
        "turns(options?: Map)",
        "A tap turns a tile or a piece clockwise about that cell. Option: `both_ways` lets a secondary tap turn it back.",
        Draft::turns,
    );
    declarer.add(
        api,
        "paints(options?: Map)",
        "A drag taps each cell that it passes, with either button, and one undo takes all of it back. \
         Option: `alike` (default true) skips the cells that show another tile or text than the first one did.",
        Draft::paints,
    );
    declarer.add(
        api,
        "full_lines(options?: Map)",
        "A row or a column with no empty cell clears, whatever its colours. Options: `rows` and `columns` (both default true), \
         `score` (for each line), `per_extra` (what each line of a wave scores more than the one before it).",
        Draft::full_lines,
    );
    declarer.add(
        api,
        "previews(shown: bool)",
        "Whether pointing at an action [lights what it would change](pieces.md#previews). By default it does, unless the game seems to hide something.",
        Draft::previews,
    );
}

/// The cells of a drawing, of which there must be some.
pub(in crate::script) fn shape_of(rows: &[String], topology: Topology) -> Result<Vec<Offset>, Diagnostic> {
    let cells = drawn(rows)?;
    within(cells.len(), "the number of cells in a shape", 1..=MAX_SHAPE_CELLS)?;
    Ok(cells.into_iter().map(|cell| topology.offset_of(cell)).collect())
}

/// From words such as "bottom centre".
pub(super) fn destination(text: &str) -> Result<Destination, Diagnostic> {
    let words = [
        ("left", (Some(Align::Start), None)),
        ("right", (Some(Align::End), None)),
        ("top", (None, Some(Align::Start))),
        ("bottom", (None, Some(Align::End))),
        ("centre", (None, None)),
    ];
    let said = text
        .split([' ', '-'])
        .filter(|word| !word.is_empty())
        .map(|word| keyword(word, "a place on the board", &words));
    let said = said.collect::<Result<Vec<_>, _>>()?;
    let centre = said.contains(&(None, None)).then_some(Align::Centre);
    let (across, down) =
        (Vec::from_iter(said.iter().filter_map(|it| it.0)), Vec::from_iter(said.iter().filter_map(|it| it.1)));
    match !said.is_empty() && across.len() <= 1 && down.len() <= 1 {
        true => Ok(Destination { across: across.first().copied().or(centre), down: down.first().copied().or(centre) }),
        false => Err(Diagnostic::error(format!("`{text}` is not a place on the board"))
            .help("write an edge such as \"right\", a corner such as \"top left\", or \"bottom centre\"")),
    }
}

fn is_connected(shape: &[Offset], topology: Topology) -> bool {
    let (mut found, mut visited) = (vec![shape[0]], 0);
    while let Some(&at) = found.get(visited) {
        let new: Vec<Offset> =
            topology.around().map(|way| at + way).filter(|it| shape.contains(it) && !found.contains(it)).collect();
        found.extend(new);
        visited += 1;
    }
    found.len() == shape.len()
}

impl Draft {
    pub(super) fn add_shape(&self, options: &mut Options, kind: &mut TileKind) {
        let topology = self.rules.topology;
        kind.is_body = options.flag("piece", false);
        let shape = options.parsed("shape", |rows: Vec<String>| match shape_of(&rows, topology)? {
            shape if kind.is_body && !is_connected(&shape, topology) => {
                Err(Diagnostic::error("the cells of a piece must touch, side to side"))
            }
            shape => Ok(shape),
        });
        kind.shape = shape.unwrap_or_default();
        // Its picture must know how the shape has been turned.
        kind.faces = options.flag("faces", false) || kind.is_body && kind.shape.len() > 1;
    }

    fn drags(&mut self, options: Map) -> Result<(), Diagnostic> {
        let ways = [
            ("routes", Along::Routes),
            ("lines", Along::Lines),
            ("length", Along::Length),
            ("anywhere", Along::Anywhere),
            ("script", Along::Script),
        ];
        let mut options = self.options("drags", options);
        let along = options.parsed("along", |word: String| keyword(&word, "a way to drag", &ways));
        options.finish(&mut self.found);
        (self.rules.inputs.drags, self.has_input) = (Some(along.unwrap_or(Along::Routes)), true);
        self.drags_place.clone_from(&self.place);
        Ok(())
    }

    fn tray(&mut self, name: &str, slots: Dynamic, options: Map) -> Result<(), Diagnostic> {
        let trays = &self.rules.inputs.trays;
        super::inputs::check_name(name, trays.iter().map(|tray| &tray.name))?;
        let count =
            within(values::read::<i64>(&slots, "the number of slots")?, "the number of slots", 1..=MAX_SLOTS as i64)?;
        let first = trays.last().map_or(0, |tray| tray.slots.end);
        let end = within(first + count as usize, "the number of slots in all the trays", 1..=MAX_SLOTS)?;
        let refills =
            [("always", TrayRefill::Always), ("when_empty", TrayRefill::WhenEmpty), ("never", TrayRefill::Never)];
        let mut options = self.options("tray", options);
        let refill = options.parsed("refill", |word: String| keyword(&word, "a way to refill a tray", &refills));
        let tray = Tray {
            name: name.to_owned(),
            label: options.get("label"),
            slots: first..end,
            refill: refill.unwrap_or(TrayRefill::Never),
            is_queue: options.flag("queue", false),
            drops: options.flag("drops", true),
            turned: options.flag("turned", false),
        };
        options.finish(&mut self.found);
        self.has_input |= tray.drops;
        self.rules.inputs.trays.push(tray);
        Ok(())
    }

    fn turns(&mut self, options: Map) -> Result<(), Diagnostic> {
        let mut options = self.options("turns", options);
        (self.rules.inputs.turns, self.has_input) = (Some(Turns { both_ways: options.flag("both_ways", false) }), true);
        options.finish(&mut self.found);
        Ok(())
    }

    fn paints(&mut self, options: Map) -> Result<(), Diagnostic> {
        let mut options = self.options("paints", options);
        self.rules.inputs.paints = Some(Paints { alike: options.flag("alike", true) });
        options.finish(&mut self.found);
        Ok(())
    }

    fn full_lines(&mut self, options: Map) -> Result<(), Diagnostic> {
        let mut options = self.options("full_lines", options);
        self.rules.full_lines = Some(FullLines {
            rows: options.flag("rows", true),
            columns: options.flag("columns", true),
            score: options.get("score").unwrap_or(0),
            per_extra: options.get("per_extra").unwrap_or(0),
        });
        options.finish(&mut self.found);
        Ok(())
    }

    fn previews(&mut self, shown: bool) -> Result<(), Diagnostic> {
        self.rules.presentation.previews = Some(shown);
        Ok(())
    }
}
