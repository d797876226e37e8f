//! A game as rows of text.

use std::collections::BTreeMap;
use std::ops::Range;

use super::clues::{self, Margins};
use super::game::TextGame;
use super::screen::{Row, Span, wrapped};
use super::terrain;
use crate::analysis::explain;
use crate::analysis::solve::Hint;
use crate::engine::{Action, Blast, CellText, GravityChange, Line, Outcome, Slot, Tray, Value};
use crate::grid::{Board, Cell, Dir, Grid, Joins, Layer, Pos, Tile, Topology};
use crate::level::{Level, Word};
use crate::logic::Spot;
use crate::source::{capitalised, one_line};
use crate::view::advice::{advice, arrow};
use crate::view::board::{
    Hand, Held, Source, Tool, board_text, counter_label, description, game_keys, goal_in_words, goal_text, par,
    shown_counters,
};
use crate::view::{Colour, minutes, theme};

/// In characters.
const SIDEBAR: usize = 30;
/// In rows, with room for the intro so that the board keeps its size when that goes.
const FOOTER: usize = 5;
const WATER: Colour = Colour::hex(0x125a9c);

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
        let key = game.gestures.tools.iter().find(|&&(tool, _)| tool == Tool::Slot(slot)).and_then(|&(_, key)| key);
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

fn texts_at(game: &TextGame, at: Pos) -> impl Iterator<Item = (&CellText, &Value)> {
    let texts = game.level().puzzle.rules.presentation.cell_texts.iter();
    texts.filter_map(move |text| Some((text, game.status.values.get((text.value, game.board().find(at)?))?)))
}

/// As much of the board as fits in so many columns and rows of text, round the walker or the cursor.
fn board_rows(game: &TextGame, (width, height): (usize, usize)) -> Vec<Row> {
    let (level, grid) = (game.level(), game.board().grid());
    let labels = level.puzzle.rules.kinds().filter(|&(tile, _)| game.board().count(tile) > 0);
    let labels = labels.filter_map(|(_, kind)| kind.look.label.as_ref());
    let clues =
        level.puzzle.clues.written.iter().filter(|(spot, _)| matches!(spot, Spot::Cell(_))).map(|(_, clue)| &clue.text);
    let narrowest = if level.puzzle.rules.constraints.is_some() { 1 } else { 2 };
    let inner = labels.chain(clues).map(|text| text.chars().count()).max().unwrap_or(0).clamp(narrowest, 6);
    let margins = Margins::new(game, inner + 2);
    // A hexagon takes two lines, so that odd columns can sit one lower.
    let lines = if grid.topology == Topology::Hex { 2 } else { 1 };
    let walker = game.board().walker().filter(|_| !game.gestures.shows_cursor);
    let focus = walker.map_or(game.gestures.cursor, |at| grid.pos(at));
    let (most_columns, most_rows) = level.view.unwrap_or((grid.width, grid.height));
    let (across, down) =
        if lines == 1 { margins.fitting((width, height)) } else { (width / (inner + 2), height.saturating_sub(1) / 2) };
    let columns = window(focus.x, most_columns.min(across as i32), grid.width);
    let rows = window(focus.y, most_rows.min(down as i32), grid.height);
    let blank = || Span::plain(" ".repeat(inner + 2));
    let hinted = game.hint.as_ref().map_or(Vec::new(), |Hint { action, .. }| {
        let held = Held::for_action(game.status.in_play(level), game.board(), &game.status.slots, action);
        held.map_or_else(
            || action.cells(game.board()),
            |held| [held.landing_cells(game.status.in_play(level), game.board()), held.cells].concat(),
        )
    });
    let rewards = BTreeMap::from_iter(game.status.in_play(level).rewards(game.board()));
    let upper = |at: Pos| match game.board().find(at) {
        Some(index) => cell(game, at, inner, hinted.contains(&at), rewards.get(&index).copied()),
        None => vec![blank()],
    };
    if lines == 1 {
        return margins.frame(&columns, rows, upper);
    }
    let line = |line: i32| -> Row {
        let piece = |x: i32| {
            let line = line - (x & 1);
            match Pos::new(x, line.div_euclid(lines)) {
                at if !rows.contains(&at.y) => vec![blank()],
                at if line % lines == 0 => upper(at),
                at => vec![Span { ground: game.board().find(at).map(|_| ground(game, at)), ..blank() }],
            }
        };
        columns.clone().flat_map(piece).collect()
    };
    (rows.start * lines..=rows.end * lines).map(line).collect()
}

