//! The panel that tells how hard the level is.

use egui::{Align, Label, Layout, Ui, UiBuilder, vec2};

use super::EditorAction;
use super::preview::Preview;
use super::style::{bold, colour, dim};
use super::widgets::{drawn, heading, sized_button};
use crate::analysis::skills::{CAVEAT, SKILLS, SkillRange};
use crate::analysis::verdict::Verdict;
use crate::level::Par;
use crate::source::capitalised;
use crate::view::widgets::Face;
use crate::view::{Canvas, Colour, Rect, theme};

/// [`CAVEAT`], where there is room for only a few words.
pub(super) const UNCALIBRATED: &str = "Bots are not calibrated on people.";
const HEIGHT: f32 = 132.0;
const SKILLS_HEIGHT: f32 = 56.0;
const BUTTON_HEIGHT: f32 = 30.0;

impl Verdict {
    /// The figure, a word beside it, a line below, and its colour.
    pub(super) fn words(&self) -> (String, &str, String, Colour) {
        match *self {
            Self::WinRate { rate, interval, games, difficulty, .. } => {
                let [rate_shown, low, high] = [rate, interval[0], interval[1]].map(|share| (share * 100.0).round());
                let line = format!("Greedy bot, {games} games: {low}–{high}%");
                (format!("{rate_shown}%"), difficulty, line, tint_of(rate))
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

fn tint_of(win_rate: f64) -> Colour {
    match win_rate {
        0.45.. => theme::GOOD,
        0.2.. => theme::GOLD,
        _ => theme::BAD,
    }
}

/// Whether bots rate the level. The rules mostly tell, so the form below need not move when the verdict comes.
fn is_for_bots(preview: &Preview) -> bool {
    let rules = preview.scene.as_ref().map(|scene| &scene.level.puzzle.rules);
    matches!(preview.verdict, Some(Verdict::WinRate { .. }))
        || rules.is_some_and(|rules| rules.refill.is_possible() || rules.real_time.is_some())
}

pub(super) fn height(preview: &Preview) -> f32 {
    HEIGHT + if is_for_bots(preview) { SKILLS_HEIGHT } else { 0.0 }
}

pub(super) fn show(ui: &mut Ui, canvas: &mut Canvas, preview: &Preview) -> Option<EditorAction> {
    let is_broken = preview.problems.has_errors();
    let verdict = preview.verdict.as_ref().filter(|_| !is_broken);
    let level = preview.scene.as_ref().map(|scene| &scene.level);
    ui.spacing_mut().item_spacing.y = 3.0;
    heading(
        ui,
        match verdict {
            Some(Verdict::WinRate { .. }) if level.is_some_and(|it| it.seed.is_some()) => "Win rate on its one deal",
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
    let mut pressed = None;
    ui.horizontal(|ui| {
        ui.label(bold(figure, 26.0).color(colour(tint)));
        ui.label(word);
        if let Some(&Verdict::Par { moves: moves @ 1.., is_one_deal: false, .. }) = verdict
            && preview.is_judged()
            && level.and_then(|level| level.par) != Some(Par { moves, is_fewest: true })
        {
            pressed = ui.button("Set as par").clicked().then_some(EditorAction::SetPar(moves));
        }
    });
    if let Some(&Verdict::WinRate { rate, .. }) = verdict {
        drawn(ui, canvas, vec2(ui.available_width(), 6.0), |canvas, rect, _| canvas.meter(rect, rate as f32, tint));
    }
    ui.add(Label::new(dim(line)).truncate());
    if let Some(Verdict::WinRate { skills, .. }) = verdict {
        show_skills(ui, canvas, skills.as_ref().filter(|_| preview.is_judged()));
    }
    let bottom = ui.max_rect().with_min_y(ui.max_rect().bottom() - BUTTON_HEIGHT);
    let place = UiBuilder::new().max_rect(bottom).layout(Layout::left_to_right(Align::Center));
    pressed.or(show_buttons(&mut ui.new_child(place), canvas, preview))
}

fn show_skills(ui: &mut Ui, canvas: &mut Canvas, skills: Option<&SkillRange>) {
    ui.add_space(3.0);
    let line = ui.horizontal(|ui| {
        drawn(ui, canvas, vec2(44.0, 30.0), |canvas, rect, _| draw_skills(canvas, rect, skills));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let range = skills.map(|skills| skills.ends().map(|rate| 100.0 * rate));
            let range = range.map_or("…".to_owned(), |[low, high]| format!("{low:.0}% to {high:.0}%"));
            ui.add(Label::new(bold(format!("Casual bot: {range}"), 12.5)).truncate());
            let decider = skills.map(|skills| format!("Decided by {}", skills.decided_by.name()));
            ui.add(Label::new(dim(decider.unwrap_or("Trying every skill".into()))).truncate());
        });
    });
    let line = ui.interact(line.response.rect, ui.id().with("skills"), egui::Sense::hover());
    line.on_hover_ui(|ui| {
        for at in skills.iter().flat_map(|skills| &skills.win_rates) {
            ui.label(format!("Skill {:.2}: wins {:.0}%", at.skill, 100.0 * at.win_rate));
        }
        ui.label(dim(CAVEAT));
    });
    ui.label(dim(UNCALIBRATED));
}

/// A bar for each skill, from the lowest.
fn draw_skills(canvas: &mut Canvas, rect: Rect, skills: Option<&SkillRange>) {
    let radius = 2.0 * canvas.unit();
    for (place, mut bar) in rect.columns(SKILLS.len(), radius).enumerate() {
        canvas.rounded(bar, radius, theme::WELL);
        if let Some(rate) = skills.map(|skills| skills.win_rates[place].win_rate) {
            canvas.rounded(bar.cut_bottom((bar.h * rate as f32).max(radius)), radius, tint_of(rate));
        }
    }
}

fn show_buttons(ui: &mut Ui, canvas: &mut Canvas, preview: &Preview) -> Option<EditorAction> {
    let is_playable = preview.deal.is_some();
    let mut pressed = None;
    if is_for_bots(preview) {
        let (face, tip) = (Face::new("tune", "Tune"), "Find the moves or goals for a win rate (Ctrl+U)");
        let size = vec2(ui.available_width() * 0.42, BUTTON_HEIGHT);
        pressed = sized_button(ui, canvas, size, face.enabled(is_playable), tip).then_some(EditorAction::Tune);
    }
    let (face, tip) = (Face::new("generate", "Generate"), "Make new levels like this one (Ctrl+G)");
    let generates = sized_button(ui, canvas, vec2(ui.available_width(), BUTTON_HEIGHT), face.enabled(is_playable), tip);
    pressed.or(generates.then_some(EditorAction::Generate))
}
