//! One level of one game, ready to be played.

use std::sync::Arc;

use super::matcher::{self, Matcher};
use super::terrain::Terrain;
use super::{Body, Cause, Goal, Hook, Input, InputSet, Rules, Takes, TerrainPlan, TileKind, Weights};
use crate::grid::{Board, Cell, Grid, Index, Piece, Tile, Traits};
use crate::logic::{Clues, Model};
use crate::source::{Diagnostic, Place};

/// The longest side of any board.
pub(crate) const MAX_SIDE: i32 = 1024;
/// The highest limit on moves.
pub(crate) const MAX_MOVES: u32 = 1_000_000;
/// The longest side of a board on which tiles match, are dragged or follow a level's own flow.
const MAX_MATCHING_SIDE: i32 = 64;
/// The longest side of a board on which anything can be dragged to any cell.
const MAX_DRAGGING_SIDE: i32 = 32;
/// The longest side of a board with constraints.
const MAX_LOGIC_SIDE: i32 = 100;

/// One cell of a level's map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Slot {
    pub cell: Cell,
    /// Its main tile is drawn at random.
    pub dealt: bool,
}

impl Slot {
    pub const DEALT: Self = Self { cell: Cell::EMPTY, dealt: true };

    pub const fn given(cell: Cell) -> Self {
        Self { cell, dealt: false }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Limits {
    pub moves: Option<u32>,
    pub ticks: Option<u64>,
}

/// What a level adds to the rules.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub grid: Grid,
    /// In reading order.
    pub slots: Vec<Slot>,
    pub terrain: TerrainPlan,
    pub clues: Arc<Clues>,
    pub goals: Vec<Goal>,
    /// It is a later board, and has whatever goals the first has.
    pub shares_goals: bool,
    pub limits: Limits,
    /// How many the level grants of each booster of the rules.
    pub boosters: Vec<u32>,
    /// What to blame for a board that cannot be played.
    pub place: Option<Place>,
    /// The boards that follow. They have the grid, limits and boosters of this one.
    pub later: Vec<Setup>,
}

#[derive(Debug)]
pub(crate) struct Puzzle {
    pub rules: Rules,
    /// The board before the deal.
    pub layout: Board,
    /// The cells to deal, by ascending index.
    pub dealt: Vec<Index>,
    pub terrain: Terrain,
    pub clues: Arc<Clues>,
    /// The script's, then the level's.
    pub goals: Vec<Goal>,
    pub(super) shares_goals: bool,
    pub limits: Limits,
    pub boosters: Vec<u32>,
    pub deal: Weights,
    pub refill: Weights,
    pub place: Option<Place>,
    /// The boards that follow.
    pub(super) later: Vec<Arc<Puzzle>>,
    /// If gravity changes, this board at each step of that. Its own terrain is that of the start.
    pub(super) flows: Vec<Arc<Puzzle>>,
    /// The most entries of any of all those.
    pub(super) most_entries: usize,
    /// For the patterns that clear by themselves, and for swaps.
    pub(super) matcher: Option<Box<dyn Matcher>>,
    /// For the patterns that the player picks.
    pub(super) picker: Option<Box<dyn Matcher>>,
    pub(super) present: Present,
    /// By index, for each entry that brings tiles: its number and its weights.
    pub(super) supplies: Vec<Option<(usize, Arc<Weights>)>>,
    /// Each tile's piece, packed close for the inner loops.
    pub(super) pieces: Vec<Piece>,
    /// Each tile in its shape, if there is a tray to draw it for.
    pub(super) bodies: Vec<Body>,
    /// From this index on, the layout has no coloured tile.
    pub(super) uncoloured_from: Index,
}

/// Which mechanisms the tiles use, so that a move pays for no other.
#[derive(Debug)]
pub(super) struct Present {
    /// The inputs that the player has.
    pub inputs: InputSet,
    /// Those that have an effect of the engine's.
    pub declared: InputSet,
    /// Those of which the script has a say, by a hook or a gate.
    pub scripted: InputSet,
    /// The tiles that a match beside them hits.
    pub hit_beside: Vec<Tile>,
    /// Some tile or hook asks for the colour of a hit.
    pub tells_colours: bool,
    /// The floors that matches or blasts spread.
    pub carried_floors: Vec<Tile>,
    pub restless: Vec<Tile>,
    pub tappable: Vec<Tile>,
    pub spreading: Vec<Tile>,
    pub counting: Vec<Tile>,
    /// Tiles can be joined into pieces.
    pub bodies: bool,
    /// Not all of those are fixed.
    pub loose_bodies: bool,
    /// A refill may bring a tile of which the board holds only so many.
    pub rationed: bool,
    /// Tiles fall to higher indices, and refills come at once and only at the top, are nothing but
    /// their pieces, and depend on no other lane.
    pub independent_lanes: bool,
}

impl Puzzle {
    pub fn new(rules: Rules, mut setup: Setup) -> Result<Self, Diagnostic> {
        let shared = |later: Setup| {
            let goals = if later.shares_goals { setup.goals.clone() } else { later.goals };
            Setup { goals, limits: setup.limits, boosters: setup.boosters.clone(), ..later }
        };
        let later = std::mem::take(&mut setup.later).into_iter().map(|later| Self::new(rules.clone(), shared(later)));
        let later: Vec<Arc<Self>> = later.map(|board| board.map(Arc::new)).collect::<Result<_, _>>()?;
        let (steps, first) = rules.changing_gravity.map_or((0, 0), |gravity| {
            (gravity.steps(setup.grid), gravity.step(rules.counters[gravity.counter].start, setup.grid))
        });
        let flows = (0..steps).map(|step| Self::at_step(rules.clone(), setup.clone(), step).map(Arc::new));
        let flows: Vec<Arc<Self>> = flows.collect::<Result<_, _>>()?;
        let own = Self::at_step(rules, setup, first)?;
        let most_entries = later.iter().chain(&flows).map(|it| it.most_entries).fold(own.most_entries, usize::max);
        Ok(Self { later, flows, most_entries, ..own })
    }

