//! Levels that are rated by their win rate.

use std::collections::BTreeSet;

use super::{file, generate, keys, rows};
use crate::bench::Bench;

const POND: &str = "rules = 'saga'\nmoves = 14\nstars = [1, 2, 3]\n\
    map = ['???????', '???????', '???????', '?jjjjj?', '?jjJjj?', '?jjjjj?', '???????']\n\
    [goals]\nclear = ['jelly']\n[params]\ncolours = 4\n\
    [legend]\nj = ['jelly', '?']\nJ = ['jelly:2', '?']\nL = ['?', 'lock']\n";

#[test]
fn match_levels_are_symmetric_varied_and_on_their_curve() {
    let bench = Bench::new().with("a.toml", POND);
    let (levels, mut outlines) =
        (generate(&bench, "a.toml --count 3 --win-rate 0.9..0.4 --games 150"), BTreeSet::new());
    for (level, wanted) in levels.iter().zip([0.9, 0.65, 0.4]) {
        let keys = keys(&bench, level);
        let map = rows(&keys, "map");
        assert!(map.iter().all(|row| row.chars().eq(row.chars().rev())), "{map:?}");
        assert!((5..=37).contains(&map.concat().matches(['j', 'J']).count()), "{map:?}");
        assert!(keys["stars"].as_array().unwrap().len() == 3 && keys["legend"].get("L").is_none(), "{keys}");
        outlines.insert(map.concat().replace(['j', 'J'], "?"));

        let report = bench.run_line(&format!("simulate {} --games 200 --seed 987 --json", file(level))).passed().json();
        assert!((report["win_rate"].as_f64().unwrap() - wanted).abs() < 0.15, "{wanted}: {}", report["win_rate"]);
    }
    assert_eq!(outlines.len(), 3);
}

#[test]
fn a_level_steers_what_stays_the_symmetry_and_the_moves() {
    let steering = "[generate]\noutline = 'keep'\nsymmetry = 'both'\nmoves = [5, 9]\n\
        keep = ['.......', '.......', '.......', '.......', '...x...', '.......', '.......']\n";
    let bench = Bench::new().with("a.toml", format!("{POND}{steering}"));
    for level in generate(&bench, "a.toml --count 2 --games 40 --set colours=5 --win-rate 0.3") {
        let keys = keys(&bench, &level);
        let mut map = rows(&keys, "map");
        assert!(
            (5..=9).contains(&keys["moves"].as_integer().unwrap()) && keys["params"]["colours"] == 5.into(),
            "{keys}"
        );
        assert!(&map[4][3..4] == "J" && !map.concat().contains('#'), "{map:?}");
        map[4] = map[2].clone();
        assert!(map.iter().eq(map.iter().rev()), "{map:?}");
    }
}

#[test]
fn ingredients_start_at_the_top_and_keep_their_goal() {
    let bench = Bench::new();
    for level in generate(&bench, "voyage/01-cherry-harbour --count 2 --games 20") {
        let keys = keys(&bench, &level);
        let map = rows(&keys, "map");
        let tops = (0..map[0].len()).filter_map(|x| map.iter().map(|row| &row[x..=x]).find(|&key| key != "#"));
        assert_eq!([tops.filter(|&key| key == "c").count(), map.concat().matches('c').count()], [2, 2], "{map:?}");
        assert_eq!(keys["goals"]["collect"]["cherry"], 2.into());
    }
}

#[test]
fn every_board_of_a_level_is_made_anew_and_large_blockers_stay_whole() {
    let bench = Bench::new();
    let levels = generate(&bench, "garden/12-harvest-home --count 2 --games 20");
    let [first, second] =
        [0, 1].map(|number| rows(keys(&bench, &levels[number])["board"][0].as_table().unwrap(), "map"));
    assert_ne!(first, second);
    assert_eq!(first.concat().matches('6').count(), 9, "{first:?}");
}