fn window(focus: i32, room: i32, side: i32) -> Range<i32> {
    let length = room.clamp(1, side);
    let start = (focus - length / 2).clamp(0, side - length);
    start..start + length
}

fn ground(game: &TextGame, at: Pos) -> Colour {
    let (cell, art) = (game.board().at(at), &game.art);
    let filling = cell.piece.tile().filter(|&tile| game.level().puzzle.rules.kind(tile).fixed).or(cell.floor);
    let ground = filling.map_or(theme::CELLS[((at.x + at.y) & 1) as usize], |tile| art.of(tile).colour.darker(0.35));
    let is_wet = at.y >= game.board().grid().height - game.status.in_play(game.level()).terrain.depth;
    let ground = if is_wet { ground.mix(WATER, 0.55) } else { ground };
    let shown = shown_at(game, at);
    let kind = game.level().puzzle.rules.main_kind(shown).filter(|kind| kind.is_outlined() && !kind.has_ends);
    let of_piece = kind
        .zip(shown.piece.tile())
        .map(|(kind, tile)| kind.look.tint_for(shown.stance.letter).map_or(art.of(tile).colour, Colour::rgb));
    let is_lit =
        game.status.outlined.contains(&at) || game.preview.cleared.contains(&at) || game.preview.changed.contains(&at);
    let ground = of_piece.map_or(ground, |colour| colour.darker(0.3)).lighter(if is_lit { 0.25 } else { 0.0 });
    let (review, evidence) = (&game.status.review, game.hint.as_ref().map(|hint| &hint.evidence));
    match evidence {
        _ if review.culprits.contains(&at) => ground.mix(theme::BAD, 0.6),
        Some(evidence) if evidence.sources.contains(&at) || evidence.clues.contains(&Spot::Cell(at)) => {
            ground.mix(theme::ACCENT, 0.6)
        }
        Some(evidence) if evidence.cells.contains(&at) => ground.mix(theme::GOLD, 0.25),
        _ if review.spoilt.contains(&at) => ground.mix(theme::BAD, 0.3),
        _ => ground,
    }
}

/// The main tile that is seen in a cell, with what is in hand where the hand has it.
fn shown_at(game: &TextGame, at: Pos) -> Cell {
    let Some((held, place)) =
        game.gestures.held().filter(|held| !held.is_scripted()).and_then(|held| Some((held, held.place?)))
    else {
        let shift = game.gestures.shifted().filter(|&(line, _)| line.has(at));
        return game.board().at(shift.map_or(at, |(line, by)| shifted_from(game, at, line, by as i32)));
    };
    let brought = held.cells_at(place).zip(held.body.cells()).find(|&(own, _)| own == at).map(|(_, &(_, cell))| cell);
    brought.unwrap_or(if held.cells.contains(&at) { Cell::EMPTY } else { game.board().at(at) })
}

