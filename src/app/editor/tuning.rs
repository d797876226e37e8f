//! The Tune dialog: the moves or goals, and the stars, for a wanted win rate.

use std::sync::Arc;

use egui::{ProgressBar, Ui};
use toml::Value;

use super::fields::{either, share};
use super::style::{bold, colour, dim};
use super::verdict::UNCALIBRATED;
use super::widgets::row;
use super::{dialog, form};
use crate::analysis::curve::Curve;
use crate::analysis::simulation::{Simulation, Watch};
use crate::analysis::tune::targets::targets;
use crate::analysis::tune::{Lever, Tuner, Tuning, is_only_timed};
use crate::app::Waker;
use crate::app::task::Task;
use crate::level::Level;
use crate::level::draft::Draft;
use crate::level::rewrite::Change;
use crate::source::{Diagnostic, capitalised};
use crate::view::theme;

enum News {
    /// What comes next, and of how many games.
    Stage(String, u64),
    Played(u64),
    Ended(Result<Box<Tuning>, Diagnostic>),
}

enum Step {
    /// With the reason why the last try failed.
    Asking(Option<Diagnostic>),
    Playing {
        task: Task<News>,
        stage: String,
        played: u64,
        games: u64,
    },
    Proposing(Box<Tuning>),
}

#[derive(Clone, Copy)]
enum Reply {
    Start,
    Back,
    Apply,
    Close,
}

pub(super) struct TuneDialog {
    level: Arc<Level>,
    win_rate: f64,
    lever: Lever,
    step: Step,
}

impl TuneDialog {
    pub fn open(level: Arc<Level>) -> Self {
        let has_targets = !targets(&level.puzzle).is_empty();
        let lever = if is_only_timed(&level.puzzle) && has_targets { Lever::Goals } else { Lever::Moves };
        Self { level, win_rate: Curve::USUAL.first, lever, step: Step::Asking(None) }
    }

    /// When it closes, gives the changes that the designer has accepted.
    pub fn show(&mut self, ui: &Ui, draft: &Draft, waker: &Waker) -> Option<Vec<Change>> {
        self.collect();
        let replies: &[_] = match self.step {
            Step::Asking(_) => &[(Reply::Start, "Tune"), (Reply::Close, "Cancel")],
            Step::Playing { .. } => &[(Reply::Back, "Stop")],
            Step::Proposing(_) => &[(Reply::Apply, "Apply"), (Reply::Close, "Cancel"), (Reply::Back, "Back")],
        };
        match (dialog::ask(ui, "Tune this level", replies, Reply::Close, |ui| self.body(ui, draft))?, &self.step) {
            (Reply::Apply, Step::Proposing(tuning)) => return Some(tuning.values()),
            (Reply::Apply | Reply::Close, _) => return Some(Vec::new()),
            (Reply::Start, _) => self.start(waker),
            (Reply::Back, _) => self.step = Step::Asking(None),
        }
        None
    }

    fn body(&mut self, ui: &mut Ui, draft: &Draft) {
        match &self.step {
            Step::Asking(failure) => {
                ui.label("Finds the limit or the goals with which the greedy bot wins so often, and stars to match.");
                ui.add_space(8.0);
                share(ui, "Win rate", &mut self.win_rate);
                if !targets(&self.level.puzzle).is_empty() {
                    let levers = [(Lever::Moves, "Moves"), (Lever::Goals, "Goals")];
                    row(ui, "Change the", "The other stays as it is", |ui| either(ui, &mut self.lever, &levers));
                }
                if let Some(failure) = failure {
                    ui.label(bold(format!("{}.", capitalised(failure.message())), 12.5).color(colour(theme::BAD)));
                }
            }
            Step::Playing { stage, played, games, .. } => {
                ui.label(format!("{}: {played} of {games} games", capitalised(stage)));
                ui.add(ProgressBar::new(*played as f32 / (*games).max(1) as f32).desired_height(8.0));
            }
            Step::Proposing(tuning) => {
                ui.add_space(4.0);
                for (keys, new) in tuning.values() {
                    row(ui, &form::label(&self.level.puzzle.rules, &keys), "", |ui| {
                        ui.label(bold(in_words(Some(&new)), 13.0).color(colour(theme::GOOD)));
                        ui.label(dim(format!("{}  →", in_words(draft.get_from_top(&keys)))));
                    });
                }
                let report = &tuning.confirmation;
                let [rate, low, high] = [report.win_rate, report.interval[0], report.interval[1]].map(|it| 100.0 * it);
                ui.add_space(4.0);
                ui.label(format!(
                    "The greedy bot then won {rate:.0}% of {} new games ({low:.0}–{high:.0}%).",
                    report.games
                ));
                ui.label(dim(UNCALIBRATED));
            }
        }
    }

    fn start(&mut self, waker: &Waker) {
        let (level, win_rate, lever) = (self.level.clone(), self.win_rate, self.lever);
        let task = Task::start(waker, move |cancel, messenger| {
            let tuner = Tuner {
                level: &level,
                win_rate,
                lever,
                simulation: Simulation::as_played(&level),
                watch: Watch { cancel, played: &|games| messenger.tell(News::Played(games)) },
                announce: &|stage, games| messenger.tell(News::Stage(stage.to_owned(), games)),
            };
            messenger.tell(News::Ended(tuner.tune().map(Box::new).map_err(|setback| setback.failure.error)));
        });
        self.step = Step::Playing { task, stage: "starting".into(), played: 0, games: 0 };
    }

    fn collect(&mut self) {
        while let Step::Playing { task, stage, played, games } = &mut self.step
            && let Some(news) = task.poll()
        {
            match news {
                News::Stage(next, count) => (*stage, *played, *games) = (next, 0, count),
                News::Played(more) => *played += more,
                News::Ended(Ok(tuning)) => self.step = Step::Proposing(tuning),
                News::Ended(Err(error)) => self.step = Step::Asking(Some(error)),
            }
        }
    }
}

fn in_words(value: Option<&Value>) -> String {
    match value {
        Some(Value::Array(items)) => Vec::from_iter(items.iter().map(Value::to_string)).join(", "),
        Some(value) => value.to_string(),
        None => "none".to_owned(),
    }
}
