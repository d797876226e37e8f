//! Playing in a terminal: a thin painter over the same view as the window's, with no animation.

mod board;
mod menu;
mod screen;

use std::io::IsTerminal;
use std::path::Path;
use std::time::{Duration, Instant};

use self::menu::Menu;
use self::screen::{Screen, Stroke};
use crate::engine::Outcome;
use crate::play::progress::Store;
use crate::source::{Diagnostic, Diagnostics};
use crate::view::board::{Origin, Request};
use crate::view::game::Game;
use crate::view::{Input, Key};

/// Animations run so fast that they are over by the next look.
const HASTE: f32 = 1e4;
const BRIEFEST_WAIT: Duration = Duration::from_millis(15);

/// Whether somebody is at a terminal to play.
pub(crate) fn is_available() -> bool {
    std::io::stdin().is_terminal() && std::io::stdout().is_terminal()
}

/// Plays `first`, or else offers the list of levels, until the player leaves. The replay in
/// `record` is current after every move of `first`.
pub(crate) fn run(first: Option<Origin>, record: Option<&Path>) -> Result<(), Diagnostics> {
    if !is_available() {
        let error =
            Diagnostic::error("playing in the terminal needs one, but the input or the output is something else");
        return Err(error.help("`tilewright run` plays a list of actions with no terminal").into());
    }
    let mut terminal = Terminal { store: Store::open(), screen: Screen::open()? };
    if let Some(origin) = first {
        return terminal.play(Game::launch(origin, record.map(Path::to_owned))).map(drop);
    }
    let mut menu = Menu::new(&terminal.store);
    while let Some(game) = menu.choose(&mut terminal.screen, &mut terminal.store)? {
        match terminal.play(game) {
            Ok(Leaving::Quit) => break,
            Ok(Leaving::Won) => menu.select_next(),
            Ok(Leaving::Back) => {}
            Err(errors) => menu.complain(&errors),
        }
    }
    Ok(())
}

enum Leaving {
    Back,
    Won,
    Quit,
}

struct Terminal {
    screen: Screen,
    store: Store,
}

impl Terminal {
    fn play(&mut self, mut game: Game) -> Result<Leaving, Diagnostics> {
        let leaving = self.attend_to(&mut game);
        game.put_away(&mut self.store);
        leaving
    }

    fn attend_to(&mut self, game: &mut Game) -> Result<Leaving, Diagnostics> {
        game.board.set_motion(true, HASTE);
        let (mut last, mut shows_help, mut leaving) = (Instant::now(), false, None);
        loop {
            game.update(std::mem::replace(&mut last, Instant::now()).elapsed().as_secs_f32(), &mut self.store);
            for request in game.board.take_requests() {
                match request {
                    Request::Failed(errors) => return Err(errors),
                    Request::Changed => game.changed(&mut self.store),
                    Request::Help => shows_help = true,
                    Request::Pause => leaving = leaving.or(Some(Leaving::Back)),
                    Request::Loaded | Request::Sound(_) | Request::PickPicture | Request::Finished => {}
                }
            }
            if let Some(complaint) = game.take_complaint() {
                return Err(Diagnostic::error(complaint).into());
            }
            let view = &mut game.board;
            let outcome = view.standing().map(|standing| standing.outcome);
            // Keys that are typed ahead wait for the level, and the last move is saved before leaving.
            if outcome.is_none() || leaving.is_some() && !view.is_recorded() {
                std::thread::sleep(BRIEFEST_WAIT);
                continue;
            }
            if let Some(leaving) = leaving {
                return Ok(leaving);
            }
            view.set_paused(shows_help);
            let size = self.screen.size();
            self.screen.show(match (view.glimpse(), view.briefing()) {
                (_, Some(briefing)) if shows_help => board::help(briefing, view.level(), size),
                (Some(glimpse), _) => board::page(&glimpse, size),
                _ => Vec::new(),
            })?;
            let wait = view.next_change().map(|seconds| Duration::from_secs_f32(seconds).max(BRIEFEST_WAIT));
            match self.screen.stroke(wait)? {
                Some(Stroke::Interrupt) => leaving = Some(Leaving::Quit),
                Some(Stroke::Input(Input::Key { .. })) if shows_help => shows_help = false,
                Some(Stroke::Input(Input::Key { key: Key::Enter, .. })) if outcome == Some(Outcome::Won) => {
                    leaving = Some(Leaving::Won);
                }
                Some(Stroke::Input(Input::Key { key: Key::Char('q'), .. })) if !view.has_tool_on('q') => {
                    leaving = Some(Leaving::Quit);
                }
                // Step mode and the inspector have nothing to draw on.
                Some(Stroke::Input(Input::Key { key: Key::Function(2..), .. })) | None => {}
                Some(Stroke::Input(Input::Key { key: Key::Char('p'), .. })) if !view.has_tool_on('p') => {
                    shows_help = true
                }
                Some(Stroke::Input(Input::Focus(focused))) => {
                    shows_help |= !focused && view.level().is_some_and(|level| level.puzzle.needs_clock())
                }
                Some(Stroke::Input(input)) => view.input(input),
            }
        }
    }
}