/// A cell's sign between two brackets, which show the cursor, what is in hand, a hint or a cover.
fn cell(game: &TextGame, at: Pos, inner: usize, is_hinted: bool, reward: Option<Tile>) -> Row {
    let (gestures, rules) = (&game.gestures, &game.level().puzzle.rules);
    let shift = gestures.shifted().filter(|&(line, _)| line.has(at));
    let cell = game.board().at(at);
    let seen = shown_at(game, at);
    let main = seen.piece.tile();
    let is_held = match &gestures.hand {
        &Hand::Tile(held) | &Hand::Line(held, None) => held == at,
        Hand::Path(cells) | Hand::Stroke(cells, _) => cells.contains(&at),
        Hand::Piece(held) => match held.place.filter(|_| !held.is_scripted()) {
            Some(place) => held.cells_at(place).any(|own| own == at),
            None => held.cells.contains(&at),
        },
        Hand::Line(..) | Hand::Empty => shift.is_some(),
    };
    let has_cursor = gestures.cursor == at || gestures.is_wide() && gestures.cursor.towards(Dir::Right) == at;
    let ([left, right], bracket) = match cell.cover {
        _ if is_held => (['<', '>'], theme::GOLD),
        _ if has_cursor && is_hinted && rules.constraints.is_some() => (['{', '}'], theme::GOLD),
        _ if has_cursor && (gestures.shows_cursor || !gestures.arrows_go()) => (['[', ']'], theme::FOCUS),
        _ if is_hinted => (['(', ')'], theme::GOLD),
        None if game.status.review.culprits.contains(&at) => (['!', '!'], theme::TEXT),
        Some(cover) => (['#', '#'], game.art.glow(cover)),
        None => ([' ', ' '], theme::TEXT),
    };
    let shown = main.or(cell.floor);
    let text = texts_at(game, at).min_by_key(|(text, _)| text.is_marks);
    let pipe = rules.main_kind(seen).filter(|kind| kind.has_ends && rules.topology == Topology::Square);
    let is_answered = main.is_some_and(|tile| rules.is_players_own(tile));
    let clue = game.level().puzzle.clues.written.get(&Spot::Cell(at)).filter(|_| !is_answered);
    let sign = match shown {
        _ if let Some(clue) = clue.filter(|_| main.is_none() && rules.keypad().is_some()) => clues::raised(&clue.text),
        _ if let Some(clue) = clue => clue.text.clone(),
        _ if text.is_some_and(|(text, _)| text.is_marks) => "…".to_owned(),
        _ if let Some((_, value)) = text => one_line(&value.to_string()),
        Some(_) if let Some(kind) = pipe => {
            let glyph =
                Joins::GLYPHS[usize::from(!kind.look.sprites.is_empty())][usize::from(seen.stance.joins.bits())];
            format!("{glyph}{}", if seen.stance.joins.has(0) { "─".repeat(inner - 1) } else { " ".repeat(inner - 1) })
        }
        Some(tile) if rules.kind(tile).is_large_blocker() && rules.hits_left(tile) > 1 => sign(game.level(), tile),
        Some(tile) if let Some(reward) = reward => {
            format!("{:.1}{}", sign(game.level(), tile), blast_sign(rules.kind(reward).blast.as_ref()))
        }
        Some(_) if let Some(letter) = char::from_u32(seen.stance.letter.into()).filter(char::is_ascii_graphic) => {
            letter.to_string()
        }
        Some(tile) if rules.kind(tile).faces && !rules.kind(tile).is_body && rules.topology == Topology::Square => {
            format!("{:.1}{}", sign(game.level(), tile), ['>', 'v', '<', '^'][usize::from(seen.stance.facing)])
        }
        Some(tile) if cell.number == 0 => sign(game.level(), tile),
        Some(tile) => format!("{:.1}{}", sign(game.level(), tile), cell.number),
        None if rules.inputs.answers.is_some() => "·".to_owned(),
        None if cell.number == 0 => String::new(),
        None => cell.number.to_string(),
    };
    let ground = ground(game, at);
    let ink =
        shown.map_or(if sign == "·" { theme::TEXT_DIM } else { theme::TEXT }, |tile| match rules.kind(tile).layer {
            Layer::Floor => ground.lighter(0.45),
            _ if game.art.of(tile).is_text
                && game.board().find(at).is_some_and(|at| game.level().puzzle.is_given(at)) =>
            {
                theme::TEXT
            }
            _ if rules.kind(tile).is_outlined() && pipe.is_none() => theme::TEXT.legible_on(ground),
            _ => game.art.glow(tile).lighter(if cell.floor.is_some() { 0.6 } else { 0.1 }),
        });
    let ink = text
        .map_or(ink, |(text, value)| crate::view::board::ink(text, value).unwrap_or(theme::TEXT).legible_on(ground));
    let ink = clue.map_or(ink, |_| clues::ink(game, Spot::Cell(at)).legible_on(ground));
    let signs = terrain::Signs::of(game.status.in_play(game.level()), at);
    let span = |text: String, ink: Colour| Span {
        ground: Some(ground),
        underlined: signs.has_wall_below,
        ..Span::inked(text, ink).bold()
    };
    // A pipe goes on through the places of the brackets.
    let edge = |mark: char, side, fixture: Option<char>| match (mark, fixture) {
        (' ', Some(fixture)) => span(fixture.into(), theme::TEXT),
        (' ', None) if pipe.is_some() && seen.stance.joins.has(side) => span("─".to_owned(), ink),
        _ => span(mark.into(), bracket),
    };
    vec![edge(left, 2, signs.left), span(format!("{sign:^inner$.inner$}"), ink), edge(right, 0, signs.right)]
}

