//! The board and its heat map, as SVG.

use std::collections::{BTreeMap, BTreeSet};

use base64::prelude::{BASE64_STANDARD, Engine as _};

use super::joined;
use crate::analysis::simulation::Heat;
use crate::engine::{Look, TileKind};
use crate::grid::{Board, Cell, Index, Offset, Pos, Topology};
use crate::level::Level;
use crate::source::Location;
use crate::source::escaped_html;

/// Of a larger board, only so many columns and rows are shown, round the walker.
const LONGEST_SIDE: i32 = 64;
/// On a longer side, numbers in the cells would be too small to read.
const LONGEST_NUMBERED_SIDE: i32 = 16;
/// The side of a cell.
const CELL: i32 = 100;
/// The distance between two columns of hexagons.
const HEX_COLUMN: i32 = 87;
/// From the coldest cell to the hottest.
const HEAT: [[f64; 3]; 4] = [[46.0, 38.0, 104.0], [139.0, 72.0, 214.0], [255.0, 93.0, 115.0], [255.0, 208.0, 92.0]];

/// The pictures and tints of a page, each of which it holds once.
#[derive(Default)]
pub(super) struct Sprites {
    numbers: BTreeMap<Location, usize>,
    tints: BTreeSet<[u8; 3]>,
}

impl Sprites {
    fn tile(&mut self, look: &Look) -> String {
        let pictures = joined(&look.sprites, |sprite| {
            let next = self.numbers.len();
            format!(r##"<use href="#sprite-{}"/>"##, self.numbers.entry(sprite.clone()).or_insert(next))
        });
        self.tints.extend(look.tint);
        let filter = joined(look.tint, |[r, g, b]| format!(r#" filter="url(#tint-{r}-{g}-{b})""#));
        format!("<g{filter}>{pictures}</g>{}", joined(&look.label, |text| label(text, "label")))
    }

    /// Pictures are shown as images and not as markup, so that nothing in a user's SVG can run.
    pub fn definitions(&self) -> String {
        let images = joined(&self.numbers, |(sprite, number)| {
            joined(data_address(sprite), |data| {
                format!("<image id=\"sprite-{number}\" width=\"{CELL}\" height=\"{CELL}\" href=\"{data}\"/>\n")
            })
        });
        let filters = joined(&self.tints, |&[r, g, b]| {
            let [red, green, blue] = [r, g, b].map(|channel| f32::from(channel) / 255.0);
            format!(
                "<filter id=\"tint-{r}-{g}-{b}\" color-interpolation-filters=\"sRGB\"><feColorMatrix \
                 values=\"{red:.3} 0 0 0 0 0 {green:.3} 0 0 0 0 0 {blue:.3} 0 0 0 0 0 1 0\"/></filter>\n"
            )
        });
        format!("<svg class=\"definitions\" aria-hidden=\"true\"><defs>\n{images}{filters}</defs></svg>")
    }
}

/// For a tile that is drawn by its joins: a stroke from the middle to each side that is joined.
fn outline(kind: &TileKind, cell: Cell, topology: Topology) -> String {
    let Some([r, g, b]) = kind.look.tint_for(cell.stance.letter).filter(|_| kind.is_outlined()) else {
        return String::new();
    };
    let stroke = |side| {
        let Offset { q, r } = topology.across(side);
        let (x, y) =
            if topology == Topology::Hex { (q * HEX_COLUMN, r * CELL + q * CELL / 2) } else { (q * CELL, r * CELL) };
        format!("M50 50l{} {}", x / 2, y / 2)
    };
    let (width, arms) = (if kind.has_ends { 36 } else { 84 }, joined(cell.stance.joins.iter(), stroke));
    let paint = format!(r#"stroke="rgb({r} {g} {b})" stroke-width="{width}""#);
    format!(r#"<path d="M50 50h0" stroke-linecap="round" {paint}/><path d="{arms}" {paint}/>"#)
}

/// `None` for a file that is no picture: a page that is passed on must not carry it.
fn data_address(sprite: &Location) -> Option<String> {
    let bytes = sprite.read_bytes().ok()?;
    let raster = image::guess_format(&bytes).ok().map(|format| format.to_mime_type());
    let kind = raster.or(sprite.has_extension("svg").then_some("image/svg+xml"))?;
    Some(format!("data:{kind};base64,{}", BASE64_STANDARD.encode(&bytes)))
}

fn label(text: &str, class: &str) -> String {
    let size = 150 / text.chars().count().clamp(3, 15);
    format!(r#"<text class="{class}" x="50" y="50" font-size="{size}">{}</text>"#, escaped_html(text))
}

/// The board as it is dealt.
pub(super) fn start(level: &Level, seed: u64, sprites: &mut Sprites) -> Option<String> {
    let game = level.started_game(seed).ok()?;
    let (board, rules) = (&game.state().board, &level.puzzle.rules);
    Some(cells(&level.puzzle.layout, "The board", |at, ground| {
        let (cell, Pos { x, y }) = (board.cell(at), board.grid().pos(at));
        let tiles = joined(cell.tiles(), |tile| {
            outline(rules.kind(tile), cell, rules.topology) + sprites.tile(&rules.kind(tile).look).as_str()
        });
        let number = joined((cell.number != 0).then_some(cell.number), |number| label(&number.to_string(), "label"));
        let names = joined(cell.tiles(), |tile| format!(" {}", escaped_html(rules.name(tile))));
        format!(r#"<title>{x},{y}{names}</title><path class="ground-{}" d="{ground}"/>{tiles}{number}"#, (x + y) % 2)
    }))
}

/// What the map counts, and the map.
pub(super) fn heat_map(level: &Level, heat: &Heat, games: u64) -> (&'static str, String) {
    let clears_any = heat.clears.iter().any(|&clears| clears > 0) && level.puzzle.rules.inputs.walking.is_none();
    let (what, counts) = if clears_any { ("Clears", &heat.clears) } else { ("Changes", &heat.changes) };
    let (hottest, grid) = (counts.iter().copied().fold(1, u64::max) as f64, level.puzzle.grid());
    let svg = cells(&level.puzzle.layout, "Heat map", |at, ground| {
        let (share, per_game) = (counts[at] as f64 / hottest, counts[at] as f64 / games.max(1) as f64);
        let number = match grid.width.max(grid.height) <= LONGEST_NUMBERED_SIDE {
            true => label(
                &format!("{:^5.*}", usize::from(per_game < 10.0), per_game),
                if share > 0.6 { "dark" } else { "light" },
            ),
            false => String::new(),
        };
        format!(
            r#"<title>{}: {per_game:.2}</title><path fill="{}" d="{ground}"/>{number}"#,
            grid.pos(at),
            colour(share)
        )
    });
    (what, svg)
}

fn colour(share: f64) -> String {
    let along = share * (HEAT.len() - 1) as f64;
    let stop = (along as usize).min(HEAT.len() - 2);
    let [r, g, b] = [0, 1, 2].map(|c| HEAT[stop][c] + (HEAT[stop + 1][c] - HEAT[stop][c]) * (along - stop as f64));
    format!("rgb({r:.0} {g:.0} {b:.0})")
}

/// Puts each cell's markup in its place. `draw` gets the cell and the path of its outline.
fn cells(board: &Board, name: &str, mut draw: impl FnMut(Index, &str) -> String) -> String {
    let grid = board.grid();
    let centre = board.walker().map_or(Pos::new(0, 0), |at| grid.pos(at));
    let shown = |centre: i32, side: i32| {
        let first = (centre - LONGEST_SIDE / 2).min(side - LONGEST_SIDE).max(0);
        first..side.min(first + LONGEST_SIDE)
    };
    let (columns, rows) = (shown(centre.x, grid.width), shown(centre.y, grid.height));
    let (ground, across, drop) = match grid.topology {
        Topology::Square => ("M1 1h98v98H1z", CELL, 0),
        Topology::Hex => ("M-6 50l28-48h56l28 48-28 48H22z", HEX_COLUMN, CELL / 2),
    };
    let positions = rows.clone().flat_map(|y| columns.clone().map(move |x| Pos::new(x, y)));
    let body = joined(positions.filter_map(|pos| Some((pos, board.find(pos)?))), |(Pos { x, y }, at)| {
        format!("<g transform=\"translate({} {})\">{}</g>\n", x * across, y * CELL + x % 2 * drop, draw(at, ground))
    });
    let (left, top) = (columns.start * across - 8, rows.start * CELL);
    let (width, height) = ((columns.len() as i32 - 1) * across + CELL + 16, rows.len() as i32 * CELL + drop);
    let part = match columns.len() * rows.len() < grid.area() {
        true => format!(
            "<small>Only {} by {} cells are shown, from {},{}.</small>",
            columns.len(),
            rows.len(),
            columns.start,
            rows.start
        ),
        false => String::new(),
    };
    format!(
        r#"<svg class="board" viewBox="{left} {top} {width} {height}" role="img" aria-label="{name}">{body}</svg>{part}"#
    )
}
