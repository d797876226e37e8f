//! What happened, for whoever is watching.

use super::{Blast, CounterId, Hit, Hook, Rules, Sound};
use crate::grid::{Board, Cell, Dir, Index, Layer, Offset, Pos, Stance, Tile};

/// Events that are shown together.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Beat {
    pub kind: BeatKind,
    pub events: Vec<Event>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BeatKind {
    /// What the player did, or what a hook did.
    Move,
    /// Tiles clear. The first wave of a move is number 1.
    Wave(u32),
    /// Falling tiles move one cell, and new ones enter.
    Step,
    /// Conveyors, spreading, countdowns or the end-of-turn hook.
    AfterMove,
    Shuffle,
    /// The board changes all at once: a deal, an undo, or a move with too many events to keep.
    Jump,
}

/// Applied in order to the old board by [`Event::apply`], events give the new one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    /// A main tile goes to an empty cell.
    Moved {
        from: Pos,
        to: Pos,
    },
    /// The main tiles of these cells, or their absence, move at once, each from the first to the second.
    Rearranged(Vec<(Pos, Pos)>),
    /// The main tiles of these cells move as one, to each of these offsets from where they were in turn.
    Slid {
        cells: Vec<Pos>,
        route: Vec<Offset>,
    },
    /// They turn as one about a cell, so many times clockwise.
    Turned {
        cells: Vec<Pos>,
        pivot: Pos,
        turns: usize,
    },
    /// `entering` is the way that a refill travels.
    Spawned {
        at: Pos,
        tile: Tile,
        entering: Option<Dir>,
    },
    Removed {
        at: Pos,
        tile: Tile,
    },
    /// Both tiles are of one layer.
    Changed {
        at: Pos,
        from: Tile,
        to: Tile,
    },
    /// The main tile at `from` joins that at `into`, which becomes `tile`.
    Merged {
        from: Pos,
        into: Pos,
        tile: Tile,
    },
    Numbered {
        at: Pos,
        number: i32,
    },
    /// The main tile has other joins, or faces another way.
    Posed {
        at: Pos,
        stance: Stance,
    },

    /// An empty cell takes the place of a gap, or the reverse.
    Shaped {
        at: Pos,
        is_cell: bool,
    },

    // The rest explain, and leave the board alone.
    /// The goals of a board are met, and another follows.
    BoardDone,
    /// The board of this number, from 0, takes its place.
    BoardBegins(usize),
    /// The level is won, and the rest is its finale.
    Finale,
    /// A spare move turns into a special.
    MoveSpent,
    Lost(Loss),
    /// A group was found, by the pattern of this number.
    Matched {
        pattern: usize,
        tile: Tile,
        cells: Vec<Pos>,
    },
    /// `tile` is `None` for a booster or a script's own blast.
    Fired {
        at: Pos,
        tile: Option<Tile>,
        blast: Blast,
        cells: Vec<Pos>,
    },
    /// A tile that lasts is hit.
    Withstood {
        at: Pos,
        tile: Tile,
    },
    /// The tile that was hit here gives this one, which is collected.
    Gave {
        at: Pos,
        tile: Tile,
    },
    /// The key that was hit at `from` hits the tile at `at`.
    Unlocked {
        from: Pos,
        key: Tile,
        at: Pos,
    },
    Counted {
        counter: CounterId,
        by: i64,
        at: Option<Pos>,
        reason: Reason,
    },
    HookRan(Hook),
    HitHookRan(Hit),
    Message(String),
    Sound(Sound),
}

/// Why a game is lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Loss {
    Moves,
    Time,
    /// No action is legal.
    Stuck,
    Countdown(Tile),
    /// It has come to its `lose_at`.
    Counter(CounterId),
    /// `g.lose` or `is_lost`.
    Script,
}

/// Why a counter changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// A group of the pattern of this number.
    Pattern(usize),
    Tile(Tile),
    FullLine,
    Drop,
    Move,
    Tick,
    MovesLeft,
    Script,
}

