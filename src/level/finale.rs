//! A level's `[finale]`.

use super::document::Field;
use crate::engine::{Finale, Rules};
use crate::source::Diagnostic;

pub(super) const FINALE_KEYS: [&str; 2] = ["specials", "points"];

pub(super) fn read(table: &Field<'_>, rules: &Rules) -> Result<Finale, Diagnostic> {
    let keys = table.strict_table(&FINALE_KEYS)?;
    let family = |field: &Field<'_>| {
        let name = field.text()?.trim();
        let specials =
            Vec::from_iter(field.blame(rules.family(name))?.iter().filter(|&it| rules.kind(it).is_special()));
        let error = || field.error(format!("`{name}` is no special")).help("name a main tile that has a `blast`");
        if specials.is_empty() { Err(error()) } else { Ok(specials) }
    };
    Ok(Finale {
        specials: keys.get("specials").map(|field| field.each(family)).transpose()?.unwrap_or_default().concat(),
        points: keys.get("points").map(Field::integer).transpose()?,
    })
}
