//! Passing the player's input to the buttons, the camera and the gestures.

use super::camera::extent;
use super::gesture::{Intent, Tool, direction};
use super::hud::Control;
use super::legend::booster_help;
use super::playfield::Playfield;
use super::{BoardEvent, BoardView};
use crate::engine::Action;
use crate::midend::{Order, Request};
use crate::view::{Button, Device, InputEvent, Key, Modifiers, Point, Sound};

/// How many cells one press of a key pans.
const PAN_STEP: f32 = 2.0;

impl BoardView {
    pub fn input(&mut self, input: InputEvent) {
        let Some(field) = &mut self.field else {
            return self.events.extend((input == InputEvent::key(Key::Escape)).then_some(BoardEvent::Pause));
        };
        if !self.has_workbench && matches!(input, InputEvent::Key { key: Key::Function(2 | 3), .. }) {
            return;
        }
        let is_press = matches!(
            input,
            InputEvent::PointerDown(..) | InputEvent::Key { key: Key::Space | Key::Enter | Key::Escape, .. }
        );
        if is_press && field.stage.skip_finale(&field.scene.level.puzzle.rules) {
            return;
        }
        let was_shifting = field.gestures.shifted().is_some();
        let decoded = match input {
            InputEvent::Key { key, modifiers, repeat } => field.key(key, modifiers, repeat),
            _ => field.pointer(input),
        };
        match field.gestures.shifted() {
            Some((line, by)) => field.stage.hold_line(line, by),
            // A line that is played stays where it was let go until the game has answered.
            None if matches!(decoded, Some(Decoded::Gesture(Intent::Act(Action::Shift(..))))) => {}
            None if was_shifting => field.stage.release_line(0),
            None => {}
        }
        field.show_hand(matches!(decoded, Some(Decoded::Gesture(Intent::Act(Action::Drag(..) | Action::Drop(..))))));
        match decoded {
            Some(Decoded::Gesture(intent)) => self.intend(intent),
            Some(Decoded::Control(control)) => self.press(control),
            Some(Decoded::Tick) => self.request(Request::Order(Order::Wait(1))),
            None => {}
        }
    }

    fn intend(&mut self, intent: Intent) {
        let Some(field) = &mut self.field else { return };
        self.idle_for = self.idle_for.map(|_| 0.0);
        match intent {
            Intent::Pan(by) => field.camera.iter().for_each(|camera| field.viewpoint.drag(camera, by)),
            Intent::Handled | Intent::CursorMoved if field.is_watched => {}
            Intent::Handled => {
                let (boosters, words) = (&field.scene.level.puzzle.rules.inputs.boosters, field.scene.level.words());
                if field.hint.is_none() && !boosters.is_empty() {
                    field.notices.reason = field.gestures.booster.map(|number| booster_help(&boosters[number], words));
                }
                self.events.push(BoardEvent::Sound(Sound::Select));
            }
            Intent::CursorMoved => {
                field.camera.iter().for_each(|camera| field.viewpoint.reveal(camera, field.gestures.cursor))
            }
            _ => {
                field.is_thinking |= intent == Intent::Hint;
                intent.request().into_iter().for_each(|request| self.request(request));
            }
        }
    }

    fn press(&mut self, control: Control) {
        let Some(field) = &mut self.field else { return };
        let level = field.scene.level.clone();
        let intent = match control {
            Control::Pause => return self.events.push(BoardEvent::Pause),
            Control::Help => return self.events.push(BoardEvent::Help),
            Control::Numbers => return field.scene.art.shows_numbers ^= true,
            Control::Restart => Some(Intent::Restart),
            _ if field.is_watched => return,
            Control::Picture => return self.events.extend(level.picture_param().map(|_| BoardEvent::PickPicture)),
            Control::Shuffle => Some(Intent::Shuffle),
            Control::Resize(by) => Some(Intent::Resize(by)),
            Control::Minimap => return,
            Control::Tool(Tool::Booster(number)) if field.newest.boosters[number] == 0 => return,
            Control::Tool(tool) => Some(field.gestures.use_tool(tool, &field.stage.board)),
            Control::NextDrag => field.gestures.next_drag(),
            Control::Undo => Some(Intent::Undo),
            Control::Redo => Some(Intent::Redo),
            Control::Hint => Some(Intent::Hint),
        };
        intent.into_iter().for_each(|intent| self.intend(intent));
    }
}

