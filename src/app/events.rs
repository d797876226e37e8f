//! Turns the window's events into the view's.

use ggez::winit::event::{ElementState, KeyEvent, MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use ggez::winit::keyboard::{self, NamedKey, PhysicalKey};

use crate::view::shell::Shell;
use crate::view::touch::{Phase, Touches};
use crate::view::{Button, InputEvent, Key, Modifiers, Point};

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 60.0;

/// Remembers what the window reports only when it changes.
#[derive(Default)]
pub(super) struct Translator {
    pointer: Point,
    modifiers: Modifiers,
    pub touches: Touches,
}

impl Translator {
    pub fn translate(&mut self, event: &WindowEvent, shell: &Shell) -> Option<InputEvent> {
        match *event {
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = Point::new(position.x as f32, position.y as f32);
                Some(InputEvent::PointerMoved(self.pointer))
            }
            WindowEvent::CursorLeft { .. } => Some(InputEvent::PointerLeft),
            WindowEvent::MouseInput { state, button, .. } => {
                let button = match button {
                    MouseButton::Left => Button::Primary,
                    MouseButton::Right => Button::Secondary,
                    MouseButton::Middle => Button::Middle,
                    _ => return None,
                };
                Some(match state {
                    ElementState::Pressed => InputEvent::PointerDown(self.pointer, button),
                    ElementState::Released => InputEvent::PointerUp(self.pointer, button),
                })
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let notches = match delta {
                    MouseScrollDelta::LineDelta(x, y) => Point::new(x, y),
                    MouseScrollDelta::PixelDelta(by) => Point::new(by.x as f32, by.y as f32) * (1.0 / PIXELS_PER_NOTCH),
                };
                Some(InputEvent::Wheel { at: self.pointer, notches })
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                let held = modifiers.state();
                let command = cfg!(target_os = "macos") && held.super_key();
                self.modifiers =
                    Modifiers { shift: held.shift_key(), control: held.control_key() || command, alt: held.alt_key() };
                None
            }
            // A synthetic press is a key that was already down when the window got the focus.
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => {
                let key = key(event).filter(|_| event.state.is_pressed())?;
                let code =
                    if let PhysicalKey::Code(code) = event.physical_key { format!("{code:?}") } else { String::new() };
                let key = shell.meaning_of(key, self.modifiers, &code);
                Some(InputEvent::Key { key, modifiers: self.modifiers, repeat: event.repeat })
            }
            WindowEvent::Focused(focused) => Some(InputEvent::Focus(focused)),
            _ => None,
        }
    }

    /// The text that a key types, as it is written.
    pub fn typed<'a>(&self, event: &'a WindowEvent) -> Option<&'a str> {
        let WindowEvent::KeyboardInput { event, is_synthetic: false, .. } = event else { return None };
        // Windows reports AltGr as Control with Alt.
        let is_shortcut = self.modifiers.control && !self.modifiers.alt;
        event
            .text
            .as_deref()
            .filter(|text| event.state.is_pressed() && !is_shortcut && !text.contains(char::is_control))
    }

    pub fn touch(&mut self, touch: Touch, density: f32) -> Vec<InputEvent> {
        let phase = match touch.phase {
            TouchPhase::Started => Phase::Down,
            TouchPhase::Moved => Phase::Move,
            TouchPhase::Ended => Phase::Up,
            TouchPhase::Cancelled => Phase::Cancel,
        };
        self.touches.handle(touch.id, phase, Point::new(touch.location.x as f32, touch.location.y as f32), density)
    }
}

fn key(event: &KeyEvent) -> Option<Key> {
    use NamedKey::{F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12};
    const FUNCTION_KEYS: [NamedKey; 12] = [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12];

    let named = match &event.logical_key {
        keyboard::Key::Named(named) => named,
        keyboard::Key::Character(text) => return text.to_lowercase().chars().next().map(Key::Char),
        _ => return None,
    };
    Some(match named {
        NamedKey::ArrowLeft => Key::Left,
        NamedKey::ArrowRight => Key::Right,
        NamedKey::ArrowUp => Key::Up,
        NamedKey::ArrowDown => Key::Down,
        NamedKey::Enter => Key::Enter,
        NamedKey::Space => Key::Space,
        NamedKey::Escape => Key::Escape,
        NamedKey::Tab => Key::Tab,
        NamedKey::Backspace => Key::Backspace,
        NamedKey::Delete => Key::Delete,
        NamedKey::Home => Key::Home,
        NamedKey::End => Key::End,
        NamedKey::PageUp => Key::PageUp,
        NamedKey::PageDown => Key::PageDown,
        other => Key::Function((1..).zip(FUNCTION_KEYS).find(|(_, key)| key == other)?.0),
    })
}
