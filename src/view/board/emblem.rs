//! The small picture that stands beside a goal or a line of the legend.

use super::scene::TileArt;
use crate::grid::{Offset, Pos, Topology};
use crate::view::board::camera::spot;
use crate::view::{Canvas, Look, Picture, Point, Rect};

#[derive(Clone)]
pub(crate) enum Emblem {
    Icon(&'static str),
    Picture(Picture),
    /// In one cell, bottom first.
    Stack(Vec<TileArt>),
    /// Tiles of one sort, side by side.
    Several(Vec<TileArt>),
    /// A tile at each of these spots.
    Pattern(Box<TileArt>, Vec<Point>),
}

impl Emblem {
    pub fn pattern(art: &TileArt, cells: &[Offset], topology: Topology) -> Self {
        let spots = cells.iter().map(|&by| spot(topology, topology.moved(Pos::default(), by)));
        Self::Pattern(Box::new(art.clone()), spots.collect())
    }

    pub fn draw(&self, canvas: &mut Canvas, rect: Rect) {
        let square = rect.fit(1.0);
        match self {
            Self::Icon(name) => canvas.icon(name, square.inset(square.h / 6.0), canvas.colours.primary),
            Self::Picture(picture) => {
                canvas.rounded(square, square.h / 8.0, canvas.colours.ground());
                canvas.picture(picture, square, Look::PLAIN);
            }
            Self::Stack(tiles) => tiles.iter().for_each(|tile| tile.draw(canvas, square, Look::PLAIN)),
            Self::Several(tiles) => {
                let row = rect.fit(tiles.len() as f32);
                tiles
                    .iter()
                    .zip(row.columns(tiles.len(), 0.0))
                    .for_each(|(it, rect)| it.draw(canvas, rect, Look::PLAIN));
            }
            Self::Pattern(tile, spots) => {
                let cells = spots.iter().map(|&spot| Rect::around(spot, 1.0, 1.0));
                let Some(whole) = cells.reduce(Rect::union) else { return };
                let side = (rect.w / whole.w).min(rect.h / whole.h).floor();
                for &spot in spots {
                    let centre = rect.centre() + (spot - whole.centre()) * side;
                    tile.draw(canvas, Rect::around(centre, side, side), Look::PLAIN);
                }
            }
        }
    }
}
