//! What a game is, as plain data.

mod blast;
mod gravity;
mod input;
mod logic;
mod look;
mod pattern;
mod sound;
mod tile;

pub(crate) use blast::{Blast, Finale, Pair};
pub(crate) use gravity::{ChangingGravity, GravityChange};
pub(crate) use input::{
    Alike, Along, Booster, BoosterEffect, Button, Gate, Guide, Inputs, Paints, Paths, Shifts, Sliding, Swaps, Tray,
    TrayRefill, Turns, Walking,
};
pub(crate) use logic::{Answers, Constraints, NO_ANSWER};
pub(crate) use look::{CellText, Look, Presentation, StatedGoal};
pub(crate) use pattern::{Aim, FullLines, MAX_PATTERN_CELLS, Pattern, Shape};
pub(crate) use sound::Sound;
pub(crate) use tile::{Cause, Causes, MAX_TILES, MAX_WEIGHT, Strike, TileKind, TileSet};

use super::{Chance, Goal, HookSet, HookUses, Input, InputSet, List, Value};
use crate::grid::{Cell, Colour, Dir, Joins, Layer, Piece, Stance, Tile, Topology, Traits};
use crate::source::{Diagnostic, Place, suggestion};

/// The length of a tick in turn-based play.
const CLOCK_TICK_MS: u32 = 100;

#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    pub topology: Topology,
    /// By [`Tile::number`].
    pub tiles: Vec<TileKind>,
    /// The tile that gives its name to each colour, from colour 1 on.
    pub colours: Vec<Tile>,
    /// Map characters that stand for several tiles, or for none.
    pub keys: Vec<(char, Key)>,
    /// In order of priority.
    pub patterns: Vec<Pattern>,
    pub full_lines: Option<FullLines>,
    /// In order of priority.
    pub pairs: Vec<Pair>,
    pub inputs: Inputs,
    pub gravity: Option<Dir>,
    pub changing_gravity: Option<ChangingGravity>,
    /// Tiles never slide diagonally round obstacles.
    pub falls_straight: bool,
    pub refill: Chance,
    /// The length of a tick in milliseconds, if the board steps on ticks and not on moves.
    pub real_time: Option<u32>,
    pub when_stuck: WhenStuck,
    /// The first is the score.
    pub counters: Vec<Counter>,
    pub lists: Vec<Named<List>>,
    pub cell_values: Vec<Named<Value>>,
    pub scoring: Scoring,
    pub finale: Option<Finale>,
    /// What every level must achieve, besides its own goals.
    pub goals: Vec<Goal>,
    pub constraints: Option<Constraints>,
    /// The width and height of the regions of a level that draws none.
    pub boxes: Option<(i32, i32)>,
    pub hooks: HookSet,
    pub hook_uses: HookUses,
    pub guide: Guide,
    pub presentation: Presentation,
    /// Where the first pattern was declared: the likely culprit of a deal or cascade without end.
    pub pattern_place: Option<Place>,
}

/// What a map character of a script's stands for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Key {
    Gap,
    Tiles(Vec<Tile>, Stance),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum WhenStuck {
    #[default]
    Wait,
    Shuffle,
    Lose,
}

/// A counter's number in the rules.
pub(crate) type CounterId = usize;
pub(crate) const SCORE: CounterId = 0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Counter {
    pub name: String,
    pub start: i64,
    pub per_move: i64,
    pub per_tick: i64,
    pub lose_at: Option<i64>,
    /// What the screen calls it; `None` keeps it off the screen.
    pub label: Option<String>,
    /// Bots and hints may not know it either.
    pub is_secret: bool,
}

impl Counter {
    /// Whether `value` has reached the losing one, coming from the side of the start.
    pub fn loses_with(&self, value: i64) -> bool {
        self.lose_at.is_some_and(|limit| if self.start >= limit { value <= limit } else { value >= limit })
    }
}

/// A list or a kind of cell value that a script declares, with what it holds at the start.
#[derive(Clone, Debug)]
pub(crate) struct Named<T> {
    pub name: String,
    pub start: T,
    /// Bots and hints may not know it.
    pub is_secret: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Scoring {
    /// What each wave after the first adds to a group's score, in thousandths of it.
    pub cascade_permille: i64,
    pub per_blasted: i64,
    pub per_move_left: i64,
    /// For each cell that is dropped from a tray.
    pub per_dropped: i64,
}

impl Rules {
    #[inline]
    pub fn kind(&self, tile: Tile) -> &TileKind {
        &self.tiles[tile.number()]
    }

    pub fn name(&self, tile: Tile) -> &str {
        &self.kind(tile).name
    }

    pub fn kinds(&self) -> impl Iterator<Item = (Tile, &TileKind)> {
        self.tiles.iter().enumerate().map(|(number, kind)| (Tile::new(number), kind))
    }

