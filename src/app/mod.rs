//! The ggez window. It carries input to the [`Shell`], and paints and plays what comes back.

mod audio;
mod capture;
mod dialog;
mod editor;
mod events;
mod painter;
mod recovery;
mod task;
mod watcher;
mod window;
mod workbench;

use std::panic;

use ggez::conf::{WindowMode, WindowSetup};
use ggez::winit::dpi::{LogicalSize, PhysicalSize};
use ggez::winit::event_loop::{EventLoop, EventLoopProxy};
use ggez::winit::window::{Icon, Window as NativeWindow};
use ggez::{Context, ContextBuilder, GameError};

use self::workbench::Workbench;
use crate::host::native::interrupt;
use crate::level::draft::Draft;
use crate::source::Diagnostic;
use crate::view::shell::{Shell, icon_pixels};

const PREFERRED_SIZE: LogicalSize<f32> = LogicalSize::new(1024.0, 720.0);
const SMALLEST_SIZE: PhysicalSize<f32> = PhysicalSize::new(320.0, 240.0);
/// That of a texture in ggez.
const LARGEST_SIDE: u32 = 8192;
const ICON_SIDE: u32 = 64;
/// A new window takes at most this share of the monitor, which leaves room for its frame.
const MOST_OF_MONITOR: f32 = 0.92;

/// A window that is open but shows nothing yet.
pub(crate) struct App {
    context: Context,
    event_loop: EventLoop<()>,
}

impl App {
    pub fn open(title: &str) -> Result<Self, Diagnostic> {
        let mode = WindowMode {
            logical_size: Some(PREFERRED_SIZE),
            min_width: SMALLEST_SIZE.width,
            min_height: SMALLEST_SIZE.height,
            max_width: LARGEST_SIDE as f32,
            max_height: LARGEST_SIDE as f32,
            resizable: true,
            resize_on_scale_factor_change: true,
            ..WindowMode::default()
        };
        let builder = ContextBuilder::new("tilewright", "")
            .with_conf_file(false)
            .window_setup(WindowSetup::default().title(title))
            .window_mode(mode);
        let (context, event_loop) = without_panicking(|| builder.build())?.map_err(explained)?;
        fit_monitor(context.gfx.window());
        Ok(Self { context, event_loop })
    }

    /// Shows `shell` until the player closes the window.
    pub fn run(self, shell: Shell) -> Result<(), Diagnostic> {
        let mut workbench = Workbench::new(Waker(self.event_loop.create_proxy()));
        if shell.has_workbench() {
            workbench.recover(None, &shell);
        }
        self.show(shell, workbench)
    }

    /// As [`Self::run`], but opens in the editor.
    pub fn edit(self, shell: Shell, draft: Draft) -> Result<(), Diagnostic> {
        let mut workbench = Workbench::new(Waker(self.event_loop.create_proxy()));
        if !workbench.recover(Some(draft.location()), &shell) {
            workbench.edit(draft, &shell);
        }
        self.show(shell, workbench)
    }

    fn show(self, shell: Shell, workbench: Workbench) -> Result<(), Diagnostic> {
        let waker = Waker(self.event_loop.create_proxy());
        interrupt::on_interruption_or_termination(move || waker.wake());
        let icon = icon_pixels(shell.collection(), ICON_SIDE).into_raw();
        self.context.gfx.window().set_window_icon(Icon::from_rgba(icon, ICON_SIDE, ICON_SIDE).ok());
        let mut window = window::Window::new(self.context, shell, workbench);
        let ending = self.event_loop.run_app(&mut window);
        ending.map_err(|error| Diagnostic::error(format!("the window was lost: {error}")))?;
        window.failure.map_or(Ok(()), |error| Err(explained(error)))
    }
}

/// Lets another thread end the window's sleep.
#[derive(Clone)]
struct Waker(EventLoopProxy<()>);

impl Waker {
    fn wake(&self) {
        self.0.send_event(()).ok();
    }
}

/// The windowing library panics, rather than fails, when a system library is not installed.
fn without_panicking<T>(open: impl FnOnce() -> T + panic::UnwindSafe) -> Result<T, Diagnostic> {
    let report = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let opened = panic::catch_unwind(open);
    panic::set_hook(report);
    opened.map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let cause = text.or(payload.downcast_ref::<&str>().copied());
        missing_library(cause.unwrap_or("no cause was given"))
    })
}

fn fit_monitor(window: &NativeWindow) {
    let Some(monitor) = window.current_monitor() else { return };
    let room = monitor.size().cast::<f32>();
    let size = window.inner_size().cast::<f32>();
    let fit = (room.width / size.width).min(room.height / size.height) * MOST_OF_MONITOR;
    if fit > 0.0 && fit < 1.0 {
        let _ = window.request_inner_size(PhysicalSize::new(size.width * fit, size.height * fit));
    }
}

/// ggez's own words for these help no player.
fn explained(error: GameError) -> Diagnostic {
    match error {
        GameError::EventLoopError(cause) if cause.to_string().contains("librar") => missing_library(&cause.to_string()),
        GameError::EventLoopError(_) => Diagnostic::error("there is no display to open a window on").help(
            "run it on a desktop or over `ssh -X`, so that DISPLAY or WAYLAND_DISPLAY names a running display; \
             install Xvfb for a virtual one; or play in a terminal with `--terminal`",
        ),
        GameError::GraphicsInitializationError | GameError::RequestDeviceError(_) => {
            Diagnostic::error("no graphics driver was found").help(
                "install a Vulkan, Metal or DirectX 12 driver; on Debian and Ubuntu, \
                 `sudo apt install mesa-vulkan-drivers` works even with no graphics card",
            )
        }
        other => Diagnostic::error(format!("the window failed: {other}")).help("`--terminal` plays without one"),
    }
}

fn missing_library(cause: &str) -> Diagnostic {
    Diagnostic::error(format!("no window could be opened on the display: {cause}")).help(
        "install the display's client libraries; on Debian and Ubuntu, \
         `sudo apt install libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2 libx11-xcb1`",
    )
}
