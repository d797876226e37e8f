//! Between Rhai's values and ours.

use rhai::{Array, Dynamic, FnPtr, ImmutableString, Map};

use super::api::Api;
use super::bulk::Bulk;
use super::errors::{Fallible, raise};
use crate::engine::{Blast, List, MAX_TILES, Rules, Sound, Value};
use crate::grid::{Dir, Layer, Pos};
use crate::source::{Diagnostic, printable, suggestion, whole};

/// Positions stay well inside `i32`, so that arithmetic on them cannot overflow.
const FARTHEST: i64 = 1 << 24;

/// In one list: every tile could be named.
pub(super) const MAX_NAMES: usize = MAX_TILES;

pub(super) const GROUP_FIELDS: [&str; 6] = ["pattern", "tile", "cells", "size", "at", "wave"];
pub(super) const HIT_FIELDS: [&str; 5] = ["at", "tile", "by", "colour", "wave"];

/// The longest text that the state keeps, in bytes.
pub(super) const MAX_STORED_TEXT: usize = 256;

/// A type that a script's value can be read as.
pub(super) trait FromScript: Sized {
    /// What to call it in "must be ...".
    const EXPECTED: &'static str;
    const MOST_ITEMS: usize = usize::MAX;

    fn from_script(value: &Dynamic) -> Option<Self>;
}

/// Reads `value`, which is known to the author as `what`.
pub(super) fn read<T: FromScript>(value: &Dynamic, what: &str) -> Result<T, Diagnostic> {
    check_size(value, what, T::MOST_ITEMS)?;
    T::from_script(value).ok_or_else(|| mismatch::<T>(value, what))
}

fn check_size(value: &Dynamic, what: &str, most_items: usize) -> Result<(), Diagnostic> {
    Bulk::check(value)?;
    match value.as_array_ref().is_ok_and(|items| items.len() > most_items) {
        true => Err(Diagnostic::error(format!("{what} is past the limit of {most_items} items"))),
        false => Ok(()),
    }
}

/// The error for a value that is no `T`.
pub(super) fn mismatch<T: FromScript>(value: &Dynamic, what: &str) -> Diagnostic {
    unexpected(value, what, T::EXPECTED)
}

fn unexpected(value: &Dynamic, what: &str, expected: &str) -> Diagnostic {
    Diagnostic::error(format!("{what} must be {expected}, but it is {}", describe(value)))
}

/// Whether this is written as a tint is, whatever option it was given for.
pub(super) fn is_tint(value: &Dynamic) -> bool {
    value.as_immutable_string_ref().is_ok_and(|text| text.starts_with('#') && text.len() > 3)
}

pub(super) fn describe(value: &Dynamic) -> String {
    match value.type_name() {
        "i64" | "f64" | "bool" => value.to_string(),
        "string" | "char" => format!("the text {:?}", value.to_string().chars().take(40).collect::<String>()),
        "()" => "nothing, which Rhai writes as ()".to_owned(),
        "array" => "a list".to_owned(),
        "map" => "a map".to_owned(),
        "Fn" => "a function".to_owned(),
        other => format!("a {}", other.rsplit("::").next().unwrap_or(other)),
    }
}

macro_rules! from_script {
    ($($type:ty, $expected:literal, $read:expr;)*) => {$(
        impl FromScript for $type {
            const EXPECTED: &'static str = $expected;

            fn from_script(value: &Dynamic) -> Option<Self> {
                let read: fn(&Dynamic) -> Option<Self> = $read;
                read(value)
            }
        }
    )*};
}

from_script! {
    bool, "true or false", |value| value.as_bool().ok();
    i64, "a whole number", |value| value.as_int().ok().or_else(|| whole(value.as_float().ok()?));
    f64, "a number", |value| value.as_float().ok().or_else(|| Some(value.as_int().ok()? as f64)).filter(|number| number.is_finite());
    String, "text in quotes", |value| (value.is_string() || value.is_char()).then(|| value.to_string());
    Map, "a map, written #{ ... }", |value| value.clone().try_cast();
    Dynamic, "anything", |value| Some(value.clone());
    Pos, "a cell, such as pos(2, 3)", |value| value.read_lock::<Self>().map(|at| *at);
    Function, "the name of a function", |value| value.read_lock::<FnPtr>().map(|function| function.fn_name().to_owned()).or_else(|| String::from_script(value)).map(Function);
    Vec<Pos>, "a cell, such as pos(2, 3), or a list of cells", one_or_many;
    Vec<i64>, "a list of whole numbers", one_or_many;
}

