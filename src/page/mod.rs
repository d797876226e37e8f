//! The front end in a web page. It runs in a worker, so that no script can freeze the tab, and exchanges messages with
//! the loader in web/, which has the canvas, the speaker and the storage.

mod calls;
#[cfg(all(target_family = "wasm", feature = "web"))]
mod exports;
mod painter;
mod picture;
mod protocol;
mod speaker;
#[cfg(test)]
mod tests;

use std::time::Duration;

use self::painter::Painter;
use self::protocol::{Post, ToLoader, ToPlayer};
use self::speaker::Speaker;
use crate::export::Archive;
use crate::host::{Memory, Moment};
use crate::level::Word;
use crate::level::collection::Collection;
use crate::midend::library::Library;
use crate::play::progress::Store;
use crate::view::shell::{Effect, Platform, Shell, Wanted};
use crate::view::touch::{Phase, Touches};
use crate::view::{Button, Canvas, InputEvent, Key, Modifiers, Point};

/// In each frame, while a hint is looked for.
const THINKING_TIME: Duration = Duration::from_millis(12);

struct Page {
    host: &'static Memory,
    post: Post,
    /// `None` until the game has come.
    player: Option<Player>,
}

struct Player {
    shell: Shell,
    canvas: Canvas,
    painter: Painter,
    speaker: Speaker,
    touches: Touches,
    /// In pixels.
    size: Point,
    density: f32,
    updated: Moment,
    is_full_screen: bool,
    /// What `act` was refused since `open`.
    refused: Vec<String>,
}

impl Page {
    /// `bytes` are those that come with the message.
    fn receive(&mut self, message: ToPlayer, bytes: &[u8]) {
        let (post, answers_frame) = (self.post, matches!(message, ToPlayer::Frame));
        // An update may take a slice of the search for a hint, and these come too often for that.
        let waits_for_frame = answers_frame
            || matches!(
                message,
                ToPlayer::Mouse { phase: Phase::Move, .. } | ToPlayer::Touch { phase: Phase::Move, .. }
            );
        match (message, &mut self.player) {
            (ToPlayer::Stored { name, text }, _) if name == picture::NAME => return picture::restore(self.host, &text),
            (ToPlayer::Stored { name, text }, _) => return self.host.restore(&name, text.into_bytes()),
            (ToPlayer::Start { local_time, is_touched, can_fill_screen, has_crashed }, _) => {
                self.host.advance(Duration::from_millis(local_time as u64));
                let archive = Archive::from_zip(bytes).expect("`export` wrote the archive");
                let player = self.player.insert(Player::new(archive.mount(), can_fill_screen, post));
                player.shell.is_touched = is_touched;
                match has_crashed {
                    true => player.shell.say_word(Word::Crashed),
                    false => player.shell.open_only_level(),
                }
            }
            (ToPlayer::Picture { name }, Some(player)) => {
                player.shell.open(Wanted::Picture, &picture::keep(self.host, &name, bytes, post));
            }
            (message, Some(player)) => {
                if !waits_for_frame {
                    player.update();
                }
                player.handle(message, post);
            }
            (_, None) => {}
        }
        let Some(player) = &mut self.player else { return };
        if !waits_for_frame {
            // A move is saved at once, since the tab may be gone before the next frame.
            player.update();
        }
        player.carry_out_effects(post);
        for (name, content) in self.host.take_saved() {
            post(&ToLoader::Store { name, text: content.and_then(|bytes| String::from_utf8(bytes).ok()) }, &[]);
        }
        let waits =
            [player.shell.next_change(), player.touches.next_change(), (!answers_frame).then_some(Duration::ZERO)];
        let after = waits.into_iter().flatten().min().map(|wait| wait.as_secs_f64() * 1000.0);
        post(&ToLoader::Wake { after, answers_frame }, &[]);
    }
}

impl Player {
    fn new(collection: Collection, can_fill_screen: bool, post: Post) -> Self {
        let store = Store::of(&collection);
        let mut shell = Shell::of(Library::new(collection, true, &store), store);
        shell.platform = Platform { can_quit: false, can_fill_screen };
        // A browser fills the screen only when the player asks, each time.
        shell.leave_full_screen();
        shell.input(InputEvent::Focus(true));
        Self {
            shell,
            canvas: Canvas::default(),
            painter: Painter::new(post),
            speaker: Speaker::new(post),
            touches: Touches::default(),
            size: Point::new(1.0, 1.0),
            density: 1.0,
            updated: Moment::now(),
            is_full_screen: false,
            refused: Vec::new(),
        }
    }

