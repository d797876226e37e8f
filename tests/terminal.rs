//! Playing in a terminal.

use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

const PROGRAM: &str = env!("CARGO_BIN_EXE_tilewright");

/// Runs the program on a terminal, typing each text once its cue has been shown. Gives all that was shown.
fn converse(folder: &Path, arguments: &str, turns: &[(&str, &str)]) -> String {
    let mut script = Command::new("timeout");
    script.args(["120", "script", "-qefc", &format!("'{PROGRAM}' --terminal {arguments}"), "/dev/null"]);
    script.current_dir(folder).env("XDG_DATA_HOME", folder).env_remove("NO_COLOR");
    let mut child = script.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut keyboard, mut screen) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (mut shown, mut chunk) = (Vec::new(), [0; 4096]);
    for (cue, keys) in turns {
        let since = shown.len();
        while !String::from_utf8_lossy(&shown[since..]).contains(cue) {
            let count = screen.read(&mut chunk).unwrap();
            assert!(count > 0, "`{cue}` never came:\n{}", String::from_utf8_lossy(&shown));
            shown.extend(&chunk[..count]);
        }
        keyboard.write_all(keys.as_bytes()).unwrap();
    }
    screen.read_to_end(&mut shown).unwrap();
    assert!(child.wait().unwrap().success());
    String::from_utf8_lossy(&shown).into_owned()
}

#[test]
#[ignore = "needs `script` from util-linux, for a terminal"]
fn a_level_is_won_by_keys_and_the_terminal_is_given_back() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("own.toml"), "title = 'Corridor'\nrules = 'sokoban'\nmap = '@-$.'").unwrap();
    let shown = converse(folder.path(), "play own.toml --record game", &[("Corridor", "\x1b[Cd"), ("You won", "q")]);
    assert!(shown.contains("\x1b[38;"), "it is in colour");
    assert!(shown.trim_end().ends_with("\x1b[?1049l"), "it leaves the alternate screen");
    let replayed =
        Command::new(PROGRAM).args(["replay", "game", "--json"]).current_dir(folder.path()).output().unwrap();
    assert!(String::from_utf8_lossy(&replayed.stdout).contains(r#""outcome":"won""#));
}

#[test]
#[ignore = "needs `script` from util-linux, for a terminal"]
fn the_list_leads_to_a_level_and_back() {
    let folder = tempfile::tempdir().unwrap();
    converse(folder.path(), "", &[("Enter: play", "\r"), ("Z: undo", "\x1b"), ("Enter: play", "\x03")]);
}

#[test]
#[ignore = "needs `script` from util-linux, for a terminal"]
fn a_look_at_a_level_keeps_the_game_in_hand() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("own.toml"), "title = 'Corridor'\nrules = 'sokoban'\nmap = '@-$.'").unwrap();
    converse(folder.path(), "play own.toml", &[("Corridor", "dq")]);
    converse(folder.path(), "play own.toml", &[("Corridor", "q")]);
    converse(folder.path(), "", &[("C continues Corridor", "c"), ("Z: undo", "d"), ("You won", "q")]);
}

#[test]
fn with_no_terminal_it_says_so() {
    let output = Command::new(PROGRAM).args(["play", "match3", "--terminal"]).stdin(Stdio::null()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("terminal"));
}
