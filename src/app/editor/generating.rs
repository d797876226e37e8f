//! The Generate dialog, and the making of the levels that it asks for.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use egui::{Align, DragValue, Layout, ProgressBar, Ui, UiBuilder};

use super::dialog;
use super::fields::{menu, remover, share};
use super::style::dim;
use super::widgets::row;
use crate::analysis::curve::Curve;
use crate::analysis::generate::{Generated, Generator, Rating, Target, USUAL_GAMES, USUAL_PATIENCE};
use crate::analysis::simulation::Simulation;
use crate::analysis::verdict::Verdict;
use crate::app::Waker;
use crate::app::task::{Messenger, Task};
use crate::host;
use crate::level::Level;
use crate::level::template::Template;
use crate::logic::Grade;
use crate::source::{Diagnostic, Diagnostics, Location, capitalised, counted, create_all, unwritable};
use crate::view::{Colour, theme};

const USUAL_COUNT: usize = 10;
const MOST_LEVELS: usize = 999;
const USUAL_CURVE: Curve = Curve { first: 0.9, last: 0.5, breathers: None };
const USUAL_BREATHERS: usize = 4;
/// For a level whose own is not known.
const USUAL_PAR: u32 = 20;

#[derive(Clone)]
pub(super) struct GenerateDialog {
    level: Arc<Level>,
    /// It does not exist yet.
    folder: PathBuf,
    count: usize,
    target: Target,
    seed: u64,
}

enum News {
    Written,
    Failed(Diagnostics),
}

/// Levels that are being made. Dropping it keeps those that are done.
pub(super) struct Generation {
    task: Task<News>,
    folder: PathBuf,
    written: usize,
    count: usize,
    errors: Diagnostics,
}

impl GenerateDialog {
    /// The levels of a bundled template go below `copies`.
    pub fn open(level: Arc<Level>, verdict: Option<&Verdict>, copies: Option<&Path>) -> Result<Self, Diagnostic> {
        let home = level.location.beside(".").on_disk().or(copies.map(Path::to_owned));
        let home = home.ok_or_else(|| Diagnostic::error("there is no folder for your own levels"))?;
        let stem = level.location.stem();
        let stem = stem.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix('-').unwrap_or(stem);
        // Each further pack has a seed of its own, and so other levels.
        let (mut folder, mut seed) = (home.join(format!("{stem}-pack")), 0);
        while host::current().exists(&folder) {
            seed += 1;
            folder = home.join(format!("{stem}-pack-{}", seed + 1));
        }
        let around = |par: u32| Target::Par((par - par / 5).max(1)..=(par + par / 5).max(2));
        let target = match (Rating::of(&level), verdict) {
            (Rating::WinRate, _) => Target::WinRate(USUAL_CURVE),
            (Rating::Par, Some(&Verdict::Par { moves, .. })) => around(moves),
            (Rating::Par, _) => around(level.par.map_or(USUAL_PAR, |par| par.moves)),
            (Rating::Grade, Some(&Verdict::Grade { grade, .. })) => Target::Grade([grade; 2]),
            (Rating::Grade, _) => Target::Grade([Grade::Easy; 2]),
        };
        Ok(Self { level, folder, count: USUAL_COUNT, target, seed })
    }

    /// When it closes, gives the generation that the designer has begun, if any.
    pub fn show(&mut self, ui: &Ui, waker: &Waker) -> Option<Option<Generation>> {
        let replies = [(true, "Generate"), (false, "Cancel")];
        let begins = dialog::ask(ui, "Generate levels", &replies, false, |ui| self.body(ui))?;
        Some(begins.then(|| self.clone().start(waker)))
    }

