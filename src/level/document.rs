//! Reading typed values out of TOML, with errors that point at them.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeValue, ValueDeserializer};

use super::keys::{ADDED_KEYS, GAME_FILE, GAME_KEYS, KEYS, PACK_FILE, PACK_KEYS};
use crate::engine::MAX_SIDE;
use crate::grid::Pos;
use crate::source::{Diagnostic, Diagnostics, Place, Source, number, one_line, suggestion, whole};

/// One value, with the key that it stands under.
#[derive(Clone)]
pub(crate) struct Field<'a> {
    pub key: &'a str,
    key_span: std::ops::Range<usize>,
    value: &'a Spanned<DeValue<'a>>,
    source: &'a Arc<Source>,
}

type Read<T> = Result<T, Diagnostic>;

impl<'a> Field<'a> {
    pub fn root(source: &'a Arc<Source>, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { key: "", key_span: 0..0, value, source }
    }

    pub fn place(&self) -> Place {
        self.source.place(self.value.span())
    }

    pub fn key_place(&self) -> Place {
        self.source.place(self.key_span.clone())
    }

    pub fn error(&self, message: impl AsRef<str>) -> Diagnostic {
        Diagnostic::error(message).at(&self.place())
    }

    /// Points an error that has no place at this value.
    pub fn blame<T>(&self, result: Read<T>) -> Read<T> {
        result.map_err(|error| error.at(&self.place()))
    }

    pub fn must_be(&self, expected: &str) -> Diagnostic {
        let written = &self.source.text[self.place().span];
        let found = match self.value.get_ref() {
            DeValue::Table(_) => "a table",
            _ if written.len() > 40 || written.contains('\n') => "not",
            _ => written,
        };
        let error = self.error(format!("`{}` must be {expected}, but it is {found}", self.key));
        match self.value.get_ref().as_str().filter(|text| text.parse::<f64>().is_ok() && expected.contains("number")) {
            Some(number) => error.help(format!("leave out the quotes: {number}")),
            None => error,
        }
    }

    pub fn is_text(&self) -> bool {
        self.value.get_ref().is_str()
    }

    pub fn is_table(&self) -> bool {
        self.value.get_ref().is_table()
    }

