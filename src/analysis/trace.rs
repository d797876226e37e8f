//! A move told beat by beat: what matched, what fired, which hook ran, and where each point came from.

use crate::engine::{Beat, BeatKind, Cause, CounterId, Event, Hit, Hook, Loss, Reason, Rules, Sound};
use crate::grid::{Pos, Tile};
use crate::source::{counted, one_line};

/// How many cells a line names.
const LISTED: usize = 16;

/// Events that are alike share a line.
#[derive(PartialEq)]
enum Topic {
    Falls,
    Enters(Tile),
    Appears(Tile),
    Goes(Tile),
    /// Gaps become cells, or the reverse.
    Shaped(bool),
    Becomes(Tile, Tile),
    Counts(CounterId, Reason),
    Alone(String),
}

struct Line {
    topic: Topic,
    cells: Vec<Pos>,
    total: i64,
}

impl Beat {
    /// Such as "wave 2".
    pub fn heading(&self) -> String {
        match self.kind {
            BeatKind::Move => "move".to_owned(),
            BeatKind::Wave(number) => format!("wave {number}"),
            BeatKind::Step => "fall".to_owned(),
            BeatKind::AfterMove => "after the move".to_owned(),
            BeatKind::Shuffle => "shuffle".to_owned(),
            BeatKind::Jump => "at once".to_owned(),
        }
    }

    /// What happened, a line for each thing, in order.
    pub fn explain(&self, rules: &Rules) -> Vec<String> {
        let mut lines: Vec<Line> = Vec::new();
        // Nothing joins a line from before a cause, which would then seem to follow its effect.
        let mut since_cause = 0;
        for event in &self.events {
            let (topic, at, by) = topic(event, self.kind, rules);
            if matches!(topic, Topic::Alone(_)) {
                since_cause = lines.len();
            }
            match lines[since_cause..].iter_mut().find(|line| line.topic == topic) {
                Some(line) => {
                    line.cells.extend(at);
                    line.total = line.total.saturating_add(by);
                }
                None => lines.push(Line { topic, cells: Vec::from_iter(at), total: by }),
            }
        }
        lines.iter().map(|line| one_line(&line.text(rules))).collect()
    }
}

