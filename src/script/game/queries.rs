//! What a hook can ask of `g`.

use rhai::{Array, Dynamic, Map};

use super::{Access, G, Names, cell, cells, positions};
use crate::engine::{Effect, Line, TileSet, Turn};
use crate::grid::{Cell, Layer, Pos, Tile, Topology, Traits};
use crate::script::api::Api;
use crate::script::values::{self, list, map};
use crate::source::Diagnostic;

fn empty_cells(turn: &Turn<'_>) -> Vec<Pos> {
    let mut cells = Vec::with_capacity(turn.board().open_cells() as usize);
    turn.board().having(Traits::OPEN).for_each(|at| cells.push(turn.grid().pos(at)));
    cells.sort();
    cells
}

pub(super) fn line(kind: fn(i32) -> Line, number: i64) -> Line {
    kind(i32::try_from(number).unwrap_or(-1))
}

pub(super) fn register(api: &mut Api) {
    register_state(api);
    register_cell(api);
    register_lists(api);
    register_chance(api);
}

fn register_state(api: &mut Api) {
    api.add("g.width -> int", "The number of columns.", |g: G<'_>| g.read(|turn| Ok(i64::from(turn.grid().width))))
        .add("g.height -> int", "The number of rows.", |g: G<'_>| g.read(|turn| Ok(i64::from(turn.grid().height))))
        .add("g.area -> int", "The number of cells, without the gaps.", |g: G<'_>| {
            g.read(|turn| Ok(turn.board().area() as i64))
        })
        .add("g.moves -> int", "The moves made. An input hook does not yet see its own.", |g: G<'_>| {
            g.read(|turn| Ok(i64::from(turn.moves()?)))
        })
        .add("g.ticks -> int", "The ticks that have passed.", |g: G<'_>| g.read(|turn| Ok(turn.ticks()? as i64)))
        .add(
            "g.board -> int",
            "Which of the level's [boards](levels.md#several-boards) is in play, from 1.",
            |g: G<'_>| g.read(|turn| Ok(turn.board_number() as i64 + 1)),
        )
        .add("g.next -> String", "The tile in the next-piece slot, or \"\".", |g: G<'_>| {
            g.read(|turn| Ok(g.names().of_tile(turn.next())))
        })
        .add("g.counter(counter: String) -> int", "The value of a counter.", |g: G<'_>, name: &str| {
            g.read(|turn| turn.counter(turn.rules.counter(name)?))
        })
        .add(
            "g.count(tile: String, among?: Array) -> int",
            "How many cells have a tile, on any layer: of the board, or of a list. For \"\", how many cells are empty.",
            |g: G<'_>, name: &str| match name {
                "" => g.read(|turn| Ok(i64::from(turn.board().open_cells()))),
                _ => g.count(name),
            },
        )
        .overload(|g: G<'_>, name: &str, among: Dynamic| {
            g.read(|turn| {
                let family = (!name.is_empty()).then(|| g.names().family(name, turn.rules)).transpose()?;
                let counts = |cell: Cell| match family {
                    Some(family) => cell.tiles().any(|tile| family.has(tile)),
                    None => cell.piece.tile().is_none(),
                };
                Ok(cells(turn, &among)?.into_iter().filter(|&at| counts(turn.board().cell(at))).count() as i64)
            })
        })
        .add("g.firing -> String", "In a blast function, the tile that fires; \"\" for a booster.", |g: G<'_>| {
            g.read(|turn| Ok(g.names().of_tile(turn.firing())))
        })
        .add(
            "g.effect -> Map",
            "In an input hook, what the declared part of the input has just done: five lists of maps.\n\
             - `moved`: the main tiles that moved, as `#{ tile, from, to }`\n\
             - `pushed`: those of them that the walker pushed, the farthest first\n\
             - `removed`: the tiles that were cleared, picked up, opened or used up, as `#{ tile, at }`\n\
             - `fired`: the tiles whose blasts fired, likewise\n\
             - `dropped`: the tiles that came from a tray, likewise",
            |g: G<'_>| g.read(|turn| turn.effect().map(|effect| describe(effect, g.names()))),
        );
}

