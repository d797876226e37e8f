//! The corpus in tests/mistakes pins what `check` says: place, cause and fix.
//!
//! With `BLESS=1` the test writes what it sees into the corpus, to be read as a diff.

use crate::bench::{Bench, in_project, project_text};

const SAYS: &str = "--- check says\n";

#[test]
fn check_says_what_the_corpus_holds() {
    let mut cases = 0;
    for name in ["levels", "scripts", "warnings"] {
        let path = format!("tests/mistakes/{name}.txt");
        let pinned = project_text(&path);
        let mut parts: Vec<String> = pinned.split("\n=== ").map(str::to_owned).collect();
        for case in &mut parts[1..] {
            let (given, _) = case.split_once(SAYS).unwrap();
            let seen = format!("{given}{SAYS}{}", check(given, name != "warnings"));
            assert!(seen == *case || std::env::var_os("BLESS").is_some(), "pinned:\n{case}\nseen:\n{seen}");
            *case = seen;
            cases += 1;
        }
        if parts.join("\n=== ") != pinned {
            std::fs::write(in_project(&path), parts.join("\n=== ")).unwrap();
        }
    }
    assert!(cases >= 40);
}

fn check(given: &str, is_error: bool) -> String {
    let bench = Bench::new();
    let files: Vec<(&str, &str)> = given.split("\n--- ").skip(1).map(|file| file.split_once('\n').unwrap()).collect();
    for (name, text) in &files {
        bench.write(name, text);
    }
    let ran = bench.run(&["check", files[0].0, "--json"]);
    let report = ran.json();
    let mut said = String::new();
    for found in report["diagnostics"].as_array().unwrap() {
        let text = |key: &str| found[key].as_str().unwrap_or("(none)");
        let place = format!("{}:{}:{}", text("file"), found["line"], found["column"]);
        said += &format!(
            "{place}: {}: {}\n  help: {}\n",
            text("severity"),
            text("message"),
            text("help").replace('\n', "\n        ")
        );
        assert!(ran.err.contains(&place) && ran.err.contains(text("source")), "{given}\n{place}\n{}", ran.err);
    }
    assert!(!said.is_empty() && ran.status == Some(is_error.into()), "{given}\n{ran:?}");
    said
}
