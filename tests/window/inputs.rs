//! Every kind of input, by pointer and by keyboard, does what it should.

use crate::desktop::Desktop;
use crate::table::{TAPS, Table, lay};

const SWAPS: &str = "swaps(#{ must_match: false });";

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn tiles_swap_by_drag_by_two_clicks_and_by_keyboard() {
    let desktop = Desktop::start();
    let table = Table::play(&desktop, SWAPS);
    table.window.drag(&[table.at(1, 1), table.at(2, 1)]);
    table.window.click(table.at(3, 2));
    table.window.click(table.at(3, 1));
    table.keys_from_corner("Down Down Return Down");
    table.expect(&["swap 1,1 2,1", "swap 3,2 3,1", "swap 0,2 0,3"]);

    table.window.keys("z");
    table.expect(&["swap 1,1 2,1", "swap 3,2 3,1"]);
    desktop.run(&["replay", "game.replay"]).passed();
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn a_drag_swaps_once_after_a_third_of_a_cell_however_far_it_goes() {
    let desktop = Desktop::start();
    let table = Table::play(&desktop, SWAPS);
    table.window.drag(&[table.at(0, 1), table.at(4, 1), table.at(4, 2)]);
    table.window.drag(&[table.at(1, 3), table.at(1.4, 3)]);
    table.window.drag(&[table.at(3, 0), table.at(3, 0.25)]);
    table.window.drag(&[table.at(1, 0), table.at(2, 0)]);
    table.expect(&["swap 0,1 1,1", "swap 1,3 2,3", "swap 1,0 2,0"]);
}

/// Clicks just inside the corners of cells, where a small error would pick a neighbour.
fn taps_land_in_their_cells(table: &Table) {
    for (x, y) in [(-0.44, -0.44), (0.56, 1.44), (3.44, 1.56), (4.44, 3.44)] {
        table.window.click(table.at(x, y));
    }
    table.expect(&["tap 0,0", "tap 1,1", "tap 3,2", "tap 4,3"]);
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn the_cell_under_the_pointer_is_picked_after_a_resize() {
    let desktop = Desktop::start();
    let table = Table::play(&desktop, "fn on_tap(g, at) {}");
    let large = table.pitch;
    table.window.resize(431, 617);
    taps_land_in_their_cells(&Table::find(table.window, |pitch| pitch < 0.8 * large));
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn the_cell_under_the_pointer_is_picked_at_another_density() {
    let desktop = Desktop::start();
    let window = desktop.open(lay(&desktop, "fn on_tap(g, at) {}").env("WINIT_X11_SCALE_FACTOR", "1.75"));
    window.await_title("Probe - Tilewright");
    window.resize(640, 480);
    taps_land_in_their_cells(&Table::find(window, |pitch| pitch < 480.0 / 4.0));
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn taps_and_secondary_taps() {
    let desktop = Desktop::start();
    let table = Table::play(&desktop, "fn on_tap(g, at) {} fn on_alt_tap(g, at) {}");
    table.window.click(table.at(2, 1));
    table.window.right_click(table.at(3, 2));
    table.keys_from_corner("Right space Down x");
    table.expect(&["tap 2,1", "alt 3,2", "tap 1,0", "alt 1,1"]);
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn directions_by_arrows_letters_and_swipes() {
    let desktop = Desktop::start();
    let table = Table::play(&desktop, "fn on_direction(g, way) {}");
    table.window.keys("Left Up d s");
    table.window.drag(&[table.at(2, 3), table.at(2, 0)]);
    table.window.drag(&[table.at(1, 1), table.at(3, 1)]);
    table.expect(&["left", "up", "right", "down", "up", "right"]);
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn dragged_paths() {
    let desktop = Desktop::start();
    let table = Table::play(&desktop, "fn on_path(g, cells) {}");
    table.window.drag(&[table.at(1, 1), table.at(3, 1), table.at(3, 2)]);
    table.keys_from_corner("space Right Down space");
    table.expect(&["path 1,1 2,1 3,1 3,2", "path 0,0 1,0 1,1"]);
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn shifts_of_rows_and_columns() {
    let desktop = Desktop::start();
    let table = Table::play(&desktop, "shifts(#{ must_match: false });");
    table.window.drag(&[table.at(1, 2), table.at(3, 2)]);
    table.keys_from_corner("space Down space");
    table.expect(&["shift row 2 2", "shift column 0 1"]);
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn a_button_of_the_script() {
    let desktop = Desktop::start();
    let rules = r#"tile("badge", #{ sprite: "badge.svg" }); button("go", #{ key: "g", tile: "badge" }); fn on_button(g, name) {}"#;
    desktop.write(
        "badge.svg",
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1" fill="blue"/></svg>"#,
    );
    let table = Table::play(&desktop, rules);
    let (x, y) = desktop.screenshot().centre_of([0, 0, 255]).expect("the button shows its tile");
    table.window.click((x as i32, y as i32));
    table.window.keys("g");
    table.expect(&["press go", "press go"]);
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn one_key_saves_the_game_as_a_test_that_passes() {
    let desktop = Desktop::start();
    let table = Table::play(&desktop, TAPS);
    let before = desktop.read("level.toml");
    table.keys_from_corner("space Down space F6");
    desktop.await_text(
        "level.toml",
        "actions = \"tap 0,0; tap 0,1\"\noutcome = \"playing\"\nmoves = 2\ncounters = { score = 14 }",
    );
    assert!(desktop.read("level.toml").starts_with(&before));

    desktop.run(&["test", "level.toml"]).passed();
    desktop.write("rules.rhai", &desktop.read("rules.rhai").replace("\"score\", 7", "\"score\", 8"));
    desktop.run(&["test", "level.toml"]).failed_with(&["14", "16"]);
}

/// The usual table, with room between its two marked corners and a plank of two cells at 1,1.
fn table_with_room<'a>(desktop: &'a Desktop, rules: &str) -> Table<'a> {
    let mut command = lay(desktop, &format!(r#"tile("plank", #{{ key: "P", piece: true }}); {rules}"#));
    desktop.write("level.toml", "title = 'Probe'\nrules = 'rules.rhai'\nmap = ['F....', '.PP..', '.....', '....L']");
    Table::find(desktop.open(&mut command), |_| true)
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn a_piece_moves_by_drag_by_two_clicks_and_by_keyboard() {
    let desktop = Desktop::start();
    let table = table_with_room(&desktop, r#"drags(#{ along: "length" });"#);
    table.window.drag(&[table.at(1, 1), table.at(4, 2)]);
    table.expect(&["drag 1,1 3,1"]);
    table.window.click(table.at(4, 1));
    table.window.click(table.at(0, 1));
    table.keys_from_corner("Down space Right space");
    table.expect(&["drag 1,1 3,1", "drag 4,1 1,1", "drag 0,1 1,1"]);
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn a_tile_comes_from_a_tray_by_drag_by_two_clicks_and_by_keyboard() {
    let desktop = Desktop::start();
    desktop.write(
        "badge.svg",
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1" fill="blue"/></svg>"#,
    );
    let rules = r#"tile("badge", #{ sprite: "badge.svg", refill_weight: 1 }); tray("hand", 1, #{ refill: "always" });"#;
    let table = table_with_room(&desktop, rules);
    let (x, y) = desktop.screenshot().centre_of([0, 0, 255]).expect("the tray shows its tile");
    let slot = (x as i32, y as i32);
    table.window.drag(&[slot, table.at(1, 1)]);
    table.window.drag(&[slot, table.at(3, 2)]);
    table.window.click(slot);
    table.window.click(table.at(0, 3));
    table.window.click(table.at(2, 0));
    table.window.keys("1 Right space");
    table.expect(&["drop hand 0 3,2", "drop hand 0 0,3", "drop hand 0 3,0"]);
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn a_stroke_of_either_button_is_one_step_to_undo() {
    let desktop = Desktop::start();
    let table = Table::play(&desktop, "paints(#{ alike: false }); fn on_tap(g, at) {} fn on_alt_tap(g, at) {}");
    table.window.drag(&[table.at(1, 1), table.at(3, 1)]);
    table.window.drag_with(3, &[table.at(0, 2), table.at(1, 2), table.at(1, 3)]);
    table.keys_from_corner("v Right space");
    table.expect(&["paint 1,1 2,1 3,1", "alt_paint 0,2 1,2 1,3", "paint 0,0 1,0"]);
    table.window.keys("z z");
    table.expect(&["paint 1,1 2,1 3,1"]);
}
