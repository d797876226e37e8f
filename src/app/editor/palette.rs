//! The tool and the brush in hand, and the tiles of the level's own script.

use egui::{ScrollArea, Ui, vec2};

use super::style::{bold, dim};
use super::tools;
use super::widgets::{button, choice, drawn, section};
use crate::engine::Rules;
use crate::grid::Tile;
use crate::level::draft::shelves::{Group, colour_in, shelves};
use crate::level::draft::{Brush, Draft, Edited, Mirror, Tool, names};
use crate::view::board::Scene;
use crate::view::widgets::Face;
use crate::view::{Canvas, Look, Rect, TextStyle, theme};

const SWATCH: f32 = 36.0;
const TAB: f32 = 19.0;
const GAP: f32 = 3.0;

/// What is in the designer's hand.
pub(super) struct Palette {
    pub tool: Tool,
    pub brush: Brush,
    pub mirror: Mirror,
    /// The colour of the shelves that show one at a time.
    colour: Option<Tile>,
    /// The tiles by whose numbers the brush is made.
    names: Vec<String>,
}

impl Palette {
    pub fn new() -> Self {
        Self { tool: Tool::Paint, brush: Brush::GAP, mirror: Mirror::Off, colour: None, names: Vec::new() }
    }

    /// A changed script or param can number the tiles anew, so the brush follows its tile's name.
    pub fn follow(&mut self, scene: &Scene) {
        let rules = &scene.level.puzzle.rules;
        let names = || rules.tiles.iter().map(|kind| &kind.name);
        if !names().eq(&self.names) {
            let held = self.brush.tile().and_then(|tile| rules.tile(&self.names[tile.number()]).ok());
            self.brush = held.or(names::in_order(rules).first().copied()).map_or(Brush::GAP, Brush::Tile);
            self.colour = rules.colours.first().copied();
            self.names = names().cloned().collect();
        }
        if !self.tool.suits(&scene.level) {
            self.tool = Tool::Paint;
        }
    }

    pub fn show(&mut self, ui: &mut Ui, canvas: &mut Canvas, scene: &Scene, draft: &mut Draft) -> Edited {
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        tools::show(ui, canvas, &scene.level, &mut self.tool);
        ui.add_space(2.0);
        let shelves = |ui: &mut Ui| {
            self.show_shelves(ui, canvas, scene);
            ui.add_space(9.0);
            let tip = "Counts the runs that are painted, writes them beside the board, and rubs the picture out";
            Draft::has_picture(&scene.level) && button(ui, canvas, Face::text("Make clues"), tip)
        };
        let makes_clues = ScrollArea::vertical().id_salt("palette").auto_shrink(false).show(ui, shelves).inner;
        if makes_clues { draft.turn_picture_into_clues(&scene.level) } else { Ok(()) }
    }

    fn show_shelves(&mut self, ui: &mut Ui, canvas: &mut Canvas, scene: &Scene) {
        let (puzzle, rules) = (&scene.level.puzzle, &scene.level.puzzle.rules);
        let deals = !puzzle.deal.is_empty() || !puzzle.dealt.is_empty() && rules.inputs.answers.is_none();
        let cells = deals.then_some(Brush::Dealt).into_iter().chain([Brush::EMPTY, Brush::GAP]);
        section(ui, "Cells");
        self.show_brushes(ui, canvas, scene, cells);
        for shelf in shelves(rules, self.colour) {
            let name = match shelf.group {
                Group::Blockers => "Blockers",
                Group::ColourBlockers => "Blockers of a colour",
                Group::Floors => "Floors",
                Group::Pieces => "Pieces",
                Group::Tiles => "Tiles",
                Group::Colours => "Colours",
                Group::Variants => "Variants",
            };
            section(ui, name);
            shelf.colour.inspect(|&shown| self.show_colours(ui, canvas, scene, &shelf.colours, shown));
            self.show_brushes(ui, canvas, scene, shelf.tiles.into_iter().map(Brush::Tile));
        }
    }

