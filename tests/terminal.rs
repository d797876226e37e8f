//! Playing in a terminal.

#[path = "common/bench.rs"]
mod bench;

use std::io::{Read, Write};
use std::process::Stdio;

use bench::{BINARY, Bench};

const CORRIDOR: &str = "title = 'Corridor'\nrules = 'sokoban'\nmap = '@-$.'";

/// Runs the program on a terminal, typing each text once its cue has been shown. Gives all that was shown.
fn converse(bench: &Bench, arguments: &str, turns: &[(&str, &str)]) -> String {
    let mut script = bench.command("timeout");
    script.args(["120", "script", "-qefc", &format!("'{BINARY}' --terminal {arguments}"), "/dev/null"]);
    script.env_remove("NO_COLOR");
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
    let bench = Bench::new().with("own.toml", CORRIDOR);
    let shown = converse(&bench, "play own.toml --record game", &[("Corridor", "\x1b[Cd"), ("You won", "q")]);
    assert!(shown.contains("\x1b[38;"), "it is in colour");
    assert!(shown.trim_end().ends_with("\x1b[?1049l"), "it leaves the alternate screen");
    assert_eq!(bench.run_line("replay game --json").passed().json()["outcome"], "won");
}

#[test]
#[ignore = "needs `script` from util-linux, for a terminal"]
fn the_list_leads_to_a_level_and_back() {
    converse(&Bench::new(), "", &[("Enter: play", "\r"), ("Z: undo", "\x1b"), ("Enter: play", "\x03")]);
}

#[test]
#[ignore = "needs `script` from util-linux, for a terminal"]
fn a_look_at_a_level_keeps_the_game_in_hand() {
    let bench = Bench::new().with("own.toml", CORRIDOR);
    converse(&bench, "play own.toml", &[("Corridor", "dq")]);
    converse(&bench, "play own.toml", &[("Corridor", "q")]);
    converse(&bench, "", &[("C continues Corridor", "c"), ("Z: undo", "d"), ("You won", "q")]);
}

#[test]
fn with_no_terminal_it_says_so() {
    Bench::new().run_line("play match3 --terminal").failed_with(&["terminal"]);
}
