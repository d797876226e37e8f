//! Playing in a terminal.

#[path = "common/bench.rs"]
mod bench;

use std::io::{Read, Write};
use std::process::{Child, Stdio};

use bench::{BINARY, Bench};

const CORRIDOR: &str = "title = 'Corridor'\nrules = 'sokoban'\nmap = '@-$.'";

const LEAVE_ALTERNATE_SCREEN: &str = "\x1b[?1049l";

/// The program on a terminal. Its process id is in the bench's file `pid`.
struct Terminal {
    script: Child,
    shown: Vec<u8>,
}

impl Terminal {
    fn open(bench: &Bench, arguments: &str) -> Self {
        let line = format!("echo $$ > pid; exec '{BINARY}' --terminal {arguments}");
        let mut script = bench.command("timeout");
        script.args(["120", "script", "-qefc", &line, "/dev/null"]).env_remove("NO_COLOR").env("SHELL", "/bin/sh");
        Self { script: script.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap(), shown: Vec::new() }
    }

    fn wait_for(&mut self, cue: &str) {
        let (since, mut chunk) = (self.shown.len(), [0; 4096]);
        while !String::from_utf8_lossy(&self.shown[since..]).contains(cue) {
            let count = self.script.stdout.as_mut().unwrap().read(&mut chunk).unwrap();
            assert!(count > 0, "`{cue}` never came:\n{}", String::from_utf8_lossy(&self.shown));
            self.shown.extend(&chunk[..count]);
        }
    }

    /// Waits for a clean end, and gives all that was shown.
    fn end(mut self) -> String {
        self.script.stdout.as_mut().unwrap().read_to_end(&mut self.shown).unwrap();
        assert!(self.script.wait().unwrap().success());
        String::from_utf8_lossy(&self.shown).into_owned()
    }
}

/// Types each text once its cue has been shown.
fn converse(bench: &Bench, arguments: &str, turns: &[(&str, &str)]) -> String {
    let mut terminal = Terminal::open(bench, arguments);
    for (cue, keys) in turns {
        terminal.wait_for(cue);
        terminal.script.stdin.as_mut().unwrap().write_all(keys.as_bytes()).unwrap();
    }
    terminal.end()
}

