//! One wave: groups score and clear, their blasts fire, and specials are born.

use super::Turn;
use crate::engine::matcher::{Group, Groups};
use crate::engine::state::Landing;
use crate::engine::{Aim, BeatKind, Cause, Event, Hook, Matched, Puzzle, Reason, SCORE, Strike};
use crate::grid::{Grid, Index, Layer, Tile, Traits};
use crate::source::Diagnostic;

impl Turn<'_> {
    /// Clears whatever is due among the tiles that are not `falling`, and tells whether any was.
    #[inline(always)]
    pub(super) fn wave(&mut self, falling: &[Index]) -> Result<bool, Diagnostic> {
        let mut groups = self.work.groups.take().unwrap_or_default();
        groups.due.clear();
        if self.any_on_board(&self.puzzle.present.restless) {
            groups
                .due
                .extend(self.board().having(Traits::RESTLESS).filter(|at| !falling.contains(at) && self.is_due(*at)));
        }
        match &self.puzzle.matcher {
            Some(matcher) => matcher.find(self.board(), falling, &mut groups),
            None => groups.list.clear(),
        }
        let any = match self.rules.full_lines {
            None => self.clear_if_any(&groups, &[])?,
            Some(rule) => self.clear_if_any(&groups, &self.full_lines(rule, falling))?,
        };
        (self.work.groups, self.state.ledger.landing) = (Some(groups), None);
        Ok(any)
    }

    #[inline(always)]
    fn clear_if_any(&mut self, groups: &Groups, lines: &[Vec<Index>]) -> Result<bool, Diagnostic> {
        let any = !groups.list.is_empty() || !groups.due.is_empty() || !lines.is_empty();
        if any {
            self.clear_wave(groups, lines)?;
        }
        Ok(any)
    }

    fn is_due(&self, at: Index) -> bool {
        let on_exit = self.puzzle.terrain.links.get(at).is_some_and(|link| link.is_exit);
        self.board().piece(at).tile().is_some_and(|tile| self.rules.kind(tile).fires_at_rest || on_exit)
    }

    pub(super) fn has_match(&mut self) -> bool {
        !self.matched_cells().is_empty()
    }

    pub(super) fn any_matched(&mut self, cells: &[Index]) -> bool {
        self.matched_cells().iter().any(|at| cells.contains(at))
    }

    fn matched_cells(&mut self) -> &[Index] {
        let Some(matcher) = &self.puzzle.matcher else { return &[] };
        let groups = self.work.groups.get_or_insert_default();
        matcher.find(&self.state.board, &[], groups);
        groups.all_cells()
    }

    /// Whether the tile in a cell is part of a match.
    pub fn is_matched(&self, at: Index) -> bool {
        self.puzzle
            .matcher
            .as_ref()
            .is_some_and(|matcher| matcher.completes(self.board(), at, self.board().piece(at).colour()))
    }

    /// From here on each cell can be hit once more.
    #[inline(always)]
    pub fn begin_wave(&mut self) -> Result<(), Diagnostic> {
        self.count_wave()?;
        self.state.ledger.wave = self.state.ledger.wave.saturating_add(1);
        self.work.tally.waves += 1;
        self.work.shots.clear();
        self.work.stamp = self.work.stamp.wrapping_add(1);
        if self.work.stamp == 0 || self.work.struck.is_empty() {
            (self.work.struck, self.work.stamp) = (vec![0; self.grid().slots()], 1);
        }
        self.beat(BeatKind::Wave(self.state.ledger.wave));
        Ok(())
    }

    pub(super) fn clear_wave(&mut self, groups: &Groups, lines: &[Vec<Index>]) -> Result<(), Diagnostic> {
        self.begin_wave()?;
        let landing = self.state.ledger.landing.take();
        for group in &groups.list {
            self.score(group, groups.cells(group), landing)?;
        }
        if self.puzzle.present.tells_colours {
            groups.list.iter().for_each(|it| self.hit_all(groups.cells(it), Strike::new(Cause::Match, it.colour)));
        } else {
            self.hit_all(groups.all_cells(), Strike::new(Cause::Match, 0));
        }
        if !self.puzzle.present.carried_floors.is_empty() {
            groups.list.iter().for_each(|it| self.carry_floor(groups.cells(it), groups.cells(it), Cause::Match));
        }
        if !lines.is_empty()
            && let Some(rule) = self.rules.full_lines
        {
            self.clear_lines(rule, lines);
        }
        groups.due.iter().for_each(|&at| self.set_off(at, Layer::Main));
        if self.any_on_board(&self.puzzle.present.hit_beside) {
            for group in &groups.list {
                groups.cells(group).iter().for_each(|&at| self.hit_beside(at, group.colour));
            }
        }
        self.fire_shots()?;
        self.count_work(0)?;
        for group in &groups.list {
            self.create(group, groups.cells(group), landing);
        }
        self.tell_hits()?;
        if self.rules.hooks.has(Hook::Match) && !self.work.is_opening {
            for group in &groups.list {
                if let (Some(group), Some(hooks)) =
                    (self.describe(group, groups.cells(group), landing), self.hook(Hook::Match))
                {
                    self.noting_reopened_goals(|turn| hooks.matched(turn, &group))?;
                }
            }
        }
        Ok(())
    }

    fn describe(&self, group: &Group, cells: &[Index], landing: Option<Landing>) -> Option<Matched> {
        let mut positions: Vec<_> = cells.iter().map(|&at| self.grid().pos(at)).collect();
        positions.sort();
        let at = self.grid().pos(self.focus(cells, landing));
        Some(Matched {
            pattern: group.pattern,
            tile: self.rules.tile_of(group.colour)?,
            cells: positions,
            at,
            wave: self.state.ledger.wave,
        })
    }

    #[inline]
    fn score(&mut self, group: &Group, cells: &[Index], landing: Option<Landing>) -> Result<(), Diagnostic> {
        let pattern = &self.rules.patterns[group.pattern];
        let extra = (cells.len() - pattern.shape.size()) as i64;
        let mut points = pattern.score.saturating_add(pattern.per_extra.saturating_mul(extra));
        if (self.work.log.is_some() || pattern.score_hook.is_some())
            && let Some(matched) = self.describe(group, cells, landing)
        {
            self.emit(|| Event::Matched { pattern: group.pattern, tile: matched.tile, cells: matched.cells.clone() });
            if let (Some(function), Some(hooks)) = (&pattern.score_hook, self.hooks) {
                points = hooks.score(self, function, &matched)?;
            }
        }
        self.add(SCORE, self.with_cascade_bonus(points), Some(cells[cells.len() / 2]), Reason::Pattern(group.pattern));
        Ok(())
    }

    #[inline]
    pub(super) fn with_cascade_bonus(&self, points: i64) -> i64 {
        let bonus = self.rules.scoring.cascade_permille.saturating_mul(i64::from(self.state.ledger.wave) - 1);
        if bonus == 0 { points } else { points.saturating_add(points.saturating_mul(bonus) / 1000) }
    }

    /// Where the moved tile landed; in a cascade, the crossing or else the middle of the group.
    fn focus(&self, cells: &[Index], landing: Option<Landing>) -> Index {
        let landed = landing.and_then(|landing| landing.cells.into_iter().find(|at| cells.contains(at)));
        landed.unwrap_or_else(|| {
            let axes = self.grid().topology.axes().len();
            let is_crossing =
                |&at: &Index| (0..axes).filter(|&axis| is_joined(self.grid(), cells, at, axis, &[-1, 1])).count() > 1;
            let middle = cells[(cells.len() - 1) / 2];
            std::iter::once(middle).chain(cells.iter().copied()).find(is_crossing).unwrap_or(middle)
        })
    }

    /// Leaves the tile that the group's pattern creates, if any.
    #[inline]
    fn create(&mut self, group: &Group, cells: &[Index], landing: Option<Landing>) {
        let Some(tile) = self.puzzle.creation(group, cells, landing) else { return };
        // A lock may have kept the tile at the focus in place.
        let layer = self.rules.kind(tile).layer;
        let mut places = std::iter::once(self.focus(cells, landing)).chain(cells.iter().copied());
        if let Some(at) = places.find(|&at| self.board().cell(at).tile(layer).is_none()) {
            self.set(at, tile);
        }
    }
}

