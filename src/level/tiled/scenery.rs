//! The pictures of a Tiled map, as plain data for whoever draws the board.

use std::num::NonZeroU16;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::grid::{Cell, Pos, Tile};
use crate::source::{Location, Place};

/// What a map shows beneath the tiles of the game.
#[derive(Debug)]
pub(crate) struct Scenery {
    pub sheets: Vec<Sheet>,
    pub stamps: Vec<Stamp>,
    /// Red, green, blue and alpha. Tiled shows it while editing, but leaves it out of pictures.
    pub background: Option<[u8; 4]>,
    /// Bottom first.
    pub(super) layers: Vec<Layer>,
    /// Whether tiles overlap from right to left, and whether from the bottom up.
    pub(super) backwards: (bool, bool),
    /// The columns and rows of the board.
    pub(super) size: (i32, i32),
    /// For each cell in reading order, the tiles that need no picture of their own there.
    pub(super) depicted: Vec<[Option<Tile>; 3]>,
    pub(super) looks: FxHashMap<Tile, usize>,
}

/// A picture file that stamps are cut from.
#[derive(Debug)]
pub(crate) struct Sheet {
    pub location: Location,
    /// Pixels of this colour are left out.
    pub transparent: Option<[u8; 3]>,
    /// Where the map or its tile set names the file.
    pub place: Place,
}

/// One tile of a tile set, turned one way.
#[derive(Clone, Debug)]
pub(crate) struct Stamp {
    /// An index into [`Scenery::sheets`].
    pub sheet: usize,
    /// The left, top, width and height of its part of the sheet, in pixels.
    pub part: [u32; 4],
    /// Mirrored along the diagonal, then horizontally, then vertically.
    pub flips: [bool; 3],
    /// Where it is drawn, from the top left corner of its cell.
    pub area: Area,
    pub(super) role: Role,
}

/// What a stamp is to the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Decoration,
    /// It shows a tile that stays in its cell, for as long as the tile is there.
    Fixture(Tile),
    /// It marks where a tile starts, which is then drawn wherever it goes.
    Marker,
}

/// A rectangle, measured in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Area {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

/// A stamp, and where and how to draw it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placed {
    /// An index into [`Scenery::stamps`].
    pub stamp: usize,
    /// From the top left corner of the board.
    pub area: Area,
    /// Multiplies red, green, blue and alpha. The layer's opacity is part of it.
    pub tint: [f32; 4],
}

#[derive(Debug)]
pub(super) enum Layer {
    Tiles(TileLayer),
    /// Objects with pictures, or the picture of an image layer.
    Loose(Vec<Loose>),
}

#[derive(Debug)]
pub(super) struct Loose {
    pub placed: Placed,
    pub role: Role,
    /// The cell of the tile that it shows, if it is a fixture.
    pub home: Pos,
}

#[derive(Debug)]
pub(super) struct TileLayer {
    /// In reading order: the index of a stamp, plus one.
    pub cells: Vec<Option<NonZeroU16>>,
    /// In cells.
    pub offset: (f32, f32),
    pub tint: [f32; 4],
    /// How many cells away from its own a stamp can be seen.
    pub reach: i32,
}

impl Scenery {
    /// What to draw beneath the game's tiles in these columns and rows, bottom first. `cell_at`
    /// tells what the board holds now.
    pub fn beneath(
        &self,
        columns: Range<i32>,
        rows: Range<i32>,
        cell_at: impl Fn(Pos) -> Cell,
        mut draw: impl FnMut(Placed),
    ) {
        let is_shown = |role: Role, at: Pos| match role {
            Role::Decoration => true,
            Role::Fixture(tile) => !self.depicts(at, tile) || cell_at(at).tiles().any(|held| held == tile),
            Role::Marker => false,
        };
        for layer in &self.layers {
            match layer {
                Layer::Tiles(layer) => self.visit(layer, &columns, &rows, |at, placed| {
                    if is_shown(self.stamps[placed.stamp].role, at) {
                        draw(placed);
                    }
                }),
                Layer::Loose(all) => (all.iter())
                    .filter(|loose| loose.placed.area.meets(&columns, &rows) && is_shown(loose.role, loose.home))
                    .for_each(|loose| draw(loose.placed)),
            }
        }
    }

    /// The tile layers alone, just as Tiled draws them, bottom first.
    pub fn tile_layers(&self, columns: Range<i32>, rows: Range<i32>, mut draw: impl FnMut(Placed)) {
        for layer in &self.layers {
            if let Layer::Tiles(layer) = layer {
                self.visit(layer, &columns, &rows, |_, placed| draw(placed));
            }
        }
    }

    /// Whether this tile needs no picture of its own in this cell.
    pub fn depicts(&self, at: Pos, tile: Tile) -> bool {
        self.depicted[(at.y * self.size.0 + at.x) as usize].contains(&Some(tile))
    }

    /// The stamp that stands in for a tile's sprites, as an index into [`Self::stamps`].
    pub fn look_of(&self, tile: Tile) -> Option<usize> {
        self.looks.get(&tile).copied()
    }

    fn visit(&self, layer: &TileLayer, columns: &Range<i32>, rows: &Range<i32>, mut visit: impl FnMut(Pos, Placed)) {
        let near = |seen: &Range<i32>, offset: f32, side: i32, is_backwards: bool| {
            let start = seen.start.saturating_sub(offset.ceil() as i32).saturating_sub(layer.reach);
            let end = seen.end.saturating_sub(offset.floor() as i32).saturating_add(layer.reach);
            let (start, end) = (start.max(0), end.min(side));
            (start..end).map(move |step| if is_backwards { end - 1 - (step - start) } else { step })
        };
        for y in near(rows, layer.offset.1, self.size.1, self.backwards.1) {
            for x in near(columns, layer.offset.0, self.size.0, self.backwards.0) {
                let Some(stamp) = layer.stamp((y * self.size.0 + x) as usize) else { continue };
                let area = self.stamps[stamp].area.moved(x as f32 + layer.offset.0, y as f32 + layer.offset.1);
                if area.meets(columns, rows) {
                    visit(Pos::new(x, y), Placed { stamp, area, tint: layer.tint });
                }
            }
        }
    }
}

impl TileLayer {
    pub fn stamp(&self, cell: usize) -> Option<usize> {
        self.cells[cell].map(|number| usize::from(number.get() - 1))
    }
}

impl Area {
    /// How many cells it reaches beyond the cell at 0,0.
    pub(super) fn overhang(self) -> i32 {
        [-self.x, -self.y, self.x + self.width - 1.0, self.y + self.height - 1.0].into_iter().fold(0.0, f32::max).ceil()
            as i32
    }

    pub(super) fn moved(self, x: f32, y: f32) -> Self {
        Self { x: self.x + x, y: self.y + y, ..self }
    }

    fn meets(self, columns: &Range<i32>, rows: &Range<i32>) -> bool {
        let overlaps =
            |start: f32, length: f32, seen: &Range<i32>| start < seen.end as f32 && start + length > seen.start as f32;
        overlaps(self.x, self.width, columns) && overlaps(self.y, self.height, rows)
    }
}
