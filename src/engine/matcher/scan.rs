//! Running compiled patterns over a board.

use super::links::Same;
use super::tables::{Axis, Candidate, Form, Probe, Tables, Test};
use super::{Group, Groups, Matcher};
use crate::engine::{MAX_PATTERN_CELLS, Shape, Swaps};
use crate::grid::{Board, Colour, Index, Mask, Traits, WORD, ones};

impl<const N: usize> Matcher for Tables<N> {
    fn find(&self, board: &Board, ignored: &[Index], groups: &mut Groups) {
        let Groups { list, cells, links, masks, .. } = groups;
        list.clear();
        cells.clear();
        masks.clear();
        let same = Same::compare(board, ignored, &self.links[..self.links_to_find], links);
        let mut found = Found { masks, all: Mask::EMPTY };
        for form in &self.finders {
            // A word at a time: an iterator over the whole mask is copied through memory.
            let anchors = form.test.run(board, same);
            for (word, &(mut left)) in anchors.iter().enumerate() {
                while left != 0 {
                    found.add(form.placed_at(word * WORD + left.trailing_zeros() as usize));
                    left &= left - 1;
                }
            }
        }
        if !self.floods.is_empty() {
            self.flood_all(board, same, found);
        }
        for &mask in masks.as_chunks::<N>().0 {
            let start = cells.len();
            ones(mask).for_each(|at| cells.push(at));
            let colour = board.piece(cells[start]).colour();
            let size = cells.len() - start;
            // Some pattern found the group, so the last one that could have need not be tested.
            let (last, others) = self.patterns.split_last().unzip();
            let named = others
                .unwrap_or_default()
                .iter()
                .find(|other| other.size <= size && other.is_in(mask, colour))
                .or(last);
            list.extend(named.map(|named| Group { pattern: named.number, colour, cells: start..cells.len() }));
        }
    }

    fn swaps(&self, board: &Board, rule: Swaps, masks: &mut Vec<u64>, scratch: &mut Vec<u64>) {
        let tiles = mask_of::<N>(board, Traits::SWAPPABLE);
        let usable = if rule.with_empty { tiles.or(mask_of(board, Traits::OPEN)) } else { tiles };
        let same = Same::compare(board, &[], if rule.must_match { &self.links } else { &[] }, scratch);
        let pairing = if self.partners.is_empty() { Mask::EMPTY } else { mask_of::<N>(board, Traits::PAIRS) };
        let words = board.words().len();
        masks.resize(self.axes.len() * words, 0);
        for (number, axis) in self.axes.iter().enumerate() {
            let mut swaps =
                axis.passable.and(usable).and(usable.ahead(axis.delta)).and(tiles.or(tiles.ahead(axis.delta)));
            if rule.must_match {
                let matching = self.matching_swaps(board, axis, swaps.without(same.link(number)), same);
                let unmatched = swaps.without(matching).and(pairing.or(pairing.ahead(axis.delta)));
                swaps =
                    ones(unmatched).filter(|&first| self.are_partners(board, first, axis)).fold(matching, Mask::with);
            }
            (0..N).filter(|&word| word < words).for_each(|word| masks[number * words + word] = swaps[word]);
        }
    }

    fn completes(&self, board: &Board, at: Index, colour: Colour) -> bool {
        self.probe(&self.probes, board, at, colour)
    }

    fn completes_behind(&self, board: &Board, at: Index, colour: Colour) -> bool {
        self.probe(&self.probes[..self.probes_behind], board, at, colour)
    }
}

impl<const N: usize> Tables<N> {
    #[inline(always)]
    fn probe(&self, probes: &[Probe<N>], board: &Board, at: Index, colour: Colour) -> bool {
        let pieces = board.words().as_flattened();
        // Without short cuts, which would be mispredicted: where a probe does not fit, any cell will do.
        let has_colour = |delta: isize| pieces[at.wrapping_add_signed(delta).min(pieces.len() - 1)].colour() == colour;
        let mut in_form = false;
        for probe in probes {
            let is_complete = probe.others.fold(probe.fits.has(at), |all, delta| all & has_colour(delta));
            in_form |= is_complete & probe.only.as_ref().is_none_or(|only| only.contains(&colour));
        }
        colour != 0
            && (in_form || !self.floods.is_empty() && self.floods_from(at, colour, |cell| pieces[cell].colour()))
    }

    #[inline]
    fn matching_swaps(&self, board: &Board, axis: &Axis<N>, possible: [u64; N], same: Same<'_, N>) -> [u64; N] {
        let mut swaps = <[u64; N]>::EMPTY;
        for (fits, terms) in &axis.swaps_of_two {
            swaps = swaps.or(terms.iter().fold(*fits, |anchors, &term| anchors.and(same.term(term))));
        }
        for test in &axis.swaps {
            swaps = swaps.or(test.run(board, same));
        }
        if !self.floods.is_empty() {
            for first in ones(possible.without(swaps)) {
                let second = first.wrapping_add_signed(axis.delta);
                let floods = |from: Index, to: Index| {
                    let colour_at = |cell: Index| if cell == from { 0 } else { board.piece(cell).colour() };
                    self.floods_from(to, board.piece(from).colour(), colour_at)
                };
                if floods(first, second) || floods(second, first) {
                    swaps = swaps.with(first);
                }
            }
        }
        swaps.and(possible)
    }

    #[inline]
    fn are_partners(&self, board: &Board, first: Index, axis: &Axis<N>) -> bool {
        let tiles = board.piece(first).tile().zip(board.piece(first.wrapping_add_signed(axis.delta)).tile());
        tiles.is_some_and(|(a, b)| self.partners[a.number()].has(b))
    }

