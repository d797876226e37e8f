//! What a hook can ask of pieces, joins and trays, and do to them.

use rhai::{Array, Dynamic};

use super::{Done, G, Names, cell, cells, positions};
use crate::engine::{Body, TileKind, Turn};
use crate::grid::{Index, Joins, Pos, Side, Tile};
use crate::script::api::Api;
use crate::script::declare::shape_of;
use crate::script::values::{self, list};
use crate::source::{Diagnostic, counted};

pub(super) fn register(api: &mut Api) {
    register_joins(api);
    register_pieces(api);
}

/// The cell must have a main tile that `can` do what is wanted.
fn require(turn: &Turn<'_>, at: Index, can: fn(&TileKind) -> bool, option: &str) -> Done {
    let pos = turn.grid().pos(at);
    match turn.rules.main_kind(turn.board().cell(at)) {
        Some(kind) if can(kind) => Ok(()),
        Some(kind) => Err(Diagnostic::error(format!("`{}`, at {pos}, is not declared with {option}", kind.name))),
        None => Err(Diagnostic::error(format!("there is no tile at {pos}"))),
    }
}

fn join(turn: &mut Turn<'_>, chain: &[Index]) -> Done {
    for &at in chain {
        require(turn, at, TileKind::can_join, "`piece: true` or `joins: \"ends\"`")?;
    }
    for &[a, b] in chain.array_windows() {
        let (from, to) = (turn.grid().pos(a), turn.grid().pos(b));
        let apart = || {
            Diagnostic::error(format!("{from} and {to} do not touch")).help("list the cells in the order of the chain")
        };
        let side = turn.rules.topology.side_towards(from, to).ok_or_else(apart)?;
        let [is_piece, other] = [a, b].map(|at| turn.rules.main_kind(turn.board().cell(at)).map(|kind| kind.is_body));
        if is_piece != other {
            return Err(Diagnostic::error(format!("a piece joins only a piece, and one of {from} and {to} is none")));
        }
        turn.join(a, b, side);
    }
    Ok(())
}

fn set_ends(turn: &mut Turn<'_>, at: &Dynamic, sides: &Dynamic) -> Done {
    let names: Vec<String> = values::read(sides, "the ends")?;
    let joins = names.iter().map(|name| turn.rules.topology.side_named(name)).collect::<Done<Joins>>()?;
    for at in cells(turn, at)? {
        if !joins.is_empty() {
            require(turn, at, TileKind::can_join, "`joins: \"ends\"`")?;
        }
        turn.set_joins(at, joins);
    }
    Ok(())
}

/// A number of turns either way, as so many clockwise.
fn clockwise(turn: &Turn<'_>, times: i64) -> usize {
    times.rem_euclid(turn.rules.topology.sides() as i64) as usize
}

fn side_name(turn: &Turn<'_>, side: Side) -> &'static str {
    turn.rules.topology.side_names()[side]
}

fn register_joins(api: &mut Api) {
    let rotate = |g: G<'_>, at: Pos, times: i64| {
        g.write(|turn| Ok(i64::from(turn.turn(cell(turn, at)?, clockwise(turn, times)))))
    };
    api.add(
        "g.joined(at: Pos) -> Array",
        "The cell and all that joins lead to from it, nearest first: a piece, or a network of pipes.",
        |g: G<'_>, at: Pos| g.read(|turn| Ok(positions(turn, turn.board().connected(vec![cell(turn, at)?])))),
    )
    .add("g.pieces() -> Array", "For each piece of several cells, the list of them.", |g: G<'_>| {
        g.read(|turn| {
            let bodies = turn.rules.bodies(turn.board(), |cell| turn.rules.is_part(cell));
            Ok(list(bodies.into_iter().map(|cells| positions(turn, cells))))
        })
    })
    .add("g.is_falling(at: Pos) -> bool", "Whether nothing supports the tile or the piece here.", |g: G<'_>, at: Pos| {
        g.read(|turn| Ok(turn.falling().contains(&cell(turn, at)?)))
    })
    .add(
        "g.ends(at: Pos) -> Array",
        "The sides on which a tile has an end or is joined, such as \"up\". Hexagons have \"up-left\" and the like for \"left\" and \"right\".",
        |g: G<'_>, at: Pos| {
            g.read(|turn| Ok(list(turn.board().stance(cell(turn, at)?).joins.iter().map(|side| side_name(turn, side)))))
        },
    )
    .add(
        "g.set_ends(at: Pos | Array, sides: Array)",
        "Gives tiles just these ends. With `[]`, a cell of a piece comes loose from the rest.",
        |g: G<'_>, at: Dynamic, sides: Dynamic| g.write(|turn| set_ends(turn, &at, &sides)),
    )
    .add("g.join(cells: Array)", "Joins each cell to the next of the list.", |g: G<'_>, chain: Array| {
        g.write(|turn| join(turn, &cells(turn, &chain.into())?))
    })
    .add("g.facing(at: Pos) -> String", "The side that a tile faces: \"right\" until it is turned.", |g: G<'_>, at: Pos| {
        g.read(|turn| Ok(side_name(turn, turn.board().stance(cell(turn, at)?).facing.into())))
    })
    .add("g.set_facing(at: Pos, side: String)", "Makes a tile face a side. Its ends stay.", |g: G<'_>, at: Pos, side: &str| {
        g.write(|turn| {
            let (at, side) = (cell(turn, at)?, turn.rules.topology.side_named(side)?);
            require(turn, at, |kind| kind.faces, "`faces: true`").map(|()| turn.face(at, side))
        })
    })
    .add(
        "g.turn(at: Pos, times?: int) -> int",
        "Turns a tile or a piece clockwise about this cell, with its ends. Returns 0 if there is no room or nothing changes, and else 1.",
        rotate,
    )
    .overload(move |g: G<'_>, at: Pos| rotate(g, at, 1));
}