    /// Small tabs that choose the colour of a shelf.
    fn show_colours(&mut self, ui: &mut Ui, canvas: &mut Canvas, scene: &Scene, colours: &[Tile], shown: Tile) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for &colour in colours {
                let tab = drawn(ui, canvas, vec2(TAB, TAB), |canvas, rect, state| {
                    if colour == shown || state.hovered || state.focused {
                        canvas.rounded(rect, rect.w * 0.3, theme::BUTTON.lighter(0.14));
                    }
                    let look = Look::PLAIN.faded(if colour == shown { 1.0 } else { 0.7 });
                    scene.art.draw(canvas, colour, rect.inset(rect.w * 0.1), look);
                });
                if tab.on_hover_text(names::tile(&scene.level.puzzle.rules, colour)).clicked() {
                    self.colour = Some(colour);
                }
            }
        });
    }

    fn show_brushes(&mut self, ui: &mut Ui, canvas: &mut Canvas, scene: &Scene, brushes: impl Iterator<Item = Brush>) {
        let rules = &scene.level.puzzle.rules;
        ui.horizontal_wrapped(|ui| {
            for brush in brushes {
                let draw = |canvas: &mut Canvas, rect| {
                    draw_brush(canvas, scene, brush, rect);
                    brush
                        .tile()
                        .and_then(|tile| names::layers(rules.kind(tile)))
                        .inspect(|count| draw_count(canvas, rect, count));
                };
                let swatch = choice(ui, canvas, vec2(SWATCH, SWATCH), self.brush == brush, draw);
                if swatch.on_hover_ui(|ui| explain(ui, rules, brush)).clicked() {
                    self.take(brush, rules);
                }
            }
        });
    }

    fn take(&mut self, brush: Brush, rules: &Rules) {
        let kind = brush.tile().map(|tile| rules.kind(tile));
        self.colour = kind.and_then(|kind| colour_in(rules, kind)).or(self.colour);
        self.brush = brush;
        self.tool = match self.tool {
            Tool::Fill => Tool::Fill,
            Tool::Piece if kind.is_some_and(|kind| kind.can_join() || kind.faces) => Tool::Piece,
            _ => Tool::Paint,
        };
    }
}

fn explain(ui: &mut Ui, rules: &Rules, brush: Brush) {
    ui.label(bold(names::brush(rules, brush), 13.0));
    if let Some(behaviour) = brush.tile().map(|tile| names::behaviour(rules, tile)).filter(|text| !text.is_empty()) {
        ui.label(dim(behaviour));
    }
}

/// Tiles that differ only in their layers can look much alike.
fn draw_count(canvas: &mut Canvas, swatch: Rect, count: &str) {
    let side = swatch.w * 0.42;
    let badge = Rect::new(swatch.right() - side * 0.9, swatch.bottom() - side * 0.9, side, side);
    canvas.rounded(badge, side, theme::BACKDROP.faded(0.9));
    canvas.label(count, badge, TextStyle::bold(side * 0.75).centred());
}

pub(super) fn draw_brush(canvas: &mut Canvas, scene: &Scene, brush: Brush, rect: Rect) {
    match brush {
        Brush::Tile(tile) | Brush::Piece(tile, _) => scene.art.draw(canvas, tile, rect, Look::PLAIN),
        Brush::GAP => canvas.icon("close", rect.inset(rect.w * 0.22), Look::tinted(theme::TEXT_DIM)),
        Brush::Dealt => canvas.label("?", rect, TextStyle::bold(rect.h * 0.6).centred()),
        Brush::EMPTY | Brush::Erase(_) => {
            canvas.rounded(rect.inset(rect.w * 0.08), rect.w * 0.14, theme::CELLS[1].lighter(0.1))
        }
        Brush::Whole(slot) => slot.cell.tiles().for_each(|tile| scene.art.draw(canvas, tile, rect, Look::PLAIN)),
    }
}
