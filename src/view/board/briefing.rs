//! What a player is told about a level: its goals, limits and legend.

use super::Scene;
use super::emblem::Emblem;
use super::legend::LegendLine;
use crate::engine::{CounterId, Goal, Hook, Puzzle, Rules, SCORE, Use};
use crate::grid::Tile;
use crate::level::{Level, Par, Word, Words};
use crate::midend::Status;
use crate::source::{capitalised, one_line};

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
    pub par: Option<Par>,
    pub legend: Vec<LegendLine>,
}

pub(crate) struct GoalLine {
    pub text: String,
    pub emblem: Emblem,
}

impl GoalLine {
    fn new(text: String, tiles: impl IntoIterator<Item = Tile>, scene: &Scene) -> Self {
        let tiles = Vec::from_iter(tiles.into_iter().map(|tile| scene.art.of(tile).clone()));
        Self { text, emblem: if tiles.is_empty() { Emblem::Icon("target") } else { Emblem::Stack(tiles) } }
    }

    pub(super) fn of(goal: &Goal, scene: &Scene) -> Self {
        let rules = &scene.level.puzzle.rules;
        Self::new(goal_text(goal, rules, scene.level.words()), goal_tiles(rules, goal), scene)
    }

    /// What the level asks beyond the goals that can be counted.
    pub(super) fn in_words(scene: &Scene) -> Option<Self> {
        let picture = scene.level.puzzle.rules.presentation.goal.as_ref().and_then(|goal| goal.picture);
        Some(Self::new(goal_in_words(&scene.level)?, picture, scene))
    }
}

impl Briefing {
    pub fn of(scene: &Scene) -> Self {
        let (level, rules) = (&scene.level, &scene.level.puzzle.rules);
        let counted = level.puzzle.goals.iter().map(|goal| GoalLine::of(goal, scene));
        let seconds = |ticks: u64| rules.seconds_for(ticks).try_into().unwrap_or(u32::MAX);
        Self {
            title: level.title.clone(),
            intro: level.intro.clone(),
            description: description(level).to_owned(),
            goals: counted.chain(GoalLine::in_words(scene)).chain(more_boards(level)).collect(),
            moves: level.puzzle.limits.moves,
            seconds: level.puzzle.limits.ticks.map(seconds),
            stars: level.stars.clone(),
            par: par(level),
            legend: LegendLine::all_of(scene),
        }
    }
}

/// How to play: the game's own account, or else the script's.
pub(crate) fn description(level: &Level) -> &str {
    let own = Some(level.words().get(Word::HowToPlayText)).filter(|text| !text.is_empty());
    own.unwrap_or(&level.puzzle.rules.presentation.description)
}

pub(crate) fn goal_text(goal: &Goal, rules: &Rules, words: &Words) -> String {
    let name = |name: &str, n: Option<i64>| words.script(name, n).replace('_', " ");
    let counted = |word, what: &str, n: i64| words.count_and_fill(word, n, &[("name", &name(what, Some(n)))]);
    match goal {
        &Goal::Reach { counter: SCORE, target } => words.count(Word::GoalScore, target),
        &Goal::Reach { counter, target } => counted(Word::GoalCounter, &rules.counters[counter].name, target),
        Goal::Collect { name, target, .. } => counted(Word::GoalCollect, name, *target),
        Goal::Clear { name: what, .. } => words.fill(Word::GoalClear, &[("name", &name(what, None))]),
        Goal::Spread { floor, .. } => words.fill(Word::GoalSpread, &[("name", &name(&floor.name, None))]),
        Goal::Own(own) => one_line(words.script(&own.label, None)),
        _ if let Some(end) = goal.destination(rules) => {
            words.fill(Word::GoalReach, &[("name", &name(&end.name, Some(1)))])
        }
        Goal::Together { every, has } => {
            words.fill(Word::GoalCover, &[("name", &name(&has.name, Some(1))), ("place", &name(&every.name, Some(1)))])
        }
        Goal::InOrder => words.get(Word::GoalOrder).to_owned(),
        Goal::Solve(_) => words.get(Word::GoalSolve).to_owned(),
        Goal::Arrive { piece, .. } => words.fill(Word::GoalArrive, &[("name", &name(&piece.name, Some(1)))]),
        Goal::Joined { source } => words.fill(Word::GoalJoin, &[("name", &name(&source.name, Some(1)))]),
    }
}

/// A counter's label, or else its name.
pub(crate) fn counter_label(counter: CounterId, rules: &Rules, words: &Words) -> String {
    match (&rules.counters[counter].label, &rules.counters[counter].name) {
        (label, _) if counter == SCORE && label.as_ref().is_none_or(|it| it == "Score") => {
            words.get(Word::Score).to_owned()
        }
        (Some(label), _) => words.script(label, None).to_owned(),
        (None, name) => capitalised(words.script(name, None)),
    }
}

/// The script's own words for what `is_won` asks. Without them, the first sentence of how to play stands for that.
pub(crate) fn goal_in_words(level: &Level) -> Option<String> {
    let (puzzle, words) = (&level.puzzle, level.words());
    if let Some(goal) = &puzzle.rules.presentation.goal {
        return Some(one_line(words.script(&goal.text, None)));
    }
    if !puzzle.goals.is_empty() {
        return None;
    }
    if !puzzle.rules.hooks.has(Hook::IsWon) && !puzzle.rules.hook_uses.has(Use::Win) {
        return puzzle.rules.counters[SCORE].label.is_some().then(|| words.get(Word::GoalHighScore).to_owned());
    }
    let sentence = description(level).lines().next()?.split(". ").next()?.split('。').next()?;
    Some(capitalised(sentence.trim_end_matches('.')))
}

fn more_boards(level: &Level) -> Option<GoalLine> {
    let more = level.puzzle.board_count() as i64 - 1;
    (more > 0).then(|| GoalLine { text: level.words().count(Word::MoreBoards, more), emblem: Emblem::Icon("grid") })
}

/// Such as "2 of 3", in a level of several boards.
pub(crate) fn board_text(level: &Level, status: &Status) -> Option<String> {
    let (count, words) = (level.puzzle.board_count() as i64, level.words());
    (count > 1)
        .then(|| words.count_and_fill(Word::BoardOf, status.board as i64 + 1, &[("count", &words.number(count))]))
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
        Goal::Arrive { piece: family, .. } | Goal::Joined { source: family } | Goal::Spread { floor: family, .. } => {
            vec![family.head]
        }
        Goal::Own(own) => Vec::from_iter(own.picture),
        Goal::InOrder | Goal::Solve(_) => Vec::new(),
    }
}

/// The tile that is picked up into a counter, or adds to it.
pub(super) fn counter_tile(rules: &Rules, counter: CounterId) -> Option<Tile> {
    rules.kinds().find(|(_, kind)| kind.picked_into.or(kind.adds_to) == Some(counter)).map(|(tile, _)| tile)
}

/// Those with a label, apart from any that count something of which the level has none.
pub(crate) fn shown_counters(puzzle: &Puzzle, status: &Status) -> impl Iterator<Item = CounterId> {
    (0..status.counters.len()).filter(|&counter| {
        let is_in_play = counter_tile(&puzzle.rules, counter).is_none_or(|tile| puzzle.layout.count(tile) > 0);
        puzzle.rules.counters[counter].label.is_some() && (is_in_play || status.counters[counter] != 0)
    })
}

/// A level's par says nothing of a board that the player has had dealt in its place.
pub(crate) fn par(level: &Level) -> Option<Par> {
    level.par.filter(|_| level.overrides.size.is_none())
}