fn main_tile(turn: &Turn<'_>, names: &Names, name: &str) -> Done<Tile> {
    names.tile(name, turn.rules).and_then(|tile| turn.rules.of_main_layer(tile))
}

/// A piece, or the name of a tile for that tile in its shape.
fn body(turn: &Turn<'_>, names: &Names, given: &Dynamic) -> Done<Body> {
    if let Some(body) = given.read_lock::<Body>() {
        return Ok(body.clone());
    }
    let name: String = values::read(given, "what is not a piece")?;
    Ok(Body::of_tile(main_tile(turn, names, &name)?, turn.rules))
}

fn drawn_body(turn: &Turn<'_>, names: &Names, tiles: &Dynamic, rows: &Dynamic) -> Done<Body> {
    let shape = shape_of(&values::read::<Vec<String>>(rows, "a shape")?, turn.rules.topology)?;
    let tiles = values::read::<Vec<String>>(tiles, "a piece's tiles")?;
    if tiles.len() != 1 && tiles.len() != shape.len() {
        let (cells, tiles) = (counted(shape.len(), "cell"), counted(tiles.len(), "tile"));
        return Err(Diagnostic::error(format!("the shape has {cells}, but the list has {tiles}")));
    }
    let tiles = tiles.iter().map(|name| main_tile(turn, names, name)).collect::<Done<Vec<Tile>>>()?;
    Ok(Body::of_tiles(&Vec::from_iter(shape.into_iter().zip(tiles.into_iter().cycle())), turn.rules))
}

fn place(turn: &mut Turn<'_>, body: &Body, at: Pos) -> Done {
    if !turn.puzzle.fits(turn.board(), body, at, &[]) {
        return Err(Diagnostic::error(format!("the piece does not fit at {at}")).help("ask `g.fits(at, piece)` first"));
    }
    turn.put_body(body, at);
    Ok(())
}

fn set_tray(turn: &mut Turn<'_>, names: &Names, name: &str, items: &Array) -> Done {
    let tray = turn.rules.tray(name)?;
    if items.len() > tray.slots.len() {
        let slots = counted(tray.slots.len(), "slot");
        return Err(Diagnostic::error(format!("the tray `{name}` has {slots}, but the list has {}", items.len())));
    }
    let bodies = items.iter().map(|item| (!item.is_unit()).then(|| body(turn, names, item)).transpose());
    let bodies = bodies.collect::<Done<_>>()?;
    turn.set_tray(tray, bodies);
    Ok(())
}

fn register_pieces(api: &mut Api) {
    api.module.set_custom_type::<Body>("Piece");
    let turned = |g: G<'_>, piece: Dynamic, times: i64| {
        g.read(|turn| Ok(body(turn, g.names(), &piece)?.turned(clockwise(turn, times), turn.rules)))
    };
    api.add(
        "g.piece(tiles: String | Array, shape: Array) -> Piece",
        "A piece that is off the board: rows drawn with `X` and `.`, of one tile or of a list with one for each cell. \
         Wherever a piece is asked for, the name of a tile will do, for that tile in its `shape`. Pieces can be compared.",
        |g: G<'_>, tiles: Dynamic, rows: Dynamic| g.read(|turn| drawn_body(turn, g.names(), &tiles, &rows)),
    )
    .unlisted("==", |a: Body, b: Body| a == b)
    .unlisted("!=", |a: Body, b: Body| a != b)
    .add("g.tiles_of(piece: Piece) -> Array", "The tile of each of its cells, the first one first.", |g: G<'_>, piece: Dynamic| {
        g.read(|turn| {
            Ok(list(body(turn, g.names(), &piece)?.cells().iter().map(|(_, cell)| g.names().of_tile(cell.piece.tile()))))
        })
    })
    .add("g.turned(piece: Piece, times?: int) -> Piece", "The piece, turned clockwise.", turned)
    .overload(move |g: G<'_>, piece: Dynamic| turned(g, piece, 1))
    .add(
        "g.fits(at: Pos, piece: Piece) -> bool",
        "Whether there is room for a piece whose first cell, in reading order, is here.",
        |g: G<'_>, at: Pos, piece: Dynamic| {
            g.read(|turn| Ok(turn.puzzle.fits(turn.board(), &body(turn, g.names(), &piece)?, at, &[])))
        },
    )
    .add("g.place(at: Pos, piece: Piece)", "Puts it there. It must fit.", |g: G<'_>, at: Pos, piece: Dynamic| {
        g.write(|turn| place(turn, &body(turn, g.names(), &piece)?, at))
    })
    .add("g.tray(tray: String) -> Array", "For each slot of a tray, its piece or ().", |g: G<'_>, name: &str| {
        let value = |slot: &Option<Body>| slot.clone().map_or(Dynamic::UNIT, Dynamic::from);
        g.read(|turn| Ok(turn.tray(turn.rules.tray(name)?).iter().map(value).collect::<Array>()))
    })
    .add(
        "g.set_tray(tray: String, pieces: Array)",
        "Replaces what a tray holds. A queue then moves up, and a tray that refills does so.",
        |g: G<'_>, name: &str, items: Array| g.write(|turn| set_tray(turn, g.names(), name, &items)),
    );
}
