//! What a script hides in its own way, with no `looks_like` or `secret`. Bots and hints see straight through that.

use crate::engine::{ActionList, Hook, Input, State, Use};
use crate::grid::Layer;
use crate::level::Level;
use crate::script::hushed;

/// A secret that is drawn at random differs between some two of so many deals.
const DEALS: u64 = 8;

/// A warning that names such a thing, if the level seems to have one. The thread needs a large stack.
pub(super) fn warning(level: &Level) -> Option<String> {
    let rules = &level.puzzle.rules;
    let is_scripted = rules.hooks.iter().any(|hook| hook != Hook::Start);
    let states = is_scripted.then(|| hushed(|| early_states(level)))?;
    let varies = |read: &dyn Fn(&State) -> String| states.iter().any(|state| read(state) != read(&states[0]));

    let counter = rules.counters.iter().enumerate().find(|&(id, counter)| {
        let is_unseen = counter.label.is_none() && !counter.is_secret && rules.hook_uses.has(Use::Counters);
        is_unseen && varies(&|state| state.ledger.counters[id].to_string())
    });
    let list = rules
        .lists
        .iter()
        .enumerate()
        .find(|&(id, list)| !list.is_secret && varies(&|state| format!("{:?}", state.ledger.lists[id])));
    let value = rules.cell_values.iter().enumerate().find(|&(id, kind)| {
        let is_unseen = !kind.is_secret && rules.presentation.cell_texts.iter().all(|text| text.value != id);
        is_unseen
            && varies(&|state| format!("{:?}", Vec::from_iter(state.values.iter().filter(|(key, _)| key.0 == id))))
    });
    let stores = [
        counter.map(|(_, it)| ("counter", &it.name)),
        list.map(|(_, it)| ("list", &it.name)),
        value.map(|(_, it)| ("cell value", &it.name)),
    ];
    let store =
        stores.into_iter().flatten().next().map(|(kind, name)| (format!("the hidden {kind} `{name}`"), "secret: true"));
    let (what, remedy) =
        store.or_else(|| states.iter().find_map(|state| Some((tiles(level, state)?, "looks_like"))))?;
    Some(format!(
        "Warning: the bots could see {what}, which a player cannot, so they may win too often. \
         If it is a secret, declare it with `{remedy}`."
    ))
}

/// Each deal after its first legal action, since a secret may be drawn only then.
fn early_states(level: &Level) -> Vec<State> {
    let (Ok(mut game), mut legal) = (level.new_game(), ActionList::default()) else { return Vec::new() };
    let state = |seed| {
        game.start(seed).and_then(|()| game.legal_actions(&mut legal)).ok()?;
        legal.get(0).map(|action| game.apply(&action));
        Some(game.state().clone())
    };
    (0..DEALS).map_while(state).collect()
}

/// Tiles that are drawn alike, or that lie under another in a game of taps alone.
fn tiles(level: &Level, State { board, .. }: &State) -> Option<String> {
    let rules = &level.puzzle.rules;
    let present = Vec::from_iter(rules.kinds().filter(|&(tile, _)| board.count(tile) > 0 && !rules.is_hidden(tile)));
    let twins = present.iter().enumerate().find_map(|(place, (_, kind))| {
        let (_, other) = present[..place].iter().find(|(_, it)| (&it.look, it.layer) == (&kind.look, kind.layer))?;
        Some(format!("which tiles are `{}` and which `{}`", other.name, kind.name))
    });
    let only_taps =
        rules.hooks.has(Hook::Input(Input::Tap)) && rules.patterns.is_empty() && rules.inputs.walking.is_none();
    let lid = present.iter().filter(|(_, kind)| only_taps && kind.layer != Layer::Floor).find(|&&(lid, kind)| {
        let cells = board.indices().map(|at| board.cell(at)).filter(|cell| cell.tile(kind.layer) == Some(lid));
        let mut under = cells.map(|cell| cell.tiles().take_while(|&tile| tile != lid).last());
        let first = under.next();
        Some(lid) != rules.flag() && under.any(|tile| Some(tile) != first)
    });
    twins.or(lid.map(|(_, kind)| format!("what may be hidden under `{}`", kind.name)))
}
