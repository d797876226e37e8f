//! Large worlds: a move and an undo step cost what they do in a small one, and loading grows in
//! proportion to the cells. Fails if they do not.
//!
//! Each world is measured in a process of its own, so that its peak memory is its own.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Instant;

use serde::{Deserialize, Serialize};
use tilewright::{Action, Level, Session, with_large_stack};

/// Each has about ten times the cells of the one before.
const SIDES: [usize; 3] = [100, 320, 1024];
/// The walk winds through a square of this side, which is the same in every world.
const WALKED: usize = 96;
const ROUNDS: usize = 9;
/// How much more a step, or the loading of one cell, may cost than in a smaller world.
const MOST_GROWTH: f64 = 2.0;
const MOST_MEGABYTES: f64 = 300.0;
/// A map character, and the classes of its ground and of the thing on it.
const CELLS: [(char, &str, Option<&str>); 5] = [
    ('.', "grass", None),
    ('@', "grass", Some("player")),
    ('$', "grass", Some("coin")),
    ('T', "grass", Some("tree")),
    ('E', "exit", None),
];

type Measured<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// Times are the least of all rounds, in seconds.
#[derive(Serialize, Deserialize)]
struct Costs {
    load: f64,
    step: f64,
    undo: f64,
    /// Where the system tells it.
    peak_megabytes: Option<f64>,
}

fn main() -> Measured<ExitCode> {
    if let Some(level) = std::env::args().skip_while(|argument| argument != "--measure").nth(1) {
        println!("{}", serde_json::to_string(&with_large_stack(|| measure(Path::new(&level)))?)?);
        return Ok(ExitCode::SUCCESS);
    }
    let (folder, mut passed) = (tempfile::tempdir()?, true);
    println!("map    side   load ms   peak MB   move ns   undo ns");
    for (name, write) in [("typed", write_typed as fn(&Path, usize) -> _), ("Tiled", write_tiled)] {
        let mut all = Vec::new();
        for side in SIDES {
            let level = write(folder.path(), side)?;
            let output = Command::new(std::env::current_exe()?).arg("--measure").arg(level).output()?;
            let costs: Costs = serde_json::from_slice(&output.stdout)
                .map_err(|_| String::from_utf8_lossy(&output.stderr).into_owned())?;
            let (load, step, undo) = (costs.load * 1e3, costs.step * 1e9, costs.undo * 1e9);
            let peak = costs.peak_megabytes.map_or("?".to_owned(), |peak| format!("{peak:.1}"));
            println!("{name} {side:5} {load:9.1} {peak:>9} {step:9.0} {undo:9.0}");
            all.push(costs);
        }
        passed &= judge(&all);
    }
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn judge(all: &[Costs]) -> bool {
    let [small, middle, large] = all else { return false };
    let cells = (SIDES[2] as f64 / SIDES[1] as f64).powi(2);
    let memory = large.peak_megabytes.zip(middle.peak_megabytes).map(|(large, middle)| large / middle / cells);
    let figures = [
        ("a move, largest to smallest", Some(large.step / small.step), MOST_GROWTH),
        ("an undo step, largest to smallest", Some(large.undo / small.undo), MOST_GROWTH),
        ("loading a cell, at ten times the cells", Some(large.load / middle.load / cells), MOST_GROWTH),
        ("memory of a cell, at ten times the cells", memory, MOST_GROWTH),
        ("peak megabytes of the largest", large.peak_megabytes, MOST_MEGABYTES),
    ];
    let mut passed = true;
    for (what, figure, most) in figures {
        let Some(figure) = figure else { continue };
        println!("  {what}: {figure:.2} ({} {most})", if figure <= most { "within" } else { "FAILS: past" });
        passed &= figure <= most;
    }
    passed
}

fn measure(level: &Path) -> Measured<Costs> {
    let walk = winding_walk()?;
    let mut costs = Costs { load: f64::MAX, step: f64::MAX, undo: f64::MAX, peak_megabytes: None };
    let lap = |least: &mut f64, start: Instant, count: usize| {
        *least = least.min(start.elapsed().as_secs_f64() / count as f64)
    };
    for _ in 0..ROUNDS {
        let start = Instant::now();
        let mut game = Session::new(Level::open(level)?, 0)?;
        lap(&mut costs.load, start, 1);

        let (before, start) = (game.checksum(), Instant::now());
        walk.iter().try_for_each(|step| game.apply(step)).map_err(|rejection| rejection.to_string())?;
        lap(&mut costs.step, start, walk.len());
        assert!(game.counter("coins") > Some(1000), "the walk picks up coins");

        let start = Instant::now();
        while game.undo() {}
        lap(&mut costs.undo, start, walk.len());
        assert_eq!(game.checksum(), before, "undo leads back to the start");
    }
    Ok(Costs { peak_megabytes: peak_megabytes(), ..costs })
}

fn winding_walk() -> Measured<Vec<Action>> {
    let row = |y: usize| std::iter::repeat_n(["right", "left"][y % 2], WALKED - 1).chain(["down"]);
    (0..WALKED - 1).flat_map(row).map(|word| Ok(word.parse()?)).collect()
}

fn peak_megabytes() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().strip_suffix("kB")?;
    Some(kilobytes.trim().parse::<f64>().ok()? / 1024.0)
}

/// An index into [`CELLS`]: coins everywhere, trees beyond the walk, and the exit in the far corner.
fn cell_at(x: usize, y: usize, side: usize) -> usize {
    match (x, y) {
        (0, 0) => 1,
        _ if x.min(y) == side - 1 => 4,
        _ if (x + 3 * y).is_multiple_of(7) => 2,
        _ if x.max(y) >= WALKED && (5 * x + y).is_multiple_of(11) => 3,
        _ => 0,
    }
}

fn write_level(folder: &Path, map: &str) -> Measured<PathBuf> {
    let path = folder.join("world.toml");
    fs::write(&path, format!("rules = \"explore\"\nmap = '''{map}'''\n[goals]\nclear = [\"coin\"]\n"))?;
    Ok(path)
}

fn write_typed(folder: &Path, side: usize) -> Measured<PathBuf> {
    let row = |y| (0..side).map(move |x| CELLS[cell_at(x, y, side)].0).chain(['\n']);
    write_level(folder, &(0..side).flat_map(row).collect::<String>())
}

/// The same world in two layers of CSV.
fn write_tiled(folder: &Path, side: usize) -> Measured<PathBuf> {
    let classes = ["grass", "player", "coin", "tree", "exit"];
    image::RgbaImage::new(16 * classes.len() as u32, 16).save(folder.join("sheet.png"))?;
    let tiles = classes.iter().enumerate().map(|(id, class)| format!(r#"<tile id="{id}" class="{class}"/>"#));
    let size = format!(r#"width="{side}" height="{side}""#);
    let layer = |class_of: fn(usize) -> Option<&'static str>| {
        let number = |at: usize| {
            let class = class_of(cell_at(at % side, at / side, side));
            classes.iter().position(|&known| Some(known) == class).map_or(0, |id| id + 1).to_string()
        };
        let numbers = (0..side * side).map(number).collect::<Vec<_>>().join(",");
        format!(r#"<layer {size}><data encoding="csv">{numbers}</data></layer>"#)
    };
    let map = format!(
        r#"<map {size} tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="sheet.png"/>{}</tileset>{}{}</map>"#,
        tiles.collect::<String>(),
        layer(|cell| Some(CELLS[cell].1)),
        layer(|cell| CELLS[cell].2),
    );
    fs::write(folder.join("world.tmx"), map)?;
    write_level(folder, "world.tmx")
}
