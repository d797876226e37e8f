//! The curve of a pack: how hard each of its levels is, in order.

use egui::{Align2, FontId, Mesh, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, pos2, vec2};

use crate::analysis::verdict::Verdict;
use crate::app::editor::style::{colour, dim};
use crate::app::editor::verdict::UNCALIBRATED;
use crate::app::editor::widgets::heading;
use crate::logic::Grade;
use crate::source::capitalised;
use crate::view::theme;

/// The room of the labels, to the left and below.
const MARGINS: egui::Vec2 = vec2(50.0, 18.0);
/// The least room of a level's number.
const LABEL_WIDTH: f32 = 22.0;

/// What the curve shows: whatever rates the most levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Measure {
    Grade,
    Par,
    WinRate,
}

impl Measure {
    /// `None` while no level is rated.
    fn commonest(verdicts: &[Option<&Verdict>]) -> Option<Self> {
        let count = |measure: &Self| verdicts.iter().flatten().filter_map(|verdict| measure.of(verdict)).count();
        [Self::Grade, Self::Par, Self::WinRate].into_iter().max_by_key(count).filter(|measure| count(measure) > 0)
    }

    fn of(self, verdict: &Verdict) -> Option<f32> {
        match (self, verdict) {
            (Self::WinRate, Verdict::WinRate { rate, .. }) => Some(*rate as f32),
            (Self::Par, Verdict::Par { moves, .. }) => Some(*moves as f32),
            (Self::Grade, Verdict::Grade { grade, .. }) => Some(*grade as usize as f32),
            _ => None,
        }
    }

    /// The values that have a line across, from 0 to the top, with their labels.
    fn ticks(self, highest: f32) -> [(f32, String); 5] {
        let step = (highest / 20.0).ceil().max(1.0) * 5.0;
        std::array::from_fn(|place| match self {
            Self::WinRate => (place as f32 / 4.0, format!("{}%", 25 * place)),
            Self::Par => (place as f32 * step, (place as f32 * step).to_string()),
            Self::Grade => (place as f32, capitalised(Grade::ALL[place].name())),
        })
    }
}

/// Gives its response, and the level whose column the pointer is in.
pub(super) fn show(ui: &mut Ui, verdicts: &[Option<&Verdict>], chosen: usize) -> (Response, Option<usize>) {
    let Some(measure) = Measure::commonest(verdicts) else {
        heading(ui, "Difficulty");
        return (ui.centered_and_justified(|ui| ui.label(dim("No level has been rated yet."))).inner, None);
    };
    ui.horizontal(|ui| {
        let (name, key) = match measure {
            Measure::WinRate => {
                ("Win rate", &*format!("Line: the greedy bot. Band: the casual bot over its skills. {UNCALIBRATED}"))
            }
            Measure::Par => ("Par", "The fewest moves that the solver finds."),
            Measure::Grade => ("Grade", "The reasoning that each puzzle needs."),
        };
        heading(ui, name);
        ui.label(dim(key));
    });
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click());
    let plot = Rect::from_min_max(response.rect.min + vec2(MARGINS.x, 8.0), response.rect.max - vec2(6.0, MARGINS.y));
    let values = Vec::from_iter(verdicts.iter().map(|verdict| measure.of((*verdict)?)));
    let ticks = measure.ticks(values.iter().flatten().copied().fold(0.0, f32::max));
    let (pitch, top) = (plot.width() / verdicts.len().max(1) as f32, ticks[4].0);
    let point = |place: usize, value: f32| {
        pos2(plot.left() + (place as f32 + 0.5) * pitch, plot.bottom() - plot.height() * value / top)
    };
    let label =
        |at: Pos2, align, text: &str, tint| painter.text(at, align, text, FontId::proportional(11.0), colour(tint));

    let column = Rect::from_center_size(point(chosen, top / 2.0), vec2(pitch.min(48.0), plot.height() + 10.0));
    painter.rect_filled(column, 5.0, colour(theme::TEXT.faded(0.07)));
    for (value, text) in &ticks {
        let y = point(0, *value).y;
        painter.hline(plot.x_range(), y, Stroke::new(1.0, colour(theme::TEXT_DIM.faded(0.16))));
        label(pos2(plot.left() - 6.0, y), Align2::RIGHT_CENTER, text, theme::TEXT_DIM);
    }
    for place in (0..verdicts.len()).step_by((LABEL_WIDTH / pitch).ceil().max(1.0) as usize) {
        let tint = if place == chosen { theme::GOLD } else { theme::TEXT_DIM };
        label(point(place, 0.0) + vec2(0.0, 6.0), Align2::CENTER_TOP, &(place + 1).to_string(), tint);
    }
    let ranges = verdicts.iter().enumerate().filter_map(|(place, verdict)| match verdict {
        Some(Verdict::WinRate { skills: Some(skills), .. }) if measure == Measure::WinRate => {
            Some(skills.ends().map(|rate| point(place, rate as f32)))
        }
        _ => None,
    });
    painter.add(band(&Vec::from_iter(ranges)));
    let points =
        Vec::from_iter(values.iter().enumerate().filter_map(|(place, value)| Some((place, point(place, (*value)?)))));
    painter.line(points.iter().map(|it| it.1).collect(), Stroke::new(2.0, colour(theme::TEXT.faded(0.85))));
    for (place, at) in points {
        let tint = verdicts[place].map_or(theme::TEXT, |verdict| verdict.words().3);
        let radius = (pitch * 0.4).min(if place == chosen { 6.0 } else { 4.5 });
        painter.circle(at, radius, colour(tint), Stroke::new(1.5, colour(theme::PANEL)));
    }
    let pointed = response.hover_pos().map(|at| ((at.x - plot.left()) / pitch).floor());
    (response, pointed.filter(|&place| place >= 0.0 && place < verdicts.len() as f32).map(|place| place as usize))
}

/// The area between the two ends of each range.
fn band(ranges: &[[Pos2; 2]]) -> Shape {
    let mut mesh = Mesh::default();
    ranges.as_flattened().iter().for_each(|&at| mesh.colored_vertex(at, colour(theme::ACCENT.faded(0.28))));
    (2..mesh.vertices.len() as u32).for_each(|last| mesh.add_triangle(last - 2, last - 1, last));
    let edge = |end: usize| {
        Shape::line(ranges.iter().map(|range| range[end]).collect(), Stroke::new(1.0, colour(theme::ACCENT)))
    };
    Shape::Vec(vec![mesh.into(), edge(0), edge(1)])
}
