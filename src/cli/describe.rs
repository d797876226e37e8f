//! `tilewright describe`

use std::fmt;
use std::path::Path;

use clap::Args;
use serde::Serialize;

use super::options::LevelOptions;
use super::{Done, Output, Verdict};
use crate::engine::{Hook, Input, Key, Rules, Takes, TileKind};
use crate::grid::Dir;
use crate::level::Manifest;
use crate::script::{Declared, Param, Script, find_rules};
use crate::source::{Diagnostic, Files, Location, one_line, printable};

/// List a script's params, tiles and map keys
#[derive(Args)]
#[command(after_help = "Examples:\n  tilewright describe saga\n  tilewright describe my-game.rhai")]
pub(super) struct Describe {
    /// A bundled script's name, or a .rhai file
    rules: String,
    #[command(flatten)]
    options: LevelOptions,
}

impl Describe {
    pub fn run(self, output: Output) -> Done {
        let location = locate_rules(&self.rules)?;
        let assets = Manifest::beside(&location).assets();
        let inspection = Script::at(location, &self.options.overrides().params, assets).inspect(Files::default());
        let description = Description::of(&inspection.declared.ok_or(inspection.at_top)?);
        output.show(&description, &description)?;
        Ok(Verdict::Passed)
    }
}

/// The script that was named on the command line: a bundled one, or a path from the working folder.
pub(super) fn locate_rules(name: &str) -> Result<Location, Diagnostic> {
    find_rules(name, &Location::disk(Path::new("level")), &Files::default())
}

/// Every map character of a script, with its tiles from the bottom up. A gap has `None`.
pub(super) fn keys(rules: &Rules) -> Vec<(char, Option<Vec<&TileKind>>)> {
    let stacked = rules.keys.iter().map(|(key, meaning)| match meaning {
        Key::Gap => (*key, None),
        Key::Tiles(tiles, _) => (*key, Some(tiles.iter().map(|&tile| rules.kind(tile)).collect())),
    });
    let mut keys: Vec<_> = rules.tiles.iter().filter_map(|kind| Some((kind.key?, Some(vec![kind])))).collect();
    keys.extend(stacked);
    keys
}

/// Each meaning once, with all the characters that have it.
pub(super) fn together(keys: impl Iterator<Item = (char, String)>) -> Vec<(String, String)> {
    let mut rows: Vec<(String, String)> = Vec::new();
    for (key, meaning) in keys {
        match rows.iter_mut().find(|(_, known)| *known == meaning) {
            Some((keys, _)) => keys.push(key),
            None => rows.push((key.into(), meaning)),
        }
    }
    rows
}