/// The name of a function, given as text or as the function itself.
pub(super) struct Function(pub String);

impl FromScript for Value {
    const EXPECTED: &'static str = "a whole number, a text of up to 256 bytes, a cell, true or false";

    fn from_script(value: &Dynamic) -> Option<Self> {
        let text = || String::from_script(value).filter(|text| text.len() <= MAX_STORED_TEXT);
        (i64::from_script(value).map(Self::Number))
            .or_else(|| bool::from_script(value).map(Self::Flag))
            .or_else(|| Pos::from_script(value).map(Self::Cell))
            .or_else(|| text().map(|text| Self::Text(text.into())))
    }
}

impl From<&Value> for Dynamic {
    fn from(value: &Value) -> Self {
        match value {
            &Value::Flag(flag) => flag.into(),
            &Value::Number(number) => number.into(),
            Value::Text(text) => (**text).into(),
            &Value::Cell(at) => at.into(),
        }
    }
}

/// The items of a list, as the state keeps them.
pub(super) fn stored_list(items: &Array) -> Result<List, Diagnostic> {
    items.iter().map(|item| read(item, "an item of a list")).collect()
}

impl FromScript for Vec<String> {
    const EXPECTED: &'static str = "a name or a list of names";
    const MOST_ITEMS: usize = MAX_NAMES;

    fn from_script(value: &Dynamic) -> Option<Self> {
        one_or_many(value)
    }
}

fn one_or_many<T: FromScript>(value: &Dynamic) -> Option<Vec<T>> {
    match value.as_array_ref() {
        Ok(array) => array.iter().map(T::from_script).collect(),
        Err(_) => Some(vec![T::from_script(value)?]),
    }
}

/// The value of a keyword, in any case.
pub(super) fn keyword<T: Copy>(word: &str, what: &str, choices: &[(&str, T)]) -> Result<T, Diagnostic> {
    let trimmed = word.trim();
    for &(name, value) in choices {
        if name.eq_ignore_ascii_case(trimmed) {
            return Ok(value);
        }
    }
    Err(no_such_keyword(word, what, &mut choices.iter().map(|&(name, _)| name)))
}

#[cold]
fn no_such_keyword(word: &str, what: &str, names: &mut dyn Iterator<Item = &str>) -> Diagnostic {
    Diagnostic::error(format!("`{word}` is not {what}")).help(suggestion(word, names))
}

pub(super) fn direction(word: &str) -> Result<Dir, Diagnostic> {
    keyword(word, "a direction", &Dir::ALL.map(|dir| (dir.name(), dir)))
}

pub(super) fn layer(word: &str) -> Result<Layer, Diagnostic> {
    keyword(word, "a layer", &Layer::ALL.map(|layer| (layer.name(), layer)))
}

/// One of ours or of the game's theme. `None` is silence.
pub(super) fn sound(word: &str, rules: &Rules) -> Result<Option<Sound>, Diagnostic> {
    let own =
        rules.presentation.sounds.iter().zip(0..=u16::MAX).map(|(name, number)| (name.as_str(), Sound::Own(number)));
    let choices: Vec<_> = Sound::NAMED.into_iter().chain(own).collect();
    let what = if rules.presentation.sounds.is_empty() { "a bundled sound" } else { "a sound of this game" };
    let sound = keyword(word, what, &choices);
    if rules.presentation.is_replayed { Ok(sound.ok()) } else { sound.map(Some) }
}

/// A value as `print` shows it inside a list. Its bulk must be allowed.
pub(super) fn written(value: &Dynamic) -> String {
    if let Ok(items) = value.as_array_ref() {
        format!("[{}]", items.iter().map(written).collect::<Vec<_>>().join(", "))
    } else if let Ok(map) = value.as_map_ref() {
        let fields = map.iter().map(|(key, value)| format!("{key:?}: {}", written(value)));
        format!("#{{{}}}", fields.collect::<Vec<_>>().join(", "))
    } else if let Some(at) = value.read_lock::<Pos>() {
        at.to_string()
    } else if value.is_fnptr() {
        describe(value)
    } else {
        format!("{value:?}")
    }
}

