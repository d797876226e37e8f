//! A `.tune` file: music written as notes, which weighs next to nothing in a page.

use super::document::Field;
use super::syntax;
use crate::source::{Diagnostic, Location, Place, suggestion};

pub(crate) const TUNE_EXTENSION: &str = "tune";
const TUNE_KEYS: [&str; 4] = ["tempo", "steps", "loop", "voice"];
const VOICE_KEYS: [&str; 3] = ["instrument", "volume", "notes"];
const LONGEST_SECONDS: f32 = 120.0;
const MOST_VOICES: usize = 8;
const MOST_NOTES: usize = 8192;
const LARGEST_CHORD: usize = 6;

#[derive(Debug)]
pub(crate) struct Tune {
    pub step_seconds: f32,
    /// Its length.
    pub steps: usize,
    /// What still rings at the end is heard at the start.
    pub loops: bool,
    /// With every repeat written out.
    pub notes: Vec<Note>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Note {
    pub instrument: Instrument,
    /// As MIDI counts: 60 is middle C.
    pub pitch: i32,
    pub start: usize,
    pub steps: usize,
    pub volume: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Instrument {
    Bell,
    Marimba,
    Pluck,
    Piano,
    Flute,
    Pad,
    Bass,
    Brush,
}

impl Instrument {
    pub const NAMED: [(&str, Self); 8] = [
        ("bell", Self::Bell),
        ("marimba", Self::Marimba),
        ("pluck", Self::Pluck),
        ("piano", Self::Piano),
        ("flute", Self::Flute),
        ("pad", Self::Pad),
        ("bass", Self::Bass),
        ("brush", Self::Brush),
    ];
}

/// One `[[voice]]`, played once.
struct Voice {
    notes: Vec<Note>,
    steps: usize,
    place: Place,
}

impl Tune {
    pub fn read(file: &Location) -> Result<Self, Diagnostic> {
        let source = file.read_text()?;
        let document = syntax::parse(&source)?;
        let (keys, start) = (Field::root(&source, &document).strict_table(&TUNE_KEYS)?, source.place(0..0));
        let required =
            |key: &str| keys.get(key).ok_or_else(|| Diagnostic::error(format!("the tune has no `{key}`")).at(&start));
        let tempo = required("tempo")?.number(20.0..=400.0)? as f32;
        let step_seconds = 60.0 / tempo / f32::from(keys.get("steps").map_or(Ok(2_u8), |field| field.within(1..=8))?);
        let loops = keys.get("loop").map_or(Ok(true), Field::flag)?;

        let mut bar = None;
        let voices = required("voice")?.each(|table| Voice::read(table, &mut bar))?;
        let Some(longest) = voices.iter().max_by_key(|voice| voice.steps).filter(|_| voices.len() <= MOST_VOICES)
        else {
            return Err(required("voice")?.error(format!("a tune has from 1 to {MOST_VOICES} voices")));
        };
        let (steps, mut notes) = (longest.steps, Vec::new());
        if steps as f32 * step_seconds > LONGEST_SECONDS {
            let error = Diagnostic::error(format!("the tune is longer than the limit of {LONGEST_SECONDS} seconds"));
            return Err(error.at(&longest.place));
        }
        for voice in &voices {
            if steps % voice.steps != 0 {
                let error =
                    format!("this voice has {} steps, which do not go into the longest one's {steps}", voice.steps);
                return Err(Diagnostic::error(error)
                    .at(&voice.place)
                    .help("a shorter voice repeats: fill it out with `.`"));
            }
            for offset in (0..steps).step_by(voice.steps) {
                notes.extend(voice.notes.iter().map(|&note| Note { start: note.start + offset, ..note }));
            }
        }
        if notes.len() > MOST_NOTES {
            return Err(Diagnostic::error(format!("the tune is past the limit of {MOST_NOTES} notes")).at(&start));
        }
        Ok(Self { step_seconds, steps, loops, notes })
    }
}

impl Voice {
    /// `bar` is the length of a bar, once one has been read.
    fn read(table: &Field<'_>, bar: &mut Option<usize>) -> Result<Self, Diagnostic> {
        let keys = table.strict_table(&VOICE_KEYS)?;
        let required = |key: &str| keys.get(key).ok_or_else(|| table.error(format!("this voice has no `{key}`")));
        let instrument = instrument(required("instrument")?)?;
        let volume = keys.get("volume").map_or(Ok(1.0), |field| field.number(0.0..=2.0))? as f32;
        let field = required("notes")?;
        let (mut notes, mut steps, mut bar_start) = (Vec::<Note>::new(), 0, 0);
        // The first of the notes that `-` would hold.
        let mut sounding = 0;
        let mut unread = field.place();
        for word in field.text()?.replace('|', " | ").split_whitespace() {
            let place = next_place(&mut unread, word);
            match word {
                "|" if steps == bar_start => continue,
                "|" => {
                    let length = steps - std::mem::replace(&mut bar_start, steps);
                    let first = *bar.get_or_insert(length);
                    if length != first {
                        let error = format!("this bar has {length} steps, but the first has {first}");
                        return Err(Diagnostic::error(error).at(&place));
                    }
                    continue;
                }
                "-" => notes[sounding..].iter_mut().for_each(|note| note.steps += 1),
                "." => sounding = notes.len(),
                _ => {
                    let chord = word.split('+').map(pitch).collect::<Option<Vec<_>>>();
                    let chord =
                        chord.filter(|chord| chord.len() <= LARGEST_CHORD).ok_or_else(|| no_note(word).at(&place))?;
                    sounding = notes.len();
                    notes.extend(chord.into_iter().map(|pitch| Note {
                        instrument,
                        pitch,
                        start: steps,
                        steps: 1,
                        volume,
                    }));
                }
            }
            steps += 1;
        }
        if steps == 0 {
            Err(field.error("this voice has no notes"))
        } else {
            Ok(Self { notes, steps, place: field.key_place() })
        }
    }
}

fn instrument(field: &Field<'_>) -> Result<Instrument, Diagnostic> {
    let name = field.text()?.trim().to_lowercase();
    let found = Instrument::NAMED.into_iter().find(|(own, _)| *own == name).map(|(_, instrument)| instrument);
    let help = || suggestion(&name, Instrument::NAMED.map(|(own, _)| own));
    found.ok_or_else(|| field.error(format!("there is no instrument `{name}`")).help(help()))
}

/// Of a note such as `c4`, `F#3` or `bb5`.
fn pitch(word: &str) -> Option<i32> {
    let word = word.to_lowercase();
    let mut letters = word.chars();
    let (letter, octave) = (letters.next()?, letters.next_back()?.to_digit(9)?);
    let natural = "c d ef g a b".find(letter).filter(|_| letter != ' ')?;
    let accidental = match letters.as_str() {
        "" => 0,
        "#" | "♯" => 1,
        "b" | "♭" => -1,
        _ => return None,
    };
    Some(12 * (octave as i32 + 1) + natural as i32 + accidental)
}

fn no_note(word: &str) -> Diagnostic {
    Diagnostic::error(format!("`{word}` is no note")).help(format!(
        "write one as c4, f#3 or bb5, join up to {LARGEST_CHORD} with +, hold with - and rest with a full stop"
    ))
}

/// Where `word` next stands in `unread`, which then begins after it.
fn next_place(unread: &mut Place, word: &str) -> Place {
    let Some(at) = unread.source.text[unread.span.clone()].find(word) else { return unread.clone() };
    let start = unread.span.start + at;
    unread.span.start = start + word.len();
    unread.source.place(start..unread.span.start)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(voices: &[&str]) -> Result<Tune, Diagnostic> {
        let folder = tempfile::tempdir().unwrap();
        let tables = voices.iter().map(|notes| format!("[[voice]]\ninstrument = 'Bell'\nnotes = '''\n{notes}'''\n"));
        std::fs::write(folder.path().join("a.tune"), format!("tempo = 120\n{}", tables.collect::<String>())).unwrap();
        Tune::read(&Location::disk(&folder.path().join("a.tune")))
    }

    #[test]
    fn notes_are_held_and_a_short_voice_repeats() {
        let tune = read(&["| c4+E4 - | . - | f#3 bb5 | - . |", "b0 . . ."]).unwrap();
        let notes: Vec<_> = tune.notes.iter().map(|note| (note.pitch, note.start, note.steps)).collect();
        assert_eq!(notes, [(60, 0, 2), (64, 0, 2), (54, 4, 1), (82, 5, 2), (23, 0, 1), (23, 4, 1)]);
        assert_eq!((tune.steps, tune.step_seconds), (8, 0.25));
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        let long = ". ".repeat(481);
        for (voices, line, cause) in [
            (&["c4 d4 |\nc4 h4 |"][..], 6, "`h4` is no note"),
            (&["c4 d4 |\nc4 d4 |\nc4 |"], 7, "this bar has 1 steps, but the first has 2"),
            (&["c4 d4 e4", "c4 d4"], 8, "do not go into"),
            (&[""], 4, "no notes"),
            (&[&long], 4, "longer than the limit"),
            (&[], 1, "no `voice`"),
        ] {
            let error = read(voices).unwrap_err();
            assert!(error.message().contains(cause) && error.place().unwrap().line() == line, "{error}");
        }
    }
}
