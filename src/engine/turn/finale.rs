//! After a win, the spare moves turn into specials, and all the specials fire.

use super::Turn;
use crate::engine::{BeatKind, Event, Finale, Reason, SCORE};
use crate::grid::{Index, Layer, Tile, Traits};
use crate::source::Diagnostic;

/// So many specials are set off at a time, which is quick and can still be followed.
const VOLLEY: usize = 3;
/// Refills and cascades can bring new specials for ever.
const MOST_VOLLEYS: usize = 24;
/// On a large board each volley starts a long cascade.
const MOST_CLEARED: u64 = 4096;

impl Turn<'_> {
    #[cold]
    pub(super) fn play_finale(&mut self, finale: &Finale) -> Result<(), Diagnostic> {
        self.beat(BeatKind::AfterMove);
        self.emit(|| Event::Finale);
        self.spend_spare_moves(finale);
        let cleared_before = self.work.tally.cleared;
        for _ in 0..MOST_VOLLEYS {
            let is_special =
                |&at: &Index| self.rules.main_kind(self.board().cell(at)).is_some_and(|it| it.is_special());
            let volley = Vec::from_iter(self.board().indices().filter(is_special).take(VOLLEY));
            if volley.is_empty() || self.work.tally.cleared - cleared_before >= MOST_CLEARED {
                break;
            }
            self.begin_effort();
            self.state.ledger.wave = 0;
            self.begin_wave()?;
            volley.into_iter().for_each(|at| self.set_off(at, Layer::Main));
            self.finish_wave()?;
            self.resolve()?;
        }
        Ok(())
    }

    fn spend_spare_moves(&mut self, finale: &Finale) {
        let mut cells = Vec::from_iter(self.board().having(Traits::PLAIN));
        cells.retain(|&at| self.board().cell(at).cover.is_none() && !self.specials_for(finale, at).is_empty());
        self.state.ledger.rngs.chance.shuffle(&mut cells);
        let spare = self.moves_left().unwrap_or(0) as usize;
        let points = finale.points.unwrap_or(self.rules.scoring.per_move_left);
        cells.truncate(spare);
        for &at in &cells {
            let specials = self.specials_for(finale, at);
            self.beat(BeatKind::AfterMove);
            self.emit(|| Event::MoveSpent);
            self.state.ledger.rngs.chance.pick(&specials).inspect(|&special| self.set(at, special));
            self.add(SCORE, points, Some(at), Reason::MovesLeft);
        }
        self.add(SCORE, points.saturating_mul((spare - cells.len()) as i64), None, Reason::MovesLeft);
    }

    /// Those of the tile's own colour, and those that are no form of any colour.
    fn specials_for(&self, finale: &Finale, at: Index) -> Vec<Tile> {
        let colour = self.board().piece(at).colour();
        let fits = |&special: &Tile| {
            let own = self.rules.kind(special).colour;
            own == colour || self.rules.tile_of(own).is_none_or(|plain| plain == special)
        };
        finale.specials.iter().copied().filter(fits).filter(|_| colour != 0).collect()
    }
}
