//! The screen of a game: its title, sidebar and footer round the board, and the help.

use super::board::{board_rows, sign, texts_at};
use super::game::TextGame;
use super::screen::{Row, Span, wrapped};
use super::terrain;
use crate::analysis::explain;
use crate::analysis::solve::Hint;
use crate::engine::{Action, GravityChange, Outcome, Tray};
use crate::grid::{Board, Dir, Grid, Pos, Tile};
use crate::level::{Level, Word};
use crate::logic::Spot;
use crate::source::{capitalised, one_line};
use crate::view::advice::{advice, arrow};
use crate::view::board::{
    Source, Tool, board_text, counter_label, description, game_keys, goal_in_words, goal_text, par, shown_counters,
};
use crate::view::{Colour, minutes, theme};

/// In characters.
const SIDEBAR: usize = 30;
/// In rows, with room for the intro so that the board keeps its size when that goes.
const FOOTER: usize = 5;

pub(super) fn page(game: &TextGame, (width, height): (usize, usize)) -> Vec<Row> {
    let level = game.level();
    let notices = game.notices.texts().flat_map(|text| wrapped(text, width.saturating_sub(2)));
    let mut footer: Vec<Row> =
        notices.take(height / 3).map(|line| vec![Span::inked(format!(" {line}"), theme::GOLD)]).collect();
    let intro =
        level.intro.iter().filter(|_| game.status.moves == 0).flat_map(|text| wrapped(text, width.saturating_sub(2)));
    footer.extend(intro.take(2).map(|line| vec![Span::plain(format!(" {line}"))]));
    footer.push(verdict(game));
    let keys = match &level.puzzle.rules {
        rules if rules.keypad().is_some() => Word::TerminalKeypadKeys,
        rules if rules.blank().or(rules.flag()).is_some() => Word::TerminalMarkKeys,
        _ => Word::TerminalKeys,
    };
    footer.push(vec![Span::plain(format!(" {}", level.words().get(keys)))]);

    let room = (width.saturating_sub(SIDEBAR + 3), height.saturating_sub(2 + FOOTER.max(footer.len() + 1)));
    let (board, sidebar) = (board_rows(game, room), sidebar(game));
    let board_width = board.first().map_or(0, |row| row.iter().map(|span| span.text.chars().count()).sum());
    let mut rows = vec![vec![Span::inked(format!(" {}", level.title), theme::GOLD).bold()], Row::new()];
    for y in 0..board.len().max(sidebar.len().min(room.1)) {
        let cells = board.get(y).cloned().unwrap_or_else(|| vec![Span::plain(" ".repeat(board_width))]);
        rows.push(
            [vec![Span::plain(" ")], cells, vec![Span::plain("  ")], sidebar.get(y).cloned().unwrap_or_default()]
                .concat(),
        );
    }
    rows.push(Row::new());
    rows.extend(footer);
    rows
}

pub(super) fn help(level: &Level, (width, _): (usize, usize)) -> Vec<Row> {
    let mut rows = vec![
        vec![
            Span::inked(
                format!(" {}", level.words().fill(Word::TerminalPaused, &[("title", &level.title)])),
                theme::GOLD,
            )
            .bold(),
        ],
        Row::new(),
    ];
    for text in level.intro.as_deref().into_iter().chain([description(level)]) {
        rows.extend(
            wrapped(text, width.saturating_sub(2).min(90))
                .into_iter()
                .map(|line| vec![Span::plain(format!(" {line}"))]),
        );
    }
    rows.push(Row::new());
    for (keys, does) in game_keys(level) {
        rows.push(vec![Span::plain(format!(" {keys:<16} ")).bold(), Span::plain(does)]);
    }
    rows.extend([Row::new(), vec![Span::plain(format!(" {}", level.words().get(Word::TerminalAnyKey)))]]);
    rows
}

