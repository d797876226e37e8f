//! A game's folder in the window, as its author and as a player have it.

use crate::bench::files_in;
use crate::desktop::{Desktop, eventually};

const MANIFEST: &str = "title = 'Depot'\nplayer.unlock = 'in-order'\n[theme.colours]\ntext = '#00ff00'";

fn lay(desktop: &Desktop) {
    desktop.write("depot/tilewright.toml", MANIFEST);
    for name in ["First", "Second"] {
        desktop.write(&format!("depot/{name}.toml"), "rules = 'sokoban'\nmap = '@$.'");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn saving_a_games_file_changes_its_menu_and_its_board() {
    let desktop = Desktop::start();
    lay(&desktop);
    let window = desktop.open(&mut desktop.tilewright(&["play", "depot"]));
    window.await_title("Depot");
    desktop.await_colour([0, 255, 0], true);
    desktop.write("depot/tilewright.toml", &MANIFEST.replace("Depot", "Yard").replace("00ff00", "00ffff"));
    window.await_title("Yard");
    desktop.await_colour([0, 255, 255], true);

    window.keys("Return");
    window.await_title("First - Yard");
    desktop.write("depot/pack.toml", "theme.colours.text = '#ff00ff'");
    desktop.await_colour([255, 0, 255], true);
}

#[test]
#[ignore = "needs Xvfb and xdotool; run with --ignored"]
fn an_exported_program_plays_with_the_sources_gone_and_has_no_editor() {
    let desktop = Desktop::start();
    lay(&desktop);
    desktop.run(&["export", "depot/First.toml", "-o", "out"]).passed();
    std::fs::remove_dir_all(desktop.path("depot")).unwrap();
    let window = desktop.open(&mut desktop.program(desktop.path("out/first").to_str().unwrap(), &[]));
    window.await_title("First - First");
    desktop.await_colour([0, 255, 0], true);
    window.keys("F4 Right");
    eventually(|| {
        let games =
            Some(desktop.path("data/tilewright/games")).filter(|games| games.exists()).ok_or("nothing is saved")?;
        let progress = std::fs::read_to_string(files_in(games)[0].join("progress.json")).unwrap_or_default();
        progress.contains("\"stars\": 3").then_some(()).ok_or(progress)
    });
}
