//! The panels and buttons that every screen is built from.

use super::controls::ControlState;
use super::{Canvas, Colour, Look, Point, Rect, TextStyle};

/// The radius of a panel's corners, in units.
pub(crate) const PANEL_RADIUS: f32 = 16.0;
pub(crate) const BUTTON_RADIUS: f32 = 12.0;

/// What is written on a button, and how loudly.
#[derive(Clone, Copy, Default)]
pub(crate) struct Face<'a> {
    icon: Option<&'static str>,
    text: &'a str,
    primary: bool,
    disabled: bool,
}

impl<'a> Face<'a> {
    pub fn text(text: &'a str) -> Self {
        Self { text, ..Self::default() }
    }

    pub fn icon(icon: &'static str) -> Self {
        Self::new(icon, "")
    }

    pub fn new(icon: &'static str, text: &'a str) -> Self {
        Self { icon: Some(icon), ..Self::text(text) }
    }

    /// The one that the player most likely wants.
    pub fn primary(self) -> Self {
        Self { primary: true, ..self }
    }

    pub fn enabled(self, enabled: bool) -> Self {
        Self { disabled: !enabled, ..self }
    }
}

impl Canvas {
    /// A raised surface with a soft shadow.
    pub fn panel(&mut self, rect: Rect) {
        self.raised(rect, PANEL_RADIUS * self.unit(), self.colours.panel);
    }

    /// A surface of any colour, lit from above.
    pub fn raised(&mut self, rect: Rect, radius: f32, colour: Colour) {
        let unit = self.unit();
        let below = rect.inset(2.0 * unit).moved(Point::new(0.0, 4.0 * unit));
        self.shadow(below, radius, 8.0 * unit, self.colours.shadow);
        let shade = if self.colours.panel.is_light() { 0.04 } else { 0.1 };
        self.rounded(rect, radius, colour.lighter(0.04).down_to(colour.darker(shade)));
        let rim = Colour::WHITE.faded(0.14).down_to(Colour::WHITE.faded(0.03));
        self.outline(rect, radius, unit, rim);
    }

    pub fn button(&mut self, rect: Rect, face: Face, state: ControlState) {
        let unit = self.unit();
        let radius = BUTTON_RADIUS * unit;
        let (colour, ink) = if face.primary {
            (self.colours.primary, self.colours.primary_text)
        } else {
            (self.colours.button, self.colours.text)
        };
        let (colour, sink) = match state {
            _ if face.disabled => (colour.mix(self.colours.panel, 0.6), 0.0),
            ControlState { pressed: true, .. } => (colour.darker(0.08), unit),
            ControlState { hovered: true, .. } => (colour.lighter(0.14), 0.0),
            _ => (colour, 0.0),
        };
        let rect = rect.moved(Point::new(0.0, sink));
        self.raised(rect, radius, colour);
        self.caption(rect, face, ink.faded(if face.disabled { 0.35 } else { 1.0 }));
        self.focus_ring(rect, radius, state);
    }

    /// How wide a button of this `height` must be for its face: square, if it is only an icon.
    pub fn button_width(&mut self, face: Face, height: f32) -> f32 {
        let words = self.text_width(face.text, self.caption_style(height));
        if face.text.is_empty() { height } else { height + words + 16.0 * self.unit() }
    }

    pub fn focus_ring(&mut self, rect: Rect, radius: f32, state: ControlState) {
        if state.focused {
            let reach = (4.0 * self.unit()).round();
            self.outline(rect.snapped().inset(-reach), radius + reach, reach / 2.0, self.colours.text);
        }
    }

    /// A row of `out_of` stars centred in `rect`, of which the first `earned` shine.
    pub fn stars(&mut self, rect: Rect, earned: usize, out_of: usize) {
        let row = rect.fit(out_of as f32);
        for (index, slot) in row.columns(out_of, 0.0).enumerate() {
            if index < earned { self.icon("star", slot, Look::PLAIN) } else { self.empty_star(slot, Look::PLAIN) }
        }
    }

    pub fn empty_star(&mut self, rect: Rect, look: Look) {
        self.icon("star-empty", rect, Look { tint: self.colours.dim_text.into(), ..look });
    }

    /// A rounded bar that is `share` full.
    pub fn meter(&mut self, rect: Rect, share: f32, colour: Colour) {
        self.rounded(rect, rect.h, self.colours.well);
        if share > 0.0 {
            let w = (rect.w * share.min(1.0)).max(rect.h);
            self.rounded(Rect { w, ..rect }, rect.h, colour.lighter(0.2).down_to(colour));
        }
    }

    fn caption_style(&self, height: f32) -> TextStyle {
        TextStyle::bold((height * 0.38).min(17.0 * self.unit()))
    }

    /// The icon and text side by side, centred together.
    fn caption(&mut self, rect: Rect, face: Face, ink: Colour) {
        let unit = self.unit();
        let style = self.caption_style(rect.h).colour(ink);
        let icon_size = face.icon.map_or(0.0, |_| (rect.h * 0.5).round());
        let gap = if face.icon.is_some() && !face.text.is_empty() { 8.0 * unit } else { 0.0 };
        let wanted = icon_size + gap + self.text_width(face.text, style).ceil();
        let room = (rect.w - 16.0 * unit).max(icon_size);
        let mut row = Rect::around(rect.centre(), wanted.min(room), rect.h);
        if let Some(icon) = face.icon {
            self.icon(icon, row.cut_left(icon_size), ink);
        }
        row.cut_left(gap);
        self.label(face.text, row, style);
    }
}
