//! The words that a player sees: ours in English, with whatever a game's `[words]` puts in their place.

mod table;

use std::collections::BTreeMap;

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use unic_langid::LanguageIdentifier;

pub(crate) use self::table::Word;
use super::document::Field;
use crate::source::{Diagnostic, Diagnostics, Place, filled, printable};

/// The plural categories of Unicode's CLDR.
pub(super) const FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];
/// The keys of `[words]` that are no word.
const LANGUAGE: &str = "language";
const SCRIPT: &str = "script";

#[derive(Clone, Debug, Default)]
pub(crate) struct Words {
    language: Option<LanguageIdentifier>,
    ours: BTreeMap<Word, Text>,
    /// By a name or a text of the script's.
    of_script: BTreeMap<String, Text>,
}

#[derive(Clone, Debug)]
struct Text {
    /// By plural category. `other` is always there.
    forms: BTreeMap<&'static str, String>,
    place: Place,
}

/// What to put for each `{name}`.
type Blanks<'a> = &'a [(&'a str, &'a str)];

impl Words {
    pub fn get(&self, word: Word) -> &str {
        self.form(word, None)
    }

    pub fn fill(&self, word: Word, blanks: Blanks<'_>) -> String {
        filled(self.get(word), blanks)
    }

    /// The form for `n`, with `n` written in.
    pub fn count(&self, word: Word, n: impl Into<i64>) -> String {
        self.count_and_fill(word, n.into(), &[])
    }

    pub fn count_and_fill(&self, word: Word, n: i64, blanks: Blanks<'_>) -> String {
        filled(self.form(word, Some(n)), &[blanks, &[("n", &self.number(n))]].concat())
    }

    /// A name or a text of the script's, in the form for `n` of them, or else for several.
    pub fn script<'a>(&'a self, text: &'a str, n: Option<i64>) -> &'a str {
        self.of_script.get(text).map_or(text, |own| own.form(self.category(n)))
    }

    /// With its thousands set apart.
    pub fn number(&self, number: impl Into<i64>) -> String {
        let number: i64 = number.into();
        let digits = number.unsigned_abs().to_string();
        let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
        format!("{}{}", if number < 0 { "−" } else { "" }, groups.join(self.get(Word::Thousands)))
    }

    /// Such as `en` or `zh-Hant`.
    pub fn language(&self) -> String {
        self.language.as_ref().map_or_else(|| "en".to_owned(), ToString::to_string)
    }

    /// Every text that the game gives.
    pub fn own_texts(&self) -> impl Iterator<Item = &str> {
        let texts = self.ours.values().chain(self.of_script.values());
        texts.flat_map(|text| text.forms.values().map(String::as_str))
    }

    /// The whole table in English, for an author to copy.
    pub fn template() -> String {
        let row = |word: &Word| match word.english() {
            [one, other] => format!("{} = {{ one = {one:?}, other = {other:?} }}\n", word.key()),
            texts => format!("{} = {:?}\n", word.key(), texts[0]),
        };
        format!("[words]\n{LANGUAGE} = \"en\"\n{}", Word::ALL.iter().map(row).collect::<String>())
    }

    /// Lays a `[words]` table over these.
    pub(super) fn read(&mut self, table: &Field<'_>, found: &mut Diagnostics) {
        let known: Vec<&str> = Word::ALL.iter().map(|word| word.key()).chain([LANGUAGE, SCRIPT]).collect();
        let keys = table.table(&known, found);
        self.language = keys.read(LANGUAGE, found, language).or(self.language.take());
        self.of_script.extend(keys.read_each(SCRIPT, found, |field| Ok((field.key.to_owned(), Text::read(field)?))));
        for &word in Word::ALL {
            let text = keys.read(word.key(), found, |field| Text::read(field)?.with_blanks_of(word));
            self.ours.extend(text.map(|text| (word, text)));
        }
    }

    fn form(&self, word: Word, n: Option<i64>) -> &str {
        match (self.ours.get(&word), word.english()) {
            (Some(own), _) => own.form(self.category(n)),
            (None, [_, other]) if n != Some(1) => other,
            (None, texts) => texts[0],
        }
    }

    fn category(&self, n: Option<i64>) -> &'static str {
        let Some(n) = n else { return "other" };
        match self.language.as_ref().and_then(plural_rules).map(|rules| rules.select(n.unsigned_abs())) {
            None if n == 1 => "one",
            Some(Ok(PluralCategory::ZERO)) => "zero",
            Some(Ok(PluralCategory::ONE)) => "one",
            Some(Ok(PluralCategory::TWO)) => "two",
            Some(Ok(PluralCategory::FEW)) => "few",
            Some(Ok(PluralCategory::MANY)) => "many",
            _ => "other",
        }
    }
}

