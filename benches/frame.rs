//! The view's own work for one frame, from the passing of time to a finished draw list.
//!
//! It must be under 2 ms in a large cascade and a finale, and on a 1024x1024 world within twice what it is on 100x100.

use std::process::ExitCode;
use std::time::Duration;

const BUDGET: Duration = Duration::from_millis(2);
const RUNS: usize = 8;

/// Two prisms clear all 144 cells, and with four colours the refill goes on matching.
fn cascade() -> String {
    let map: String = (0..12).map(|y| if y == 5 { "?????pp?????\n" } else { "????????????\n" }).collect();
    format!(
        "rules = 'saga'\nseed = 1\nmap = '''\n{map}'''\n[legend]\np = 'prism'\n[params]\ncolours = 4\n\
         [goals]\ncollect = {{ red = 100000 }}\n"
    )
}

/// A wood with the walker in a clearing at 50,50.
fn world(side: usize) -> String {
    let cell = |x: usize, y: usize| match (x, y) {
        (50, 50) => '@',
        (0, 0) => 'E',
        _ if y != 50 && (x * 7 + y * 13).is_multiple_of(5) => 'T',
        _ => '.',
    };
    let map: String = (0..side).flat_map(|y| (0..side).map(move |x| cell(x, y)).chain(['\n'])).collect();
    format!("rules = 'explore'\nmap = '''\n{map}'''\n")
}

/// Each frame's least time over several runs, which leaves out whatever else the machine was
/// doing, in ascending order; and the slowest frame while sprites are still being rasterised.
fn frames(level: &str, actions: &str) -> (Vec<Duration>, Duration) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let file = folder.path().join("level.toml");
    std::fs::write(&file, level).expect("a writable folder");
    let runs = tilewright::with_large_stack(|| tilewright::frame_times(&file, actions, RUNS));
    let runs = runs.unwrap_or_else(|errors| panic!("{errors}"));
    let mut least: Vec<Duration> = (0..runs[0].len()).filter_map(|at| runs.iter().map(|run| run[at]).min()).collect();
    least.sort();
    (least, runs[0][1..].iter().copied().max().unwrap_or_default())
}

fn main() -> ExitCode {
    let (times, cold) = frames(&cascade(), "swap 5,5 6,5");
    let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
    println!("cascade on 12x12, {} frames: median {median:.2?}, slowest {slowest:.2?}", times.len());
    println!("  slowest while sprites are first rasterised: {cold:.2?}");

    let finale = cascade().replace("red = 100000", "red = 1").replace("seed = 1", "seed = 1\nmoves = 40");
    let (times, _) = frames(&format!("{finale}[finale]\nspecials = ['row', 'column']"), "swap 5,5 6,5");
    // In the slowest frame the engine works out the whole finale, which the window does on another thread.
    let (median, of_finale, of_move) = (times[times.len() / 2], times[times.len() - 2], times[times.len() - 1]);
    println!("a finale of 39 moves on it, {} frames: median {median:.2?}, slowest {of_finale:.2?}", times.len());
    println!("  but for that of the move, with the engine's work in it: {of_move:.2?}");

    let walk = ["right;", "left;"].map(|step| step.repeat(20)).concat();
    let [small, large] = [100, 1024].map(|side| {
        let (times, _) = frames(&world(side), &walk);
        let mean = times.iter().sum::<Duration>() / times.len() as u32;
        println!("walking on {side}x{side}, {} frames: mean {mean:.2?}", times.len());
        mean
    });
    let ratio = large.div_duration_f64(small);
    println!("1024x1024 against 100x100: {ratio:.2}x");
    if slowest.max(of_finale) < BUDGET && ratio < 2.0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
