//! What the editor does for the view of a pack: opening it, reordering its files, and going on with one of them.

use super::pack::{PackAction, PackView};
use super::{Desk, Wish};
use crate::level::draft::{PackOrder, Renames};
use crate::source::{Diagnostic, Location};

impl Desk {
    pub(super) fn open_pack(&mut self, folder: Location) {
        self.easel.let_go();
        self.pack = Some(PackView::open(folder, &self.draft));
    }

    /// Levels that are being generated go on until they are done.
    pub(super) fn close_pack(&mut self) {
        self.pack = None;
        self.survey.pause();
    }

    /// Lists the levels that have been generated, and goes on rating those on show.
    pub(super) fn attend_to_pack(&mut self) {
        if let Some(generation) = &mut self.generation
            && generation.collect()
            && let Some(pack) = &mut self.pack
        {
            pack.order.refresh();
            pack.follow(&self.draft);
        }
        if let Some(generation) = self.generation.take_if(|generation| generation.is_done()) {
            self.notice = Some(generation.outcome());
            self.pack.take_if(|pack| generation.is_empty() && *pack.order.folder() == generation.folder());
        }
        self.pack.iter().for_each(|pack| pack.survey(&mut self.survey, self.generation.is_some(), &self.waker));
    }

    pub(super) fn act_on_pack(&mut self, action: PackAction) {
        match action {
            PackAction::Open => self.edit_chosen(),
            PackAction::Move(from, to) => self.reorder(|order| order.reorder(from, to)),
        }
    }

    pub(super) fn edit_chosen(&mut self) {
        match self.pack.as_ref().and_then(PackView::chosen) {
            Some(level) if level.is_same_file(self.draft.location()) => self.close_pack(),
            Some(level) => self.wish_once_saved(Wish::Open(level.clone())),
            None => {}
        }
    }

    pub(super) fn reorder(&mut self, change: impl FnOnce(&mut PackOrder) -> Result<Renames, Diagnostic>) {
        let Some(pack) = &mut self.pack else { return };
        let renames = match self.generation {
            Some(_) => Err(Diagnostic::error("Levels can be moved once all have been generated.")),
            None => change(&mut pack.order),
        };
        let chosen = pack.chosen().zip(renames.as_ref().ok()).map(|(chosen, renames)| renames.of(chosen));
        let edited = renames.map(|renames| {
            let old = self.draft.location().clone();
            self.draft.follow(&renames);
            // A game of the draft begins with the name of its file.
            self.previewed.take_if(|_| old != *self.draft.location());
            self.renames.push(renames);
        });
        pack.follow(&self.draft);
        chosen.inspect(|chosen| pack.choose(chosen));
        self.report(edited);
    }
}