/// What an input leaves for the view to do.
enum Decoded {
    Gesture(Intent),
    Control(Control),
    /// One tick of a clock that step mode has stopped.
    Tick,
}

impl Playfield {
    fn step(&mut self) {
        self.account_page = 0;
        self.stage.step();
    }

    fn key(&mut self, key: Key, modifiers: Modifiers, repeat: bool) -> Option<Decoded> {
        let steps = matches!(key, Key::Char('.') | Key::Space | Key::Enter) && self.stage.upcoming().is_some();
        if steps {
            self.step();
        }
        if steps || key == Key::Escape && self.notices.dismiss() {
            return None;
        }
        if let Some((dir, camera)) = direction(key).filter(|_| modifiers.control).zip(self.camera) {
            return Some(Decoded::Gesture(Intent::Pan(Point::from(dir) * (-PAN_STEP * camera.cell()))));
        }
        if let Some(intent) = self.gestures.key(key, modifiers, repeat, &self.stage.board) {
            return Some(Decoded::Gesture(intent));
        }
        let control = match key {
            _ if modifiers.control || modifiers.alt => return None,
            Key::Char(sign @ ('+' | '=' | '-')) => {
                self.viewpoint.zoom(&self.camera?, if sign == '-' { -1.0 } else { 1.0 }, None);
                return None;
            }
            Key::Char('.') if self.stage.is_stepping && self.scene.level.puzzle.needs_clock() => {
                return Some(Decoded::Tick);
            }
            _ if repeat => return None,
            Key::Escape | Key::Char('p') => Control::Pause,
            Key::Function(1) | Key::Char('?') => Control::Help,
            Key::Char('n') => Control::Numbers,
            Key::Char('o') => Control::Picture,
            _ => {
                match key {
                    Key::Char('0') | Key::Home => self.viewpoint.reset(),
                    Key::PageUp => self.account_page = self.account_page.saturating_sub(1),
                    Key::PageDown => self.account_page += 1,
                    Key::Function(2) => self.is_inspecting ^= true,
                    Key::Function(3) => self.stage.is_stepping ^= true,
                    _ => {}
                }
                return None;
            }
        };
        Some(Decoded::Control(control))
    }

    fn pointer(&mut self, input: InputEvent) -> Option<Decoded> {
        let camera = self.camera?;
        if matches!(input, InputEvent::PointerDown(at, _) if self.notices.dismiss_at(at)) {
            return None;
        }
        let pressed = self.hud.controls.pointer_input(input);
        match input {
            InputEvent::PointerMoved(at) | InputEvent::PointerDown(at, _) | InputEvent::PointerUp(at, _) => {
                self.pointer = Some(at)
            }
            InputEvent::PointerLeft => self.pointer = None,
            InputEvent::Wheel { at, notches } => {
                let pivot = Some(at).filter(|&at| camera.viewport.contains(at) && self.stage.board.walker().is_none());
                self.viewpoint.zoom(&camera, notches.y.clamp(-3.0, 3.0), pivot);
            }
            InputEvent::Pinch { at, by, scale } => self.viewpoint.pinch(&camera, at, by, scale),
            InputEvent::Key { .. } | InputEvent::Focus(_) | InputEvent::PointerCancelled | InputEvent::LongPress(_) => {
            }
        }
        match (pressed, self.hud.controls.held()) {
            (_, Some(Control::Tool(Tool::Slot(slot)))) => {
                self.hud.controls.release();
                let pixel = self.pointer.filter(|_| !self.is_watched)?;
                self.gestures
                    .press_slot(slot, pixel, self.device == Device::Touch, &self.stage.board)
                    .map(Decoded::Gesture)
            }
            (Some(control), _) => Some(Decoded::Control(control)),
            (_, Some(Control::Minimap)) => {
                let (map, size) = (self.hud.controls.rect(Control::Minimap)?, extent(camera.grid));
                let offset = self.pointer? - map.origin();
                self.viewpoint.look_at(Point::new(offset.x / map.w * size.x, offset.y / map.h * size.y));
                None
            }
            (_, Some(_)) => None,
            _ if self.stage.upcoming().is_some() && matches!(input, InputEvent::PointerDown(_, Button::Primary)) => {
                self.step();
                None
            }
            _ if self.is_watched => None,
            _ => self.gestures.pointer(input, &camera, &self.stage.board).map(Decoded::Gesture),
        }
    }
}
