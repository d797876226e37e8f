//! A puzzle in play.

use std::rc::Rc;
use std::sync::Arc;

use super::event::Log;
use super::turn::{Mode, Tally, Workspace};
use super::{
    Action, ActionList, Beat, Hooks, Input, InputSet, Outcome, Puzzle, Rejection, Scope, ScriptWork, State, Turn, Undo,
};
use crate::grid::{Board, Pos};
use crate::logic::Model;
use crate::source::Diagnostic;

/// A state, and the one way to change it. It stays on the thread that built its hooks.
pub(crate) struct Game {
    pub(super) puzzle: Arc<Puzzle>,
    pub(super) hooks: Option<Rc<dyn Hooks>>,
    pub(super) state: State,
    pub(super) work: Workspace,
    watched: bool,
    beats: Vec<Beat>,
}

impl Game {
    /// A game with no cells yet: [`Self::start`] or [`Self::load`] it.
    pub fn new(puzzle: Arc<Puzzle>, hooks: Option<Rc<dyn Hooks>>) -> Self {
        let state = State::blank(puzzle.grid());
        Self { puzzle, hooks, state, work: Workspace::default(), watched: false, beats: Vec::new() }
    }

    pub fn puzzle(&self) -> &Arc<Puzzle> {
        &self.puzzle
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// Plays on from a state of the same puzzle.
    pub fn load(&mut self, state: &State) {
        self.state.copy_from(state);
    }

    /// [`Self::load`] for a state whose secrets have been made up.
    pub fn load_world(&mut self, world: &State) {
        self.load(world);
        if world.ledger.outcome == Outcome::Playing {
            self.turn().find_swaps();
        }
    }

    /// Deals a new game as if the level had drawn this board.
    pub fn start_from(&mut self, layout: &Board, seed: u64) -> Result<(), Diagnostic> {
        self.turn().reset(seed);
        self.state.board.clone_from(layout);
        self.fresh_turn().begin_game()
    }

    /// Gives the game another future, so that looking ahead on it reveals nothing of the real one.
    pub fn reseed(&mut self, seed: u64) {
        self.state.ledger.reseed(seed);
    }

    /// What has happened in all the games played here.
    pub fn tally(&self) -> Tally {
        self.work.tally
    }

    /// What the script has done in all the games played here.
    pub fn script_work(&self) -> ScriptWork {
        self.hooks.as_ref().map(|hooks| hooks.work()).unwrap_or_default()
    }

    /// Whether [`Self::start`], [`Self::apply`] and [`Self::undo`] keep their events.
    pub fn watch(&mut self, watched: bool) {
        self.watched = watched;
    }

    /// The events since the last call.
    pub fn take_beats(&mut self) -> Vec<Beat> {
        std::mem::take(&mut self.beats)
    }

    /// Direct access, for the verbs of a hook.
    pub fn turn(&mut self) -> Turn<'_> {
        Turn::new(&self.puzzle, self.hooks.as_ref(), &mut self.state, &mut self.work)
    }

