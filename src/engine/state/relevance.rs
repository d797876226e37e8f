//! Which parts of a state can bear on winning.
//!
//! Two states that differ only in the other parts have the same future, and a search may take them for one. Every
//! doubt is settled towards keeping a part: that costs time, never truth.
//!
//! The patterns here name every field and never say `..`, so a new field does not compile until it has been weighed.

use crate::engine::{
    Breadth, Counter, CounterId, Goal, Hook, Input, InputSet, Inputs, Limits, Puzzle, Rules, Scope, TerrainPlan,
    TileKind, Use,
};
use crate::grid::Tile;

#[derive(Clone, Debug)]
pub(crate) struct Relevance {
    pub(super) counters: Vec<CounterId>,
    /// The tiles whose count of collected ones matters.
    pub(super) collected: Vec<Tile>,
    /// If not, the same state in fewer moves is at least as good.
    pub(super) moves: bool,
    pub(super) ticks: bool,
    /// The level has several.
    pub(super) boards: bool,
    /// Of several walkers, it matters which one is walked.
    pub(super) walker: bool,
    /// Letting time pass may help.
    pub waiting: bool,
    /// Some action besides a booster may be no move.
    pub has_free_action: bool,
    /// There is some rule by which the game can be won.
    pub can_end_well: bool,
    /// The only win is to last until the move limit, so all solutions are as long.
    pub has_fixed_length: bool,
    /// Nothing happens but one declared kind of move: sliding, walking, dragging or turning.
    pub is_plain: bool,
}

impl Relevance {
    pub fn of(puzzle: &Puzzle) -> Self {
        let Puzzle {
            rules,
            later,
            limits: Limits { moves: move_limit, ticks: tick_limit },
            terrain,
            // Those of every board are weighed below.
            goals: _,
            // These decide the start, or what a draw brings.
            layout: _,
            clues: _,
            dealt: _,
            boosters: _,
            deal: _,
            refill: _,
            place: _,
            // These are derived from the rest.
            flows: _,
            most_entries: _,
            matcher: _,
            picker: _,
            present: _,
            supplies: _,
            pieces: _,
            bodies: _,
            uncoloured_from: _,
            shares_goals: _,
        } = puzzle;
        let Rules {
            tiles,
            patterns,
            full_lines,
            inputs,
            gravity,
            changing_gravity,
            refill,
            real_time,
            counters,
            hooks,
            hook_uses: uses,
            // Keys hold these whole, and only hooks change them.
            lists: _,
            cell_values: _,
            // These act on the board and the score, and only through a pattern, a swap or gravity.
            pairs: _,
            falls_straight: _,
            scoring: _,
            // It comes after the win.
            finale: _,
            // Whatever has been walked, slid, dragged or turned can move back or on, so only a start can be stuck.
            when_stuck: _,
            // The puzzle has these too.
            goals: _,
            boxes: _,
            // These are a goal, or else only advice.
            constraints: _,
            topology: _,
            // These decide nothing in play.
            colours: _,
            keys: _,
            guide: _,
            presentation: _,
            pattern_place: _,
        } = rules;
        // A stroke of paint does what its taps do, and costs as many moves.
        let Inputs {
            sliding,
            walking,
            drags,
            turns,
            trays,
            swaps,
            shifts,
            buttons,
            gates,
            answers,
            paths: _,
            boosters: _,
            paints: _,
        } = inputs;
        let TerrainPlan { gravity: arrows, portals, conveyors, walls: _, entries: _, exits: _, place: _ } =
            &terrain.plan;

        let (mut needed, mut collected) = (Vec::new(), Vec::new());
        for (_, goal) in puzzle.all_goals() {
            match goal {
                Goal::Reach { counter, target: _ } => needed.push(*counter),
                Goal::Collect { tiles, name: _, target: _ } => collected.extend(tiles.iter()),
                Goal::Clear { tiles: _, name: _ }
                | Goal::Together { every: _, has: _ }
                | Goal::Spread { floor: _, obstacles: _ }
                | Goal::Own(_)
                | Goal::InOrder
                | Goal::Solve(_)
                | Goal::Arrive { piece: _, at: _ }
                | Goal::Joined { source: _ } => {}
            }
        }
        let tiles: Vec<TileNeeds> = tiles.iter().map(TileNeeds::of).collect();
        needed.extend(tiles.iter().filter_map(|tile| tile.counter));
        needed.extend(changing_gravity.map(|gravity| gravity.counter));
        let (mut relevant, mut counts_moves, mut counts_ticks, mut can_lose) = (Vec::new(), false, false, false);
        for (id, Counter { per_move, per_tick, lose_at, name: _, start: _, label: _, is_secret: _ }) in
            counters.iter().enumerate()
        {
            if lose_at.is_some() || needed.contains(&id) || uses.has(Use::Counters) {
                relevant.push(id);
                counts_moves |= *per_move != 0;
                counts_ticks |= *per_tick != 0;
                can_lose |= lose_at.is_some();
            }
        }

        let (limit_wins, hook_wins) = (!puzzle.can_be_won(), uses.has(Use::Win));
        let waiting = real_time.is_some()
            || hooks.has(Hook::Tick)
            || uses.has(Use::Ticks)
            || limit_wins && tick_limit.is_some()
            || counts_ticks;
        let has_one_input = hooks.iter().all(|hook| hook == Hook::Start)
            && rules.own_goals().next().is_none()
            && [sliding.is_some(), walking.is_some(), drags.is_some(), turns.is_some()]
                .map(u8::from)
                .iter()
                .sum::<u8>()
                == 1
            && (swaps.is_none() && shifts.is_none() && trays.is_empty() && buttons.is_empty() && gates.is_empty())
            && (answers.is_none() && rules.flag().is_none());
        let is_still = (patterns.is_empty() && full_lines.is_none() && gravity.is_none() && !refill.is_possible())
            && (arrows.is_empty() && portals.is_empty() && conveyors.is_empty())
            && tiles.iter().all(|tile| tile.is_still);
        Self {
            counters: relevant,
            collected,
            moves: uses.has(Use::Moves) || limit_wins && move_limit.is_some(),
            ticks: waiting && (uses.has(Use::Ticks) || tick_limit.is_some()),
            boards: !later.is_empty(),
            walker: walking.is_some(),
            waiting,
            has_free_action: waiting
                || uses.has(Use::FreeMove)
                || buttons.iter().any(|button| button.free)
                || answers.is_some()
                || rules.flag().is_some(),
            can_end_well: !limit_wins || move_limit.is_some() || tick_limit.is_some() || hook_wins,
            has_fixed_length: limit_wins && tick_limit.is_none() && !hook_wins,
            is_plain: !(limit_wins || waiting || counts_moves || can_lose)
                && has_one_input
                && is_still
                && later.is_empty(),
        }
    }

