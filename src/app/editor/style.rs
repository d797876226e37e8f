//! egui in the game's colours and typeface.

use std::sync::Arc;

use egui::epaint::text::VariationCoords;
use egui::{Color32, Context, FontData, FontDefinitions, FontFamily, FontId, RichText, Stroke, TextStyle, vec2};

use crate::view::{Colour, theme};

const BOLD: &str = "bold";

pub(super) fn colour(colour: Colour) -> Color32 {
    let [r, g, b, a] = colour.to_bytes();
    Color32::from_rgba_unmultiplied(r, g, b, a)
}

pub(super) fn bold(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(FontId::new(size, FontFamily::Name(BOLD.into())))
}

pub(super) fn dim(text: impl Into<String>) -> RichText {
    RichText::new(text).small().color(colour(theme::TEXT_DIM))
}

pub(super) fn apply(context: &Context) {
    context.set_fonts(fonts());
    context.set_theme(egui::Theme::Dark);
    context.global_style_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Small, FontId::proportional(11.5)),
            (TextStyle::Body, FontId::proportional(13.0)),
            (TextStyle::Button, FontId::proportional(13.0)),
            (TextStyle::Monospace, FontId::monospace(12.0)),
        ]);
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.35;
        let spacing = &mut style.spacing;
        (spacing.item_spacing, spacing.button_padding) = (vec2(6.0, 5.0), vec2(8.0, 3.0));
        (spacing.interact_size, spacing.tooltip_width) = (vec2(48.0, 22.0), 260.0);
        spacing.slider_rail_height = 5.0;
        spacing.scroll =
            egui::style::ScrollStyle { bar_width: 5.0, bar_inner_margin: 4.0, ..egui::style::ScrollStyle::solid() };

        let visuals = &mut style.visuals;
        (visuals.window_fill, visuals.extreme_bg_color) = (colour(theme::PANEL), colour(theme::WELL));
        visuals.window_stroke = Stroke::new(1.0, colour(theme::BUTTON.lighter(0.1)));
        (visuals.window_corner_radius, visuals.menu_corner_radius) = (14.into(), 8.into());
        visuals.selection.bg_fill = colour(theme::ACCENT);
        visuals.selection.stroke = Stroke::new(1.0, colour(theme::TEXT));
        (visuals.slider_trailing_fill, visuals.handle_shape) = (true, egui::style::HandleShape::Circle);
        // A blinking cursor would keep a still window awake.
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        let fills = [
            (&mut widgets.noninteractive, theme::PANEL),
            (&mut widgets.inactive, theme::BUTTON),
            (&mut widgets.hovered, theme::BUTTON.lighter(0.14)),
            (&mut widgets.active, theme::ACCENT),
            (&mut widgets.open, theme::BUTTON),
        ];
        for (widget, fill) in fills {
            (widget.bg_fill, widget.weak_bg_fill) = (colour(fill), colour(fill));
            (widget.bg_stroke, widget.fg_stroke) = (Stroke::NONE, Stroke::new(1.5, colour(theme::TEXT)));
            (widget.corner_radius, widget.expansion) = (6.into(), 0.0);
        }
    });
}

fn fonts() -> FontDefinitions {
    let inter = |weight: f32| {
        let mut inter = FontData::from_static(damascene_fonts_inter::INTER_VARIABLE);
        inter.tweak.coords = VariationCoords::new([(b"wght", weight)]);
        inter
    };
    let mut fonts = FontDefinitions::empty();
    fonts.font_data.insert("fallback".into(), Arc::new(FontData::from_static(dejavu::sans::regular())));
    let families = [
        (FontFamily::Proportional, "regular", inter(450.0)),
        (FontFamily::Name(BOLD.into()), BOLD, inter(720.0)),
        (FontFamily::Monospace, "mono", FontData::from_static(dejavu::sans_mono::regular())),
    ];
    for (family, name, face) in families {
        fonts.font_data.insert(name.into(), Arc::new(face));
        fonts.families.insert(family, vec![name.into(), "fallback".into()]);
    }
    fonts
}
