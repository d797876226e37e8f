//! What each map character stands for.

use rustc_hash::FxHashMap;

use super::document::{Field, Table};
use super::map::Map;
use super::pieces;
use crate::engine::{Body, Key, Rules, Slot};
use crate::grid::{Board, Cell, Grid, Joins, Layer, Pos, Stance, Tile};
use crate::source::{Diagnostic, Diagnostics};

/// Shown for a cell that no character stands for.
const NO_KEY: char = '~';
const DEFAULTS: [(char, Slot); 3] =
    [('?', Slot::DEALT), ('.', Slot::given(Cell::EMPTY)), ('#', Slot::given(Cell::GAP))];

/// The characters in force: the level's, then the script's, then the defaults.
#[derive(Clone, Debug)]
pub(crate) struct Legend {
    pub entries: Vec<(char, Slot)>,
}

impl Legend {
    pub(super) fn new(level: &Table<'_>, rules: &Rules, found: &mut Diagnostics) -> Self {
        let own = level.read_each("legend", found, |field| Ok((key_of(field)?, slot_of(field, rules)?)));
        let of_tiles = rules.kinds().filter_map(|(tile, kind)| Some((kind.key?, Key::Tiles(vec![tile], Stance::NONE))));
        let of_script = rules.keys.iter().cloned().chain(of_tiles).map(|(key, meaning)| match meaning {
            Key::Gap => (key, Slot::given(Cell::GAP)),
            Key::Tiles(tiles, stance) => {
                let cell = tiles.into_iter().fold(Cell::EMPTY, |cell, tile| with_tile(cell, tile, rules));
                (key, Slot::given(rules.with_stance(cell, stance)))
            }
        });
        let mut entries: Vec<(char, Slot)> = Vec::new();
        for (key, slot) in own.into_iter().chain(of_script).chain(DEFAULTS) {
            if !entries.iter().any(|&(taken, _)| taken == key) {
                let stance = Some(slot.cell.stance)
                    .filter(|stance| stance.letter != 0)
                    .unwrap_or(slot.cell.stance.lettered(key));
                let cell = if slot.cell.is_gap() { slot.cell } else { rules.with_stance(slot.cell, stance) };
                entries.push((key, Slot { cell, ..slot }));
            }
        }
        Self { entries }
    }

    /// The slots of a map, in reading order, with its pieces joined.
    pub(super) fn slots(&self, map: &Map, grid: Grid, rules: &Rules, found: &mut Diagnostics) -> Vec<Slot> {
        let mut known: FxHashMap<char, Slot> = self.entries.iter().copied().collect();
        let slot = |key: char| {
            *known.entry(key).or_insert_with(|| {
                if !found.is_full() {
                    found.push(self.no_such_key(key).at(map.place_of(key).as_ref()));
                }
                Slot::given(Cell::EMPTY)
            })
        };
        let mut slots = Vec::from_iter(map.keys().map(slot));
        for (at, error) in pieces::join(grid, &mut slots, rules) {
            found.push(error.at(&map.place_at(at)));
        }
        slots
    }

    fn no_such_key(&self, key: char) -> Diagnostic {
        let keys = || self.entries.iter().map(|&(key, _)| key);
        let help = match keys().find(|known| known.eq_ignore_ascii_case(&key)) {
            Some(other_case) => format!("did you mean `{other_case}`?"),
            None => format!(
                "add `\"{key}\" = \"a tile's name\"` under `[legend]`, or use one of {}",
                keys().map(String::from).collect::<Vec<_>>().join(" ")
            ),
        };
        Diagnostic::error(format!("the map character `{key}` has no legend entry")).help(help)
    }

    /// A piece as rows of characters, with `X` for a tile that has none.
    pub fn write_body(&self, body: &Body, rules: &Rules) -> Vec<String> {
        let (board, _) = body.laid_out(rules);
        let row = |(y, keys): (i32, String)| {
            let key = |(x, key): (i32, char)| match key {
                _ if board.at(Pos::new(x, y)).is_gap() => '.',
                NO_KEY => 'X',
                key => key,
            };
            (0..).zip(keys.chars()).map(key).collect()
        };
        (0..).zip(self.write(&board, rules)).map(row).collect()
    }

    /// Whether every cell of a board has a character.
    pub fn can_write(&self, board: &Board, rules: &Rules) -> bool {
        self.entries.iter().any(|&(key, _)| key == NO_KEY) || !self.write(board, rules).concat().contains(NO_KEY)
    }

