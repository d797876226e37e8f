//! What a player is told about a level: its goals, limits and keys.

use super::Scene;
use super::gesture::{Drag, Tool};
use crate::engine::{CounterId, Goal, Hook, Input, Puzzle, Rules, SCORE};
use crate::grid::{Tile, Topology};
use crate::level::Level;
use crate::midend::Status;
use crate::source::capitalised;
use crate::view::{Colour, Picture, grouped};

pub(crate) struct Briefing {
    pub title: String,
    /// The level's line that teaches what is new.
    pub intro: Option<String>,
    /// The script's account of how to play.
    pub description: String,
    pub goals: Vec<GoalLine>,
    pub moves: Option<u32>,
    pub seconds: Option<u32>,
    /// The score for each star.
    pub stars: Vec<i64>,
    pub par: Option<u32>,
    /// Keys, and what they do.
    pub keys: Vec<(String, String)>,
}

pub(crate) struct GoalLine {
    pub text: String,
    /// Bottom first, each with its tint.
    pub sprites: Vec<(Picture, Colour)>,
}

impl Briefing {
    pub fn of(scene: &Scene) -> Self {
        let (level, rules) = (&scene.level, &scene.level.puzzle.rules);
        let line = |goal: &Goal| {
            let tile_arts = goal_tiles(rules, goal).into_iter().map(|tile| scene.art.of(tile));
            let sprites = tile_arts
                .flat_map(|tile_art| tile_art.decals.iter().map(|decal| (decal.picture.clone(), tile_art.tint)));
            let text = match *goal {
                Goal::Reach { counter: SCORE, target } => format!("Score {}", grouped(target)),
                _ => capitalised(&goal.describe(rules)),
            };
            GoalLine { text, sprites: sprites.collect() }
        };
        let seconds = |ticks: u64| rules.seconds_for(ticks).try_into().unwrap_or(u32::MAX);
        Self {
            title: level.title.clone(),
            intro: level.intro.clone(),
            description: rules.presentation.description.clone(),
            goals: level.puzzle.goals.iter().map(line).chain(scripted_goal(&level.puzzle)).collect(),
            moves: level.puzzle.limits.moves,
            seconds: level.puzzle.limits.ticks.map(seconds),
            stars: level.stars.clone(),
            par: par(level),
            keys: game_keys(&level.puzzle).into_iter().chain(window_keys(scene)).collect(),
        }
    }
}

/// Where only a hook knows what wins, the script's first sentence stands for the goal.
fn scripted_goal(puzzle: &Puzzle) -> Option<GoalLine> {
    let is_scripted = puzzle.goals.is_empty() && puzzle.rules.hooks.has(Hook::IsWon);
    let paragraph = puzzle.rules.presentation.description.lines().next().filter(|_| is_scripted)?;
    let sentence = paragraph.split(". ").next()?.trim_end_matches('.');
    Some(GoalLine { text: capitalised(sentence), sprites: Vec::new() })
}

