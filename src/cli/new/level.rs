//! A first level for any rules, made from what they declare.

use std::sync::Arc;

use toml::Value;

use crate::analysis::lint::wander;
use crate::cli::describe::{about, keys, together};
use crate::engine::{Alike, Goal, Hook, Rules, TileKind};
use crate::grid::{Grid, Layer};
use crate::level::rewrite::{block, quoted};
use crate::level::{Level, Manifest, Overrides, catalogue};
use crate::script::{Declared, Script, find_rules, hushed};
use crate::source::{Diagnostics, Files, Location, one_line, printable};

const MOVES: usize = 20;
const SECONDS: usize = 60;
/// The goal is set by the middle one of so many games of random moves.
const GAMES: u64 = 9;

/// The file will name its rules as `written`. `files` holds the script, if that is not yet on disk.
/// `original` names the rules that they are a copy of, or else themselves.
pub(super) fn draft(
    location: &Location,
    rules_name: &str,
    written: &str,
    original: &str,
    files: &Files,
) -> Result<String, Diagnostics> {
    let script = Script::at(
        find_rules(rules_name, location, files)?,
        &Overrides::default().params,
        Manifest::beside(location).assets(),
    );
    let inspection = script.inspect(files.clone());
    let Declared { rules, grid, params } = inspection.declared.ok_or(inspection.at_top)?;

    let mut legend = Legend::of(&rules);
    let board = match map(&rules, (grid.width as usize, grid.height as usize), &mut legend) {
        _ if rules.inputs.answers.is_some() => puzzle(original, grid, &legend),
        Some(rows) => {
            format!("\n# One character a cell:\n# {}\nmap = '''\n{}\n'''\n", legend.summary(), rows.join("\n"))
        }
        None if rules.inputs.sliding.is_some() || legend.keys.is_empty() => {
            format!("size = [{}, {}]\n", grid.width, grid.height)
        }
        None => format!(
            "size = [{}, {}]\n\n# To draw the board, put a map in place of `size`: ? is dealt, . is empty, # is a gap.\n# {}\n\
             # map = '''\n# ? ? ? ?\n# ? ? ? ?\n# '''\n",
            grid.width,
            grid.height,
            legend.summary()
        ),
    };
    let title = printable(location.stem()).replace(['-', '_'], " ");
    let head = |rules: &str| {
        let (title, rules) = (Value::from(title.as_str()), Value::from(rules));
        format!("# Try `tilewright play`, `check` and `simulate` on this file.\ntitle = {title}\nrules = {rules}\n")
    };
    let mut tail = legend.table();
    if !params.is_empty() {
        tail += "\n[params]\n";
        for param in &params {
            let line = format!("# {} = {}    # {}", quoted(&param.name), param.default, about(param));
            tail += &format!("{}\n", one_line(&line).trim_end_matches(['#', ' ']));
        }
    }

    let mut files = files.clone();
    files.supply(location.clone(), format!("{}{board}{tail}", head(rules_name)));
    let level = Arc::new(Level::load(location, &Overrides::default(), files)?);
    let (limits, goals) = hushed(|| challenge(&level))?;
    Ok(format!("{}{limits}{board}{goals}{tail}", head(written)))
}

/// The board of a logic puzzle: that of the first bundled level with these rules and size, or else an empty one.
fn puzzle(rules_name: &str, grid: Grid, legend: &Legend<'_>) -> String {
    let (width, height) = (grid.width as usize, grid.height as usize);
    let has_size = |location: &Location| Level::at(location).is_ok_and(|level| level.puzzle.grid() == grid);
    let mut listings = catalogue::bundled().into_iter().flat_map(|pack| pack.levels);
    let listing = listings.find(|level| level.rules == rules_name && has_size(&level.location));
    let board = listing.and_then(|it| board_of(&it.location.read_text().ok()?.text));
    let empty = || {
        format!(
            "map = '''\n{}'''\n\n# Add `regions`, a map with a letter for each, and any clues that the rules read:\n\
             # [clues]\n# left = [1, [2, 1], \"\"]\n# cells = {{ \"0,0\" = 3 }}\n# between = {{ \"0,0 1,0\" = \"<\" }}\n",
            (vec!["."; width].join(" ") + "\n").repeat(height)
        )
    };
    format!("\n# In a map, one character a cell:\n# {}\n{}", legend.summary(), board.unwrap_or_else(empty))
}