fn describe(Effect { moved, pushed, removed, fired, dropped }: &Effect, names: &Names) -> Map {
    let name = |tile: Tile| names.of_tile(Some(tile)).into();
    let moves = |moves: &[(Tile, Pos, Pos)]| {
        list(
            moves.iter().map(|&(tile, from, to)| map([("tile", name(tile)), ("from", from.into()), ("to", to.into())])),
        )
    };
    let tiles =
        |tiles: &[(Tile, Pos)]| list(tiles.iter().map(|&(tile, at)| map([("tile", name(tile)), ("at", at.into())])));
    let lists = [
        ("moved", moves(moved)),
        ("pushed", moves(pushed)),
        ("removed", tiles(removed)),
        ("fired", tiles(fired)),
        ("dropped", tiles(dropped)),
    ];
    map(lists.map(|(field, items)| (field, items.into())))
}

fn register_cell(api: &mut Api) {
    let get = |g: G<'_>, at: Pos, layer: Result<Layer, Diagnostic>| {
        g.read(|turn| Ok(g.names().of_tile(turn.board().cell(cell(turn, at)?).tile(layer?))))
    };
    api.add("g.contains(at: Pos) -> bool", "Whether this is a cell: on the board, and no gap.", |g: G<'_>, at: Pos| {
        g.read(|turn| Ok(turn.board().find(at).is_some()))
    })
    .add(
        "g.get(at: Pos, layer?: String) -> String",
        "The main tile of a cell, or that of the \"floor\" or \"cover\"; \"\" if there is none.",
        move |g: G<'_>, at: Pos| get(g, at, Ok(Layer::Main)),
    )
    .overload(move |g: G<'_>, at: Pos, layer: &str| get(g, at, values::layer(layer)))
    .add(
        "g.has(at: Pos, tile: String) -> bool",
        "Whether the tile is there, on any layer. False off the board.",
        |g: G<'_>, at: Pos, name: &str| {
            g.read(|turn| {
                g.names()
                    .family(name, turn.rules)
                    .map(|family| turn.board().at(at).tiles().any(|tile| family.has(tile)))
            })
        },
    )
    .add(
        "g.is_empty(at: Pos) -> bool",
        "Whether this is a cell with no main tile. False off the board.",
        |g: G<'_>, at: Pos| {
            g.read(|turn| Ok(turn.board().find(at).is_some_and(|at| turn.board().piece(at).tile().is_none())))
        },
    )
    .add("g.colour(at: Pos) -> String", "What the main tile matches as, or \"\".", |g: G<'_>, at: Pos| {
        g.read(|turn| Ok(g.names().of_tile(turn.rules.tile_of(turn.board().piece(cell(turn, at)?).colour()))))
    })
    .add("g.number(at: Pos) -> int", "The number of a cell; 0 unless it was set.", |g: G<'_>, at: Pos| {
        g.read(|turn| Ok(i64::from(turn.board().cell(cell(turn, at)?).number)))
    })
    .add("g.can_tilt(dir: String) -> bool", "Whether `g.tilt` would move any tile.", |g: G<'_>, dir: &str| {
        g.read(|turn| Ok(turn.can_tilt(values::direction(dir)?)))
    })
    .add(
        "g.is_matched(at: Pos) -> bool",
        "Whether the tile is in a pattern that will clear by itself.",
        |g: G<'_>, at: Pos| g.read(|turn| Ok(turn.is_matched(cell(turn, at)?))),
    );
}

fn register_lists(api: &mut Api) {
    api.add("g.cells() -> Array", "Every cell, in reading order.", |g: G<'_>| {
        g.read(|turn| Ok(positions(turn, turn.board().indices())))
    })
    .add("g.empty_cells() -> Array", "The cells with no main tile, in reading order.", |g: G<'_>| {
        g.read(|turn| Ok(list(empty_cells(turn))))
    })
    .add(
        "g.find(tile: String) -> Array",
        "The cells that have a tile, on any layer, in reading order.",
        |g: G<'_>, name: &str| g.read(|turn| Ok(positions(turn, turn.find(g.names().family(name, turn.rules)?)))),
    )
    .add("g.row(y: int) -> Array", "The cells of a row, from the left.", |g: G<'_>, y: i64| {
        g.read(|turn| Ok(positions(turn, line(Line::Row, y).indices(turn.board()))))
    })
    .add("g.column(x: int) -> Array", "The cells of a column, from the top.", |g: G<'_>, x: i64| {
        g.read(|turn| Ok(positions(turn, line(Line::Column, x).indices(turn.board()))))
    })
    .add("g.neighbours(at: Pos) -> Array", "The cells that share a side with this one.", |g: G<'_>, at: Pos| {
        g.read(|turn| Ok(around(turn, at, false)))
    })
    .add("g.around(at: Pos) -> Array", "The cells that share a side or a corner with this one.", |g: G<'_>, at: Pos| {
        g.read(|turn| Ok(around(turn, at, true)))
    })
    .add(
        "g.ray(at: Pos, dir: String, tile?: String) -> Array",
        "The cells beyond this one in a direction, nearest first, up to the edge, a gap or the first that has the tile.",
        |g: G<'_>, at: Pos, dir: &str, name: &str| g.read(|turn| ray(turn, at, dir, g.names().family(name, turn.rules)?)),
    )
    .overload(|g: G<'_>, at: Pos, dir: &str| g.read(|turn| ray(turn, at, dir, &TileSet::default())))
    .add(
        "g.flood(at: Pos) -> Array",
        "The cell and all like it that are joined to it, nearest first. Empty cells are alike too.",
        |g: G<'_>, at: Pos| {
            g.with(Access::Read, |turn| cell(turn, at).map(|at| turn.flood(at)).map(|cells| positions(turn, cells)))
        },
    )
    .add("g.flood_size(at: Pos) -> int", "How many cells `g.flood` would list.", |g: G<'_>, at: Pos| {
        g.with(Access::Read, |turn| cell(turn, at).map(|at| turn.flood(at).len() as i64))
    })
    .add(
        "g.patches() -> Array",
        "For each patch of like tiles that touch, its cells, as `g.flood` lists them.",
        |g: G<'_>| {
            g.with(Access::Read, |turn| Ok(list(turn.patches().into_iter().map(|cells| positions(turn, cells)))))
        },
    );
}

