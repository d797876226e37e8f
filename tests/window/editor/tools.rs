//! The editor's tools, its boards and the clipboard.

use super::BAD;
use crate::desktop::{Desktop, Pixel, eventually};
use crate::table::{LAST, PALETTE_EDGE, TAPS, Table, lay};

const BOARDS_MENU: Pixel = (280, 80);
const ADD_A_COPY: Pixel = (300, 146);

fn edit<'a>(desktop: &'a Desktop, file: &str) -> Table<'a> {
    Table::in_editor(desktop.open(&mut desktop.tilewright(&["edit", file])))
}

#[track_caller]
fn save(table: &Table, wanted: &str) {
    table.window.keys("ctrl+s");
    table.window.desktop.await_text("level.toml", wanted);
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn a_stroke_is_mirrored_and_a_selection_is_moved_and_flipped() {
    let desktop = Desktop::start();
    lay(&desktop, TAPS);
    let table = edit(&desktop, "level.toml");
    table.window.keys("m");
    table.window.drag(&[table.at(0, 1), table.at(0, 2), table.at(1, 2)]);
    save(&table, "F R B R B\nF B R B F\nF F B F F\nR B R B L");

    table.window.keys("ctrl+z s");
    table.window.drag(&[table.at(0, 0), table.at(1, 0)]);
    table.window.drag(&[table.at(0, 0), table.at(2, 2), table.at(2, 1)]);
    table.window.keys("h");
    save(&table, ". . B R B\nR B R F R\nB R B R B\nR B R B L");
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn conveyors_gravity_and_a_second_board_are_drawn() {
    let desktop = Desktop::start();
    lay(&desktop, &format!("gravity(\"down\");\n{TAPS}"));
    desktop.write("level.toml", &format!("{}\n[goals]\nscore = 70\n", desktop.read("level.toml")));
    let table = edit(&desktop, "level.toml");
    table.window.keys("y");
    table.window.drag(&[table.at(1, 1), table.at(3, 1), table.at(3, 2)]);
    save(&table, r#"conveyors = ["1,1 3,1 3,2"]"#);

    table.window.click(BOARDS_MENU);
    table.window.click(ADD_A_COPY);
    table.window.keys("g");
    table.window.drag(&[table.at(0, 3), table.at(2, 3)]);
    table.window.keys("Prior b");
    table.window.click(table.at(2, 0));
    save(&table, "F R F R B");
    let level: toml::Table = desktop.read("level.toml").parse().unwrap();
    let second = &level["board"][0];
    assert!(second["map"].as_str().unwrap().starts_with("F R B R B"));
    assert!(second["gravity"].as_str().unwrap().ends_with("> > > . .\n") && !level.contains_key("gravity"));
    assert_eq!(second["conveyors"], level["conveyors"]);
    desktop.run(&["check", "level.toml"]).passed();
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn cells_and_text_are_pasted_from_another_process() {
    let desktop = Desktop::start();
    lay(&desktop, TAPS);
    desktop.write("other.toml", &desktop.read("level.toml"));
    let other = edit(&desktop, "other.toml");
    other.window.keys("s");
    other.window.drag(&[other.at(3, 3), other.at(4, 3)]);
    // Once the cut shows in the title, the clipboard has it.
    other.window.keys("ctrl+x");
    other.window.await_title("Editing Probe* - Tilewright");

    let table = edit(&desktop, "level.toml");
    table.window.click(table.at(1, 1));
    table.window.keys("ctrl+v");
    save(&table, "F R B R B\nR B L B R\n");
    table.window.keys("ctrl+t");
    table.window.click(table.at(2, 2));
    table.window.keys("ctrl+a ctrl+v");
    save(&table, "map = '''\nB L\n'''");
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn the_board_stays_where_it_is_when_an_error_appears() {
    let desktop = Desktop::start();
    lay(&desktop, TAPS);
    let _table = edit(&desktop, "level.toml");
    let screen = || desktop.screenshot().without_left(PALETTE_EDGE);
    let before = screen().centre_of(LAST);
    desktop.write("level.toml", &format!("moves = 'many'\n{}", desktop.read("level.toml")));
    eventually(|| (screen().count(|pixel| pixel == BAD) > 20).then_some(()).ok_or("no error is shown".into()));
    assert_eq!(screen().centre_of(LAST), before);
}