impl Event {
    pub fn apply(&self, board: &mut Board, rules: &Rules) {
        let change = |board: &mut Board, at: Pos, changed: &dyn Fn(Cell) -> Cell| {
            board.find(at).inspect(|&at| board.put(at, changed(board.cell(at))));
        };
        let put_main = |board: &mut Board, at: Pos, of: Cell| change(board, at, &|cell| rules.with_main(cell, of));
        let put = |board: &mut Board, at: Pos, layer: Layer, tile: Option<Tile>| {
            change(board, at, &|cell| rules.with_tile(cell, layer, tile));
        };
        let layer = |tile: Tile| rules.kind(tile).layer;
        match *self {
            Self::Moved { from, to } => {
                let moving = board.at(from);
                put_main(board, from, Cell::EMPTY);
                put_main(board, to, moving);
            }
            Self::Rearranged(ref moves) => {
                let moving: Vec<Cell> = moves.iter().map(|&(from, _)| board.at(from)).collect();
                moves.iter().zip(moving).for_each(|(&(_, to), cell)| put_main(board, to, cell));
            }
            Self::Slid { .. } | Self::Turned { .. } => {
                let (moves, turns) = self.relocation(board, rules);
                rules.relocate(board, &moves, turns);
            }
            Self::Spawned { at, tile, .. } | Self::Changed { at, to: tile, .. } => {
                put(board, at, layer(tile), Some(tile))
            }
            Self::Removed { at, tile } if layer(tile) == Layer::Main => put_main(board, at, Cell::EMPTY),
            Self::Removed { at, tile } => put(board, at, layer(tile), None),
            Self::Merged { from, into, tile } => {
                put_main(board, from, Cell::EMPTY);
                put(board, into, Layer::Main, Some(tile));
            }
            Self::Numbered { at, number } => change(board, at, &|cell| Cell { number, ..cell }),
            Self::Posed { at, stance } => change(board, at, &|cell| rules.with_stance(cell, stance)),
            Self::Shaped { at, is_cell } => {
                board.grid().index(at).inspect(|&at| board.put(at, if is_cell { Cell::EMPTY } else { Cell::GAP }));
            }
            Self::BoardDone | Self::BoardBegins(_) | Self::Finale | Self::MoveSpent | Self::Lost(_) => {}
            Self::Matched { .. } | Self::Fired { .. } | Self::Counted { .. } => {}
            Self::Withstood { .. } | Self::Gave { .. } | Self::Unlocked { .. } => {}
            Self::HookRan(_) | Self::HitHookRan(_) | Self::Message(_) | Self::Sound(_) => {}
        }
    }

    /// From where to where each cell of a slide or a turn goes.
    pub fn moves(&self, rules: &Rules) -> impl Iterator<Item = (Pos, Pos)> {
        let topology = rules.topology;
        let cells = if let Self::Slid { cells, .. } | Self::Turned { cells, .. } = self { &cells[..] } else { &[] };
        cells.iter().map(move |&from| match *self {
            Self::Slid { ref route, .. } => (from, route.last().map_or(from, |&by| topology.moved(from, by))),
            Self::Turned { pivot, turns, .. } => {
                (from, topology.moved(pivot, topology.turned(topology.between(pivot, from), turns)))
            }
            _ => (from, from),
        })
    }

    /// The moves and the number of turns that [`Rules::relocate`] takes for a slide or a turn.
    pub(super) fn relocation(&self, board: &Board, rules: &Rules) -> (Vec<(Index, Index)>, usize) {
        let moves = self.moves(rules).filter_map(|(from, to)| board.find(from).zip(board.find(to)));
        (moves.collect(), if let Self::Turned { turns, .. } = *self { turns } else { 0 })
    }

    /// The event for one layer of a cell changing, if it does.
    pub(super) fn of_change(at: Pos, old: Option<Tile>, new: Option<Tile>) -> Option<Self> {
        match (old, new) {
            (None, Some(tile)) => Some(Self::Spawned { at, tile, entering: None }),
            (Some(tile), None) => Some(Self::Removed { at, tile }),
            (Some(from), Some(to)) if from != to => Some(Self::Changed { at, from, to }),
            _ => None,
        }
    }

    /// The events that turn one cell into another.
    pub(super) fn between(at: Pos, old: Cell, new: Cell) -> impl Iterator<Item = Self> {
        let tiles =
            Layer::ALL.into_iter().filter_map(move |layer| Self::of_change(at, old.tile(layer), new.tile(layer)));
        let number = (old.number != 0 || new.number != 0).then_some(Self::Numbered { at, number: new.number });
        let posed = (old.stance != new.stance).then_some(Self::Posed { at, stance: new.stance });
        let shaped = |is_cell: bool| {
            (old.is_gap() == is_cell && new.is_gap() != is_cell).then_some(Self::Shaped { at, is_cell })
        };
        shaped(true).into_iter().chain(tiles).chain(number).chain(posed).chain(shaped(false))
    }
}

/// The events of the action in hand.
#[derive(Debug, Default)]
pub(super) struct Log {
    beats: Vec<Beat>,
    /// The kind of the beat that the next event opens.
    opening: Option<BeatKind>,
    events: usize,
}

impl Log {
    /// Past this a cascade is not worth watching, or the memory.
    const MOST_EVENTS: usize = 200_000;

    pub fn open(&mut self, kind: BeatKind) {
        self.opening = Some(kind);
    }

    pub fn push(&mut self, event: Event) {
        self.events += 1;
        match (self.opening.take(), self.beats.last_mut()) {
            _ if self.events > Self::MOST_EVENTS => {}
            (None, Some(beat)) => beat.events.push(event),
            (kind, _) => self.beats.push(Beat { kind: kind.unwrap_or(BeatKind::Move), events: vec![event] }),
        }
    }

    /// The beats, unless there were too many to keep.
    pub fn finish(self) -> Option<Vec<Beat>> {
        (self.events <= Self::MOST_EVENTS).then_some(self.beats)
    }
}
