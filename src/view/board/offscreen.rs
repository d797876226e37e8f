//! A game drawn with no window and no player: stills, and the frames of an animation.

use std::hash::Hasher;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use fnv::FnvHasher;

use super::playfield::Playfield;
use super::{Camera, Scene};
use crate::engine::{Action, Refusal, Rejection};
use crate::host::Moment;
use crate::level::{Level, is_tiled_map};
use crate::midend::{Opening, Order, Playback};
use crate::play::{Command, Session};
use crate::source::{Diagnostic, Diagnostics};
use crate::view::theme::Palette;
use crate::view::{Canvas, Colour, Point};

/// Of the packs' colours, those that sit well on the night sky; yellows and greens turn it muddy.
const LIGHTS: [usize; 4] = [0, 1, 4, 6];

/// What is drawn.
#[derive(Clone, Copy)]
pub(crate) enum Framing {
    /// All that the window would.
    Window,
    /// Exactly the board and any clues beside it, with cells of this height.
    Board(u32),
}

/// Plays commands and draws them, on the caller's thread, which needs a large stack.
pub(crate) struct Offscreen {
    session: Session,
    field: Playfield,
    playback: Playback,
    /// The commands that were refused, and why.
    pub refused: Vec<(Command, Refusal)>,
}

impl Offscreen {
    /// Starts on the board at rest after the deal.
    pub fn new(level: Arc<Level>, seed: u64, commands: Vec<Command>) -> Result<Self, Diagnostic> {
        let mut session = Session::watched(level, seed)?;
        session.take_beats();
        let opening = Opening::of(&mut session, None);
        let scene = Scene::of(&opening);
        let mut field = Playfield::new(opening, scene);
        (field.is_watched, field.notices) = (true, Default::default());
        Ok(Self { session, field, playback: Playback::new(commands), refused: Vec::new() })
    }

    pub fn scene(&self) -> &Scene {
        &self.field.scene
    }

    /// Plays all that is left at once.
    pub fn skip_to_end(&mut self) -> Result<(), Diagnostic> {
        for command in self.playback.take_rest() {
            let result = self.session.obey(&command);
            self.session.take_beats();
            self.note(command, result.err())?;
        }
        self.field.cut_to(&mut self.session);
        Ok(())
    }

    /// Lets time pass, and tells whether anything is still to come.
    pub fn advance(&mut self, seconds: f32) -> Result<bool, Diagnostic> {
        self.field.update(seconds, false);
        self.field.stage.sounds.clear();
        let due = self.playback.advance(seconds, &self.session.level().puzzle.rules, self.field.stage.is_ready());
        if let Some(answer) = due.map(|order| order.answer(&mut self.session)) {
            let command = match &answer.order {
                Order::Do(command) => command.clone(),
                &Order::Wait(ticks) => Command::Act(Action::Tick(ticks)),
                Order::TakeBack => Command::Undo,
            };
            self.note(command, answer.result.as_ref().err().cloned())?;
            self.field.accept(answer, false);
            self.field.update(0.0, false);
        }
        Ok(!self.playback.is_over() || self.field.next_change(false) == Some(0.0))
    }

    fn note(&mut self, command: Command, rejection: Option<Rejection>) -> Result<(), Diagnostic> {
        match rejection {
            Some(Rejection::Failed(error)) => return Err(error),
            Some(Rejection::Refused(why)) => self.refused.push((command, why)),
            None => {}
        }
        Ok(())
    }

    /// Fills the canvas. A board alone is transparent where it has no cell.
    pub fn draw(&mut self, canvas: &mut Canvas, framing: Framing) {
        canvas.with_skin(&self.field.scene.skin.clone(), |canvas| self.draw_skinned(canvas, framing));
    }

    fn draw_skinned(&mut self, canvas: &mut Canvas, framing: Framing) {
        let level = self.session.level();
        let Framing::Board(cell) = framing else {
            canvas.backdrop(accent(level, &canvas.colours));
            return self.field.draw(canvas, canvas.bounds());
        };
        let (bands, cell) = (self.field.scene.bands, cell as f32);
        let camera = Camera::new(level.puzzle.grid(), bands.cut(canvas.bounds(), cell), cell, Point::ZERO);
        if !bands.is_empty() {
            canvas.fill(canvas.bounds(), canvas.colours.well);
        }
        if is_tiled_map(&level.location) {
            return self.field.scene.draw_tile_layers(canvas, &camera);
        }
        if level.scenery.is_none() {
            let cells = camera.seen_cells().filter(|&at| self.field.stage.board.find(at).is_some());
            cells.for_each(|at| camera.back_cell(canvas, at));
        }
        self.field.draw_board(canvas, &camera);
    }
}

/// The light on the backdrop, which is the same for all levels of one game.
pub(super) fn accent(level: &Level, colours: &Palette) -> Colour {
    let mut hasher = FnvHasher::default();
    hasher.write(level.rules_name.as_bytes());
    colours.pack(LIGHTS[(hasher.finish() % LIGHTS.len() as u64) as usize])
}

/// For the benchmark: how long each frame takes to work out, at 1920x1080 and 60 frames a second,
/// while the actions are played `runs` times over. The first run also rasterises every sprite.
///
/// # Errors
/// If the level cannot be played, or an action is refused.
pub fn frame_times(level: &Path, actions: &str, runs: usize) -> Result<Vec<Vec<Duration>>, Diagnostics> {
    let (level, commands) = (Arc::new(Level::open(level)?), Command::parse_all(actions)?);
    let mut canvas = Canvas::default();
    let run = |_| {
        let (mut game, mut times) =
            (Offscreen::new(level.clone(), level.seed.unwrap_or(0), commands.clone())?, Vec::new());
        loop {
            let start = Moment::now();
            let goes_on = game.advance(1.0 / 60.0)?;
            canvas.begin(1920, 1080);
            game.draw(&mut canvas, Framing::Window);
            times.push(start.elapsed());
            match game.refused.first() {
                Some((command, why)) => return Err(Diagnostic::error(format!("`{command}` is refused: {why}")).into()),
                None if goes_on => {}
                None => return Ok(times),
            }
        }
    };
    (0..runs).map(run).collect()
}
