//! Dividing a map into the game's tiles and the scenery beneath them.

use rustc_hash::FxHashMap;

use super::scenery::{self, Area, Loose, Role, Scenery, Stamp, TileLayer};
use super::{Class, Content, Object, Outline, TiledMap};
use crate::engine::{Rules, Slot};
use crate::grid::{Cell, Layer, Pos, Tile};
use crate::level::legend::with_tile;
use crate::source::{Diagnostic, Diagnostics, correction};

/// The most cells that objects may cover, counting each as often as it is covered.
const MAX_COVERED_CELLS: usize = 16 << 20;

/// What a class puts in a cell.
#[derive(Clone, Copy)]
enum Meaning {
    Tile(Tile),
    Dealt,
    Gap,
}

impl TiledMap {
    /// The slots in reading order, and the scenery. With `adds_walker`, a map that lacks the tile
    /// that walks gets one.
    pub fn populate(self, rules: &Rules, adds_walker: bool, found: &mut Diagnostics) -> (Vec<Slot>, Scenery) {
        let meanings = self.meanings(rules, found);
        let area = (self.size.0 * self.size.1) as usize;
        let (mut stamps, classes): (Vec<Stamp>, Vec<Class>) = self.stamps.into_iter().unzip();
        let of_stamps: Vec<_> = classes.iter().map(|class| meanings.get(&class.name).copied().flatten()).collect();
        for (stamp, &meaning) in stamps.iter_mut().zip(&of_stamps) {
            stamp.role = role(meaning, rules);
        }
        let mut filler = Filler {
            slots: vec![Slot::given(Cell::EMPTY); area],
            is_painted: vec![false; area],
            covered: 0,
            scenery: Scenery {
                sheets: self.sheets,
                background: self.background,
                backwards: self.backwards,
                size: self.size,
                layers: Vec::new(),
                depicted: vec![[None; 3]; area],
                looks: FxHashMap::default(),
                stamps,
            },
            rules,
            found,
        };
        for layer in self.layers {
            let drawn = match layer.content {
                Content::Tiles(tiles) => {
                    filler.tiles(&tiles, layer.is_visible, &of_stamps, &classes);
                    scenery::Layer::Tiles(tiles)
                }
                Content::Objects(objects) => {
                    let place = |object: &Object| filler.object(object, layer.is_visible, meanings[&object.class.name]);
                    scenery::Layer::Loose(objects.iter().filter_map(place).collect())
                }
            };
            filler.scenery.layers.extend(layer.is_visible.then_some(drawn));
        }
        for (stamp, meaning) in of_stamps.into_iter().enumerate() {
            if let Some(Meaning::Tile(tile)) = meaning {
                filler.scenery.looks.entry(tile).or_insert(stamp);
            }
        }
        if let Some(walking) = rules.inputs.walking.filter(|_| adds_walker) {
            filler.add_if_missing(walking.walker);
        }
        (filler.slots, filler.scenery)
    }

    /// What each class means. One that nearly names a tile is scenery too, but likely by mistake.
    fn meanings(&self, rules: &Rules, found: &mut Diagnostics) -> FxHashMap<String, Option<Meaning>> {
        let meaning = |name: &str| match name {
            "?" => Some(Meaning::Dealt),
            "#" => Some(Meaning::Gap),
            _ => (rules.kinds().find(|(_, kind)| kind.name == name))
                .or_else(|| rules.kinds().find(|(_, kind)| kind.name.eq_ignore_ascii_case(name)))
                .map(|(tile, _)| Meaning::Tile(tile)),
        };
        let mut meanings = FxHashMap::default();
        for Class { name, place } in self.classes() {
            if meanings.contains_key(name) {
                continue;
            }
            meanings.insert(name.clone(), meaning(name));
            if meanings[name].is_none()
                && !name.is_empty()
                && let Some(help) = correction(name, rules.kinds().map(|(_, kind)| &kind.name))
            {
                let message = format!("the class `{name}` names no tile of the rules, so it is only scenery");
                found.push(Diagnostic::warning(message).at(place).help(help));
            }
        }
        for (_, class) in &self.stamps[self.used_stamps..] {
            meanings.insert(class.name.clone(), meaning(&class.name));
        }
        meanings
    }
}

fn role(meaning: Option<Meaning>, rules: &Rules) -> Role {
    match meaning {
        Some(Meaning::Tile(tile)) => match rules.kind(tile).layer {
            Layer::Floor => Role::Fixture(tile),
            Layer::Main if rules.kind(tile).fixed => Role::Fixture(tile),
            Layer::Main | Layer::Cover => Role::Marker,
        },
        Some(Meaning::Dealt) => Role::Marker,
        Some(Meaning::Gap) | None => Role::Decoration,
    }
}

/// Fills the cells layer by layer. What lies higher replaces what it cannot share a cell with.
struct Filler<'a> {
    rules: &'a Rules,
    found: &'a mut Diagnostics,
    slots: Vec<Slot>,
    /// Whether a visible tile layer has a tile there.
    is_painted: Vec<bool>,
    covered: usize,
    scenery: Scenery,
}

