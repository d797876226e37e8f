//! The tools, and the tiles of the level's own script.

use egui::{ScrollArea, Ui, vec2};

use super::widgets::{button, choice, heading, section};
use crate::engine::Rules;
use crate::grid::Layer;
use crate::level::Level;
use crate::level::draft::{Brush, Draft, Edited, Ends, Links};
use crate::view::board::Scene;
use crate::view::widgets::Face;
use crate::view::{Canvas, Look, Rect, TextStyle, theme};

const SWATCH: f32 = 36.0;
const GAP: f32 = 3.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tool {
    Paint,
    Fill,
    Pick,
    End(Ends),
    Link(Links),
    Region,
    Clue,
}

impl Tool {
    const ALL: [Self; 9] = [
        Self::Paint,
        Self::Fill,
        Self::Pick,
        Self::Clue,
        Self::Region,
        Self::Link(Links::Walls),
        Self::End(Ends::Entries),
        Self::End(Ends::Exits),
        Self::Link(Links::Portals),
    ];

    /// Its name, its icon, its key, and how it is used.
    pub fn facts(self) -> (&'static str, &'static str, egui::Key, &'static str) {
        use egui::Key::{B, C, E, F, I, P, R, W, X};
        match self {
            Self::Paint => ("Paint", "edit", B, "Drag to paint. The right button erases."),
            Self::Fill => ("Fill", "fill", F, "Click to fill joined cells that are alike."),
            Self::Pick => ("Pick", "pick", I, "Click a cell to paint with all its layers."),
            Self::Clue => {
                ("Clue", "numbers", C, "Click in, between or beside cells, and type. The right button removes.")
            }
            Self::Region => {
                ("Region", "region", R, "Drag from a region to extend it, or from none to begin one. Right erases.")
            }
            Self::End(Ends::Entries) => ("Entry", "entry", E, "Click where tiles enter. The right button removes."),
            Self::End(Ends::Exits) => ("Exit", "exit", X, "Click where tiles leave. The right button removes."),
            Self::Link(Links::Portals) => ("Portal", "portal", P, "Click the way in, then the way out. Right removes."),
            Self::Link(Links::Walls) => ("Wall", "wall", W, "Click between two cells. The right button removes."),
        }
    }

    fn suits(self, level: &Level) -> bool {
        let (rules, plan) = (&level.puzzle.rules, &level.puzzle.terrain.plan);
        match self {
            Self::End(Ends::Entries) => rules.refill.is_possible() || plan.entries.is_some(),
            Self::End(Ends::Exits) => rules.tiles.iter().any(|kind| kind.exits) || plan.exits.is_some(),
            Self::Link(Links::Portals) => {
                rules.gravity.is_some() || !plan.gravity.is_empty() || !plan.portals.is_empty()
            }
            Self::Link(Links::Walls) => rules.inputs.sliding.is_none() && rules.inputs.answers.is_none(),
            Self::Clue | Self::Region => {
                let clues = &level.puzzle.clues;
                rules.inputs.answers.is_some() || !clues.written.is_empty() || !clues.regions.is_empty()
            }
            Self::Paint | Self::Fill | Self::Pick => true,
        }
    }
}

/// What is in the designer's hand.
pub(super) struct Palette {
    pub tool: Tool,
    pub brush: Brush,
    /// The tiles by whose numbers the brush is made.
    names: Vec<String>,
}

impl Palette {
    pub fn new() -> Self {
        Self { tool: Tool::Paint, brush: Brush::GAP, names: Vec::new() }
    }

    /// A changed script or param can number the tiles anew, so the brush follows its tile's name.
    pub fn follow(&mut self, rules: &Rules) {
        let names = || rules.tiles.iter().map(|kind| &kind.name);
        if !names().eq(&self.names) {
            let held =
                if let Brush::Tile(tile) = self.brush { rules.tile(&self.names[tile.number()]).ok() } else { None };
            self.brush = held.or(rules.kinds().next().map(|(tile, _)| tile)).map_or(Brush::GAP, Brush::Tile);
            self.names = names().cloned().collect();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, canvas: &mut Canvas, scene: &Scene, draft: &mut Draft) -> Edited {
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        heading(ui, "Tools");
        let size = vec2(((ui.available_width() - GAP) / 2.0).floor(), 28.0);
        let takes_keys = !ui.ctx().text_edit_focused();
        ui.horizontal_wrapped(|ui| {
            for tool in Tool::ALL.into_iter().filter(|tool| tool.suits(&scene.level)) {
                let (name, icon, key, _) = tool.facts();
                let response = choice(ui, canvas, size, self.tool == tool, |canvas, mut rect| {
                    let unit = canvas.unit();
                    canvas.icon(icon, rect.cut_left(28.0 * unit).inset(3.5 * unit), Look::tinted(theme::TEXT));
                    canvas.label(name, rect, TextStyle::regular(13.0 * unit));
                });
                let is_keyed = takes_keys && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, key));
                if response.on_hover_text(format!("{name} ({})", key.name())).clicked() || is_keyed {
                    self.tool = tool;
                }
            }
        });
        let tip = "Counts the runs that are painted, writes them beside the board, and rubs the picture out";
        let makes_clues = Draft::has_picture(&scene.level) && button(ui, canvas, Face::text("Make clues"), tip);
        ScrollArea::vertical()
            .id_salt("palette")
            .auto_shrink(false)
            .show(ui, |ui| self.show_brushes(ui, canvas, scene));
        if makes_clues { draft.turn_picture_into_clues(&scene.level) } else { Ok(()) }
    }

    fn show_brushes(&mut self, ui: &mut Ui, canvas: &mut Canvas, scene: &Scene) {
        let rules = &scene.level.puzzle.rules;
        let of_layer =
            |layer| rules.kinds().filter(|(_, kind)| kind.layer == layer).map(|(tile, _)| Brush::Tile(tile)).collect();
        let deals = !scene.level.puzzle.deal.is_empty()
            || !scene.level.puzzle.dealt.is_empty() && rules.inputs.answers.is_none();
        let shelves: [(&str, Vec<Brush>); 4] = [
            ("Cells", deals.then_some(Brush::Dealt).into_iter().chain([Brush::EMPTY, Brush::GAP]).collect()),
            ("Floors", of_layer(Layer::Floor)),
            ("Covers", of_layer(Layer::Cover)),
            ("Tiles", of_layer(Layer::Main)),
        ];
        for (name, brushes) in shelves.into_iter().filter(|(_, brushes)| !brushes.is_empty()) {
            section(ui, name);
            ui.horizontal_wrapped(|ui| {
                for brush in brushes {
                    let draw = |canvas: &mut Canvas, rect| draw_brush(canvas, scene, brush, rect);
                    let response = choice(ui, canvas, vec2(SWATCH, SWATCH), self.brush == brush, draw);
                    if response.on_hover_text(describe(brush, rules)).clicked() {
                        self.brush = brush;
                        self.tool = if self.tool == Tool::Fill { Tool::Fill } else { Tool::Paint };
                    }
                }
            });
        }
    }
}

pub(super) fn describe(brush: Brush, rules: &Rules) -> String {
    match brush {
        Brush::Tile(tile) | Brush::Piece(tile, _) => rules.name(tile).into(),
        Brush::Dealt => "dealt at random".into(),
        Brush::GAP => "gap".into(),
        Brush::EMPTY | Brush::Erase(_) => "empty".into(),
        Brush::Whole(slot) => {
            let names = slot.cell.tiles().map(|tile| rules.name(tile)).chain(slot.dealt.then_some("dealt at random"));
            names.collect::<Vec<_>>().join(" + ")
        }
    }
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
