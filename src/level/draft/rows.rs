//! Values that are drawn in rows of characters: the map, gravity and regions.

use toml::Value;

use super::{Draft, Edited};
use crate::grid::{Grid, Pos};
use crate::level::map::is_key;
use crate::level::rewrite::{self, block};

impl Draft {
    pub(super) fn rows(&self, path: &[&str]) -> Vec<Vec<char>> {
        self.lines(path).iter().map(|line| self.keys_in(path, line)).collect()
    }

    /// Writes rows in the manner of the old ones. A row that is the same keeps its very line.
    pub(super) fn write_rows(&mut self, path: &[&str], grid: Grid, keys: &[char]) -> Edited {
        let (old, has_spaces) = (self.lines(path), self.has_spaces(path));
        let model = old.first().filter(|_| !has_spaces).map_or("", String::as_str);
        let indent = &model[..model.len() - model.trim_start().len()];
        let is_spaced = !has_spaces && (self.keys_in(path, model).len() < 2 || model.trim().contains(' '));
        let line = |(y, row): (usize, &[char])| match old.get(y).filter(|line| self.keys_in(path, line) == row) {
            Some(same) => same.clone(),
            None => {
                let row: Vec<String> = row.iter().map(char::to_string).collect();
                format!("{indent}{}", row.join(if is_spaced { " " } else { "" }))
            }
        };
        self.write_lines(path, keys.chunks(grid.width as usize).enumerate().map(line).collect())
    }

    pub(super) fn write_lines(&mut self, path: &[&str], lines: Vec<String>) -> Edited {
        if self.get(path).is_some_and(Value::is_array) {
            return self.set(path, Some(lines.into()));
        }
        let path = &self.full_path(path);
        let text = rewrite::splice(&self.text, path, &mut |written| match written.find(path) {
            Some(old) => vec![(old.span(), block(&lines))],
            None => vec![written.insertion(path, &block(&lines))],
        })?;
        self.change(text.into());
        Ok(())
    }

    /// Gives rows that fit one size another, with `.` in the new cells.
    pub(super) fn fit_rows(&mut self, path: &[&str], old: Grid, new: Grid) -> Edited {
        let rows = self.rows(path);
        if rows.len() != old.height as usize || rows.iter().any(|row| row.len() != old.width as usize) {
            return Ok(());
        }
        let key = |at: Pos| rows.get(at.y as usize)?.get(at.x as usize).copied();
        self.write_rows(path, new, &Vec::from_iter(new.positions().map(|at| key(at).unwrap_or('.'))))
    }

    /// The lines that are rows.
    pub(super) fn lines(&self, path: &[&str]) -> Vec<String> {
        let items = self.items(path);
        let lines = items.iter().filter_map(Value::as_str).flat_map(str::lines).map(str::to_owned);
        let is_blank = |line: &String| line.chars().all(|key| !is_key(key, false));
        let mut lines: Vec<_> =
            lines.skip_while(is_blank).filter(|line| self.has_spaces(path) || !is_blank(line)).collect();
        while lines.pop_if(|line| is_blank(line)).is_some() {}
        lines
    }

    fn keys_in(&self, path: &[&str], line: &str) -> Vec<char> {
        let has_spaces = self.has_spaces(path);
        line.chars().filter(|&key| is_key(key, has_spaces)).collect()
    }

    fn has_spaces(&self, path: &[&str]) -> bool {
        path == ["map"] && self.keeps_spaces()
    }

    /// Whether a space in a map is a cell.
    pub fn keeps_spaces(&self) -> bool {
        self.get(&["legend", " "]).is_some()
    }
}
