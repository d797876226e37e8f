//! Clues and the borders of regions, set round and between the cells of a board of squares.

use std::ops::Range;

use super::game::TextGame;
use super::screen::{Row, Span};
use crate::grid::{Dir, Joins, Pos};
use crate::logic::{Clues, Spot, Standing};
use crate::view::{Colour, theme};

pub(super) struct Margins<'a> {
    game: &'a TextGame,
    clues: &'a Clues,
    /// Of a cell, in characters.
    width: usize,
    /// The columns and the rows that are followed by a gutter, for a border or a clue.
    columns: Vec<bool>,
    rows: Vec<bool>,
}

impl<'a> Margins<'a> {
    pub fn new(game: &'a TextGame, width: usize) -> Self {
        let (clues, grid) = (&*game.level().puzzle.clues, game.board().grid());
        let [columns, rows] = [grid.width, grid.height].map(|side| vec![false; side as usize]);
        let mut margins = Self { game, clues, width, columns, rows };
        for at in grid.positions().take_while(|_| !clues.regions.is_empty() || !clues.written.is_empty()) {
            margins.columns[at.x as usize] |=
                margins.divides(at, Dir::Right) || margins.between(at, Dir::Right).is_some();
            margins.rows[at.y as usize] |= margins.divides(at, Dir::Down) || margins.between(at, Dir::Down).is_some();
        }
        margins
    }

    /// How many columns and rows of cells fit in so many characters and lines.
    pub fn fitting(&self, (width, height): (usize, usize)) -> (usize, usize) {
        let fit = |room: usize, each: usize, gutters: &[bool]| {
            room * gutters.len() / (each * gutters.len() + gutters.iter().filter(|&&has| has).count())
        };
        let (across, down) =
            (self.breadth(Dir::Left) + self.breadth(Dir::Right), self.breadth(Dir::Up) + self.breadth(Dir::Down));
        (fit(width.saturating_sub(across), self.width, &self.columns), fit(height.saturating_sub(down), 1, &self.rows))
    }

    /// These cells, with all that stands round them.
    pub fn frame(&self, columns: &Range<i32>, rows: Range<i32>, cell: impl Fn(Pos) -> Row) -> Vec<Row> {
        let line = |y: Option<i32>, part: &dyn Fn(i32) -> Row, gutter: &dyn Fn(i32) -> Span| -> Row {
            let has_gutter = |x: i32| self.columns[x as usize] && x + 1 < columns.end;
            let cells = columns.clone().flat_map(|x| part(x).into_iter().chain(has_gutter(x).then(|| gutter(x))));
            self.beside(Dir::Left, y).into_iter().chain(cells).chain(self.beside(Dir::Right, y)).collect()
        };
        let band = |side: Dir| {
            (0..self.breadth(side))
                .map(move |depth| line(None, &|x| vec![self.word(side, x, depth)], &|_| Span::plain(" ")))
        };
        let mut lines = Vec::from_iter(band(Dir::Up));
        for y in rows.clone() {
            let at = |x: i32| Pos::new(x, y);
            lines.push(line(Some(y), &|x| cell(at(x)), &|x| self.gutter(at(x), Dir::Right)));
            if self.rows[y as usize] && y + 1 < rows.end {
                lines.push(line(None, &|x| vec![self.gutter(at(x), Dir::Down)], &|x| self.corner(at(x))));
            }
        }
        lines.extend(band(Dir::Down));
        lines
    }

    /// In lines above and below, and in characters at the sides.
    fn breadth(&self, side: Dir) -> usize {
        match side.is_vertical() {
            true => self.clues.depth(side),
            false => self.clues.beside(side).map(|(_, clue)| clue.text.chars().count() + 1).max().unwrap_or(0),
        }
    }

    fn beside(&self, side: Dir, y: Option<i32>) -> Option<Span> {
        let (width, spot) = (self.breadth(side).checked_sub(1)?, Spot::Side(side, y.unwrap_or(-1)));
        let text = self.clues.written.get(&spot).map_or("", |clue| &clue.text);
        Some(Span::inked(
            if side == Dir::Left { format!("{text:>width$} ") } else { format!(" {text:<width$}") },
            ink(self.game, spot),
        ))
    }

    fn word(&self, side: Dir, x: i32, depth: usize) -> Span {
        let (spot, width) = (Spot::Side(side, x), self.width);
        let word = self.clues.written.get(&spot).and_then(|clue| match side {
            Dir::Up => clue.words().nth_back(self.breadth(side) - 1 - depth),
            _ => clue.words().nth(depth),
        });
        Span::inked(format!("{:^width$.width$}", word.unwrap_or_default()), ink(self.game, spot))
    }

    fn divides(&self, at: Pos, dir: Dir) -> bool {
        let [own, other] = [at, at.towards(dir)].map(|at| self.game.board().find(at).map(|at| self.clues.region(at)));
        own.zip(other).is_some_and(|(own, other)| own != other)
    }

    /// A clue on this side of a cell, as one character.
    fn between(&self, at: Pos, dir: Dir) -> Option<(char, Spot)> {
        let next = at.towards(dir);
        let ways = [(Spot::Between(at, next), false), (Spot::Between(next, at), true)];
        ways.into_iter().find_map(|(spot, is_reversed)| {
            let sign = match self.clues.written.get(&spot)?.text.chars().next()? {
                sign @ ('<' | '>') => {
                    [['<', '>'], ['^', 'v']][usize::from(dir.is_vertical())][usize::from((sign == '>') != is_reversed)]
                }
                other => other,
            };
            Some((sign, spot))
        })
    }

    fn gutter(&self, at: Pos, dir: Dir) -> Span {
        let (width, border) = if dir.is_vertical() { (self.width, '━') } else { (1, '┃') };
        let (filler, clue) = (if self.divides(at, dir) { border } else { ' ' }, self.between(at, dir));
        let sign = |place: usize| clue.filter(|_| place == (width - 1) / 2).map_or(filler, |(sign, _)| sign);
        Span::inked(
            String::from_iter((0..width).map(sign)),
            clue.map_or(theme::TEXT_DIM, |(_, spot)| ink(self.game, spot)),
        )
    }

    /// At the lower right of a cell.
    fn corner(&self, at: Pos) -> Span {
        let (right, below) = (at.towards(Dir::Right), at.towards(Dir::Down));
        let arms = [(right, Dir::Down), (below, Dir::Right), (at, Dir::Down), (at, Dir::Right)];
        let joins: Joins = (0..arms.len()).filter(|&side| self.divides(arms[side].0, arms[side].1)).collect();
        let glyph = if joins.is_empty() { ' ' } else { Joins::GLYPHS[1][usize::from(joins.bits())] };
        Span::inked(String::from(glyph), theme::TEXT_DIM)
    }
}

pub(super) fn ink(game: &TextGame, spot: Spot) -> Colour {
    match game.status.review.standing(spot) {
        Standing::Broken => theme::BAD,
        _ if game.hint.as_ref().is_some_and(|hint| hint.evidence.clues.contains(&spot)) => theme::GOLD,
        Standing::Met => theme::TEXT_DIM.darker(0.3),
        Standing::Open => theme::TEXT,
    }
}

/// With its digits in superscript, so that it is not taken for an answer.
pub(super) fn raised(text: &str) -> String {
    text.chars()
        .map(|key| key.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize)).unwrap_or(key))
        .collect()
}
