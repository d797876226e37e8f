//! The panel that tells how hard the level is.

use egui::{Ui, vec2};

use super::preview::Preview;
use super::style::{bold, colour, dim};
use super::widgets::{drawn, heading};
use crate::analysis::verdict::Verdict;
use crate::source::capitalised;
use crate::view::{Canvas, Colour, theme};

impl Verdict {
    /// The figure, a word beside it, a line below, and its colour.
    fn words(&self) -> (String, &str, String, Colour) {
        match *self {
            Self::WinRate { rate, interval, games, difficulty, .. } => {
                let [rate_shown, low, high] = [rate, interval[0], interval[1]].map(|share| (share * 100.0).round());
                let colour = match rate {
                    0.45.. => theme::GOOD,
                    0.2.. => theme::GOLD,
                    _ => theme::BAD,
                };
                (format!("{rate_shown}%"), difficulty, format!("Greedy bot, {games} games: {low}–{high}%"), colour)
            }
            Self::Par { moves, is_optimal, is_one_deal } => {
                let proof = if is_optimal { "Proved the fewest" } else { "The fewest found" };
                let line = format!("{proof}{}", if is_one_deal { ", for one deal" } else { "" });
                (moves.to_string(), if moves == 1 { "move" } else { "moves" }, line, theme::GOOD)
            }
            Self::Grade { grade, is_one_deal } => {
                let line = format!("Needs {}", grade.needs());
                (capitalised(grade.name()), if is_one_deal { "in one deal" } else { "and unique" }, line, theme::GOOD)
            }
            Self::NotUnique => ("Not unique".into(), "", "It has several solutions: add a clue".into(), theme::GOLD),
            Self::NeedsGuess => ("Needs a guess".into(), "", "Uncover more at the start".into(), theme::GOLD),
            Self::Unsolvable => ("Unsolvable".into(), "", "Proved by the solver".into(), theme::BAD),
            Self::NoSolutionFound => ("Unsolved".into(), "", "`tilewright solve` looks longer".into(), theme::GOLD),
            Self::NoGoal => ("No goal".into(), "", "Add one to see how hard it is".into(), theme::TEXT),
            Self::Failed(ref error) => ("Error".into(), "in play", error.message().into(), theme::BAD),
        }
    }
}

/// Returns a par, if the designer takes it for the level.
pub(super) fn show(ui: &mut Ui, canvas: &mut Canvas, preview: &Preview) -> Option<u32> {
    let is_broken = preview.problems.has_errors();
    let verdict = preview.verdict.as_ref().filter(|_| !is_broken);
    heading(
        ui,
        match verdict {
            Some(Verdict::WinRate { .. }) => "Win rate",
            Some(Verdict::Par { .. }) => "Par",
            Some(Verdict::Grade { .. }) => "Grade",
            _ => "Difficulty",
        },
    );
    let (figure, word, line, tint) = verdict.map_or(("–".into(), "", String::new(), theme::TEXT_DIM), Verdict::words);
    let (line, tint) = match () {
        () if is_broken => ("Mend the errors to find out".into(), tint),
        () if !preview.is_judged() => ("Playing it…".into(), theme::TEXT_DIM),
        () => (line, tint),
    };
    let own_par = preview.scene.as_ref().and_then(|scene| scene.level.par);
    let mut taken = None;
    ui.horizontal(|ui| {
        ui.label(bold(figure, 26.0).color(colour(tint)));
        ui.label(word);
        if let Some(&Verdict::Par { moves: moves @ 1.., is_one_deal: false, .. }) = verdict
            && preview.is_judged()
            && own_par != Some(moves)
        {
            taken = ui.button("Set as par").clicked().then_some(moves);
        }
    });
    if let Some(&Verdict::WinRate { rate, .. }) = verdict {
        drawn(ui, canvas, vec2(ui.available_width(), 6.0), |canvas, rect, _| canvas.meter(rect, rate as f32, tint));
    }
    ui.add(egui::Label::new(dim(line)).truncate());
    taken
}
