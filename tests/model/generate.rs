//! Random rules and boards, and the script that tells the engine the same rules.

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use crate::naive::{At, Rules, Shape};

pub const KEYS: &str = "abcdefghijklmnopq";
const GRAVITIES: [(&str, At); 4] = [("down", (1, 0)), ("up", (-1, 0)), ("left", (0, -1)), ("right", (0, 1))];
const BLASTS: [&str; 6] = ["column()", "area(1)", "row()", "cross()", "diamond(2)", r#"["X.X", "...", "X.X"]"#];
/// Hexagons take the first three.
const SHAPES: [Shape; 9] = [
    Shape::Line(3),
    Shape::Line(4),
    Shape::Connected(4),
    Shape::Line(5),
    Shape::Drawn(&["XX", "XX"], true),
    Shape::Drawn(&["X..", "X..", "XXX"], true),
    Shape::Drawn(&["XX.", ".XX"], true),
    Shape::Drawn(&["XXX"], false),
    Shape::Drawn(&[".X.", "X.X", ".X."], true),
];

pub fn random_rules(random: &mut Pcg64Mcg) -> Rules {
    let hex = random.random_bool(0.2);
    let mut below = |square: usize, on_hexagons: usize| random.random_range(0..if hex { on_hexagons } else { square });
    let colours = [6, 7, 8, 16][below(4, 4)];
    Rules {
        hex,
        // The bomb's weight of 1 keeps the shares in lowest terms, as the engine keeps them.
        weights: (0..colours).map(|_| 2 + below(2, 2)).chain([1]).collect(),
        blast: BLASTS[below(6, 2)],
        patterns: (0..=below(3, 3))
            .map(|_| (SHAPES[below(9, 3)].clone(), 10 * below(20, 20) as i64, below(30, 30) as i64))
            .collect(),
        gravity: (below(8, 8) > 0).then(|| GRAVITIES[below(4, 2)].1),
        refill_quarters: [0, 1, 3, 4, 4][below(5, 5)],
        must_match: below(4, 4) > 0,
        with_empty: below(3, 3) == 0,
        real_time: below(4, 4) == 0,
        cascade_halves: below(3, 3) as i64,
        per_blasted: below(2, 2) as i64 * 7,
    }
}

pub fn script(rules: &Rules) -> String {
    let mut lines = vec![format!(r#"grid(1, 1, #{{ shape: "{}" }});"#, if rules.hex { "hex" } else { "square" })];
    for (tile, (key, weight)) in KEYS.chars().zip(&rules.weights).enumerate() {
        let blast = if tile + 1 == rules.weights.len() { rules.blast } else { "()" };
        lines.push(format!(r#"tile("{tile}", #{{ key: "{key}", weight: {weight}, blast: {blast} }});"#));
    }
    for (shape, score, per_extra) in &rules.patterns {
        let (shape, turn) = match shape {
            Shape::Line(length) => (format!("line({length})"), true),
            Shape::Connected(count) => (format!("connected({count})"), true),
            Shape::Drawn(rows, turn) => (format!("{rows:?}"), *turn),
        };
        lines.push(format!(r#"pattern("p", {shape}, #{{ score: {score}, per_extra: {per_extra}, turn: {turn} }});"#));
    }
    lines.push(format!("swaps(#{{ must_match: {}, with_empty: {} }});", rules.must_match, rules.with_empty));
    lines.push(format!("refill(#{{ chance: {}.0 / 4.0 }});", rules.refill_quarters));
    lines.push(format!("scoring(#{{ cascade: {}.0 / 2.0, blasted: {} }});", rules.cascade_halves, rules.per_blasted));
    lines.extend(
        GRAVITIES
            .iter()
            .filter(|(_, way)| Some(*way) == rules.gravity)
            .map(|(name, _)| format!(r#"gravity("{name}");"#)),
    );
    lines.extend(rules.real_time.then(|| "real_time(100);".to_owned()));
    lines.join("\n")
}

/// A board with gaps, and with each other cell as `fill` says.
pub fn random_map(random: &mut Pcg64Mcg, mut fill: impl FnMut(&mut Pcg64Mcg) -> char) -> Vec<String> {
    let largest = [4, 8, 11, 20][random.random_range(0..4)];
    let (width, height) = (random.random_range(1..=largest), random.random_range(1..=largest));
    let gaps = [0.0, 0.1, 0.3][random.random_range(0..3)];
    (0..height)
        .map(|_| (0..width).map(|_| if random.random_bool(gaps) { '#' } else { fill(random) }).collect())
        .collect()
}