/// The cell whose tile is seen at `at` while its line is moved.
fn shifted_from(game: &TextGame, at: Pos, line: Line, by: i32) -> Pos {
    let cells = line.cells(game.board());
    let place = cells.iter().position(|&cell| cell == at).unwrap_or(0) as i32;
    cells[(place - by).rem_euclid(cells.len() as i32) as usize]
}

/// What stands for a tile: its label, or its character on a map, or else its initials. A special
/// has its colour's sign and then one for its blast.
fn sign(level: &Level, tile: Tile) -> String {
    let (rules, kind) = (&level.puzzle.rules, level.puzzle.rules.kind(tile));
    let plain = rules.tile_of(kind.colour).filter(|&plain| plain != tile);
    let key = || {
        let is_topmost = |(_, slot): &&(char, Slot)| slot.cell.tiles().last() == Some(tile);
        kind.key
            .or_else(|| level.legend.entries.iter().find(is_topmost).map(|&(key, _)| key))
            .filter(char::is_ascii_graphic)
    };
    match (&kind.look.label, plain, &kind.blast) {
        (Some(label), ..) => label.clone(),
        (_, Some(plain), blast) => format!("{:.1}{}", sign(level, plain), blast_sign(blast.as_ref())),
        (_, None, blast @ Some(_)) if kind.colour == 0 && kind.fires_on_tap && key().is_none() => {
            blast_sign(blast.as_ref()).to_string().repeat(2)
        }
        _ if let Some(colour) = rules.tile_of(kind.hit_by_colour).filter(|&colour| colour != tile) => {
            let hits = rules.hits_left(tile);
            format!("{:.1}{hits}", sign(level, colour).to_lowercase())
        }
        _ if let Some(layers) = kind.form().filter(|form| form.parse::<u8>().is_ok()) => {
            format!("{:.1}{layers}", kind.name)
        }
        _ => key().map_or_else(|| format!("{:.2}", kind.name), String::from),
    }
}

fn blast_sign(blast: Option<&Blast>) -> char {
    match blast {
        Some(Blast::Lines { across: true, down: false, .. }) => '=',
        Some(Blast::Lines { across: false, .. }) => '|',
        Some(Blast::Seek(_)) => '>',
        Some(Blast::Colour) => '@',
        _ => '+',
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_that_only_its_own_matches_hit_keeps_its_key() {
        let script = tempfile::Builder::new().suffix(".rhai").tempfile().unwrap();
        let text = r#"grid(2, 1); tile("red", #{ key: "R", weight: 1, hit_by_colour: "red" }); fn on_tap(g, at) {}"#;
        std::fs::write(&script, text).unwrap();
        let level = Level::open(script.path()).unwrap();
        assert_eq!(sign(&level, level.puzzle.rules.tile("red").unwrap()), "R");
    }
}
