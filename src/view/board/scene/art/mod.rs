//! The pictures of one level's tiles, and drawing them.

mod load;

pub(crate) use self::load::{bundled, check_picture};
use crate::grid::Tile;
use crate::view::canvas::{Outline, Stroke};
use crate::view::{Canvas, Colour, Flip, Look, Picture, Point, Rect, TextStyle, theme};

/// The share of its cell that an emblem leaves free on each side.
const EMBLEM_INSET: f32 = 0.17;

/// One picture, placed in a cell.
#[derive(Clone)]
pub(crate) struct Decal {
    pub picture: Picture,
    /// What it looks like from far away.
    pub colour: Colour,
    pub flip: Flip,
    /// In cells, from the cell's corner.
    area: Rect,
}

/// How one kind of tile, or a booster, looks.
#[derive(Clone)]
pub(crate) struct TileArt {
    /// Bottom first.
    pub decals: Vec<Decal>,
    pub tint: Colour,
    pub label: Option<String>,
    /// What it looks like from far away.
    pub colour: Colour,
    in_place: Vec<Decal>,
    /// If it is drawn by its joins. The decals are then an emblem on that, with no tint.
    pub(super) stroke: Option<Stroke>,
    /// Pictures of a whole piece.
    pub bodies: Vec<Picture>,
    /// Of the label. Without one it is light, with a shadow.
    ink: Option<Colour>,
    /// It is its label alone, in its tint.
    pub is_text: bool,
    /// It is a piece of the picture, so its label is small and may be hidden.
    is_piece: bool,
}

#[derive(Default)]
pub(crate) struct Art {
    /// By [`Tile::number`].
    tiles: Vec<TileArt>,
    pub boosters: Vec<TileArt>,
    /// By the scenery's numbers; `None` where the sheet cannot be read.
    pub stamps: Vec<Option<Decal>>,
    /// The theme's.
    pub floor: Vec<Decal>,
    pub frame: Option<Picture>,
    /// The script's, cropped to the board.
    pub picture: Option<Picture>,
    pub shows_numbers: bool,
    /// Why the script's picture is left out.
    pub picture_complaint: Option<String>,
    /// Why any other image is left out.
    pub complaints: Vec<String>,
    /// Of the parts of drawings that are left out.
    pub warnings: Vec<String>,
}

impl Art {
    pub fn of(&self, tile: Tile) -> &TileArt {
        &self.tiles[tile.number()]
    }

    /// A tile's colour at full brightness, for sparks and beams.
    pub fn glow(&self, tile: Tile) -> Colour {
        let Colour { r, g, b, .. } = self.of(tile).colour;
        let peak = r.max(g).max(b).max(0.05);
        Colour { r: r / peak, g: g / peak, b: b / peak, a: 1.0 }
    }

    pub fn draw(&self, canvas: &mut Canvas, tile: Tile, rect: Rect, look: Look) {
        let tile_art = self.of(tile);
        if tile_art.is_piece && !self.shows_numbers {
            draw_decals(canvas, &tile_art.decals, rect, look);
        } else {
            tile_art.draw(canvas, rect, look);
        }
    }
}

impl TileArt {
    /// A tile that joins is drawn as a sample of it.
    pub fn draw(&self, canvas: &mut Canvas, rect: Rect, look: Look) {
        let tinted = Look { tint: self.tint.faded(look.tint.top.a).into(), ..look };
        match (self.bodies.first(), self.stroke) {
            (Some(body), _) => canvas.picture(body, rect.fit(body.aspect()), tinted),
            (None, Some(stroke)) => canvas.outlined(Outline::alone(stroke), rect, tinted),
            (None, None) => {}
        }
        self.draw_face(canvas, rect, look);
    }

    /// Its sprites and its label.
    pub(super) fn draw_face(&self, canvas: &mut Canvas, rect: Rect, look: Look) {
        let tint = if self.stroke.is_some() { Colour::WHITE } else { self.tint };
        self.draw_tinted(canvas, rect, Look { tint: tint.faded(look.tint.top.a).into(), ..look });
    }

    /// As [`Self::draw_face`], with the tint of `look` in place of its own.
    pub(super) fn draw_tinted(&self, canvas: &mut Canvas, rect: Rect, look: Look) {
        let (opacity, inset) = (look.tint.top.a, if self.stroke.is_some() { EMBLEM_INSET } else { 0.0 });
        draw_decals(canvas, &self.decals, rect.inset(rect.w * inset), look);
        if let Some(label) = self.label.as_deref().filter(|_| !look.additive) {
            canvas.zoomed(rect.centre(), look.scale.x, |canvas| {
                canvas.faded(opacity, |canvas| match self.is_piece {
                    true => draw_badge(canvas, label, rect.origin() + Point::new(0.2, 0.2) * rect.w, rect.w * 0.28),
                    false if self.is_text => {
                        // White stands for the colour of text, which is dark in a light theme.
                        let ink = Colour { a: 1.0, ..look.tint.top };
                        let ink = if ink.contrast(theme::TEXT) < 1.1 { canvas.colours.text } else { ink };
                        let ink = ink.legible_on(canvas.colours.ground());
                        draw_label(canvas, label, rect, 0.62, Some(ink));
                    }
                    false => draw_label(canvas, label, rect, 0.44, self.ink),
                });
            });
        }
    }

    /// What is added while the tile is where it belongs.
    pub fn draw_in_place(&self, canvas: &mut Canvas, rect: Rect, look: Look) {
        draw_decals(canvas, &self.in_place, rect, look);
    }
}

fn draw_decals(canvas: &mut Canvas, decals: &[Decal], cell: Rect, look: Look) {
    for Decal { picture, flip, area, .. } in decals {
        let rect = Rect::new(cell.x + area.x * cell.w, cell.y + area.y * cell.h, area.w * cell.w, area.h * cell.h);
        canvas.picture(picture, rect, Look { flip: *flip, ..look });
    }
}

/// Text across a tile, at most `share` of its height and smaller the longer it is.
pub(super) fn draw_label(canvas: &mut Canvas, text: &str, rect: Rect, share: f32, ink: Option<Colour>) {
    let style =
        TextStyle::bold(rect.h * share * ((1.19 / share).min(2.7) / text.chars().count() as f32).clamp(0.45, 1.0))
            .centred();
    canvas.label(text, rect.inset(rect.w * 0.06), ink.map_or(style.shadowed(), |ink| style.colour(ink)));
}

/// Text on a dark pill, to be read over anything.
pub(crate) fn draw_badge(canvas: &mut Canvas, text: &str, centre: Point, height: f32) {
    draw_inked_badge(canvas, text, centre, height, canvas.colours.text);
}

pub(super) fn draw_inked_badge(canvas: &mut Canvas, text: &str, centre: Point, height: f32, ink: Colour) {
    let height = height.max(12.0).round();
    let style = TextStyle::bold(height * 0.64).colour(ink).centred();
    let width = (canvas.text_width(text, style) + height * 0.4).max(height).round();
    let pill = Rect::around(centre, width, height);
    canvas.rounded(pill, height, canvas.colours.backdrop.faded(0.82));
    canvas.label(text, pill, style);
}
