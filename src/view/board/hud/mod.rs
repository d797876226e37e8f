//! What stands round the board: the title above, how the game stands to the left, and what the
//! player can press to the right. A tall screen has them in a column: see [`portrait`].

mod buttons;
mod gauges;
mod portrait;
mod trays;

use super::camera::extent;
use super::gesture::{Gestures, Tool};
use super::stage::Stage;
use super::{Camera, Scene};
use crate::engine::Action;
use crate::grid::Grid;
use crate::midend::Status;
use crate::view::{Canvas, Controls, Point, Rect, TextStyle, ease};

/// In units.
const MARGIN: f32 = 12.0;
const TITLE: f32 = 46.0;
/// Where hints give reasons, which stand in the title's place.
const TALL_TITLE: f32 = 72.0;
const NARROWEST: f32 = 136.0;
const WIDEST: f32 = 184.0;
const GAP: f32 = 10.0;
const PADDING: f32 = 10.0;
const CAPTION: f32 = 18.0;
/// Seconds for which a number swells when it changes.
const BUMP: f32 = 0.3;

/// Something that can be pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Control {
    Undo,
    Redo,
    Restart,
    Hint,
    Pause,
    Help,
    Tool(Tool),
    NextDrag,
    Numbers,
    Picture,
    Shuffle,
    /// Makes the board's side longer by so much.
    Resize(i32),
    Minimap,
}

/// What the HUD shows.
pub(super) struct Facts<'a> {
    pub scene: &'a Scene,
    pub stage: &'a Stage,
    pub newest: &'a Status,
    pub gestures: &'a Gestures,
    /// `None` while the room for the board is being found.
    pub camera: Option<&'a Camera>,
    pub hint: Option<&'a Action>,
    /// A hint's reason takes the place of the title.
    pub has_reason: bool,
    pub is_thinking: bool,
    /// The score to beat, in a game that is played for one.
    pub best: Option<i64>,
    /// The player has a finger, and no keys.
    pub is_touched: bool,
}

impl Facts<'_> {
    /// Of the part of the board that is seen at once.
    fn board_aspect(&self) -> f32 {
        let grid = self.scene.level.puzzle.grid();
        let (width, height) = self.scene.level.view.unwrap_or((grid.width, grid.height));
        let bands = self.scene.bands;
        let size = if bands.is_empty() { extent(Grid { width, height, ..grid }) } else { bands.size(100.0) };
        size.x / size.y
    }
}

/// A number on show, which rolls to its value and swells when that changes.
#[derive(Clone, Copy)]
struct Dial {
    value: i64,
    shown: f64,
    since_change: f32,
}

impl Dial {
    fn new(value: i64) -> Self {
        Self { value, shown: value as f64, since_change: BUMP }
    }

    fn update(&mut self, value: i64, seconds: f32) {
        self.since_change = if value == self.value { (self.since_change + seconds).min(BUMP) } else { 0.0 };
        let behind = (value as f64 - self.shown) * f64::from(-9.0 * seconds).exp();
        (self.value, self.shown) = (value, value as f64 - if behind.abs() < 0.5 { 0.0 } else { behind });
    }

    fn shown(self) -> i64 {
        if self.is_rolling() { self.shown.round() as i64 } else { self.value }
    }

    fn is_rolling(self) -> bool {
        self.shown != self.value as f64
    }

    fn swell(self) -> f32 {
        1.0 + 0.22 * (1.0 - ease::out(self.since_change / BUMP))
    }
}

pub(super) struct Hud {
    pub controls: Controls<Control>,
    /// Where each goal's sprite was last drawn.
    pub goal_places: Vec<Option<Rect>>,
    /// The one whose goals these are.
    board: usize,
    counters: Vec<Dial>,
    goals: Vec<Dial>,
}

/// A panel in a column.
struct Card<C> {
    content: C,
    caption: String,
    /// Of the content, in units.
    height: f32,
}

impl Hud {
    pub fn new(status: &Status) -> Self {
        let dials = |values: &[i64]| values.iter().copied().map(Dial::new).collect();
        Self {
            controls: Controls::default(),
            goal_places: vec![None; status.goals.len()],
            board: status.board,
            counters: dials(&status.counters),
            goals: dials(&status.goals),
        }
    }

    /// Shows these numbers at once.
    pub fn cut_to(&mut self, status: &Status) {
        *self = Self { controls: std::mem::take(&mut self.controls), ..Self::new(status) };
    }

