//! A game as rows of text.

use std::ops::Range;

use super::game::TextGame;
use super::screen::{Row, Span, wrapped};
use crate::analysis::explain;
use crate::engine::{Blast, Line, Outcome, Slot};
use crate::grid::{Dir, Layer, Pos, Tile, Topology};
use crate::level::{Level, Word};
use crate::source::capitalised;
use crate::view::board::{Hand, counter_label, description, game_keys, goal_text, par, shown_counters};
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
    footer.push(vec![Span::plain(format!(" {}", level.words().get(Word::TerminalKeys)))]);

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
        (Outcome::Lost, _) => Span::inked(line(Word::TerminalLost, &[]), theme::BAD).bold(),
        (_, Some(hint)) => Span::inked(line(Word::TerminalHint, &[("action", &hint.action.to_string())]), theme::GOLD),
        _ if game.is_thinking() => Span::plain(line(Word::TerminalThinking, &[])),
        _ => Span::default(),
    }]
}

fn sidebar(game: &TextGame) -> Vec<Row> {
    let (level, status) = (game.level(), &game.status);
    let (puzzle, rules) = (&level.puzzle, &level.puzzle.rules);
    let words = level.words();
    let fact = |word, value: String| (words.get(word).to_owned(), value);
    let mut facts = vec![match puzzle.limits.moves {
        Some(limit) => fact(Word::MovesLeft, limit.saturating_sub(status.moves).to_string()),
        None => fact(Word::Moves, status.moves.to_string()),
    }];
    facts.extend(par(level).map(|par| fact(Word::Par, par.to_string())));
    facts.extend(status.seconds_left(level).map(|seconds| fact(Word::Time, minutes(seconds))));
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
    for (goal, &left) in puzzle.goals.iter().zip(&status.goals) {
        let progress = if left == 0 {
            Span::inked(words.get(Word::TerminalDone), theme::GOOD)
        } else {
            Span::plain(words.count(Word::TerminalToGo, left))
        };
        rows.push(vec![Span::plain(format!("{}: ", goal_text(goal, rules, words))), progress.bold()]);
    }
    if game.gestures.shows_cursor {
        let (at, cell) = (game.gestures.cursor, game.board().at(game.gestures.cursor));
        let names: Vec<&str> = cell.tiles().map(|tile| words.script(rules.name(tile), Some(1))).collect();
        let number = if cell.number == 0 { String::new() } else { format!(" ({})", cell.number) };
        rows.extend([Row::new(), vec![Span::plain(format!("{at}: {}{number}", names.join(", ")))]]);
        // The window has signs for these.
        let flow = game.board().find(at).and_then(|at| puzzle.terrain.gravity(at)).filter(|&dir| dir != Dir::Down);
        rows.extend(flow.map(|dir| vec![Span::plain(format!("Tiles here fall {}", dir.name()))]));
        let fixtures = game.board().find(at).map(|at| explain::fixtures(puzzle, at)).unwrap_or_default();
        rows.extend(fixtures.iter().map(|fixture| vec![Span::plain(capitalised(fixture))]));
    }
    rows
}

/// As much of the board as fits in so many columns and rows of text, round the walker or the cursor.
fn board_rows(game: &TextGame, (width, height): (usize, usize)) -> Vec<Row> {
    let (level, grid) = (game.level(), game.board().grid());
    let labels = level.puzzle.rules.kinds().filter(|&(tile, _)| game.board().count(tile) > 0);
    let inner =
        labels.filter_map(|(_, kind)| Some(kind.look.label.as_ref()?.chars().count())).max().unwrap_or(0).clamp(2, 6);
    // A hexagon takes two lines, so that odd columns can sit one lower.
    let lines = if grid.topology == Topology::Hex { 2 } else { 1 };
    let walker = game.board().walker().filter(|_| !game.gestures.shows_cursor);
    let focus = walker.map_or(game.gestures.cursor, |at| grid.pos(at));
    let (most_columns, most_rows) = level.view.unwrap_or((grid.width, grid.height));
    let columns = window(focus.x, most_columns.min((width / (inner + 2)) as i32), grid.width);
    let rows = window(focus.y, most_rows.min((height.saturating_sub(lines - 1) / lines) as i32), grid.height);
    let (lines, blank) = (lines as i32, || Span::plain(" ".repeat(inner + 2)));
    let hinted = game.hint.as_ref().map(|hint| hint.action.cells(game.board())).unwrap_or_default();
    let line = |line: i32| -> Row {
        let piece = |x: i32| {
            let line = line - (lines - 1) * (x & 1);
            let at = Pos::new(x, line.div_euclid(lines));
            match game.board().find(at).filter(|_| rows.contains(&at.y)) {
                Some(_) if line % lines == 0 => cell(game, at, inner, hinted.contains(&at)),
                Some(_) => vec![Span { ground: Some(ground(game, at)), ..blank() }],
                None => vec![blank()],
            }
        };
        columns.clone().flat_map(piece).collect()
    };
    (rows.start * lines..rows.end * lines + lines - 1).map(line).collect()
}

