//! The editor: painting, playing the draft, and never losing work.

mod packs;
mod tools;

use crate::desktop::{Desktop, Pixel, Window, eventually};
use crate::screen::Rgb;
use crate::table::{LAST, TAPS, Table, lay};

/// The editor's own colours.
const GOOD: Rgb = [0x3d, 0xdc, 0x97];
const GOLD: Rgb = [0xff, 0xc5, 0x3d];
const BAD: Rgb = [0xff, 0x5d, 0x73];
/// Well inside the editor's board, in a window of the size at which it opens.
const ON_THE_BOARD: Pixel = (470, 330);

/// Paints one cell with the script's first tile, as soon as the editor has a board.
fn paint(window: &Window) {
    window.await_title("Editing Probe - Tilewright");
    window.desktop.await_colour(LAST, true);
    window.click(ON_THE_BOARD);
    window.await_title("Editing Probe* - Tilewright");
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn an_edit_is_played_before_it_is_saved_and_saving_changes_nothing_else() {
    let desktop = Desktop::start();
    let mut play = lay(&desktop, TAPS);
    let before = format!("# Mine\n{} # the map\n", desktop.read("level.toml")).replace('\n', "\r\n");
    desktop.write("level.toml", &before);
    let window = Table::find(desktop.open(&mut play), |_| true).window;
    window.keys("F4");
    paint(&window);

    window.keys("F4");
    window.await_title("Probe - Tilewright");
    eventually(|| {
        (desktop.read("game.replay").matches(" F ").count() == 1).then_some(()).ok_or("the old map is played".into())
    });
    assert_eq!(desktop.read("level.toml"), before);

    window.keys("F4");
    window.await_title("Editing Probe* - Tilewright");
    window.keys("ctrl+s");
    window.await_title("Editing Probe - Tilewright");
    let after = desktop.read("level.toml");
    let changed: String =
        after.chars().zip(before.chars()).filter(|(new, old)| new != old).map(|(new, _)| new).collect();
    assert_eq!((changed.as_str(), after.len()), ("F", before.len()));

    window.keys("ctrl+z ctrl+s");
    desktop.await_text("level.toml", &before);
    assert_eq!(desktop.stderr(), "");
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn work_that_a_crash_leaves_unsaved_is_offered_at_the_next_start() {
    const COPY: &str = "data/tilewright/unsaved-1.json";
    let desktop = Desktop::start();
    lay(&desktop, TAPS);
    let window = desktop.open(&mut desktop.tilewright(&["edit", "level.toml"]));
    paint(&window);
    desktop.await_text(COPY, " F ");
    drop(window);

    let window = desktop.open(&mut desktop.tilewright(&[]));
    window.await_title("Editing Probe* - Tilewright");
    desktop.await_colour(GOLD, true);
    window.keys("Return");
    desktop.await_colour(LAST, true);
    window.keys("ctrl+s");
    desktop.await_text("level.toml", " F ");
    eventually(|| desktop.read(COPY).is_empty().then_some(()).ok_or("the copy is still there".into()));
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
    desktop.await_colour(LAST, false);
    assert!(!desktop.read("level.toml").contains(" F "));
    window.keys("Return");
    assert!(window.await_exit());
    assert!(desktop.read("level.toml").contains(" F "));
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn a_change_on_disk_under_unsaved_work_is_asked_about_and_both_are_kept() {
    let desktop = Desktop::start();
    lay(&desktop, TAPS);
    let window = desktop.open(&mut desktop.tilewright(&["edit", "level.toml"]));
    paint(&window);
    desktop.save_by_rename("level.toml", &desktop.read("level.toml").replace("Probe", "Theirs"));
    desktop.await_colour(LAST, false);
    window.keys("Return ctrl+s");
    desktop.await_text("level.toml", " F ");
    window.keys("ctrl+z");
    window.await_title("Editing Theirs* - Tilewright");
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn painting_a_new_level_leaves_its_comments_under_their_own_table() {
    let desktop = Desktop::start();
    desktop.run(&["new", "level", "a", "--rules", "saga"]).passed();
    let before = desktop.read("a.toml");
    let window = desktop.open(&mut desktop.tilewright(&["edit", "a.toml"]));
    // The first brush is a blocker, for which the script has no character.
    eventually(|| {
        window.click(ON_THE_BOARD);
        window.title().filter(|title| title.contains('*')).ok_or("nothing is painted".into())
    });
    window.keys("ctrl+s");
    desktop.await_text("a.toml", "[legend]");
    let params = &before[before.find("[params]\n# ").unwrap()..];
    assert!(desktop.read("a.toml").contains(&format!("{params}\n[legend]\n")), "{}", desktop.read("a.toml"));
}
