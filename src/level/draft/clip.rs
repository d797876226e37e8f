//! Cells that are taken from a board with all that is on them, and their text for the clipboard.

use std::collections::{BTreeMap, BTreeSet};

use toml::Value;

use super::brush::blank;
use super::clues::named_cells;
use super::conveyors::{CONVEYORS, belt};
use super::layout::Mark;
use super::pieces::is_shape_of;
use super::terrain::{cells, spelt, thinned};
use super::transform::{Transform, corners};
use super::{Draft, Edited, Ends, Layout, Links, names};
use crate::engine::{MAX_SIDE, Rules, Slot};
use crate::grid::{Cell, Dir, Grid, Pos, Stance, Topology};
use crate::level::Level;
use crate::level::map::is_key;
use crate::logic::Spot;
use crate::source::{Diagnostic, plain};

/// In the text of a clip, a cell that is no part of it.
const HOLE: char = '~';
const LINKS: [&str; 3] = [Links::Walls.key(), Links::Portals.key(), CONVEYORS];
const ENDS: [Ends; 2] = [Ends::Entries, Ends::Exits];
const CLUES: [&str; 2] = ["cells", "between"];

/// Everything is where it was on the board that it came from.
pub(super) struct Clip {
    marks: BTreeMap<Pos, Mark>,
    pieces: Vec<Vec<Pos>>,
    arrows: BTreeMap<Pos, Dir>,
    /// The walls, portals and conveyors that are wholly in it, by their keys.
    links: Vec<(&'static str, Value)>,
    ends: Vec<(Ends, Pos)>,
    clues: Vec<(Vec<Pos>, Value)>,
}

impl Clip {
    /// `cells` must have whole pieces.
    pub fn of(draft: &Draft, mut layout: Layout, cells: &[Pos], rules: &Rules) -> Self {
        let pieces = layout.pieces_at(cells, rules);
        pieces.iter().for_each(|piece| layout.draw_whole(piece, rules));
        let marks = BTreeMap::from_iter(cells.iter().filter_map(|&at| Some((at, layout.mark(at)?))));
        let mut clip = Self { marks, pieces, arrows: BTreeMap::new(), links: vec![], ends: vec![], clues: vec![] };
        if draft.whole_gravity().is_none() {
            let arrows = layout.grid.positions().zip(draft.gravity(layout.grid));
            clip.arrows = arrows.filter_map(|(at, dir)| clip.has(at).then_some(at).zip(dir)).collect();
        }
        for key in LINKS {
            let items = draft.items(&[key]).into_iter().filter(|item| clip.has_all(&covered(key, item)));
            clip.links.extend(Vec::from_iter(items.map(|item| (key, item))));
        }
        for ends in ENDS {
            let named = self::cells(&draft.items(&[ends.key()]).into()).into_iter().filter(|&at| clip.has(at));
            clip.ends.extend(Vec::from_iter(named.map(|at| (ends, at))));
        }
        for (kind, key) in clip.clue_keys(draft) {
            clip.clues.extend(draft.get(&["clues", kind, &key]).map(|value| (named_cells(&key), value.clone())));
        }
        clip
    }

    /// Reads what [`Self::text`] wrote, a whole level, or bare rows in the characters of `draft`.
    pub fn read(text: &str, draft: &Draft, level: &Level) -> Result<Self, Diagnostic> {
        let rules = &level.puzzle.rules;
        let source = Draft::new(draft.location.clone(), plain(text).into(), draft.encoding);
        let (layout, source) = match source.get(&["map"]) {
            Some(_) => (source.layout(level), source),
            None => (draft.layout(level).and_then(|layout| bare_rows(text, layout)), draft.empty()),
        };
        let layout = layout.ok_or_else(|| Diagnostic::error("The clipboard holds no map."))?;
        if let Some(key) = layout.grid.positions().filter_map(|at| layout.stranger(at)).find(|&key| key != HOLE) {
            let meaning = source.get(&["legend", &key.to_string()]);
            return Err(Diagnostic::error(match meaning {
                Some(meaning) => format!("The clipboard has {meaning}, which these rules lack."),
                None => format!("The clipboard holds no map of these rules: `{key}` stands for nothing here."),
            }));
        }
        let cells = Vec::from_iter(layout.grid.positions().filter(|&at| layout.stranger(at).is_none()));
        if cells.is_empty() {
            return Err(Diagnostic::error("The clipboard holds no map."));
        }
        Ok(Self::of(&source, layout, &cells, rules))
    }

