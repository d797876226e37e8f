//! How a pack has a new puzzle made: for a button of its menu, or for the day.

use std::ops::RangeInclusive;

use super::catalogue::{is_level, unnumbered};
use super::document::Field;
use crate::engine::MAX_MOVES;
use crate::logic::Grade;
use crate::source::{Diagnostic, Location, Place, one_line, suggestion};

pub(super) const RECIPE_KEYS: [&str; 7] = ["like", "title", "grade", "par", "size", "params", "shuffle"];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Recipe {
    pub place: Place,
    /// The level that the new one is like.
    pub template: Location,
    pub title: Option<String>,
    pub grade: Option<Grade>,
    pub par: Option<RangeInclusive<u32>>,
    /// In place of the template's. With either, the script deals the puzzle.
    pub size: Option<(i32, i32)>,
    pub params: toml::Table,
    /// The loose tiles of the template's map change places.
    pub shuffles: bool,
}

impl Recipe {
    /// The name of a level of the pack, or a table.
    pub(super) fn read(field: &Field<'_>) -> Result<Self, Diagnostic> {
        if !field.is_table() {
            let (place, template, params) = (field.place(), template(field)?, toml::Table::new());
            return Ok(Self {
                place,
                template,
                title: None,
                grade: None,
                par: None,
                size: None,
                params,
                shuffles: false,
            });
        }
        let keys = field.strict_table(&RECIPE_KEYS)?;
        let like =
            keys.get("like").ok_or_else(|| field.error("this has no `like`").help("name a level of this pack"))?;
        let shuffles = keys.get("shuffle").map_or(Ok(false), Field::flag)?;
        let ways =
            ["grade", "par", "shuffle", "size", "params"].into_iter().filter(|&key| key != "shuffle" || shuffles);
        let ways = Vec::from_iter(ways.filter_map(|key| keys.get(key)));
        if let Some([first, second]) =
            ways.first_chunk().filter(|[_, second]| second.key != "params" || matches!(ways[0].key, "grade" | "par"))
        {
            return Err(second.error(format!("`{}` and `{}` do not go together", first.key, second.key)));
        }
        let params = keys.get("params").map(Field::fields).transpose()?.unwrap_or_default();
        Ok(Self {
            place: field.place(),
            template: template(like)?,
            title: keys.get("title").map(|field| field.text().map(one_line)).transpose()?,
            grade: keys.get("grade").map(grade).transpose()?,
            par: keys.get("par").map(pars).transpose()?,
            shuffles,
            size: keys.get("size").map(Field::size).transpose()?,
            params: params.iter().map(|it| Ok((it.key.to_owned(), it.value()?))).collect::<Result<_, Diagnostic>>()?,
        })
    }

    pub fn is_dealt(&self) -> bool {
        self.shuffles || self.size.is_some() || !self.params.is_empty()
    }
}

fn template(field: &Field<'_>) -> Result<Location, Diagnostic> {
    let name = field.text()?.trim();
    let levels = Vec::from_iter(field.place().source.location.beside(".").children().into_iter().filter(is_level));
    // Putting a pack in another order changes the numbers of its files.
    let exact = levels.iter().find(|level| level.stem() == name || level.file_name() == name);
    let is_renumbered =
        |level: &&Location| !unnumbered(name).is_empty() && unnumbered(level.stem()) == unnumbered(name);
    exact.or(levels.iter().find(is_renumbered)).cloned().ok_or_else(|| {
        field
            .error(format!("this pack has no level `{name}`"))
            .help(suggestion(name, levels.iter().map(Location::stem)))
    })
}

fn grade(field: &Field<'_>) -> Result<Grade, Diagnostic> {
    let found = Grade::ALL.into_iter().find(|grade| field.keyword().as_deref() == Some(grade.name()));
    found.ok_or_else(|| field.must_be(&format!("one of {}", Grade::ALL.map(Grade::name).join(", "))))
}

fn pars(field: &Field<'_>) -> Result<RangeInclusive<u32>, Diagnostic> {
    match field.each(|item| item.within(1..=MAX_MOVES))?[..] {
        [only] => Ok(only..=only),
        [least, most] if least <= most => Ok(least..=most),
        _ => Err(field.must_be("the lowest par and the highest, as in [20, 30]")),
    }
}