/// The keys that play the game, in a window or a terminal.
pub(crate) fn game_keys(puzzle: &Puzzle) -> Vec<(String, String)> {
    let (rules, drags) = (&puzzle.rules, Drag::all_of(puzzle));
    let (goes, taps, walks) =
        (puzzle.takes(Input::Direction), puzzle.takes(Input::Tap), rules.inputs.walking.is_some());
    let mut keys = vec![("Arrows, WASD", if goes { "Move" } else { "Move the cursor" })];
    if goes && (taps || walks || drags.len() > 1 || puzzle.takes(Input::AltTap)) {
        keys.push(("Shift + arrows", "Move the cursor"));
    }
    keys.extend(drags.iter().filter_map(|drag| {
        Some((
            "Space, Enter",
            match drag {
                Drag::Swap if rules.presentation.wide_cursor => "Swap the two cells",
                Drag::Swap if rules.topology == Topology::Hex => "Pick a tile, then its neighbour",
                Drag::Swap => "Pick a tile; an arrow swaps it",
                Drag::Path => "Start a path, and end it",
                Drag::Shift => "Grab a line, and let it go",
                Drag::Swipe => return None,
            },
        ))
    }));
    let is_dragged = drags.iter().any(|&drag| drag != Drag::Swipe);
    let optional = [
        (taps, if is_dragged { "Space twice" } else { "Space, Enter" }, "Tap the cell"),
        (walks && !taps, "Space, Enter", "Walk to the cursor"),
        (puzzle.takes(Input::AltTap), "X, right click", "Secondary tap"),
        (drags.len() > 1, "Tab", "Change what dragging does"),
    ];
    keys.extend(optional.into_iter().filter(|&(applies, ..)| applies).map(|(_, key, does)| (key, does)));
    let mut keys: Vec<(String, String)> = keys.into_iter().map(owned).collect();

    let name = |tool: Tool| match tool {
        Tool::Button(number) => rules.inputs.buttons[number].label.clone(),
        Tool::Booster(number) => capitalised(&rules.inputs.boosters[number].name),
    };
    let tools = Tool::all_of(puzzle).into_iter().filter_map(|(tool, key)| Some((key_name(key?), name(tool))));
    let tools: Vec<(String, String)> = tools.collect();
    for row in tools.chunks(3) {
        let (row_keys, names): (Vec<_>, Vec<_>) = row.iter().cloned().unzip();
        keys.push((row_keys.join(", "), names.join(", ")));
    }
    keys.extend([("Z, Y", "Undo, redo"), ("H, R", "Hint, restart")].map(owned));
    keys
}

fn window_keys(scene: &Scene) -> impl Iterator<Item = (String, String)> {
    let (level, rules) = (&scene.level, &scene.level.puzzle.rules);
    let scrolls = level.view.is_some() || scene.minimap.is_some();
    let optional = [
        (rules.inputs.sliding.is_some(), "M, N", "Shuffle, show numbers"),
        (level.picture_param().is_some(), "O", "Load a picture"),
        (rules.presentation.sizes.is_some(), "[ ]", "Smaller or larger board"),
        (scrolls, "+ − 0, wheel", "Zoom, and back"),
        (scrolls, "Ctrl + arrows", "Look around (or right drag)"),
        (true, "F2, F3", "Inspect cells, step through moves"),
        (true, "F4, F6", "Edit the level, save the game as a test"),
    ];
    optional.into_iter().filter(|&(applies, ..)| applies).map(|(_, key, does)| owned((key, does)))
}

pub(super) fn key_name(key: char) -> String {
    if key == ' ' { "Space".to_owned() } else { key.to_uppercase().to_string() }
}

fn owned((key, does): (&str, &str)) -> (String, String) {
    (key.to_owned(), does.to_owned())
}

/// The tiles that picture a goal, bottom first.
pub(super) fn goal_tiles(rules: &Rules, goal: &Goal) -> Vec<Tile> {
    match goal {
        Goal::Collect { tiles, .. } | Goal::Clear { tiles, .. } => tiles.iter().take(1).collect(),
        _ if let Some(end) = goal.destination(rules) => vec![end.head],
        Goal::Together { every, has } if rules.kind(every.head).layer < rules.kind(has.head).layer => {
            vec![every.head, has.head]
        }
        Goal::Together { every, has } => vec![has.head, every.head],
        Goal::Reach { counter, .. } => Vec::from_iter(counter_tile(rules, *counter)),
        Goal::InOrder => Vec::new(),
    }
}

/// The tile that is picked up into a counter.
pub(super) fn counter_tile(rules: &Rules, counter: CounterId) -> Option<Tile> {
    rules.kinds().find(|(_, kind)| kind.picked_into == Some(counter)).map(|(tile, _)| tile)
}

/// Those with a label, apart from any that count something of which the level has none.
pub(crate) fn shown_counters(puzzle: &Puzzle, status: &Status) -> impl Iterator<Item = CounterId> {
    (0..status.counters.len()).filter(|&counter| {
        let is_in_play = counter_tile(&puzzle.rules, counter).is_none_or(|tile| puzzle.layout.count(tile) > 0);
        puzzle.rules.counters[counter].label.is_some() && (is_in_play || status.counters[counter] != 0)
    })
}

/// A level's par says nothing of a board that the player has had dealt in its place.
pub(crate) fn par(level: &Level) -> Option<u32> {
    level.par.filter(|_| level.overrides.size.is_none())
}
