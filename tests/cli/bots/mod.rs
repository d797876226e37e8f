//! The commands in which bots play a level.

mod casual;
mod goals;
mod secrets;
mod simulate;
mod tune;

use serde_json::Value;

use crate::bench::Bench;

const SCORE_LEVEL: &str = "rules = 'match3'\nsize = [6, 6]\nmoves = 8\n[goals]\nscore = 1500\n";

fn level(text: &str) -> Bench {
    Bench::new().with("a.toml", text)
}

fn game(script: &str, keys: &str) -> Bench {
    level(&format!("rules = 'a.rhai'\n{keys}")).with("a.rhai", script)
}

/// The report on `a.toml`, without the one field that varies.
fn simulate(bench: &Bench, options: &str) -> Value {
    let mut report = bench.run_line(&format!("simulate a.toml {options} --json")).passed().json();
    assert!(report["seconds"].take().is_f64());
    report
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}