    /// As the keys of a level, so that it can be pasted into another level, another window or a text editor.
    pub fn text(&self, draft: &Draft, level: &Level) -> Result<String, Diagnostic> {
        let (rules, [first, last]) = (&level.puzzle.rules, corners(&self.cells()));
        let left = if rules.topology == Topology::Hex { first.x & !1 } else { first.x };
        let grid = Grid { width: last.x - left + 1, height: last.y - first.y + 1, topology: rules.topology };
        let mut text = draft.empty();
        text.write_rows(&["map"], grid, &vec![HOLE; grid.area()])?;
        let by = Transform::none(rules.topology).taking(Pos::new(left, first.y), Pos::new(0, 0));
        self.place(&mut text, level, by, false)?;
        for ends in ENDS {
            let own = Vec::from_iter(self.ends.iter().filter(|end| end.0 == ends).map(|end| by.cell(end.1)));
            text.set(&[ends.key()], (!own.is_empty()).then(|| spelt(&own)))?;
        }
        Ok(text.plain_text())
    }

    pub fn cells(&self) -> Vec<Pos> {
        self.marks.keys().copied().collect()
    }

    /// Puts a copy on the board, in place of what is there.
    pub fn paste(&self, draft: &mut Draft, level: &Level, by: Transform) -> Edited {
        self.place(draft, level, by, false)?;
        self.ends.iter().try_for_each(|&(ends, at)| draft.mark_end(level, ends, by.cell(at), true))
    }

    /// Moves it on the board that it came from, and leaves new cells behind.
    pub fn shift(&self, draft: &mut Draft, level: &Level, by: Transform) -> Edited {
        let landed = BTreeSet::from_iter(self.marks.keys().map(|&at| by.cell(at)));
        let arriving = |ends| Vec::from_iter(self.ends.iter().filter(|end| end.0 == ends).map(|end| by.cell(end.1)));
        for ends in ENDS {
            let is_doubled = |at: Pos| !self.has(at) && landed.contains(&at) && arriving(ends).contains(&at);
            draft.keep_items(ends.key(), &|item| Some(self.moved(&thinned(item, &|at| !is_doubled(at))?, by)))?;
        }
        self.place(draft, level, by, true)
    }

    /// Leaves new cells where it was.
    pub fn delete(&self, draft: &mut Draft, level: &Level) -> Edited {
        let (rules, Some(grid)) = (&level.puzzle.rules, draft.grid(level)) else {
            return Ok(());
        };
        for key in LINKS {
            draft.keep_items(key, &|item| (!self.has_all(&covered(key, item))).then(|| item.clone()))?;
        }
        self.remove_clues(draft)?;
        draft.set_gravity(grid, self.arrows.keys().map(|&at| (at, None)))?;
        draft.edit_layout(level, |layout| {
            self.marks.keys().for_each(|&at| layout.put(at, Mark::Painted(blank(rules))));
            Ok(())
        })
    }

