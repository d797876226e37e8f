//! How the game stands: moves, time, score, goals and counters.

use super::{Card, Dial, Facts, Hud};
use crate::engine::{CounterId, Goal, Outcome, SCORE};
use crate::level::Word;
use crate::midend::Danger;
use crate::view::board::briefing::{
    GoalLine, board_text, counter_label, counter_tile, goal_text, goal_tiles, par, shown_counters,
};
use crate::view::board::emblem::Emblem;
use crate::view::board::legend::{is_one_way, pattern_emblem};
use crate::view::{Align, Canvas, Colour, Look, Point, Rect, Shape, TextStyle, minutes};

/// In units.
const GOAL_ROW: f32 = 42.0;
const COUNTER_ROW: f32 = 28.0;
pub(super) const FIGURE: f32 = 38.0;
const NARROWEST_LABEL: f32 = 40.0;
const NOTE: f32 = 18.0;
const EMBLEM: f32 = 40.0;
/// A goal in words is laid out for lines of about so many characters.
const LINE_LENGTH: usize = 15;

pub(super) enum Gauge {
    /// A large number, with a note under it.
    Figure {
        text: String,
        colour: Colour,
        note: Option<String>,
    },
    Score,
    /// By their numbers, in columns of so many rows.
    Goals(Vec<usize>, usize),
    Counters(Vec<CounterId>, usize),
    /// A picture, words, or the one above the other.
    Reminder(Option<Emblem>, String),
}

/// A list takes at most `most_rows`.
pub(super) fn cards(facts: &Facts, most_rows: usize) -> Vec<Card<Gauge>> {
    let (level, status) = (&facts.scene.level, &facts.stage.status);
    let (puzzle, words, mut cards) = (status.in_play(level), level.words(), Vec::new());
    let mut add =
        |caption: &str, height: f32, content: Gauge| cards.push(Card { content, caption: caption.to_owned(), height });
    let is_near = |danger: Danger| status.dangers.iter().any(|near| near.is_like(&danger));
    let mut figure = |caption: Word, text: String, is_short: bool, note: Option<String>| {
        let colours = facts.scene.skin.colours;
        let colour = if is_short && facts.newest.outcome != Outcome::Won { colours.bad } else { colours.text };
        add(words.get(caption), FIGURE + note.as_ref().map_or(0.0, |_| NOTE), Gauge::Figure { text, colour, note });
    };
    let (par, seconds) =
        (par(level).map(|par| words.count(par.words().1, par.moves)), facts.newest.seconds_left(level));
    match puzzle.limits.moves.map(|limit| limit.saturating_sub(status.moves)) {
        Some(_) if status.outcome == Outcome::Won && puzzle.rules.finale.is_some() => {
            figure(Word::MovesLeft, words.number(0), false, par)
        }
        Some(left) => figure(Word::MovesLeft, words.number(left), left == 0 || is_near(Danger::Moves(left)), par),
        None if par.is_none() && puzzle.rules.constraints.is_some() => {}
        None if par.is_some() || seconds.is_none() && puzzle.rules.real_time.is_none() => {
            figure(Word::Moves, words.number(status.moves), false, par)
        }
        None => {}
    }
    if let Some(seconds) = seconds {
        figure(Word::Time, minutes(seconds), seconds == 0 || is_near(Danger::Time), None);
    }
    let (score_label, target) = (puzzle.rules.counters[SCORE].label.as_deref(), score_target(facts));
    if score_label.is_some() || target.is_some() {
        let meter = if level.stars.is_empty() && target.is_none() { 0.0 } else { 26.0 };
        add(
            &counter_label(SCORE, &puzzle.rules, words),
            32.0 + meter + target.or(facts.best).map_or(0.0, |_| NOTE + 2.0),
            Gauge::Score,
        );
    }
    let is_listed = |&number: &usize| !matches!(puzzle.goals[number], Goal::Reach { counter: SCORE, .. });
    let goals: Vec<usize> = (0..puzzle.goals.len()).filter(is_listed).collect();
    let caption = match goals[..] {
        [] => None,
        [only] if matches!(puzzle.goals[only], Goal::InOrder) => Some(words.get(Word::OutOfPlace).to_owned()),
        [0] if puzzle.model().is_some() => {
            let is_filling = puzzle.rules.blank().is_none() && facts.stage.board.has_open_cell();
            Some(words.get(if is_filling { Word::CellsLeft } else { Word::RulesLeft }).to_owned())
        }
        _ => Some(words.count(Word::Goals, goals.len() as i64)),
    };
    // The goals are those of the board.
    let board = board_text(level, status).map(|text| format!("{} {text}", words.get(Word::Board)));
    if let Some(caption) = board.or(caption) {
        let rows = goals.len().min(most_rows);
        add(&caption, GOAL_ROW * rows as f32, Gauge::Goals(goals, rows.max(1)));
    }
    if let Some(GoalLine { text, emblem }) = GoalLine::in_words(facts.scene).filter(|_| facts.best.is_none()) {
        let picture = Some(emblem).filter(|emblem| !matches!(emblem, Emblem::Icon(_)));
        let lines = text.chars().count().div_ceil(LINE_LENGTH).min(5) as f32;
        let height = lines * NOTE + picture.as_ref().map_or(0.0, |_| EMBLEM + 4.0);
        add(&words.count(Word::Goals, 1), height, Gauge::Reminder(picture, text));
    }
    if let [only] = &puzzle.rules.patterns[..]
        && is_one_way(only, puzzle.rules.topology)
    {
        add(words.get(Word::OnlyThisWay), EMBLEM, Gauge::Reminder(pattern_emblem(facts.scene, only), String::new()));
    }
    let is_goal = |counter: CounterId| {
        let can_fall = puzzle.rules.tiles.iter().any(|kind| kind.opens_with == Some(counter));
        let counts = |goal: &Goal| match goal {
            Goal::Reach { counter: own, .. } => *own == counter,
            _ => goal.tiles().zip(counter_tile(&puzzle.rules, counter)).is_some_and(|(tiles, tile)| tiles.has(tile)),
        };
        !can_fall && puzzle.goals.iter().any(counts)
    };
    let counters: Vec<CounterId> =
        shown_counters(puzzle, status).filter(|&counter| counter != SCORE && !is_goal(counter)).collect();
    if !counters.is_empty() {
        let rows = counters.len().min(most_rows.saturating_add(1));
        add("", COUNTER_ROW * rows as f32, Gauge::Counters(counters, rows));
    }
    cards
}

