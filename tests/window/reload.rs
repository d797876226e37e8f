//! A level's files are loaded again as they are saved.

use crate::desktop::{Desktop, eventually};
use crate::screen::Rgb;
use crate::table::{TAPS, Table, lay};

/// The colour in which errors are framed.
const ALARM: Rgb = [0xff, 0x5d, 0x73];

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn saving_reloads_and_a_broken_save_leaves_the_game_playable() {
    let desktop = Desktop::start();
    let table = Table::play(&desktop, TAPS);
    table.keys_from_corner("space");
    table.expect(&["tap 0,0"]);

    desktop.write("level.toml", &desktop.read("level.toml").replace("Probe", "Second"));
    table.window.await_title("Second - Tilewright");

    let rules = desktop.read("rules.rhai");
    desktop.save_by_rename("rules.rhai", &format!("import \"lib/more\";\n{rules}"));
    desktop.await_colour(ALARM, true);
    table.keys_from_corner("Right space");
    table.expect(&["tap 0,0", "tap 1,0"]);
    desktop.write("lib/more.rhai", "");
    desktop.await_colour(ALARM, false);

    desktop.save_by_rename("rules.rhai", &rules.replace("{ g.add", "{ if at.x == 1 { return false; } g.add"));
    table.expect(&["tap 0,0"]);

    desktop.save_by_rename("last.svg", &desktop.read("last.svg").replace("0,255,0", "0,255,255"));
    desktop.await_colour([0, 255, 255], true);
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn a_level_that_never_loaded_starts_once_it_is_mended() {
    let desktop = Desktop::start();
    lay(&desktop, TAPS);
    let sound = desktop.read("level.toml").replace("rules.rhai", "../../../rules.rhai");
    let name = "data/tilewright/levels/mine.toml";
    desktop.write(name, &format!("{sound}\nmoves = 'many'"));
    // The menu offers to go on with it, which is a way to it that needs no file dialog.
    // The saved copy is broken too, so the first load fails however soon the file is mended.
    let replay =
        "format = 1\nlevel = 'mine.toml'\nseed = 0\nchecksum = '0'\nactions = ''\n[sources]\n'mine.toml' = '?'";
    let game =
        serde_json::json!({ "format": 1, "game": { "level": desktop.path(name), "title": "Mine", "replay": replay } });
    desktop.write("data/tilewright/game.json", &game.to_string());
    let window = desktop.open(&mut desktop.tilewright(&[]));
    window.keys("Return");
    // Nothing tells when the folder is watched, so save again, with a pause in which a save counts as done.
    eventually(|| {
        desktop.write(name, &sound);
        std::thread::sleep(std::time::Duration::from_millis(500));
        (window.title().as_deref() == Some("Probe - Tilewright")).then_some(()).ok_or("it has not started".into())
    });
}
