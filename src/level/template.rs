//! A level as the template of new ones: which of its keys they inherit, and the text of their files.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml::{Table, Value};

use super::keys::KEYS;
use super::map::Map;
use super::rewrite::{Change, block, quoted};
use super::{Field, Level, Overrides, implied, syntax};
use crate::logic::Spot;
use crate::source::{Diagnostic, Diagnostics, Files, Location};

/// These are true of the template alone.
const NOT_INHERITED: [&str; 11] =
    ["title", "intro", "teaches", "seed", "size", "stars", "par", "target_moves", "theme", "generate", "test"];
/// In characters. A table that is longer on one line gets a header.
const LONGEST_INLINE: usize = 80;

pub(crate) struct Template {
    pub level: Arc<Level>,
    /// Where the new levels go. Without one they are in no file, and seem to lie beside the template.
    pub folder: Option<PathBuf>,
    /// The rows of its map, if it has one.
    pub map: Option<Vec<String>>,
    /// Those of the boards that follow.
    pub later_maps: Vec<Vec<String>>,
    keys: Table,
}

/// What a new level has in place of its template's. Maps are rows with one character a cell.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sketch {
    pub map: Option<Vec<String>>,
    pub later_maps: Vec<Vec<String>>,
    pub regions: Option<Vec<String>>,
    pub clues: Option<BTreeMap<Spot, String>>,
    pub values: Vec<Change>,
}

impl Template {
    /// The folder must exist, for the paths in the new levels start there.
    pub fn new(level: Arc<Level>, folder: &Path) -> Result<Self, Diagnostic> {
        Self::for_folder(level, Some(folder.to_owned()))
    }

    pub fn in_place(level: Arc<Level>) -> Result<Self, Diagnostic> {
        Self::for_folder(level, None)
    }

    fn for_folder(level: Arc<Level>, folder: Option<PathBuf>) -> Result<Self, Diagnostic> {
        if level.scenery.is_some() {
            return Err(Diagnostic::error("a map from Tiled cannot be a template").help("draw a `map` in the level"));
        }
        let file =
            implied::keys(&level.location).map_or(level.location.clone(), |_| implied::location(&level.location));
        let source = level.files.clone().text(&file)?;
        let document = syntax::parse(&source)?;
        let fields = Field::root(&source, &document).fields()?;
        let inherited = fields.iter().filter(|field| !NOT_INHERITED.contains(&field.key));
        let keys =
            inherited.map(|field| Ok((field.key.to_owned(), field.value()?))).collect::<Result<_, Diagnostic>>()?;
        let mut template = Self { level, folder, map: None, later_maps: Vec::new(), keys };
        let keeps_spaces = template.keeps_spaces();
        let map_in = |fields: &[Field<'_>]| {
            let field = fields.iter().find(|field| field.key == "map");
            field.map(|field| Map::read(field, keeps_spaces).map(|map| map.lines())).transpose()
        };
        template.map = map_in(&fields)?;
        for board in fields.iter().filter(|field| field.key == "board").flat_map(Field::items) {
            template.later_maps.extend(map_in(&board.fields()?)?);
        }
        template.rebase();
        Ok(template)
    }

    /// Makes the paths start at the new folder, and takes in the params that were set from outside.
    fn rebase(&mut self) {
        let level = &self.level;
        let seen = |file: &Location| file.seen_from(self.folder.as_ref()?);
        if let Some(path) = seen(&level.script.location) {
            self.keys.insert("rules".to_owned(), path.into());
        }
        let mut params = self.keys.get("params").and_then(Value::as_table).cloned().unwrap_or_default();
        let set = level.params.iter().filter(|param| level.overrides.params.contains_key(&param.name));
        params.extend(set.map(|param| (param.name.clone(), param.value.clone())));
        params.retain(|name, value| {
            let file = value.as_str().map(|path| level.location.beside(path)).filter(Location::is_file);
            // The picture of a logic puzzle shows its own solution.
            let is_spoiler = file.is_some() && level.puzzle.model().is_some();
            let path = file.as_ref().and_then(seen);
            path.iter().for_each(|path| *value = path.as_str().into());
            let is_lost = file.is_some() && self.folder.is_some() && path.is_none();
            Some(name) != level.order_param() && !is_spoiler && !is_lost
        });
        self.keys.insert("params".to_owned(), params.into());
    }

    /// Makes its board one of this size that is all dealt.
    pub fn resize(&mut self, (width, height): (i32, i32)) {
        self.keys.remove("map");
        self.keys.insert("size".to_owned(), vec![width, height].into());
    }

    /// Whether it draws regions of its own.
    pub fn has_regions(&self) -> bool {
        self.keys.contains_key("regions")
    }

    fn keeps_spaces(&self) -> bool {
        self.keys.get("legend").is_some_and(|legend| legend.get(" ").is_some())
    }

    /// The level that a file with this text would be.
    pub fn load(&self, file: &Path, text: String) -> Result<Level, Diagnostics> {
        let beside = || implied::location(&self.level.location);
        let (location, mut files) =
            (self.folder.as_ref().map_or_else(beside, |_| Location::disk(file)), Files::default());
        files.supply(location.clone(), text);
        Level::load(&location, &Overrides::default(), files)
    }