impl Text {
    fn read(field: &Field<'_>) -> Result<Self, Diagnostic> {
        let mut forms = BTreeMap::new();
        if field.is_table() {
            let keys = field.strict_table(&FORMS)?;
            for (category, form) in FORMS.into_iter().filter_map(|category| Some((category, keys.get(category)?))) {
                forms.insert(category, printable(form.text()?));
            }
        } else {
            forms.insert("other", printable(field.text()?));
        }
        match forms.contains_key("other") {
            true => Ok(Self { forms, place: field.place() }),
            false => Err(field.error("plural forms need `other`, for every number that has no form of its own")),
        }
    }

    fn with_blanks_of(self, word: Word) -> Result<Self, Diagnostic> {
        let english = word.english()[0];
        let offered =
            |name: &&str| english.contains(&format!("{{{name}}}")) || *name == "n" && word.english().len() > 1;
        let blanks = self.forms.values().flat_map(|form| form.split('{').skip(1));
        match blanks.filter_map(|rest| Some(rest.split_once('}')?.0)).find(|name| !offered(name)) {
            Some(name) => Err(Diagnostic::error(format!("`{}` has nothing to put for {{{name}}}", word.key()))
                .at(&self.place)
                .help(format!("in English it is \"{english}\""))),
            None => Ok(self),
        }
    }

    fn form(&self, category: &str) -> &str {
        self.forms.get(category).unwrap_or(&self.forms["other"])
    }
}

fn language(field: &Field<'_>) -> Result<LanguageIdentifier, Diagnostic> {
    let tag = field.text()?.trim().parse().ok().filter(|tag| plural_rules(tag).is_some());
    tag.ok_or_else(|| field.must_be("the code of a language, such as \"de\", \"ar\" or \"pt-BR\""))
}

/// A region has the rules of its language, unless CLDR gives it its own.
fn plural_rules(tag: &LanguageIdentifier) -> Option<PluralRules> {
    let tags = [tag.clone(), LanguageIdentifier::from_parts(tag.language, None, None, &[])];
    tags.into_iter().find_map(|tag| PluralRules::create(tag, PluralRuleType::CARDINAL).ok())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::parse_toml;
    use crate::source::{Location, Source};

    fn read(text: &str) -> (Words, Vec<String>) {
        let source = Source::new(Location::bundled("words"), text.to_owned());
        let (mut words, mut found) = (Words::default(), Diagnostics::default());
        let document = parse_toml(&source).unwrap();
        words.read(&Field::root(&source, &document).fields().unwrap()[0], &mut found);
        (words, found.iter().map(|error| error.message().to_owned()).collect())
    }

    #[test]
    fn plurals_follow_the_language() {
        let forms = "{ one = '{n} ход', few = '{n} хода', other = '{n} ходов' }";
        let (words, _) = read(&format!("[words]\nlanguage = 'ru-RU'\nthousands = ' '\nmove_count = {forms}"));
        let counts = [1, 3, 11, 21, 1002].map(|n| words.count(Word::MoveCount, n));
        assert_eq!(counts, ["1 ход", "3 хода", "11 ходов", "21 ход", "1 002 хода"]);
        assert_eq!(words.count(Word::SecondCount, 21), "21 seconds");
    }

    #[test]
    fn the_template_reads_back_as_the_english() {
        let (words, errors) = read(&Words::template());
        assert_eq!(errors, [""; 0]);
        for (&word, n) in Word::ALL.iter().flat_map(|word| [(word, 1), (word, 2)]) {
            assert_eq!(words.count(word, n), Words::default().count(word, n));
        }
    }

    #[test]
    fn what_is_put_in_stays_text() {
        let text = Words::default().count_and_fill(Word::LevelNumber, 2, &[("pack", "{n}")]);
        assert_eq!(text, "{n} · Level 2");
    }

    #[test]
    fn a_wrong_blank_or_a_missing_form_is_an_error() {
        let (_, errors) = read("[words]\nby_author = 'von {autor}'\nmove_count = { one = 'ein Zug' }");
        assert!(errors[0].contains("{autor}") && errors[1].contains("need `other`"), "{errors:?}");
    }
}