    /// One board, at one step of its gravity.
    fn at_step(rules: Rules, setup: Setup, step: usize) -> Result<Self, Diagnostic> {
        let Setup { grid, slots, terrain, clues, goals, shares_goals, limits, boosters, place, later: _ } = setup;
        let matches = !rules.patterns.is_empty() || rules.inputs.swaps.is_some();
        let own_flow = !terrain.portals.is_empty() || !terrain.gravity.is_empty();
        let is_dragged = |input: Input| matches!(input.kind().takes, Takes::Pair(_) | Takes::Line(_) | Takes::Path(_));
        let drags = rules.all_inputs().iter().any(is_dragged);
        let (inputs, falls) = (&rules.inputs, rules.gravity.is_some());
        let kinds = [
            (inputs.drags.is_some(), "with drags", MAX_DRAGGING_SIDE),
            (matches, "on which tiles match or swap", MAX_MATCHING_SIDE),
            (drags, "with swaps, shifts or paths", MAX_MATCHING_SIDE),
            (own_flow, "with portals or its own gravity", MAX_MATCHING_SIDE),
            (rules.changing_gravity.is_some(), "whose gravity changes", MAX_MATCHING_SIDE),
            (!inputs.trays.is_empty() || inputs.turns.is_some(), "with trays or turns", MAX_MATCHING_SIDE),
            (rules.full_lines.is_some(), "on which full lines clear", MAX_MATCHING_SIDE),
            (falls && rules.has_bodies(), "on which pieces fall", MAX_MATCHING_SIDE),
            (rules.constraints.is_some() || inputs.answers.is_some(), "with constraints or answers", MAX_LOGIC_SIDE),
        ];
        let (width, height) = (grid.width, grid.height);
        if let Some((_, kind, most)) = kinds.into_iter().find(|&(is_so, _, most)| is_so && width.max(height) > most) {
            let message = format!("the board is {width}x{height}, but one {kind} is limited to {most}x{most}");
            return Err(Diagnostic::error(message).at(place.as_ref()));
        }
        let mut layout = Board::new(grid, rules.tiles.len());
        let mut dealt = Vec::new();
        for (at, slot) in grid.indices().zip(slots) {
            layout.put(at, slot.cell);
            dealt.extend(slot.dealt.then_some(at));
        }
        dealt.sort_unstable();
        let terrain = Terrain::new(terrain, &layout, &rules, step)?;
        let refill = Weights::new(rules.kinds().map(|(tile, kind)| (tile, kind.refill_weight)));

        Ok(Self {
            matcher: matches.then(|| matcher::compile(&rules, &layout, &terrain, true)),
            picker: rules.has_picks().then(|| matcher::compile(&rules, &layout, &terrain, false)),
            goals: rules.goals.iter().cloned().chain(goals).collect(),
            deal: Weights::new(rules.kinds().map(|(tile, kind)| (tile, kind.deal_weight))),

            uncoloured_from: (0..grid.slots())
                .rposition(|at| layout.piece(at).colour() != 0)
                .map_or(0, |last| last + 1),
            supplies: supplies(&rules, &terrain, &refill),
            pieces: rules.tiles.iter().map(|kind| kind.piece).collect(),
            bodies: rules
                .kinds()
                .filter(|_| !inputs.trays.is_empty())
                .map(|(tile, _)| Body::of_tile(tile, &rules))
                .collect(),
            present: Present::new(&rules, &terrain, &refill),
            shares_goals,
            later: Vec::new(),
            flows: Vec::new(),
            most_entries: terrain.entries.len(),
            refill,
            rules,
            layout,
            dealt,
            terrain,
            clues,
            limits,
            boosters,
            place,
        })
    }

    /// The same puzzle, compiled afresh: it shares no table with this one.
    pub fn with_limits(&self, limits: Limits) -> Result<Self, Diagnostic> {
        self.remade(self.rules.clone(), limits)
    }

    /// The same puzzle, to be won by answers that meet these constraints.
    pub fn with_model(&self, model: Model) -> Result<Self, Diagnostic> {
        let mut rules = self.rules.clone();
        rules.goals.insert(0, Goal::Solve(model.into()));
        self.remade(rules, self.limits)
    }

