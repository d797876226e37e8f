//! What comes next, the picture or the map, and all that can be pressed.

use super::{Card, Control, Facts, Hud, trays};
use crate::engine::{Action, Outcome};
use crate::grid::Tile;
use crate::level::Word;
use crate::view::board::controls::{key_name, tool_name};
use crate::view::board::gesture::Tool;
use crate::view::board::legend::booster_help;
use crate::view::board::scene::{TileArt, draw_badge};
use crate::view::widgets::{BUTTON_RADIUS, Face};
use crate::view::{Canvas, Look, Point, Rect, TextStyle};

/// In units.
const ROW: f32 = 38.0;
/// The least side of a button for a finger. A unit is never so small that this is under 44 logical pixels.
pub(super) const THUMB: f32 = 48.0;
const TOOL_ROW: f32 = 52.0;
const KEYPAD_ACROSS: f32 = 4.0;
pub(super) const SPACING: f32 = 7.0;

pub(super) enum Panel {
    Next(Tile),
    /// By its number in the rules.
    Tray(usize),
    Picture,
    Minimap,
    /// Rows of buttons, each row of this height.
    Buttons(Vec<Vec<Control>>, f32),
    Size,
}

/// The last holds the buttons that every game has.
pub(super) fn cards(facts: &Facts, shows_map: bool) -> Vec<Card<Panel>> {
    let (scene, rules) = (facts.scene, &facts.scene.level.puzzle.rules);
    let (words, player) = (scene.level.words(), scene.level.player);
    let row = if facts.is_touched { THUMB } else { ROW };
    let card = |caption: &str, height: f32, content: Panel| Card { content, caption: caption.to_owned(), height };
    let buttons = |caption: &str, rows: Vec<Vec<Control>>, height: f32| {
        let total = rows.len() as f32 * (height + SPACING) - SPACING;
        (!rows.is_empty()).then(|| card(caption, total, Panel::Buttons(rows, height)))
    };
    let mut cards =
        Vec::from_iter(facts.stage.status.next.map(|tile| card(words.get(Word::NextTile), 72.0, Panel::Next(tile))));
    let trays = rules.inputs.trays.iter().enumerate();
    cards.extend(
        trays.map(|(number, tray)| card(facts.tray_caption(tray), trays::upright(tray).1, Panel::Tray(number))),
    );
    let model = scene.art.picture.as_ref().and(rules.inputs.sliding.as_ref());
    cards.extend(model.map(|_| card("", 112.0, Panel::Picture)));
    cards.extend(scene.minimap.as_ref().filter(|_| shows_map).map(|_| card("", 124.0, Panel::Minimap)));

    let tools = || facts.gestures.tools.iter().map(|&(tool, _)| tool);
    let answers = Vec::from_iter(tools().filter(|tool| matches!(tool, Tool::Answer(_))));
    let tools = tools().filter(|tool| matches!(tool, Tool::Button(_) | Tool::Booster(_)));
    let (pictured, worded): (Vec<Tool>, Vec<Tool>) = tools.partition(|&tool| tile_art(facts, tool).is_some());
    let rows = |tools: &[Tool], across| -> Vec<Vec<Control>> {
        tools.chunks(across).map(|row| row.iter().copied().map(Control::Tool).collect()).collect()
    };
    if !answers.is_empty() {
        let across = (answers.len() as f32).sqrt().ceil().min(KEYPAD_ACROSS) as usize;
        // The eraser fills up a short last row.
        let spare = usize::from(answers.len() % across + 1 == across);
        let keys = [&answers[..], &[Tool::Erase, Tool::Pencil]].concat();
        let (grid, rest) = keys.split_at(answers.len() + spare);
        cards.extend(buttons("", [rows(grid, across), rows(rest, 2)].concat(), THUMB));
    }
    let all_boost = pictured.iter().all(|tool| matches!(tool, Tool::Booster(_)));
    cards.extend(buttons(if all_boost { words.get(Word::Boosters) } else { "" }, rows(&pictured, 2), TOOL_ROW));
    let mut own: Vec<Vec<Control>> = rows(&worded, 1);
    own.extend((facts.gestures.drags.len() > 1).then(|| vec![Control::NextDrag]));
    if rules.inputs.sliding.is_some() {
        let numbers = scene.art.picture.as_ref().map(|_| Control::Numbers);
        let about_picture =
            Vec::from_iter(numbers.into_iter().chain(scene.level.picture_param().map(|_| Control::Picture)));
        own.extend([about_picture, vec![Control::Shuffle]].into_iter().filter(|row| !row.is_empty()));
    }
    cards.extend(rules.presentation.sizes.as_ref().map(|_| card("", row - 6.0, Panel::Size)));
    cards.extend(buttons("", own, row));
    let history = [Control::Undo, Control::Redo].into_iter().filter(|_| player.undos != Some(0));
    let hint = (player.hints != Some(0)).then_some(Control::Hint);
    let common: Vec<Control> = history.chain(hint).chain([Control::Restart, Control::Help, Control::Pause]).collect();
    cards.extend(buttons("", common.chunks(2).map(Vec::from).collect(), row));
    cards
}