/// What a param is for, and what it may be.
pub(super) fn about(param: &Param) -> String {
    let bounds = param.range().or_else(|| (!param.choices.is_empty()).then(|| param.choices.join(", ")));
    let parts = [param.help.clone(), bounds.map(|bounds| format!("({bounds})"))];
    one_line(&parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
}

#[derive(Serialize)]
struct Description {
    description: String,
    size: (i32, i32),
    actions: Vec<String>,
    params: Vec<DescribedParam>,
    tiles: Vec<DescribedTile>,
    keys: Vec<DescribedKey>,
    patterns: Vec<String>,
    counters: Vec<String>,
    boosters: Vec<String>,
    hooks: Vec<&'static str>,
}

#[derive(Serialize)]
struct DescribedParam {
    name: String,
    default: toml::Value,
    help: Option<String>,
    min: Option<f64>,
    max: Option<f64>,
    choices: Vec<String>,
    #[serde(skip)]
    about: String,
}

#[derive(Serialize)]
struct DescribedTile {
    name: String,
    key: Option<char>,
    layer: &'static str,
    weight: f64,
    traits: Vec<String>,
}

#[derive(Serialize)]
struct DescribedKey {
    key: char,
    /// `None` for a gap.
    tiles: Option<Vec<String>>,
}

impl Description {
    fn of(Declared { rules, grid, params }: &Declared) -> Self {
        let param = |param: &Param| DescribedParam {
            name: param.name.clone(),
            default: param.default.clone(),
            help: param.help.clone(),
            min: param.min,
            max: param.max,
            choices: param.choices.clone(),
            about: about(param),
        };
        let tile = |kind: &TileKind| DescribedTile {
            name: kind.name.clone(),
            key: kind.key,
            layer: kind.layer.name(),
            weight: kind.deal_weight.max(kind.refill_weight),
            traits: kind.explain(rules),
        };
        let names = |tiles: Vec<&TileKind>| tiles.iter().map(|kind| kind.name.clone()).collect();
        Self {
            description: rules.presentation.description.clone(),
            size: (grid.width, grid.height),
            actions: actions(rules),
            params: params.iter().map(param).collect(),
            tiles: rules.tiles.iter().map(tile).collect(),
            keys: keys(rules).into_iter().map(|(key, tiles)| DescribedKey { key, tiles: tiles.map(names) }).collect(),
            patterns: rules.patterns.iter().map(|pattern| pattern.name.clone()).collect(),
            counters: rules.counters.iter().map(|counter| counter.name.clone()).collect(),
            boosters: rules.inputs.boosters.iter().map(|booster| booster.name.clone()).collect(),
            hooks: rules.hooks.iter().map(Hook::name).collect(),
        }
    }
}

fn actions(rules: &Rules) -> Vec<String> {
    let forms = |input: Input| -> Vec<String> {
        let with_verb = |forms: &[&str]| -> Vec<String> {
            forms.iter().map(|form| format!("{} {form}", input.kind().verb.unwrap_or_default())).collect()
        };
        match input.kind().takes {
            Takes::Cell(_) => with_verb(&["X,Y"]),
            Takes::Pair(_) | Takes::Span(_) => with_verb(&["X,Y X,Y"]),
            Takes::Slot(_) => {
                let trays = rules.inputs.trays.iter().filter(|tray| tray.drops);
                trays.flat_map(|tray| with_verb(&[&format!("{} SLOT X,Y", tray.name)])).collect()
            }
            Takes::Path(_) | Takes::Stroke(_) => with_verb(&["X,Y X,Y ..."]),
            Takes::Answer(_) => with_verb(&["TILE X,Y ..."]),
            Takes::Line(_) => with_verb(&["row Y BY", "column X BY"]),
            Takes::Direction(action) => Dir::ALL.map(|dir| action(dir).to_string()).into(),
            Takes::Button(action) => {
                rules.inputs.buttons.iter().map(|button| action(button.name.clone()).to_string()).collect()
            }
            // They are listed apart, since a level must grant them.
            Takes::Booster(_) => Vec::new(),
        }
    };
    let tick = (rules.hooks.has(Hook::Tick) || rules.real_time.is_some()).then(|| "tick N".to_owned());
    rules.all_inputs().iter().flat_map(forms).chain(tick).collect()
}

/// A heading, and rows whose first column is lined up.
fn section(heading: &str, rows: impl Iterator<Item = (String, String)>) -> Option<String> {
    let rows: Vec<_> = rows.collect();
    let width = rows.iter().map(|(first, _)| first.chars().count()).max()?;
    let lines = rows.iter().map(|(first, rest)| format!("\n  {first:width$}  {rest}").trim_end().to_owned());
    Some(format!("{heading}:{}", lines.collect::<String>()))
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lists = [
            ("size", format!("{}x{}", self.size.0, self.size.1)),
            ("actions", self.actions.join("; ")),
            ("patterns", self.patterns.join(", ")),
            ("counters", self.counters.join(", ")),
            ("boosters", self.boosters.join(", ")),
            ("hooks", self.hooks.join(", ")),
        ];
        let lists =
            lists.into_iter().filter(|(_, list)| !list.is_empty()).map(|(name, list)| format!("{name}: {list}"));
        let tile = |tile: &DescribedTile| {
            let layer = (tile.layer != "main").then(|| tile.layer.to_owned());
            let weight = (tile.weight > 0.0).then(|| format!("weight {}", tile.weight));
            (
                tile.name.clone(),
                layer.into_iter().chain(weight).chain(tile.traits.clone()).collect::<Vec<_>>().join(", "),
            )
        };
        let keys = together(self.keys.iter().map(|DescribedKey { key, tiles }| match tiles.as_deref() {
            None => (*key, "a gap".to_owned()),
            Some([]) => (*key, "empty".to_owned()),
            Some(tiles) => (*key, tiles.join(" + ")),
        }));
        let parts = [
            Some(self.description.clone()).filter(|text| !text.is_empty()),
            Some(lists.collect::<Vec<_>>().join("\n")),
            section("params", self.params.iter().map(|it| (format!("{} = {}", it.name, it.default), it.about.clone()))),
            section("tiles", self.tiles.iter().map(tile)),
            section("map keys", keys.into_iter()),
        ];
        f.write_str(&printable(&parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")))
    }
}
