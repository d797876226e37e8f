//! The engine's speed, as a share of a hard-wired player of the plain game that is run in turn with it.

mod common;

use std::path::Path;

use common::{BINARY, Simulation, Yardstick};

const ROUNDS: usize = 7;

fn plain_of_side(side: u32, folder: &Path) -> (String, Simulation) {
    let level = folder.join(format!("{side}.toml"));
    std::fs::copy("benches/plain.rhai", folder.join("plain.rhai")).expect("the script should be copied");
    let text = format!("rules = 'plain.rhai'\nmoves = 30\nsize = [{side}, {side}]");
    std::fs::write(&level, text).expect("the level should be written");
    (format!("plain, {side}x{side}"), Simulation::new(BINARY, level, "random", 2_000_000 / (side * side), 1))
}

fn main() {
    let folder = tempfile::tempdir().expect("there should be a temporary folder");
    let mut yardstick = Yardstick::build(folder.path());
    let works = [
        ("plain, 8x8", "benches/plain.toml", "random", 40_000, 1),
        ("plain, two threads", "benches/plain.toml", "random", 80_000, 2),
        ("gaps, squares, bombs", "benches/varied.toml", "random", 20_000, 1),
        ("specials", "benches/specials.toml", "random", 15_000, 1),
        ("specials, 1000 greedy", "benches/specials.toml", "greedy", 1000, 1),
    ];
    let works = works.map(|(name, level, bot, games, threads)| {
        (name.to_owned(), Simulation::new(BINARY, level, bot, games, threads))
    });
    let mut works =
        Vec::from_iter(works.into_iter().chain([16, 32, 64].map(|side| plain_of_side(side, folder.path()))));
    for _ in 0..ROUNDS {
        yardstick.run();
        works.iter_mut().for_each(|(_, work)| work.run());
    }

    println!("bitboard: {:.1} million moves a second\n", yardstick.speed / 1e6);
    println!("work                    of bitboard  cost/plain  seconds    legal  cleared  waves");
    for (name, work) in &works {
        let (share, cost) = (100.0 * work.speed() / yardstick.speed, works[0].1.speed() / work.speed());
        let [seconds, legal, cleared, waves] =
            ["seconds", "legal_per_move", "cleared_per_move", "waves_per_move"].map(|name| work.figure(name));
        println!("{name:23} {share:10.1}% {cost:11.2} {seconds:8.2} {legal:8.2} {cleared:8.2} {waves:6.3}");
    }
}