    fn handle(&mut self, message: ToPlayer, post: Post) {
        let density = self.density;
        let pixel = |x, y| Point::new(x, y) * density;
        match message {
            ToPlayer::Frame => {
                self.touches.poll().into_iter().for_each(|press| self.shell.input(press));
                self.draw();
                self.think();
            }
            ToPlayer::Repaint => self.painter = Painter::new(post),
            ToPlayer::Resize { width, height, density } => {
                (self.size, self.density) = ((Point::new(width, height) * density).round(), density);
                self.canvas.set_density(density);
            }
            ToPlayer::Visible { is_visible } => {
                self.shell.save_game();
                self.shell.input(InputEvent::Focus(is_visible));
            }
            ToPlayer::LeftFullScreen => self.shell.leave_full_screen(),
            ToPlayer::StorageFailed => self.shell.say_word(Word::NoStorage),
            ToPlayer::Mouse { phase, x, y, button } => {
                self.shell.is_touched &= phase != Phase::Down;
                if phase == Phase::Cancel {
                    self.input(InputEvent::PointerCancelled);
                }
                self.input(mouse(phase, pixel(x, y), button));
            }
            ToPlayer::Touch { phase, x, y, id } => {
                self.shell.is_touched = true;
                let inputs = self.touches.handle(id.cast_unsigned(), phase, pixel(x, y), density);
                inputs.into_iter().for_each(|input| self.input(input));
            }
            ToPlayer::Wheel { x, y, across, down } => {
                self.input(InputEvent::Wheel { at: pixel(x, y), notches: Point::new(-across, -down) });
            }
            ToPlayer::Key { key, code, shift, control, alt, repeat } => {
                let modifiers = Modifiers { shift, control, alt };
                let key = key_named(&key).map(|key| self.shell.meaning_of(key, modifiers, &code));
                key.into_iter().for_each(|key| self.input(InputEvent::Key { key, modifiers, repeat }));
            }
            ToPlayer::Call { id, call } => {
                let (value, error) = match self.answer(call) {
                    Ok(value) => (value, None),
                    Err(errors) => (serde_json::Value::Null, Some(errors.to_string())),
                };
                self.update();
                post(&ToLoader::Answer { id, value, error }, &[]);
            }
            ToPlayer::Start { .. } | ToPlayer::Stored { .. } | ToPlayer::Picture { .. } => {}
        }
    }

    fn input(&mut self, input: InputEvent) {
        // A press acts on the screen as it now is, even if no frame has shown that yet.
        if matches!(input, InputEvent::PointerDown(..) | InputEvent::Key { .. }) {
            self.draw();
        }
        self.shell.input(input);
    }

    fn update(&mut self) {
        let before = std::mem::replace(&mut self.updated, Moment::now());
        self.shell.update((self.updated - before).as_secs_f32());
    }

    fn draw(&mut self) {
        self.update();
        self.canvas.begin(self.size.x.max(1.0) as u32, self.size.y.max(1.0) as u32);
        self.shell.draw(&mut self.canvas);
        self.painter.paint(self.canvas.list());
    }

    /// Gives the search for a hint the rest of the frame.
    fn think(&mut self) {
        let start = Moment::now();
        while self.shell.game().is_some_and(|game| game.is_thinking()) && start.elapsed() < THINKING_TIME {
            self.update();
        }
    }

    fn carry_out_effects(&mut self, post: Post) {
        for effect in self.shell.take_effects() {
            match effect {
                Effect::Sound(sound) => self.speaker.play(sound, &self.shell),
                Effect::Ask(Wanted::Picture) => post(&ToLoader::PickPicture, &[]),
                Effect::Ask(Wanted::Level) | Effect::Edit | Effect::SaveTest | Effect::Quit => {}
            }
        }
        self.speaker.follow_music(&self.shell);
        let is_wanted = self.shell.settings().full_screen;
        if std::mem::replace(&mut self.is_full_screen, is_wanted) != is_wanted {
            post(&ToLoader::FullScreen { is_wanted }, &[]);
        }
    }
}

fn mouse(phase: Phase, at: Point, button: u8) -> InputEvent {
    let button = match button {
        0 => Button::Primary,
        2 => Button::Secondary,
        _ => Button::Middle,
    };
    match phase {
        Phase::Down => InputEvent::PointerDown(at, button),
        Phase::Move => InputEvent::PointerMoved(at),
        Phase::Up => InputEvent::PointerUp(at, button),
        Phase::Cancel => InputEvent::PointerLeft,
    }
}

/// By the name that `KeyboardEvent.key` gives.
fn key_named(name: &str) -> Option<Key> {
    Some(match name {
        "ArrowLeft" => Key::Left,
        "ArrowRight" => Key::Right,
        "ArrowUp" => Key::Up,
        "ArrowDown" => Key::Down,
        "Enter" => Key::Enter,
        " " => Key::Space,
        "Escape" => Key::Escape,
        "Tab" => Key::Tab,
        "Backspace" => Key::Backspace,
        "Delete" => Key::Delete,
        "Home" => Key::Home,
        "End" => Key::End,
        "PageUp" => Key::PageUp,
        "PageDown" => Key::PageDown,
        "F1" => Key::Function(1),
        _ => Key::Char(name.to_lowercase().parse().ok()?),
    })
}