    /// The fewest touching tiles of a colour that match.
    fn flood_size(&self, colour: Colour) -> Option<usize> {
        self.floods
            .iter()
            .filter(|pattern| colour != 0 && pattern.allows(colour))
            .map(|pattern| pattern.shape.size())
            .min()
    }

    /// Whether a tile of `colour` at `start` would touch enough others to match.
    fn floods_from(&self, start: Index, colour: Colour, colour_at: impl Fn(Index) -> Colour) -> bool {
        let Some(needed) = self.flood_size(colour) else { return false };
        let (mut seen, mut count, mut visited) = ([start; MAX_PATTERN_CELLS], 1, 0);
        while visited < count && count < needed {
            for next in self.grid.neighbours(seen[visited]) {
                if count < needed && colour_at(next) == colour && !seen[..count].contains(&next) {
                    seen[count] = next;
                    count += 1;
                }
            }
            visited += 1;
        }
        count >= needed
    }

    // Kept out of `find`, whose loop over lines is the hottest in a matching game.
    #[inline(never)]
    fn flood_all(&self, board: &Board, same: Same<'_, N>, mut found: Found<'_, N>) {
        let mut joined = [(0, <[u64; N]>::EMPTY); 3];
        for (link, axis) in self.axes.iter().enumerate() {
            joined[link] = (axis.delta, same.link(link).and(axis.touching));
        }
        let joined = &joined[..self.axes.len()];
        let mut left = joined.iter().fold(<[u64; N]>::EMPTY, |left, &(_, joined)| left.or(joined));
        if self.floods.iter().all(|pattern| pattern.shape.size() > 2) {
            // A larger group has a cell with two like neighbours, which spares a flood of every pair.
            let mut once = <[u64; N]>::EMPTY;
            left = Mask::EMPTY;
            for side in joined.iter().flat_map(|&(delta, joined)| [joined, joined.ahead(-delta)]) {
                (left, once) = (left.or(once.and(side)), once.or(side));
            }
        }
        while let Some(start) = ones(left).next() {
            let (mut group, mut before) = (<[u64; N]>::EMPTY.with(start), Mask::EMPTY);
            while group != before {
                before = group;
                for &(delta, joined) in joined {
                    group = group.or(group.and(joined).ahead(-delta)).or(group.ahead(delta).and(joined));
                }
            }
            left = left.without(group);
            if self.flood_size(board.piece(start).colour()).is_some_and(|needed| group.count() >= needed) {
                found.add(group);
            }
        }
    }
}

impl<const N: usize> Test<N> {
    /// The anchors at which the test passes.
    #[inline(always)]
    fn run(&self, board: &Board, same: Same<'_, N>) -> [u64; N] {
        let anchors = self.terms.fold(self.fits, |anchors, term| anchors.and(same.term(term)));
        match &self.only {
            None => anchors,
            Some((probe, only)) => only_colours(board, anchors, *probe, only),
        }
    }
}

#[cold]
fn only_colours<const N: usize>(board: &Board, anchors: [u64; N], probe: isize, only: &[Colour]) -> [u64; N] {
    let allowed = |anchor: &Index| only.contains(&board.piece(anchor.wrapping_add_signed(probe)).colour());
    ones(anchors).filter(allowed).fold(Mask::EMPTY, Mask::with)
}

impl<const N: usize> Form<N> {
    #[inline(always)]
    fn placed_at(&self, anchor: Index) -> [u64; N] {
        if N <= 2 {
            return self.mask.ahead(-(anchor as isize));
        }
        let mut mask = [0; N];
        for cell in self.cells.iter().map(|&cell| anchor.wrapping_add_signed(cell)) {
            mask[cell / WORD] |= 1 << (cell % WORD);
        }
        mask
    }
}

impl<const N: usize> Candidate<N> {
    #[inline]
    fn is_in(&self, group: [u64; N], colour: Colour) -> bool {
        let placed = |form: &Form<N>| {
            !form.cells.iter().fold(form.test.fits, |anchors, &cell| anchors.and(group.ahead(cell))).is_empty()
        };
        let is_connected = matches!(self.pattern.shape, Shape::Connected(_));
        self.pattern.allows(colour) && (is_connected || self.forms.iter().any(placed))
    }
}

/// Matches, joined into groups where they share a cell.
struct Found<'a, const N: usize> {
    masks: &'a mut Vec<u64>,
    all: [u64; N],
}

impl<const N: usize> Found<'_, N> {
    #[inline]
    fn add(&mut self, mut new: [u64; N]) {
        let mut shared = new.and(self.all);
        self.all = self.all.or(new);
        // Overlapping matches are mostly found one after the other, so search from the end.
        let mut number = self.masks.len() / N;
        while !shared.is_empty() {
            number -= 1;
            let groups = self.masks.as_chunks_mut::<N>().0;
            let old = groups[number];
            if !old.and(shared).is_empty() {
                (new, shared) = (new.or(old), shared.without(old));
                groups[number] = groups[groups.len() - 1];
                self.masks.truncate(self.masks.len() - N);
            }
        }
        self.masks.extend_from_slice(&new);
    }
}

#[inline]
fn mask_of<const N: usize>(board: &Board, traits: Traits) -> [u64; N] {
    let mut mask = [0; N];
    mask.iter_mut().zip(board.mask(traits)).for_each(|(own, word)| *own = word);
    mask
}
