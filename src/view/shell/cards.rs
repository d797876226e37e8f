//! The cards that lie over a menu or a game, and what is written on each.

use super::action::{MenuAction, Slider, Switch};
use super::confetti;
use super::scroll::Scroll;
use super::sheet::{self, Caption, Emblem, Row, Scene, Sheet};
use crate::engine::Outcome;
use crate::midend::Status;
use crate::play::progress::{Record, Settings};
use crate::source::counted;
use crate::view::board::{BoardView, Briefing};
use crate::view::widgets::Face;
use crate::view::{Canvas, Colour, Controls, InputEvent, Key, Sound, ease, grouped, theme};

const OPENING_SECONDS: f32 = 0.28;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Goal,
    Pause,
    Help,
    Settings,
    /// With the stars won: none for a loss.
    Results(usize),
    Trouble,
}

pub(super) struct Card {
    pub kind: Kind,
    sheet: Sheet,
    pub controls: Controls<MenuAction>,
    scroll: Scroll,
    age: f32,
}

impl Card {
    /// The focus starts on the last button, which is the likeliest.
    fn new(kind: Kind, width: f32, rows: Vec<Row>, buttons: Vec<(MenuAction, Face<'static>)>) -> Self {
        let mut controls = Controls::default();
        if let Some(&(likeliest, _)) = buttons.last().filter(|_| kind != Kind::Settings) {
            controls.focus(likeliest);
        }
        Self { kind, sheet: Sheet { width, rows, buttons }, controls, scroll: Scroll::default(), age: 0.0 }
    }

    /// What a level asks, shown before it begins.
    pub fn goal(heading: String, briefing: &Briefing) -> Self {
        let mut rows = vec![Row::Eyebrow(heading), Row::Title(briefing.title.clone())];
        rows.extend(briefing.intro.clone().map(Row::Remark));
        rows.extend(goals(briefing));
        let thresholds = (1..).zip(&briefing.stars);
        let mut figures: Vec<_> = thresholds.map(|(stars, &score)| (Caption::Stars(stars), grouped(score))).collect();
        figures.extend(briefing.par.map(|par| (Caption::Words("Par"), format!("{par} moves"))));
        rows.extend((!figures.is_empty()).then_some(Row::Figures(figures)));
        let buttons = vec![
            (MenuAction::Leave, Face::icon("back")),
            (MenuAction::Help, Face::new("help", "How to play")),
            (MenuAction::Back, Face::new("play", "Play").primary()),
        ];
        Self::new(Kind::Goal, 460.0, rows, buttons)
    }

    pub fn pause(title: &str) -> Self {
        let rows = vec![
            Row::Eyebrow(title.to_owned()),
            Row::Title("Paused".into()),
            Row::Button(MenuAction::Back, Face::new("play", "Resume").primary()),
            Row::Button(MenuAction::Restart, Face::new("restart", "Restart")),
            Row::Button(MenuAction::Help, Face::new("help", "How to play")),
            Row::Button(MenuAction::Edit, Face::new("edit", "Edit level")),
            Row::Button(MenuAction::Settings, Face::new("settings", "Settings")),
            Row::Button(MenuAction::Leave, Face::new("grid", "Levels")),
        ];
        Self::new(Kind::Pause, 340.0, rows, Vec::new())
    }

    pub fn help(briefing: &Briefing) -> Self {
        let mut rows = vec![Row::Eyebrow(briefing.title.clone()), Row::Title("How to play".into())];
        let paragraphs = briefing.description.lines().map(str::to_owned).chain(briefing.intro.clone());
        rows.extend(paragraphs.filter(|text| !text.is_empty()).map(Row::Prose));
        rows.push(Row::Eyebrow("Controls".into()));
        rows.extend(briefing.keys.iter().map(|(keys, meaning)| Row::Keys(keys.clone(), meaning.clone())));
        Self::new(Kind::Help, 600.0, rows, vec![(MenuAction::Back, Face::new("check", "Got it").primary())])
    }

    pub fn settings() -> Self {
        let rows = vec![
            Row::Title("Settings".into()),
            Row::Slider(Slider::Volume),
            Row::Slider(Slider::AnimationSpeed),
            Row::Switch(Switch::ReducedMotion),
            Row::Switch(Switch::FullScreen),
        ];
        Self::new(Kind::Settings, 480.0, rows, vec![(MenuAction::Back, Face::new("check", "Done").primary())])
    }

    pub fn results(game: &BoardView, has_next: bool) -> Option<Self> {
        let (briefing, status, best) = (game.briefing()?, game.status()?, game.best);
        let stars = usize::from(status.stars).min(3);
        let is_won = status.outcome == Outcome::Won;
        let verdict = match stars {
            0 if is_won => "Level complete",
            0 if briefing.moves.is_some_and(|limit| status.moves >= limit) => "Out of moves",
            0 => "Game over",
            1 => "Level complete",
            2 => "Well played!",
            _ => "Brilliant!",
        };
        let mut rows = vec![Row::Eyebrow(briefing.title.clone()), Row::Title(verdict.into())];
        rows.extend((stars > 0).then_some(Row::Award(stars)));
        rows.push(Row::Figures(figures(briefing, status, best)));
        let outdated = game.is_outdated.then(|| "The level has changed since, so this result is not kept.".to_owned());
        rows.extend(outdated.or_else(|| next_star(briefing, stars)).map(Row::Remark));

        let (levels, retry) = (Face::new("grid", "Levels"), Face::new("restart", "Retry"));
        let mut buttons = vec![(MenuAction::Leave, levels), (MenuAction::Restart, retry)];
        match (is_won, has_next) {
            (false, _) => {
                buttons[1].1 = retry.primary();
                buttons.insert(1, (MenuAction::Undo, Face::new("undo", "Undo")));
            }
            (_, true) => buttons.push((MenuAction::Next, Face::new("next", "Next").primary())),
            (_, false) => buttons = vec![(MenuAction::Restart, retry), (MenuAction::Leave, levels.primary())],
        }
        Some(Self::new(Kind::Results(stars), 460.0, rows, buttons))
    }

    pub fn trouble(title: &str, details: String) -> Self {
        let rows = vec![Row::Title(title.to_owned()), Row::Code(details)];
        Self::new(Kind::Trouble, 760.0, rows, vec![(MenuAction::Back, Face::new("back", "Back").primary())])
    }

    /// Sliders change `settings` directly; everything else is an action.
    pub fn input(&mut self, input: InputEvent, settings: &mut Settings) -> Option<MenuAction> {
        self.scroll.input(input);
        match (input, self.controls.focused()) {
            (InputEvent::Key { key: key @ (Key::Left | Key::Right), .. }, Some(MenuAction::Adjust(slider))) => {
                slider.nudge(settings, if key == Key::Left { -1.0 } else { 1.0 });
            }
            (InputEvent::Key { key: Key::Up, .. }, _) => self.scroll.step(-1.0),
            (InputEvent::Key { key: Key::Down, .. }, _) => self.scroll.step(1.0),
            _ => {}
        }
        let action = self.controls.input(input);
        if let InputEvent::PointerDown(at, _) | InputEvent::PointerMoved(at) = input
            && let Some(held @ MenuAction::Adjust(slider)) = self.controls.held()
            && let Some(track) = self.controls.rect(held).map(sheet::slider_track)
            && at.x > track.x - 4.0 * track.h
        {
            slider.set(settings, (at.x - track.x) / track.w);
        }
        action
    }

    /// Returns the sound of a star that has just landed.
    pub fn update(&mut self, seconds: f32) -> Option<Sound> {
        let span = self.age..self.age + seconds;
        self.age = span.end;
        self.scroll.update(seconds);
        let landed = (0..self.stars()).rfind(|&star| span.contains(&sheet::star_time(star)))?;
        Some(Sound::Star(landed as u8))
    }

    pub fn is_moving(&self) -> bool {
        let lively_for = if self.stars() > 0 { confetti::SECONDS } else { OPENING_SECONDS };
        self.age < lively_for || self.scroll.is_moving()
    }

    /// `fade_in` is for the first card over a screen, whose veil is not there yet.
    pub fn draw(&mut self, canvas: &mut Canvas, settings: Settings, accent: Colour, fade_in: bool) {
        let frame = canvas.bounds();
        let opened = self.age / OPENING_SECONDS;
        let veil = if fade_in { ease::out(opened) } else { 1.0 };
        canvas.fill(frame, theme::BACKDROP.darker(0.4).faded(0.72 * veil));
        if self.age < confetti::SECONDS {
            confetti::volleys(canvas, self.age, self.stars());
        }
        let accent = match self.kind {
            Kind::Trouble | Kind::Results(0) => theme::BAD,
            Kind::Results(_) => theme::GOLD,
            _ => accent,
        };
        self.controls.begin();
        let mut scene =
            Scene { controls: &mut self.controls, scroll: &mut self.scroll, settings, accent, age: self.age };
        canvas.zoomed(frame.centre(), 1.0 - 0.12 * (1.0 - ease::overshoot(opened)), |canvas| {
            canvas.faded(ease::out(2.0 * opened), |canvas| self.sheet.draw(canvas, &mut scene));
        });
    }

    fn stars(&self) -> usize {
        if let Kind::Results(stars) = self.kind { stars } else { 0 }
    }
}

fn goals(briefing: &Briefing) -> impl Iterator<Item = Row> {
    let goals = briefing.goals.iter().map(|goal| {
        let emblem = if goal.sprites.is_empty() { Emblem::Icon("target") } else { Emblem::Tile(goal.sprites.clone()) };
        Row::Goal(emblem, goal.text.clone())
    });
    let moves = briefing.moves.map(|moves| Row::Goal(Emblem::Icon("moves"), counted(moves, "move")));
    let time = briefing.seconds.map(|seconds| Row::Goal(Emblem::Icon("clock"), counted(seconds, "second")));
    goals.chain(moves).chain(time)
}

fn figures(briefing: &Briefing, status: &Status, best: Option<Record>) -> Vec<(Caption, String)> {
    let best = best.unwrap_or_default();
    let caption = |words, beaten| if beaten { Caption::Boast("New best") } else { Caption::Words(words) };
    let mut figures = Vec::new();
    let scored = status.score() != 0 || best.score != 0;
    if scored {
        figures.push((caption("Score", 0 < best.score && best.score < status.score()), grouped(status.score())));
    }
    figures.push((Caption::Words("Moves"), grouped(status.moves.into())));
    figures.extend(briefing.par.map(|par| (Caption::Words("Par"), par.to_string())));
    if scored && best.score > status.score() {
        figures.push((Caption::Words("Best"), grouped(best.score)));
    } else if let Some(moves) = best.moves.filter(|&moves| !scored && moves < status.moves) {
        figures.push((Caption::Words("Best"), grouped(moves.into())));
    }
    figures
}

/// What it would take to do one star better than a win with `stars`.
fn next_star(briefing: &Briefing, stars: usize) -> Option<String> {
    match (stars, briefing.stars.get(stars), briefing.par) {
        (1 | 2, Some(&score), _) => Some(format!("Score {} for the next star.", grouped(score))),
        (1 | 2, None, Some(par)) => Some(format!("Finish in {} for three stars.", counted(par, "move"))),
        _ => None,
    }
}
