//! Keyboards and desktops unlike the usual.

use crate::desktop::Desktop;
use crate::table::Table;

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn letter_keys_work_in_other_alphabets_and_a_game_keeps_its_own() {
    for (layout, letter) in [("ru", "ы"), ("gr", "σ")] {
        let desktop = Desktop::start();
        let rules = format!(
            r#"button("own", #{{ key: "{letter}" }}); fn on_button(g, name) {{}} fn on_direction(g, way) {{}}"#
        );
        assert!(desktop.program("setxkbmap", &[layout]).status().unwrap().success());
        let table = Table::play(&desktop, &rules);
        // The codes of the keys D, S, A and Z.
        table.window.keys("40 39 38");
        table.expect(&["right", "press own", "left"]);
        table.window.keys("52");
        table.expect(&["right", "press own"]);
        table.window.keys("ctrl+24");
        assert!(table.window.await_exit());
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn a_window_wider_than_any_texture_is_played_on() {
    let desktop = Desktop::start();
    let table = Table::play(&desktop, "fn on_direction(g, way) {}");
    table.window.resize(9000, 300);
    table.window.keys("Right");
    table.expect(&["right"]);
    table.window.keys("ctrl+q");
    assert!(table.window.await_exit(), "{}", desktop.stderr());
}
