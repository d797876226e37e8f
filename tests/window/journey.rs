//! Whole visits, from the menu to the results.

use std::fs;

use serde_json::Value;

use crate::desktop::{Desktop, Window, eventually};
use crate::screen::Rgb;

const LEVELS: &str = "data/tilewright/levels";
const RULES: &str = r#"grid(2, 1); tile("blue", #{ weight: 1 }); fn on_direction(g, way) { g.add("score", 1); }"#;

/// Writes levels that are won by any `moves` arrow keys.
fn write_level(desktop: &Desktop, title: &str, moves: u32) {
    desktop.write(&format!("{LEVELS}/rules.rhai"), RULES);
    desktop.write(&format!("{LEVELS}/{title}.toml"), &format!("rules = 'rules.rhai'\ngoals = {{ score = {moves} }}"));
}

/// Waits for a saved file to have something in it.
#[track_caller]
fn await_saved(desktop: &Desktop, file: &str, is_there: impl Fn(&Value) -> bool) {
    eventually(|| {
        let text = fs::read_to_string(desktop.path("data/tilewright").join(file)).map_err(|error| error.to_string())?;
        is_there(&serde_json::from_str(&text).expect("a saved file is never half written")).then_some(()).ok_or(text)
    });
}

fn three_star_wins(progress: &Value) -> usize {
    progress["levels"].as_object().unwrap().values().filter(|record| record["stars"] == 3).count()
}

fn is_gold([r, g, b]: Rgb) -> bool {
    r > 225 && (150..225).contains(&g) && b < 90
}

/// A board has little gold on it, and the results have great stars and a button of it.
fn await_results(desktop: &Desktop) {
    eventually(|| {
        Some(desktop.screenshot().count(is_gold)).filter(|&gold| gold > 6000).ok_or("no results are shown".into())
    });
}

/// The player's own levels are the last pack, before the three buttons of the header.
fn go_to_own_levels(window: &Window) {
    window.keys("End shift+Tab shift+Tab shift+Tab Return");
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn stars_and_the_game_in_hand_survive_being_killed() {
    let desktop = Desktop::start();
    write_level(&desktop, "One", 1);
    write_level(&desktop, "Two", 3);

    let window = desktop.open(&mut desktop.tilewright(&[]));
    go_to_own_levels(&window);
    window.keys("Return");
    window.await_title("One - Tilewright");
    window.keys("Return Right");
    await_saved(&desktop, "progress.json", |progress| three_star_wins(progress) == 1);
    // Enter means nothing to this game, so it can be tried until the results take it.
    eventually(|| {
        window.keys("Return");
        window.title().filter(|title| title.starts_with("Two")).ok_or("the next level has not begun".into())
    });
    window.keys("Return Right Right");
    await_saved(&desktop, "game.json", |saved| {
        saved["game"]["replay"].as_str().is_some_and(|text| text.contains("right\nright"))
    });
    drop(window);

    let window = desktop.open(&mut desktop.tilewright(&[]));
    window.keys("Return");
    window.await_title("Two - Tilewright");
    window.keys("Right");
    await_saved(&desktop, "progress.json", |progress| three_star_wins(progress) == 2);
    await_results(&desktop);
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn a_replay_can_be_watched_to_its_end_and_earns_nothing() {
    let desktop = Desktop::start();
    write_level(&desktop, "One", 2);
    let level = format!("{LEVELS}/One.toml");
    desktop.run(&["run", &level, "--actions", "left; up", "--record", "won.replay"]).passed();

    let _window = desktop.open(&mut desktop.tilewright(&["replay", "won.replay", "--watch"]));
    await_results(&desktop);
    assert!(!desktop.path("data/tilewright/progress.json").exists());
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn a_signal_to_end_closes_the_window_and_keeps_an_endless_score() {
    let desktop = Desktop::start();
    let window = desktop.open(&mut desktop.tilewright(&["play", "endless/03-beyond-2048", "--record", "game.replay"]));
    window.await_title("Beyond 2048 - Tilewright");
    eventually(|| {
        window.keys("Left Down Right Down");
        (desktop.read("game.replay").matches("\ndown").count() > 3).then_some(()).ok_or("too few moves".into())
    });
    window.terminate();
    assert!(window.await_exit());
    let score = desktop.run(&["replay", "game.replay", "--json"]).passed().json()["counters"]["score"].clone();
    assert!(score.as_i64() > Some(0));
    await_saved(&desktop, "progress.json", |progress| {
        progress["levels"]["bundled:levels/endless/03-beyond-2048.toml"]["score"] == score
    });
}
