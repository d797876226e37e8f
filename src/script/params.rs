//! Values that a script offers and a level or the command line sets.

use std::collections::BTreeMap;

use rhai::Dynamic;
use toml::Value;

use super::values::{describe, list};
use crate::source::{Diagnostic, Place, number, suggestion, whole};

pub(crate) type Settings = BTreeMap<String, Setting>;

/// A value for a param.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub value: Value,
    /// Where a level sets it. Without a place it was typed, and text is read as the param needs.
    pub place: Option<Place>,
}

#[derive(Clone, Debug)]
pub(crate) struct Param {
    pub name: String,
    pub default: Value,
    /// The value in force.
    pub value: Value,
    pub help: Option<String>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// For text: the only values allowed, if any are given.
    pub choices: Vec<String>,
}

impl Param {
    /// Takes on a setting, if it has the type of the default and is within bounds.
    pub(super) fn set(&mut self, setting: &Setting) -> Result<(), Diagnostic> {
        let blame = |error: Diagnostic| error.at(setting.place.as_ref());
        let given = match (&setting.value, &setting.place, &self.default) {
            (Value::String(text), None, Value::Array(_)) if !text.starts_with('[') => parse(&format!("[{text}]")),
            (Value::String(text), None, default) if !default.is_str() => {
                parse(&text.to_lowercase()).filter(Value::is_bool).or_else(|| parse(text))
            }
            _ => None,
        };
        let value = self.converted(given.as_ref().unwrap_or(&setting.value)).map_err(blame)?;
        self.value = self.bounded(value).map_err(blame)?;
        Ok(())
    }

    /// Its bounds in words, if it has any.
    pub fn range(&self) -> Option<String> {
        match (self.min, self.max) {
            (Some(min), Some(max)) => Some(format!("from {min} to {max}")),
            (Some(min), None) => Some(format!("at least {min}")),
            (None, Some(max)) => Some(format!("at most {max}")),
            (None, None) => None,
        }
    }

    fn converted(&self, given: &Value) -> Result<Value, Diagnostic> {
        let (converted, expected) = match &self.default {
            Value::Integer(_) => {
                (given.as_integer().or_else(|| whole(given.as_float()?)).map(Value::Integer), "a whole number")
            }
            Value::Float(_) => (number(given).filter(|number| number.is_finite()).map(Value::Float), "a number"),
            Value::Boolean(_) => (given.as_bool().map(Value::Boolean), "true or false"),
            Value::Array(_) => (given.is_array().then(|| given.clone()), "a list"),
            _ => (given.is_str().then(|| given.clone()), "text in quotes"),
        };
        converted.ok_or_else(|| {
            let error = Diagnostic::error(format!("the param `{}` must be {expected}, but it is {given}", self.name));
            match given.as_str().filter(|text| text.replace(',', ".").parse::<f64>().is_ok() && text.contains(',')) {
                Some(_) => error.help("this has a decimal comma: use a point, as in 0.5"),
                None => error.help(format!("its default is {}", self.default)),
            }
        })
    }

    fn bounded(&self, value: Value) -> Result<Value, Diagnostic> {
        if let Some(text) = value.as_str().filter(|_| !self.choices.is_empty()) {
            let choice = self.choices.iter().find(|choice| choice.eq_ignore_ascii_case(text)).cloned();
            let unknown = || {
                Diagnostic::error(format!("the param `{}` cannot be `{text}`", self.name))
                    .help(suggestion(text, &self.choices))
            };
            return choice.map(Value::String).ok_or_else(unknown);
        }
        let Some(range) = self.range() else { return Ok(value) };
        match number(&value) {
            Some(given) if self.min.is_some_and(|min| given < min) || self.max.is_some_and(|max| given > max) => {
                Err(Diagnostic::error(format!("the param `{}` must be {range}, but it is {value}", self.name)))
            }
            _ => Ok(value),
        }
    }
}

fn parse(text: &str) -> Option<Value> {
    text.trim().parse().ok()
}

pub(super) fn to_script(value: &Value) -> Dynamic {
    match value {
        Value::Boolean(truth) => (*truth).into(),
        Value::Integer(number) => (*number).into(),
        Value::Float(number) => (*number).into(),
        Value::String(text) => text.into(),
        Value::Datetime(time) => time.to_string().into(),
        Value::Array(items) => list(items.iter().map(to_script)).into(),
        Value::Table(table) => {
            table.iter().map(|(key, value)| (key.into(), to_script(value))).collect::<rhai::Map>().into()
        }
    }
}

pub(super) fn from_script(value: &Dynamic) -> Result<Value, Diagnostic> {
    if let Ok(items) = value.as_array_ref() {
        return items.iter().map(from_script).collect::<Result<_, _>>().map(Value::Array);
    }
    let simple = (value.as_bool().map(Value::Boolean))
        .or_else(|_| value.as_int().map(Value::Integer))
        .or_else(|_| value.as_float().map(Value::Float))
        .or_else(|_| value.clone().into_string().map(Value::String));
    simple.map_err(|_| {
        Diagnostic::error(format!(
            "a param's default is a number, true or false, text or a list, but this is {}",
            describe(value)
        ))
    })
}
