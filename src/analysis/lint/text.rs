//! What a level's text shows, whether or not the level loads.

use std::sync::Arc;

use crate::level::{Field, Level, Manifest, parse_toml};
use crate::play::Command;
use crate::script::{Script, Setting, find_rules};
use crate::source::{Diagnostic, Diagnostics, Files, Location, Place, Source, Topic};

/// A level's own file, in which warnings find their places.
pub(super) struct LevelText(Option<Arc<Source>>);

impl LevelText {
    pub fn at(location: &Location) -> Self {
        Self(location.read_text().ok())
    }

    pub fn of(level: &Level) -> Self {
        Self(level.files.clone().text(&level.location).ok())
    }

    /// Reads the value under these keys, if the file has one.
    fn read<T>(&self, keys: &[&str], read: impl FnOnce(&Field<'_>) -> Option<T>) -> Option<T> {
        let source = self.0.as_ref()?;
        let document = parse_toml(source).ok()?;
        let mut field = Field::root(source, &document);
        for key in keys {
            field = field.fields().ok()?.into_iter().find(|field| field.key == *key)?;
        }
        read(&field)
    }

    pub fn place(&self, keys: &[&str]) -> Option<Place> {
        self.read(keys, |field| Some(field.key_place()))
    }

    /// The level's script if it is a user's own, with the params and size in force if it loaded.
    pub fn script(&self, location: &Location, level: Option<&Level>) -> Option<Script> {
        let name = self.read(&["rules"], |field| Some(field.text().ok()?.trim().to_owned()))?;
        let assets = Manifest::beside(location).assets();
        let location = find_rules(&name, location, &Files::default()).ok().filter(|rules| rules.on_disk().is_some())?;
        let params = level.iter().flat_map(|level| &level.params);
        Some(Script {
            location,
            settings: params.map(|it| (it.name.clone(), Setting { value: it.value.clone(), place: None })).collect(),
            size: level.map(|level| level.puzzle.grid()).map(|grid| ((grid.width, grid.height), None)),
            assets,
        })
    }

    /// To a script, a top-level key that was typed below `[params]` is only an unknown param.
    pub fn with_misplaced_params(&self, found: &Diagnostics) -> Diagnostics {
        let better = |error: &Diagnostic| {
            let start = error
                .place()
                .filter(|place| self.0.as_ref().is_some_and(|own| own.location == place.source.location))?
                .span
                .start;
            self.read(&["params"], |params| {
                let is_blamed = |field: &Field<'_>| match field.key {
                    "rules" => error.is_about(Topic::MissingRules),
                    _ => field.key_place().span.start == start && error.is_about(Topic::UnknownParam),
                };
                Some(params.fields().ok()?.into_iter().find(is_blamed)?.or_misplaced(error.clone(), "params"))
            })
        };
        let mut improved = Diagnostics::default();
        found.iter().for_each(|error| improved.push(better(error).unwrap_or_else(|| error.clone())));
        improved
    }

    /// What needs no rules, and so is found even in a level that does not load.
    pub fn check(&self, found: &mut Diagnostics) {
        let stars = self.read(&["stars"], |field| field.each(|star| Ok((star.integer()?, star.place()))).ok());
        let stars = stars.unwrap_or_default();
        if let Some([(before, _), (score, place)]) = stars.windows(2).find(|pair| pair[0].0 > pair[1].0) {
            let warning = Diagnostic::warning(format!("the stars are out of order: {score} comes after {before}"));
            found.push(warning.at(place).help("list the scores for one, two and three stars, lowest first"));
        }
        if let Some((_, place)) = stars.get(3) {
            found.push(Diagnostic::warning("a level has at most three stars").at(place).help("remove this score"));
        }
        let number = |key: &str| self.read(&[key], |field| field.integer().ok());
        for (key, name) in [("par", "par"), ("target_moves", "target")] {
            if let Some((par, moves)) = number(key).zip(number("moves")).filter(|(par, moves)| par > moves) {
                let warning =
                    Diagnostic::warning(format!("the {name} is {par} moves, but the level allows only {moves}"));
                found.push(warning.at(self.place(&[key]).as_ref()).help(format!("raise `moves`, or correct `{key}`")));
            }
        }
        self.read(&["test"], |tests| {
            let fields = tests.items().into_iter().flat_map(|test| test.fields().unwrap_or_default());
            for actions in fields.filter(|field| field.key == "actions").flat_map(|field| field.items()) {
                found.keep(actions.blame(Command::parse_all(actions.text().unwrap_or_default())));
            }
            Some(())
        });
    }
}
