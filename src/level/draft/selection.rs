//! Cells that are chosen on the board, to be moved, flipped, copied or deleted.

use std::collections::BTreeSet;

use super::clip::Clip;
use super::transform::{Transform, corners};
use super::{Draft, Edited, Layout, Revision};
use crate::engine::Rules;
use crate::grid::{Dir, Grid, Pos};
use crate::level::Level;
use crate::source::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flip {
    Across,
    Down,
    /// A quarter turn clockwise, on squares.
    Turn,
}

pub(crate) struct Selection {
    cells: BTreeSet<Pos>,
    floating: Option<Floating>,
}

/// Until something else is edited, what a selection has passed over or was pasted on comes back when it moves on.
struct Floating {
    clip: Clip,
    is_pasted: bool,
    /// From where the clip was taken to where it is.
    by: Transform,
    revision: Revision,
}

impl Selection {
    /// The box with these corners, and the rest of any piece that is partly in it.
    pub fn between(a: Pos, b: Pos, layout: &Layout, rules: &Rules) -> Self {
        let [first, last] = corners(&[a, b]);
        let cells = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Pos::new(x, y)));
        Self { cells: with_pieces(Vec::from_iter(cells), layout, rules), floating: None }
    }

    /// Pastes with the top left as near to `at` as there is room. A board that is too small grows.
    pub fn paste(draft: &mut Draft, level: &Level, text: &str, at: Pos) -> Result<Self, Diagnostic> {
        let (clip, old) = (Clip::read(text, draft, level)?, draft.grid(level).ok_or_else(no_map)?);
        let (cells, [first, last]) = (clip.cells(), corners(&clip.cells()));
        let grid = Grid { width: old.width.max(last.x + 1), height: old.height.max(last.y + 1), ..old };
        let same = Transform::none(grid.topology);
        let by = same.taking(first, at).within(grid, &cells).unwrap_or(same);
        let mut grown = draft.scratch(draft.text.clone());
        if grid != old {
            grown.resize(level, grid.width, grid.height)?;
        }
        let mut floating = Floating { clip, is_pasted: true, by, revision: Revision::of(&grown) };
        let cells = floating.put(draft, level, by)?;
        Ok(Self { cells, floating: Some(floating) })
    }

    pub fn contains(&self, at: Pos) -> bool {
        self.cells.contains(&at)
    }

    pub fn corners(&self) -> [Pos; 2] {
        corners(&Vec::from_iter(self.cells.iter().copied()))
    }

    pub fn copy(&self, draft: &Draft, level: &Level) -> Result<String, Diagnostic> {
        self.clip(draft, level)?.text(draft, level)
    }

    /// What it floats over comes back.
    pub fn delete(self, draft: &mut Draft, level: &Level) -> Edited {
        let clip = self.clip(draft, level)?;
        match self.floating.filter(|floating| floating.revision.is_current(draft)) {
            Some(Floating { is_pasted: true, mut revision, .. }) => draft.revise(&mut revision, |_| Ok(())),
            Some(Floating { clip, mut revision, .. }) => draft.revise(&mut revision, |draft| clip.delete(draft, level)),
            None => draft.atomically(|draft| clip.delete(draft, level)),
        }
    }

    /// Moves it as far as from `from` to `to`, or to the edge of the board, and tells where `from` has come to.
    pub fn drag(&mut self, draft: &mut Draft, level: &Level, from: Pos, to: Pos) -> Result<Pos, Diagnostic> {
        let by = Transform::none(level.puzzle.rules.topology).taking(from, to);
        Ok(self.transform(draft, level, by)?.cell(to))
    }

    pub fn nudge(&mut self, draft: &mut Draft, level: &Level, dir: Dir) -> Edited {
        let first = self.cells.first().copied().unwrap_or_default();
        self.drag(draft, level, first, first.towards(dir)).map(drop)
    }

    pub fn flip(&mut self, draft: &mut Draft, level: &Level, flip: Flip) -> Edited {
        let (topology, corners @ [first, last]) = (level.puzzle.rules.topology, self.corners());
        let by = match flip {
            Flip::Across => Transform::across(topology, corners),
            Flip::Down => Transform::down(topology, corners),
            Flip::Turn => Transform::turn(topology, 1).taking(Pos::new(first.x, last.y), first),
        };
        self.transform(draft, level, by).map(drop)
    }

    /// Gives the further shift that kept it on the board.
    fn transform(&mut self, draft: &mut Draft, level: &Level, next: Transform) -> Result<Transform, Diagnostic> {
        let grid = draft.grid(level).ok_or_else(no_map)?;
        let floating = match self.floating.take().filter(|floating| floating.revision.is_current(draft)) {
            Some(floating) => floating,
            None => Floating {
                clip: self.clip(draft, level)?,
                is_pasted: false,
                by: Transform::none(grid.topology),
                revision: Revision::of(draft),
            },
        };
        let floating = self.floating.insert(floating);
        let (wanted, origin) = (floating.by.then(next), Pos::new(0, 0));
        let by = wanted.within(grid, &floating.clip.cells());
        let by = by.ok_or_else(|| Diagnostic::error("It would not fit on the board."))?;
        self.cells = floating.put(draft, level, by)?;
        Ok(Transform::none(grid.topology).taking(wanted.cell(origin), by.cell(origin)))
    }

    fn clip(&self, draft: &Draft, level: &Level) -> Result<Clip, Diagnostic> {
        let (rules, layout) = (&level.puzzle.rules, draft.layout(level).ok_or_else(no_map)?);
        let cells = with_pieces(self.cells.iter().copied().collect(), &layout, rules);
        Ok(Clip::of(draft, layout, &Vec::from_iter(cells), rules))
    }
}

impl Floating {
    /// Gives the cells that it then covers.
    fn put(&mut self, draft: &mut Draft, level: &Level, by: Transform) -> Result<BTreeSet<Pos>, Diagnostic> {
        let (clip, is_pasted) = (&self.clip, self.is_pasted);
        draft.revise(&mut self.revision, |draft| match is_pasted {
            true => clip.paste(draft, level, by),
            false if by == Transform::none(level.puzzle.rules.topology) => Ok(()),
            false => clip.shift(draft, level, by),
        })?;
        self.by = by;
        Ok(clip.cells().into_iter().map(|at| by.cell(at)).collect())
    }
}

fn with_pieces(cells: Vec<Pos>, layout: &Layout, rules: &Rules) -> BTreeSet<Pos> {
    let pieces = layout.pieces_at(&cells, rules);
    cells.into_iter().filter(|&at| layout.grid.contains(at)).chain(pieces.concat()).collect()
}

fn no_map() -> Diagnostic {
    Diagnostic::error("This level has no map that can be painted here.")
}
