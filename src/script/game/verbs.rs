//! What a hook can do to `g`.
//!
//! No verb returns a boolean: as the last statement of an input hook, `false` would refuse it.

use std::collections::BTreeSet;

use rhai::{Array, Dynamic};

use super::queries::{draw, line, random_empty};
use super::{Done, G, Names, cell, cells};
use crate::engine::{BeatKind, Event, Line, Outcome, Reason, Turn};
use crate::grid::{Index, Layer, Pos};
use crate::script::api::Api;
use crate::script::declare::blast_of;
use crate::script::values::{self, direction, keyword};
use crate::source::{Diagnostic, printable};

/// The longest message, in characters.
const MAX_MESSAGE: usize = 500;

pub(super) fn register(api: &mut Api) {
    register_cells(api);
    register_moves(api);
    register_screen(api);
}

fn set(turn: &mut Turn<'_>, names: &Names, cells: Vec<Index>, name: &str) -> Done {
    match name {
        "" => cells.into_iter().for_each(|at| _ = turn.remove(at, Layer::Main)),
        _ => names.tile(name, turn.rules).map(|tile| cells.into_iter().for_each(|at| turn.set(at, tile)))?,
    }
    Ok(())
}

fn cycle(turn: &mut Turn<'_>, names: &Names, at: &Dynamic, tiles: &Array) -> Done {
    let tile = |name: &Dynamic| match name.as_immutable_string_ref() {
        Ok(name) if name.is_empty() => Ok(None),
        Ok(name) => names.tile(&name, turn.rules).and_then(|tile| turn.rules.of_main_layer(tile)).map(Some),
        Err(_) => Err(values::mismatch::<String>(name, "the name of a tile")),
    };
    if tiles.len() > values::MAX_NAMES {
        return Err(Diagnostic::error(format!("the list is past the limit of {} tiles", values::MAX_NAMES)));
    }
    let tiles = tiles.iter().map(tile).collect::<Done<Vec<_>>>()?;
    cells(turn, at)?.into_iter().for_each(|at| turn.cycle(at, &tiles));
    Ok(())
}

fn remove(turn: &mut Turn<'_>, at: &Dynamic, layer: Layer) -> Done {
    for at in cells(turn, at)? {
        turn.remove(at, layer);
    }
    Ok(())
}