    pub fn tile(&self, name: &str) -> Result<Tile, Diagnostic> {
        self.kinds().find(|(_, kind)| kind.name == name).map(|(tile, _)| tile).ok_or_else(|| self.no_such_tile(name))
    }

    /// As [`Self::tile`], for a tile that must be of the main layer.
    pub fn main_tile(&self, name: &str) -> Result<Tile, Diagnostic> {
        self.of_main_layer(self.tile(name)?)
    }

    pub fn of_main_layer(&self, tile: Tile) -> Result<Tile, Diagnostic> {
        let TileKind { name, layer, .. } = self.kind(tile);
        (*layer == Layer::Main).then_some(tile).ok_or_else(|| {
            Diagnostic::error(format!("`{name}` is a floor or a cover, but a tile of the main layer is needed here"))
        })
    }

    /// The tiles that answer to a name: `red` and `row` both take in `red:row`.
    pub fn family(&self, name: &str) -> Result<TileSet, Diagnostic> {
        let family: TileSet = self.kinds().filter(|(_, kind)| kind.answers_to(name)).map(|(tile, _)| tile).collect();
        if family.is_empty() { Err(self.no_such_tile(name)) } else { Ok(family) }
    }

    pub fn no_such_tile(&self, name: &str) -> Diagnostic {
        Diagnostic::error(format!("there is no tile named `{name}`"))
            .help(suggestion(name, self.tiles.iter().map(|kind| &kind.name)))
    }

    pub fn counter(&self, name: &str) -> Result<CounterId, Diagnostic> {
        number_of("counter", name, self.counters.iter().map(|counter| &counter.name))
    }

    pub fn list(&self, name: &str) -> Result<usize, Diagnostic> {
        number_of("list", name, self.lists.iter().map(|list| &list.name))
    }

    pub fn cell_value(&self, name: &str) -> Result<usize, Diagnostic> {
        number_of("cell value", name, self.cell_values.iter().map(|kind| &kind.name))
    }

    pub fn tray(&self, name: &str) -> Result<&Tray, Diagnostic> {
        let trays = &self.inputs.trays;
        number_of("tray", name, trays.iter().map(|tray| &tray.name)).map(|number| &trays[number])
    }

    /// The plain tile of a colour.
    pub fn tile_of(&self, colour: Colour) -> Option<Tile> {
        self.colours.get(usize::from(colour).checked_sub(1)?).copied()
    }

    pub fn tick_ms(&self) -> u32 {
        self.real_time.unwrap_or(CLOCK_TICK_MS)
    }

    /// How long so many ticks take, rounded up.
    pub fn seconds_for(&self, ticks: u64) -> u64 {
        ticks.saturating_mul(self.tick_ms().into()).div_ceil(1000)
    }

    /// Whether any tile is dealt at random.
    pub fn deals(&self) -> bool {
        self.tiles.iter().any(|kind| kind.deal_weight > 0.0)
    }

    /// Whether some pattern clears only when the player picks it.
    pub fn has_picks(&self) -> bool {
        self.patterns.iter().any(|pattern| !pattern.auto)
    }

    /// Whether the script has a guard, a list, a guide or constraints on hidden tiles for the engine to ask.
    pub fn has_advice(&self) -> bool {
        self.inputs.gates.iter().any(|gate| gate.decider().is_some())
            || self.guide.distance.is_some()
            || self.guide.hint.is_some()
            || self.guide.accept.is_some()
            || self.guide.outline.is_some()
            || self.safe_tiles().is_some()
    }

    /// The inputs to which the tables give an effect.
    pub fn declared_inputs(&self) -> InputSet {
        Input::ALL.into_iter().filter(|input| (input.kind().is_declared)(self)).collect()
    }

    /// The inputs that the player has, by declaration or by a hook.
    pub fn all_inputs(&self) -> InputSet {
        Input::ALL.into_iter().filter(|&input| self.has_input(input)).collect()
    }

    pub fn has_input(&self, input: Input) -> bool {
        self.hooks.inputs.has(input) || (input.kind().is_declared)(self)
    }

    /// A cell with one layer replaced. This is the one place that derives a cell's traits, and that drops what a tile
    /// cannot carry.
    pub fn with_tile(&self, mut cell: Cell, layer: Layer, tile: Option<Tile>) -> Cell {
        let mut main = cell.piece.tile();
        match layer {
            Layer::Floor => cell.floor = tile,
            Layer::Cover => cell.cover = tile,
            Layer::Main => main = tile,
        }
        cell.piece = main.map_or(Piece::EMPTY, |tile| self.kind(tile).piece);
        if cell.cover.is_some_and(|cover| self.kind(cover).holds) {
            cell.piece = cell.piece.held();
        }
        if cell.stance != Stance::NONE {
            cell.stance = main.map(|tile| self.kind(tile)).map_or(Stance::NONE, |kind| Stance {
                joins: if kind.can_join() { cell.stance.joins } else { Joins::NONE },
                facing: if kind.faces { cell.stance.facing } else { 0 },
                letter: if kind.is_body { cell.stance.letter } else { 0 },
            });
            // What moves single tiles must take it for an obstacle.
            if self.is_part(cell) {
                cell.piece = cell.piece.held();
            }
        }
        cell
    }

