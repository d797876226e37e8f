//! Putting a level together from its keys and its script.

use std::sync::Arc;

use super::boards::Later;
use super::document::{Field, Table};
use super::keys::KEYS;
use super::map::Map;
use super::terrain::Ground;
use super::tiled::TiledMap;
use super::{
    Element, Legend, Level, Manifest, Overrides, Par, Steering, Word, clues, finale, goals, implied, pieces, playable,
    syntax, test_tables,
};
use crate::engine::{Game, Limits, MAX_MOVES, Puzzle, Setup, Slot};
use crate::grid::Topology;
use crate::script::{Assets, Declared, Script, Setting, Settings, find_rules};
use crate::source::{Diagnostic, Diagnostics, Files, Location, Place, Source, Topic, printable};

/// The newest format that this version reads.
const FORMAT: i64 = 1;

pub(super) fn load(location: &Location, overrides: &Overrides, mut files: Files) -> Result<Level, Diagnostics> {
    if let Some(keys) = implied::keys(location) {
        files.text(location)?;
        let level = implied::location(location);
        files.supply(level.clone(), keys);
        let (title, location) = (printable(location.stem()), location.clone());
        return load(&level, overrides, files).map(|level| Level { title, location, ..level });
    }
    match read(location, overrides, files, false)? {
        (Some(level), warnings) if !warnings.has_errors() => Ok(Level { warnings, ..level }),
        (_, found) => Err(found),
    }
}

/// Reads a TOML level. If `is_lenient`, what is wrong in it is left out, and the rest still makes a level.
pub(super) fn read(
    location: &Location,
    overrides: &Overrides,
    mut files: Files,
    is_lenient: bool,
) -> Result<(Option<Level>, Diagnostics), Diagnostic> {
    let source = files.text(location)?;
    let document = syntax::parse(&source)?;
    let mut found = Diagnostics::default();
    let root = Field::root(&source, &document);
    root.check_format("level", FORMAT)?;
    let keys = root.table(&KEYS, &mut found);
    let level = Loader { source: &source, keys, overrides, is_lenient, found: &mut found }.level(files);
    Ok((level, found))
}

/// What a level's `map` holds or names.
enum Layout {
    Typed(Map),
    Tiled(Box<TiledMap>),
}

impl Layout {
    fn size(&self) -> (i32, i32) {
        match self {
            Self::Typed(map) => map.size(),
            Self::Tiled(map) => map.size,
        }
    }
}

struct Loader<'a> {
    source: &'a Arc<Source>,
    keys: Table<'a>,
    overrides: &'a Overrides,
    is_lenient: bool,
    found: &'a mut Diagnostics,
}

