//! The cards that lie over a menu or a game, and what is written on each.

use super::action::{MenuAction, Slider, Switch};
use super::confetti;
use super::rows::{self, Caption, Choice, DrawContext, Row};
use super::scroll::Scroll;
use super::sheet::Sheet;
use crate::engine::Outcome;
use crate::level::collection::Collection;
use crate::level::{Element, Word, Words};
use crate::midend::Status;
use crate::play::progress::{Record, Settings};
use crate::view::board::{Bindings, BoardView, Briefing, Emblem, LegendLine, Lesson};
use crate::view::{Canvas, Colour, Controls, InputEvent, Key, Sound, ease};

const OPENING_SECONDS: f32 = 0.28;
/// The licences of all that is in this build. tests/notices.rs writes them.
pub(crate) const LICENCES: &str = match cfg!(target_family = "wasm") {
    true => include_str!("../../../notices/page.txt"),
    false => include_str!("../../../notices/program.txt"),
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Goal,
    Pause,
    Help,
    Lesson(Element),
    Settings,
    About,
    /// With the stars won: none for a loss.
    Results(usize),
    Trouble,
}

pub(super) struct Card {
    pub kind: Kind,
    sheet: Sheet,
    pub controls: Controls<MenuAction>,
    /// Once it has been found.
    pub lesson: Option<Lesson>,
    scroll: Scroll,
    age: f32,
}

impl Card {
    /// The focus starts on the last button, which is the likeliest.
    fn new(kind: Kind, width: f32, rows: Vec<Row>, buttons: Vec<Choice>) -> Self {
        let mut controls = Controls::default();
        if let Some(likeliest) = buttons.last().filter(|_| kind != Kind::Settings) {
            controls.focus(likeliest.action);
        }
        Self {
            kind,
            sheet: Sheet { width, rows, buttons, heights: None },
            controls,
            lesson: None,
            scroll: Scroll::default(),
            age: 0.0,
        }
    }

    /// What a level asks, shown before it begins.
    pub fn goal(heading: String, briefing: &Briefing, words: &Words) -> Self {
        let mut rows = vec![Row::Eyebrow(heading), Row::Title(briefing.title.clone())];
        rows.extend(briefing.intro.clone().map(Row::Remark));
        rows.extend(goals(briefing, words));
        let thresholds = (1..).zip(&briefing.stars);
        let needs =
            |stars, score: i64| if stars == 1 { words.get(Word::AnyWin).to_owned() } else { words.number(score) };
        let mut figures =
            Vec::from_iter(thresholds.map(|(stars, &score)| (Caption::Stars(stars), needs(stars, score))));
        figures
            .extend(briefing.par.map(|par| (Caption::Words(par.words().0), words.count(Word::MoveCount, par.moves))));
        rows.extend((!figures.is_empty()).then_some(Row::Figures(figures)));
        let buttons = vec![
            Choice::new(MenuAction::Leave, "back", ""),
            Choice::new(MenuAction::Help, "help", words.get(Word::HowToPlay)),
            Choice::new(MenuAction::Back, "play", words.get(Word::Play)).primary(),
        ];
        Self::new(Kind::Goal, 460.0, rows, buttons)
    }

    pub fn pause(title: &str, can_edit: bool, words: &Words) -> Self {
        let choices = [
            Some(Choice::new(MenuAction::Back, "play", words.get(Word::Resume)).primary()),
            Some(Choice::new(MenuAction::Restart, "restart", words.get(Word::Restart))),
            Some(Choice::new(MenuAction::Help, "help", words.get(Word::HowToPlay))),
            can_edit.then(|| Choice::new(MenuAction::Edit, "edit", "Edit level")),
            Some(Choice::new(MenuAction::Settings, "settings", words.get(Word::Settings))),
            Some(Choice::new(MenuAction::Leave, "grid", words.get(Word::Levels))),
        ];
        let mut rows = vec![Row::Eyebrow(title.to_owned()), Row::Title(words.get(Word::Paused).into())];
        rows.extend(choices.into_iter().flatten().map(Row::Button));
        Self::new(Kind::Pause, 340.0, rows, Vec::new())
    }

    pub fn help(briefing: &Briefing, controls: Bindings, words: &Words) -> Self {
        let mut rows = vec![Row::Eyebrow(briefing.title.clone()), Row::Title(words.get(Word::HowToPlay).into())];
        let paragraphs = briefing.description.lines().filter(|text| !text.is_empty());
        rows.extend(paragraphs.map(|text| Row::Prose(text.to_owned())));
        rows.extend((!briefing.legend.is_empty()).then(|| Row::Eyebrow(words.get(Word::OnThisBoard).into())));
        rows.extend(briefing.legend.iter().enumerate().map(|(number, line)| Row::Legend(number, line.clone())));
        rows.extend((!controls.is_empty()).then(|| Row::Eyebrow(words.get(Word::Controls).into())));
        rows.extend(controls.into_iter().map(|(keys, meaning)| Row::Keys(keys, meaning)));
        Self::new(
            Kind::Help,
            600.0,
            rows,
            vec![Choice::new(MenuAction::Back, "check", words.get(Word::GotIt)).primary()],
        )
    }

