//! A level's `regions` and `[clues]`.

use super::document::{Field, Table};
use super::map::Map;
use crate::engine::{Rules, Slot};
use crate::grid::{Dir, Grid, Pos, Topology};
use crate::logic::{Clue, Clues, Spot};
use crate::source::{Diagnostic, Diagnostics, counted, one_line};

/// In a map of regions, a cell that is in none.
pub(super) const NO_REGION: [char; 2] = ['.', '#'];
/// In characters.
const LONGEST_CLUE: usize = 200;

/// `slots` are in reading order.
pub(super) fn read(level: &Table<'_>, rules: &Rules, grid: Grid, slots: &[Slot], found: &mut Diagnostics) -> Clues {
    let is_cell = |at: Pos| grid.contains(at) && !slots[grid.ordinal(at)].cell.is_gap();
    let mut clues = Clues::default();
    let boxes = rules.boxes.map(|(width, height)| {
        grid.positions().map(|at| Some((at.y / height * grid.width + at.x / width).cast_unsigned())).collect()
    });
    if let Some(regions) = level.read("regions", found, |field| regions(field, grid)).or(boxes) {
        clues.regions = vec![None; grid.slots()];
        grid.indices()
            .zip(regions)
            .for_each(|(at, region)| clues.regions[at] = region.filter(|_| is_cell(grid.pos(at))));
    }

    let table = level.get("clues").map(|field| field.table(&Spot::KINDS, found)).unwrap_or_default();
    let mut written = Vec::new();
    for (name, dir) in Spot::SIDES {
        written.extend(table.read(name, found, |field| side(field, dir, grid)).unwrap_or_default());
    }
    for (key, example) in [("cells", "one cell, as in \"2,3\""), ("between", "two neighbours, as in \"2,3 3,3\"")] {
        written.extend(table.read_each(key, found, |field| {
            let cells = Pos::words(field.key).iter().map(|word| word.parse()).collect::<Result<Vec<Pos>, _>>()?;
            if let Some(at) = cells.iter().find(|&&at| !is_cell(at)) {
                return Err(Diagnostic::error(match grid.contains(*at) {
                    true => format!("{at} is a gap, which can have no clue: draw a tile there"),
                    false => format!("{at} is no cell of this {}x{} board", grid.width, grid.height),
                }));
            }
            match (key, &cells[..]) {
                ("cells", &[at]) => Ok((Spot::Cell(at), clue(field)?)),
                ("between", &[a, b]) if grid.axis_between(a, b).is_some() => Ok((Spot::Between(a, b), clue(field)?)),
                _ => Err(Diagnostic::error(format!("a key under `{key}` names {example}"))),
            }
        }));
    }
    for (spot, clue) in written.into_iter().filter(|(_, clue)| !clue.text.is_empty()) {
        let reversed = if let Spot::Between(from, to) = spot { Spot::Between(to, from) } else { spot };
        if clues.written.contains_key(&spot) || clues.written.contains_key(&reversed) {
            found.push(Diagnostic::error(format!("there is a clue {spot} already")).at(&clue.place));
        }
        clues.written.insert(spot, clue);
    }
    clues
}

/// The size that the regions, or the clues on two sides, give a level with no `map` or `size`.
pub(super) fn implied_size<'a>(level: &'a Table<'a>) -> Option<((i32, i32), &'a Field<'a>)> {
    if let Some(field) = level.get("regions") {
        return Some((Map::read(field, false).ok()?.size(), field));
    }
    let (field, sides) = level.get("clues").and_then(|field| Some((field, field.fields().ok()?)))?;
    let count = |keys: [&str; 2]| {
        let count = sides.iter().find(|side| keys.contains(&side.key))?.items().len();
        i32::try_from(count).ok().filter(|count| (1..=crate::engine::MAX_SIDE).contains(count))
    };
    Some((count(["top", "bottom"]).zip(count(["left", "right"]))?, field))
}

/// In reading order.
fn regions(field: &Field<'_>, grid: Grid) -> Result<Vec<Option<u32>>, Diagnostic> {
    let map = Map::covering(field, grid)?;
    Ok(map.keys().map(|key| (!NO_REGION.contains(&key)).then_some(key.into())).collect())
}

fn side(field: &Field<'_>, dir: Dir, grid: Grid) -> Result<Vec<(Spot, Clue)>, Diagnostic> {
    let (items, (lines, line)) =
        (field.items(), if dir.is_vertical() { (grid.width, "column") } else { (grid.height, "row") });
    if grid.topology != Topology::Square {
        return Err(field.error("hexagons have clues in and between their cells, but none beside them"));
    }
    if items.len() != lines as usize {
        let message =
            format!("`{}` has {}, but the board has {}", field.key, counted(items.len(), "clue"), counted(lines, line));
        let help = format!("list one for each {line}, with \"\" where there is none");
        return Err(Diagnostic::error(message).at(&field.key_place()).help(help));
    }
    (0..).zip(&items).map(|(number, item)| Ok((Spot::Side(dir, number), clue(item)?))).collect()
}

/// A number, a text, or a list of those. An empty list is 0, and an empty text no clue.
fn clue(field: &Field<'_>) -> Result<Clue, Diagnostic> {
    let parts = field.each(|part| match part.text() {
        Ok(text) => Ok(one_line(text)),
        Err(_) => part.integer().map(|number| number.to_string()).map_err(|_| part.must_be("a number or a text")),
    })?;
    let text = if parts.is_empty() { "0".to_owned() } else { parts.join(" ") };
    if text.chars().count() > LONGEST_CLUE {
        return Err(field.error(format!("this clue is past the limit of {LONGEST_CLUE} characters")));
    }
    let words = text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    Ok(Clue { text: Vec::from_iter(words).join(" "), place: field.place() })
}
