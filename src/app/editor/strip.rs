//! The strip above the board: the level's boards, and the options of the tool in hand.

use std::f32::consts::FRAC_PI_2;

use egui::{Align, Button, ComboBox, Key, Layout, Ui, vec2};

use super::clipboard;
use super::easel::{Easel, SelectionAction};
use super::palette::Palette;
use super::widgets::{choice, icon_choice, is_typed};
use crate::grid::Topology;
use crate::level::Level;
use crate::level::draft::{Draft, Edited, Flip, Mirror, Tool};
use crate::view::{Canvas, Look, TextStyle, theme};

const SIZE: egui::Vec2 = vec2(26.0, 26.0);
const GAP: f32 = 2.0;
const MENU_WIDTH: f32 = 80.0;

/// Each with its icon, how far that is turned, and its name.
const MIRRORS: [(Mirror, &str, f32, &str); 4] = [
    (Mirror::Across, "mirror", 0.0, "Mirror left and right"),
    (Mirror::Down, "mirror", FRAC_PI_2, "Mirror top and bottom"),
    (Mirror::Both, "mirror-both", 0.0, "Mirror both ways"),
    (Mirror::Turn, "mirror-turn", 0.0, "Repeat upside down"),
];

pub(super) struct Strip<'a> {
    pub draft: &'a mut Draft,
    pub level: &'a Level,
    pub palette: &'a mut Palette,
    pub easel: &'a mut Easel,
}

impl Strip<'_> {
    /// `ui` is laid out from the right.
    pub fn show(mut self, ui: &mut Ui, canvas: &mut Canvas) -> Edited {
        ui.spacing_mut().item_spacing.x = GAP;
        let edited = match self.palette.tool {
            Tool::Select => self.selection(ui, canvas),
            tool => {
                tool.is_mirrored().then(|| self.mirrors(ui, canvas));
                Ok(())
            }
        };
        edited.and(ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.boards(ui, canvas)).inner)
    }

    fn mirrors(&mut self, ui: &mut Ui, canvas: &mut Canvas) {
        let chosen = &mut self.palette.mirror;
        if is_typed(ui, Key::M) {
            *chosen = Mirror::ALL.into_iter().skip_while(|mirror| mirror != chosen).nth(1).unwrap_or_default();
        }
        for (mirror, icon, turn, name) in MIRRORS.into_iter().rev() {
            let look = Look::tinted(theme::TEXT).rotated(turn);
            let button = icon_choice(ui, canvas, SIZE, *chosen == mirror, icon, look);
            if button.on_hover_text(format!("{name} (M)")).clicked() {
                *chosen = if *chosen == mirror { Mirror::Off } else { mirror };
            }
        }
    }

    fn selection(&mut self, ui: &mut Ui, canvas: &mut Canvas) -> Edited {
        let (has_cells, is_square) = (self.easel.has_selection(), self.level.puzzle.rules.topology == Topology::Square);
        let flip = |flip| move || SelectionAction::Flip(flip);
        let buttons: [(&dyn Fn() -> SelectionAction, _, _, _, _); 6] = [
            (&flip(Flip::Across), "mirror", 0.0, "Flip left and right (H)", has_cells),
            (&flip(Flip::Down), "mirror", FRAC_PI_2, "Flip top and bottom (V)", has_cells),
            (&flip(Flip::Turn), "turn", 0.0, "Turn (T)", has_cells && is_square),
            (&|| SelectionAction::Copy, "copy", 0.0, "Copy (Ctrl+C)", has_cells),
            (&|| SelectionAction::Paste(clipboard::text()), "paste", 0.0, "Paste (Ctrl+V)", true),
            (&|| SelectionAction::Delete, "erase", 0.0, "Delete (Del)", has_cells),
        ];
        let mut pressed = None;
        for (action, icon, turn, tip, is_enabled) in buttons.into_iter().rev() {
            let look = Look::tinted(theme::TEXT.faded(if is_enabled { 1.0 } else { 0.3 })).rotated(turn);
            let is_pressed = icon_choice(ui, canvas, SIZE, false, icon, look).on_hover_text(tip).clicked();
            pressed = pressed.or((is_pressed && is_enabled).then(action));
        }
        pressed.map_or(Ok(()), |action| self.easel.act_on_selection(action, self.draft, self.palette))
    }

    fn boards(&mut self, ui: &mut Ui, canvas: &mut Canvas) -> Edited {
        let (shown, count, can_add) =
            (self.draft.board(), self.draft.board_count(), self.draft.can_add_board(self.level));
        if count == 1 && !can_add {
            return Ok(());
        }
        let (draft, level) = (&mut *self.draft, self.level);
        let menu = |ui: &mut Ui| {
            let mut item = |name, is_enabled| ui.add_enabled(is_enabled, Button::selectable(false, name)).clicked();
            let edits = [
                item("Add a new board", can_add).then(|| draft.add_board(level)),
                item("Add a copy of this one", can_add).then(|| draft.copy_board(level)),
                item("Move this one earlier", shown > 0).then(|| draft.shift_board(false)),
                item("Move this one later", shown + 1 < count).then(|| draft.shift_board(true)),
                item("Remove this one", count > 1).then(|| draft.remove_board()),
            ];
            edits.into_iter().flatten().collect()
        };
        let menu = ComboBox::from_id_salt("boards").selected_text("Boards").width(MENU_WIDTH).show_ui(ui, menu);
        // With too many for the room, the tabs are those round the board on show.
        let tabs = ((ui.available_width() / (SIZE.x + GAP)) as usize).clamp(1, count);
        for board in (shown.saturating_sub(tabs / 2).min(count - tabs)..).take(tabs).filter(|_| count > 1) {
            let draw = |canvas: &mut Canvas, rect| {
                canvas.label(&(board + 1).to_string(), rect, TextStyle::bold(13.0 * canvas.unit()).centred());
            };
            let tip = format!("Board {} of {count} (Page Up, Page Down)", board + 1);
            if choice(ui, canvas, SIZE, board == shown, draw).on_hover_text(tip).clicked() {
                draft.show_board(board);
            }
        }
        if is_typed(ui, Key::PageUp) {
            draft.show_board(shown.saturating_sub(1));
        } else if is_typed(ui, Key::PageDown) {
            draft.show_board(shown + 1);
        }
        menu.inner.unwrap_or(Ok(()))
    }
}