    /// One line of the legend, with its example.
    pub fn lesson(heading: Word, line: &LegendLine, words: &Words) -> Self {
        let still = LegendLine { has_example: false, ..line.clone() };
        let rows = vec![Row::Eyebrow(words.get(heading).into()), Row::Lesson, Row::Legend(0, still)];
        let buttons = vec![Choice::new(MenuAction::Back, "check", words.get(Word::GotIt)).primary()];
        Self::new(Kind::Lesson(line.element), 440.0, rows, buttons)
    }

    /// It goes on without its example, if none was found.
    pub fn take_lesson(&mut self, lesson: Option<Lesson>) {
        self.sheet.rows.retain(|row| lesson.is_some() || !matches!(row, Row::Lesson));
        (self.lesson, self.sheet.heights) = (lesson, None);
    }

    pub fn settings(has_music: bool, can_fill_screen: bool, words: &Words) -> Self {
        let rows = [
            Some(Row::Title(words.get(Word::Settings).into())),
            Some(Row::Slider(Slider::Volume)),
            has_music.then_some(Row::Slider(Slider::Music)),
            Some(Row::Slider(Slider::AnimationSpeed)),
            Some(Row::Switch(Switch::ReducedMotion)),
            can_fill_screen.then_some(Row::Switch(Switch::FullScreen)),
        ];
        let buttons = vec![
            Choice::new(MenuAction::About, "about", words.get(Word::About)),
            Choice::new(MenuAction::Back, "check", words.get(Word::Done)).primary(),
        ];
        Self::new(Kind::Settings, 480.0, rows.into_iter().flatten().collect(), buttons)
    }

    /// Who made the game, and the licences of what it carries.
    pub fn about(collection: &Collection, words: &Words) -> Self {
        let mut rows = vec![Row::Title(collection.title.clone())];
        let author = Some(collection.author()).filter(|author| !author.is_empty());
        rows.extend(author.map(|author| Row::Remark(words.fill(Word::ByAuthor, &[("author", author)]))));
        for notice in collection.manifest.game.iter().flat_map(|game| &game.notices) {
            let text = notice.file.read_text().map(|source| source.text.clone()).unwrap_or_default();
            rows.push(Row::Eyebrow(notice.file.stem().to_owned()));
            // A licence comes wrapped for a terminal, and a phone is narrower.
            let paragraphs = text.split("\n\n").map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
            rows.extend(paragraphs.filter(|text| !text.is_empty()).map(Row::SmallPrint));
        }
        rows.push(Row::Remark(words.get(Word::MadeWith).into()));
        rows.extend(LICENCES.split("\n\n").map(|text| match text.strip_prefix("# ") {
            Some(heading) => Row::Eyebrow(heading.to_owned()),
            None => Row::SmallPrint(text.to_owned()),
        }));
        Self::new(
            Kind::About,
            600.0,
            rows,
            vec![Choice::new(MenuAction::Back, "back", words.get(Word::Back)).primary()],
        )
    }

    /// `next` is what the button after a win says, and `streak` is that of a daily puzzle.
    pub fn results(game: &BoardView, next: Option<Word>, streak: Option<usize>, words: &Words) -> Option<Self> {
        let (briefing, status, best) = (game.briefing()?, game.status()?, game.best);
        let stars = usize::from(status.stars).min(3);
        let is_won = status.outcome == Outcome::Won;
        let verdict = match stars {
            0 if is_won => Word::LevelComplete,
            0 => Word::GameOver,
            1 => Word::LevelComplete,
            2 => Word::TwoStars,
            _ => Word::ThreeStars,
        };
        let title = game.loss().filter(|_| !is_won).unwrap_or(words.get(verdict));
        let mut rows = vec![Row::Eyebrow(briefing.title.clone()), Row::Title(title.into())];
        rows.extend((stars > 0).then_some(Row::Award(stars)));
        for (goal, left) in game.unmet_goals().into_iter().filter(|_| !is_won) {
            let left = left.map(|left| words.count(Word::StillToDo, left)).unwrap_or_default();
            rows.push(Row::Goal(goal.emblem, goal.text, left));
        }
        rows.push(Row::Figures(figures(briefing, status, best, words)));
        let outdated = game.is_outdated.then(|| words.get(Word::ResultNotKept).to_owned());
        rows.extend(outdated.or_else(|| next_star(briefing, stars, words)).map(Row::Remark));
        rows.extend(
            streak
                .filter(|_| is_won)
                .map(|days| Row::Goal(Emblem::Icon("flame"), words.count(Word::Streak, days as i64), String::new())),
        );

        let levels = Choice::new(MenuAction::Leave, "grid", words.get(Word::Levels));
        let retry = Choice::new(MenuAction::Restart, "restart", words.get(Word::Retry));
        let buttons = match (is_won, next) {
            (false, _) if !status.can_undo => vec![levels, retry.primary()],
            (false, _) => vec![levels, Choice::new(MenuAction::Undo, "undo", words.get(Word::Undo)), retry.primary()],
            (_, Some(next)) => {
                vec![levels, retry, Choice::new(MenuAction::Next, "next", words.get(next)).primary()]
            }
            (_, None) => vec![retry, levels.primary()],
        };
        Some(Self::new(Kind::Results(stars), 460.0, rows, buttons))
    }

