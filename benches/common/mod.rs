//! Running `simulate`, and a hard-wired player of the plain game to measure it against.
//!
//! That yardstick is compiled here for this processor, which must be an x86-64 with BMI2.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_tilewright");

fn output_of(command: &mut Command) -> String {
    let output = command.output().expect("the command should start");
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

pub struct Yardstick {
    program: PathBuf,
    /// The best so far, in moves a second.
    pub speed: f64,
}

impl Yardstick {
    pub fn build(folder: &Path) -> Self {
        let program = folder.join("yardstick");
        let flags = ["--edition=2024", "-O", "-C", "target-cpu=native", "benches/yardstick/yardstick.rs", "-o"];
        output_of(Command::new("rustc").args(flags).arg(&program));
        Self { program, speed: 0.0 }
    }

    pub fn run(&mut self) {
        let output = output_of(Command::new(&self.program).arg("5000"));
        let figure = output.split("bitboard moves_per_second=").nth(1).and_then(|rest| rest.split(' ').next());
        let speed = figure.and_then(|figure| figure.parse().ok()).expect("the yardstick should print its speed");
        self.speed = self.speed.max(speed);
    }
}

/// One `simulate` command. It keeps its best run, because other work on the machine only ever slows one.
pub struct Simulation {
    command: Command,
    best: Value,
}

impl Simulation {
    pub fn new(binary: impl AsRef<Path>, level: impl AsRef<Path>, bot: &str, games: u32, threads: u32) -> Self {
        let mut command = Command::new(binary.as_ref());
        command.arg("simulate").arg(level.as_ref()).args(["--json", "--bot", bot]);
        command.args(["--games", &games.to_string(), "--threads", &threads.to_string()]);
        Self { command, best: Value::Null }
    }

    pub fn run(&mut self) {
        let report: Value = serde_json::from_str(&output_of(&mut self.command)).expect("the report should be JSON");
        if self.best.is_null() || report["seconds"].as_f64() < self.best["seconds"].as_f64() {
            self.best = report;
        }
    }

    pub fn figure(&self, name: &str) -> f64 {
        self.best[name].as_f64().expect("the report should have this figure")
    }

    /// In moves a second.
    pub fn speed(&self) -> f64 {
        self.figure("moves") / self.figure("seconds")
    }
}
