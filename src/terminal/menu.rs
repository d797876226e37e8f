//! The list of levels.

use super::screen::{Row, Screen, Span, Stroke, wrapped};
use crate::level::{Overrides, catalogue};
use crate::play::progress::{Store, key_of};
use crate::source::{Diagnostic, Diagnostics, Location};
use crate::view::board::Origin;
use crate::view::game::{ENDLESS, Game, Stakes};
use crate::view::{Input, Key, theme};

struct Entry {
    pack: String,
    title: String,
    location: Location,
    key: String,
    stakes: Stakes,
}

pub(super) struct Menu {
    entries: Vec<Entry>,
    selected: usize,
    complaints: Vec<String>,
}

impl Menu {
    pub fn new(store: &Store) -> Self {
        let own = store.levels_folder().map(|folder| catalogue::packs_in(&Location::disk(&folder)));
        let mut entries = Vec::new();
        for pack in catalogue::bundled().into_iter().chain(own.into_iter().flatten()) {
            let entry = |level: catalogue::Listing| Entry {
                pack: pack.title.clone(),
                title: level.title,
                key: key_of(&level.location),
                stakes: if pack.name == ENDLESS && level.location.on_disk().is_none() {
                    Stakes::Score
                } else {
                    Stakes::Stars
                },
                location: level.location,
            };
            entries.extend(pack.levels.into_iter().map(entry));
        }
        Self { entries, selected: 0, complaints: Vec::new() }
    }

    pub fn select_next(&mut self) {
        self.selected = (self.selected + 1).min(self.entries.len().saturating_sub(1));
    }

    pub fn complain(&mut self, errors: &Diagnostics) {
        self.complaints.extend(errors.iter().take(1).map(ToString::to_string));
    }

    /// `None` if the player leaves.
    pub fn choose(&mut self, screen: &mut Screen, store: &mut Store) -> Result<Option<Game>, Diagnostic> {
        self.complaints.extend(store.take_notices());
        loop {
            screen.show(self.page(store, screen.size()))?;
            let key = match screen.stroke(None)? {
                Some(Stroke::Interrupt) => return Ok(None),
                Some(Stroke::Input(Input::Key { key, .. })) => key,
                _ => continue,
            };
            self.complaints.clear();
            let Some(current) = self.entries.get(self.selected) else { return Ok(None) };
            let starts_pack = |&at: &usize| at == 0 || self.entries[at - 1].pack != self.entries[at].pack;
            let last = self.entries.len() - 1;
            self.selected = match key {
                Key::Escape | Key::Char('q') => return Ok(None),
                Key::Enter | Key::Space => {
                    let origin = Origin::Level {
                        location: current.location.clone(),
                        overrides: Overrides::default(),
                        seed: None,
                    };
                    return Ok(Some(Game::new(origin, current.key.clone(), current.stakes)));
                }
                Key::Char('c') if let Some(saved) = store.game_in_hand() => {
                    let entry = self.entries.iter().find(|entry| entry.key == saved.level);
                    match Game::resume(saved, entry.map_or(Stakes::Stars, |entry| entry.stakes)) {
                        Ok(game) => return Ok(Some(game)),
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
        let mut rows = vec![vec![Span::inked(" Tilewright", theme::GOLD).bold()]];
        rows.extend(store.game_in_hand().map(|saved| vec![Span::plain(format!(" C continues {}", saved.title))]));
        let complaints = self.complaints.iter().flat_map(|text| wrapped(text, width.saturating_sub(2)));
        rows.extend(complaints.take(height / 2).map(|line| vec![Span::inked(format!(" {line}"), theme::BAD)]));
        rows.push(Row::new());
        let room = height.saturating_sub(rows.len() + 2).max(1);
        let first = self.selected.saturating_sub(room / 2).min(self.entries.len().saturating_sub(room));
        for (at, entry) in self.entries.iter().enumerate().skip(first).take(room) {
            let stars = usize::from(store.record(&entry.key).map_or(0, |record| record.stars.min(3)));
            let pack = if at == first || self.entries[at - 1].pack != entry.pack { entry.pack.as_str() } else { "" };
            let title = Span::plain(format!("{} {:<32.32}", if at == self.selected { '>' } else { ' ' }, entry.title));
            rows.push(vec![
                Span::inked(format!(" {pack:<22.22} "), theme::ACCENT).bold(),
                if at == self.selected {
                    Span { ink: Some(theme::INK), ground: Some(theme::GOLD), ..title }
                } else {
                    title
                },
                Span::inked(format!(" {}{}", "★".repeat(stars), "☆".repeat(3 - stars)), theme::GOLD),
            ]);
        }
        rows.push(Row::new());
        rows.push(vec![Span::plain(" Up, Down: level   Left, Right: pack   Enter: play   Q: quit")]);
        rows
    }
}