fn topic(event: &Event, beat: BeatKind, rules: &Rules) -> (Topic, Option<Pos>, i64) {
    let alone = match event {
        &Event::Moved { to, .. } if beat == BeatKind::Step => return (Topic::Falls, Some(to), 0),
        &Event::Spawned { at, tile, entering: Some(_) } => return (Topic::Enters(tile), Some(at), 0),
        &Event::Spawned { at, tile, entering: None } => return (Topic::Appears(tile), Some(at), 0),
        &Event::Removed { at, tile } => return (Topic::Goes(tile), Some(at), 0),
        &Event::Changed { at, from, to } => return (Topic::Becomes(from, to), Some(at), 0),
        &Event::Counted { counter, by, at, reason } => return (Topic::Counts(counter, reason), at, by),
        &Event::Shaped { at, is_cell } => return (Topic::Shaped(is_cell), Some(at), 0),
        Event::Finale => "the level is won, and its finale begins".to_owned(),
        Event::MoveSpent => "a spare move is spent".to_owned(),
        Event::Lost(loss) => format!(
            "the game is lost: {}",
            match *loss {
                Loss::Moves => "the moves have run out".to_owned(),
                Loss::Time => "the time has run out".to_owned(),
                Loss::Stuck => "no action is legal".to_owned(),
                Loss::Countdown(tile) => format!("{} has counted down to 0", rules.name(tile)),
                Loss::Counter(counter) => format!("{} has come to its `lose_at`", rules.counters[counter].name),
                Loss::Script => "the script says so".to_owned(),
            }
        ),
        Event::BoardDone => "the goals of this board are met".to_owned(),
        Event::BoardBegins(number) => format!("board {} begins", number + 1),
        Event::Moved { from, to } => format!("{from} moves to {to}"),
        Event::Rearranged(moves) => match moves[..] {
            [(a, _), (b, _)] => format!("{a} and {b} change places"),
            _ => format!("tiles change places at {}", listed(&Vec::from_iter(moves.iter().map(|&(from, _)| from)))),
        },
        Event::Slid { cells, .. } => {
            format!(
                "{} moves as one to {}",
                listed(cells),
                listed(&Vec::from_iter(event.moves(rules).map(|(_, to)| to)))
            )
        }
        Event::Turned { cells, pivot, turns } => {
            format!("{} turns {} clockwise about {pivot}", listed(cells), counted(*turns, "step"))
        }
        Event::Posed { at, stance } => match Vec::from_iter(stance.phrases(rules.topology)).join(", ") {
            phrases if phrases.is_empty() => format!("the tile at {at} now has no joins, and faces as it began"),
            phrases => format!("the tile at {at} is now: {phrases}"),
        },
        Event::Merged { from, into, tile } => format!("{from} merges into {into}, making {}", rules.name(*tile)),
        Event::Numbered { at, number } => format!("the number at {at} is now {number}"),
        Event::Matched { pattern, tile, cells } => {
            let (pattern, tile) = (&rules.patterns[*pattern].name, rules.name(*tile));
            format!("pattern `{pattern}` matches {} {tile} at {}", cells.len(), listed(cells))
        }
        Event::Fired { at, tile, blast, cells } => {
            let who = tile.map_or("a booster or the script", |tile| rules.name(tile));
            format!("{who} fires {} from {at}, hitting {}", blast.written(), listed(cells))
        }
        Event::Withstood { at, tile } => format!("{} is hit at {at}, and lasts", rules.name(*tile)),
        Event::Gave { at, tile } => format!("{} is collected from {at}", rules.name(*tile)),
        Event::Unlocked { from, key, at } => format!("{} from {from} unlocks {at}", rules.name(*key)),
        Event::HitHookRan(Hit { at, tile, strike, .. }) => {
            let (kind, colour) = (rules.kind(*tile), strike.colours.into_iter().find_map(|it| rules.tile_of(it)));
            let cause = if strike.cause == Cause::Beside { "match beside it" } else { strike.cause.name() };
            let colour = colour.map(|tile| format!(" ({})", rules.name(tile))).unwrap_or_default();
            let function = kind.on_hit.as_deref().unwrap_or(Hook::Hit.name());
            format!("hook `{function}` runs for {} at {at}, hit by a {cause}{colour}", kind.name)
        }
        Event::HookRan(hook) => format!("hook `{}` runs", hook.name()),
        Event::Message(text) => format!("the script says \"{text}\""),
        Event::Sound(sound) => {
            let name = match *sound {
                Sound::Own(number) => rules.presentation.sounds.get(usize::from(number)).map(String::as_str),
                _ => sound.name(),
            };
            let name = name.unwrap_or_default();
            format!("the script plays the sound `{name}`")
        }
    };
    (Topic::Alone(alone), None, 0)
}

impl Line {
    fn text(&self, rules: &Rules) -> String {
        let cells = listed(&self.cells);
        match self.topic {
            Topic::Shaped(true) => format!("there are now cells at {cells}"),
            Topic::Shaped(false) => format!("there are now gaps at {cells}"),
            Topic::Falls => format!("tiles fall into {cells}"),
            Topic::Enters(tile) => format!("{} enters at {cells}", rules.name(tile)),
            Topic::Appears(tile) => format!("{} appears at {cells}", rules.name(tile)),
            Topic::Goes(tile) => format!("{} is removed at {cells}", rules.name(tile)),
            Topic::Becomes(from, to) => format!("{} becomes {} at {cells}", rules.name(from), rules.name(to)),
            Topic::Counts(counter, reason) => {
                let why = match reason {
                    Reason::Pattern(pattern) => format!("for the pattern `{}`", rules.patterns[pattern].name),
                    Reason::Tile(tile) => format!("for {} at {cells}", rules.name(tile)),
                    Reason::FullLine => "for full lines".to_owned(),
                    Reason::Drop => "for what was dropped".to_owned(),
                    Reason::Move => "for the move".to_owned(),
                    Reason::Tick => "for the time".to_owned(),
                    Reason::MovesLeft => "for the moves left".to_owned(),
                    Reason::Script => "from the script".to_owned(),
                };
                format!("{} {:+} {why}", rules.counters[counter].name, self.total)
            }
            Topic::Alone(ref text) => text.clone(),
        }
    }
}

/// Cells in reading order, each once, and not too many.
pub(crate) fn listed(cells: &[Pos]) -> String {
    let mut cells = cells.to_vec();
    cells.sort();
    cells.dedup();
    let shown = cells.iter().take(LISTED).map(Pos::to_string).collect::<Vec<_>>().join(" ");
    match cells.len() {
        0 => "no cell".to_owned(),
        count if count > LISTED => format!("{shown} and {} more", count - LISTED),
        _ => shown,
    }
}