/// A value as text for the screen or a message.
pub(super) fn shown(value: &Dynamic) -> Result<String, Diagnostic> {
    Bulk::check(value)?;
    let text = String::from_script(value).unwrap_or_else(|| written(value));
    Ok(printable(&text.chars().take(400).collect::<String>()))
}

/// Refuses a value that outlives a hook and could remember something: undo would not restore it.
pub(super) fn check_stateless(name: &str, value: &Dynamic) -> Result<(), Diagnostic> {
    match Bulk::of(value).captures {
        false => Ok(()),
        true => Err(Diagnostic::error(format!(
            "`{name}` holds a closure with a captured variable, which undo could not restore"
        ))
        .help("make it a plain `fn`, and keep what changes in a counter or on the board")),
    }
}

pub(super) fn list<T: Into<Dynamic>>(items: impl IntoIterator<Item = T>) -> Array {
    items.into_iter().map(Into::into).collect()
}

pub(super) fn map(fields: impl IntoIterator<Item = (&'static str, Dynamic)>) -> Map {
    // Collecting would sort them in a list of their own first.
    let mut map = Map::new();
    map.extend(fields.into_iter().map(|(field, value)| (field.into(), value)));
    map
}

impl From<Pos> for Dynamic {
    fn from(pos: Pos) -> Self {
        Self::from(pos)
    }
}

fn pos(x: i64, y: i64) -> Pos {
    Pos::new(x.clamp(-FARTHEST, FARTHEST) as i32, y.clamp(-FARTHEST, FARTHEST) as i32)
}

fn step(at: &mut Pos, dir: &str, count: i64) -> Fallible<Pos> {
    let (dx, dy) = direction(dir).map_err(raise)?.delta();
    let moved = |from: i32, by: i32| count.saturating_mul(by.into()).saturating_add(from.into());
    Ok(pos(moved(at.x, dx), moved(at.y, dy)))
}

fn divided(at: Pos, by: i64) -> Fallible<Pos> {
    let divided = i64::from(at.x).checked_div(by).zip(i64::from(at.y).checked_div(by));
    divided.map(|(x, y)| pos(x, y)).ok_or_else(|| raise(Diagnostic::error(format!("division by zero: {at} / 0"))))
}

pub(super) fn register(api: &mut Api) {
    api.module.set_custom_type::<Pos>("Pos").set_custom_type::<Blast>("Blast");
    api.section("Cells").add_plain("pos(x: int, y: int) -> Pos", "A cell, counted from `pos(0, 0)` at the top left. Cells can be compared and sorted, in reading order, added and subtracted, and multiplied and divided by a whole number.", pos)
        .add_plain("at.x -> int", "The column of a cell, from 0 at the left.", |at: &mut Pos| i64::from(at.x))
        .add_plain("at.y -> int", "The row of a cell, from 0 at the top.", |at: &mut Pos| i64::from(at.y))
        .add_plain(
            "at.step(dir: String, count?: int) -> Pos",
            "The next cell \"up\", \"down\", \"left\" or \"right\", or the one so many cells away, on the board or not.",
            step,
        )
        .overload_plain(|at: &mut Pos, dir: &str| step(at, dir, 1))
        .unlisted("==", |a: Pos, b: Pos| a == b)
        .unlisted("!=", |a: Pos, b: Pos| a != b)
        .unlisted("+", |a: Pos, b: Pos| pos((a.x + b.x).into(), (a.y + b.y).into()))
        .unlisted("-", |a: Pos, b: Pos| pos((a.x - b.x).into(), (a.y - b.y).into()))
        .unlisted("*", |at: Pos, by: i64| pos(by.saturating_mul(at.x.into()), by.saturating_mul(at.y.into())))
        .unlisted("/", divided);
    for name in ["to_string", "to_debug"] {
        api.unlisted(name, |at: &mut Pos| ImmutableString::from(at.to_string()));
    }
    let comparisons = [("<", Pos::lt as fn(&Pos, &Pos) -> bool), ("<=", Pos::le), (">", Pos::gt), (">=", Pos::ge)];
    for (name, compare) in comparisons {
        api.unlisted(name, move |a: Pos, b: Pos| compare(&a, &b));
    }
}
