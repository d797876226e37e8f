//! Words for messages.

/// How many choices a message lists when none is close.
const LISTED: usize = 16;

/// Advice for a name that is not among `known`: the closest, or else the choices.
pub(crate) fn suggestion(name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
    let typed: String = name.chars().take(80).flat_map(char::to_lowercase).collect();
    let closest = (known.iter())
        .map(|choice| (strsim::damerau_levenshtein(&typed, &choice.to_lowercase()), choice))
        .min_by_key(|&(distance, _)| distance)
        .filter(|&(distance, _)| distance <= (typed.chars().count() + 1) / 3);
    match closest {
        Some((_, choice)) => format!("did you mean `{choice}`?"),
        None if known.is_empty() => "there are none to choose from".to_owned(),
        None if known.len() > LISTED => {
            format!("the choices are {} and {} more", known[..LISTED].join(", "), known.len() - LISTED)
        }
        None => format!("the choices are {}", known.join(", ")),
    }
}

/// Users' text without the control characters that could drive a terminal.
pub(crate) fn printable(text: &str) -> String {
    let harmless = |c: char| !c.is_control() || c == '\n';
    text.chars().map(|c| if harmless(c) { c } else { ' ' }).collect()
}
