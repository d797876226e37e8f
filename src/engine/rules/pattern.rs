//! The shapes that match.

use crate::grid::{Colour, Offset, Tile, Topology};

pub(crate) const MAX_PATTERN_CELLS: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    /// Any of these sets of cells.
    Fixed(Vec<Vec<Offset>>),
    /// Any group of at least so many touching tiles.
    Connected(usize),
}

impl Shape {
    /// The given cells, and if they may turn, each distinct rotation and reflection.
    pub fn fixed(cells: Vec<Offset>, topology: Topology, turn: bool) -> Self {
        let mut forms = if turn { topology.orientations(&cells) } else { vec![cells] };
        for form in &mut forms {
            form.sort();
            let first = form[0];
            form.iter_mut().for_each(|cell| *cell = *cell - first);
        }
        forms.sort();
        forms.dedup();
        Self::Fixed(forms)
    }

    /// The fewest cells that match.
    pub fn size(&self) -> usize {
        match self {
            Self::Fixed(forms) => forms[0].len(),
            Self::Connected(size) => *size,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub name: String,
    pub shape: Shape,
    pub score: i64,
    pub per_extra: i64,
    /// A script function that scores the group in place of the two numbers.
    pub score_hook: Option<String>,
    /// Clears by itself; otherwise only when the player picks it.
    pub auto: bool,
    /// The colours that it is for, if not all.
    pub only: Option<Vec<Colour>>,
    /// By colour, the tile that it leaves: one, or one for each axis.
    pub creates: Vec<Vec<Tile>>,
    pub aim: Aim,
}

impl Pattern {
    pub fn creates_any(&self) -> bool {
        self.creates.iter().any(|tiles| !tiles.is_empty())
    }

    pub fn allows(&self, colour: Colour) -> bool {
        self.only.as_ref().is_none_or(|only| only.contains(&colour))
    }
}

/// Which axis picks the tile that a pattern creates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Aim {
    /// That of the swap; in a cascade, across the group.
    #[default]
    Swap,
    Along,
    Across,
}

/// Lines that clear when they have no empty cell, whatever their colours.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FullLines {
    pub rows: bool,
    pub columns: bool,
    /// For each line.
    pub score: i64,
    /// What each line of a wave scores more than the one before it.
    pub per_extra: i64,
}
