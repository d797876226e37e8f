//! `simulate` and `tune`, as a designer runs them.

use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

const SCORE_LEVEL: &str = "rules = 'match3'\nsize = [6, 6]\nmoves = 8\n[goals]\nscore = 1500\n";

/// A folder of files in which commands run.
struct Desk(TempDir);

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| desk.write(name, text.as_bytes()));
        desk
    }

    fn level(text: &str) -> Self {
        Self::with(&[("a.toml", text)])
    }

    fn game(script: &str, keys: &str) -> Self {
        Self::with(&[("a.rhai", script), ("a.toml", &format!("rules = 'a.rhai'\n{keys}"))])
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// Words are parted by spaces, except in a last word in quotes.
    fn command(&self, line: &str) -> Command {
        let mut parts = line.split(['\'', '"']);
        let mut command = Command::new(env!("CARGO_BIN_EXE_tilewright"));
        command.current_dir(&self.0).args(parts.next().unwrap().split_whitespace()).args(parts.next());
        command
    }

    fn run(&self, line: &str, status: i32) -> (String, String) {
        let Output { status: actual, stdout, stderr } = self.command(line).output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(actual.code(), Some(status), "{line}\n{stdout}\n{stderr}");
        (stdout, stderr)
    }

    fn json(&self, line: &str, status: i32) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"), status).0).unwrap()
    }

    /// The report on `a.toml`, without the one field that varies.
    fn simulate(&self, options: &str) -> Value {
        let mut report = self.json(&format!("simulate a.toml {options}"), 0);
        assert!(report["seconds"].take().is_f64());
        report
    }

    fn win_rate(&self, options: &str) -> f64 {
        number(&self.simulate(options)["win_rate"])
    }
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

#[test]
fn random_play_of_the_plain_game_has_its_known_statistics() {
    let desk = Desk::game(include_str!("../benches/plain.rhai"), "moves = 30");
    let report = desk.simulate("--bot random --games 4000");
    assert_eq!((&report["games"], &report["moves"]), (&json!(4000), &json!(120_000)));
    for (field, known) in [("legal_per_move", 9.91), ("cleared_per_move", 4.83), ("waves_per_move", 1.453)] {
        assert!((number(&report[field]) / known - 1.0).abs() < 0.01, "{field} is {}", report[field]);
    }
}

#[test]
fn the_seed_decides_the_result_and_neither_threads_nor_the_heat_map_do() {
    let desk = Desk::level(SCORE_LEVEL);
    for bot in ["random --games 300", "greedy --games 60", "planner --games 6 --nodes 200"] {
        let alone = desk.simulate(&format!("--bot {bot} --seed 4 --threads 1"));
        assert_eq!(alone, desk.simulate(&format!("--bot {bot} --seed 4 --threads 3 --html page.html")));
        assert_ne!(alone["score"], desk.simulate(&format!("--bot {bot} --seed 5"))["score"]);
    }
}

#[test]
fn each_bot_beats_the_one_before() {
    let collecting =
        "rules = 'saga'\nsize = [7, 7]\nmoves = 10\n[goals]\ncollect = { red = 16 }\n[params]\ncolours = 6";
    let lights = "rules = 'lights-out'\nsize = [4, 4]\nmoves = 5\n[params]\nscramble = 3";
    for desk in [collecting, lights].map(Desk::level) {
        let rates =
            ["random", "greedy", "planner --nodes 600"].map(|bot| desk.win_rate(&format!("--games 50 --bot {bot}")));
        assert!(rates[0] + 0.1 < rates[1] && rates[1] + 0.1 < rates[2], "{rates:?}");
    }
}

