//! Hot reload, saving a game as a test, and the editor.

use std::fs;

use crate::desktop::{Desktop, Pixel, Window, eventually};
use crate::screen::Rgb;
use crate::table::{Table, lay};

const TAPS: &str = r#"fn on_tap(g, at) { g.add("score", 7); }"#;
/// The colour in which errors are framed.
const ALARM: Rgb = [0xff, 0x5d, 0x73];
/// Well inside the editor's board, in a window of the size at which it opens.
const ON_THE_BOARD: Pixel = (470, 330);

fn read(desktop: &Desktop, name: &str) -> String {
    fs::read_to_string(desktop.path(name)).unwrap_or_default()
}

/// Saves as many editors do: a new file takes the name of the old.
fn save_by_rename(desktop: &Desktop, name: &str, text: &str) {
    desktop.write("new.tmp", text);
    fs::rename(desktop.path("new.tmp"), desktop.path(name)).unwrap();
}

#[track_caller]
fn await_colour(desktop: &Desktop, colour: Rgb, is_wanted: bool) {
    eventually(|| {
        let pixels = desktop.screenshot().count(|pixel| pixel == colour);
        ((pixels > 300) == is_wanted).then_some(()).ok_or(format!("{pixels} pixels are {colour:?}"))
    });
}

#[track_caller]
fn await_text(desktop: &Desktop, name: &str, wanted: &str) {
    eventually(|| {
        let text = read(desktop, name);
        text.contains(wanted).then_some(()).ok_or(format!("{name} lacks {wanted:?}:\n{text}"))
    });
}

/// Paints one cell with the script's first tile, as soon as the editor has a board.
fn paint(window: &Window) {
    window.await_title("Editing Probe - Tilewright");
    await_colour(window.desktop, [0, 255, 0], true);
    window.click(ON_THE_BOARD);
    window.await_title("Editing Probe* - Tilewright");
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn saving_reloads_and_a_broken_save_leaves_the_game_playable() {
    let desktop = Desktop::start();
    let table = Table::play(&desktop, TAPS);
    table.keys_from_corner("space");
    table.expect(&["tap 0,0"]);

    desktop.write("level.toml", &read(&desktop, "level.toml").replace("Probe", "Second"));
    table.window.await_title("Second - Tilewright");

    let rules = read(&desktop, "rules.rhai");
    save_by_rename(&desktop, "rules.rhai", &format!("import \"lib/more\";\n{rules}"));
    await_colour(&desktop, ALARM, true);
    table.keys_from_corner("Right space");
    table.expect(&["tap 0,0", "tap 1,0"]);
    desktop.write("lib/more.rhai", "");
    await_colour(&desktop, ALARM, false);

    save_by_rename(&desktop, "rules.rhai", &rules.replace("{ g.add", "{ if at.x == 1 { return false; } g.add"));
    table.expect(&["tap 0,0"]);

    save_by_rename(&desktop, "last.svg", &read(&desktop, "last.svg").replace("0,255,0", "0,255,255"));
    await_colour(&desktop, [0, 255, 255], true);
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn a_level_that_never_loaded_starts_once_it_is_mended() {
    let desktop = Desktop::start();
    lay(&desktop, TAPS);
    let sound = read(&desktop, "level.toml").replace("rules.rhai", "../../../rules.rhai");
    let name = "data/tilewright/levels/mine.toml";
    desktop.write(name, &format!("{sound}\nmoves = 'many'"));
    // The menu offers to go on with it, which is a way to it that needs no file dialog.
    let replay =
        "format = 1\nlevel = 'mine.toml'\nseed = 0\nchecksum = '0'\nactions = ''\n[sources]\n'mine.toml' = '?'";
    let game =
        serde_json::json!({ "format": 1, "game": { "level": desktop.path(name), "title": "Mine", "replay": replay } });
    desktop.write("data/tilewright/game.json", &game.to_string());
    let window = desktop.open(&mut desktop.tilewright(&[]));
    window.keys("Return");
    eventually(|| {
        desktop.write(name, &sound);
        std::thread::sleep(std::time::Duration::from_millis(500));
        (window.title().as_deref() == Some("Probe - Tilewright")).then_some(()).ok_or("it has not started".into())
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn one_key_saves_the_game_as_a_test_that_passes() {
    let desktop = Desktop::start();
    let table = Table::play(&desktop, TAPS);
    let before = read(&desktop, "level.toml");
    table.keys_from_corner("space Down space F6");
    await_text(
        &desktop,
        "level.toml",
        "actions = \"tap 0,0; tap 0,1\"\noutcome = \"playing\"\nmoves = 2\ncounters = { score = 14 }",
    );
    assert!(read(&desktop, "level.toml").starts_with(&before));

    desktop.run(&["test", "level.toml"]).passed();
    desktop.write("rules.rhai", &read(&desktop, "rules.rhai").replace("\"score\", 7", "\"score\", 8"));
    desktop.run(&["test", "level.toml"]).failed_with(&["14", "16"]);
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn an_edit_is_played_before_it_is_saved_and_saving_changes_nothing_else() {
    let desktop = Desktop::start();
    let mut play = lay(&desktop, TAPS);
    let before = format!("# Mine\n{} # the map\n", read(&desktop, "level.toml")).replace('\n', "\r\n");
    desktop.write("level.toml", &before);
    let window = Table::find(desktop.open(&mut play), |_| true).window;
    window.keys("F4");
    paint(&window);

    window.keys("F4");
    window.await_title("Probe - Tilewright");
    eventually(|| {
        (read(&desktop, "game.replay").matches(" F ").count() == 1).then_some(()).ok_or("the old map is played".into())
    });
    assert_eq!(read(&desktop, "level.toml"), before);

    window.keys("F4");
    window.await_title("Editing Probe* - Tilewright");
    window.keys("ctrl+s");
    window.await_title("Editing Probe - Tilewright");
    let after = read(&desktop, "level.toml");
    let changed: String =
        after.chars().zip(before.chars()).filter(|(new, old)| new != old).map(|(new, _)| new).collect();
    assert_eq!((changed.as_str(), after.len()), ("F", before.len()));

    window.keys("ctrl+z ctrl+s");
    await_text(&desktop, "level.toml", &before);
    assert_eq!(desktop.stderr(), "");
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn quitting_asks_about_unsaved_work() {
    let desktop = Desktop::start();
    lay(&desktop, TAPS);
    let window = desktop.open(&mut desktop.tilewright(&["edit", "level.toml"]));
    paint(&window);
    window.keys("ctrl+q");
    // The question darkens the board.
    await_colour(&desktop, [0, 255, 0], false);
    assert!(!read(&desktop, "level.toml").contains(" F "));
    window.keys("Return");
    assert!(window.await_exit());
    assert!(read(&desktop, "level.toml").contains(" F "));
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn a_change_on_disk_under_unsaved_work_is_asked_about_and_both_are_kept() {
    let desktop = Desktop::start();
    lay(&desktop, TAPS);
    let window = desktop.open(&mut desktop.tilewright(&["edit", "level.toml"]));
    paint(&window);
    save_by_rename(&desktop, "level.toml", &read(&desktop, "level.toml").replace("Probe", "Theirs"));
    await_colour(&desktop, [0, 255, 0], false);
    window.keys("Return ctrl+s");
    await_text(&desktop, "level.toml", " F ");
    window.keys("ctrl+z");
    window.await_title("Editing Theirs* - Tilewright");
}
