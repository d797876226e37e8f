//! The event loop. It sleeps until there is input or the screen is due to change, and paints only
//! frames that differ from the last.

use std::time::{Duration, Instant};

use ggez::graphics::GraphicsContext;
use ggez::winit::application::ApplicationHandler;
use ggez::winit::dpi::PhysicalSize;
use ggez::winit::event::WindowEvent;
use ggez::winit::event_loop::{ActiveEventLoop, ControlFlow};
use ggez::winit::window::{Fullscreen, WindowId};
use ggez::{Context, GameError};

use super::LARGEST_SIDE;
use super::audio::Audio;
use super::dialog::{Answer, Dialog};
use super::editor::{Editor, Overlay};
use super::events::Translator;
use super::painter::Painter;
use super::workbench::Workbench;
use crate::host::native::interrupt;
use crate::view::canvas::Quad;
use crate::view::shell::{Effect, Shell};
use crate::view::{Canvas, InputEvent};

/// How often an open file dialog is asked for its answer.
const DIALOG_POLL: Duration = Duration::from_millis(100);

pub(super) struct Window {
    shell: Shell,
    workbench: Workbench,
    context: Context,
    canvas: Canvas,
    overlay: Overlay,
    painter: Painter,
    events: Translator,
    audio: Audio,
    dialog: Option<Dialog>,
    /// What is on screen, to compare the next frame with.
    painted: Vec<Quad>,
    title: String,
    full_screen: bool,
    hidden: bool,
    /// Something has happened since the canvas was drawn.
    stale: bool,
    updated: Instant,
    drawn: Instant,
    frame_time: Duration,
    pub failure: Option<GameError>,
}

impl Window {
    pub fn new(context: Context, shell: Shell, workbench: Workbench) -> Self {
        Self {
            shell,
            workbench,
            overlay: Overlay::default(),
            canvas: Canvas::default(),
            painter: Painter::new(&context.gfx),
            events: Translator::default(),
            audio: Audio::start(),
            dialog: None,
            painted: Vec::new(),
            title: String::new(),
            full_screen: false,
            // There, ggez waits for ever if it is to paint a window that is not yet on screen.
            hidden: cfg!(target_os = "macos"),
            stale: true,
            updated: Instant::now(),
            drawn: Instant::now(),
            frame_time: frame_time(&context.gfx),
            failure: None,
            context,
        }
    }

    fn input(&mut self, input: InputEvent) {
        // A press acts on the screen as it now is, even if that has not been painted yet.
        match input {
            InputEvent::PointerDown(..) | InputEvent::Key { .. } if self.stale => self.advance(),
            _ => self.update(),
        }
        match self.workbench.editor() {
            Some(editor) if !Editor::leaves_to_shell(input) => editor.input(input),
            // Losing the focus ends a stroke too.
            Some(editor) if let InputEvent::Focus(_) = input => {
                editor.input(input);
                self.shell.input(input);
            }
            _ => self.shell.input(input),
        }
        self.stale = true;
    }

    fn update(&mut self) {
        let now = Instant::now();
        // The game stands still behind the editor.
        if self.workbench.editor().is_none() {
            self.shell.update((now - self.updated).as_secs_f32());
        }
        if self.shell.has_workbench() && self.workbench.update(&mut self.shell) {
            self.audio.forget_files();
        }
        self.updated = now;
    }

    /// Brings the shell up to the present, and draws it.
    fn advance(&mut self) {
        self.update();
        self.events.touches.poll().into_iter().for_each(|press| self.input(press));
        let window = self.context.gfx.window();
        let size = window.inner_size();
        self.canvas.needs_room = self.workbench.editor().is_some();
        self.canvas.set_density(window.scale_factor() as f32);
        self.canvas.begin(size.width.max(1), size.height.max(1));
        let overlay = match self.workbench.editor() {
            Some(editor) => editor.draw(&mut self.canvas).clone(),
            None => {
                self.shell.draw(&mut self.canvas);
                Overlay::default()
            }
        };
        (self.stale, self.drawn) = (false, self.updated);
        if self.canvas.list().quads != self.painted || overlay != self.overlay {
            self.overlay = overlay;
            window.request_redraw();
        }
    }

    fn paint(&mut self, event_loop: &ActiveEventLoop) {
        let list = self.canvas.list();
        self.painted.clone_from(&list.quads);
        if let Err(error) = self.painter.paint(&mut self.context.gfx, list, &self.overlay) {
            self.failure = Some(error);
            event_loop.exit();
        }
    }

    /// Tells whether the window is larger than ggez can paint, and if so asks for it to be smaller. A desktop need not
    /// heed the limit that it was given.
    fn shrink(&self) -> bool {
        let (window, size) = (self.context.gfx.window(), self.context.gfx.window().inner_size());
        let fitting = PhysicalSize::new(size.width.min(LARGEST_SIDE), size.height.min(LARGEST_SIDE));
        if fitting != size {
            window.set_fullscreen(None);
            window.set_maximized(false);
            _ = window.request_inner_size(fitting);
        }
        fitting != size
    }

