//! A virtual display with a data folder of its own, and the game running on it.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crate::bench::{BINARY, Bench, Ran};
use crate::screen::{Rgb, Screenshot};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(90);

/// Polls until `probe` finds what it is looking for. Its last error explains a failure.
#[track_caller]
pub fn eventually<T>(mut probe: impl FnMut() -> Result<T, String>) -> T {
    let start = Instant::now();
    loop {
        match probe() {
            Ok(found) => return found,
            Err(lack) => assert!(start.elapsed() < PATIENCE, "gave up waiting: {lack}"),
        }
        thread::sleep(Duration::from_millis(100));
    }
}

/// A process that ends with the test, however that ends.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    display: String,
    _server: Process,
    bench: Bench,
}

impl Desktop {
    pub fn start() -> Self {
        let bench = Bench::new();
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1280x800x24", "-fbdir"])
            .arg(bench.path(""))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Process)
            .expect("Xvfb is installed");
        // It picks a free display, and prints the number once it is ready.
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        Self { display: format!(":{}", number.trim()), _server: server, bench }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.bench.path(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        self.bench.write(name, text);
    }

    /// Saves as many editors do: a new file takes the name of the old.
    pub fn save_by_rename(&self, name: &str, text: &str) {
        self.write("new.tmp", text);
        fs::rename(self.path("new.tmp"), self.path(name)).unwrap();
    }

    /// Empty while the game has yet to write the file.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    #[track_caller]
    pub fn await_text(&self, name: &str, wanted: &str) {
        eventually(|| {
            let text = self.read(name);
            text.contains(wanted).then_some(()).ok_or(format!("{name} lacks {wanted:?}:\n{text}"))
        });
    }

    /// Runs a command that opens no window.
    pub fn run(&self, arguments: &[&str]) -> Ran {
        self.bench.run(arguments)
    }

    /// The game's command, run in this desktop's folder and saving under `data/tilewright` there.
    pub fn tilewright(&self, arguments: &[&str]) -> Command {
        self.program(BINARY, arguments)
    }

    pub fn program(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = self.bench.command(program);
        command
            .args(arguments)
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .env("XDG_RUNTIME_DIR", self.path(""))
            .stdin(Stdio::null());
        command
    }

    /// Runs `command`, and waits for its window to take the keyboard.
    pub fn open(&self, command: &mut Command) -> Window<'_> {
        let log = fs::File::create(self.path("stderr.txt")).unwrap();
        let mut game = Process(command.stderr(log).spawn().unwrap());
        let id = eventually(|| {
            if let Some(status) = game.0.try_wait().unwrap() {
                panic!("the game ended with {status}: {}", self.stderr());
            }
            let id = self.xdotool(&format!("search --onlyvisible --pid {}", game.0.id()))?;
            self.xdotool(&format!("mousemove 1279 799 windowfocus --sync {id}"))?;
            Ok(id)
        });
        Window { desktop: self, id, game }
    }

    /// What the last game that was opened has written to standard error.
    pub fn stderr(&self) -> String {
        self.bench.read("stderr.txt")
    }

    pub fn screenshot(&self) -> Screenshot {
        Screenshot::read(&self.path("Xvfb_screen0"))
    }

    #[track_caller]
    pub fn await_colour(&self, colour: Rgb, is_wanted: bool) {
        eventually(|| {
            let pixels = self.screenshot().count(|pixel| pixel == colour);
            ((pixels > 300) == is_wanted).then_some(()).ok_or(format!("{pixels} pixels are {colour:?}"))
        });
    }

    fn xdotool(&self, words: &str) -> Result<String, String> {
        let mut command = Command::new("xdotool");
        let output = command.args(words.split(' ')).env("DISPLAY", &self.display).output();
        let output = output.expect("xdotool is installed");
        match output.status.success() {
            true => Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned()),
            false => Err(format!("xdotool {words}: {}", String::from_utf8_lossy(&output.stderr))),
        }
    }
}

/// Dropping it kills the game, which gets no chance to save.
pub struct Window<'a> {
    pub desktop: &'a Desktop,
    id: String,
    game: Process,
}

pub type Pixel = (i32, i32);

impl Window<'_> {
    /// Presses keys, given by their X names with spaces between.
    pub fn keys(&self, keys: &str) {
        self.send(&format!("key {keys}"));
    }

    pub fn click(&self, (x, y): Pixel) {
        self.send(&format!("mousemove {x} {y} click 1"));
    }

    pub fn right_click(&self, (x, y): Pixel) {
        self.send(&format!("mousemove {x} {y} click 3"));
    }

    /// Presses at the first point, moves through the others in small steps, and lets go.
    pub fn drag(&self, points: &[Pixel]) {
        self.drag_with(1, points);
    }

    /// The secondary button is number 3.
    pub fn drag_with(&self, button: u8, points: &[Pixel]) {
        const STEPS: i32 = 6;
        let mut words = format!("mousemove {} {} mousedown {button}", points[0].0, points[0].1);
        for &[from, to] in points.array_windows() {
            for step in 1..=STEPS {
                let between = |from, to| from + (to - from) * step / STEPS;
                words += &format!(" mousemove {} {}", between(from.0, to.0), between(from.1, to.1));
            }
        }
        self.send(&format!("{words} mouseup {button}"));
    }

    pub fn resize(&self, width: u32, height: u32) {
        self.send(&format!("windowsize --sync {} {width} {height}", self.id));
    }

    pub fn title(&self) -> Option<String> {
        self.desktop.xdotool(&format!("getwindowname {}", self.id)).ok()
    }

    #[track_caller]
    pub fn await_title(&self, wanted: &str) {
        eventually(|| {
            let title = self.title().unwrap_or_default();
            (title == wanted).then_some(()).ok_or(format!("the title is {title:?}, not {wanted:?}"))
        });
    }

    pub fn terminate(&self) {
        assert!(
            Command::new("sh").args(["-c", &format!("kill -TERM {}", self.game.0.id())]).status().unwrap().success()
        );
    }

    /// Waits for the game to end by itself, and returns whether it ended well.
    pub fn await_exit(mut self) -> bool {
        eventually(|| self.game.0.try_wait().unwrap().ok_or("the game is still running".into())).success()
    }

    fn send(&self, words: &str) {
        self.desktop.xdotool(words).unwrap();
    }
}
