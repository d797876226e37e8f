//! Guides in a logic puzzle: the cells that bear on the chosen one, broken constraints, and what a hint follows from.

use super::Guides;
use crate::analysis::solve::Hint;
use crate::engine::{Action, Outcome};
use crate::grid::Pos;
use crate::logic::{Spot, Standing};
use crate::view::board::scene::Emphasis;
use crate::view::{Canvas, Colour, Look};

impl Guides<'_> {
    /// The cell that the player is working on.
    fn chosen(&self) -> Option<Pos> {
        let is_playing = !self.is_watched && self.stage.status.outcome == Outcome::Playing;
        self.gestures
            .shows_cursor
            .then_some(self.gestures.cursor)
            .or(self.pointed)
            .filter(|_| is_playing && self.hint.is_none())
    }

    pub fn emphasis(&self, spot: Spot) -> Emphasis {
        match (spot, self.chosen()) {
            _ if self.hint.is_some_and(|(hint, _)| hint.evidence.clues.contains(&spot)) => Emphasis::Hinted,
            (Spot::Side(side, number), Some(at)) if number == if side.is_vertical() { at.x } else { at.y } => {
                Emphasis::Pointed
            }
            _ => Emphasis::None,
        }
    }

    pub(super) fn hint_colour(&self, canvas: &Canvas) -> Colour {
        if self.hint.is_some_and(|(hint, _)| hint.evidence.is_mistake) {
            canvas.colours.bad
        } else {
            canvas.colours.primary
        }
    }

    /// The hint has brought the keypad's cursor, and its outline stands for that.
    pub(super) fn hint_has_cursor(&self) -> bool {
        let has_it = |(hint, _): (&Hint, f32)| hint.action.cells(&self.stage.board).contains(&self.gestures.cursor);
        self.gestures.has_keypad() && self.hint.is_some_and(has_it)
    }

    /// Lights the cells that may not repeat the chosen one, those that hold the same, and those of a hint's constraints.
    pub(super) fn draw_bearings(&self, canvas: &mut Canvas) {
        let (camera, board, colours) = (self.camera, &self.stage.board, canvas.colours);
        let mut light = |cells: &mut dyn Iterator<Item = Pos>, colour| {
            cells.for_each(|at| camera.fill_cell(canvas, at, -1.0, colour))
        };
        let chosen = self.chosen().and_then(|at| board.find(at)).filter(|_| self.gestures.has_keypad());
        if let Some((at, model)) = chosen.zip(self.scene.level.puzzle.model()) {
            let peers = std::collections::BTreeSet::from_iter(model.peers(at));
            light(&mut peers.into_iter().map(|peer| board.grid().pos(peer)), colours.text.faded(0.06));
            let tile = board.piece(at).tile();
            let is_alike =
                |&other: &Pos| other == board.grid().pos(at) || tile.is_some() && board.at(other).piece.tile() == tile;
            light(&mut camera.seen_cells().filter(is_alike), colours.accent.faded(0.42));
        }
        let review = &self.stage.status.review;
        light(&mut review.spoilt.iter().copied(), colours.bad.faded(0.2));
        light(&mut review.culprits.iter().copied(), colours.bad.faded(0.42));
        if let Some((hint, _)) = self.hint {
            light(&mut hint.evidence.cells.iter().copied(), colours.primary.faded(0.14));
        }
    }

    /// A ring shows on a tile that hides its floor, and does not depend on telling colours apart.
    pub fn draw_culprits(&self, canvas: &mut Canvas) {
        let (review, width) = (&self.stage.status.review, (self.camera.cell() * 0.05).max(1.5));
        let is_broken =
            |&at: &Pos| review.culprits.contains(&at) || review.standing(Spot::Cell(at)) == Standing::Broken;
        for at in self.camera.seen_cells().filter(|_| self.scene.level.puzzle.model().is_some()).filter(is_broken) {
            self.camera.outline_cell(canvas, at, width, canvas.colours.bad);
        }
    }

    pub(super) fn draw_evidence(&self, canvas: &mut Canvas, Hint { evidence, .. }: &Hint, width: f32) {
        let colours = canvas.colours;
        self.outline_cells(canvas, &evidence.cells, width * 0.6, colours.primary.faded(0.75));
        let clues = evidence.clues.iter().filter_map(|&spot| if let Spot::Cell(at) = spot { Some(at) } else { None });
        for at in evidence.sources.iter().copied().chain(clues) {
            self.camera.fill_cell(canvas, at, -1.0, colours.accent.faded(0.22));
            self.camera.outline_cell(canvas, at, width, colours.accent.lighter(0.25));
        }
    }

    /// What the action would put in its cells.
    pub(super) fn draw_ghosts(&self, canvas: &mut Canvas, action: &Action, opacity: f32) {
        let (rules, board) = (&self.scene.level.puzzle.rules, &self.stage.board);
        let tile = match action {
            Action::Write(name, _) => rules.tile(name).ok(),
            _ => rules.flag(),
        };
        for (at, tile) in action.cells(board).into_iter().filter_map(|at| Some((at, tile?))) {
            let rect = self.camera.tile_rect_at(at);
            self.scene.art.draw(canvas, tile, rect, Look::PLAIN.faded(opacity).scaled(0.85));
        }
    }
}