fn ray(turn: &Turn<'_>, at: Pos, dir: &str, stops: &TileSet) -> Result<Array, Diagnostic> {
    let passes = |cell: Cell| !cell.is_gap() && !cell.tiles().any(|tile| stops.has(tile));
    let beyond = turn.grid().ray(cell(turn, at)?, values::direction(dir)?);
    Ok(positions(turn, beyond.take_while(|&at| passes(turn.board().cell(at)))))
}

fn around(turn: &Turn<'_>, at: Pos, with_corners: bool) -> Array {
    let topology = turn.grid().topology;
    let (is_square, mut cells) = (topology == Topology::Square, Array::with_capacity(8));
    for y in at.y - 1..=at.y + 1 {
        for near in (at.x - 1..=at.x + 1).map(|x| Pos::new(x, y)) {
            let steps = topology.distance(topology.offset_of(near) - topology.offset_of(at));
            if (steps == 1 || steps == 2 && with_corners && is_square) && turn.board().find(near).is_some() {
                cells.push(near.into());
            }
        }
    }
    cells
}

fn register_chance(api: &mut Api) {
    api.add("g.random(bound: int) -> int", "A number from 0 to `bound - 1`.", |g: G<'_>, bound: i64| {
        g.with(Access::Draw, |turn| match u64::try_from(bound) {
            Ok(bound @ 1..) => Ok(turn.chance().number_below(bound) as i64),
            _ => Err(Diagnostic::error(format!("`random` needs a bound of at least 1, but it is {bound}"))),
        })
    })
    .add(
        "g.pick(choices: Array) -> any",
        "One item of a list at random, or () if it is empty.",
        |g: G<'_>, choices: Array| {
            g.with(Access::Draw, |turn| {
                Ok(choices.get(turn.chance().below(choices.len())).cloned().unwrap_or_default())
            })
        },
    )
    .add("g.shuffled(items: Array) -> Array", "The list in a random order.", |g: G<'_>, mut items: Array| {
        g.with(Access::Draw, |turn| {
            turn.chance().shuffle(&mut items);
            Ok(items)
        })
    })
    .add("g.random_empty() -> Pos", "An empty cell at random, or () if there is none.", |g: G<'_>| {
        g.with(Access::Draw, |turn| Ok(random_empty(turn).map_or(Dynamic::UNIT, Dynamic::from)))
    })
    .add("g.draw() -> String", "A tile at random, by the refill weights.", |g: G<'_>| {
        g.with(Access::Draw, |turn| draw(turn).map(|tile| g.names().of_tile(Some(tile))))
    });
}

pub(super) fn draw(turn: &mut Turn<'_>) -> Result<Tile, Diagnostic> {
    turn.puzzle.refill.draw(turn.chance()).ok_or_else(|| {
        Diagnostic::error("no tile has a weight, so none can be drawn").help("add `weight: 1` to a tile's options")
    })
}

pub(super) fn random_empty(turn: &mut Turn<'_>) -> Option<Pos> {
    let cells = empty_cells(turn);
    turn.chance().pick(&cells)
}