    fn place(&self, draft: &mut Draft, level: &Level, by: Transform, is_moved: bool) -> Edited {
        let (rules, Some(grid)) = (&level.puzzle.rules, draft.grid(level)) else {
            return Ok(());
        };
        LINKS.into_iter().try_for_each(|key| self.place_links(draft, key, by, is_moved))?;
        if is_moved {
            self.remove_clues(draft)?;
        }
        for (cells, value) in &self.clues {
            let cells = Vec::from_iter(cells.iter().map(|&at| by.cell(at)));
            let (spot, new) = match cells[..] {
                [at] => (Spot::Cell(at), at.to_string()),
                [a, b] => (Spot::Between(a.min(b), a.max(b)), format!("{a} {b}")),
                _ => continue,
            };
            draft.set(&["clues", spot.kind(), &draft.clue_key(spot, grid)], None)?;
            draft.set(&["clues", spot.kind(), &new], Some(value.clone()))?;
        }
        let (left, whole) = (self.arrows.keys().filter(|_| is_moved).map(|&at| (at, None)), draft.whole_gravity());
        let arrow = |at: &Pos| (by.cell(*at), self.arrows.get(at).map(|&dir| by.dir(dir)).or(whole));
        draft.set_gravity(grid, left.chain(self.marks.keys().map(arrow)))?;
        draft.edit_layout(level, |layout| {
            let left = self.marks.keys().filter(|_| is_moved);
            left.for_each(|&at| layout.put(at, Mark::Painted(blank(rules))));
            self.place_marks(layout, by, rules)
        })
    }

    fn place_marks(&self, layout: &mut Layout, by: Transform, rules: &Rules) -> Edited {
        let landed = Vec::from_iter(self.marks.keys().map(|&at| by.cell(at)));
        layout.remove_pieces(&landed, rules, |_| true);
        let walker = rules.inputs.walking.map(|walking| walking.walker);
        if self.marks.values().filter_map(|mark| mark.slot()).any(|slot| slot.cell.piece.tile() == walker) {
            layout.remove_walkers(&landed, rules);
        }
        let image = |at: &Pos| match self.marks[at] {
            Mark::Typed(_, None) => self.marks[at],
            Mark::Typed(key, Some(slot)) if layout.legend.entries.contains(&(key, by.slot(slot, rules))) => {
                Mark::Typed(key, Some(by.slot(slot, rules)))
            }
            Mark::Typed(_, Some(slot)) | Mark::Painted(slot) => Mark::Painted(by.slot(slot, rules)),
        };
        let mut images = BTreeMap::from_iter(self.marks.keys().map(|at| (by.cell(*at), image(at))));
        for piece in &self.pieces {
            let cells = Vec::from_iter(piece.iter().map(|&at| by.cell(at)));
            let slots = Vec::from_iter(cells.iter().filter_map(|at| images.get(at)?.slot()));
            let Some((first, tile)) = slots.first().and_then(|first| Some((first, first.cell.piece.tile()?))) else {
                continue;
            };
            if !is_shape_of(tile, &cells, rules) {
                return Err(Diagnostic::error(format!("{} has no mirror image.", names::tile(rules, tile))));
            }
            // A copy is a piece of its own, and so needs a letter of its own.
            let kind = rules.kind(tile);
            let is_taken = kind.shape.is_empty() && !kind.has_ends && layout.has_letter(first.cell.stance.letter);
            let letter = is_taken.then(|| layout.free_letter(tile, rules));
            for (&at, slot) in cells.iter().zip(slots) {
                let lettered =
                    |letter| Slot::given(rules.with_stance(slot.cell, Stance { letter, ..slot.cell.stance }));
                let own = images.remove(&at);
                letter.map(lettered).map(Mark::Painted).or(own).into_iter().for_each(|mark| layout.put(at, mark));
            }
        }
        images.into_iter().for_each(|(at, mark)| layout.put(at, mark));
        Ok(())
    }

