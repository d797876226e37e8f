//! Boards that do not start, or do not refill, as their author is likely to expect.

use std::sync::Arc;

use crate::analysis::trace::listed;
use crate::engine::{
    ActionList, Chance, ChangingGravity, Counter, Event, Game, Hook, Input, Limits, Outcome, Puzzle, Rules, SCORE,
    Scope, Setup, Slot, TerrainPlan, TileKind, WhenStuck,
};
use crate::grid::{Cell, Layer, Pos, Tile, Traits};
use crate::level::Level;
use crate::play::Session;
use crate::source::{Diagnostic, Diagnostics};

pub(super) fn check(level: &Arc<Level>, seed: Option<u64>, found: &mut Diagnostics) {
    let puzzle = &level.puzzle;
    let mut warn = |message: String, help: &str| {
        found.push(Diagnostic::warning(message).at(puzzle.place.as_ref()).help(help));
    };
    let dry = |(step, flow): (usize, &Puzzle)| Some((step, unreached(flow).filter(|cells| !cells.is_empty())?));
    if let Some((step, cells)) = puzzle.each_flow().enumerate().find_map(dry) {
        let when = if step == 0 { "" } else { " after gravity has changed" };
        warn(
            format!("no refill reaches {}{when}, which will stay empty once cleared", listed(&cells)),
            "add an entry or a portal that leads there, or take away what is in the way",
        );
    }
    // A start that fails is reported by playing.
    let Ok(mut session) = Session::watched(level.clone(), seed.or(level.seed).unwrap_or(0)) else { return };
    let is_laid_out = puzzle.rules.hooks.has(Hook::Start) || puzzle.rules.inputs.sliding.is_some();
    let mut events = session.take_beats().into_iter().flat_map(|beat| beat.events);
    if let Some(unrest) = events.find_map(|event| unrest(&event, &puzzle.rules)).filter(|_| !is_laid_out) {
        warn(
            format!("the board is not at rest: {unrest}"),
            "it settles before the first move, unscored, so the player never sees it as it is drawn",
        );
    }
    let lists_some_paths = puzzle.takes(Input::Path) && puzzle.rules.inputs.samples_paths();
    let rules = &puzzle.rules;
    let is_any_path = lists_some_paths && !rules.inputs.paths.same_colour;
    if is_any_path && rules.when_stuck != WhenStuck::Wait && has_too_many_paths(level, &session) {
        warn(
            "there are too many paths to try, so the player may be called stuck while a long one is legal".to_owned(),
            "declare their length, as in `paths(#{ length: 3 })`, or give `input(\"path\", ...)` a `list`",
        );
    }
    let or_paths = |help| match lists_some_paths {
        true => {
            "only some dragged paths are tried: if all moves have one length, declare it, as in `paths(#{ length: 3 })`"
        }
        false => help,
    };
    let (message, help) = match session.outcome() {
        Outcome::Playing if puzzle.needs_clock() || !session.legal_actions().is_ok_and(|legal| legal.is_empty()) => {
            return;
        }
        Outcome::Playing => (
            "there is no legal action at the start",
            or_paths(
                "the rules need an input, such as `swaps()` or `fn on_tap(g, at)`, and the board a move that it allows",
            ),
        ),
        Outcome::Lost => ("the game is lost before the first move", or_paths("look for a board with no legal action")),
        Outcome::Won => ("the game is won before the first move", "look at the board, and at the goals"),
    };
    warn(message.to_owned(), help);
}

fn has_too_many_paths(level: &Level, session: &Session) -> bool {
    // A game with no script lists its paths without asking their guard.
    let (mut game, mut paths) = (Game::new(level.puzzle.clone(), None), ActionList::default());
    game.load(session.state());
    game.candidates(Scope::PATHS, &mut paths).is_ok() && paths.is_partial
}

fn unrest(event: &Event, rules: &Rules) -> Option<String> {
    Some(match event {
        Event::Matched { tile, cells, .. } => format!("{} already matches at {}", rules.name(*tile), listed(cells)),
        Event::Moved { from, .. } => format!("the tile at {from} falls"),
        Event::Spawned { at, entering: Some(_), .. } => format!("a new tile enters at {at}"),
        Event::Removed { at, tile } => format!("{} clears by itself at {at}", rules.name(*tile)),
        _ => return None,
    })
}

/// The cells that stay empty when the engine pours inert tiles into the bare board.
fn unreached(puzzle: &Puzzle) -> Option<Vec<Pos>> {
    let (rules, grid) = (&puzzle.rules, puzzle.grid());
    let pours = rules.refill.is_possible() && grid.area() <= 64 * 64;
    let obstacles = rules.obstacles();
    let is_obstacle = |tile: Tile| obstacles.has(tile);
    let inert = |(tile, kind): (Tile, &TileKind)| TileKind {
        fixed: is_obstacle(tile),
        refill_weight: kind.refill_weight,
        ..TileKind::new(&kind.name)
    };
    let mut bare = Rules {
        topology: rules.topology,
        tiles: rules.kinds().map(inert).collect(),
        gravity: rules.gravity,
        falls_straight: rules.falls_straight,
        refill: Chance::CERTAIN,
        changing_gravity: rules.changing_gravity.map(|gravity| ChangingGravity { counter: SCORE, ..gravity }),
        counters: vec![Counter { start: puzzle.terrain.step as i64, ..Counter::default() }],
        ..Rules::default()
    };
    bare.derive_pieces();
    let slot = |cell: Cell| match cell.is_gap() {
        true => Slot::given(cell),
        false => {
            Slot::given(bare.with_tile(Cell::EMPTY, Layer::Main, cell.piece.tile().filter(|&tile| is_obstacle(tile))))
        }
    };
    let setup = pours.then(|| Setup {
        shares_goals: false,
        grid,
        slots: grid.indices().map(|at| slot(puzzle.layout.cell(at))).collect(),
        terrain: TerrainPlan { conveyors: Vec::new(), ..puzzle.terrain.plan.clone() },
        clues: Arc::default(),
        goals: Vec::new(),
        limits: Limits::default(),
        boosters: Vec::new(),
        place: None,
        later: Vec::new(),
    })?;
    let mut game = Game::new(Arc::new(Puzzle::new(bare, setup).ok()?), None);
    game.start(0).ok()?;
    let on_belt = |at: &usize| puzzle.terrain.plan.conveyors.iter().any(|belt| belt.contains(at));
    let empty = game.state().board.having(Traits::OPEN).filter(|at| !on_belt(at));
    Some(empty.map(|at| grid.pos(at)).collect())
}
