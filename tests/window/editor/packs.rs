//! The editor's Tune and Generate buttons, and its view of a pack.

use std::fs;

use super::{BAD, GOLD, GOOD};
use crate::desktop::{Desktop, Pixel, Window, eventually};
use crate::table::{LAST, TAPS, lay};

const CHART_BOTTOM: usize = 266;
const CARDS: [Pixel; 3] = [(90, 350), (255, 350), (420, 350)];
const SMALL: &str = "title = 'Small'\nrules = 'match3'\nsize = [6, 6]\nmoves = 30\n[goals]\ncollect = { red = 9 }\n";

#[track_caller]
fn await_files(desktop: &Desktop, folder: &str, is_wanted: impl Fn(&[String]) -> bool) {
    eventually(|| {
        let files = fs::read_dir(desktop.path(folder)).into_iter().flatten().flatten();
        let mut names = Vec::from_iter(files.map(|file| file.file_name().into_string().unwrap()));
        names.retain(|name| name.starts_with(char::is_numeric));
        names.sort();
        is_wanted(&names).then_some(()).ok_or(format!("the files are {names:?}"))
    });
}

/// Opens `SMALL`, and once it has been rated, the dialog that has these keys.
fn open_dialog<'a>(desktop: &'a Desktop, keys: &str) -> Window<'a> {
    desktop.write("small.toml", SMALL);
    let window = desktop.open(&mut desktop.tilewright(&["edit", "small.toml"]));
    await_green(desktop, true);
    window.keys(keys);
    // The dialog darkens the verdict.
    await_green(desktop, false);
    desktop.await_colour(GOLD, true);
    window
}

#[track_caller]
fn await_green(desktop: &Desktop, is_wanted: bool) {
    eventually(|| {
        let pixels = desktop.screenshot().count(|pixel| pixel == GOOD);
        ((pixels > 10) == is_wanted).then_some(()).ok_or(format!("{pixels} pixels are green"))
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn tune_proposes_what_the_command_does_as_one_step_of_undo() {
    let desktop = Desktop::start();
    let window = open_dialog(&desktop, "ctrl+u");
    window.keys("Return");
    await_green(&desktop, true);
    window.keys("Return");
    window.await_title("Editing Small* - Tilewright");
    window.keys("ctrl+s");
    desktop.write("same.toml", SMALL);
    desktop.run(&["tune", "same.toml", "--write"]).passed();
    assert_ne!(desktop.read("same.toml"), SMALL);
    desktop.await_text("small.toml", &desktop.read("same.toml"));
    window.keys("ctrl+z ctrl+s");
    desktop.await_text("small.toml", SMALL);
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn generate_writes_sound_levels_into_a_folder_of_their_own() {
    let desktop = Desktop::start();
    desktop.write("small-pack/mine.txt", "");
    let window = open_dialog(&desktop, "ctrl+g");
    window.keys("Return");
    await_files(&desktop, "small-pack-2", |names| names.len() >= 2);
    window.keys("ctrl+q");
    assert!(window.await_exit());
    desktop.run(&["check", "small-pack-2"]).passed();
    assert_eq!(desktop.read("small.toml"), SMALL);
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn levels_are_reordered_by_dragging_and_by_keys_and_the_open_one_follows_its_file() {
    let desktop = Desktop::start();
    lay(&desktop, TAPS);
    let level = desktop.read("level.toml");
    fs::remove_file(desktop.path("level.toml")).unwrap();
    for name in ["01-a", "02-b", "03-c"] {
        desktop.write(&format!("{name}.toml"), &level.replace("Probe", &name[3..]));
    }
    let window = desktop.open(&mut desktop.tilewright(&["play", "01-a.toml"]));
    desktop.await_colour(LAST, true);
    window.keys("F4");
    window.await_title("Editing a - Tilewright");
    window.keys("ctrl+p");
    window.drag(&[CARDS[0], CARDS[2]]);
    await_files(&desktop, "", |names| names == ["01-b.toml", "02-c.toml", "03-a.toml"]);
    window.keys("ctrl+z");
    await_files(&desktop, "", |names| names == ["01-a.toml", "02-b.toml", "03-c.toml"]);
    window.keys("ctrl+Right");
    await_files(&desktop, "", |names| names == ["01-b.toml", "02-a.toml", "03-c.toml"]);

    window.keys("Right Return");
    window.await_title("Editing c - Tilewright");
    // The game behind the editor goes on from its file's new name.
    window.keys("Escape");
    window.await_title("a - Tilewright");
    desktop.write("02-a.toml", &level.replace("Probe", "moved"));
    window.await_title("moved - Tilewright");
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn the_curve_falls_from_an_easy_level_to_a_hard_one() {
    let desktop = Desktop::start();
    desktop.write("1.toml", SMALL);
    desktop.write("2.toml", &SMALL.replace("moves = 30", "moves = 1"));
    let window = desktop.open(&mut desktop.tilewright(&["edit", "1.toml"]));
    window.keys("ctrl+p");
    eventually(|| {
        let chart = desktop.screenshot().above(CHART_BOTTOM);
        let (easy, hard) = chart.centre_of(GOOD).zip(chart.centre_of(BAD)).ok_or("a level is not on the curve")?;
        (easy.0 < hard.0 && easy.1 + 80.0 < hard.1).then_some(()).ok_or(format!("they are at {easy:?} and {hard:?}"))
    });
}