    pub fn text(&self) -> Read<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.must_be("text in quotes"))
    }

    /// Text made one line, without the spaces round it.
    pub fn line(&self) -> Read<String> {
        self.text().map(|text| one_line(text).trim().to_owned())
    }

    /// Text in lower case, if it is text.
    pub fn keyword(&self) -> Option<String> {
        self.value.get_ref().as_str().map(|text| text.trim().to_lowercase())
    }

    pub fn flag(&self) -> Read<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.must_be("true or false"))
    }

    pub fn value(&self) -> Read<toml::Value> {
        toml::Value::deserialize(ValueDeserializer::from(self.value.clone()))
            .map_err(|error| self.error(error.message()))
    }

    pub fn number(&self, range: RangeInclusive<f64>) -> Read<f64> {
        number(&self.value()?)
            .filter(|number| range.contains(number))
            .ok_or_else(|| self.must_be(&format!("a number from {} to {}", range.start(), range.end())))
    }

    pub fn integer(&self) -> Read<i64> {
        let (value, written) = (self.value()?, &self.source.text[self.place().span]);
        if written.split_once('.').is_some_and(|(whole, rest)| value.is_float() && whole.len() <= 3 && rest == "000") {
            return Err(self
                .error("this point could be a thousands separator")
                .help("write 1000 for a thousand, and 1 for one"));
        }
        value.as_integer().or_else(|| whole(value.as_float()?)).ok_or_else(|| self.must_be("a whole number"))
    }

    pub fn within<T: TryFrom<i64> + PartialOrd + Display>(&self, range: RangeInclusive<T>) -> Read<T> {
        let number = T::try_from(self.integer()?).ok().filter(|number| range.contains(number));
        number.ok_or_else(|| self.must_be(&format!("from {} to the limit of {}", range.start(), range.end())))
    }

    /// A width and a height.
    pub fn size(&self) -> Read<(i32, i32)> {
        match &self.items()[..] {
            [width, height] => Ok((width.within(1..=MAX_SIDE)?, height.within(1..=MAX_SIDE)?)),
            _ => Err(self.must_be("a width and a height, as in [8, 8]")),
        }
    }

    /// The items of a list. A value that is no list is a list of one.
    pub fn items(&self) -> Vec<Self> {
        match self.value.get_ref() {
            DeValue::Array(items) => items.iter().map(|value| Self { value, ..self.clone() }).collect(),
            _ => vec![self.clone()],
        }
    }

    pub fn each<T>(&self, read: impl FnMut(&Self) -> Read<T>) -> Read<Vec<T>> {
        self.items().iter().map(read).collect()
    }

    /// Text of cells, such as "0,3 7,3".
    pub fn positions(&self) -> Read<Vec<Pos>> {
        let text = self.text().map_err(|_| self.must_be("cells in quotes, as in \"0,3 7,3\""))?;
        Pos::words(text).iter().map(|word| self.blame(word.parse())).collect()
    }

    /// The fields of a table, in the order of the file.
    pub fn fields(&self) -> Read<Vec<Self>> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.must_be("a table"))?;
        let mut fields: Vec<Self> = table
            .iter()
            .map(|(key, value)| Self { key: key.get_ref(), key_span: key.span(), value, source: self.source })
            .collect();
        fields.sort_by_key(|field| field.key_span.start);
        Ok(fields)
    }

    /// A newer format may have keys that this version would call mistakes, so ask this first.
    pub fn check_format(&self, what: &str, newest: i64) -> Read<()> {
        let Some(field) = self.fields()?.into_iter().find(|field| field.key == "format") else { return Ok(()) };
        match field.integer()? {
            ..=0 => Err(field.must_be("at least 1")),
            format if format <= newest => Ok(()),
            format => Err(field
                .error(format!(
                    "this {what} has format {format}, but this version of Tilewright reads up to format {newest}"
                ))
                .help("update Tilewright")),
        }
    }

    /// A table whose keys are among `known`. The others are reported.
    pub fn table(&self, known: &[&str], found: &mut Diagnostics) -> Table<'a> {
        let (fields, unknown) =
            found.keep(self.fields()).unwrap_or_default().into_iter().partition(|field| known.contains(&field.key));
        for field in unknown as Vec<Self> {
            let under = if self.key.is_empty() { String::new() } else { format!(" under `{}`", self.key) };
            let error =
                Diagnostic::error(format!("unknown key `{}`{under}", field.key)).help(suggestion(field.key, known));
            found.push(field.or_misplaced(error.at(&field.key_place()), self.key));
        }
        Table(fields)
    }

    /// As [`Self::table`], for a small one that is of no use with a wrong key.
    pub fn strict_table(&self, known: &[&str]) -> Read<Table<'a>> {
        let mut found = Diagnostics::default();
        let table = self.table(known, &mut found);
        found.iter().next().cloned().map_or(Ok(table), Err)
    }

    /// `error`, or better advice if this is a top-level key that was typed below `[table]`.
    pub fn or_misplaced(&self, error: Diagnostic, table: &str) -> Diagnostic {
        let top_level: &[&str] = match self.source.location.file_name() {
            GAME_FILE => &GAME_KEYS,
            PACK_FILE => &PACK_KEYS,
            _ => &KEYS,
        };
        // A script may have a tile or a param of such a name, as it could before a level had those keys.
        match !table.is_empty() && top_level.contains(&self.key) && !ADDED_KEYS.contains(&self.key) {
            true => Diagnostic::error(format!(
                "`{}` is a top-level key, but it stands below `[{table}]`, so TOML takes it for part of that table",
                self.key
            ))
            .at(&self.key_place())
            .help("move it above the first `[table]` of the file"),
            false => error,
        }
    }
}

#[derive(Default)]
pub(crate) struct Table<'a>(Vec<Field<'a>>);

impl<'a> Table<'a> {
    pub fn get(&self, key: &str) -> Option<&Field<'a>> {
        self.0.iter().find(|field| field.key == key)
    }

    /// Reads a key that may be absent. A wrong value is reported, and reads as absent.
    pub fn read<T>(&self, key: &str, found: &mut Diagnostics, read: impl FnOnce(&Field<'a>) -> Read<T>) -> Option<T> {
        found.keep(read(self.get(key)?))
    }

    /// Reads each field of a table whose keys are names of the user's.
    pub fn read_each<T>(
        &self,
        key: &str,
        found: &mut Diagnostics,
        mut read: impl FnMut(&Field<'a>) -> Read<T>,
    ) -> Vec<T> {
        let mut values = Vec::new();
        self.visit_each(key, found, &mut |field| read(field).map(|value| values.push(value)));
        values
    }

    /// As [`Self::read_each`], where nothing is kept.
    pub fn visit_each(&self, key: &str, found: &mut Diagnostics, visit: &mut dyn FnMut(&Field<'a>) -> Read<()>) {
        for field in self.read(key, found, Field::fields).unwrap_or_default() {
            if let Err(error) = visit(&field) {
                found.push(field.or_misplaced(error.at(&field.key_place()), key));
            }
        }
    }
}
