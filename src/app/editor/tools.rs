//! How the tools are shown, and choosing one.

use egui::{Key, Ui, vec2};

use super::widgets::{heading, icon_choice, is_typed};
use crate::level::Level;
use crate::level::draft::{Ends, Links, Tool};
use crate::view::{Canvas, Look, theme};

const SIZE: egui::Vec2 = vec2(36.0, 32.0);

pub(super) struct ToolFace {
    pub name: &'static str,
    icon: &'static str,
    key: Key,
    pub usage: &'static str,
}

pub(super) fn face(tool: Tool) -> ToolFace {
    use Key::{B, C, E, F, G, I, O, P, R, S, W, X, Y};
    let (name, icon, key, usage) = match tool {
        Tool::Paint => ("Paint", "edit", B, "Drag to paint. The right button erases."),
        Tool::Fill => ("Fill", "fill", F, "Click to fill joined cells that are alike."),
        Tool::Pick => ("Pick", "pick", I, "Click a cell to paint with all its layers."),
        Tool::Select => ("Select", "select", S, "Drag round cells, then drag them, or copy them with Ctrl+C."),
        Tool::Piece => ("Piece", "piece", O, "Drag to draw or move a piece. Click turns it, right removes."),
        Tool::Clue => ("Clue", "numbers", C, "Click in, between or beside cells, and type. Right removes."),
        Tool::Region => ("Region", "region", R, "Drag to extend a region or begin one. Right erases."),
        Tool::Conveyor => ("Conveyor", "conveyor", Y, "Drag the way it runs. Click reverses it, right removes."),
        Tool::Gravity => ("Gravity", "gravity", G, "Drag the way tiles fall. Click turns a cell, right resets."),
        Tool::End(Ends::Entries) => ("Entry", "entry", E, "Click where tiles enter. The right button removes."),
        Tool::End(Ends::Exits) => ("Exit", "exit", X, "Click where tiles leave. The right button removes."),
        Tool::Link(Links::Portals) => ("Portal", "portal", P, "Click the way in, then the way out. Right removes."),
        Tool::Link(Links::Walls) => ("Wall", "wall", W, "Click between two cells. The right button removes."),
    };
    ToolFace { name, icon, key, usage }
}

pub(super) fn show(ui: &mut Ui, canvas: &mut Canvas, level: &Level, chosen: &mut Tool) {
    heading(ui, &format!("Tool: {}", face(*chosen).name));
    ui.horizontal_wrapped(|ui| {
        for tool in Tool::ALL.into_iter().filter(|tool| tool.suits(level)) {
            let ToolFace { name, icon, key, usage } = face(tool);
            let button = icon_choice(ui, canvas, SIZE, *chosen == tool, icon, Look::tinted(theme::TEXT));
            if button.on_hover_text(format!("{name} ({})\n{usage}", key.name())).clicked() || is_typed(ui, key) {
                *chosen = tool;
            }
        }
    });
}
