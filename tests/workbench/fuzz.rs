//! Seeded property tests of maps, actions, levels, scripts, replays and the files of other programs.
//!
//! `FUZZ_ROUNDS=100` makes each of them run a hundred times as long.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use tilewright::{Action, Level, Pos, Session, with_large_stack};

use crate::bench::{Bench, in_project, project_text, words};

/// What mutation inserts: the edges of the number types, and the punctuation of each format.
const SPLINTERS: [&str; 36] = [
    "0",
    "-1",
    "1",
    "2",
    "64",
    "65",
    "1025",
    "2147483647",
    "-2147483648",
    "9223372036854775807",
    "-9223372036854775808",
    "1e308",
    "nan",
    "0.5",
    "\"",
    "'''",
    "\"\"",
    "[]",
    "[",
    "]",
    "#",
    "?",
    ".",
    ",",
    ";",
    "=",
    "\n",
    " ",
    "\\",
    "é",
    "🔵",
    "\u{0}",
    "\u{a0}",
    "()",
    "true",
    "0,0",
];

fn each_seed(count: u64, mut test: impl FnMut(&mut Pcg64) + Send) {
    let rounds: u64 = std::env::var("FUZZ_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    with_large_stack(|| (0..count * rounds).for_each(|seed| test(&mut Pcg64::seed_from_u64(seed))));
}

fn pick<'a, T>(random: &mut Pcg64, choices: &'a [T]) -> &'a T {
    &choices[random.random_range(..choices.len())]
}

/// Replaces, drops or copies a few words or marks. Numbers are changed most, for that leaves a file readable.
fn mutated(random: &mut Pcg64, text: &str) -> String {
    let letters: Vec<char> = text.chars().collect();
    let words = letters.chunk_by(|a, b| a.is_alphanumeric() && b.is_alphanumeric());
    let mut words: Vec<String> = words.map(String::from_iter).collect();
    let numbers: Vec<usize> = (0..words.len()).filter(|&at| words[at].parse::<i64>().is_ok()).collect();
    for _ in 0..random.random_range(1..=2) {
        let at = random.random_range(..words.len());
        match random.random_range(0..6) {
            0 => words[at].clear(),
            1 => words[at] = pick(random, &words).clone(),
            2 => words[at].push_str(pick::<&str>(random, &SPLINTERS)),
            3.. if !numbers.is_empty() => words[*pick(random, &numbers)] = (*pick(random, &SPLINTERS[..14])).to_owned(),
            _ => words[at] = (*pick(random, &SPLINTERS)).to_owned(),
        }
    }
    words.concat()
}

