//! A viewport on something taller than itself.

use crate::view::{Button, Canvas, InputEvent, Key, Point, Rect};

/// How far one notch of the wheel scrolls, in units.
const NOTCH: f32 = 70.0;
/// How far the pointer must move, in units, before a press becomes a drag.
const SLACK: f32 = 10.0;
/// How much of the way to its target the view glides, as a rate per second.
const GLIDE: f32 = 18.0;
/// Flung content goes on as far as it would in so many seconds at the speed at which it was let go.
const FLING: f32 = 0.25;

#[derive(Default)]
pub(super) struct Scroll {
    offset: f32,
    target: f32,
    viewport: Rect,
    /// The greatest offset.
    range: f32,
    unit: f32,
    drag: Option<Drag>,
    is_flung: bool,
}

#[derive(Clone, Copy)]
struct Drag {
    from: f32,
    offset: f32,
    /// Pixels scrolled for each that the pointer moves down.
    gearing: f32,
    under_way: bool,
    /// In pixels a second, over the last few frames.
    speed: f32,
    /// The offset at the last frame.
    seen: f32,
}

impl Scroll {
    /// Draws the scroll bar just right of `viewport`, and returns where the content now lies.
    pub fn lay_out(&mut self, canvas: &mut Canvas, viewport: Rect, height: f32) -> Rect {
        (self.viewport, self.unit) = (viewport, canvas.unit());
        self.range = (height - viewport.h).max(0.0).round();
        self.offset = self.offset.min(self.range);
        self.aim(self.target);
        if self.overflows() {
            let track = self.track();
            let length = (track.h * viewport.h / height).max(24.0 * self.unit);
            let y = track.y + (track.h - length) * self.offset / self.range;
            canvas.rounded(track, track.w, canvas.colours.text.faded(0.06));
            canvas.rounded(Rect { y, h: length, ..track }, track.w, canvas.colours.text.faded(0.3));
        }
        Rect { y: viewport.y - self.offset.round(), h: height, ..viewport }
    }

    pub fn overflows(&self) -> bool {
        self.range > 0.0
    }

    pub fn is_moving(&self) -> bool {
        self.offset != self.target
    }

    /// Returns whether the pointer is dragging the content, and so is pressing nothing in it.
    pub fn input(&mut self, input: InputEvent) -> bool {
        match input {
            InputEvent::Wheel { notches, .. } => self.step(-notches.y),
            InputEvent::Key { key: Key::PageUp, .. } => self.aim(self.target - 0.8 * self.viewport.h),
            InputEvent::Key { key: Key::PageDown, .. } => self.aim(self.target + 0.8 * self.viewport.h),
            InputEvent::PointerDown(at, Button::Primary) if self.overflows() => {
                (self.drag, self.target) = (self.grab(at), self.offset)
            }
            InputEvent::PointerMoved(at) => {
                let Some(drag) = &mut self.drag else { return false };
                drag.under_way |= (at.y - drag.from).abs() > SLACK * self.unit;
                if let Drag { from, offset, gearing, under_way: true, .. } = *drag {
                    self.aim(offset + (at.y - from) * gearing);
                    self.offset = self.target;
                    return true;
                }
            }
            InputEvent::PointerUp(..) => {
                // Content that is flung goes on, as a phone's lists do. The knob of the bar does not.
                if let Some(Drag { speed, under_way: true, gearing: ..0.0, .. }) = self.drag.take() {
                    self.aim(self.offset + speed * FLING);
                    self.is_flung = true;
                }
            }
            InputEvent::Focus(false) | InputEvent::PointerCancelled => self.drag = None,
            _ => {}
        }
        false
    }

    /// Scrolls down by so many notches of the wheel.
    pub fn step(&mut self, notches: f32) {
        self.aim(self.target + notches * NOTCH * self.unit);
    }

    /// Scrolls just far enough to show `rect`, which is where something was last drawn.
    pub fn reveal(&mut self, rect: Rect) {
        let wanted = rect.inset(-28.0 * self.unit);
        let top = self.offset + wanted.y - self.viewport.y;
        self.aim(self.target.max(top + wanted.h - self.viewport.h).min(top));
    }

    pub fn update(&mut self, seconds: f32) {
        if let Some(drag) = self.drag.as_mut().filter(|_| seconds > 0.0) {
            let moved = self.offset - std::mem::replace(&mut drag.seen, self.offset);
            drag.speed += (moved / seconds - drag.speed) * (1.0 - (-GLIDE * seconds).exp());
        }
        let glide = if self.is_flung { 1.0 / FLING } else { GLIDE };
        self.offset += (self.target - self.offset) * (1.0 - (-glide * seconds).exp());
        if (self.target - self.offset).abs() < 0.5 {
            (self.offset, self.is_flung) = (self.target, false);
        }
    }

    fn aim(&mut self, target: f32) {
        self.target = target.clamp(0.0, self.range);
    }

    fn track(&self) -> Rect {
        let beside = Rect { x: self.viewport.right() + 10.0 * self.unit, w: 5.0 * self.unit, ..self.viewport };
        beside.inset_by(0.0, 8.0 * self.unit)
    }

    fn grab(&self, at: Point) -> Option<Drag> {
        let gearing = if self.viewport.contains(at) {
            -1.0
        } else if self.track().inset(-8.0 * self.unit).contains(at) {
            (self.range + self.viewport.h) / self.viewport.h
        } else {
            return None;
        };
        Some(Drag { from: at.y, offset: self.offset, gearing, under_way: false, speed: 0.0, seen: self.offset })
    }
}