    fn body(&mut self, ui: &mut Ui) {
        ui.label(match self.target {
            Target::WinRate(_) => "New levels with this one's tiles and goals, each tuned to its place on a curve.",
            Target::Par(_) => "New puzzles with this one's tiles and size, each with a proved par.",
            Target::Grade(_) => "New puzzles with this one's rules and size, each solved without a guess.",
        });
        ui.add_space(8.0);
        row(ui, "Levels", "How many to make", |ui| ui.add(DragValue::new(&mut self.count).range(1..=MOST_LEVELS)));
        match &mut self.target {
            Target::WinRate(curve) => {
                share(ui, "First is won", &mut curve.first);
                share(ui, "Last is won", &mut curve.last);
                row(ui, "Breathers", "Levels that are easier than the curve has them", |ui| {
                    match &mut curve.breathers {
                        None => curve.breathers = ui.button("Add").clicked().then_some(USUAL_BREATHERS),
                        Some(_) if remover(ui) => curve.breathers = None,
                        Some(every) => drop(ui.add(DragValue::new(every).range(2..=99).prefix("1 in "))),
                    }
                });
            }
            Target::Par(pars) => {
                let (mut least, mut most) = pars.clone().into_inner();
                row(ui, "Par", "The fewest moves that win each", |ui| {
                    ui.add(DragValue::new(&mut most).range(1..=9999).update_while_editing(false));
                    ui.label("to");
                    ui.add(DragValue::new(&mut least).range(1..=9999).update_while_editing(false));
                });
                // The end that was moved pushes the other.
                *pars = if least == *pars.start() { least.min(most)..=most } else { least..=most.max(least) };
            }
            Target::Grade(grades) => {
                let choices = Grade::ALL.map(|grade| (grade, capitalised(grade.name())));
                for (name, grade) in ["First grade", "Last grade"].into_iter().zip(grades) {
                    *grade = row(ui, name, "", |ui| menu(ui, &capitalised(grade.name()), &choices)).unwrap_or(*grade);
                }
            }
        }
        row(ui, "Seed", "The same seed gives the same levels", |ui| ui.add(DragValue::new(&mut self.seed).speed(0.1)));
        ui.add_space(4.0);
        ui.label(dim(format!("They go into the new folder {}", self.folder.display())));
    }

    fn start(self, waker: &Waker) -> Generation {
        let (folder, count) = (self.folder.clone(), self.count);
        let task = Task::start(waker, move |cancel, messenger| {
            let ended = self.generate(cancel, messenger);
            // It goes only if it is still empty.
            std::fs::remove_dir(&self.folder).ok();
            ended.unwrap_or_else(|errors| messenger.tell(News::Failed(errors)));
        });
        Generation { task, folder, written: 0, count, errors: Diagnostics::default() }
    }

    fn generate(&self, cancel: &AtomicBool, messenger: &Messenger<News>) -> Result<(), Diagnostics> {
        host::current().create_folder(&self.folder).map_err(|error| unwritable(&self.folder, error))?;
        let generator = Generator {
            template: &Template::new(self.level.clone(), &self.folder)?,
            target: Some(self.target.clone()),
            count: self.count,
            first_number: 1,
            simulation: Simulation { games: USUAL_GAMES, seed: self.seed, ..Simulation::default() },
            patience: USUAL_PATIENCE,
            cancel,
        };
        generator.run(&|Generated { file, text, .. }| {
            create_all(&[(file, text)], "generate again, into another folder").map(|_| messenger.tell(News::Written))
        })
    }
}

impl Generation {
    pub fn folder(&self) -> Location {
        Location::folder(&self.folder)
    }

    /// How many levels were asked for.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Tells whether more levels have been written.
    pub fn collect(&mut self) -> bool {
        let before = self.written;
        while let Some(news) = self.task.poll() {
            match news {
                News::Written => self.written += 1,
                News::Failed(errors) => self.errors = errors,
            }
        }
        self.written > before
    }

    pub fn stop(&self) {
        self.task.cancel();
    }

    pub fn is_done(&self) -> bool {
        self.task.is_done()
    }

    pub fn is_empty(&self) -> bool {
        self.written == 0
    }

    pub fn outcome(&self) -> (String, Colour) {
        let done = match self.written {
            0 => "No level was made".to_owned(),
            written => format!("Wrote {} to {}", counted(written, "level"), self.folder.display()),
        };
        match self.errors.first_error() {
            Some(error) => (format!("{done}: {}.", error.message()), theme::BAD),
            None => (format!("{done}."), theme::GOOD),
        }
    }

    pub fn show_progress(&self, ui: &mut Ui, rect: egui::Rect) {
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::bottom_up(Align::Center)));
        ui.add(ProgressBar::new(self.written as f32 / self.count as f32).desired_height(8.0));
        ui.label(dim(format!("Generating: {} of {} done", self.written, self.count)));
    }
}
