//! The board as rows of text.

use std::collections::BTreeMap;
use std::ops::Range;

use super::clues::{self, Margins};
use super::game::TextGame;
use super::screen::{Row, Span};
use super::terrain;
use crate::analysis::solve::Hint;
use crate::engine::{Blast, CellText, Line, Slot, Value};
use crate::grid::{Cell, Dir, Joins, Layer, Pos, Tile, Topology};
use crate::level::Level;
use crate::logic::Spot;
use crate::source::one_line;
use crate::view::board::{Hand, Held};
use crate::view::{Colour, theme};

const WATER: Colour = Colour::hex(0x125a9c);

pub(super) fn texts_at(game: &TextGame, at: Pos) -> impl Iterator<Item = (&CellText, &Value)> {
    let texts = game.level().puzzle.rules.presentation.cell_texts.iter();
    texts.filter_map(move |text| Some((text, game.status.values.get((text.value, game.board().find(at)?))?)))
}

/// As much of the board as fits in so many columns and rows of text, round the walker or the cursor.
pub(super) fn board_rows(game: &TextGame, (width, height): (usize, usize)) -> Vec<Row> {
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
pub(super) fn sign(level: &Level, tile: Tile) -> String {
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
