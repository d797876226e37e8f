//! The engine against a naive model, on random rules and boards from 1x1 to 20x20.

mod naive;

use std::collections::{BTreeMap, BTreeSet};

use naive::{At, Game, Rules, Shape, Tile};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use tilewright::{Action, Level, Pos, Session};

const KEYS: &str = "abcdefghijklmnopq";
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

fn random_rules(random: &mut Pcg64Mcg) -> Rules {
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

fn script(rules: &Rules) -> String {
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
fn random_map(random: &mut Pcg64Mcg, mut fill: impl FnMut(&mut Pcg64Mcg) -> char) -> Vec<String> {
    let largest = [4, 8, 11, 20][random.random_range(0..4)];
    let (width, height) = (random.random_range(1..=largest), random.random_range(1..=largest));
    let gaps = [0.0, 0.1, 0.3][random.random_range(0..3)];
    (0..height)
        .map(|_| (0..width).map(|_| if random.random_bool(gaps) { '#' } else { fill(random) }).collect())
        .collect()
}

fn open(rules: &Rules, map: &[String]) -> Level {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("rules.rhai"), script(rules)).unwrap();
    std::fs::write(folder.path().join("level.toml"), format!("rules = 'rules.rhai'\nmap = {map:?}")).unwrap();
    Level::open(folder.path().join("level.toml")).unwrap_or_else(|errors| panic!("{errors}"))
}

fn cells_of(session: &Session) -> BTreeMap<At, Option<Tile>> {
    let (width, height) = session.size();
    let positions = (0..height).flat_map(|y| (0..width).map(move |x| (y, x)));
    positions
        .filter_map(|(y, x)| {
            Some(((y, x), session.tiles_at(Pos::new(x, y))?.first().map(|name| name.parse().unwrap())))
        })
        .collect()
}

fn legal_of(session: &mut Session) -> BTreeSet<(At, At)> {
    let cells = |action| match action {
        Action::Swap(a, b) => ((a.y, a.x), (b.y, b.x)),
        other => panic!("{other} is no swap"),
    };
    session.legal_actions().unwrap().into_iter().map(cells).collect()
}

#[test]
fn play_agrees_with_the_model() {
    let (mut swaps, mut points) = (0, 0);
    for seed in 0..400 {
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let rules = random_rules(&mut random);
        let keys: Vec<char> =
            KEYS.chars().take(4).chain(KEYS.chars().nth(rules.weights.len() - 1)).chain(['.']).collect();
        let map = random_map(&mut random, |random| keys[random.random_range(0..keys.len())]);
        let drawn = (0..).zip(&map).flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, key)| ((y, x), key)));
        let drawn = drawn.filter(|&(_, key)| key != '#').map(|(at, key)| (at, KEYS.find(key))).collect();
        let mut session = Session::new(open(&rules, &map), seed).unwrap();
        let mut model = Game::new(rules.clone(), drawn, seed);
        for step in 0..10 {
            let context = format!("seed {seed}, step {step}:\n{}\n{}", script(&rules), map.join("\n"));
            assert_eq!(
                (cells_of(&session), session.counter("score")),
                (model.cells.clone(), Some(model.score)),
                "{context}"
            );
            let legal = model.legal();
            assert_eq!(legal_of(&mut session), legal, "{context}");
            if rules.real_time && random.random_bool(0.7) {
                session.apply(&Action::Tick(1)).unwrap();
                model.tick();
            } else if let Some(&(a, b)) = legal.iter().nth(random.random_range(0..legal.len().max(1))) {
                session.apply(&Action::Swap(Pos::new(a.1, a.0), Pos::new(b.1, b.0))).unwrap();
                model.swap(a, b);
                swaps += 1;
            }
        }
        points += model.score;
    }
    assert!(swaps > 1000 && points > 50_000, "the games hardly played: {swaps} swaps, {points} points");
}

#[test]
fn a_deal_has_no_match_and_a_legal_move_or_is_an_error() {
    let mut dealt = 0;
    for seed in 0..150 {
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let rules = Rules { real_time: true, must_match: true, with_empty: false, ..random_rules(&mut random) };
        let map = random_map(&mut random, |_| '?');
        match Session::new(open(&rules, &map), seed) {
            Ok(session) => {
                let model = Game::new(rules, cells_of(&session), seed);
                assert!(model.cells.values().all(Option::is_some) && !model.has_match(), "seed {seed}");
                assert!(model.cells.is_empty() || !model.legal().is_empty(), "seed {seed}");
                dealt += 1;
            }
            Err(error) => {
                assert_eq!(error.message(), "no deal of this board has a legal move");
                assert!(map.len().min(map[0].len()) < 6, "seed {seed}: {map:?}");
            }
        }
    }
    assert!(dealt > 75, "only {dealt} boards were dealt");
}