    pub fn text(&self, title: &str, sketch: &Sketch) -> String {
        let (mut keys, grid) = (self.keys.clone(), self.level.puzzle.grid());
        keys.insert("title".to_owned(), title.into());
        keys.extend(sketch.map.as_ref().map(|rows| ("map".to_owned(), drawn(rows, self.keeps_spaces()))));
        let boards = keys.get_mut("board").and_then(Value::as_array_mut).into_iter().flatten();
        for (board, rows) in boards.filter_map(Value::as_table_mut).zip(&sketch.later_maps) {
            board.insert("map".to_owned(), drawn(rows, self.keeps_spaces()));
        }
        keys.extend(sketch.regions.as_ref().map(|rows| ("regions".to_owned(), drawn(rows, false))));
        keys.extend(sketch.clues.as_ref().map(|clues| ("clues".to_owned(), self.clues(clues).into())));
        if !keys.contains_key("map") {
            keys.entry("size").or_insert_with(|| vec![grid.width, grid.height].into());
        }
        sketch.values.iter().for_each(|(path, value)| set(&mut keys, path, value.clone()));
        drop_unused_legend(&mut keys);

        let mut text = String::new();
        let fields = KEYS.iter().filter_map(|&key| Some((key, keys.get(key)?)));
        write_table(
            &mut text,
            "",
            fields.filter(|(_, value)| !value.as_table().is_some_and(Table::is_empty)).collect(),
        );
        text
    }

    fn clues(&self, clues: &BTreeMap<Spot, String>) -> Table {
        let (mut table, grid) = (Table::new(), self.level.puzzle.grid());
        for (&spot, text) in clues {
            let key = match spot {
                Spot::Cell(at) => at.to_string(),
                Spot::Between(from, to) => format!("{from} {to}"),
                Spot::Side(dir, _) => {
                    let lines = if dir.is_vertical() { grid.width } else { grid.height };
                    let line = |number| clue(clues.get(&Spot::Side(dir, number)).map_or("", String::as_str));
                    table.entry(spot.kind()).or_insert_with(|| Vec::from_iter((0..lines).map(line)).into());
                    continue;
                }
            };
            set(&mut table, &[spot.kind().to_owned(), key], clue(text));
        }
        table
    }
}

fn clue(text: &str) -> Value {
    match text.split(' ').map(str::parse).collect::<Result<Vec<i64>, _>>().as_deref() {
        Ok(&[number]) => number.into(),
        Ok(numbers) => numbers.to_vec().into(),
        Err(_) => text.into(),
    }
}

fn drawn(rows: &[String], keeps_spaces: bool) -> Value {
    let spaced = |row: &String| Vec::from_iter(row.chars().map(String::from)).join(if keeps_spaces { "" } else { " " });
    String::from_iter(rows.iter().map(|row| spaced(row) + "\n")).into()
}

fn set(table: &mut Table, path: &[String], value: Value) {
    match path {
        [] => {}
        [key] => _ = table.insert(key.clone(), value),
        [key, rest @ ..] => {
            if let Value::Table(inner) = table.entry(key).or_insert_with(|| Table::new().into()) {
                set(inner, rest, value);
            }
        }
    }
}

fn drop_unused_legend(keys: &mut Table) {
    let boards = keys.get("board").and_then(Value::as_array).into_iter().flatten().map(|board| board.get("map"));
    let maps = boards.chain([keys.get("map")]).flatten();
    let used = String::from_iter(maps.map(|map| map.as_str().map_or_else(|| map.to_string(), str::to_owned)));
    if let Some(Value::Table(legend)) = keys.get_mut("legend") {
        legend.retain(|key, _| key == " " || key.starts_with(|key| used.contains(key)));
    }
}

/// `header` is the table's own, and empty at the top.
fn write_table(text: &mut String, header: &str, fields: Vec<(&str, &Value)>) {
    let has_header = |value: &Value| match value {
        Value::Table(_) => header.is_empty() || value.to_string().len() > LONGEST_INLINE,
        Value::Array(items) => header.is_empty() && !items.is_empty() && items.iter().all(Value::is_table),
        _ => false,
    };
    let (sections, pairs): (Vec<_>, Vec<_>) = fields.into_iter().partition(|(_, value)| has_header(value));
    let (blocks, lines): (Vec<_>, Vec<_>) =
        pairs.into_iter().partition(|(_, value)| value.as_str().is_some_and(|text| text.contains('\n')));
    for (key, value) in lines {
        writeln!(text, "{} = {value}", quoted(key)).ok();
    }
    for (key, value) in blocks {
        let rows = Vec::from_iter(value.as_str().unwrap_or_default().lines().map(str::to_owned));
        writeln!(text, "{} = {}", quoted(key), block(&rows)).ok();
    }
    for (key, value) in sections {
        let name = format!("{header}{}", quoted(key));
        let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        for table in items.iter().filter_map(Value::as_table) {
            text.push_str(&if value.is_array() { format!("\n[[{name}]]\n") } else { format!("\n[{name}]\n") });
            write_table(text, &format!("{name}."), table.iter().map(|(key, value)| (key.as_str(), value)).collect());
        }
    }
}
