//! What each release stored and offered, which every later version must still open and offer.
//!
//! Nothing of a release under tests/frozen/ is ever edited. If one of these fails, the code must change.

#[path = "common/bench.rs"]
mod bench;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use bench::{BINARY, Bench, Ran, files_in, in_project};
use serde_json::Value;

fn output_of(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> String {
    Ran::from(Bench::new().command(BINARY).current_dir(in_project("")).args(arguments).output().unwrap()).passed().out
}

fn output_for(command: &str, file: &Path) -> String {
    output_of([command.as_ref(), file])
}

#[test]
fn old_levels_and_scripts_play_as_they_did() {
    for release in files_in("tests/frozen") {
        assert_eq!(output_for("test", &release.join("level.toml")).trim(), "1 passed, 0 failed");
        assert!(output_for("check", &release.join("options.rhai")).contains("0 errors"));
    }
}

#[test]
fn old_games_open_with_their_themes_and_play_as_they_did() {
    let games = Vec::from_iter(files_in("tests/frozen").iter().map(|it| it.join("game")).filter(|it| it.exists()));
    assert!(!games.is_empty());
    for game in games {
        assert!(output_for("check", &game).contains("0 errors"));
        assert!(output_for("test", &game).contains(" passed, 0 failed"));
    }
}

#[test]
fn old_replays_reproduce() {
    let replays: Vec<_> =
        files_in("tests/frozen").iter().flat_map(|release| files_in(release.join("replays"))).collect();
    assert!(replays.len() >= 26);
    for replay in replays {
        let stored: toml::Table = fs::read_to_string(&replay).unwrap().parse().unwrap();
        assert!(output_for("replay", &replay).contains(stored["checksum"].as_str().unwrap()), "{}", replay.display());
    }
}

/// The names that a script, a level or a command line can use, by where each is used.
type Offer = BTreeMap<String, BTreeSet<String>>;

fn offer() -> Offer {
    let json =
        |arguments: &[&str]| serde_json::from_str::<Value>(&output_of([arguments, &["--json"]].concat())).unwrap();
    let each = |list: &Value, field: &str| -> BTreeSet<String> {
        list.as_array()
            .unwrap()
            .iter()
            .map(|item| item.get(field).unwrap_or(item).as_str().unwrap().to_owned())
            .collect()
    };
    let stems = |folder: &str| -> BTreeSet<String> {
        let files = files_in(folder).into_iter().filter(|file| file.is_file());
        files.map(|file| file.file_stem().unwrap().to_str().unwrap().to_owned()).collect()
    };

    let mut offer =
        Offer::from(["assets/pictures", "assets/tiles", "rules/lib"].map(|folder| (folder.to_owned(), stems(folder))));
    offer.insert("levels".to_owned(), each(&json(&["list"]), "name"));
    offer.insert("functions".to_owned(), functions(&output_of(["schema", "script"])));
    for file in ["level", "game", "pack"] {
        offer.insert(format!("{file} keys"), keys(&json(&["schema", file])));
    }
    let words: toml::Table = output_of(["schema", "words"]).parse().unwrap();
    offer.insert("words".to_owned(), words["words"].as_table().unwrap().keys().cloned().collect());
    for rules in stems("rules") {
        let described = json(&["describe", &rules]);
        for (part, field) in
            [("params", "name"), ("tiles", "name"), ("keys", "key"), ("counters", ""), ("boosters", "")]
        {
            offer.insert(format!("{part} of {rules}"), each(&described[part], field));
        }
    }
    add_flags(&[], &mut offer);
    offer.retain(|_, names| !names.is_empty());
    offer
}

/// Each as its name and its number of parameters.
fn functions(definitions: &str) -> BTreeSet<String> {
    let heads = definitions.lines().filter_map(|line| line.strip_prefix("fn ")?.split_once('('));
    heads.map(|(name, rest)| format!("{}/{}", name.replace(' ', "$"), rest.matches(": ").count())).collect()
}

/// Every key of a JSON Schema, at any depth.
fn keys(schema: &Value) -> BTreeSet<String> {
    let own = schema["properties"].as_object().into_iter().flat_map(|properties| properties.keys().cloned());
    let inner = schema.as_object().into_iter().flat_map(|fields| fields.values());
    own.chain(inner.chain(schema.as_array().into_iter().flatten()).flat_map(keys)).collect()
}

fn add_flags(command: &[&str], offer: &mut Offer) {
    let help = output_of([command, &["-h"]].concat());
    let section = |heading: &'static str| {
        help.lines().skip_while(move |&line| line != heading).skip(1).take_while(|line| !line.is_empty())
    };
    let flags = section("Options:").flat_map(|line| {
        line.split([' ', ',']).filter(|word| !word.is_empty()).take_while(|word| word.starts_with('-'))
    });
    offer.insert(
        format!("flags of {}", [&["tilewright"], command].concat().join(" ")),
        flags.map(str::to_owned).collect(),
    );
    let inner = section("Commands:").filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    inner.filter(|name| !["", "help"].contains(name)).for_each(|name| add_flags(&[command, &[name]].concat(), offer));
}

#[test]
fn every_name_that_a_release_offered_is_still_there() {
    let offer = offer();
    for release in files_in("tests/frozen") {
        for line in fs::read_to_string(release.join("offered.txt")).unwrap().lines() {
            let (place, names) = line.split_once(": ").unwrap();
            let lost = Vec::from_iter(
                names.split(' ').filter(|&name| !offer.get(place).is_some_and(|now| now.contains(name))),
            );
            assert!(lost.is_empty(), "{place}: {lost:?} of {} are gone", release.display());
        }
    }
}

/// A level may be named without its pack and its number, and a pack's name means its first level.
#[test]
fn no_newer_level_takes_the_short_name_of_a_released_one() {
    let title = |name: &str| tilewright::Level::open(name).unwrap().title().to_owned();
    for release in files_in("tests/frozen") {
        let offered = fs::read_to_string(release.join("offered.txt")).unwrap();
        let mut levels =
            Vec::from_iter(offered.lines().find_map(|line| line.strip_prefix("levels: ")).unwrap().split(' '));
        let mut seen = BTreeSet::new();
        levels.sort_unstable();
        for level in levels {
            let (pack, stem) = level.split_once('/').unwrap();
            for short in [pack, &stem[3..]].into_iter().filter(|&short| seen.insert(short)) {
                assert_eq!(title(short), title(level), "{short}");
            }
        }
    }
}

#[test]
#[ignore = "writes the list for a new release"]
fn freeze_what_this_version_offers() {
    let release = concat!(env!("CARGO_PKG_VERSION_MAJOR"), ".", env!("CARGO_PKG_VERSION_MINOR"));
    let path = Path::new("tests/frozen").join(release).join("offered.txt");
    assert!(!path.exists(), "{release} is already frozen");
    let lines = offer().into_iter().map(|(place, names)| format!("{place}: {}\n", Vec::from_iter(names).join(" ")));
    fs::write(path, lines.collect::<String>()).unwrap();
}