/// The keys of a level that make its board.
fn board_of(level: &str) -> Option<String> {
    let (mut keys, mut text) = (level.parse::<toml::Table>().ok()?, String::new());
    for (key, value) in ["size", "map", "regions"].into_iter().filter_map(|key| Some((key, keys.get(key)?))) {
        let rows = value.as_str().map(|rows| block(&Vec::from_iter(rows.lines().map(str::to_owned))));
        text += &format!("{key} = {}\n", rows.unwrap_or_else(|| value.to_string()));
    }
    keys.retain(|key, _| key == "clues");
    Some(format!("{text}\n{keys}"))
}

/// For rules with no end of their own: a limit, and a score that random moves reach half the time.
fn challenge(level: &Arc<Level>) -> Result<(String, String), Diagnostics> {
    if level.puzzle.can_be_won() {
        return Ok((format!("# moves = {MOVES}    # a limit, if you want one\n"), String::new()));
    }
    let is_timed = level.puzzle.rules.real_time.is_some();
    let games = (0..GAMES).map(|seed| wander(level, seed, if is_timed { SECONDS } else { MOVES }));
    let mut scores = games.map(|game| Ok(game?.state().ledger.score())).collect::<Result<Vec<i64>, Diagnostics>>()?;
    scores.sort_unstable();
    let limit = if is_timed { format!("seconds = {SECONDS}\n") } else { format!("moves = {MOVES}\n") };
    let middle = scores[scores.len() / 2];
    if middle <= 0 {
        return Ok((limit, String::new()));
    }
    let goal = middle - middle % 10_i64.pow(middle.ilog10().saturating_sub(1));
    let stars = format!("stars = [{goal}, {}, {}]\n", goal.saturating_add(goal / 2), goal.saturating_mul(2));
    let example = level.puzzle.deal.tiles().next().map(|tile| quoted(level.puzzle.rules.name(tile)));
    let example = example.map(|name| format!("# collect = {{ {name} = 20 }}\n")).unwrap_or_default();
    Ok((limit + stars.as_str(), format!("\n[goals]\nscore = {goal}\n{example}")))
}

/// The rows of a map, for rules that cannot deal a board themselves.
fn map<'a>(rules: &'a Rules, (width, height): (usize, usize), legend: &mut Legend<'a>) -> Option<Vec<String>> {
    let spaced = |row: Vec<char>| row.into_iter().map(String::from).collect::<Vec<_>>().join(" ");
    if let Some(walking) = rules.inputs.walking {
        return Some(room(rules, rules.kind(walking.walker), legend).into_iter().map(spaced).collect());
    }
    let has_trays = !rules.inputs.trays.is_empty();
    if rules.deals() || rules.inputs.sliding.is_some() || rules.hooks.has(Hook::Start) || has_trays {
        return None;
    }
    if let Some(Goal::Arrive { piece, at }) = rules.goals.first() {
        // The piece alone, lying the way that it must go.
        let kind = rules.kind(piece.head);
        let mut rows = vec![vec![legend.key_for(None); width.max(4)]; height.max(4)];
        rows[1][1] = legend.key_for(Some(kind));
        if kind.is_body && !kind.has_ends && kind.shape.is_empty() {
            let (x, y) = if at.across.is_some() { (2, 1) } else { (1, 2) };
            rows[y][x] = rows[1][1];
        }
        return Some(rows.into_iter().map(spaced).collect());
    }
    if rules.inputs.gates.iter().any(|gate| gate.alike == Some(Alike::Column)) {
        // Two columns of mixed tiles and a spare one, with gaps between.
        let mut tiles = rules.tiles.iter().filter(|kind| kind.layer == Layer::Main);
        let [a, b, open] = [tiles.next(), tiles.next(), None].map(|kind| legend.key_for(kind));
        return Some([[a, b], [b, a], [b, a]].map(|[left, right]| spaced(vec![left, '#', right, '#', open])).into());
    }
    // One of each tile, on a board of the first.
    let mut tiles = rules.tiles.iter().filter(|kind| kind.layer == Layer::Main).take(width * height);
    let first = legend.key_for(tiles.next());
    let mut cells: Vec<char> = tiles.map(|kind| legend.key_for(Some(kind))).collect();
    cells.resize(width * height, first);
    Some(cells.chunks(width).map(|row| spaced(row.to_vec())).collect())
}