    #[inline]
    pub(super) fn fresh_turn(&mut self) -> Turn<'_> {
        if let Some(hooks) = &self.hooks {
            hooks.begin();
            // An error may have cut the last turn short.
            self.work.hits.clear();
        }
        self.work.effort.reached = 0;
        self.turn()
    }

    /// Deals a new game. Its events apply to the puzzle's layout.
    pub fn start(&mut self, seed: u64) -> Result<(), Diagnostic> {
        self.beats.clear();
        self.turn().reset(seed);
        if self.watched { self.recorded(|turn| turn.begin_game()).map(drop) } else { self.fresh_turn().begin_game() }
    }

    /// Applies an action. A rejection leaves the state as it was.
    pub fn apply(&mut self, action: &Action) -> Result<Undo, Rejection> {
        self.recorded(|turn| turn.play(action, Mode::Play))
    }

    /// [`Self::apply`] for a game that can be thrown away: it keeps no events and nothing to
    /// undo, and so allocates nothing. After a rejection, start or load the game again.
    #[inline]
    pub fn advance(&mut self, action: &Action) -> Result<(), Rejection> {
        self.fresh_turn().play(action, Mode::Play)
    }

    /// [`Self::advance`] for one of this state's [`Self::candidates`], whose guard need not be asked again.
    pub fn advance_candidate(&mut self, action: &Action) -> Result<(), Rejection> {
        self.fresh_turn().play(action, Mode::PlayCandidate)
    }

    /// Lets `look` advance the game with other RNGs, and then puts all back, at the cost of what changed.
    pub fn imagine<T>(&mut self, seed: u64, look: impl FnOnce(&mut Self) -> T) -> T {
        let (mut journal, tally) = (self.work.spare_journal.take().unwrap_or_default(), self.work.tally);
        journal.begin(&self.state);
        self.work.journal = Some(journal);
        self.reseed(seed);
        let seen = look(self);
        self.work.spare_journal = self.work.journal.take().inspect(|journal| journal.revert(&mut self.state));
        self.work.tally = tally;
        seen
    }

    /// [`Self::advance_candidate`], short of finding out whether the player is then stuck, which can take as long as
    /// the action. Before playing on, [`Self::finish_turn`].
    pub fn glance(&mut self, action: &Action) -> Result<(), Rejection> {
        self.fresh_turn().play(action, Mode::Glance)
    }

    /// Does what [`Self::glance`] leaves out.
    pub fn finish_turn(&mut self) -> Result<(), Diagnostic> {
        self.fresh_turn().see_to_next_move()
    }

    /// Takes back the last action that has not been taken back.
    pub fn undo(&mut self, undo: &Undo) {
        if self.watched {
            self.beats.push(undo.jump(&self.state.board, true));
        }
        undo.revert(&mut self.state);
    }

    /// Lists the actions that might be accepted. A search that plays each anyway need not know which are.
    pub fn candidates(&mut self, scope: Scope, candidates: &mut ActionList) -> Result<(), Diagnostic> {
        self.fresh_turn().list_candidates(scope, candidates)
    }

    /// Lists what the player can do, apart from boosters and waiting.
    #[inline]
    pub fn legal_actions(&mut self, legal: &mut ActionList) -> Result<(), Diagnostic> {
        self.fresh_turn().list_legal(Scope::USUAL.inputs, legal)
    }

    /// Lists what the player can do with boosters.
    pub fn legal_boosts(&mut self, legal: &mut ActionList) -> Result<(), Diagnostic> {
        self.fresh_turn().list_legal(InputSet::NONE.with(Input::Booster), legal)
    }

    /// How far the script says that a win is, if it gives a distance. Lower is nearer.
    pub fn distance(&mut self) -> Result<Option<f64>, Diagnostic> {
        match self.puzzle.rules.guide.distance {
            Some(_) => self.fresh_turn().ask_distance(),
            None => Ok(None),
        }
    }

    /// Whether the script would keep a generated level that starts like this.
    pub fn is_acceptable(&mut self) -> Result<bool, Diagnostic> {
        self.fresh_turn().ask_acceptance()
    }

    /// The cells that the script wants a line drawn round.
    pub fn outlined(&mut self) -> Result<Vec<Pos>, Diagnostic> {
        self.fresh_turn().ask_outline()
    }

    /// The script's own hint and its reason, if it has one for this state. It is a legal action.
    pub fn own_hint(&mut self) -> Result<Option<(Action, Option<String>)>, Diagnostic> {
        if self.state.ledger.outcome == Outcome::Playing { self.fresh_turn().ask_hint() } else { Ok(None) }
    }

    /// Asks the script for the constraints on the level as it is drawn. It leaves the game to be started.
    pub fn model_of_answers(&mut self) -> Result<Model, Diagnostic> {
        self.turn().reset(0);
        self.fresh_turn().model_of_answers()
    }

    /// What the player can know of the hidden tiles.
    pub fn model_of_secrets(&mut self) -> Result<Model, Diagnostic> {
        self.fresh_turn().model_of_secrets(false)
    }

    fn recorded<E>(&mut self, change: impl FnOnce(&mut Turn<'_>) -> Result<(), E>) -> Result<Undo, E> {
        let mut undo = Box::<Undo>::default();
        undo.begin(&self.state);
        self.work.journal = Some(undo);
        self.work.log = self.watched.then(Log::default);
        let result = change(&mut self.fresh_turn());
        let log = self.work.log.take();
        let mut undo = self.work.journal.take().unwrap_or_default();
        if let Err(error) = result {
            undo.revert(&mut self.state);
            return Err(error);
        }
        undo.compact();
        undo.spent = self.hooks.as_ref().map_or(0.0, |hooks| hooks.spent());
        if let Some(log) = log {
            self.beats.extend(log.finish().unwrap_or_else(|| vec![undo.jump(&self.state.board, false)]));
        }
        Ok(*undo)
    }
}