impl Facts<'_> {
    /// Whether its button is named, and not pictured.
    pub(super) fn has_words(&self, control: Control) -> bool {
        match control {
            Control::Tool(tool @ Tool::Button(_)) => tile_art(self, tool).is_none(),
            other => matches!(other, Control::NextDrag | Control::Shuffle),
        }
    }
}

fn tile_art<'a>(facts: &Facts<'a>, tool: Tool) -> Option<&'a TileArt> {
    match tool {
        Tool::Button(number) => Some(facts.scene.art.of(facts.scene.level.puzzle.rules.inputs.buttons[number].tile?)),
        Tool::Booster(number) => Some(&facts.scene.art.boosters[number]),
        Tool::Answer(tile) => Some(facts.scene.art.of(tile)),
        Tool::Slot(_) | Tool::Erase | Tool::Pencil => None,
    }
}

impl Hud {
    pub(super) fn draw_panel(&mut self, canvas: &mut Canvas, panel: Panel, mut rect: Rect, unit: f32, facts: &Facts) {
        let scene = facts.scene;
        match panel {
            Panel::Next(tile) => {
                canvas.rounded(rect.fit(1.0), 10.0 * unit, canvas.colours.well);
                scene.art.draw(canvas, tile, rect.fit(1.0).inset(3.0 * unit), Look::PLAIN);
            }
            Panel::Tray(number) => {
                let tray = &scene.level.puzzle.rules.inputs.trays[number];
                self.draw_tray(canvas, tray, rect, trays::upright(tray).0, facts);
            }
            Panel::Picture => {
                if let Some(picture) = &scene.art.picture {
                    canvas.picture(&picture.rounded(0.06), rect.fit(picture.aspect()), Look::PLAIN);
                }
            }
            Panel::Minimap => {
                if let Some((minimap, camera)) = scene.minimap.as_ref().zip(facts.camera) {
                    self.controls.add(Control::Minimap, minimap.place(rect));
                    minimap.draw(canvas, minimap.place(rect), camera, facts.stage.walker());
                }
            }
            Panel::Buttons(rows, height) => {
                for row in rows {
                    let places = rect.cut_top(height * unit).columns(row.len(), SPACING * unit);
                    places
                        .zip(row)
                        .for_each(|(place, control)| self.draw_button(canvas, control, place.snapped(), facts));
                    rect.cut_top(SPACING * unit);
                }
            }
            Panel::Size => {
                self.draw_button(canvas, Control::Resize(-1), rect.cut_left(rect.h).snapped(), facts);
                self.draw_button(canvas, Control::Resize(1), rect.cut_right(rect.h).snapped(), facts);
                let grid = scene.level.puzzle.grid();
                canvas.label(&format!("{}×{}", grid.width, grid.height), rect, TextStyle::bold(16.0 * unit).centred());
            }
        }
    }

    pub(super) fn draw_button(&mut self, canvas: &mut Canvas, control: Control, rect: Rect, facts: &Facts) {
        let (level, newest, unit) = (&facts.scene.level, facts.newest, canvas.unit());
        let (buttons, words) = (&level.puzzle.rules.inputs.buttons, level.words());
        let can_hint = newest.outcome == Outcome::Playing && newest.hints_left != Some(0);
        let (face, is_lit) = match control {
            Control::Undo => (Face::icon("undo").enabled(newest.can_undo), false),
            Control::Redo => (Face::icon("redo").enabled(newest.can_redo), false),
            Control::Restart => (Face::icon("restart"), false),
            Control::Hint => (Face::icon("hint").enabled(can_hint), facts.is_thinking),
            Control::Pause => (Face::icon("pause"), false),
            Control::Help => (Face::icon("help"), false),
            Control::NextDrag => (Face::text(facts.gestures.drag().map_or("", |drag| words.get(drag.label()))), false),
            Control::Numbers => (Face::icon("numbers"), facts.scene.art.shows_numbers),
            Control::Picture => (Face::icon("picture"), false),
            Control::Shuffle => (Face::text(words.get(Word::Shuffle)), false),
            Control::Resize(by) => {
                let can = level.resized(by).is_some();
                (Face::icon(if by < 0 { "minus" } else { "plus" }).enabled(can), false)
            }
            Control::Tool(Tool::Button(number)) => {
                let is_hinted = matches!(facts.hint, Some(Action::Press(name)) if *name == buttons[number].name);
                let label =
                    if buttons[number].tile.is_some() { "" } else { words.script(&buttons[number].label, Some(1)) };
                (Face::text(label), is_hinted)
            }
            Control::Tool(Tool::Booster(number)) => {
                (Face::default().enabled(newest.boosters[number] > 0), facts.gestures.booster == Some(number))
            }
            Control::Tool(Tool::Answer(_)) => (Face::default(), false),
            Control::Tool(Tool::Erase) => (Face::icon("erase"), false),
            Control::Tool(Tool::Pencil) => (Face::icon("edit"), facts.gestures.is_pencilling),
            Control::Minimap | Control::Tool(Tool::Slot(_)) => return,
        };
        canvas.button(rect, if is_lit { face.primary() } else { face }, self.controls.add(control, rect));
        if facts.hint.and_then(|action| facts.gestures.tool_for(action)).map(Control::Tool) == Some(control) {
            canvas.outline(rect, BUTTON_RADIUS * unit, 3.0 * unit, canvas.colours.primary);
        }
        let left = match control {
            Control::Tool(Tool::Booster(number)) => Some(newest.boosters[number]),
            Control::Undo => newest.undos_left,
            Control::Hint => newest.hints_left,
            _ => None,
        };
        if let Control::Tool(tool) = control
            && let Some(tile_art) = tile_art(facts, tool)
        {
            let look = Look::PLAIN.faded(if left == Some(0) { 0.3 } else { 1.0 });
            match tool {
                Tool::Answer(_) if facts.gestures.is_pencilling => {
                    tile_art.draw(canvas, rect.fit(1.0), look.scaled(0.6))
                }
                Tool::Answer(_) if tile_art.is_text => tile_art.draw(canvas, rect.fit(1.0), look),
                _ => tile_art.draw(canvas, rect.fit(1.0).inset(rect.h * 0.12), look),
            }
        }
        if let Some(left) = left {
            let corner = Point::new(rect.right(), rect.bottom()) - Point::new(9.0, 9.0) * unit;
            draw_badge(canvas, &left.to_string(), corner, 21.0 * unit);
        }
    }