impl<'a> Loader<'a> {
    fn read<T>(&mut self, key: &str, read: impl FnOnce(&Field<'a>) -> Result<T, Diagnostic>) -> Option<T> {
        self.keys.read(key, self.found, read)
    }

    fn level(mut self, mut files: Files) -> Option<Level> {
        let location = self.source.location.clone();
        let (title, intro) = (self.read("title", Field::line), self.read("intro", Field::line));
        let seed = self.read("seed", |field| field.integer().map(i64::cast_unsigned));
        let stars = self.read("stars", stars).unwrap_or_default();
        let (par, view) = (self.par(), self.read("view", Field::size));
        let (moves, seconds) = (
            self.read("moves", |field| field.within(1..=MAX_MOVES)),
            self.read("seconds", |field| field.number(0.001..=1e6)),
        );

        let legend_keys = self.keys.get("legend").and_then(|field| field.fields().ok()).unwrap_or_default();
        let keeps_spaces = legend_keys.iter().any(|field| field.key == " ");
        self.check_commented_key();
        let map = self.layout(keeps_spaces, &mut files).filter(|_| self.overrides.size.is_none());
        let size = self.size(map.as_ref());
        let manifest = Arc::new(Manifest::beside(&location).under(self.keys.get("theme")));
        let player = manifest.player.under(self.keys.get("player"), self.found);
        let (rules_name, mut script) = self.script(size, manifest.assets(), &files)?;
        let mut place = self.board_place(&script, &mut files);
        if let Some(Layout::Tiled(map)) = &map {
            place = map.place.clone();
            if implied::is_made_up(&self.source.location) {
                let setting = Setting { value: map.has_class(implied::WORLD_EXIT).into(), place: None };
                script.settings.entry(implied::WORLD_EXIT.to_owned()).or_insert(setting);
            }
        }
        let mut of_script = Diagnostics::default();
        let declared = script.declare(&mut files, &mut of_script);
        self.found.append(of_script);
        let Declared { mut rules, grid, params } = declared?;

        goals::apply_weights(&self.keys, &mut rules, self.found);
        rules.finale = self.read("finale", |table| finale::read(table, &rules));
        let teaches = self.read("teaches", |field| field.blame(Element::named(field.text()?.trim(), &rules)));
        let legend = Legend::new(&self.keys, &rules, self.found);
        let (slots, scenery) = match map {
            None => (vec![Slot::DEALT; grid.area()], None),
            Some(Layout::Typed(map)) => (legend.slots(&map, grid, &rules, self.found), None),
            Some(Layout::Tiled(map)) => {
                if rules.topology != Topology::Square {
                    self.found.push(
                        Diagnostic::error("a Tiled map has square cells, but these rules are for hexagons").at(&place),
                    );
                }
                let (mut slots, scenery) = map.populate(&rules, implied::is_made_up(&self.source.location), self.found);
                pieces::join(grid, &mut slots, &rules)
                    .into_iter()
                    .for_each(|(_, error)| self.found.push(error.at(&place)));
                (slots, Some(Arc::new(scenery)))
            }
        };
        let goals = goals::goals(&self.keys, &rules, self.found);
        let boosters = goals::boosters(&self.keys, &rules, self.found);
        let tests = test_tables::read(&self.keys, &rules, keeps_spaces, self.found);
        let terrain = Ground { grid, slots: &slots }.read(&self.keys, &rules, self.found);
        let clues = Arc::new(clues::read(&self.keys, &rules, grid, &slots, self.found));
        let steering = Steering::read(self.keys.get("generate"), grid, self.found);
        let ticks = seconds.map(|seconds| ((seconds * 1000.0).round() as u64).div_ceil(rules.tick_ms().into()));
        let (limits, place) = (Limits { moves, ticks }, Some(place));
        let mut setup = Setup {
            grid,
            slots,
            terrain,
            clues,
            goals,
            shares_goals: false,
            limits,
            boosters,
            place,
            later: Vec::new(),
        };
        if let Some(tables) = self.keys.get("board").filter(|_| self.overrides.size.is_none()) {
            let later =
                Later { first: &setup, rules: &rules, legend: &legend, keeps_spaces, is_tiled: scenery.is_some() };
            setup.later = later.read(tables, self.found);
        }
        if self.found.has_errors() && !self.is_lenient {
            return None;
        }

        let mut puzzle = Arc::new(self.found.keep(Puzzle::new(rules, setup))?);
        if puzzle.rules.constraints.is_some() && puzzle.rules.inputs.answers.is_some() {
            puzzle = self.found.keep(with_constraints(&puzzle, &script, &files)).map_or(puzzle, Arc::new);
        }
        if !self.found.has_errors() {
            self.found.keep(puzzle.boards().try_for_each(playable::check));
        }
        // A level's title names its own picture.
        let has_other_picture = |param: &String| self.overrides.params.contains_key(param);
        let title = match puzzle.rules.presentation.picture_param.as_ref().is_some_and(has_other_picture) {
            true => Some(manifest.theme.words.get(Word::OwnPicture).to_owned()),
            false => title,
        };
        Some(Level {
            puzzle,
            title: title.unwrap_or_else(|| printable(location.stem())),
            overrides: self.overrides.clone(),
            warnings: Diagnostics::default(),
            location,
            intro,
            teaches,
            rules_name,
            seed,
            stars,
            par,
            view,
            scenery,
            manifest,
            player,
            steering,
            legend,
            params,
            tests,
            files,
            script,
        })
    }

    fn par(&mut self) -> Option<Par> {
        let [par, target] = ["par", "target_moves"].map(|key| self.read(key, |field| field.within(1..=MAX_MOVES)));
        if let Some(field) = self.keys.get("target_moves").filter(|_| par.is_some()) {
            self.found.push(
                field
                    .error("a level has `par` or `target_moves`, and not both")
                    .help("keep `par` if `solve` proves it"),
            );
        }
        Some(Par { moves: par.or(target)?, is_fewest: par.is_some() })
    }

    fn layout(&mut self, keeps_spaces: bool, files: &mut Files) -> Option<Layout> {
        let field = self.keys.get("map")?;
        let layout = match TiledMap::named_by(field, &self.source.location) {
            Some(file) => field.blame(TiledMap::read(&file, files, self.found)).map(|map| Layout::Tiled(map.into())),
            None => Map::read(field, keeps_spaces).map(Layout::Typed),
        };
        self.found.keep(layout)
    }

    /// What decides the board: the level's map or size, or else its script.
    fn board_place(&self, script: &Script, files: &mut Files) -> Place {
        let own =
            ["map", "size", "regions", "clues"].into_iter().find_map(|key| self.keys.get(key)).map(Field::key_place);
        let of_script = || {
            files
                .text(&script.location)
                .ok()
                .filter(|_| implied::is_made_up(&self.source.location))
                .map(|source| source.place(0..0))
        };
        own.or_else(of_script)
            .or_else(|| self.keys.get("rules").map(Field::place))
            .unwrap_or_else(|| self.source.place(0..0))
    }

    fn size(&mut self, map: Option<&Layout>) -> Option<((i32, i32), Option<Place>)> {
        let stated = self.read("size", Field::size);
        let place = |key: &str| self.keys.get(key).map(Field::key_place);
        match (self.overrides.size, map.map(Layout::size), stated) {
            (Some(size), _, _) => Some((size, None)),
            (None, Some((width, height)), stated) => {
                if let Some((across, down)) = stated.filter(|&stated| stated != (width, height)) {
                    let error =
                        Diagnostic::error(format!("`size` is {across}x{down}, but the map is {width}x{height}"));
                    self.found.push(error.at(place("size").as_ref()).help("a level with a map needs no `size`"));
                }
                Some(((width, height), place("map")))
            }
            (None, None, Some(size)) => Some((size, place("size"))),
            (None, None, None) => clues::implied_size(&self.keys).map(|(size, field)| (size, Some(field.key_place()))),
        }
    }

    fn script(
        &mut self,
        size: Option<((i32, i32), Option<Place>)>,
        assets: Assets,
        files: &Files,
    ) -> Option<(String, Script)> {
        let mut settings: Settings = (self.keys)
            .read_each("params", self.found, |field| {
                Ok((field.key.to_owned(), Setting { value: field.value()?, place: Some(field.key_place()) }))
            })
            .into_iter()
            .collect();
        settings.extend(
            self.overrides
                .params
                .iter()
                .map(|(name, text)| (name.clone(), Setting { value: text.as_str().into(), place: None })),
        );
        if self.keys.get("rules").is_none() {
            let error = Diagnostic::error("the level does not say which rules it is for")
                .about(Topic::MissingRules)
                .at(&self.source.place(0..0));
            self.found.push(error.help("add a line such as `rules = \"match3\"`, above the first `[table]`"));
        }
        let level = &self.source.location;
        self.read("rules", |field| {
            let name = field.text()?.trim();
            let location = field.blame(find_rules(name, level, files))?;
            if !files.exists(&location) {
                return Err(field
                    .error(format!("cannot read {location}: there is no such file"))
                    .help("the path is relative to the level's folder"));
            }
            Ok((printable(name), Script { location, settings, size, assets }))
        })
    }

    /// `# = "wall"` under `[legend]` looks like an entry, but is a comment.
    fn check_commented_key(&mut self) {
        let (mut start, mut in_legend) = (0, false);
        for line in self.source.text.split_inclusive('\n') {
            let text = line.trim_start();
            in_legend = if text.starts_with('[') { text.starts_with("[legend]") } else { in_legend };
            let value = text.strip_prefix('#').and_then(|rest| rest.trim_start().strip_prefix('=')).map(str::trim);
            if let Some(value) = value.filter(|value| in_legend && value.starts_with(['"', '\'', '['])) {
                let at = start + line.len() - text.len();
                let error = Diagnostic::error("TOML takes this line for a comment, because it begins with `#`");
                self.found.push(
                    error.at(&self.source.place(at..at + 1)).help(format!("put the key in quotes: \"#\" = {value}")),
                );
            }
            start += line.len();
        }
    }
}

/// Has the script state its constraints on this board.
fn with_constraints(puzzle: &Arc<Puzzle>, script: &Script, files: &Files) -> Result<Puzzle, Diagnostic> {
    let mut game = Game::new(puzzle.clone(), Some(script.functions(files, &puzzle.rules)?));
    puzzle.with_model(game.model_of_answers()?)
}

/// TOML reads `[1,500]` as two numbers. Only three rising scores are surely meant as they are read.
fn stars(field: &Field<'_>) -> Result<Vec<i64>, Diagnostic> {
    let (items, scores) = (field.items(), field.each(Field::integer)?);
    let is_one_number = |pair: &&[Field<'_>]| {
        let (thousands, rest) = (pair[0].place().span, pair[1].place().span);
        thousands.len() <= 2 && thousands.end + 1 == rest.start && rest.len() == 3
    };
    match items.windows(2).find(is_one_number) {
        Some(pair) if scores.len() != 3 || !scores.is_sorted() => Err(pair[0]
            .error("the comma after this number could be a thousands separator")
            .help("write 1500 for one score, and put a space after the comma between two")),
        _ => Ok(scores),
    }
}
