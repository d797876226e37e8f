//! Numbers as people write them: `1` does for `1.0`, and `1.0` for `1`.

/// The whole number that a float is, if it is exactly one.
pub(crate) fn whole(number: f64) -> Option<i64> {
    (number.fract() == 0.0 && number.abs() < 9e15).then_some(number as i64)
}

/// A TOML number of either kind.
pub(crate) fn number(value: &toml::Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|number| number as f64))
}

/// Whether `before` ends with a digit and a comma, and `rest` goes on with a digit.
pub(crate) fn has_comma_between_digits(before: &str, rest: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    rest.starts_with(is_digit) && before.strip_suffix(',').is_some_and(|before| before.ends_with(is_digit))
}
