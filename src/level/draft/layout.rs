//! The map of a draft: reading it however faulty, painting on it, and writing it back.

use std::collections::BTreeSet;

use toml::Value;

use super::{Draft, Edited};
use crate::engine::{MAX_SIDE, Rules, Slot};
use crate::grid::{Board, Cell, Grid, Layer, Pos, Stance, Tile};
use crate::level::keys::KEYS;
use crate::level::legend::with_tile;
use crate::level::map::is_key;
use crate::level::rewrite::block;
use crate::level::tiled::TiledMap;
use crate::level::{Field, Legend, Level, parse_toml, pieces, rewrite};
use crate::source::{Diagnostic, Diagnostics, Source};

/// What painting does to a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Brush {
    /// Sets the tile's own layer, and leaves the others.
    Tile(Tile),
    /// As `Tile`, for a cell of the piece that is drawn with this letter.
    Piece(Tile, u16),
    /// Leaves the main tile to the deal.
    Dealt,
    Erase(Layer),
    Whole(Slot),
}

impl Brush {
    pub const EMPTY: Self = Self::Whole(Slot::given(Cell::EMPTY));
    pub const GAP: Self = Self::Whole(Slot::given(Cell::GAP));

    /// The brush that takes off what this one puts on.
    pub fn eraser(self, rules: &Rules) -> Self {
        match self {
            Self::Tile(tile) => Self::Erase(rules.kind(tile).layer),
            Self::Piece(..) | Self::Dealt => Self::Erase(Layer::Main),
            Self::Erase(_) => self,
            Self::Whole(_) => Self::Whole(blank(rules)),
        }
    }

    fn over(self, old: Slot, rules: &Rules) -> Slot {
        let Slot { cell, dealt } = if old.cell.is_gap() { blank(rules) } else { old };
        let without = |layer| match layer {
            Layer::Main => Slot::given(Cell { number: 0, ..rules.with_tile(cell, layer, None) }),
            _ => Slot { cell: rules.with_tile(cell, layer, None), dealt },
        };
        match self {
            Self::Whole(slot) => slot,
            Self::Erase(_) if old.cell.is_gap() => old,
            Self::Erase(layer) => without(layer),
            Self::Dealt => Slot { dealt: true, ..without(Layer::Main) },
            Self::Piece(tile, letter) if (old.cell.piece.tile(), old.cell.stance.letter) == (Some(tile), letter) => old,
            Self::Piece(tile, letter) => {
                let cell = with_tile(without(Layer::Main).cell, tile, rules);
                Slot::given(rules.with_stance(cell, Stance { letter, ..Stance::NONE }))
            }
            Self::Tile(tile) if old.cell.tiles().any(|held| held == tile) => old,
            Self::Tile(tile) => {
                let bare = without(rules.kind(tile).layer);
                Slot { cell: with_tile(bare.cell, tile, rules), ..bare }
            }
        }
    }
}

/// What a new cell holds.
fn blank(rules: &Rules) -> Slot {
    Slot { cell: Cell::EMPTY, dealt: rules.deals() }
}

/// One cell of the map.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    /// A character that is in the text, with its meaning if the legend has one.
    Typed(char, Option<Slot>),
    /// It has no character yet.
    Painted(Slot),
}

/// The cells of a draft's map.
pub(crate) struct Layout {
    pub grid: Grid,
    /// In reading order.
    marks: Vec<Mark>,
    legend: Legend,
}

impl Layout {
    /// `None` off the board, and for a character with no meaning.
    pub fn slot(&self, at: Pos) -> Option<Slot> {
        match self.mark(at)? {
            Mark::Typed(_, slot) => slot,
            Mark::Painted(slot) => Some(slot),
        }
    }

    /// The character at a cell, if the legend lacks it.
    pub fn stranger(&self, at: Pos) -> Option<char> {
        if let Mark::Typed(key, None) = self.mark(at)? { Some(key) } else { None }
    }

    pub fn board(&self, rules: &Rules) -> Board {
        let mut board = Board::new(self.grid, rules.tiles.len());
        let mut slots =
            Vec::from_iter(self.grid.positions().map(|at| self.slot(at).unwrap_or(Slot::given(Cell::EMPTY))));
        pieces::join(self.grid, &mut slots, rules);
        self.grid.indices().zip(slots).for_each(|(index, slot)| board.put(index, slot.cell));
        board
    }

