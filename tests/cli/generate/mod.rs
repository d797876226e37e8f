//! `tilewright generate`. Each level is confirmed by the other commands, from its file.

mod chance;
mod exact;
mod logic;

use std::collections::BTreeSet;

use serde_json::Value;

use crate::bench::{Bench, files_in};

/// Writes levels to `out` that pass `check` with no warning, and gives what it says of each.
fn generate(bench: &Bench, arguments: &str) -> Vec<Value> {
    let report = bench.run_line(&format!("generate {arguments} -o out --time 200 --json")).passed().json();
    let checked = bench.run_line("check out --json").passed().json();
    assert_eq!(checked["warnings"], 0, "{checked}");
    report["levels"].as_array().unwrap().clone()
}

fn file(level: &Value) -> &str {
    level["file"].as_str().unwrap()
}

fn keys(bench: &Bench, level: &Value) -> toml::Table {
    bench.read(file(level)).parse().unwrap()
}

fn rows(keys: &toml::Table, key: &str) -> Vec<String> {
    keys[key].as_str().unwrap().lines().map(|row| row.replace(' ', "")).collect()
}

fn solve(bench: &Bench, level: &Value) -> Value {
    bench.run_line(&format!("solve {} --threads 1 --json", file(level))).passed().json()
}

fn names_in(bench: &Bench, folder: &str) -> Vec<String> {
    files_in(bench.path(folder)).iter().map(|path| path.file_name().unwrap().to_string_lossy().into_owned()).collect()
}

#[test]
fn a_seed_gives_the_same_files_on_any_number_of_threads() {
    for template in ["sokoban --count 4", "sudoku --count 6", "match3 --count 3 --games 20"] {
        let bench = Bench::new();
        let [one, three, other] = [(1, 5), (3, 5), (3, 6)].map(|(threads, seed)| {
            let folder = format!("{threads}-{seed}");
            bench
                .run_line(&format!("generate {template} -o {folder} --threads {threads} --seed {seed} --time 200"))
                .passed();
            Vec::from_iter(files_in(bench.path(&folder)).iter().map(|file| std::fs::read(file).unwrap()))
        });
        assert!(one == three && one != other, "{template}");
    }
}

#[test]
fn files_sort_in_order_beside_a_contact_sheet_and_none_is_ever_replaced() {
    let bench = Bench::new().with("out/contact-sheet.png", "mine");
    bench.run_line("generate sudoku -o out --count 10").passed();
    let levels = (1..=10).map(|number| format!("{number:02}-first-four.toml"));
    let sheets = ["contact-sheet-2.png", "contact-sheet.png"].map(str::to_owned);
    assert_eq!(names_in(&bench, "out"), Vec::from_iter(levels.chain(sheets)));
    assert_eq!(bench.read("out/contact-sheet.png"), "mine");
    let sheet = image::load_from_memory(&bench.read_bytes("out/contact-sheet-2.png")).unwrap().into_rgb8();
    assert!(BTreeSet::from_iter(sheet.pixels().map(|pixel| pixel.0)).len() > 50);

    bench.write("more/03-first-four.toml", "mine");
    bench.run_line("generate sudoku -o more").failed_with(&["03-first-four.toml already exists"]);
    assert_eq!(names_in(&bench, "more"), ["03-first-four.toml"]);
}

#[test]
fn a_target_that_cannot_be_met_ends_with_the_reason() {
    let bench = Bench::new();
    bench
        .run_line("generate lights-out/02-crossed-wires -o out --par 90..99 --time 1")
        .failed_with(&["level 1 of 10", "par out of range"]);
    for (arguments, reason) in [
        ("saga --par 5..9", "has no par"),
        ("saga --grade hard", "only a game of constraints"),
        ("sudoku --win-rate 0.5", "rated by its grade"),
        ("sokoban --win-rate 0.5", "rated by its par"),
        ("endless", "cannot be won"),
        ("explore/05-millbrook", "Tiled"),
    ] {
        bench.run_line(&format!("generate {arguments} -o out")).failed_with(&[reason]);
    }
    for options in ["--par 9..5", "--par 0", "--grade tough", "--count 0", "--par 5 --grade easy"] {
        bench.run_line(&format!("generate sokoban -o out {options}")).ended_with(2);
    }
    assert!(!bench.path("out").exists());
}

#[test]
fn no_two_are_alike_even_turned_or_mirrored() {
    // One given settles this puzzle. It can be either digit, and all corners are alike.
    let script = r#"grid(2, 2); answers(digits(2)); constraints("rules");
        fn rules(g) { for n in 0..2 { g.require_different("row", g.row(n)); g.require_different("column", g.column(n)); } }"#;
    let bench = Bench::new().with("a.rhai", script).with("a.toml", "rules = 'a.rhai'\nmap = ['1.', '..']");
    let ran = bench.run_line("generate a.toml -o out --count 3").failed_with(&["level 3 of 3", "no more that differ"]);
    assert!(ran.out.contains("2 of 3"), "{}", ran.out);
    let given = |file: &str| rows(&bench.read(file).parse().unwrap(), "map").concat().replace('.', "");
    assert_ne!(given("out/01-a.toml"), given("out/02-a.toml"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_is_done() {
    use std::process::{Command, Stdio};

    let bench = Bench::new();
    let mut command = bench.command(crate::bench::BINARY);
    let child = command
        .args(crate::bench::words("generate sudoku/04-sparser -o out --count 99999 --json"))
        .stdout(Stdio::piped());
    let mut child = child.spawn().unwrap();
    while !bench.path("out/00002-sparser.toml").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    Command::new("sh").arg("-c").arg(format!("kill -INT {}", child.id())).status().unwrap();
    let report: Value = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(report["interrupted"], true);
    assert_eq!(names_in(&bench, "out").len(), report["levels"].as_array().unwrap().len() + 1);
    bench.run_line("check out").passed();
}