fn window(focus: i32, room: i32, side: i32) -> Range<i32> {
    let length = room.clamp(1, side);
    let start = (focus - length / 2).clamp(0, side - length);
    start..start + length
}

fn ground(game: &TextGame, at: Pos) -> Colour {
    let (cell, art) = (game.board().at(at), &game.art);
    let filling = cell.piece.tile().filter(|&tile| game.level().puzzle.rules.kind(tile).fixed).or(cell.floor);
    filling.map_or(theme::CELLS[((at.x + at.y) & 1) as usize], |tile| art.of(tile).colour.darker(0.35))
}

/// A cell's sign between two brackets, which show the cursor, what is in hand, a hint or a cover.
fn cell(game: &TextGame, at: Pos, inner: usize, is_hinted: bool) -> Row {
    let (gestures, rules) = (&game.gestures, &game.level().puzzle.rules);
    let shift = gestures.shifted().filter(|&(line, _)| line.has(at));
    let cell = game.board().at(at);
    let main = shift.map_or(cell, |(line, by)| game.board().at(shifted_from(game, at, line, by as i32))).piece.tile();
    let is_held = match &gestures.hand {
        &Hand::Tile(held) | &Hand::Line(held, None) => held == at,
        Hand::Path(path) => path.contains(&at),
        Hand::Line(..) | Hand::Empty => shift.is_some(),
    };
    let has_cursor = gestures.cursor == at || gestures.is_wide() && gestures.cursor.towards(Dir::Right) == at;
    let ([left, right], bracket) = match cell.cover {
        _ if is_held => (['<', '>'], theme::GOLD),
        _ if has_cursor && (gestures.shows_cursor || !gestures.arrows_go()) => (['[', ']'], theme::FOCUS),
        _ if is_hinted => (['(', ')'], theme::GOLD),
        Some(cover) => (['#', '#'], game.art.glow(cover)),
        None => ([' ', ' '], theme::TEXT),
    };
    let shown = main.or(cell.floor);
    let sign = match shown {
        Some(tile) if cell.number == 0 => sign(game, tile),
        Some(tile) => format!("{:.1}{}", sign(game, tile), cell.number),
        None if cell.number == 0 => String::new(),
        None => cell.number.to_string(),
    };
    let ground = ground(game, at);
    let ink = shown.map_or(theme::TEXT, |tile| match rules.kind(tile).layer {
        Layer::Floor => ground.lighter(0.45),
        _ => game.art.glow(tile).lighter(if cell.floor.is_some() { 0.6 } else { 0.1 }),
    });
    let span = |text: String, ink: Colour| Span { ground: Some(ground), ..Span::inked(text, ink).bold() };
    vec![span(left.into(), bracket), span(format!("{sign:^inner$.inner$}"), ink), span(right.into(), bracket)]
}

/// The cell whose tile is seen at `at` while its line is moved.
fn shifted_from(game: &TextGame, at: Pos, line: Line, by: i32) -> Pos {
    let cells = line.cells(game.board());
    let place = cells.iter().position(|&cell| cell == at).unwrap_or(0) as i32;
    cells[(place - by).rem_euclid(cells.len() as i32) as usize]
}

/// What stands for a tile: its label, or its character on a map, or else its initials. A special
/// has its colour's sign and then one for its blast.
fn sign(game: &TextGame, tile: Tile) -> String {
    let (level, kind) = (game.level(), game.level().puzzle.rules.kind(tile));
    let plain = level.puzzle.rules.tile_of(kind.colour).filter(|&plain| plain != tile);
    let key = || {
        let is_topmost = |(_, slot): &&(char, Slot)| slot.cell.tiles().last() == Some(tile);
        kind.key
            .or_else(|| level.legend.entries.iter().find(is_topmost).map(|&(key, _)| key))
            .filter(char::is_ascii_graphic)
    };
    match (&kind.look.label, plain, &kind.blast) {
        (Some(label), ..) => label.clone(),
        (_, Some(plain), Some(Blast::Lines { across: true, down: false, .. })) => format!("{:.1}=", sign(game, plain)),
        (_, Some(plain), Some(Blast::Lines { across: false, .. })) => format!("{:.1}|", sign(game, plain)),
        (_, Some(plain), Some(Blast::Seek(_))) => format!("{:.1}>", sign(game, plain)),
        (_, Some(plain), _) => format!("{:.1}+", sign(game, plain)),
        _ if let Some(layers) = kind.form().filter(|form| form.parse::<u8>().is_ok()) => {
            format!("{:.1}{layers}", kind.name)
        }
        _ => key().map_or_else(|| format!("{:.2}", kind.name), String::from),
    }
}