    /// The brush for a stroke that begins at a cell: it adds to the piece of this tile that is there, or starts another.
    pub fn brush_for_stroke(&self, brush: Brush, at: Pos, rules: &Rules) -> Brush {
        let Brush::Tile(tile) = brush else { return brush };
        if !rules.kind(tile).is_body {
            return brush;
        }
        let letter_of = |slot: Slot| (slot.cell.piece.tile() == Some(tile)).then_some(slot.cell.stance.letter);
        let is_free = |&letter: &u16| {
            self.grid.positions().all(|at| self.slot(at).is_none_or(|slot| slot.cell.stance.letter != letter))
        };
        // Pieces of a fixed shape are told apart by that.
        let known = self.legend.entries.iter().filter_map(|&(_, slot)| letter_of(slot));
        let letter = self
            .slot(at)
            .and_then(letter_of)
            .or_else(|| known.filter(|letter| !rules.kind(tile).shape.is_empty() || is_free(letter)).min());
        let new =
            || Stance::NONE.lettered(self.free_key(Slot::given(with_tile(Cell::EMPTY, tile, rules)), rules)).letter;
        Brush::Piece(tile, letter.unwrap_or_else(new))
    }

    /// The cells that are like `start` and joined to it.
    pub fn region(&self, start: Pos) -> Vec<Pos> {
        let (grid, like) = (self.grid, self.slot(start));
        let (mut found, mut open) = (BTreeSet::new(), Vec::from_iter(grid.index(start)));
        while let Some(index) = open.pop() {
            if self.slot(grid.pos(index)) == like && found.insert(index) {
                open.extend(grid.neighbours(index));
            }
        }
        found.into_iter().map(|index| grid.pos(index)).collect()
    }

    fn mark(&self, at: Pos) -> Option<Mark> {
        self.grid.contains(at).then(|| self.marks[(at.y * self.grid.width + at.x) as usize])
    }

    /// Tells whether that changed anything.
    fn paint(&mut self, at: Pos, brush: Brush, rules: &Rules) -> bool {
        let old = self.slot(at);
        let new = brush.over(old.unwrap_or(blank(rules)), rules);
        let changes = self.grid.contains(at) && old != Some(new);
        if changes {
            self.marks[(at.y * self.grid.width + at.x) as usize] = Mark::Painted(new);
        }
        changes
    }

    /// Gives two cells that touch each an end towards the other, and tells whether that changed anything.
    fn join(&mut self, from: Pos, to: Pos, rules: &Rules) -> bool {
        let mut changed = false;
        for (at, other) in [(from, to), (to, from)] {
            if let Some((slot, side)) = self.slot(at).zip(self.grid.topology.side_towards(at, other)) {
                let stance = Stance { joins: slot.cell.stance.joins.with(side), ..slot.cell.stance };
                changed |= self.paint(at, Brush::Whole(Slot::given(rules.with_stance(slot.cell, stance))), rules);
            }
        }
        changed
    }

    /// A character that is not in use: for choice, the initial of a tile in the slot.
    fn free_key(&self, slot: Slot, rules: &Rules) -> char {
        let initials = slot.cell.tiles().filter_map(|tile| rules.name(tile).chars().next());
        let initials = initials.flat_map(|initial| [initial.to_ascii_lowercase(), initial.to_ascii_uppercase()]);
        let is_typed = |key| self.marks.iter().any(|mark| matches!(*mark, Mark::Typed(typed, _) if typed == key));
        let is_free = |&key: &char| self.legend.entries.iter().all(|&(taken, _)| taken != key) && !is_typed(key);
        let letter = char::from_u32(slot.cell.stance.letter.into());
        let candidates = letter.into_iter().chain(initials).chain('a'..='z').chain('0'..=char::MAX);
        candidates.filter(|key| key.is_alphanumeric()).find(is_free).unwrap_or(char::REPLACEMENT_CHARACTER)
    }
}