    /// The candidates that a proof must try.
    pub fn scope(&self, boosters: bool) -> Scope {
        let inputs = if boosters { InputSet::ALL } else { InputSet::ALL.without(Input::Booster) };
        Scope { inputs, breadth: Breadth::Exhaustive, waits: self.waiting }
    }
}

/// What one kind of tile asks of a proof.
struct TileNeeds {
    /// A counter that it reads.
    counter: Option<CounterId>,
    /// It does nothing until it is hit, or the walker meets it.
    is_still: bool,
}

impl TileNeeds {
    fn of(kind: &TileKind) -> Self {
        let TileKind {
            opens_with,
            spreads,
            exits,
            fires_at_rest,
            fires_on_tap,
            countdown,
            // The model of walking knows these.
            layer: _,
            points: _,
            fixed: _,
            holds: _,
            solid: _,
            pushable: _,
            picked_into: _,
            piece: _,
            // The models of dragging and turning know these, and that of walking is not used with bodies.
            is_body: _,
            has_ends: _,
            faces: _,
            shape: _,
            // These need a match, a blast, a swap, a draw or a hook.
            colour: _,
            deal_weight: _,
            refill_weight: _,
            at_most: _,
            swappable: _,
            hit_by: _,
            hit_by_colour: _,
            lasts: _,
            gives: _,
            adds_to: _,
            unlocks: _,
            on_hit: _,
            spreads_by: _,
            becomes: _,
            peels: _,
            blast: _,
            stops_lines: _,
            fires_on_swap: _,
            merges_into: _,
            // These decide nothing in play.
            name: _,
            key: _,
            look: _,
            looks_like: _,
            help: _,
        } = kind;
        let acts = *spreads || *exits || *fires_at_rest || *fires_on_tap || countdown.is_some();
        Self { counter: *opens_with, is_still: !acts }
    }
}