fn register_cells(api: &mut Api) {
    api.add(
        "g.set(at: Pos | Array, tile: String)",
        "Puts a tile on its layer, in one cell or in each of a list. \"\" removes the main tile.",
        |g: G<'_>, at: Dynamic, name: &str| g.write(|turn| set(turn, g.names(), cells(turn, &at)?, name)),
    )
    .add("g.fill(at: Pos, tile: String)", "Sets every cell of `g.flood(at)`.", |g: G<'_>, at: Pos, name: &str| {
        g.write(|turn| cell(turn, at).map(|at| turn.flood(at)).and_then(|patch| set(turn, g.names(), patch, name)))
    })
    .add("g.scatter()", "Puts `g.draw()` in `g.random_empty()`, if there is an empty cell.", |g: G<'_>| {
        g.write(|turn| {
            let Some(at) = random_empty(turn) else { return Ok(()) };
            let (at, tile) = (cell(turn, at)?, draw(turn)?);
            turn.set(at, tile);
            Ok(())
        })
    })
    .add(
        "g.cycle(at: Pos | Array, tiles: Array)",
        "Turns the main tile of each cell into the next of a list, round the end. Any other becomes the first. \"\" is no tile.",
        |g: G<'_>, at: Dynamic, tiles: Array| g.write(|turn| cycle(turn, g.names(), &at, &tiles)),
    )
    .add(
        "g.remove(at: Pos | Array, layer?: String)",
        "Takes away the main tile, or that of another layer. Nothing counts or fires, but it is animated as a clear: to move a tile, use `g.move`.",
        |g: G<'_>, at: Dynamic| g.write(|turn| remove(turn, &at, Layer::Main)),
    )
    .overload(|g: G<'_>, at: Dynamic, layer: &str| g.write(|turn| remove(turn, &at, values::layer(layer)?)))
    .add(
        "g.clear(at: Pos | Array)",
        "Clears cells as a match would: goals count the tiles, layers peel and blasts fire.",
        |g: G<'_>, at: Dynamic| g.write(|turn| turn.clear(&cells(turn, &at)?)),
    )
    .add(
        "g.blast(at: Pos, blast: Blast)",
        "Fires a blast, or a drawn shape, from a cell.",
        |g: G<'_>, at: Pos, blast: Dynamic| {
            g.write(|turn| {
                let (at, blast) = (cell(turn, at)?, blast_of(&blast, turn.grid().topology)?);
                turn.begin_wave()?;
                turn.blast(&blast, at)
            })
        },
    )
    .add(
        "g.set_number(at: Pos, number: int)",
        "Gives a cell a number, which is shown unless it is 0. It moves and vanishes with the main tile.",
        |g: G<'_>, at: Pos, number: i64| {
            g.write(|turn| {
                let number = i32::try_from(number).map_err(|_| {
                    Diagnostic::error(format!("{number} is past the limit of a cell's number, which is ±{}", i32::MAX))
                })?;
                cell(turn, at).map(|at| turn.set_number(at, number))
            })
        },
    )
    .add(
        "g.add(counter: String, amount: int, at?: Pos)",
        "Adds to a counter. With a cell, the amount floats up from there.",
        |g: G<'_>, name: &str, by: i64| {
            g.write(|turn| turn.rules.counter(name).map(|counter| turn.add(counter, by, None, Reason::Script)))
        },
    )
    .overload(|g: G<'_>, name: &str, by: i64, at: Pos| {
        g.write(|turn| {
            turn.rules.counter(name).map(|counter| turn.add(counter, by, turn.board().find(at), Reason::Script))
        })
    })
    .add("g.set_counter(counter: String, value: int)", "Sets a counter.", |g: G<'_>, name: &str, value: i64| {
        g.write(|turn| turn.rules.counter(name).map(|counter| turn.set_counter(counter, value)))
    })
    .add("g.free_move()", "In an input hook: this action is not counted as a move, as for a tap that only selects.", |g: G<'_>| {
        g.write(|turn| turn.make_free())
    })
    .add("g.win()", "The game is won when this turn ends.", |g: G<'_>| g.write(|turn| turn.declare(Outcome::Won)))
    .add("g.lose()", "The game is lost when this turn ends, unless it is won.", |g: G<'_>| g.write(|turn| turn.declare(Outcome::Lost)));
}

fn move_tile(turn: &mut Turn<'_>, from: Pos, to: Pos) -> Done {
    let (source, target) = (cell(turn, from)?, cell(turn, to)?);
    if turn.board().piece(source).tile().is_none() {
        return Err(Diagnostic::error(format!("there is no tile at {from} to move")));
    }
    if source != target && turn.rules.is_part(turn.board().cell(source)) {
        let off = |at| Diagnostic::error(format!("the piece at {from} would have a part at {at}, which is no cell"));
        turn.move_body(source, target).map_err(off)?;
    } else if source != target {
        turn.remove(target, Layer::Main);
        turn.move_tile(source, target);
    }
    Ok(())
}

fn move_tiles(turn: &mut Turn<'_>, from: &Dynamic, to: &Dynamic) -> Done {
    let (from, to) = (cells(turn, from)?, cells(turn, to)?);
    if from.len() != to.len() {
        return Err(Diagnostic::error(format!(
            "the lists must be of one length, but have {} and {} cells",
            from.len(),
            to.len()
        )));
    }
    for list in [&from, &to] {
        let mut seen = BTreeSet::new();
        if let Some(&twice) = list.iter().find(|&&at| !seen.insert(at)) {
            return Err(Diagnostic::error(format!("{} is in one list twice", turn.grid().pos(twice))));
        }
    }
    if let Some(&empty) = from.iter().find(|&&at| turn.board().piece(at).tile().is_none()) {
        return Err(Diagnostic::error(format!("there is no tile at {} to move", turn.grid().pos(empty))));
    }
    turn.move_together(&from.into_iter().zip(to).collect::<Vec<_>>());
    Ok(())
}

fn merge(turn: &mut Turn<'_>, from: &Dynamic, into: Pos, name: &str) -> Done {
    let (tile, into) = (turn.rules.main_tile(name)?, cell(turn, into)?);
    for from in cells(turn, from)? {
        if from != into && turn.board().piece(from).tile().is_some() {
            turn.merge(from, into, tile);
        }
    }
    turn.set(into, tile);
    turn.award(tile, into);
    Ok(())
}

fn shift(turn: &mut Turn<'_>, kind: &str, number: i64, by: i64) -> Done {
    let kinds = [("row", Line::Row as fn(i32) -> Line), ("column", Line::Column)];
    let cells: Vec<_> = line(keyword(kind, "a kind of line", &kinds)?, number).indices(turn.board()).collect();
    let by = by
        .checked_rem_euclid(cells.len() as i64)
        .ok_or_else(|| Diagnostic::error(format!("the board has no {kind} {number}")))?;
    turn.rotate(&cells, by as usize);
    Ok(())
}

fn register_moves(api: &mut Api) {
    api.add(
        "g.move(from: Pos | Array, to: Pos | Array)",
        "Moves a main tile or its whole piece, in place of any that is there. With two lists, each tile goes to its cell in the second, all at once.",
        |g: G<'_>, from: Pos, to: Pos| g.write(|turn| move_tile(turn, from, to)),
    )
    .overload(|g: G<'_>, from: Array, to: Array| g.write(|turn| move_tiles(turn, &from.into(), &to.into())))
    .add("g.swap(a: Pos, b: Pos)", "Exchanges the main tiles of any two cells.", |g: G<'_>, a: Pos, b: Pos| {
        g.write(|turn| cell(turn, a).and_then(|a| cell(turn, b).map(|b| turn.exchange(a, b))))
    })
    .add(
        "g.slide(at: Pos, dir: String) -> int",
        "Moves the run of tiles that starts here one cell on, if it ends at an empty cell. Returns how many moved.",
        |g: G<'_>, at: Pos, dir: &str| {
            g.write(|turn| Ok(turn.slide_run(cell(turn, at)?, direction(dir)?, usize::MAX) as i64))
        },
    )
    .add(
        "g.push(at: Pos, dir: String) -> int",
        "Moves the tile or the piece here one cell on, pushing what is `pushable` just ahead of it. Returns how many moved.",
        |g: G<'_>, at: Pos, dir: &str| g.write(|turn| Ok(turn.step_pushing(cell(turn, at)?, direction(dir)?) as i64)),
    )
    .add(
        "g.tilt(dir: String) -> int",
        "Slides every tile as far as it goes, merging pairs by `merges_into`. Returns how many moved.",
        |g: G<'_>, dir: &str| g.write(|turn| Ok(turn.tilt(direction(dir)?) as i64)),
    )
    .add(
        "g.merge(cells: Pos | Array, into: Pos, tile: String)",
        "The tiles of these cells fly together and become one, which scores its `points`.",
        |g: G<'_>, from: Dynamic, into: Pos, name: &str| g.write(|turn| merge(turn, &from, into, name)),
    )
    .add(
        "g.shift(line: String, number: int, by: int)",
        "Rotates a \"row\" to the right or a \"column\" down.",
        |g: G<'_>, kind: &str, number: i64, by: i64| g.write(|turn| shift(turn, kind, number, by)),
    )
    .add(
        "g.collapse(dir: String) -> int",
        "Closes up empty columns to the left or right, or empty rows up or down. Returns how many lines moved.",
        |g: G<'_>, dir: &str| g.write(|turn| Ok(turn.collapse(direction(dir)?) as i64)),
    )
    .add(
        "g.settle()",
        "Lets tiles fall, enter and clear now. In turn-based play that happens after each hook anyway.",
        |g: G<'_>| g.write(|turn| turn.resolve().map(|()| turn.beat(BeatKind::Move))),
    );
}

