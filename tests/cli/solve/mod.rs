//! `tilewright solve`. Its solutions are played back by `tilewright run`.

mod answers;
mod faults;
mod logic;
mod optimal;
mod proofs;

use rand::seq::SliceRandom;
use rand_pcg::Pcg64;
use serde_json::{Value, json};

use crate::bench::{Bench, Ran};

/// More time than any machine needs, so that no answer depends on its speed.
const AMPLE_TIME: &str = "--time=600";

/// A level in a folder of its own.
struct Puzzle(Bench);

impl Puzzle {
    fn new(level: &str) -> Self {
        Self(Bench::new().with("level.toml", level))
    }

    fn scripted(script: &str, level: &str) -> Self {
        Self(Self::new(&format!("rules = 'rules.rhai'\n{level}")).0.with("rules.rhai", script))
    }

    fn tilewright(&self, command: &str, arguments: &[&str]) -> Ran {
        self.0.run(&[&[command, "level.toml"], arguments].concat())
    }

    fn json(&self, command: &str, arguments: &[&str]) -> Value {
        self.tilewright(command, &[arguments, &["--json"]].concat()).passed().json()
    }

    /// Solves, and sees that a solution wins in the moves it claims.
    fn solve(&self, arguments: &[&str]) -> Value {
        let answer = self.json("solve", &[arguments, &[AMPLE_TIME]].concat());
        if let Some(actions) = answer["actions"].as_str() {
            let played = self.json("run", &["--actions", actions, "--seed", &answer["seed"].to_string()]);
            assert_eq!(
                [&played["outcome"], &played["refused"], &played["moves"]],
                [&json!("won"), &json!([]), &answer["moves"]]
            );
        }
        answer
    }

    /// The proved answer: the fewest moves, or `None` for unsolvable.
    fn fewest(&self) -> Option<u64> {
        let answer = self.solve(&[]);
        assert!(answer["optimal"] == true || answer["status"] == "unsolvable", "{answer}");
        answer["moves"].as_u64()
    }
}

/// A map with these characters scattered over it.
fn scattered(things: &str, filler: char, (width, height): (usize, usize), random: &mut Pcg64) -> String {
    let mut cells: Vec<char> = things.chars().chain(std::iter::repeat(filler)).take(width * height).collect();
    cells.shuffle(random);
    let rows: Vec<String> = cells.chunks(width).map(String::from_iter).collect();
    format!("map = '''\n{}\n'''\n", rows.join("\n"))
}