#[test]
fn greedy_goes_for_the_goal_and_not_the_score() {
    let script = "grid(2, 1); tile(\"a\", #{ weight: 1 }); counter(\"coins\", 0);
        fn on_tap(g, at) { if at.x == 0 { g.add(\"score\", 1000000); } else { g.add(\"coins\", 1); } }
        fn is_won(g) { g.counter(\"coins\") >= 8 }";
    assert_eq!(Desk::game(script, "moves = 8").win_rate("--games 20"), 1.0);
}

#[test]
fn greedy_fetches_the_key_and_walks_to_the_exit() {
    let desk = Desk::level("rules = 'explore'\nmoves = 14\nmap = '''\nk....#..\n.###.#..\n...@.K.E\n'''");
    assert_eq!(desk.simulate("--games 5")["win_rate_by_moves"][1], json!({ "moves": 15, "win_rate": 1.0 }));
}

#[test]
fn no_bot_foresees_a_roll() {
    // A bot that saw the real roll would always call it.
    let script = "grid(4, 1); tile(\"a\", #{ weight: 1 });
        fn on_tap(g, at) { if g.random(4) == at.x { g.add(\"score\", 1); } }";
    let desk = Desk::game(script, "moves = 1\n[goals]\nscore = 1");
    for bot in ["greedy", "planner --nodes 20"] {
        let rate = desk.win_rate(&format!("--games 600 --bot {bot}"));
        assert!((0.19..0.31).contains(&rate), "{bot} wins {rate}");
    }
}

#[test]
fn the_win_rate_at_other_limits_is_what_those_limits_give() {
    let report = Desk::level(SCORE_LEVEL).simulate("--games 500");
    let limits = report["win_rate_by_moves"].as_array().unwrap();
    let at = |moves: u32| number(&limits.iter().find(|limit| limit["moves"] == moves).unwrap()["win_rate"]);
    assert_eq!(at(8), number(&report["win_rate"]));
    for moves in [6, 12] {
        let actual = Desk::level(&SCORE_LEVEL.replace("= 8", &format!("= {moves}"))).win_rate("--games 500");
        assert!((at(moves) - actual).abs() < 0.05, "{moves} moves: {} against {actual}", at(moves));
    }
    assert!(at(12) > at(8) + 0.1);
}

#[test]
fn missed_goals_and_stars_are_counted() {
    let script = "grid(1, 1); tile(\"a\", #{ weight: 1 }); fn on_tap(g, at) { g.add(\"score\", 10); }";
    let missed = &Desk::game(script, "moves = 3\n[goals]\nscore = 45").simulate("--games 7")["goals"][0];
    assert_eq!((&missed["missed"], number(&missed["mean_shortfall"])), (&json!(7), 15.0));
    let stars = &Desk::game(script, "moves = 3\nstars = [10, 30, 31]").simulate("--games 7")["stars"];
    assert_eq!([0, 1, 2].map(|star| number(&stars[star]["rate"])), [1.0, 1.0, 0.0]);
}

#[test]
fn every_kind_of_game_comes_to_an_end_and_says_how() {
    let stuck = Desk::game("grid(1, 1); tile(\"a\", #{ weight: 1 }); fn on_tap(g, at) { false }", "");
    assert_eq!(stuck.simulate("--games 3")["endings"]["stuck"], 3);

    let endless = Desk::level("rules = 'match3'");
    assert_eq!(endless.simulate("--games 3 --bot random")["moves"], 1500);
    assert!(endless.run("simulate a.toml --games 1 --cap 7", 0).0.contains("cap of 7 turns"));

    let timed =
        Desk::level("rules = 'match3'\nseconds = 10\n[goals]\nscore = 1000000").simulate("--games 2 --reaction 2000");
    assert_eq!([&timed["endings"]["out_of_time"], &timed["moves"], &timed["reaction_ms"]], [2, 8, 2000]);

    let real_time = Desk::level("rules = 'arcade'\nsize = [5, 5]\nseconds = 30");
    let score = |bot| number(&real_time.simulate(&format!("--games 10 --bot {bot}"))["score"]["mean"]);
    assert!(score("greedy") > 2.0 * score("random"));
}

#[test]
fn a_failing_game_comes_with_a_command_that_fails_too() {
    let script = "grid(3, 1); tile(\"a\", #{ weight: 1 }); param(\"unused\", 1); fn on_tap(g, at) {}
        fn on_turn_end(g) { if g.random(60) == 0 { throw \"bad luck\"; } }";
    let desk = Desk::game(script, "moves = 4");
    for bot in ["random", "greedy", "planner --nodes 9", "greedy --same-deal"] {
        let failure = desk.json(&format!("simulate a.toml --set unused=2 --bot {bot} --threads 3"), 1);
        assert_eq!(failure, desk.json(&format!("simulate a.toml --set unused=2 --bot {bot} --threads 1"), 1));
        let command = failure["command"].as_str().unwrap().strip_prefix("tilewright ").unwrap();
        assert!(command.contains(&format!("--seed {} --set unused=2", failure["seed"])), "{command}");
        assert!(desk.run(command, 1).1.contains("bad luck"));
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_there_is() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    // The error of the first level tells that the command is under way.
    let desk = Desk::with(&[("1.toml", "rules = 3"), ("2.toml", SCORE_LEVEL)]);
    let mut command = desk.command("simulate . --games 1000000000000 --json");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    Command::new("sh").arg("-c").arg(format!("kill -INT {}", child.id())).status().unwrap();
    let pack: Value = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(pack["failed"][0]["errors"][0]["line"], 1);
    assert!(pack["levels"].as_array().unwrap().iter().all(|level| level["interrupted"] == true));
}

#[test]
fn a_folder_gives_a_curve_and_a_broken_level_spoils_only_itself() {
    let harder = SCORE_LEVEL.replace("1500", "2500");
    let desk = Desk::with(&[("1.toml", SCORE_LEVEL), ("2.toml", "rules = 3"), ("3.toml", &harder)]);
    let pack = desk.json("simulate . --games 50", 1);
    assert!(number(&pack["levels"][0]["win_rate"]) > number(&pack["levels"][1]["win_rate"]));
    assert_eq!(pack["failed"][0]["errors"][0]["line"], 1);
    assert_eq!(desk.run("simulate . --games 5 --csv", 1).0.lines().count(), 3);
    assert_eq!(desk.json("simulate match3 --games 1 --bot random", 0)["levels"][0]["games"], 1);
}

#[test]
fn a_users_text_stays_text() {
    let script = "grid(1, 1); tile(\"<i>\", #{ weight: 1, label: \"<u>\" }); fn on_tap(g, at) {}";
    let desk = Desk::game(script, "title = \"=1+1,\\\"<script>\\e[2J\"\nmoves = 1\n[goals]\nclear = ['<i>']");
    let (text, _) = desk.run("simulate a.toml a.toml --games 2 --html page.html", 0);
    assert!(text.contains("<script>") && !text.contains('\x1b'));
    let page = String::from_utf8(desk.read("page.html")).unwrap();
    for tag in ["script", "i", "u"] {
        assert!(page.contains(&format!("&lt;{tag}&gt;")) && !page.contains(&format!("<{tag}>")), "{tag}");
    }
    assert!(page.contains("data:image/svg+xml;base64,") && !page.contains("://"));
    assert!(desk.run("simulate a.toml --games 2 --csv", 0).0.contains("\"'=1+1,\"\"<script> [2J\""));
}

#[test]
fn bad_usage_is_refused_and_harms_nothing() {
    let desk = Desk::level(SCORE_LEVEL);
    for options in ["--games 0", "--threads 0", "--bot clever", "--csv --json", "--html a.toml"] {
        desk.run(&format!("simulate a.toml {options}"), 2);
    }
    for rate in ["0", "60", "nan"] {
        desk.run(&format!("tune a.toml --write --win-rate {rate}"), 2);
    }
    assert!(desk.run("tune match3 --write", 1).1.contains("bundled"));
    desk.write("alone.rhai", include_bytes!("../benches/plain.rhai"));
    assert!(desk.run("tune alone.rhai --write", 1).1.contains("a script"));
    assert_eq!(desk.json("simulate a.toml --games 1 --html no/such/folder.html", 1)["games"], 1);
    assert_eq!(desk.read("a.toml"), SCORE_LEVEL.as_bytes());
}

#[test]
fn a_tuned_level_has_the_wanted_win_rate_and_three_stars_in_reach() {
    let desk = Desk::level(&SCORE_LEVEL.replace("1500", "3000"));
    let before = desk.read("a.toml");
    let proposal = desk.json("tune a.toml --win-rate 60% --games 300", 0);
    assert_eq!(desk.read("a.toml"), before);
    assert_ne!(proposal["confirmation"]["seed"], 0);

    desk.run("tune a.toml --win-rate 0.6 --games 300 --write", 0);
    let report = desk.simulate("--games 400 --seed 77");
    assert_eq!(report["move_limit"], proposal["moves"]);
    assert!((number(&report["win_rate"]) - 0.6).abs() < 0.1, "{}", report["win_rate"]);
    let [scores, rates] = ["score", "rate"].map(|field| [0, 1, 2].map(|star| number(&report["stars"][star][field])));
    assert!(scores[0] == 3000.0 && scores.iter().all(|score| score % 10.0 == 0.0), "{scores:?}");
    assert!(rates[0] > rates[1] && rates[1] > rates[2] && rates[2] > 0.02, "{rates:?}");
}

#[test]
fn writing_changes_the_values_alone_in_any_encoding() {
    let level = |moves: &Value, [a, b, c]: [&Value; 3]| {
        format!(
            "\u{feff}# Für dich\r\nrules='match3'\r\nmoves   = {moves} # tight\r\nstars = [\r\n  {a}, # one\r\n  {b},{c}\r\n] # all\r\n\r\n[goals]\r\nscore = 900"
        )
    };
    let encodings: [fn(String) -> Vec<u8>; 2] =
        [String::into_bytes, |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect()];
    for encode in encodings {
        let desk = Desk::with(&[]);
        desk.write("a.toml", &encode(level(&json!(99), [&json!(1), &json!(2), &json!(3)])));
        let tuned = desk.json("tune a.toml --games 40 --write", 0);
        assert_ne!(tuned["moves"], 99);
        assert_eq!(desk.read("a.toml"), encode(level(&tuned["moves"], [0, 1, 2].map(|star| &tuned["stars"][star]))));
    }
}

#[test]
fn a_timed_level_gets_stars_and_no_move_limit() {
    let desk = Desk::level("rules = 'match3'\nseconds = 10\n");
    let stars = &desk.json("tune a.toml --games 40 --write", 0)["stars"];
    let expected = format!("rules = 'match3'\nseconds = 10\nstars = [{}, {}, {}]\n", stars[0], stars[1], stars[2]);
    assert_eq!(desk.read("a.toml"), expected.as_bytes());
}

#[test]
fn a_level_that_no_limit_can_save_is_left_alone() {
    let desk =
        Desk::game("grid(1, 1); tile(\"a\", #{ weight: 1 }); fn on_tap(g, at) {}", "moves = 5\n[goals]\nscore = 1");
    let before = desk.read("a.toml");
    assert!(desk.run("tune a.toml --games 10 --write", 1).1.contains("no move limit gives 60%"));
    assert_eq!(desk.read("a.toml"), before);
}