#[test]
#[ignore = "needs `script` from util-linux, for a terminal"]
fn a_level_is_won_by_keys_and_the_terminal_is_given_back() {
    let bench = Bench::new().with("own.toml", CORRIDOR);
    let shown = converse(&bench, "play own.toml --record game", &[("Corridor", "\x1b[Cd"), ("You won", "q")]);
    assert!(shown.contains("\x1b[38;"), "it is in colour");
    assert!(shown.trim_end().ends_with(LEAVE_ALTERNATE_SCREEN));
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
#[ignore = "needs `script` from util-linux, for a terminal"]
fn a_signal_to_end_gives_the_terminal_back() {
    for (arguments, cue, signal) in [("play own.toml", "Corridor", "TERM"), ("", "Enter: play", "INT")] {
        let bench = Bench::new().with("own.toml", CORRIDOR);
        let mut terminal = Terminal::open(&bench, arguments);
        terminal.wait_for(cue);
        // A wrapper may pass on a signal that has already come. The program may be gone by the second.
        let twice = format!("kill -{signal} $(cat pid) || exit; sleep 0.02; kill -{signal} $(cat pid) || true");
        assert!(bench.command("sh").args(["-c", &twice]).status().unwrap().success());
        assert!(terminal.end().trim_end().ends_with(LEAVE_ALTERNATE_SCREEN), "{signal}");
    }
}

#[test]
#[ignore = "needs `script` from util-linux, for a terminal"]
fn keys_typed_just_before_quitting_reach_the_recording_and_the_best_score() {
    let bench = Bench::new();
    let keys = format!("{}q", "asds".repeat(4));
    converse(&bench, "play endless/03-beyond-2048 --seed 1 --record game", &[("Beyond 2048", &keys)]);
    let actions = "left; down; right; down;".repeat(4);
    let played = bench.run(&["run", "endless/03-beyond-2048", "--seed", "1", "--actions", &actions, "--json"]).json();
    assert_eq!(bench.run_line("replay game --json").passed().json()["board"], played["board"]);
    let progress: serde_json::Value = serde_json::from_str(&bench.read("data/tilewright/progress.json")).unwrap();
    assert_eq!(progress["levels"]["bundled:levels/endless/03-beyond-2048.toml"]["score"], played["counters"]["score"]);
}

#[test]
#[ignore = "needs `script` from util-linux, for a terminal"]
fn a_hint_is_shown_and_so_is_a_change_to_a_saved_games_level() {
    let bench = Bench::new().with("own.toml", CORRIDOR);
    converse(&bench, "play own.toml", &[("Corridor", "dh"), ("Hint: Move right", "q")]);
    bench.write("own.toml", CORRIDOR.replace("$.", "$--."));
    converse(&bench, "", &[("C continues Corridor", "c"), ("earns no stars", "d"), ("You won", "q")]);
    assert!(!bench.path("data/tilewright/progress.json").exists());
}

#[test]
#[ignore = "needs `script` from util-linux, for a terminal"]
fn a_scripts_reason_is_shown_with_its_hint() {
    let script = r#"grid(2, 1); tile("a", #{ weight: 1 }); guide(#{ hint: "advice" }); fn on_tap(g, at) {}
        fn advice(g) { #{ action: "tap 1,0", why: "Only this one is left." } }"#;
    let bench = Bench::new().with("own.rhai", script);
    let shown = converse(&bench, "play own.rhai", &[("Z: undo", "h"), ("Only this one is left.", "q")]);
    assert!(shown.contains("Hint: Play the marked cell"));
}

#[test]
fn with_no_terminal_it_says_so() {
    Bench::new().run_line("play match3 --terminal").failed_with(&["terminal"]);
}

#[test]
#[ignore = "needs `script` from util-linux, for a terminal"]
fn a_game_has_its_own_list_words_and_locks() {
    let manifest =
        "title = 'Lager'\nplayer.unlock = 'in-order'\nwords = { locked = 'Gesperrt', terminal_won = 'Gewonnen' }";
    let bench =
        Bench::new().with("game/tilewright.toml", manifest).with("game/a.toml", CORRIDOR).with("game/b.toml", CORRIDOR);
    let turns = [
        ("Lager", "s\r"),
        ("Gesperrt", "w\r"),
        ("Z: undo", "dd"),
        ("Gewonnen", "\r"),
        ("Lager", "\r"),
        ("Z: undo", "q"),
    ];
    converse(&bench, "play game", &turns);
}

#[test]
#[ignore = "needs `script` from util-linux, for a terminal"]
fn pieces_are_dragged_and_dropped_by_keys() {
    let tray = r#"grid(2, 1); tile("pair", #{ shape: ["XX"], refill_weight: 1 }); tray("hand", 1, #{ refill: "always" });
                  fn is_won(g) { g.count("") == 0 }"#;
    let bench = Bench::new()
        .with("park.toml", "title = 'Park'\nrules = 'parking'\nmap = 'AA..'")
        .with("tray.toml", "title = 'Tray'\nrules = 'tray.rhai'")
        .with("tray.rhai", tray);
    converse(&bench, "play park.toml", &[("Park", "aaa dd "), ("You won", "q")]);
    converse(&bench, "play tray.toml", &[("Tray", "1 "), ("You won", "q")]);
}

#[test]
#[ignore = "needs `script` from util-linux, for a terminal"]
fn digits_are_typed_and_a_hint_gives_its_reason() {
    let level = "title = 'Tiny'\nrules = 'sudoku'\nparams = { box_width = 2, box_height = 1 }\nmap = ['12', '.1']";
    let bench = Bench::new().with("own.toml", level);
    converse(&bench, "play own.toml", &[("Tiny", "h"), ("so put 2 here", "2"), ("You won", "q")]);
}

#[test]
#[ignore = "needs `script` from util-linux, for a terminal"]
fn terrain_is_drawn_and_a_hint_is_in_words() {
    let level = "rules = 'saga'\nsize = [5, 5]\nwalls = ['1,1 2,1']\nconveyors = ['3,4 1,4']\nportals = ['0,4 4,0']";
    let turns = [("Z: undo", "h"), ("Hint: Swap the marked tiles", "q")];
    let shown = converse(&Bench::new().with("own.toml", level), "play own.toml", &turns);
    assert!(['«', '◎', '┃'].iter().all(|&sign| shown.matches(sign).count() > 1), "{shown}");
}