/// A walled room in which walking right meets the script's own goal, if it has one.
fn room<'a>(rules: &'a Rules, walker: &'a TileKind, legend: &mut Legend<'a>) -> Vec<Vec<char>> {
    let together = rules.goals.iter().find_map(|goal| match goal {
        Goal::Together { every, has } => Some([every, has].map(|family| rules.kind(family.head))),
        _ => None,
    });
    let of_goal = |is_main: bool| {
        together.into_iter().flatten().find(|kind| (kind.layer == Layer::Main) == is_main && kind.name != walker.name)
    };
    let obstacle = rules.tiles.iter().filter(|kind| kind.solid || kind.fixed).max_by_key(|kind| kind.key == Some('#'));
    let is_ground = |kind: &&TileKind| kind.layer == Layer::Floor && !kind.solid;
    let ground =
        rules.tiles.iter().filter(is_ground).find(|kind| of_goal(false).is_none_or(|goal| goal.name != kind.name));
    let [wall, open] = [obstacle.or(ground), ground].map(|kind| legend.key_for(kind));
    let [walker, pushed, target] =
        [Some(walker), of_goal(true), of_goal(false)].map(|kind| legend.key_for(kind.or(ground)));
    let row = |inside: [char; 5]| [wall].into_iter().chain(inside).chain([wall]).collect();
    [[wall; 5], [open; 5], [walker, open, pushed, open, target], [open; 5], [wall; 5]].map(row).into()
}

/// The script's map characters, and those that the level must add.
struct Legend<'a> {
    keys: Vec<(char, Option<Vec<&'a TileKind>>)>,
    added: Vec<(char, Option<&'a TileKind>)>,
}

impl<'a> Legend<'a> {
    fn of(rules: &'a Rules) -> Self {
        Self { keys: keys(rules), added: Vec::new() }
    }

    /// A character with this tile on top, or for an empty cell.
    fn key_for(&mut self, tile: Option<&'a TileKind>) -> char {
        let name = |kind: Option<&'a TileKind>| kind.map(|kind| &kind.name);
        let fits = |tiles: &Vec<&'a TileKind>| name(tiles.last().copied()) == name(tile);
        if let Some(&(key, _)) = self.keys.iter().find(|(_, tiles)| tiles.as_ref().is_some_and(fits)) {
            return key;
        }
        let wanted = tile.map_or(Some('.'), |kind| kind.name.chars().next().filter(|first| first.is_alphanumeric()));
        let is_free = |key: &char| self.keys.iter().all(|(taken, _)| taken != key);
        let key = wanted.into_iter().chain('a'..='z').chain('A'..='Z').chain('一'..).find(is_free).unwrap_or('~');
        self.keys.push((key, Some(Vec::from_iter(tile))));
        self.added.extend((key != '.').then_some((key, tile)));
        key
    }

    fn summary(&self) -> String {
        let meaning = |tiles: &Option<Vec<&TileKind>>| match tiles.as_deref() {
            None => "gap".to_owned(),
            Some([]) => "empty".to_owned(),
            Some(tiles) => Vec::from_iter(tiles.iter().map(|kind| one_line(&kind.name))).join("+"),
        };
        let rows = together(self.keys.iter().map(|(key, tiles)| (*key, meaning(tiles))));
        let entries: Vec<String> = rows.iter().map(|(keys, meaning)| format!("{keys} {meaning}")).collect();
        entries.chunks(6).map(|line| line.join(", ")).collect::<Vec<_>>().join(",\n# ")
    }

    fn table(&self) -> String {
        let entry = |&(key, tile): &(char, Option<&TileKind>)| {
            format!("{} = {}\n", quoted(&key.to_string()), Value::from(tile.map_or(".", |kind| &kind.name)))
        };
        let entries: String = self.added.iter().map(entry).collect();
        if entries.is_empty() { entries } else { format!("\n[legend]\n{entries}") }
    }
}