impl Draft {
    /// The map by the rules of `level`, which may be an earlier version of this one. Short rows are
    /// filled up. There is none if the text is not TOML, or names a Tiled map.
    pub fn layout(&self, level: &Level) -> Option<Layout> {
        let (rules, source) = (&level.puzzle.rules, Source::new(self.location.clone(), self.plain_text()));
        let (document, ignored) = (parse_toml(&source).ok()?, &mut Diagnostics::default());
        let keys = Field::root(&source, &document).table(&KEYS, ignored);
        if keys.get("map").is_some_and(|map| TiledMap::named_by(map, &self.location).is_some()) {
            return None;
        }
        let legend = Legend::new(Some(&keys), rules, ignored);
        let rows = self.rows("map");
        let usual = level.puzzle.grid();
        let (width, height) = match rows.iter().map(Vec::len).max() {
            Some(width) => (width as i32, rows.len() as i32),
            None => keys.read("size", ignored, Field::size).unwrap_or((usual.width, usual.height)),
        };
        let grid = Grid { width: width.clamp(1, MAX_SIDE), height: height.clamp(1, MAX_SIDE), ..usual };
        let typed = |key| Mark::Typed(key, legend.entries.iter().find(|entry| entry.0 == key).map(|entry| entry.1));
        let padding = match () {
            () if rows.is_empty() && rules.inputs.answers.is_none() => Mark::Painted(Slot::DEALT),
            () if self.keeps_spaces() => typed(' '),
            () => Mark::Painted(blank(rules)),
        };
        let mark = |at: Pos| rows.get(at.y as usize)?.get(at.x as usize).copied().map(typed);
        Some(Layout { grid, marks: grid.positions().map(|at| mark(at).unwrap_or(padding)).collect(), legend })
    }

    pub fn paint(&mut self, level: &Level, cells: &[Pos], brush: Brush) -> Edited {
        let (rules, Some(mut layout)) = (&level.puzzle.rules, self.layout(level)) else { return Ok(()) };
        let mut changed = false;
        let walker = rules.inputs.walking.map(|walking| walking.walker).filter(|&walker| brush == Brush::Tile(walker));
        // A board has one walker, so painting it moves it.
        let cells = if walker.is_some() { &cells[cells.len().saturating_sub(1)..] } else { cells };
        for at in layout.grid.positions().filter(|at| walker.is_some() && !cells.is_empty() && !cells.contains(at)) {
            if layout.slot(at).is_some_and(|slot| slot.cell.piece.tile() == walker) {
                changed |= layout.paint(at, Brush::Erase(Layer::Main), rules);
            }
        }
        // A map needs only the first cell of a shape.
        let is_shaped = matches!(brush, Brush::Piece(tile, _) if rules.kind(tile).shape.len() > 1);
        let board = layout.board(rules);
        for &at in cells.iter().take(if is_shaped { 1 } else { usize::MAX }) {
            if !is_shaped || !rules.is_part(board.at(at)) {
                changed |= layout.paint(at, brush, rules);
            }
        }
        if matches!(brush, Brush::Tile(tile) | Brush::Piece(tile, _) if rules.kind(tile).has_ends) {
            cells.array_windows().for_each(|&[from, to]| changed |= layout.join(from, to, rules));
        }
        if changed { self.write_layout(layout, rules) } else { Ok(()) }
    }

    /// Adds or cuts columns at the right, and rows at the bottom.
    pub fn resize(&mut self, level: &Level, width: i32, height: i32) -> Edited {
        let (rules, Some(old)) = (&level.puzzle.rules, self.layout(level)) else { return Ok(()) };
        let grid = Grid { width: width.clamp(1, MAX_SIDE), height: height.clamp(1, MAX_SIDE), ..old.grid };
        self.fit_clues(level, grid)?;
        let arrows = self.rows("gravity");
        if arrows.len() == old.grid.height as usize && arrows.iter().all(|row| row.len() == old.grid.width as usize) {
            let arrow = |at: Pos| arrows.get(at.y as usize)?.get(at.x as usize).copied();
            self.write_rows("gravity", grid, &grid.positions().map(|at| arrow(at).unwrap_or('.')).collect::<Vec<_>>())?;
        }
        if self.get(&["map"]).is_none() {
            self.set(&["size"], Some(vec![grid.width, grid.height].into()))?;
            return self.keep_terrain(|at| grid.contains(at));
        }
        let marks = grid.positions().map(|at| old.mark(at).unwrap_or(Mark::Painted(blank(rules)))).collect();
        self.write_layout(Layout { grid, marks, ..old }, rules)
    }

    fn write_layout(&mut self, mut layout: Layout, rules: &Rules) -> Edited {
        let mut keys = Vec::with_capacity(layout.marks.len());
        for mark in layout.marks.clone() {
            keys.push(match mark {
                Mark::Typed(key, _) => key,
                Mark::Painted(slot) => self.key_for(slot, &mut layout, rules)?,
            });
        }
        self.write_rows("map", layout.grid, &keys)?;
        self.set(&["size"], None)?;
        for unused in self.coined.clone().into_iter().filter(|key| !keys.contains(key)) {
            self.set(&["legend", &unused.to_string()], None)?;
        }
        self.keep_terrain(|at| layout.grid.contains(at) && layout.slot(at).is_none_or(|slot| !slot.cell.is_gap()))
    }

