//! The list of levels.

use super::screen::{Row, Screen, Span, TerminalEvent, wrapped};
use crate::level::Word;
use crate::midend::Launch;
use crate::midend::library::{Entry, Library};
use crate::play::progress::Store;
use crate::source::{Diagnostic, Diagnostics};
use crate::view::{Key, theme};

pub(super) struct Menu {
    /// Each level of the library, with the title of its pack.
    entries: Vec<(String, Entry)>,
    library: Library,
    selected: usize,
    complaints: Vec<String>,
}

impl Menu {
    pub fn new(library: Library) -> Self {
        let Library { packs, daily, .. } = &library;
        let words = library.words();
        let mut entries = Vec::new();
        for pack in packs {
            let titled =
                |entry: &Entry| entry.clone().titled(format!("{}: {}", words.get(Word::NewPuzzle), entry.title));
            let all = pack.levels.iter().cloned().chain(pack.new_puzzles.iter().map(titled));
            entries.extend(all.map(|entry| (pack.title.clone(), entry)));
        }
        entries.extend(daily.clone().map(|(pack, entry)| (words.get(Word::Daily).to_owned(), entry.titled(pack))));
        Self { entries, library, selected: 0, complaints: Vec::new() }
    }

    pub fn select_next(&mut self) {
        self.selected = (self.selected + 1).min(self.entries.len().saturating_sub(1));
    }

    pub fn complain(&mut self, errors: &Diagnostics) {
        self.complaints.extend(errors.iter().take(1).map(ToString::to_string));
    }

    /// `None` if the player leaves.
    pub fn choose(&mut self, screen: &mut Screen, store: &Store) -> Result<Option<Launch>, Diagnostic> {
        self.complaints.extend(store.take_notices(self.library.words()));
        loop {
            screen.show(self.page(store, screen.size()))?;
            let key = match screen.next_event(None)? {
                Some(TerminalEvent::Interrupt) => return Ok(None),
                Some(TerminalEvent::Key(key, _)) => key,
                _ => continue,
            };
            self.complaints.clear();
            let Some((_, current)) = self.entries.get(self.selected) else { return Ok(None) };
            let starts_pack = |&at: &usize| at == 0 || self.entries[at - 1].0 != self.entries[at].0;
            let last = self.entries.len() - 1;
            self.selected = match key {
                Key::Escape | Key::Char('q') => return Ok(None),
                Key::Enter | Key::Space if current.is_locked(store) => {
                    self.complaints.push(self.library.words().get(Word::Locked).to_owned());
                    self.selected
                }
                Key::Enter | Key::Space => return Ok(Some(current.launch(store))),
                Key::Char('c') if let Some(saved) = store.game_in_hand() => {
                    match Launch::resume(&saved, store) {
                        Ok(launch) => return Ok(Some(launch)),
                        Err(errors) => self.complain(&errors),
                    }
                    self.selected
                }
                Key::Up | Key::Char('w' | 'k') => self.selected.saturating_sub(1),
                Key::Down | Key::Char('s' | 'j') => (self.selected + 1).min(last),
                Key::Left | Key::PageUp => (0..self.selected).rfind(starts_pack).unwrap_or(0),
                Key::Right | Key::PageDown => (self.selected + 1..=last).find(starts_pack).unwrap_or(last),
                Key::Home => 0,
                Key::End => last,
                _ => self.selected,
            };
        }
    }

    fn page(&self, store: &Store, (width, height): (usize, usize)) -> Vec<Row> {
        let words = self.library.words();
        let mut rows = vec![vec![Span::inked(format!(" {}", self.library.collection.title), theme::GOLD).bold()]];
        rows.extend(store.game_in_hand().map(|saved| {
            vec![Span::plain(format!(" {}", words.fill(Word::TerminalContinue, &[("title", &saved.title)])))]
        }));
        let complaints = self.complaints.iter().flat_map(|text| wrapped(text, width.saturating_sub(2)));
        rows.extend(complaints.take(height / 2).map(|line| vec![Span::inked(format!(" {line}"), theme::BAD)]));
        rows.push(Row::new());
        let room = height.saturating_sub(rows.len() + 2).max(1);
        let first = self.selected.saturating_sub(room / 2).min(self.entries.len().saturating_sub(room));
        for (at, (pack, entry)) in self.entries.iter().enumerate().skip(first).take(room) {
            let stars = entry.stars(store);
            let pack = if at == first || self.entries[at - 1].0 != *pack { pack.as_str() } else { "" };
            let title = Span::plain(format!("{} {:<32.32}", if at == self.selected { '>' } else { ' ' }, entry.title));
            rows.push(vec![
                Span::inked(format!(" {pack:<22.22} "), theme::ACCENT).bold(),
                if at == self.selected {
                    Span { ink: Some(theme::INK), ground: Some(theme::GOLD), ..title }
                } else {
                    title
                },
                match entry.is_locked(store) {
                    _ if self.library.maker_of(&entry.key).is_some() => Span::default(),
                    true => Span::inked(" ---", theme::TEXT_DIM),
                    false => Span::inked(format!(" {}{}", "★".repeat(stars), "☆".repeat(3 - stars)), theme::GOLD),
                },
            ]);
        }
        rows.push(Row::new());
        rows.push(vec![Span::plain(format!(" {}", words.get(Word::TerminalMenuKeys)))]);
        rows
    }
}