    fn carry_out_effects(&mut self, event_loop: &ActiveEventLoop) {
        self.workbench.keep_unsaved_work();
        let settings = self.shell.settings();
        for effect in self.shell.take_effects() {
            match effect {
                Effect::Sound(sound) => self.audio.play(sound, self.shell.effect(sound)),
                Effect::Ask(wanted) => _ = self.dialog.get_or_insert_with(|| Dialog::open(wanted)),
                Effect::Edit => self.workbench.edit_game(&mut self.shell),
                Effect::SaveTest => self.workbench.save_test(&mut self.shell),
                Effect::Quit if self.workbench.may_quit() => event_loop.exit(),
                Effect::Quit => self.stale = true,
            }
        }
        self.audio.follow_music(self.shell.music());
        let window = self.context.gfx.window();
        if self.full_screen != settings.full_screen {
            self.full_screen = settings.full_screen;
            window.set_fullscreen(self.full_screen.then_some(Fullscreen::Borderless(None)));
        }
        let title = self.workbench.editor().map_or_else(|| self.shell.title(), |editor| editor.title());
        if self.title != title {
            window.set_title(&title);
            self.title = title;
        }
    }

    fn hear_dialog(&mut self) {
        let Some(dialog) = self.dialog.take_if(|dialog| dialog.is_closed()) else { return };
        self.update();
        let wanted = dialog.wanted;
        match dialog.answer() {
            Answer::Chosen(path) => self.shell.open(wanted, &path),
            Answer::Unavailable => self.shell.no_dialog(wanted),
            Answer::Cancelled => {}
        }
        self.stale = true;
    }

    fn next_frame(&mut self) -> Option<Instant> {
        let wait = match self.workbench.editor() {
            _ if self.stale => Some(Duration::ZERO),
            Some(editor) => editor.next_change(),
            None => self.shell.next_change(),
        };
        let wait = wait
            .into_iter()
            .chain(self.dialog.as_ref().map(|_| DIALOG_POLL))
            .chain(self.events.touches.next_change())
            .min()?;
        Some(self.drawn + wait.max(self.frame_time))
    }
}

impl ApplicationHandler for Window {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        if interrupt::is_raised() {
            event_loop.exit();
        }
        self.stale = true;
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, mut id: WindowId, mut event: WindowEvent) {
        let is_too_large = matches!(event, WindowEvent::Resized(_) | WindowEvent::RedrawRequested) && self.shrink();
        if is_too_large {
            return;
        }
        ggez::event::process_window_event(&mut self.context, &mut id, &mut event);
        match event {
            WindowEvent::CloseRequested => self.shell.quit(),
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested if !self.hidden => {
                if self.canvas.list().quads.is_empty() {
                    self.advance();
                }
                self.paint(event_loop);
            }
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.frame_time = frame_time(&self.context.gfx);
                self.advance();
            }
            WindowEvent::Occluded(hidden) => {
                self.hidden = hidden;
                self.context.gfx.window().request_redraw();
            }
            WindowEvent::DroppedFile(path) if self.workbench.editor().is_none() => {
                self.update();
                self.shell.open_dropped(&path);
                self.stale = true;
            }
            WindowEvent::Touch(touch) => {
                self.shell.is_touched = true;
                let inputs = self.events.touch(touch, self.context.gfx.window().scale_factor() as f32);
                inputs.into_iter().for_each(|input| self.input(input));
            }
            other => {
                self.shell.is_touched &=
                    !matches!(other, WindowEvent::MouseInput { .. } | WindowEvent::KeyboardInput { .. });
                if let Some(input) = self.events.translate(&other, &self.shell) {
                    self.input(input);
                }
                if let Some((editor, text)) = self.workbench.editor().zip(self.events.typed(&other)) {
                    editor.type_text(text);
                    self.stale = true;
                }
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.hear_dialog();
        self.carry_out_effects(event_loop);
        if self.next_frame().is_some_and(|due| due <= Instant::now()) {
            self.advance();
        }
        self.carry_out_effects(event_loop);
        event_loop.set_control_flow(self.next_frame().map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.workbench.keep_unsaved_work();
        self.shell.close();
    }
}

/// A little under the monitor's period, so that it is the wait for the monitor that sets the pace.
fn frame_time(gfx: &GraphicsContext) -> Duration {
    let monitor = gfx.window().current_monitor();
    let millihertz = monitor.and_then(|monitor| monitor.refresh_rate_millihertz());
    Duration::from_secs(900) / millihertz.unwrap_or(0).clamp(60_000, 240_000)
}