    /// Adds a legend entry, if no character stands for the slot yet.
    fn key_for(&mut self, slot: Slot, layout: &mut Layout, rules: &Rules) -> Result<char, Diagnostic> {
        if let Some(&(key, _)) = layout.legend.entries.iter().find(|entry| entry.1 == slot) {
            return Ok(key);
        }
        let key = layout.free_key(slot, rules);
        self.set(&["legend", &key.to_string()], Some(meaning(key, slot, rules)))?;
        layout.legend.entries.push((key, slot));
        self.coined.push(key);
        Ok(key)
    }

    /// Writes a map in the manner of the old one. A row that is the same keeps its very line.
    pub(super) fn write_rows(&mut self, name: &str, grid: Grid, keys: &[char]) -> Edited {
        let old = self.lines(name);
        let model = old.first().filter(|_| !self.keeps_spaces()).map_or("", String::as_str);
        let indent = &model[..model.len() - model.trim_start().len()];
        let is_spaced = !self.keeps_spaces() && (self.keys_in(model).len() < 2 || model.trim().contains(' '));
        let line = |(y, row): (usize, &[char])| match old.get(y).filter(|line| self.keys_in(line) == row) {
            Some(same) => same.clone(),
            None => {
                let row: Vec<String> = row.iter().map(char::to_string).collect();
                format!("{indent}{}", row.join(if is_spaced { " " } else { "" }))
            }
        };
        let lines: Vec<String> = keys.chunks(grid.width as usize).enumerate().map(line).collect();
        if self.get(&[name]).is_some_and(Value::is_array) {
            return self.set(&[name], Some(lines.into()));
        }
        let text = rewrite::splice(&self.text, &[name], |written| match written.find(&[name]) {
            Some(old) => vec![(old.span(), block(&lines))],
            None => vec![written.insertion(&[name], &block(&lines))],
        })?;
        self.change(text.into());
        Ok(())
    }

    pub(super) fn rows(&self, name: &str) -> Vec<Vec<char>> {
        self.lines(name).iter().map(|line| self.keys_in(line)).collect()
    }

    /// The lines of a map that are rows.
    fn lines(&self, name: &str) -> Vec<String> {
        let items = self.items(&[name]);
        let lines = items.iter().filter_map(Value::as_str).flat_map(str::lines).map(str::to_owned);
        let is_blank = |line: &String| line.chars().all(|key| !is_key(key, false));
        let mut lines: Vec<_> =
            lines.skip_while(is_blank).filter(|line| self.keeps_spaces() || !is_blank(line)).collect();
        while lines.pop_if(|line| is_blank(line)).is_some() {}
        lines
    }

    fn keys_in(&self, line: &str) -> Vec<char> {
        let keeps_spaces = self.keeps_spaces();
        line.chars().filter(|&key| is_key(key, keeps_spaces)).collect()
    }

    /// Whether a space in a map is a cell.
    pub fn keeps_spaces(&self) -> bool {
        self.get(&["legend", " "]).is_some()
    }
}

/// A slot as the legend spells it.
fn meaning(key: char, Slot { cell, dealt }: Slot, rules: &Rules) -> Value {
    let name = |layer| cell.tile(layer).map(|tile| rules.name(tile)).or((dealt && layer == Layer::Main).then_some("?"));
    let mut items: Vec<Value> = Layer::ALL.into_iter().filter_map(name).map(Value::from).collect();
    let usual_number = cell.tiles().filter_map(|tile| rules.kind(tile).countdown).last().unwrap_or(0);
    items.extend((cell.number != usual_number).then(|| cell.number.into()));
    items.extend(cell.stance.phrases(rules.topology).map(Value::from));
    let letter = char::from_u32(cell.stance.letter.into()).filter(|&letter| letter != '\0' && letter != key);
    items.extend(letter.map(|letter| format!("piece {letter}").into()));
    match &items[..] {
        [] => (if cell.is_gap() { "#" } else { "." }).into(),
        [name @ Value::String(_)] => name.clone(),
        _ => items.into(),
    }
}
