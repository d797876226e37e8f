//! What the player and the page's loader tell each other. web/messages.d.ts has the same in TypeScript.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::view::touch::Phase;

/// Positions are in CSS pixels.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(super) enum ToPlayer {
    /// With the archive. The time is the player's local time, in milliseconds since 1970 began.
    Start {
        local_time: f64,
        is_touched: bool,
        can_fill_screen: bool,
        has_crashed: bool,
    },
    /// A file of the saved progress. It comes before the start, and again when another tab saves.
    Stored {
        name: String,
        text: String,
    },
    StorageFailed,
    Resize {
        width: f32,
        height: f32,
        density: f32,
    },
    Visible {
        is_visible: bool,
    },
    LeftFullScreen,
    /// The graphics context is new, and has no textures.
    Repaint,
    Frame,
    Mouse {
        phase: Phase,
        x: f32,
        y: f32,
        button: u8,
    },
    Touch {
        phase: Phase,
        x: f32,
        y: f32,
        id: i64,
    },
    Wheel {
        x: f32,
        y: f32,
        across: f32,
        down: f32,
    },
    Key {
        key: String,
        code: String,
        shift: bool,
        control: bool,
        alt: bool,
        repeat: bool,
    },
    /// With the file.
    Picture {
        name: String,
    },
    Call {
        id: u32,
        call: Call,
    },
}

/// A function of `window.tilewright`.
#[derive(Deserialize)]
#[serde(tag = "name", rename_all = "camelCase")]
pub(super) enum Call {
    List,
    /// The seed is text, since JavaScript's numbers have too few digits.
    Open {
        level: Option<String>,
        seed: Option<String>,
    },
    Act {
        text: String,
    },
    Report,
    Cell {
        x: i32,
        y: i32,
    },
    Replay {
        text: String,
    },
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(super) enum ToLoader {
    /// A frame is wanted in so many milliseconds, or not until something happens.
    Wake {
        after: Option<f64>,
        answers_frame: bool,
    },
    ForgetPages,
    NewPage {
        width: u32,
        height: u32,
    },
    /// With premultiplied pixels.
    Upload {
        page: usize,
        x: u32,
        y: u32,
        width: u32,
        height: u32,
    },
    /// With the vertices of triangles: position, place on the page and tint, as eight floats.
    Paint {
        width: u32,
        height: u32,
        batches: Vec<Batch>,
    },
    /// With a sound file, or else with mono floats at that rate.
    Clip {
        name: String,
        rate: Option<f32>,
    },
    Play {
        name: String,
        gain: f32,
    },
    Music {
        name: Option<String>,
        gain: f32,
    },
    /// With no text, the file has gone.
    Store {
        name: String,
        text: Option<String>,
    },
    FullScreen {
        is_wanted: bool,
    },
    PickPicture,
    Answer {
        id: u32,
        value: Value,
        error: Option<String>,
    },
    #[cfg_attr(not(all(target_family = "wasm", feature = "web")), allow(dead_code, reason = "only exports.rs logs"))]
    Log {
        text: String,
    },
}

#[derive(Serialize)]
pub(super) struct Batch {
    pub page: usize,
    /// Left, top, width and height.
    pub clip: [f32; 4],
    pub vertices: usize,
}

/// Sends a message, and the bytes that go with it.
pub(super) type Post = fn(&ToLoader, &[u8]);
