//! The engine's speed, as a share of a hard-wired player of the plain game that is run in turn with it.
//!
//! The yardstick is compiled here for this processor, which must be an x86-64 with BMI2.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

/// Each figure is the best of so many, because other work on the machine only ever slows a run.
const ROUNDS: usize = 7;

fn output_of(command: &mut Command) -> String {
    let output = command.output().expect("the command should start");
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn build_yardstick(folder: &Path) -> PathBuf {
    let program = folder.join("yardstick");
    let flags = ["--edition=2024", "-O", "-C", "target-cpu=native", "benches/yardstick/yardstick.rs", "-o"];
    output_of(Command::new("rustc").args(flags).arg(&program));
    program
}

fn yardstick_speed(program: &Path) -> f64 {
    let output = output_of(Command::new(program).arg("5000"));
    let figure = output.split("bitboard moves_per_second=").nth(1).and_then(|rest| rest.split(' ').next());
    figure.and_then(|figure| figure.parse().ok()).expect("the yardstick should print its speed")
}

struct Work {
    name: String,
    level: PathBuf,
    bot: &'static str,
    games: u32,
    threads: u32,
    best: Value,
}

impl Work {
    fn new(name: &str, level: impl Into<PathBuf>, bot: &'static str, games: u32, threads: u32) -> Self {
        Self { name: name.to_owned(), level: level.into(), bot, games, threads, best: Value::Null }
    }

    fn run(&mut self) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tilewright"));
        command.arg("simulate").arg(&self.level).args(["--json", "--bot", self.bot]);
        command.args(["--games", &self.games.to_string(), "--threads", &self.threads.to_string()]);
        let report: Value = serde_json::from_str(&output_of(&mut command)).expect("the report should be JSON");
        if self.best.is_null() || report["seconds"].as_f64() < self.best["seconds"].as_f64() {
            self.best = report;
        }
    }

    fn figure(&self, name: &str) -> f64 {
        self.best[name].as_f64().expect("the report should have this figure")
    }

    fn speed(&self) -> f64 {
        self.figure("moves") / self.figure("seconds")
    }
}

fn plain_of_side(side: u32, folder: &Path) -> Work {
    let level = folder.join(format!("{side}.toml"));
    std::fs::copy("benches/plain.rhai", folder.join("plain.rhai")).expect("the script should be copied");
    let text = format!("rules = 'plain.rhai'\nmoves = 30\nsize = [{side}, {side}]");
    std::fs::write(&level, text).expect("the level should be written");
    Work::new(&format!("plain, {side}x{side}"), level, "random", 2_000_000 / (side * side), 1)
}

fn main() {
    let folder = tempfile::tempdir().expect("there should be a temporary folder");
    let program = build_yardstick(folder.path());
    let mut works = vec![
        Work::new("plain, 8x8", "benches/plain.toml", "random", 40_000, 1),
        Work::new("plain, two threads", "benches/plain.toml", "random", 80_000, 2),
        Work::new("gaps, squares, bombs", "benches/varied.toml", "random", 20_000, 1),
        Work::new("specials", "benches/specials.toml", "random", 15_000, 1),
        Work::new("specials, 1000 greedy", "benches/specials.toml", "greedy", 1000, 1),
    ];
    works.extend([16, 32, 64].map(|side| plain_of_side(side, folder.path())));

    let mut yardstick: f64 = 0.0;
    for _ in 0..ROUNDS {
        yardstick = yardstick.max(yardstick_speed(&program));
        works.iter_mut().for_each(Work::run);
    }

    println!("bitboard: {:.1} million moves a second\n", yardstick / 1e6);
    println!("work                    of bitboard  cost/plain  seconds    legal  cleared  waves");
    for work in &works {
        let (share, cost) = (100.0 * work.speed() / yardstick, works[0].speed() / work.speed());
        let [seconds, legal, cleared, waves] =
            ["seconds", "legal_per_move", "cleared_per_move", "waves_per_move"].map(|name| work.figure(name));
        println!("{:23} {share:10.1}% {cost:11.2} {seconds:8.2} {legal:8.2} {cleared:8.2} {waves:6.3}", work.name);
    }
}
