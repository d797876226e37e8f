//! Running egui: the view's input goes in, and meshes for the painter come out.

use std::time::{Duration, Instant};

use egui::epaint::{ImageData, ImageDelta, Mesh, Primitive};
use egui::{Event, OutputCommand, PointerButton, RawInput, Ui, ViewportId, pos2, vec2};
use image::{Rgba, RgbaImage};

use super::{clipboard, style};
use crate::view::{Button, Canvas, InputEvent, Key, Modifiers, Point, Rect, Texture};

const LARGEST_TEXTURE: usize = 2048;

/// What egui draws, to be painted over the canvas.
#[derive(Clone, Default, PartialEq)]
pub(in crate::app) struct Overlay {
    /// In pixels, each with its clip.
    pub meshes: Vec<(Rect, Mesh)>,
    /// The one texture of all the meshes.
    pub glyphs: Option<Texture>,
}

enum Queued {
    InputEvent(InputEvent),
    Text(String),
}

pub(super) struct Gui {
    pub overlay: Overlay,
    context: egui::Context,
    queue: Vec<Queued>,
    began: Instant,
    /// How soon egui wants another frame.
    wait: Duration,
}

impl Gui {
    pub fn new() -> Self {
        let context = egui::Context::default();
        style::apply(&context);
        // A second pass would draw on the canvas twice.
        context.options_mut(|options| {
            (options.max_passes, options.zoom_with_keyboard) = (std::num::NonZero::<usize>::MIN, false)
        });
        let (overlay, began) = (Overlay::default(), Instant::now());
        Self { overlay, context, queue: Vec::new(), began, wait: Duration::ZERO }
    }

    pub fn input(&mut self, input: InputEvent) {
        self.queue.push(Queued::InputEvent(input));
    }

    pub fn text(&mut self, text: &str) {
        self.queue.push(Queued::Text(text.to_owned()));
    }

    pub fn next_change(&self) -> Option<Duration> {
        Some(self.wait).filter(|&wait| wait < Duration::from_secs(3600))
    }

    /// Runs `show` for each press, release and run of movements, so that a slow frame loses none.
    pub fn run(&mut self, canvas: &mut Canvas, mut show: impl FnMut(&mut Ui, &mut Canvas)) {
        let (frame, scale) = (canvas.bounds(), canvas.unit());
        let queue = std::mem::take(&mut self.queue);
        let is_click = |queued: &Queued| {
            matches!(
                queued,
                Queued::InputEvent(InputEvent::PointerDown(..) | InputEvent::PointerUp(..) | InputEvent::Key { .. })
            )
        };
        let mut shapes = Vec::new();
        let batches = queue.chunk_by(|before, after| !is_click(before) && !is_click(after));
        for batch in batches.chain(queue.last().is_none_or(is_click).then_some(&[][..])) {
            let mut input = RawInput {
                screen_rect: Some(egui::Rect::from_min_size(pos2(0.0, 0.0), vec2(frame.w, frame.h) / scale)),
                max_texture_side: Some(LARGEST_TEXTURE),
                time: Some(self.began.elapsed().as_secs_f64()),
                events: batch.iter().flat_map(|queued| egui_events(queued, scale)).collect(),
                ..RawInput::default()
            };
            input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(scale);
            canvas.begin(frame.w as u32, frame.h as u32);
            let output = self.context.run_ui(input, |ui| show(ui, canvas));
            output.textures_delta.set.iter().for_each(|(_, delta)| self.patch_glyphs(delta));
            for command in output.platform_output.commands {
                if let OutputCommand::CopyText(text) = command {
                    clipboard::copy(text);
                }
            }
            self.wait = output.viewport_output.get(&ViewportId::ROOT).map_or(Duration::MAX, |root| root.repaint_delay);
            shapes = output.shapes;
        }
        let meshes = self.context.tessellate(shapes, scale).into_iter().filter_map(|clipped| {
            let Primitive::Mesh(mut mesh) = clipped.primitive else { return None };
            mesh.vertices.iter_mut().for_each(|vertex| vertex.pos *= scale);
            let clip = in_pixels(clipped.clip_rect.intersect(self.context.content_rect()), scale).intersection(frame);
            (!clip.is_empty() && !mesh.is_empty()).then_some((clip, mesh))
        });
        self.overlay.meshes = meshes.collect();
    }

    fn patch_glyphs(&mut self, delta: &ImageDelta) {
        let ImageData::Color(image) = &delta.image;
        let [width, height] = image.size.map(|side| side as u32);
        let patch = RgbaImage::from_fn(width, height, |x, y| Rgba(image.pixels[(y * width + x) as usize].to_array()));
        let pixels = match (delta.pos, &self.overlay.glyphs) {
            (Some([x, y]), Some(old)) => {
                let mut pixels = RgbaImage::clone(&old.pixels);
                image::imageops::replace(&mut pixels, &patch, x as i64, y as i64);
                pixels
            }
            _ => patch,
        };
        self.overlay.glyphs = Some(Texture::new(pixels));
    }
}

fn egui_events(queued: &Queued, scale: f32) -> Vec<Event> {
    let point = |at: Point| pos2(at.x, at.y) / scale;
    let modifiers = egui::Modifiers::NONE;
    let click = |at, button, pressed| {
        let button = match button {
            Button::Primary => PointerButton::Primary,
            Button::Secondary => PointerButton::Secondary,
            Button::Middle => PointerButton::Middle,
        };
        Event::PointerButton { pos: point(at), button, pressed, modifiers }
    };
    let input = match queued {
        Queued::Text(text) => return vec![Event::Text(text.clone())],
        Queued::InputEvent(input) => *input,
    };
    vec![match input {
        InputEvent::PointerMoved(at) => Event::PointerMoved(point(at)),
        InputEvent::PointerDown(at, button) => click(at, button, true),
        InputEvent::PointerUp(at, button) => click(at, button, false),
        InputEvent::PointerLeft | InputEvent::PointerCancelled => Event::PointerGone,
        InputEvent::LongPress(_) | InputEvent::Pinch { .. } => return Vec::new(),
        InputEvent::Focus(is_focused) => Event::WindowFocused(is_focused),
        InputEvent::Wheel { notches, .. } => {
            let (unit, phase) = (egui::MouseWheelUnit::Line, egui::TouchPhase::Move);
            Event::MouseWheel { unit, delta: vec2(notches.x, notches.y), phase, modifiers }
        }
        InputEvent::Key { key: Key::Char('c'), modifiers, .. } if modifiers.control => Event::Copy,
        InputEvent::Key { key: Key::Char('x'), modifiers, .. } if modifiers.control => Event::Cut,
        InputEvent::Key { key: Key::Char('v'), modifiers, .. } if modifiers.control => Event::Paste(clipboard::text()),
        InputEvent::Key { key, modifiers, .. } => return keystroke(key, modifiers),
    }]
}

/// The view reports no releases, so each press brings its own.
fn keystroke(key: Key, Modifiers { shift, control, alt }: Modifiers) -> Vec<Event> {
    let name = match key {
        Key::Char(typed) => typed.to_string(),
        Key::Function(number) => format!("F{number}"),
        named => format!("{named:?}"),
    };
    let modifiers = egui::Modifiers { alt, shift, ctrl: control, command: control, mac_cmd: false };
    let event = |key, pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    egui::Key::from_name(&name).into_iter().flat_map(|key| [event(key, true), event(key, false)]).collect()
}

pub(super) fn in_pixels(rect: egui::Rect, scale: f32) -> Rect {
    Rect::from_edges(rect.left() * scale, rect.top() * scale, rect.right() * scale, rect.bottom() * scale).snapped()
}
