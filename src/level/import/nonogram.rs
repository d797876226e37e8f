//! Nonograms in the `.non` format: keys with their values, and under `rows` and `columns` a clue in each line.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Collection, Entry, Notes, lines};
use crate::grid::Dir;
use crate::logic::Spot;
use crate::source::{Diagnostic, Diagnostics, Place, Source, counted, one_line};

/// Between the puzzles of one file.
const DIVIDER: &str = "====";
const REMARKS: [&str; 4] = ["catalogue", "by", "copyright", "license"];
const OTHER_KEYS: [&str; 9] = ["title", "width", "height", "rows", "columns", "goal", "color", "saved", "maxrule"];

type Line<'a> = (&'a str, Place);

/// The rows or the columns.
struct Axis {
    key: &'static str,
    /// The key that says how many there are.
    count: &'static str,
    side: Dir,
}

const AXES: [Axis; 2] =
    [Axis { key: "rows", count: "height", side: Dir::Left }, Axis { key: "columns", count: "width", side: Dir::Up }];

pub(super) fn is_in(source: &Source) -> bool {
    let has = |axis: &Axis| source.text.lines().any(|line| line.trim().eq_ignore_ascii_case(axis.key));
    source.location.has_extension("non") || AXES.iter().all(has)
}

pub(super) fn read(source: &Arc<Source>) -> Collection {
    let (lines, mut findings) = (Vec::from_iter(lines(source)), Diagnostics::default());
    let puzzles = lines.split(|(text, _)| text.starts_with(DIVIDER));
    let entries = Vec::from_iter(puzzles.filter_map(|lines| {
        let (_, start) = lines.iter().find(|(text, _)| !text.is_empty())?;
        Some(findings.keep(entry(lines, start)))
    }));
    if entries.is_empty() {
        findings.push(Diagnostic::error("there is no nonogram in this file").at(&source.place(0..0)));
    }
    Collection { header: Notes::default(), kind: "Nonograms", entries, findings }
}

/// A line's key, and its value without quotes.
fn split(text: &str) -> (String, &str) {
    let (key, value) = text.split_once(|c: char| c.is_whitespace() || c == ':').unwrap_or((text, ""));
    (key.to_lowercase(), value.trim().trim_matches('"'))
}

fn find<'a>(lines: &'a [Line<'a>], key: &str) -> Option<(&'a str, &'a Place)> {
    lines.iter().find(|(text, _)| split(text).0 == key).map(|(text, place)| (split(text).1, place))
}

fn entry(lines: &[Line<'_>], start: &Place) -> Result<Entry, Diagnostic> {
    let sides = [clues(lines, &AXES[0], start)?, clues(lines, &AXES[1], start)?];
    let (mut body, mut places) = ("rules = \"nonogram\"\n\n[clues]\n".to_owned(), BTreeMap::new());
    for (number, Axis { side, key, .. }) in AXES.iter().enumerate() {
        let room = sides[1 - number].len();
        for (line, (runs, place)) in (0..).zip(&sides[number]) {
            let needed = runs.iter().map(|&run| usize::from(run) + 1).sum::<usize>().saturating_sub(1);
            if needed > room {
                let message = format!("this clue needs {needed} cells, but the {key} have {room}");
                return Err(Diagnostic::error(message).at(place));
            }
            places.insert(Spot::Side(*side, line), place.clone());
        }
        let rows: String = sides[number].iter().map(|(runs, _)| format!("    {runs:?},\n")).collect();
        body += &format!("{} = [\n{rows}]\n", Spot::Side(*side, 0).kind());
    }
    let [across, down] =
        sides.map(|clues| clues.iter().flat_map(|(runs, _)| runs).map(|&run| u64::from(run)).sum::<u64>());
    if across != down {
        let message = format!("the clues contradict each other: the rows fill {across} cells, and the columns {down}");
        return Err(Diagnostic::error(message).at(find(lines, AXES[0].key).map(|(_, place)| place)));
    }
    let remarks = REMARKS.iter().filter_map(|key| Some(format!("{key}: {}", find(lines, key)?.0))).collect();
    let title = find(lines, "title").map(|(title, _)| title.to_owned()).filter(|title| !title.is_empty());
    Ok(Entry { notes: Notes { title, remarks }, body, place: start.clone(), clues: places, is_logic: true })
}

fn clues(lines: &[Line<'_>], axis: &Axis, start: &Place) -> Result<Vec<(Vec<u16>, Place)>, Diagnostic> {
    let missing = || Diagnostic::error(format!("this nonogram has no `{}`", axis.key)).at(start);
    let heading = lines.iter().position(|(text, _)| split(text).0 == axis.key).ok_or_else(missing)?;
    let count = find(lines, axis.count).map(|(value, place)| {
        let error = || Diagnostic::error(format!("`{}` must be a whole number above 0", axis.count)).at(place);
        value.parse::<usize>().ok().filter(|&count| count > 0).ok_or_else(error)
    });
    let count = count.transpose()?;
    let mut listed: Vec<&Line<'_>> = Vec::new();
    for line @ (text, _) in lines[heading + 1..].iter().filter(|(text, _)| !text.starts_with('#')) {
        let is_complete = count.is_some_and(|count| listed.len() >= count);
        let key = split(text).0;
        if REMARKS.iter().chain(&OTHER_KEYS).any(|known| *known == key)
            || is_complete && text.starts_with(char::is_alphabetic)
        {
            break;
        }
        listed.push(line);
    }
    // An empty line is an empty clue, unless there are enough without it.
    while listed.len() > count.unwrap_or(0) && listed.pop_if(|(text, _)| text.is_empty()).is_some() {}
    if count.is_some_and(|count| listed.len() > count) {
        listed.retain(|(text, _)| !text.is_empty());
    }
    if listed.is_empty() || count.is_some_and(|count| listed.len() != count) {
        let wanted = count.map(|count| format!(", but `{}` is {count}", axis.count)).unwrap_or_default();
        let message = format!("`{}` has {}{wanted}", axis.key, counted(listed.len(), "clue"));
        return Err(Diagnostic::error(message).at(&lines[heading].1));
    }
    listed.into_iter().map(|(text, place)| Ok((runs(text).map_err(|error| error.at(place))?, place.clone()))).collect()
}

fn runs(clue: &str) -> Result<Vec<u16>, Diagnostic> {
    let words = clue.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    let length = |word: &str| {
        word.parse().map_err(|_| {
            let error = Diagnostic::error(format!("`{}` is not the length of a run", one_line(word)));
            let has_colour = word.starts_with(|c: char| c.is_ascii_digit()) && word.ends_with(char::is_alphabetic);
            error.help(if has_colour {
                "nonograms with colours cannot be imported"
            } else {
                "a clue is numbers with commas between them"
            })
        })
    };
    words.map(length).filter(|length| !matches!(length, Ok(0))).collect()
}
