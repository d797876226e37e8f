//! What goes wrong is said clearly, and takes nothing else down with it.

use crate::bench::{BINARY, Bench, Ran};
use crate::desktop::{Desktop, eventually};
use crate::table::{Table, lay, recorded};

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
        let actions = recorded(&desktop)?;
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
    Ran::from(command.output().unwrap()).failed_with(&["mesa-vulkan-drivers"]);
}

#[test]
fn with_no_display_and_no_terminal_it_says_so() {
    let bench = Bench::new();
    let mut command = bench.command(BINARY);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    Ran::from(command.output().unwrap()).failed_with(&["no display"]);
}

#[test]
fn a_recording_that_cannot_be_written_is_an_error_before_play() {
    Bench::new().run_line("play match3 --record missing/game.replay").failed_with(&["cannot write"]);
}
