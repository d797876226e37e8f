//! Playing in a terminal: the midend and the window's gestures, with text for a picture and no animation.

mod board;
mod clues;
mod game;
mod layout;
mod menu;
mod screen;
mod terrain;

use std::io::IsTerminal;
use std::sync::Arc;
use std::time::{Duration, Instant};

use self::game::TextGame;
use self::menu::Menu;
use self::screen::{Screen, TerminalEvent};
use crate::engine::Outcome;
use crate::midend::Launch;
use crate::midend::library::Library;
use crate::play::progress::Store;
use crate::source::{Diagnostic, Diagnostics};
use crate::view::Key;

/// The least time between two moves that nobody typed, such as a walker's steps.
const FRAME: Duration = Duration::from_millis(15);

/// Whether somebody is at a terminal to play.
pub(crate) fn is_available() -> bool {
    std::io::stdin().is_terminal() && std::io::stdout().is_terminal()
}

/// Plays `first`, or else offers the list of levels, until the player leaves. The thread needs a large stack.
pub(crate) fn run(first: Option<Launch>, library: Library, store: Arc<Store>) -> Result<(), Diagnostics> {
    if !is_available() {
        let error =
            Diagnostic::error("playing in the terminal needs one, but the input or the output is something else");
        return Err(error.help("`tilewright run` plays a list of actions with no terminal").into());
    }
    let mut terminal = Terminal { store, screen: Screen::open()? };
    if let Some(launch) = first {
        return terminal.play(&launch).map(drop);
    }
    let mut menu = Menu::new(library);
    while let Some(launch) = menu.choose(&mut terminal.screen, &terminal.store)? {
        match terminal.play(&launch) {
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
    store: Arc<Store>,
}

impl Terminal {
    fn play(&mut self, launch: &Launch) -> Result<Leaving, Diagnostics> {
        let mut game = TextGame::open(launch, self.store.clone())?;
        let leaving = self.run_game(&mut game);
        game.close()?;
        Ok(leaving?)
    }

    fn run_game(&mut self, game: &mut TextGame) -> Result<Leaving, Diagnostic> {
        let (mut updated, mut shows_help) = (Instant::now(), false);
        while game.failure.is_none() {
            self.store
                .take_notices(game.level().words())
                .into_iter()
                .for_each(|notice| game.notices.toasts.add(notice));
            let size = self.screen.size();
            self.screen.show(if shows_help { layout::help(game.level(), size) } else { layout::page(game, size) })?;
            let mut event = self.screen.next_event(game.next_change(shows_help, FRAME))?;
            game.update(std::mem::replace(&mut updated, Instant::now()).elapsed(), shows_help);
            // All the keys that wait are taken before the next tick, so that a slow script loses none.
            while let Some(next) = event {
                if let Some(leaving) = act_on(next, game, &mut shows_help) {
                    return Ok(leaving);
                }
                event = self.screen.next_event(Some(Duration::ZERO))?;
            }
        }
        Ok(Leaving::Quit)
    }
}

/// Tells whether the player leaves the game, and how.
fn act_on(event: TerminalEvent, game: &mut TextGame, shows_help: &mut bool) -> Option<Leaving> {
    match event {
        TerminalEvent::Interrupt => return Some(Leaving::Quit),
        TerminalEvent::FocusLost => *shows_help |= game.level().puzzle.needs_clock(),
        TerminalEvent::Key(..) if *shows_help => *shows_help = false,
        TerminalEvent::Key(Key::Enter, _) if game.status.outcome == Outcome::Won => {
            return Some(Leaving::Won);
        }
        TerminalEvent::Key(key, modifiers) if !game.press(key, modifiers) => match key {
            Key::Escape => return Some(Leaving::Back),
            Key::Char('q') => return Some(Leaving::Quit),
            Key::Char('p' | '?') | Key::Function(1) => *shows_help = true,
            _ => {}
        },
        TerminalEvent::Key(..) => {}
    }
    None
}
