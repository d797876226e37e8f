//! Which board the text of a collection belongs to, and which line of it is the title.
//!
//! Some collections put a title above its board and some below. Text that touches one board is that
//! board's. For the rest, the two ends of the file show its habit.

const TITLE_KEYS: [&str; 3] = ["title", "collection", "set"];
const OTHER_KEYS: [&str; 13] = [
    "author",
    "comment",
    "comment-end",
    "comment_end",
    "copyright",
    "date",
    "description",
    "difficulty",
    "e-mail",
    "email",
    "homepage",
    "solution",
    "url",
];
/// What a line above a solution's moves begins with.
const SOLUTION_HEADINGS: [&str; 5] = ["solution", "best solution", "snapshot", "savegame", "saved game"];
/// A longer line is a remark.
const LONGEST_TITLE: usize = 80;

#[derive(Default)]
pub(super) struct Notes<'a> {
    pub title: Option<&'a str>,
    pub remarks: Vec<&'a str>,
}

/// The ways to write a title, the least certain first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    /// `; The cellar`
    Comment,
    /// `; 12` or `; Level 12`
    Numbered,
    /// `The cellar`
    Bare,
    /// `Title: The cellar`
    Keyed,
}

#[derive(Clone, Copy)]
struct Note<'a> {
    /// The whole line, without a comment's mark.
    text: &'a str,
    title: Option<(Form, &'a str)>,
}

type Paragraph<'a> = Vec<Note<'a>>;

/// The text between two boards.
struct Passage<'a> {
    paragraphs: Vec<Paragraph<'a>>,
    touches_above: bool,
    touches_below: bool,
}

/// The notes on the collection, and those on each board.
pub(super) fn share_out<'a>(between: &[Vec<&'a str>]) -> (Notes<'a>, Vec<Notes<'a>>) {
    let passages: Vec<Passage<'a>> = between.iter().map(|lines| Passage::read(lines)).collect();
    let follow = titles_follow(&passages);
    let (mut header, mut boards, mut above) = (Notes::default(), Vec::new(), Vec::new());
    for (number, passage) in passages.iter().enumerate() {
        let mut notes = passage.paragraphs.concat();
        let heading = match number {
            _ if number + 1 == passages.len() => 0,
            0 => passage.heading(follow, false),
            _ => passage.heading(follow, passage.touches_above),
        };
        let next = notes.split_off(notes.len() - heading);
        match number {
            0 => header = Notes::choose(&notes, |_, form| (form == Form::Keyed).then_some(())),
            _ => {
                let own = above.len();
                above.extend(notes);
                let rank = |at: usize, form: Form| {
                    Some((
                        form == Form::Keyed,
                        (at >= own) == follow,
                        form,
                        if at < own { at } else { usize::MAX - at },
                    ))
                };
                boards.push(Notes::choose(&above, rank));
            }
        }
        above = next;
    }
    (header, boards)
}