    /// The name and key of the button under the pointer, and what a booster does.
    pub fn draw_tip(&self, canvas: &mut Canvas, pointer: Point, facts: &Facts) {
        let Some((control, rect)) =
            self.controls.at(pointer).and_then(|control| Some((control, self.controls.rect(control)?)))
        else {
            return;
        };
        let (level, unit, words) = (&facts.scene.level, canvas.unit(), facts.scene.level.words());
        let ours = |word, key| (words.get(word).to_owned(), Some(key));
        let (name, key) = match control {
            Control::Undo => ours(Word::Undo, 'z'),
            Control::Redo => ours(Word::Redo, 'y'),
            Control::Restart => ours(Word::Restart, 'r'),
            Control::Hint => ours(Word::Hint, 'h'),
            Control::Pause => ours(Word::Pause, 'p'),
            Control::Help => ours(Word::HowToPlay, '?'),
            Control::Numbers => ours(Word::Numbers, 'n'),
            Control::Picture => ours(Word::LoadPicture, 'o'),
            Control::Shuffle => ours(Word::Shuffle, 'm'),
            Control::Resize(..0) => ours(Word::Smaller, '['),
            Control::Resize(_) => ours(Word::Larger, ']'),
            Control::Tool(Tool::Slot(_) | Tool::Answer(_)) => return,
            Control::Tool(tool @ Tool::Booster(number)) => {
                let name = tool_name(tool, &level.puzzle, words);
                (
                    words.count_and_fill(Word::InStock, facts.newest.boosters[number].into(), &[("name", &name)]),
                    facts.gestures.key_of(tool),
                )
            }
            Control::Tool(tool) => (tool_name(tool, &level.puzzle, words), facts.gestures.key_of(tool)),
            Control::NextDrag | Control::Minimap => return,
        };
        let key =
            key.filter(|_| !facts.is_touched).map(|key| words.fill(Word::KeyTip, &[("key", &key_name(key, words))]));
        let help = match control {
            Control::Tool(Tool::Booster(number)) => {
                Some(booster_help(&level.puzzle.rules.inputs.boosters[number], words))
            }
            _ => None,
        };
        let [bold, regular] = [TextStyle::bold, TextStyle::regular]
            .map(|style| style(12.0 * unit).colour(canvas.colours.panel).centred());
        let lines =
            Vec::from_iter([(name, bold)].into_iter().chain(help.into_iter().chain(key).map(|it| (it, regular))));
        let widest = lines.iter().map(|(text, style)| canvas.text_width(text, *style)).fold(0.0, f32::max);
        let (width, height) = (widest.min(320.0 * unit) + 18.0 * unit, (16.0 * lines.len() as f32 + 8.0) * unit);
        let x = rect.centre().x.min(canvas.bounds().right() - width / 2.0 - 4.0 * unit).max(width / 2.0);
        let tip = Rect::around(Point::new(x, rect.y - height / 2.0 - 3.0 * unit), width, height);
        canvas.rounded(tip, 7.0 * unit, canvas.colours.text);
        let mut inside = tip.inset(4.0 * unit);
        lines.iter().for_each(|(text, style)| canvas.label(text, inside.cut_top(16.0 * unit), *style));
    }
}