fn score_target(facts: &Facts) -> Option<i64> {
    let target = |goal: &Goal| if let Goal::Reach { counter: SCORE, target } = *goal { Some(target) } else { None };
    facts.stage.status.in_play(&facts.scene.level).goals.iter().filter_map(target).max()
}

impl Hud {
    pub(super) fn draw_gauge(&mut self, canvas: &mut Canvas, gauge: Gauge, mut rect: Rect, unit: f32, facts: &Facts) {
        let (rules, words) = (&facts.scene.level.puzzle.rules, facts.scene.level.words());
        match gauge {
            Gauge::Figure { text, colour, note } => {
                canvas.label(&text, rect.cut_top(FIGURE * unit), TextStyle::bold(36.0 * unit).colour(colour).centred());
                canvas.label(&note.unwrap_or_default(), rect, TextStyle::regular(13.0 * unit).dim().centred());
            }
            Gauge::Reminder(emblem, text) => {
                emblem
                    .inspect(|emblem| emblem.draw(canvas, rect.cut_top((EMBLEM + 4.0) * unit).cut_top(EMBLEM * unit)));
                let styles = [14.0, 12.5, 11.0].map(|size| TextStyle::bold(size * unit).centred());
                let fitting =
                    styles.into_iter().find(|&it| canvas.paragraph_height(&text, rect.w, it) <= rect.h + unit);
                let style = fitting.unwrap_or(styles[2]);
                let height = canvas.paragraph_height(&text, rect.w, style).min(rect.h + unit);
                canvas.paragraph(&text, Rect::around(rect.centre(), rect.w, height), style);
            }
            Gauge::Score => self.draw_score(canvas, rect, unit, facts),
            Gauge::Goals(goals, rows) => {
                for (&goal, row) in goals.iter().zip(cells(rect, goals.len(), rows, 0.0)) {
                    self.draw_goal(canvas, goal, row, unit, facts);
                }
            }
            Gauge::Counters(counters, rows) => {
                for (&counter, mut row) in counters.iter().zip(cells(rect, counters.len(), rows, 8.0 * unit)) {
                    let style = TextStyle::bold(16.0 * unit)
                        .colour(warning(canvas, counter, facts).unwrap_or(canvas.colours.text));
                    let value = words.number(self.counters[counter].shown());
                    let place = row.cut_right((canvas.text_width(&value, style) + 4.0 * unit).min(row.w * 0.6));
                    swelling(canvas, self.counters[counter], &value, place, style.align(Align::Right));
                    if let Some(tile) = counter_tile(rules, counter) {
                        facts.scene.art.draw(canvas, tile, row.cut_left(row.h).fit(1.0), Look::PLAIN);
                        // Its picture says enough.
                        if row.w < NARROWEST_LABEL * unit {
                            continue;
                        }
                    }
                    let label = counter_label(counter, rules, words);
                    canvas.label(&label, row.inset_by(2.0 * unit, 0.0), TextStyle::regular(13.0 * unit).dim());
                }
            }
        }
    }

