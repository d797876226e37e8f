//! The regions and clues of a draft.

use toml::Value;

use super::{Brush, Draft, Edited};
use crate::grid::{Dir, Grid, Layer, Pos};
use crate::level::Level;
use crate::level::clues::NO_REGION;
use crate::logic::{Rule, Spot};

impl Draft {
    /// In reading order. A level that draws none has the script's boxes.
    fn region_keys(&self, level: &Level, grid: Grid) -> Vec<char> {
        let rows = self.rows(&["regions"]);
        let mut letters = (region_letters(), std::collections::BTreeMap::new());
        let mut key = |at: Pos| match rows.is_empty() {
            true => {
                let region = level.puzzle.clues.region(level.puzzle.grid().index(at)?)?;
                *letters.1.entry(region).or_insert_with(|| letters.0.next())
            }
            false => rows.get(at.y as usize)?.get(at.x as usize).copied(),
        };
        grid.positions().map(|at| key(at).unwrap_or(NO_REGION[0])).collect()
    }

    /// Gives the cells the region that `like` is in, or a new one if it is in none. With no `like` they are in none.
    pub fn paint_region(&mut self, level: &Level, cells: &[Pos], like: Option<Pos>) -> Edited {
        let Some(grid) = self.grid(level) else { return Ok(()) };
        let (mut keys, place) = (self.region_keys(level, grid), |at: Pos| grid.ordinal(at));
        let key = like.and_then(|at| match keys[place(at)] {
            key if NO_REGION.contains(&key) => region_letters().find(|letter| !keys.contains(letter)),
            key => Some(key),
        });
        cells.iter().for_each(|&at| keys[place(at)] = key.unwrap_or(NO_REGION[0]));
        self.write_rows(&["regions"], grid, &keys)
    }

    /// The key under which a clue in or between cells is written, in whichever spelling and direction it has.
    pub(super) fn clue_key(&self, spot: Spot, grid: Grid) -> String {
        let cells = spot.cells(grid);
        let names_it = |key: &String| {
            named_cells(key).len() == cells.len() && cells.iter().all(|at| named_cells(key).contains(at))
        };
        let usual = || Vec::from_iter(cells.iter().map(Pos::to_string)).join(" ");
        self.keys(&["clues", spot.kind()]).into_iter().find(names_it).unwrap_or_else(usual)
    }

    /// As it would be typed.
    pub fn clue(&self, spot: Spot, grid: Grid) -> String {
        let value = match spot {
            Spot::Side(_, number) => self.items(&["clues", spot.kind()]).get(number as usize).cloned(),
            _ => self.get(&["clues", spot.kind(), &self.clue_key(spot, grid)]).cloned(),
        };
        value.as_ref().map(typed).unwrap_or_default()
    }

    /// An empty text takes the clue out.
    pub fn set_clue(&mut self, spot: Spot, grid: Grid, text: &str) -> Edited {
        let (text, path) = (text.trim(), ["clues", spot.kind()]);
        let value = text.parse().map_or_else(|_| Value::from(text), Value::Integer);
        let Spot::Side(side, number) = spot else {
            return self.set(&[path[0], path[1], &self.clue_key(spot, grid)], (!text.is_empty()).then_some(value));
        };
        let mut items = self.items(&path);
        items.resize(lines(side, grid), "".into());
        // The board may have shrunk since the clue was chosen.
        let Some(item) = items.get_mut(number as usize) else { return Ok(()) };
        *item = value;
        self.set(&path, items.iter().any(|item| !typed(item).is_empty()).then_some(items.into()))
    }

    /// Makes the regions and the clues fit a board of another size.
    pub(super) fn fit_clues(&mut self, level: &Level, grid: Grid) -> Edited {
        if self.get(&["regions"]).is_some() {
            self.write_rows(&["regions"], grid, &self.region_keys(level, grid))?;
        }
        for (name, side) in Spot::SIDES {
            let mut items = self.items(&["clues", name]);
            if !items.is_empty() && items.len() != lines(side, grid) {
                items.resize(lines(side, grid), "".into());
                self.set_items(&["clues", name], items)?;
            }
        }
        Ok(())
    }

    /// Takes out the clues that stand where there is no longer a cell.
    pub(super) fn keep_clues(&mut self, is_cell: &dyn Fn(Pos) -> bool) -> Edited {
        for kind in ["cells", "between"] {
            let lost = self.keys(&["clues", kind]).into_iter().filter(|key| !named_cells(key).into_iter().all(is_cell));
            lost.into_iter().try_for_each(|key| self.set(&["clues", kind, &key], None))?;
        }
        Ok(())
    }

    /// Whether the game may be about runs, and has some answers painted from which to count them.
    pub fn has_picture(level: &Level) -> bool {
        let (puzzle, answers) = (&level.puzzle, level.puzzle.rules.inputs.answers.as_ref());
        let is_runs = |model: &std::sync::Arc<crate::logic::Model>| {
            model.constraints.iter().all(|it| matches!(it.rule, Rule::Runs(..)))
        };
        puzzle.model().is_some_and(is_runs)
            && answers.is_some_and(|answers| answers.fillers().any(|tile| puzzle.layout.count(tile) > 0))
    }

    /// Writes the runs of the painted answers to the left and above, and rubs those answers out.
    pub fn turn_picture_into_clues(&mut self, level: &Level) -> Edited {
        let (rules, Some(layout)) = (&level.puzzle.rules, self.layout(level)) else { return Ok(()) };
        let answer = |at: Pos| layout.slot(at)?.cell.piece.tile().filter(|&tile| rules.is_players_own(tile));
        for side in [Dir::Left, Dir::Up] {
            let runs = |number: usize| {
                let cells = Spot::Side(side, number as i32).cells(layout.grid);
                let runs = cells.split(|&at| answer(at).is_none_or(|tile| Some(tile) == rules.blank()));
                Value::from(Vec::from_iter(runs.map(|run| run.len() as i64).filter(|&length| length > 0)))
            };
            self.set_items(&["clues", Spot::Side(side, 0).kind()], (0..lines(side, layout.grid)).map(runs).collect())?;
        }
        let painted = Vec::from_iter(layout.grid.positions().filter(|&at| answer(at).is_some()));
        self.paint(level, &painted, Brush::Erase(Layer::Main))
    }
}

fn region_letters() -> impl Iterator<Item = char> {
    ('a'..='z').chain('A'..='Z').chain('0'..=char::MAX).filter(|key| key.is_alphanumeric())
}

fn lines(side: Dir, grid: Grid) -> usize {
    (if side.is_vertical() { grid.width } else { grid.height }) as usize
}

pub(super) fn named_cells(key: &str) -> Vec<Pos> {
    super::terrain::cells(&key.into())
}

fn typed(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) if items.is_empty() => "0".to_owned(),
        Value::Array(items) => Vec::from_iter(items.iter().map(typed)).join(" "),
        other => other.to_string(),
    }
}