fn verdict(game: &TextGame) -> Row {
    let stars = "★".repeat(game.status.stars.into());
    let line = |word, blanks: &[(&str, &str)]| format!(" {}", game.level().words().fill(word, blanks));
    vec![match (game.status.outcome, &game.hint) {
        (Outcome::Won, _) => Span::inked(line(Word::TerminalWon, &[("stars", &stars)]), theme::GOOD).bold(),
        (Outcome::Lost, _) => Span::inked(
            line(Word::TerminalLost, &[("why", game.notices.loss.as_deref().unwrap_or_default())]),
            theme::BAD,
        )
        .bold(),
        // Its sentence says what to write, and the brackets where.
        (_, Some(Hint { action: Action::Write(..), why: Some(_), .. })) => Span::default(),
        (_, Some(hint)) => {
            let action = advice(&hint.action, &game.level().puzzle.rules, None, game.level().words());
            Span::inked(line(Word::TerminalHint, &[("action", &action)]), theme::GOLD)
        }
        _ if game.is_thinking() => Span::plain(line(Word::TerminalThinking, &[])),
        _ => Span::default(),
    }]
}

fn sidebar(game: &TextGame) -> Vec<Row> {
    let (level, status) = (game.level(), &game.status);
    let (puzzle, rules) = (status.in_play(level), &level.puzzle.rules);
    let words = level.words();
    let fact = |word, value: String| (words.get(word).to_owned(), value);
    let mut facts = vec![match puzzle.limits.moves {
        Some(limit) => fact(Word::MovesLeft, limit.saturating_sub(status.moves).to_string()),
        None => fact(Word::Moves, status.moves.to_string()),
    }];
    facts.extend(board_text(level, status).map(|text| fact(Word::Board, text)));
    facts.extend(par(level).map(|par| fact(par.words().0, par.moves.to_string())));
    facts.extend(status.seconds_left(level).map(|seconds| fact(Word::Time, minutes(seconds))));
    if rules.changing_gravity.is_some_and(|gravity| gravity.change == GravityChange::Turns) {
        let way = puzzle.layout.indices().find_map(|at| puzzle.terrain.gravity(at));
        facts.extend(way.map(|way| fact(Word::TerminalFall, arrow(way).into())));
    }
    for counter in shown_counters(puzzle, status) {
        facts.push((counter_label(counter, rules, words), words.number(status.counters[counter])));
    }
    facts.extend(status.next.map(|tile| fact(Word::NextTile, words.script(rules.name(tile), Some(1)).to_owned())));
    facts.extend(status.undos_left.map(|left| fact(Word::Undo, left.to_string())));
    facts.extend(status.hints_left.map(|left| fact(Word::Hint, left.to_string())));
    for (number, booster) in rules.inputs.boosters.iter().enumerate().filter(|&(number, _)| puzzle.boosters[number] > 0)
    {
        let (left, is_in_hand) = (status.boosters[number], game.gestures.booster == Some(number));
        let value = if is_in_hand { words.count(Word::TerminalInHand, left) } else { left.to_string() };
        facts.push((words.script(&booster.name, Some(1)).to_owned(), value));
    }
    let mut rows: Vec<Row> = facts
        .into_iter()
        .map(|(name, value)| vec![Span::plain(format!("{name:<12} ")), Span::plain(value).bold()])
        .collect();
    rows.push(Row::new());
    rules.inputs.trays.iter().for_each(|tray| rows.extend(tray_rows(game, tray)));
    for (goal, &left) in puzzle.goals.iter().zip(&status.goals) {
        let progress = if goal.is_arrival(rules) && status.outcome != Outcome::Won {
            Span::default()
        } else if left == 0 {
            Span::inked(words.get(Word::TerminalDone), theme::GOOD)
        } else {
            Span::plain(words.count(Word::StillToDo, left))
        };
        rows.push(vec![Span::plain(format!("{}: ", goal_text(goal, rules, words))), progress.bold()]);
    }
    rows.extend(
        goal_in_words(level).iter().flat_map(|text| wrapped(text, SIDEBAR)).map(|line| vec![Span::plain(line)]),
    );
    rows.extend(terrain::key(puzzle, words).map(|key| vec![Span::inked(key, theme::TEXT_DIM)]));
    if game.gestures.shows_cursor {
        let (at, cell) = (game.gestures.cursor, game.board().at(game.gestures.cursor));
        let names: Vec<&str> = cell.tiles().map(|tile| words.script(rules.name(tile), Some(1))).collect();
        let number = if cell.number == 0 { String::new() } else { format!(" ({})", cell.number) };
        rows.extend([Row::new(), vec![Span::plain(format!("{at}: {}{number}", names.join(", ")))]]);
        rows.extend(texts_at(game, at).map(|(_, value)| vec![Span::plain(one_line(&value.to_string()))]));
        let clues = puzzle
            .clues
            .written
            .iter()
            .filter(|(spot, _)| !matches!(spot, Spot::Side(..)) && spot.cells(puzzle.grid()).contains(&at));
        rows.extend(clues.map(|(spot, clue)| vec![Span::plain(format!("{} {spot}", clue.text))]));
        rows.extend(game.gestures.is_pencilling.then(|| vec![Span::inked(words.get(Word::Pencil), theme::GOLD)]));
        // The window has signs for these.
        let flow = game.board().find(at).and_then(|at| puzzle.terrain.gravity(at)).filter(|&dir| dir != Dir::Down);
        rows.extend(flow.map(|dir| vec![Span::plain(format!("Tiles here fall {}", dir.name()))]));
        let fixtures = game.board().find(at).map(|at| explain::fixtures(puzzle, at)).unwrap_or_default();
        rows.extend(fixtures.iter().map(|fixture| vec![Span::plain(capitalised(fixture))]));
    }
    rows
}

