//! What goes wrong is said clearly, and takes nothing else down with it.

use std::process::Command;

use crate::desktop::{Desktop, eventually};
use crate::table::{Table, lay};

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn a_failing_or_runaway_hook_leaves_the_window_open_and_the_game_as_it_was() {
    let desktop = Desktop::start();
    let rules = r#"fn on_tap(g, at) { if at.x == 1 { throw "oh dear"; } while at.x == 2 {} }"#;
    let table = Table::play(&desktop, rules);
    // Each fault is followed by a sound move, which shows that the window is still listening.
    table.keys_from_corner("Right space");
    table.keys_from_corner("space");
    table.expect(&["tap 0,0"]);
    table.keys_from_corner("Right Right space");
    eventually(|| {
        table.keys_from_corner("Down space");
        let actions = crate::table::recorded(&desktop)?;
        assert!(!actions.iter().any(|action| action == "tap 2,0"));
        actions.iter().any(|action| action == "tap 0,1").then_some(()).ok_or(format!("only {actions:?} were played"))
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn quitting_succeeds_and_nothing_was_printed() {
    let desktop = Desktop::start();
    let table = Table::play(&desktop, "fn on_direction(g, way) {}");
    table.window.keys("Right");
    table.expect(&["right"]);
    table.window.keys("ctrl+q");
    assert!(table.window.await_exit());
    assert_eq!(desktop.stderr(), "");
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn with_no_graphics_driver_it_says_what_to_install() {
    let desktop = Desktop::start();
    let mut command = lay(&desktop, "fn on_tap(g, at) {}");
    for drivers in ["VK_DRIVER_FILES", "VK_ICD_FILENAMES", "__EGL_VENDOR_LIBRARY_FILENAMES"] {
        command.env(drivers, desktop.path("none.json"));
    }
    assert_fails_with(&mut command, "mesa-vulkan-drivers");
}

#[test]
fn with_no_display_and_no_terminal_it_says_so() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilewright"));
    assert_fails_with(
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET"),
        "no display",
    );
}

#[test]
fn a_recording_that_cannot_be_written_is_an_error_before_play() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilewright"));
    command.args(["play", "match3", "--record"]).arg(folder.path().join("missing").join("game.replay"));
    assert_fails_with(&mut command, "cannot write");
}

#[track_caller]
fn assert_fails_with(command: &mut Command, words: &str) {
    let output = command.output().unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{complaint}");
    assert!(complaint.contains(words), "{complaint}");
}
