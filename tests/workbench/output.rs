//! No file upsets a terminal, and no reader of the output upsets the program.

use std::process::Stdio;

use crate::bench::{BINARY, Bench};

#[test]
fn control_characters_never_reach_the_terminal() {
    let bench = Bench::new();
    let script = "// \x1b[2J\ngrid(1, 1); tile(\"\\x1b[2J\", #{ weight: 1 }); counter(\"\\x07\", 0); param(\"p\", \"\\x9b\", \"\\x1b[2J\");
        fn on_tap(g, at) { print(\"\\x1b[2J\"); g.say(\"\\x1b[2J\"); g.add(\"\\x07\", 1); if g.moves > 1 { throw \"\\x1b[2J\"; } }";
    bench.write("game.rhai", script).write("level.toml", "rules = 'game.rhai'\ntitle = \"\\e[2J\"");
    bench.write("bad.toml", "rules = 'game.rhai'\n\"\\e[2J\" = 1 # \u{9b}2J\n").write("raw.toml", "title = '\x1b[2J'");
    let commands = [
        "run level.toml --trace --actions tap\t0,0",
        "check .",
        "check . --json",
        "run level.toml --json",
        "render level.toml -o \x1b[2J.png",
        "test .",
        "describe game.rhai",
        "run level.toml --actions \x1b[2J",
    ];
    for command in commands {
        let ran = bench.run(&command.split(' ').collect::<Vec<_>>());
        let printed = ran.out + ran.err.as_str();
        assert!(
            !printed.is_empty() && !printed.contains(|c: char| c.is_control() && c != '\n'),
            "{command}: {printed:?}"
        );
    }
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let bench = Bench::new();
    bench.write("bad.toml", "titel = 1").write("game.rhai", "grid(1, 1); tile(\"a\", #{ weight: 1 }); print(1);");
    let commands = [
        ("run game.rhai --trace", 0),
        ("list", 0),
        ("schema", 0),
        ("describe saga", 0),
        ("completions bash", 0),
        ("check bad.toml", 1),
    ];
    for (command, status) in commands {
        let closed = || Stdio::from(std::io::pipe().unwrap().1);
        let ended = bench.command(BINARY).args(command.split(' ')).stdout(closed()).stderr(closed()).status().unwrap();
        assert_eq!(ended.code(), Some(status), "{command}");
    }
}