impl Filler<'_> {
    fn put(&mut self, at: usize, meaning: Meaning, is_depicted: bool) {
        let slot = &mut self.slots[at];
        match meaning {
            Meaning::Gap => *slot = Slot::given(Cell::GAP),
            Meaning::Dealt => *slot = Slot { cell: self.rules.with_tile(slot.cell, Layer::Main, None), dealt: true },
            Meaning::Tile(tile) => {
                let layer = self.rules.kind(tile).layer;
                *slot =
                    Slot { cell: with_tile(slot.cell, tile, self.rules), dealt: slot.dealt && layer != Layer::Main };
                self.scenery.depicted[at][layer as usize] = is_depicted.then_some(tile);
            }
        }
    }

    fn tiles(&mut self, layer: &TileLayer, is_visible: bool, meanings: &[Option<Meaning>], classes: &[Class]) {
        for (at, stamp) in (0..layer.cells.len()).filter_map(|at| Some((at, layer.stamp(at)?))) {
            self.is_painted[at] |= is_visible;
            let Some(meaning) = meanings[stamp] else { continue };
            let is_fixture = matches!(self.scenery.stamps[stamp].role, Role::Fixture(_));
            self.put(at, meaning, is_fixture);
            if is_visible && !is_fixture {
                self.adopt_look(meaning, stamp, &classes[stamp]);
            }
        }
    }

    /// Returns what is left of the object to draw as scenery.
    fn object(&mut self, object: &Object, is_visible: bool, meaning: Option<Meaning>) -> Option<Loose> {
        let (role, picture) = (role(meaning, self.rules), object.picture.filter(|_| object.is_visible));
        let mut home = Pos::new(0, 0);
        if let Some(meaning) = meaning {
            let cells = self.cells_of(object);
            for cell in self.found.keep(cells)? {
                let at = (cell.y * self.scenery.size.0 + cell.x) as usize;
                // A bare shape that blocks the way is a collision area over what is painted there.
                let is_depicted = matches!(role, Role::Fixture(tile) if object.picture.is_some()
                    || self.is_painted[at] && (self.rules.kind(tile).solid || self.rules.kind(tile).fixed));
                self.put(at, meaning, is_depicted);
                home = cell;
            }
            if let Some(picture) = picture.filter(|_| is_visible && role == Role::Marker) {
                self.adopt_look(meaning, picture.stamp, &object.class);
            }
        }
        picture.map(|placed| Loose { placed, role, home })
    }

    fn cells_of(&mut self, object: &Object) -> Result<Vec<Pos>, Diagnostic> {
        let Class { name, place } = &object.class;
        let (Area { x, y, width, height }, is_round) = match object.outline {
            Outline::Rectangle(area) => (area, false),
            Outline::Ellipse(area) => (area, true),
            Outline::Unsupported(what) => {
                let error = Diagnostic::error(format!("{what} cannot stand for the tile `{name}`")).at(place);
                return Err(error.help("use a tile, a point, or an upright rectangle or ellipse"));
            }
        };
        let span = |start: f32, length: f32, side: i32| {
            let (first, end) = ((start - 0.5).ceil() as i32, (start + length - 0.5).ceil() as i32);
            let middle = (start + length / 2.0).floor() as i32;
            let (first, end) = if first < end { (first, end) } else { (middle, middle.saturating_add(1)) };
            first.max(0)..end.min(side)
        };
        let (columns, rows) = (span(x, width, self.scenery.size.0), span(y, height, self.scenery.size.1));
        if columns.is_empty() || rows.is_empty() {
            return Err(Diagnostic::error(format!("this `{name}` is outside the map")).at(place));
        }
        self.covered += columns.len() * rows.len();
        if self.covered > MAX_COVERED_CELLS {
            let message = format!("the objects are past the limit of covering {MAX_COVERED_CELLS} cells in all");
            return Err(Diagnostic::error(message).at(place));
        }
        let is_thin = columns.len().min(rows.len()) <= 2;
        let off_centre = |cell: i32, start: f32, length: f32| (cell as f32 + 0.5 - start) / length - 0.5;
        let is_inside = |cell: &Pos| {
            !is_round || is_thin || off_centre(cell.x, x, width).hypot(off_centre(cell.y, y, height)) <= 0.5
        };
        Ok(rows.flat_map(|y| columns.clone().map(move |x| Pos::new(x, y))).filter(is_inside).collect())
    }

    /// A tile that can move is drawn with the first picture that the map gives it.
    fn adopt_look(&mut self, meaning: Meaning, stamp: usize, class: &Class) {
        let Meaning::Tile(tile) = meaning else { return };
        let first = *self.scenery.looks.entry(tile).or_insert(stamp);
        let picture = |stamp: &Stamp| (stamp.sheet, stamp.part, stamp.flips);
        if picture(&self.scenery.stamps[first]) != picture(&self.scenery.stamps[stamp]) {
            let message = format!("`{}` has several pictures, but is always drawn with the first", class.name);
            self.found.push(Diagnostic::warning(message).at(&class.place));
        }
    }

    /// Puts the walker near the middle, in a cell that is free and painted if there is one.
    fn add_if_missing(&mut self, walker: Tile) {
        if self.slots.iter().any(|slot| slot.cell.piece.tile() == Some(walker)) {
            return;
        }
        let (width, height) = self.scenery.size;
        let is_free = |cell: Cell| {
            !cell.is_gap() && cell.piece.tile().is_none() && !cell.tiles().any(|tile| self.rules.kind(tile).solid)
        };
        let distance = |at: i32| (2 * (at % width) + 1 - width).abs() + (2 * (at / width) + 1 - height).abs();
        let drawbacks = |&at: &usize| (!is_free(self.slots[at].cell), !self.is_painted[at], distance(at as i32));
        if let Some(at) = (0..self.slots.len()).min_by_key(drawbacks) {
            self.put(at, Meaning::Tile(walker), false);
        }
    }
}