    /// What is left of `frame` for the board.
    pub fn room(canvas: &Canvas, frame: Rect, facts: &Facts) -> Rect {
        let unit = canvas.unit();
        if canvas.is_portrait() {
            return portrait::room(frame, unit, facts);
        }
        let side = (frame.w * 0.155).clamp(NARROWEST * unit, WIDEST * unit);
        let mut room = frame.inset_by(side + (MARGIN + GAP) * unit, MARGIN * unit);
        let title = if facts.scene.level.puzzle.rules.constraints.is_some() { TALL_TITLE } else { TITLE };
        room.cut_top((title - MARGIN) * unit);
        room
    }

    /// The room above the board, for a hint's reason.
    pub fn headline(canvas: &Canvas, frame: Rect, camera: &Camera, facts: &Facts) -> Rect {
        let (unit, room) = (canvas.unit(), Self::room(canvas, frame, facts));
        let foot = facts.scene.bands.around(camera.viewport, camera).y - 16.0 * unit;
        let above = Rect::from_edges(room.x, frame.y + 5.0 * unit, room.right(), foot);
        if canvas.is_portrait() { portrait::headline(frame, unit, above, facts) } else { above }
    }

    pub fn update(&mut self, status: &Status, seconds: f32, reduced: bool) {
        if status.board != self.board {
            let counters = std::mem::take(&mut self.counters);
            self.cut_to(status);
            self.counters = counters;
        }
        let dials = self.counters.iter_mut().zip(&status.counters).chain(self.goals.iter_mut().zip(&status.goals));
        for (dial, &value) in dials {
            if reduced { *dial = Dial::new(value) } else { dial.update(value, seconds) }
        }
    }

    pub fn is_still(&self) -> bool {
        self.counters.iter().chain(&self.goals).all(|dial| !dial.is_rolling() && dial.since_change >= BUMP)
    }

    pub fn draw(&mut self, canvas: &mut Canvas, frame: Rect, camera: &Camera, facts: &Facts) {
        self.controls.begin();
        if canvas.is_portrait() {
            return self.draw_portrait(canvas, frame, Self::headline(canvas, frame, camera, facts), facts);
        }
        let (unit, board) = (canvas.unit(), facts.scene.bands.around(camera.viewport, camera));
        let beside = (frame.w - board.w) / 2.0;
        let width = (beside - (2.0 * MARGIN + GAP) * unit).clamp(NARROWEST * unit, WIDEST * unit).round();
        let gap = ((beside - width) / 2.0 + 3.0 * unit).min(36.0 * unit);
        let upright = frame.inset(MARGIN * unit);
        let column = |x: f32| Rect::new(x.round(), upright.y, width, upright.h);

        let title = Rect::new(
            board.centre().x - (board.w + gap) / 2.0,
            board.y - (TITLE + 7.0) * unit,
            board.w + gap,
            40.0 * unit,
        );
        if !facts.has_reason {
            canvas.label(&facts.scene.level.title, title, TextStyle::bold(21.0 * unit).centred());
        }
        stack(
            canvas,
            column(board.x - gap - width),
            board,
            gauges::cards(facts, usize::MAX),
            |canvas, gauge, rect, unit| {
                self.draw_gauge(canvas, gauge, rect, unit, facts);
            },
        );
        stack(
            canvas,
            column(board.right() + gap),
            board,
            buttons::cards(facts, camera.crops()),
            |canvas, panel, rect, unit| {
                self.draw_panel(canvas, panel, rect, unit, facts);
            },
        );
    }
}

/// Draws cards one under another, level with the middle of the board, and smaller if they must be.
fn stack<C>(
    canvas: &mut Canvas,
    column: Rect,
    board: Rect,
    cards: Vec<Card<C>>,
    mut draw: impl FnMut(&mut Canvas, C, Rect, f32),
) {
    let outer = |card: &Card<C>| card.height + caption_height(card) + 2.0 * PADDING;
    let total = cards.iter().map(|card| outer(card) + GAP).sum::<f32>() - GAP;
    let unit = canvas.unit().min(column.h / total.max(1.0));
    let top = (board.centre().y - total * unit / 2.0).min(column.bottom() - total * unit).max(column.y);
    let mut rest = Rect { y: top, h: f32::MAX, ..column };
    for card in cards {
        let panel = rest.cut_top(outer(&card) * unit).snapped();
        rest.cut_top(GAP * unit);
        canvas.panel(panel);
        let mut inside = panel.inset(PADDING * unit);
        draw_caption(canvas, &card.caption, inside.cut_top(caption_height(&card) * unit), unit);
        draw(canvas, card.content, inside, unit);
    }
}

fn caption_height<C>(card: &Card<C>) -> f32 {
    if card.caption.is_empty() { 0.0 } else { CAPTION }
}

fn draw_caption(canvas: &mut Canvas, caption: &str, rect: Rect, unit: f32) {
    let style = TextStyle::bold(11.0 * unit).dim().centred();
    canvas.label(&caption.to_uppercase(), rect.moved(Point::new(0.0, -2.0 * unit)), style);
}