impl Puzzle {
    /// The tile that a group's pattern creates, if any.
    #[inline]
    pub(in crate::engine) fn creation(&self, group: &Group, cells: &[Index], landing: Option<Landing>) -> Option<Tile> {
        let pattern = &self.rules.patterns[group.pattern];
        match pattern.creates.get(usize::from(group.colour))?.as_slice() {
            [] => None,
            &[tile] => Some(tile),
            by_axis => Some(by_axis[self.aim(pattern.aim, cells, landing) % by_axis.len()]),
        }
    }

    fn aim(&self, aim: Aim, cells: &[Index], landing: Option<Landing>) -> usize {
        let axes = self.grid().topology.axes().len();
        let joints = |&axis: &usize| cells.iter().filter(|&&at| is_joined(self.grid(), cells, at, axis, &[1])).count();
        let along = || (0..axes).rev().max_by_key(joints).unwrap_or(0);
        let swapped = landing
            .filter(|landing| landing.cells.iter().any(|at| cells.contains(at)))
            .and_then(|landing| landing.axis);
        match (aim, swapped) {
            (Aim::Swap, Some(axis)) => axis,
            (Aim::Along, _) => along(),
            (Aim::Swap | Aim::Across, _) => (along() + 1) % axes,
        }
    }
}

/// Whether a cell has a neighbour in the group, on any of these sides along an axis.
fn is_joined(grid: Grid, cells: &[Index], at: Index, axis: usize, sides: &[i32]) -> bool {
    let offset = grid.topology.axes()[axis];
    let in_group =
        |offset| cells.contains(&at.wrapping_add_signed(grid.delta(offset))) && grid.step(at, offset).is_some();
    sides.iter().any(|&side| in_group(offset * side))
}
