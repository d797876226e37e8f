//! The engine against a naive model, on random rules and boards from 1x1 to 20x20.

mod generate;
mod naive;
mod pieces;

use std::collections::{BTreeMap, BTreeSet};

use generate::{KEYS, random_map, random_rules, script};
use naive::{At, Game, Rules, Tile};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use tilewright::{Action, Level, Pos, Session};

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
