//! The map of a draft: reading it however faulty, painting on it, and writing it back.

use std::collections::BTreeSet;

use toml::Value;

use super::brush::blank;
use super::{Brush, Draft, Edited};
use crate::engine::{MAX_SIDE, Rules, Slot};
use crate::grid::{Board, Cell, Grid, Layer, Pos, Stance};
use crate::level::keys::KEYS;
use crate::level::tiled::TiledMap;
use crate::level::{Field, Legend, Level, parse_toml, pieces};
use crate::source::{Diagnostic, Diagnostics, Source};

/// One cell of the map.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    /// A character that is in the text, with its meaning if the legend has one.
    Typed(char, Option<Slot>),
    /// It has no character yet.
    Painted(Slot),
}

impl Mark {
    pub fn slot(self) -> Option<Slot> {
        match self {
            Self::Typed(_, slot) => slot,
            Self::Painted(slot) => Some(slot),
        }
    }
}

/// The cells of a draft's map.
pub(crate) struct Layout {
    pub grid: Grid,
    /// In reading order.
    pub(super) marks: Vec<Mark>,
    pub(super) legend: Legend,
}

impl Layout {
    /// `None` off the board, and for a character with no meaning.
    pub fn slot(&self, at: Pos) -> Option<Slot> {
        self.mark(at)?.slot()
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

    /// Whether it is on the board, and no gap.
    pub fn is_cell(&self, at: Pos) -> bool {
        self.grid.contains(at) && self.slot(at).is_none_or(|slot| !slot.cell.is_gap())
    }

    pub(super) fn mark(&self, at: Pos) -> Option<Mark> {
        self.grid.contains(at).then(|| self.marks[self.grid.ordinal(at)])
    }

    /// A cell that means the same already keeps its character.
    pub(super) fn put(&mut self, at: Pos, mark: Mark) {
        if self.grid.contains(at) && !matches!(mark, Mark::Painted(slot) if self.slot(at) == Some(slot)) {
            self.marks[self.grid.ordinal(at)] = mark;
        }
    }

    pub(super) fn paint(&mut self, at: Pos, brush: Brush, rules: &Rules) {
        self.put(at, Mark::Painted(brush.over(self.slot(at).unwrap_or(blank(rules)), rules)));
    }

    pub(super) fn remove_walkers(&mut self, except: &[Pos], rules: &Rules) {
        let Some(walking) = rules.inputs.walking else { return };
        for at in self.grid.positions().filter(|at| !except.contains(at)) {
            if self.slot(at).is_some_and(|slot| slot.cell.piece.tile() == Some(walking.walker)) {
                self.paint(at, Brush::Erase(Layer::Main), rules);
            }
        }
    }

    /// Gives two cells that touch each an end towards the other.
    fn join(&mut self, from: Pos, to: Pos, rules: &Rules) {
        for (at, other) in [(from, to), (to, from)] {
            if let Some((slot, side)) = self.slot(at).zip(self.grid.topology.side_towards(at, other)) {
                let stance = Stance { joins: slot.cell.stance.joins.with(side), ..slot.cell.stance };
                self.put(at, Mark::Painted(Slot::given(rules.with_stance(slot.cell, stance))));
            }
        }
    }

    /// The characters that are not in use: first the letter of the slot's piece, and the initials of its tiles.
    pub(super) fn free_keys(&self, slot: Slot, rules: &Rules) -> impl Iterator<Item = char> {
        let initials = slot.cell.tiles().filter_map(|tile| rules.name(tile).chars().next());
        let initials = initials.flat_map(|initial| [initial.to_ascii_lowercase(), initial.to_ascii_uppercase()]);
        let is_typed = |key| self.marks.iter().any(|mark| matches!(*mark, Mark::Typed(typed, _) if typed == key));
        let is_free = move |&key: &char| self.legend.entries.iter().all(|&(taken, _)| taken != key) && !is_typed(key);
        let letter = char::from_u32(slot.cell.stance.letter.into());
        let candidates = letter.into_iter().chain(initials).chain('a'..='z').chain('0'..=char::MAX);
        candidates.filter(|key| key.is_alphanumeric()).filter(is_free)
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
        let legend = Legend::new(&keys, rules, ignored);
        let rows = self.rows(&["map"]);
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

    pub(super) fn grid(&self, level: &Level) -> Option<Grid> {
        self.layout(level).map(|layout| layout.grid)
    }

    /// Changes the map, and writes it back if it then differs.
    pub(super) fn edit_layout(&mut self, level: &Level, edit: impl FnOnce(&mut Layout) -> Edited) -> Edited {
        let Some(mut layout) = self.layout(level) else { return Ok(()) };
        let before = layout.marks.clone();
        edit(&mut layout)?;
        if layout.marks == before { Ok(()) } else { self.write_layout(layout, &level.puzzle.rules) }
    }

    pub fn paint(&mut self, level: &Level, cells: &[Pos], brush: Brush) -> Edited {
        let rules = &level.puzzle.rules;
        self.edit_layout(level, |layout| {
            // A board has one walker, so painting it moves it.
            let is_walker = brush.is_walker(rules);
            let cells = if is_walker { &cells[cells.len().saturating_sub(1)..] } else { cells };
            if is_walker && !cells.is_empty() {
                layout.remove_walkers(cells, rules);
            }
            if brush.touches_main(rules) {
                layout.remove_pieces(cells, rules, |kind| !kind.shape.is_empty());
            }
            cells.iter().for_each(|&at| layout.paint(at, brush, rules));
            if brush.tile().is_some_and(|tile| rules.kind(tile).has_ends) {
                cells.array_windows().for_each(|&[from, to]| layout.join(from, to, rules));
            }
            Ok(())
        })
    }

    /// Adds or cuts columns at the right, and rows at the bottom, on every board.
    pub fn resize(&mut self, level: &Level, width: i32, height: i32) -> Edited {
        let Some(old) = self.grid(level) else { return Ok(()) };
        let grid = Grid { width: width.clamp(1, MAX_SIDE), height: height.clamp(1, MAX_SIDE), ..old };
        self.fit_clues(level, grid)?;
        self.fit_rows(&["generate", "keep"], old, grid)?;
        (0..self.board_count()).try_for_each(|board| self.on_board(board, |draft| draft.resize_board(level, grid)))
    }

    fn resize_board(&mut self, level: &Level, grid: Grid) -> Edited {
        let (rules, Some(mut old)) = (&level.puzzle.rules, self.layout(level)) else { return Ok(()) };
        if self.whole_gravity().is_none() {
            self.fit_rows(&["gravity"], old.grid, grid)?;
        }
        if self.get(&["map"]).is_none() && self.board == 0 {
            self.set(&["size"], Some(vec![grid.width, grid.height].into()))?;
            return self.keep_terrain(&|at| grid.contains(at));
        }
        let cut = Vec::from_iter(old.grid.positions().filter(|&at| !grid.contains(at)));
        old.remove_pieces(&cut, rules, |kind| !kind.shape.is_empty());
        let marks = grid.positions().map(|at| old.mark(at).unwrap_or(Mark::Painted(blank(rules)))).collect();
        self.write_layout(Layout { grid, marks, ..old }, rules)
    }

    pub(super) fn write_layout(&mut self, mut layout: Layout, rules: &Rules) -> Edited {
        let mut keys = Vec::with_capacity(layout.marks.len());
        for mark in layout.marks.clone() {
            keys.push(match mark {
                Mark::Typed(key, _) => key,
                Mark::Painted(slot) => self.key_for(slot, &mut layout, rules)?,
            });
        }
        self.write_rows(&["map"], layout.grid, &keys)?;
        if self.board == 0 {
            self.set(&["size"], None)?;
        }
        self.drop_unused_keys()?;
        self.keep_terrain(&|at| layout.is_cell(at))
    }

    /// Takes out the legend entries that painting added and no board has any more.
    pub(super) fn drop_unused_keys(&mut self) -> Edited {
        let mut unused = self.coined.clone();
        unused.retain(|key| self.get(&["legend", &key.to_string()]).is_some());
        for board in (0..self.board_count()).take(if unused.is_empty() { 0 } else { usize::MAX }) {
            let keys = self.on_board(board, |draft| draft.rows(&["map"])).concat();
            unused.retain(|key| !keys.contains(key));
        }
        unused.into_iter().try_for_each(|key| self.set(&["legend", &key.to_string()], None))
    }

    /// Adds a legend entry, if no character stands for the slot yet.
    fn key_for(&mut self, slot: Slot, layout: &mut Layout, rules: &Rules) -> Result<char, Diagnostic> {
        // Ends say which cells are one piece, whatever their letters.
        let has_ends = rules.main_kind(slot.cell).is_some_and(|kind| kind.has_ends);
        let bare = |slot: Slot| if has_ends { Slot { cell: slot.cell.without_letter(), ..slot } } else { slot };
        if let Some(&(key, _)) = layout.legend.entries.iter().find(|entry| bare(entry.1) == bare(slot)) {
            return Ok(key);
        }
        let key = layout.free_keys(slot, rules).next().unwrap_or(char::REPLACEMENT_CHARACTER);
        self.set(&["legend", &key.to_string()], Some(meaning(key, slot, rules)))?;
        layout.legend.entries.push((key, slot));
        self.coined.insert(key);
        Ok(key)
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
