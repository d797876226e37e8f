//! A game as a small text that plays again anywhere.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use super::Session;
use crate::engine::{Action, Rejection, State};
use crate::level::{Field, Level, Overrides, parse_long_toml};
use crate::source::{Diagnostic, Diagnostics, Files, Location, Place, Source, unwritable, write_atomically};

/// The format that is written, and the newest that is read.
const FORMAT: i64 = 1;
/// A replay carries every file of its level, so it may be many times larger than one of them.
const MAX_BYTES: u64 = 1 << 30;
const KEYS: [&str; 8] = ["format", "level", "seed", "size", "checksum", "actions", "params", "sources"];

/// All that decides a game, and a checksum of how it stood at the end.
#[derive(Clone, Debug)]
pub(crate) struct Replay {
    pub level: Location,
    pub seed: u64,
    pub overrides: Overrides,
    pub actions: Vec<Action>,
    checksum: u64,
    files: Files,
    /// Where the actions and the checksum stand, if it was read from a file.
    places: Option<(Place, Place)>,
}

/// The file, in the order in which it is written.
#[derive(Serialize)]
struct Stored<'a> {
    format: i64,
    level: String,
    /// TOML has no unsigned numbers.
    seed: i64,
    size: Option<(i32, i32)>,
    checksum: String,
    actions: String,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    params: &'a BTreeMap<String, String>,
    sources: BTreeMap<String, &'a str>,
}

impl Replay {
    pub fn of(session: &Session) -> Self {
        Self::new(session.level(), session.seed(), session.actions().cloned().collect(), session.state())
    }

    /// `end` is the state that the actions lead to.
    pub fn new(level: &Level, seed: u64, actions: Vec<Action>, end: &State) -> Self {
        Self {
            level: level.location.clone(),
            seed,
            overrides: level.overrides.clone(),
            actions,
            checksum: end.checksum(&level.puzzle),
            files: level.files.clone().sealed(),
            places: None,
        }
    }

    /// Whether a file is a replay, and not a level.
    pub fn is_at(path: &Path) -> bool {
        let has_sources = |source| parse_long_toml(source).is_ok_and(|root| root.get_ref().get("sources").is_some());
        Location::disk(path).read_text_up_to(MAX_BYTES).as_ref().is_ok_and(has_sources)
    }

    pub fn read(path: &Path) -> Result<Self, Diagnostics> {
        Self::parse(&Location::disk(path).read_text_up_to(MAX_BYTES)?, path.parent().unwrap_or(path))
    }

    /// Refuses to write what [`Self::read`] would refuse.
    pub fn write(&self, path: &Path) -> Result<(), Diagnostic> {
        let text = self.to_string();
        if text.len() as u64 > MAX_BYTES {
            return Err(unwritable(path, format!("the replay is past the limit of {} MB", MAX_BYTES >> 20)));
        }
        write_atomically(path, text.as_bytes())
    }

    /// Whether it holds this very text, for whichever of its files.
    pub fn carries(&self, source: &Source) -> bool {
        self.files.sources().any(|own| own.text == source.text)
    }

    /// Images are not carried, and are looked for as if the level were in `folder`.
    pub fn parse(source: &Arc<Source>, folder: &Path) -> Result<Self, Diagnostics> {
        let document = parse_long_toml(source)?;
        let root = Field::root(source, &document);
        if !root.fields()?.iter().any(|field| field.key == "sources") {
            return Err(Diagnostic::error("this is not a replay, or it is cut short: it has no `[sources]`")
                .at(&source.place(0..0))
                .into());
        }
        root.check_format("replay", FORMAT)?;
        let mut found = Diagnostics::default();
        let keys = root.table(&KEYS, &mut found);
        let needed = |key: &str| {
            keys.get(key).ok_or_else(|| Diagnostic::error(format!("the replay has no `{key}`")).at(&source.place(0..0)))
        };
        let mut files = Files::default();
        keys.read_each("sources", &mut found, |field| {
            field.text().map(|text| files.supply(Location::from_key(field.key, folder), text.to_owned()))
        });
        let params = keys.read_each("params", &mut found, |field| Ok((field.key.to_owned(), field.text()?.to_owned())));
        let overrides =
            Overrides { params: params.into_iter().collect(), size: keys.read("size", &mut found, Field::size) };
        if found.has_errors() {
            return Err(found);
        }
        needed("format")?;
        let (actions, checksum) = (needed("actions")?, needed("checksum")?);
        let texts = actions.text()?.split([';', '\n']).filter(|text| !text.trim().is_empty());
        Ok(Self {
            level: Location::from_key(needed("level")?.text()?, folder),
            seed: needed("seed")?.integer()?.cast_unsigned(),
            overrides,
            actions: texts
                .map(|text| text.parse().map_err(|error: Diagnostic| error.at(&within(&actions.place(), text))))
                .collect::<Result<_, _>>()?,
            checksum: u64::from_str_radix(checksum.text()?, 16)
                .map_err(|_| checksum.must_be("16 hexadecimal digits"))?,
            files: files.sealed(),
            places: Some((actions.place(), checksum.place())),
        })
    }

    /// The level as it was when the game was played.
    pub fn load_level(&self) -> Result<Level, Diagnostics> {
        Level::load(&self.level, &self.overrides, self.files.clone())
    }

    /// Plays the actions on a new session of the replay's level and seed, and checks the result.
    pub fn play_on(&self, session: &mut Session) -> Result<(), Diagnostic> {
        let (actions, checksum) = self.places.as_ref().map(|(actions, checksum)| (actions, checksum)).unzip();
        let differs = |why: String| {
            Diagnostic::error(format!("the replay does not reproduce: {why}"))
                .help("it may have been edited, or damaged")
        };
        for (number, action) in (1..).zip(&self.actions) {
            match session.apply(action) {
                Ok(()) => {}
                Err(Rejection::Failed(error)) => return Err(error),
                Err(Rejection::Refused(why)) => {
                    return Err(differs(format!("action {number}, `{action}`, is refused because {why}")).at(actions));
                }
            }
        }
        match session.checksum() {
            actual if actual == self.checksum => Ok(()),
            actual => {
                Err(differs(format!("its checksum is {:016x}, but the game ends at {actual:016x}", self.checksum))
                    .at(checksum))
            }
        }
    }

    /// The game at its end, verified.
    pub fn reproduce(&self) -> Result<Session, Diagnostics> {
        let mut session = Session::new(self.load_level()?, self.seed)?;
        self.play_on(&mut session)?;
        Ok(session)
    }
}

/// Where `text` first stands inside a place; failing that, the place.
fn within(place: &Place, text: &str) -> Place {
    let start = place.source.text[place.span.clone()].find(text).map(|start| place.span.start + start);
    start.map_or(place.clone(), |start| place.source.place(start..start + text.len()))
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stored = Stored {
            format: FORMAT,
            level: self.level.key(),
            seed: self.seed.cast_signed(),
            size: self.overrides.size,
            checksum: format!("{:016x}", self.checksum),
            actions: self.actions.iter().map(|action| format!("{action}\n")).collect(),
            params: &self.overrides.params,
            sources: self.files.sources().map(|source| (source.location.key(), source.text.as_str())).collect(),
        };
        write!(
            f,
            "# A Tilewright replay: `tilewright replay FILE` plays it.\n{}",
            toml::to_string(&stored).map_err(|_| fmt::Error)?
        )
    }
}