    fn draw_score(&self, canvas: &mut Canvas, mut rect: Rect, unit: f32, facts: &Facts) {
        let (score, stars, target) = (self.counters[SCORE].shown(), &facts.scene.level.stars, score_target(facts));
        let words = facts.scene.level.words();
        let style = TextStyle::bold(26.0 * unit)
            .colour(warning(canvas, SCORE, facts).unwrap_or(canvas.colours.primary))
            .centred();
        canvas.label(&words.number(score), rect.cut_top(32.0 * unit), style);
        if let Some(best) = facts.best.filter(|_| target.is_none()) {
            let (text, colour) = match score > best {
                true => (words.get(Word::NewBest).to_owned(), canvas.colours.good),
                false => (words.count(Word::BestScore, best), canvas.colours.dim_text),
            };
            canvas.label(&text, rect.cut_bottom(NOTE * unit), TextStyle::bold(13.0 * unit).colour(colour).centred());
        }
        let Some(full) = stars.iter().copied().max().or(target) else { return };
        let share = |points: i64| (points as f32 / full.max(1) as f32).clamp(0.0, 1.0);
        let mut bar = rect.cut_top(26.0 * unit).inset_by(2.0 * unit, 8.0 * unit);
        bar.cut_right(if stars.is_empty() { 0.0 } else { 7.0 * unit });
        canvas.meter(bar, share(score), canvas.colours.good);
        for (earlier, &needed) in (0..).zip(stars) {
            let centre = Point::new(bar.x + bar.w * share(needed).max(0.05), bar.centre().y);
            let place = Rect::around(centre, 23.0 * unit, 23.0 * unit);
            // A win earns the first whatever the score.
            if score >= needed || earlier < facts.stage.status.stars {
                canvas.icon("star", place, Look::PLAIN);
            } else {
                canvas.empty_star(place.inset(unit), Look::PLAIN);
            }
        }
        if let Some(target) = target {
            let (text, colour) = match score >= target {
                true => (format!("✓ {}", words.number(target)), canvas.colours.good),
                false => (words.count(Word::ScoreTarget, target), canvas.colours.dim_text),
            };
            canvas.label(&text, rect, TextStyle::bold(13.0 * unit).colour(colour).centred());
        }
    }

    fn draw_goal(&mut self, canvas: &mut Canvas, number: usize, row: Rect, unit: f32, facts: &Facts) {
        let (puzzle, dial) = (facts.stage.status.in_play(&facts.scene.level), self.goals[number]);
        let (goal, words) = (&puzzle.goals[number], facts.scene.level.words());
        let mut row = Rect::around(row.centre(), row.w.min(104.0 * unit), row.h - 4.0 * unit);
        let place = row.cut_left(row.h);
        self.goal_places[number] = Some(place);
        let tiles = goal_tiles(&puzzle.rules, goal);
        let name = match goal {
            &Goal::Reach { counter, .. } => Some(counter_label(counter, &puzzle.rules, words)),
            Goal::Own(_) => Some(goal_text(goal, &puzzle.rules, words)),
            _ => None,
        };
        if let Some(name) = name.filter(|_| tiles.is_empty()) {
            // No tile pictures this goal, so it is named.
            canvas.label(&name, row.cut_bottom(13.0 * unit), TextStyle::regular(12.0 * unit).dim().centred());
        }
        match tiles.as_slice() {
            [] => canvas.icon(
                if matches!(goal, Goal::InOrder | Goal::Solve(_)) { "grid" } else { "target" },
                place.inset(5.0 * unit),
                canvas.colours.dim_text,
            ),
            tiles => tiles
                .iter()
                .for_each(|&tile| facts.scene.art.draw(canvas, tile, place, Look::PLAIN.scaled(dial.swell()))),
        }

        let is_early = goal.is_arrival(&puzzle.rules) && facts.stage.status.outcome != Outcome::Won;
        match dial.shown() {
            0 if !is_early => {
                let disc = Rect::around(row.centre(), 26.0 * unit, 26.0 * unit);
                canvas.shape(Shape::Disc, disc, Look::tinted(canvas.colours.good).scaled(dial.swell()));
                canvas.icon("check", disc.inset(5.0 * unit), canvas.colours.backdrop);
            }
            _ if goal.is_arrival(&puzzle.rules) => {
                canvas.label(words.get(Word::Reach), row, TextStyle::bold(15.0 * unit).centred())
            }
            left => swelling(canvas, dial, &words.number(left), row, TextStyle::bold(23.0 * unit).centred()),
        }
    }
}

fn warning(canvas: &Canvas, counter: CounterId, facts: &Facts) -> Option<Colour> {
    facts.stage.status.dangers.contains(&Danger::Counter(counter)).then_some(canvas.colours.bad)
}

/// The places of a list that fills `rect` column by column.
fn cells(rect: Rect, count: usize, rows: usize, gap: f32) -> impl Iterator<Item = Rect> {
    let height = rect.h / rows as f32;
    rect.columns(count.div_ceil(rows).max(1), gap)
        .flat_map(move |mut column| (0..rows).map(move |_| column.cut_top(height)))
}

fn swelling(canvas: &mut Canvas, dial: Dial, text: &str, rect: Rect, style: TextStyle) {
    canvas.zoomed(rect.centre(), dial.swell(), |canvas| canvas.label(text, rect, style));
}