    pub fn trouble(title: &str, details: String, words: &Words) -> Self {
        let rows = vec![Row::Title(title.to_owned()), Row::Code(details)];
        Self::new(
            Kind::Trouble,
            760.0,
            rows,
            vec![Choice::new(MenuAction::Back, "back", words.get(Word::Back)).primary()],
        )
    }

    /// Sliders change `settings` directly; everything else is an action.
    pub fn input(&mut self, input: InputEvent, settings: &mut Settings) -> Option<MenuAction> {
        if self.scroll.input(input) && !matches!(self.controls.held(), Some(MenuAction::Adjust(_))) {
            self.controls.release();
        }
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
            && let Some(track) = self.controls.rect(held).map(rows::slider_track)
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
        let landed = (0..self.stars()).rfind(|&star| span.contains(&rows::star_time(star)))?;
        Some(Sound::Star(landed as u8))
    }

    pub fn is_moving(&self) -> bool {
        let lively_for = if self.stars() > 0 { confetti::SECONDS } else { OPENING_SECONDS };
        self.age < lively_for || self.scroll.is_moving() || self.lesson.as_ref().is_some_and(Lesson::is_moving)
    }

    /// `fade_in` is for the first card over a screen, whose veil is not there yet.
    pub fn draw(&mut self, canvas: &mut Canvas, settings: Settings, words: &Words, accent: Colour, fade_in: bool) {
        let frame = canvas.bounds();
        let opened = self.age / OPENING_SECONDS;
        let veil = if fade_in { ease::out(opened) } else { 1.0 };
        canvas.fill(
            frame,
            canvas
                .colours
                .backdrop
                .darker(if canvas.colours.backdrop.is_light() { 0.7 } else { 0.4 })
                .faded(0.72 * veil),
        );
        if self.age < confetti::SECONDS {
            confetti::volleys(canvas, self.age, self.stars());
        }
        let accent = match self.kind {
            Kind::Trouble | Kind::Results(0) => canvas.colours.bad,
            Kind::Results(_) => canvas.colours.primary,
            _ => accent,
        };
        self.controls.begin();
        let mut context = DrawContext {
            controls: &mut self.controls,
            settings,
            words,
            accent,
            lesson: self.lesson.as_ref(),
            age: self.age,
        };
        canvas.zoomed(frame.centre(), 1.0 - 0.12 * (1.0 - ease::overshoot(opened)), |canvas| {
            canvas.faded(ease::out(2.0 * opened), |canvas| self.sheet.draw(canvas, &mut self.scroll, &mut context));
        });
    }

    fn stars(&self) -> usize {
        if let Kind::Results(stars) = self.kind { stars } else { 0 }
    }
}

fn goals(briefing: &Briefing, words: &Words) -> impl Iterator<Item = Row> {
    let row = |emblem, text| Row::Goal(emblem, text, String::new());
    let goals = briefing.goals.iter().map(move |goal| row(goal.emblem.clone(), goal.text.clone()));
    let moves = briefing.moves.map(|moves| row(Emblem::Icon("moves"), words.count(Word::MoveCount, moves)));
    let time = briefing.seconds.map(|seconds| row(Emblem::Icon("clock"), words.count(Word::SecondCount, seconds)));
    goals.chain(moves).chain(time)
}

fn figures(briefing: &Briefing, status: &Status, best: Option<Record>, words: &Words) -> Vec<(Caption, String)> {
    let best = best.unwrap_or_default();
    let caption = |word, beaten| if beaten { Caption::Highlight(Word::NewBest) } else { Caption::Words(word) };
    let mut figures = Vec::new();
    let scored = status.score() != 0 || best.score != 0;
    if scored {
        figures
            .push((caption(Word::Score, 0 < best.score && best.score < status.score()), words.number(status.score())));
    }
    figures.push((Caption::Words(Word::Moves), words.number(status.moves)));
    figures.extend(briefing.par.map(|par| (Caption::Words(par.words().0), par.moves.to_string())));
    if scored && best.score > status.score() {
        figures.push((Caption::Words(Word::Best), words.number(best.score)));
    } else if let Some(moves) = best.moves.filter(|&moves| !scored && moves < status.moves) {
        figures.push((Caption::Words(Word::Best), words.number(moves)));
    }
    figures
}

/// What it would take to do one star better than a win with `stars`.
fn next_star(briefing: &Briefing, stars: usize, words: &Words) -> Option<String> {
    match (stars, briefing.stars.get(stars), briefing.par) {
        (1 | 2, Some(&score), _) => Some(words.count(Word::ScoreForStar, score)),
        (1 | 2, None, Some(par)) => Some(words.count(Word::MovesForStars, par.moves)),
        _ => None,
    }
}
