//! One game of one level, with its history.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::Command;
use crate::engine::{
    Action, ActionList, Beat, Game, MAX_TICKS, Outcome, Preview, Puzzle, Refusal, Rejection, State, Undo,
};
use crate::grid::{Dir, Pos};
use crate::level::Level;
use crate::source::Diagnostic;

/// Of a budget, with room left for a slower machine.
const MOST_SPENT: f32 = 0.25;

/// A game in progress, with undo and redo.
///
/// It stays on the thread that made it. If the level's script has hooks and may come from a
/// stranger, make it inside [`with_large_stack`](crate::with_large_stack).
pub struct Session {
    level: Arc<Level>,
    seed: u64,
    game: Game,
    done: Vec<(Action, Undo)>,
    /// The next to redo is the last.
    undone: Vec<Action>,
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Session");
        fields
            .field("level", &self.level.title)
            .field("seed", &self.seed)
            .field("moves", &self.moves())
            .finish_non_exhaustive()
    }
}

impl Session {
    /// Deals a game. One seed always gives the same deal and the same refills.
    ///
    /// # Errors
    /// If no deal can be played, or a hook fails.
    pub fn new(level: impl Into<Arc<Level>>, seed: u64) -> Result<Self, Diagnostic> {
        Self::start(level.into(), seed, false)
    }

    /// As [`Self::new`], keeping events for [`Self::take_beats`]. The first apply to the puzzle's layout.
    pub(crate) fn watched(level: Arc<Level>, seed: u64) -> Result<Self, Diagnostic> {
        Self::start(level, seed, true)
    }

    fn start(level: Arc<Level>, seed: u64, watched: bool) -> Result<Self, Diagnostic> {
        let mut game = level.new_game()?;
        game.watch(watched);
        game.start(seed)?;
        Ok(Self { level, seed, game, done: Vec::new(), undone: Vec::new() })
    }

    /// Applies an action.
    ///
    /// # Errors
    /// If it is not legal, or the rules fail. The game is then as it was.
    pub fn apply(&mut self, action: &Action) -> Result<(), Rejection> {
        self.push(action.clone())?;
        self.undone.clear();
        Ok(())
    }

    fn push(&mut self, action: Action) -> Result<(), Rejection> {
        let undo = self.game.apply(&action)?;
        self.done.push((action, undo));
        Ok(())
    }