fn register_screen(api: &mut Api) {
    let say = |g: G<'_>, text: &str| {
        g.write(|turn| {
            turn.emit(|| Event::Message(printable(&text.chars().take(MAX_MESSAGE).collect::<String>())));
            Ok(())
        })
    };
    let play = |g: G<'_>, name: &str| {
        g.write(|turn| {
            values::sound(name, turn.rules)?.into_iter().for_each(|sound| turn.emit(|| Event::Sound(sound)));
            Ok(())
        })
    };
    api.add(
        "g.set_next(tile: String)",
        "Shows a tile in the next-piece slot; \"\" empties it.",
        |g: G<'_>, name: &str| {
            g.write(|turn| {
                (!name.is_empty()).then(|| g.names().tile(name, turn.rules)).transpose().map(|tile| turn.show_next(tile))
            })
        },
    )
    .add("g.take_next() -> String", "Returns the tile of the next-piece slot, and puts `g.draw()` in its place.", |g: G<'_>| {
        g.write(|turn| {
            let (taken, drawn) = (turn.next(), draw(turn)?);
            turn.show_next(Some(drawn));
            Ok(g.names().of_tile(taken))
        })
    })
    .add("g.say(message: String)", "Shows a message.", say)
    .add("g.sound(sound: String)", "Plays a sound of the game's `[theme.sounds]`, or a bundled one: click, select, swap, refuse, clear, blast, land, merge, move, collect, shuffle, undo, hint, tick, star, win or lose.", play)
    .add("g.pause()", "What the hook does next is animated after what it has done so far.", |g: G<'_>| {
        g.write(|turn| {
            turn.beat(BeatKind::Move);
            Ok(())
        })
    });
}