    /// What moves keeps its place in the list. A portal also moves by one of its ends.
    fn place_links(&self, draft: &mut Draft, key: &str, by: Transform, is_moved: bool) -> Edited {
        let old = draft.items(&[key]);
        let moves = |item: &Value| match covered(key, item) {
            cells if key == Links::Portals.key() => is_moved && cells.iter().any(|&at| self.has(at)),
            cells => is_moved && self.has_all(&cells),
        };
        let copies = self.links.iter().filter(|link| link.0 == key && !is_moved).map(|(_, item)| item);
        let copies = Vec::from_iter(copies.map(|item| self.moved(item, by)));
        let arriving = old.iter().filter(|item| moves(item)).map(|item| self.moved(item, by));
        let arriving = Vec::from_iter(arriving.chain(copies.clone()).map(|item| covered(key, &item)));
        let gives_way = |own: Vec<Pos>| {
            arriving.iter().any(|new| match key {
                CONVEYORS => new.iter().any(|at| own.contains(at)),
                _ if key == Links::Portals.key() => new.first() == own.first(),
                _ => new.iter().all(|at| own.contains(at)),
            })
        };
        let kept = old.iter().filter_map(|item| match moves(item) {
            true => Some(self.moved(item, by)),
            false => (!gives_way(covered(key, item))).then(|| item.clone()),
        });
        let new = Vec::from_iter(kept.chain(copies));
        if new == old { Ok(()) } else { draft.set_items(&[key], new) }
    }

    /// An item of terrain, with those of its cells that are in the clip moved.
    fn moved(&self, item: &Value, by: Transform) -> Value {
        let new = Vec::from_iter(cells(item).into_iter().map(|at| if self.has(at) { by.cell(at) } else { at }));
        let mut moved = item.clone();
        match moved.get_mut("cells") {
            _ if new == cells(item) => {}
            Some(cells) => *cells = spelt(&new),
            None => moved = spelt(&new),
        }
        moved
    }

    fn remove_clues(&self, draft: &mut Draft) -> Edited {
        self.clue_keys(draft).into_iter().try_for_each(|(kind, key)| draft.set(&["clues", kind, &key], None))
    }

    fn clue_keys(&self, draft: &Draft) -> Vec<(&'static str, String)> {
        let keys =
            CLUES.into_iter().flat_map(|kind| draft.keys(&["clues", kind]).into_iter().map(move |key| (kind, key)));
        keys.filter(|(_, key)| self.has_all(&named_cells(key))).collect()
    }

    fn has(&self, at: Pos) -> bool {
        self.marks.contains_key(&at)
    }

    fn has_all(&self, cells: &[Pos]) -> bool {
        !cells.is_empty() && cells.iter().all(|&at| self.has(at))
    }
}

fn covered(key: &str, item: &Value) -> Vec<Pos> {
    if key == CONVEYORS { belt(item) } else { cells(item) }
}

/// Spaces only part the cells, unless the rows are then ragged, as those of a Sokoban collection are.
fn bare_rows(text: &str, layout: Layout) -> Option<Layout> {
    let text = plain(text);
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    let read =
        |spaces| Vec::from_iter(lines().map(|line| Vec::from_iter(line.chars().filter(|&key| is_key(key, spaces)))));
    let mut rows = read(false);
    if rows.iter().any(|row| row.len() != rows[0].len()) {
        rows = read(true);
    }
    let (width, height) = (rows.iter().map(Vec::len).max()?, rows.len());
    let grid = Grid { width: width as i32, height: height as i32, ..layout.grid };
    let mark = |at: Pos| {
        let key = rows[at.y as usize].get(at.x as usize).copied().filter(|key| !key.is_whitespace()).unwrap_or(' ');
        match layout.legend.entries.iter().find(|entry| entry.0 == key) {
            None if key == ' ' => Mark::Painted(Slot::given(Cell::EMPTY)),
            entry => Mark::Typed(key, entry.map(|entry| entry.1)),
        }
    };
    let marks = (width.max(height) <= MAX_SIDE as usize && width > 0).then(|| grid.positions().map(mark).collect())?;
    Some(Layout { grid, marks, ..layout })
}

impl Draft {
    fn empty(&self) -> Self {
        Self::new(self.location.clone(), "".into(), self.encoding)
    }
}