/// Its pieces side by side, each under its key.
fn tray_rows(game: &TextGame, tray: &Tray) -> Vec<Row> {
    let (level, rules) = (game.level(), &game.level().puzzle.rules);
    let boards = Vec::from_iter(
        game.status.slots[tray.slots.clone()].iter().map(|slot| slot.as_ref().map(|body| body.laid_out(rules).0)),
    );
    let side = |board: &Option<Board>, part: fn(Grid) -> i32| board.as_ref().map_or(1, |board| part(board.grid()));
    let heading = |(slot, board): (usize, &Option<Board>)| {
        let key = game.gestures.key_of(Tool::Slot(slot));
        let is_held = game.gestures.held().is_some_and(|held| held.source == Source::Slot(slot));
        let text = key.map(|key| if is_held { format!("<{key}>") } else { key.to_string() }).unwrap_or_default();
        Span::inked(format!("{text:<0$}", 2 * side(board, |grid| grid.width) as usize + 2), theme::GOLD)
    };
    let line = |y: i32| {
        let cells = |board: &Option<Board>| {
            let cell = |x| board.as_ref().and_then(|board| board.at(Pos::new(x, y)).piece.tile());
            let span = |tile: Tile| Span {
                ground: Some(game.art.of(tile).colour),
                ..Span::inked(format!("{:2.2}", sign(game.level(), tile)), Colour::BLACK)
            };
            Vec::from_iter((0..=side(board, |grid| grid.width)).map(|x| cell(x).map_or(Span::plain("  "), span)))
        };
        boards.iter().flat_map(cells).collect()
    };
    let name = level.words().script(tray.label.as_ref().unwrap_or(&tray.name), None);
    let head = [vec![Span::plain(capitalised(name))], tray.slots.clone().zip(&boards).map(heading).collect()];
    let height = boards.iter().map(|board| side(board, |grid| grid.height)).max().unwrap_or(0);
    head.into_iter().chain((0..height).map(line)).chain([Row::new()]).collect()
}