    /// Takes back the last action, and tells whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some((action, undo)) = self.done.pop() else { return false };
        self.game.undo(&undo);
        self.undone.push(action);
        true
    }

    /// Applies again the last action that was taken back.
    ///
    /// # Errors
    /// If there is none.
    pub fn redo(&mut self) -> Result<(), Rejection> {
        let action = self.undone.last().ok_or(Refusal::NoHistory)?;
        self.push(action.clone())?;
        self.undone.pop();
        Ok(())
    }

    /// Goes back to the deal.
    pub fn restart(&mut self) {
        let all = self.done.drain(..).map(|(_, undo)| undo).reduce(|mut all, later| {
            all.absorb(later);
            all
        });
        all.inspect(|all| self.game.undo(all));
        self.undone.clear();
    }

    /// Every legal action, apart from ticks. An action and its reverse are listed once if they do the same, and of
    /// dragged paths of any length only some are listed. A piece's drags are listed by its first cell, and painting not at all.
    ///
    /// # Errors
    /// If a hook fails while an action is tried.
    pub fn legal_actions(&mut self) -> Result<Vec<Action>, Diagnostic> {
        let [mut legal, mut boosts] = [(); 2].map(|()| ActionList::default());
        self.game.legal_actions(&mut legal)?;
        self.game.legal_boosts(&mut boosts)?;
        Ok(legal.iter().chain(boosts.iter()).collect())
    }

    /// Whether the game goes on, is won or is lost.
    pub fn outcome(&self) -> Outcome {
        self.state().ledger.outcome
    }

    /// The number of moves made.
    pub fn moves(&self) -> u32 {
        self.state().ledger.moves
    }

    /// The value of a counter, such as `score`.
    pub fn counter(&self, name: &str) -> Option<i64> {
        Some(self.state().ledger.counters[self.level.puzzle.rules.counter(name).ok()?])
    }

    /// The number of columns and of rows.
    pub fn size(&self) -> (i32, i32) {
        let grid = self.level.puzzle.grid();
        (grid.width, grid.height)
    }

    /// The names of the tiles in a cell, bottom first. `None` for a gap, or off the board.
    pub fn tiles_at(&self, at: Pos) -> Option<Vec<&str>> {
        let board = &self.state().board;
        Some(board.cell(board.find(at)?).tiles().map(|tile| self.level.puzzle.rules.name(tile)).collect())
    }

    /// A digest of the whole state, which is the same on every machine.
    pub fn checksum(&self) -> u64 {
        self.state().checksum(&self.level.puzzle)
    }

    pub(crate) fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    pub(crate) fn state(&self) -> &State {
        self.game.state()
    }

    /// The board in play, with its gravity of the moment.
    pub(crate) fn in_play(&self) -> &Arc<Puzzle> {
        self.level.puzzle.in_play(self.state())
    }

    /// The state without its secrets. Whatever is shown to a player comes from this.
    pub(crate) fn seen(&self) -> Cow<'_, State> {
        self.state().seen(&self.level.puzzle.rules)
    }

    /// The actions that lead from the deal to the present state.
    pub(crate) fn actions(&self) -> impl Iterator<Item = &Action> {
        self.done.iter().map(|(action, _)| action)
    }

    /// How many of those are not ticks.
    pub(crate) fn player_actions(&self) -> usize {
        self.actions().filter(|action| !action.is_tick()).count()
    }

    /// The events since the last call, if the session is watched.
    pub(crate) fn take_beats(&mut self) -> Vec<Beat> {
        self.game.take_beats()
    }

    /// As [`Self::take_beats`], without their secrets.
    pub(crate) fn take_seen_beats(&mut self) -> Vec<Beat> {
        self.level.puzzle.rules.seen_beats(self.game.take_beats())
    }

    /// A function that fails draws no line. `check` tells why.
    pub(crate) fn outlined(&mut self) -> Vec<Pos> {
        self.game.outlined().unwrap_or_default()
    }

    /// The cell of the tile that a direction moves, if it moves one and whatever that pushes.
    pub(crate) fn mover(&mut self, dir: Dir) -> Option<Pos> {
        let Preview { cleared, changed } = self.game.preview(&Action::Go(dir))?;
        let (cells, (dx, dy)) = (&cleared | &changed, dir.delta());
        let rear = *cells.iter().min_by_key(|at| at.x * dx + at.y * dy)?;
        let line = std::iter::successors(Some(rear), |at| Some(at.towards(dir)));
        line.take(cells.len()).all(|at| cells.contains(&at)).then_some(rear)
    }

    pub(crate) fn preview(&mut self, action: &Action) -> Option<Preview> {
        self.game.preview(action)
    }

    pub(crate) fn obey(&mut self, command: &Command) -> Result<(), Rejection> {
        match command {
            Command::Act(action) => return self.apply(action),
            Command::Redo => return self.redo(),
            Command::Undo if !self.undo() => return Err(Refusal::NoHistory.into()),
            Command::Undo => {}
            Command::Restart => self.restart(),
        }
        Ok(())
    }

    /// Lets ticks of the wall clock pass. Those between two moves are kept as one action, as far as
    /// that action could be played again on one budget.
    pub(crate) fn pass_time(&mut self, ticks: u32) -> Result<(), Rejection> {
        let undo = self.game.apply(&Action::Tick(ticks))?;
        match self.done.last_mut() {
            Some((Action::Tick(before), earlier))
                if *before + ticks <= MAX_TICKS && earlier.spent + undo.spent <= MOST_SPENT =>
            {
                *before += ticks;
                earlier.absorb(undo);
            }
            _ => self.done.push((Action::Tick(ticks), undo)),
        }
        if self.level.puzzle.rules.real_time.is_some() {
            self.undone.clear();
        }
        Ok(())
    }

    pub(crate) fn can_undo_move(&self) -> bool {
        self.done.iter().rev().any(|(action, _)| !action.is_tick())
    }

    pub(crate) fn can_redo_move(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Undo as a player means it: the last thing that they did, and the time since.
    pub(crate) fn undo_move(&mut self) -> bool {
        let can_undo = self.can_undo_move();
        while can_undo && self.undo() && self.undone.pop_if(|action| action.is_tick()).is_some() {}
        can_undo
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_that_passed_one_by_one_can_be_played_again() {
        let script = tempfile::Builder::new().suffix(".rhai").tempfile().unwrap();
        let text = r#"grid(1, 1); tile("a", #{ weight: 1 }); fn on_tick(g) { for n in 0..200000 { let m = n; } }"#;
        std::fs::write(&script, text).unwrap();
        let level = Arc::new(Level::open(script.path()).unwrap());
        let [mut played, mut again] = [(); 2].map(|()| Session::new(level.clone(), 1).unwrap());

        (0..12).for_each(|_| played.pass_time(1).unwrap());
        assert!(again.apply(&Action::Tick(12)).is_err());
        played.actions().for_each(|action| again.apply(action).unwrap());
        assert_eq!(again.checksum(), played.checksum());
    }
}