    /// The board as rows of characters.
    pub fn write(&self, board: &Board, rules: &Rules) -> Vec<String> {
        // A cell has the character of the first entry that is like it, in ever fewer respects.
        let likenesses: [fn(Cell) -> Cell; 5] = [
            |cell| cell,
            |cell| Cell { number: 0, ..cell },
            |cell| Cell { number: 0, stance: Stance { joins: Joins::NONE, ..cell.stance }, ..cell },
            |cell| Cell { number: 0, stance: Stance { letter: cell.stance.letter, ..Stance::NONE }, ..cell },
            |cell| Cell { number: 0, stance: Stance::NONE, ..cell },
        ];
        let given = || {
            self.entries
                .iter()
                .rev()
                .filter(|(_, slot)| !slot.dealt)
                .map(|&(key, slot)| (as_drawn(slot.cell, rules), key))
        };
        let keys: [FxHashMap<Cell, char>; 5] =
            likenesses.map(|like| given().map(|(cell, key)| (like(cell), key)).collect());
        let key_of = |cell: Cell| {
            let drawn = as_drawn(cell, rules);
            let mut tries = likenesses.iter().zip(&keys).skip(usize::from(cell.number == 0));
            tries.find_map(|(like, keys)| keys.get(&like(drawn))).copied().unwrap_or(NO_KEY)
        };
        let grid = board.grid();
        (0..grid.height).map(|y| (0..grid.width).map(|x| key_of(board.at(Pos::new(x, y)))).collect()).collect()
    }
}

/// Without what a map leaves to be worked out: the joins of a piece, the way that its shape faces, and its traits.
fn as_drawn(cell: Cell, rules: &Rules) -> Cell {
    let stance = match rules.main_kind(cell).filter(|kind| kind.is_body) {
        None => return cell,
        Some(kind) if kind.has_ends => Stance { letter: 0, ..cell.stance },
        Some(kind) if kind.shape.is_empty() => Stance { joins: Joins::NONE, ..cell.stance },
        Some(_) => Stance { letter: cell.stance.letter, ..Stance::NONE },
    };
    Cell { stance, ..rules.with_stance(cell, Stance::NONE) }
}

fn key_of(field: &Field<'_>) -> Result<char, Diagnostic> {
    let key = field.key.trim_end_matches('\u{fe0f}').parse::<char>();
    key.map_err(|_| Diagnostic::error(format!("a legend key is one character, but this is `{}`", field.key)))
}

pub(super) fn with_tile(cell: Cell, tile: Tile, rules: &Rules) -> Cell {
    let kind = rules.kind(tile);
    Cell { number: kind.countdown.unwrap_or(cell.number), ..rules.with_tile(cell, kind.layer, Some(tile)) }
}

/// A name or a list of names, bottom first, perhaps with the cell's number and phrases such as "facing up".
fn slot_of(field: &Field<'_>, rules: &Rules) -> Result<Slot, Diagnostic> {
    let (mut slot, mut number, mut stance) = (Slot::given(Cell::EMPTY), None, Stance::NONE);
    let items = field.items();
    for item in &items {
        if !item.is_text() {
            number = Some(
                item.within(i32::MIN..=i32::MAX)
                    .map_err(|_| item.must_be("a tile's name, or a list of names and a number"))?,
            );
            continue;
        }
        match item.text()? {
            "#" if items.len() == 1 => slot.cell = Cell::GAP,
            "." | "" => {}
            "?" => slot.dealt = true,
            name if let (Err(_), Some(read)) = (rules.tile(name), stance.reading(name, rules.topology)) => {
                stance = item.blame(read)?
            }
            name => slot.cell = item.blame(rules.tile(name).and_then(|tile| stacked(slot.cell, tile, rules)))?,
        }
    }
    if slot.dealt && slot.cell.tile(Layer::Main).is_some() {
        return Err(field.error("a cell has one main tile, so it cannot have this one and be dealt as well"));
    }
    slot.cell.number = number.unwrap_or(slot.cell.number);
    field.blame(rules.check_stance(slot.cell.piece.tile(), stance))?;
    slot.cell.stance = stance;
    Ok(slot)
}

/// A tile with layers, named again, gains a layer.
fn stacked(cell: Cell, tile: Tile, rules: &Rules) -> Result<Cell, Diagnostic> {
    let Some(under) = cell.tile(rules.kind(tile).layer) else { return Ok(with_tile(cell, tile, rules)) };
    let thicker =
        rules.kinds().find(|(_, kind)| kind.peels && kind.becomes == Some(under) && kind.answers_to(rules.name(tile)));
    thicker.map(|(thicker, _)| with_tile(cell, thicker, rules)).ok_or_else(|| {
        Diagnostic::error(format!(
            "`{}` and `{}` are on the same layer, and a cell has one tile on each",
            rules.name(under),
            rules.name(tile)
        ))
        .help("a cell holds a floor, a main tile and a cover; `tilewright describe` tells which is which")
    })
}