    fn remade(&self, rules: Rules, limits: Limits) -> Result<Self, Diagnostic> {
        Self::new(rules, Setup { limits, ..self.setup() })
    }

    /// What it was made from.
    pub fn setup(&self) -> Setup {
        let slot = |at: Index| Slot { cell: self.layout.cell(at), dealt: self.dealt.binary_search(&at).is_ok() };
        Setup {
            grid: self.grid(),
            slots: self.grid().indices().map(slot).collect(),
            terrain: self.terrain.plan.clone(),
            clues: self.clues.clone(),
            goals: self.goals[self.rules.goals.len()..].to_vec(),
            shares_goals: self.shares_goals,
            limits: self.limits,
            boosters: self.boosters.clone(),
            place: self.place.clone(),
            later: self.later.iter().map(|board| board.setup()).collect(),
        }
    }

    /// This board at each step of its gravity.
    pub fn each_flow(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.flows.iter().map(|flow| &**flow))
    }

    /// The constraints that the answers must meet.
    pub fn model(&self) -> Option<&Arc<Model>> {
        if let Some(Goal::Solve(model)) = self.goals.first() { Some(model) } else { None }
    }

    /// Whether the level has filled a cell, where the player writes in the others.
    pub fn is_given(&self, at: Index) -> bool {
        self.rules.inputs.answers.is_some() && self.layout.piece(at).tile().is_some()
    }

    pub fn grid(&self) -> Grid {
        self.layout.grid()
    }

    /// Whether anything but reaching a limit wins.
    pub fn can_be_won(&self) -> bool {
        !self.goals.is_empty() || self.rules.hooks.has(Hook::IsWon)
    }

    /// Writes the masks of the declared swaps that a board allows.
    #[inline]
    pub(super) fn find_swaps(&self, board: &Board, masks: &mut Vec<u64>, scratch: &mut Vec<u64>) {
        if let (Some(rule), Some(matcher)) = (self.rules.inputs.swaps, &self.matcher) {
            matcher.swaps(board, rule, masks, scratch);
        }
    }

    /// Whether the passing of time changes anything.
    pub fn needs_clock(&self) -> bool {
        let rules = &self.rules;
        rules.real_time.is_some()
            || self.limits.ticks.is_some()
            || rules.hooks.has(Hook::Tick)
            || rules.counters.iter().any(|counter| counter.per_tick != 0)
    }

    /// The inputs that the player has, by declaration or by a hook.
    pub fn inputs(&self) -> InputSet {
        self.present.inputs
    }

    #[inline]
    pub fn takes(&self, input: Input) -> bool {
        self.present.inputs.has(input)
    }
}

fn supplies(rules: &Rules, terrain: &Terrain, refill: &Weights) -> Vec<Option<(usize, Arc<Weights>)>> {
    let (mut supplies, shared) = (vec![None; terrain.links.len()], Arc::new(refill.clone()));
    for (number, entry) in terrain.entries.iter().enumerate().filter(|_| rules.refill.is_possible()) {
        supplies[entry.at] = Some((number, entry.weights.clone().map_or_else(|| shared.clone(), Arc::new)));
    }
    supplies
}

impl Present {
    fn new(rules: &Rules, terrain: &Terrain, refill: &Weights) -> Self {
        let those = |test: fn(&TileKind) -> bool| -> Vec<Tile> {
            rules.kinds().filter(|(_, kind)| test(kind)).map(|(tile, _)| tile).collect()
        };

        let entering = || {
            terrain
                .entries
                .iter()
                .flat_map(|entry| entry.weights.as_ref().unwrap_or(refill).tiles())
                .map(|tile| rules.kind(tile))
        };
        let rationed = entering().any(|kind| kind.at_most.is_some());
        let needs_care = entering().any(|kind| kind.countdown.is_some() || kind.piece.is(Traits::WALKER));
        let by_chance = rules.refill.is_possible() && !rules.refill.is_certain();
        Self {
            inputs: rules.all_inputs(),
            declared: rules.declared_inputs(),
            scripted: rules.hooks.inputs.iter().chain(rules.inputs.gates.iter().map(|gate| gate.input)).collect(),
            independent_lanes: terrain.descends
                && !(rationed || needs_care || by_chance)
                && terrain.entries.iter().all(|entry| terrain.feeder(entry.at).is_none()),
            hit_beside: those(|kind| kind.hit_by.has(Cause::Beside)),
            restless: those(|kind| kind.fires_at_rest || kind.exits),
            tappable: those(|kind| kind.fires_on_tap),
            spreading: those(|kind| kind.spreads),
            counting: those(|kind| kind.countdown.is_some()),
            bodies: rules.has_bodies(),
            loose_bodies: rules.tiles.iter().any(|kind| kind.is_body && !kind.fixed),
            tells_colours: rules.tiles.iter().any(|kind| kind.hit_by_colour != 0 || kind.on_hit.is_some()),
            carried_floors: those(TileKind::is_carried),
            rationed,
        }
    }
}