    /// A cell with the main tile of another, and all that it carries.
    pub fn with_main(&self, cell: Cell, of: Cell) -> Cell {
        self.with_tile(Cell { number: of.number, stance: of.stance, ..cell }, Layer::Main, of.piece.tile())
    }

    pub fn with_stance(&self, cell: Cell, stance: Stance) -> Cell {
        self.with_main(cell, Cell { stance, ..cell })
    }

    /// Refuses a stance that a legend gives to a main tile which cannot carry it.
    pub fn check_stance(&self, tile: Option<Tile>, stance: Stance) -> Result<(), Diagnostic> {
        let kind = tile.map(|tile| self.kind(tile));
        let needs = [
            (!stance.joins.is_empty(), kind.is_some_and(|kind| kind.has_ends), "has ends", "joins: \"ends\""),
            (stance.facing != 0, kind.is_some_and(|kind| kind.faces), "faces a side", "faces: true"),
            (stance.letter != 0, kind.is_some_and(|kind| kind.is_body), "makes pieces", "piece: true"),
        ];
        needs.into_iter().find(|&(is_given, can, ..)| is_given && !can).map_or(Ok(()), |(.., what, option)| {
            let error = Diagnostic::error(format!("this needs a main tile that {what}"));
            Err(error.help(format!("such a tile is declared with `{option}`")))
        })
    }

    pub fn main_kind(&self, cell: Cell) -> Option<&TileKind> {
        cell.piece.tile().map(|tile| self.kind(tile))
    }

    /// Whether a cell is one of several that make a piece.
    #[inline]
    pub fn is_part(&self, cell: Cell) -> bool {
        !cell.stance.joins.is_empty() && self.main_kind(cell).is_some_and(|kind| kind.is_body)
    }

    /// Whether a cell has a main tile that is neither fixed nor held by its cover.
    pub fn is_movable(&self, cell: Cell) -> bool {
        self.main_kind(cell).is_some_and(|kind| !kind.fixed) && !cell.cover.is_some_and(|cover| self.kind(cover).holds)
    }

    pub fn has_bodies(&self) -> bool {
        self.tiles.iter().any(|kind| kind.is_body)
    }

    /// Derives what the inner loops read. Call it once all tiles and pairs are declared.
    pub fn derive_pieces(&mut self) {
        for number in 0..self.tiles.len() {
            let (tile, kind) = (Tile::new(number), &self.tiles[number]);
            let walks = self.inputs.walking.is_some_and(|walking| walking.walker == tile);
            let plain = (kind.hit_by == Causes::USUAL && !walks)
                && (kind.blast.is_none() && kind.becomes.is_none())
                && (kind.points == 0 && kind.countdown.is_none())
                && (kind.hit_by_colour == 0 && !kind.lasts && !kind.passes_hits_on());
            let traits = Traits::LOOSE.when(!kind.fixed)
                | Traits::SWAPPABLE.when(!kind.fixed && kind.swappable)
                | Traits::PAIRS
                    .when(kind.fires_on_swap || self.pairs.iter().any(|pair| pair.by_swap && pair.first.has(tile)))
                | Traits::RESTLESS.when(kind.fires_at_rest || kind.exits)
                | Traits::WALKER.when(walks)
                | Traits::PLAIN.when(plain);
            self.tiles[number].piece = Piece::new(Some(tile), traits, self.tiles[number].colour);
        }
    }

    /// Whether no hit, key or walker takes a tile away.
    pub fn is_permanent(&self, tile: Tile) -> bool {
        let kind = self.kind(tile);
        let is_hit = kind.hit_by != Causes::NONE || self.tiles.iter().any(|key| key.unlocks.contains(&tile));
        let clears_itself = kind.exits || kind.fires_at_rest || kind.fires_on_tap || kind.fires_on_swap;
        (kind.lasts || !is_hit && !clears_itself) && kind.picked_into.is_none() && kind.opens_with.is_none()
    }

    /// How many hits it takes until nothing of a tile is left.
    pub fn hits_left(&self, tile: Tile) -> usize {
        let inner = |&tile: &Tile| self.kind(tile).becomes.filter(|_| self.kind(tile).peels);
        std::iter::successors(Some(tile), inner).count()
    }
}

fn number_of<'a>(what: &str, name: &str, names: impl Iterator<Item = &'a String> + Clone) -> Result<usize, Diagnostic> {
    let missing =
        || Diagnostic::error(format!("there is no {what} named `{name}`")).help(suggestion(name, names.clone()));
    names.clone().position(|known| known == name).ok_or_else(missing)
}
