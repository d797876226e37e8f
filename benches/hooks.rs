//! What a greedy move costs in games with hooks, in moves of the yardstick: with today's scripts, and with those of
//! release 0.1 as its frozen replays hold them.
//!
//! Given the path of another `tilewright`, it runs that in turn, and tells how many times as fast this one is.

mod common;

use std::path::{Path, PathBuf};

use common::{BINARY, Simulation, Yardstick};

const ROUNDS: usize = 9;

/// Each with a number of games that takes a fraction of a second.
const HOOKED: [(&str, u32); 7] = [
    ("2048/02-the-long-fuse", 200),
    ("samegame/02-the-long-game", 40),
    ("lights-out/02-crossed-wires", 2),
    ("flood/02-window-frame", 20),
    ("town/02-lakeside", 30),
    ("dots/02-full-circle", 12),
    ("shift/02-picture-frame", 80),
];

const DECLARED: [(&str, &str, u32); 3] = [
    ("saga/02-gone-fishing", "greedy", 600),
    ("benches/plain.toml", "random", 15_000),
    ("benches/specials.toml", "random", 6000),
];

/// Release 0.1 cannot play it.
const WITH_A_TRAY: &str = "blocks/08-the-long-haul";

/// A copy of a bundled level that plays by its script of release 0.1.
fn with_old_script(level: &str, folder: &Path) -> PathBuf {
    let read = |path: String| std::fs::read_to_string(path).ok()?.parse::<toml::Table>().ok();
    let game = level.split('/').next().unwrap_or(level);
    let replay = read(format!("tests/frozen/0.1/replays/{game}.replay")).expect("the replay should be TOML");
    let script = replay["sources"][&format!("bundled:rules/{game}.rhai")].as_str().expect("it should hold the script");
    let mut level = read(format!("levels/{level}.toml")).expect("the level should be TOML");
    level["rules"] = format!("{game}.rhai").into();
    let path = folder.join(game).with_extension("toml");
    std::fs::write(path.with_extension("rhai"), script).expect("the script should be written");
    std::fs::write(&path, level.to_string()).expect("the level should be written");
    path
}

struct Row {
    level: &'static str,
    today: Simulation,
    old_script: Option<Simulation>,
    other: Option<Simulation>,
}

fn main() {
    let other = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let folder = tempfile::tempdir().expect("there should be a temporary folder");
    let mut yardstick = Yardstick::build(folder.path());
    let row = |level: &'static str, bot: &str, games: u32, old: Option<PathBuf>| Row {
        level,
        today: Simulation::new(BINARY, level, bot, games, 1),
        old_script: old.map(|old| Simulation::new(BINARY, old, bot, games, 1)),
        other: other.as_ref().map(|other| Simulation::new(other, level, bot, games, 1)),
    };
    let hooked = HOOKED.map(|(level, games)| row(level, "greedy", games, Some(with_old_script(level, folder.path()))));
    let mut rows =
        Vec::from_iter(hooked.into_iter().chain(DECLARED.map(|(level, bot, games)| row(level, bot, games, None))));
    rows.push(Row { other: None, ..row(WITH_A_TRAY, "greedy", 200, None) });
    for _ in 0..ROUNDS {
        yardstick.run();
        for Row { today, old_script, other, .. } in &mut rows {
            [Some(today), old_script.as_mut(), other.as_mut()].into_iter().flatten().for_each(Simulation::run);
        }
    }

    let gains = |row: &Row| {
        [Some(&row.today), row.old_script.as_ref()].map(|own| Some(own?.speed() / row.other.as_ref()?.speed()))
    };
    let columns = |figures: &[Option<f64>]| -> String {
        figures.iter().map(|figure| figure.map_or(format!("{:12}", ""), |figure| format!("{figure:12.2}"))).collect()
    };
    println!("bitboard: {:.1} million moves a second\n", yardstick.speed / 1e6);
    println!("level                               cost  old script   the other        gain  old script");
    for row in &rows {
        let runs = [Some(&row.today), row.old_script.as_ref(), row.other.as_ref()];
        let costs = runs.map(|run| Some(yardstick.speed / run?.speed()));
        println!("{:28}{}{}", row.level, columns(&costs), columns(&gains(row)));
    }
    let mean = |column: usize| {
        let product: Option<f64> = rows[..HOOKED.len()].iter().map(|row| gains(row)[column]).product();
        Some(product?.powf(1.0 / HOOKED.len() as f64))
    };
    if other.is_some() {
        println!("{:64}{}", "geometric mean of the games with hooks", columns(&[mean(0), mean(1)]));
    }
}