#[test]
fn any_map_reads_back_cell_for_cell() {
    let bench = Bench::new();
    bench.write("game.rhai", r#"tile("a", #{ key: "a" }); tile("b", #{ key: "青" }); tile("c", #{ key: "\\" });"#);
    let keys =
        [("a", Some(vec!["a"])), ("青", Some(vec!["b"])), ("\\", Some(vec!["c"])), (".", Some(vec![])), ("#", None)];
    each_seed(100, |random| {
        let (width, height) = (random.random_range(1..9), random.random_range(1..9));
        let cells: Vec<_> = (0..width * height).map(|_| pick(random, &keys)).collect();
        let mut map = String::new();
        for (number, (key, _)) in (1..).zip(&cells) {
            map.extend([*pick(random, &["", "", " ", "\t", "\u{a0}"]), key]);
            map.extend((number % width == 0).then(|| *pick(random, &["\n", " \r\n", "\n\n"])));
        }
        bench.write("level.toml", format!("rules = 'game.rhai'\nmap = '''{map}'''"));
        let game = Session::new(Level::open(bench.path("level.toml")).unwrap(), 0).unwrap();
        assert_eq!(game.size(), (width, height), "{map}");
        for (number, (_, tiles)) in (0..).zip(cells) {
            assert_eq!(game.tiles_at(Pos::new(number % width, number / width)), *tiles, "{map}");
        }
    });
}

const ACTIONS: [&str; 10] = [
    "swap 0,0 1,0",
    "tap 2,3",
    "alt 2,3",
    "left",
    "path 0,0 1,0 1,1",
    "shift row 2 -1",
    "press red",
    "use hammer 2,3",
    "use swap 0,0 0,1",
    "tick 10",
];

#[test]
fn an_action_is_its_text_and_a_refusal_changes_nothing() {
    let bench = Bench::new();
    bench.write("saga.toml", "rules = 'saga'\nboosters = { hammer = 999, swap = 999 }");
    let games =
        ["dots", "shift", "flood", "2048", "slide", "town"].map(|name| in_project(&format!("rules/{name}.rhai")));
    let levels =
        games.into_iter().chain([bench.path("saga.toml")]).map(|path| std::sync::Arc::new(Level::open(path).unwrap()));
    let levels: Vec<_> = levels.collect();
    let (mut accepted, mut refused) = (0, 0);
    each_seed(20, |random| {
        let mut game = Session::new(pick(random, &levels).clone(), 1).unwrap();
        for _ in 0..200 {
            let example = *pick(random, &ACTIONS);
            let text = mutated(random, example);
            let Ok(action) = text.parse::<Action>() else { continue };
            assert_eq!(action.to_string().parse::<Action>().unwrap(), action, "{text}");
            let before = game.checksum();
            if game.apply(&action).is_ok() {
                accepted += 1;
            } else {
                assert_eq!(game.checksum(), before, "{text}");
                refused += 1;
            }
        }
    });
    assert!(accepted > 10 && refused > 100, "{accepted} actions were accepted and {refused} refused");
}

/// Any status but 0 and 1 is a panic or a signal.
#[track_caller]
fn assert_answers(bench: &Bench, arguments: &[&str], text: &str) -> bool {
    let ran = bench.run(arguments);
    let is_answer = ran.status == Some(0) || ran.status == Some(1) && ran.err.contains("error");
    assert!(is_answer && !ran.err.contains("panicked"), "{text}\n{ran:?}");
    ran.status == Some(0)
}

#[test]
fn a_damaged_level_or_script_gets_an_answer() {
    let page = project_text("docs/levels.md") + project_text("docs/first-level.md").as_str();
    let levels: Vec<&str> =
        page.split("```toml").skip(1).filter_map(|block| block.split_once('\n')?.1.split("```").next()).collect();
    let scripts = ["match3", "hex", "arcade", "town", "slide", "samegame", "lib/wrapped"]
        .map(|name| project_text(&format!("rules/{name}.rhai")));
    let bench = Bench::new();
    each_seed(60, |random| {
        for (name, text) in [("level.toml", *pick(random, &levels)), ("game.rhai", pick(random, &scripts).as_str())] {
            let text = mutated(random, text);
            assert_answers(bench.write(name, &text), &["check", name], &text);
        }
    });
}

#[test]
fn a_damaged_file_from_another_program_gets_an_answer() {
    let text = |name: &str| project_text(&format!("tests/workbench/foreign/{name}"));
    each_seed(40, |random| {
        let bench = Bench::new().with("sheet.svg", text("sheet.svg"));
        bench
            .write("sprite.rhai", r#"grid(1, 1); tile("a", #{ weight: 1, sprite: "sheet.svg" }); fn on_tap(g, at) {}"#);
        for (name, command) in [
            ("map.tmj", "render map.tmj --board-only --cell 4 -o out.png"),
            ("levels.slc", "import levels.slc -o out"),
            ("sheet.svg", "render sprite.rhai --board-only --cell 32 -o out.png"),
        ] {
            let text = mutated(random, &text(name));
            assert_answers(bench.write(name, &text), &words(command), &text);
        }
    });
}

#[test]
fn a_damaged_replay_is_refused_or_plays_the_same() {
    let bench = Bench::new();
    bench.write(
        "game.rhai",
        r#"grid(3, 2); tile("a", #{ weight: 1 }); fn on_tap(g, at) { g.add("score", g.random(9) + at.x); }"#,
    );
    let played =
        bench.run(&["run", "game.rhai", "--json", "--actions", "tap 0,0; tap 2,1; tick 3", "--record", "clean.replay"]);
    let (replay, checksum) = (bench.read("clean.replay"), played.passed().json()["checksum"].take());
    each_seed(100, |random| {
        let text = mutated(random, &replay);
        if assert_answers(bench.write("damaged.replay", &text), &["replay", "damaged.replay"], &text) {
            assert_eq!(bench.run(&["replay", "damaged.replay", "--json"]).json()["checksum"], checksum, "{text}");
        }
    });
}