fn titles_follow(passages: &[Passage<'_>]) -> bool {
    let [first, middle @ .., last] = passages else { return false };
    let trails =
        |passage: &Passage<'_>| passage.paragraphs.len() == 1 && passage.touches_above && !passage.touches_below;
    match (first.best_form(), last.best_form()) {
        (_, None) => false,
        (None, _) | (_, Some(Form::Keyed)) => true,
        _ => !middle.is_empty() && middle.iter().all(trails),
    }
}

impl<'a> Passage<'a> {
    fn read(lines: &[&'a str]) -> Self {
        let (mut in_comment, mut in_solution) = (false, false);
        let mut note = |at: usize| {
            let note = Note::read(lines[at]);
            let key = note.text.trim_end_matches(':').to_lowercase();
            in_comment = key == "comment" || in_comment && !matches!(&*key, "comment-end" | "comment_end");
            let heads_moves = SOLUTION_HEADINGS.iter().any(|heading| key.starts_with(heading))
                && lines[at + 1..].iter().find(|line| !line.is_empty()).is_some_and(|line| is_moves(line));
            in_solution = heads_moves || in_solution && is_moves(note.text);
            Note { title: note.title.filter(|&(form, _)| !in_solution && (!in_comment || form == Form::Keyed)), ..note }
        };
        let numbers = Vec::from_iter(0..lines.len());
        let paragraphs = numbers.split(|&at| lines[at].is_empty()).filter(|numbers| !numbers.is_empty());
        Self {
            paragraphs: paragraphs.map(|numbers| numbers.iter().copied().map(&mut note).collect()).collect(),
            touches_above: lines.first().is_some_and(|line| !line.is_empty()),
            touches_below: lines.last().is_some_and(|line| !line.is_empty()),
        }
    }

    fn best_form(&self) -> Option<Form> {
        self.paragraphs.iter().flatten().filter_map(|note| Some(note.title?.0)).max()
    }

    /// How many of its last notes belong to the board below.
    fn heading(&self, titles_follow: bool, touches_a_board_above: bool) -> usize {
        let Some(last) = self.paragraphs.last() else { return 0 };
        let is_shared = touches_a_board_above && self.paragraphs.len() == 1;
        let has_keyed_title = last.iter().any(|note| matches!(note.title, Some((Form::Keyed, _))));
        let stays_above = match (is_shared, self.touches_below) {
            (true, false) => true,
            (false, true) => titles_follow && has_keyed_title && !touches_a_board_above,
            (true, true) => titles_follow,
            (false, false) => titles_follow && (has_keyed_title || self.paragraphs.len() == 1),
        };
        if stays_above { 0 } else { last.len() }
    }
}

/// Steps and pushes, perhaps with run lengths.
fn is_moves(text: &str) -> bool {
    let is_step = |c: char| "lurdLURD".contains(c);
    text.contains(is_step) && text.chars().all(|c| is_step(c) || c.is_ascii_digit() || "()[]*".contains(c))
}

impl<'a> Note<'a> {
    fn read(line: &'a str) -> Self {
        let text = line.trim_start_matches([';', ':', '#', '/']).trim();
        let keyed = text.split_once(':').map(|(key, value)| (key.trim().to_lowercase(), value.trim()));
        let title = match keyed {
            Some((key, value)) if TITLE_KEYS.contains(&&*key) => Some((Form::Keyed, value)),
            Some((key, _)) if OTHER_KEYS.contains(&&*key) => None,
            _ if text.len() > 8 && is_moves(text) || line.starts_with("::") || text.chars().count() > LONGEST_TITLE => {
                None
            }
            _ if text.len() == line.len() => Some((Form::Bare, text)),
            _ if text
                .to_lowercase()
                .trim_start_matches("level")
                .trim_start()
                .starts_with(|c: char| c.is_ascii_digit()) =>
            {
                Some((Form::Numbered, text))
            }
            _ => Some((Form::Comment, text)),
        };
        let unquoted = |title: &'a str| {
            ['\'', '"'].iter().find_map(|&quote| title.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(title)
        };
        let title = title.filter(|(_, title)| title.chars().any(char::is_alphanumeric));
        Self { text, title: title.map(|(form, title)| (form, unquoted(title))) }
    }
}

impl<'a> Notes<'a> {
    /// The title is the one of the highest rank, and the other lines are remarks.
    fn choose<R: Ord>(notes: &[Note<'a>], rank: impl Fn(usize, Form) -> Option<R>) -> Self {
        let ranked = notes.iter().enumerate().filter_map(|(at, note)| Some((rank(at, note.title?.0)?, at)));
        let chosen = ranked.max().map(|(_, at)| at);
        let remarks = notes.iter().enumerate().filter(|&(at, note)| Some(at) != chosen && !note.text.is_empty());
        Self {
            title: chosen.and_then(|at| notes[at].title).map(|(_, title)| title),
            remarks: remarks.map(|(_, note)| note.text).collect(),
        }
    }
}
