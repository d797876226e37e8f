//! Everything the player sees and hears, worked out with no window: screens take [`InputEvent`] and draw
//! on a [`Canvas`], whose draw list the window or the software painter turns into pixels.

pub(crate) mod advice;
pub(crate) mod board;
pub(crate) mod canvas;
#[cfg(not(target_family = "wasm"))]
mod clip;
mod colour;
#[cfg(not(target_family = "wasm"))]
mod contact_sheet;
mod controls;
pub(crate) mod ease;
mod figures;
mod geometry;
mod input;
pub(crate) mod music;
pub(crate) mod notices;
mod picture;
pub(crate) mod shell;
mod skin;
pub(crate) mod synth;
mod texture;
pub(crate) mod theme;
mod toasts;
pub(crate) mod touch;
mod verdict;
pub(crate) mod widgets;

pub(crate) use canvas::{Align, Canvas, Flip, Look, Shape, TextStyle};
#[cfg(not(target_family = "wasm"))]
pub(crate) use clip::Clip;
pub(crate) use colour::{Colour, Paint};
#[cfg(not(target_family = "wasm"))]
pub(crate) use contact_sheet::contact_sheet;
pub(crate) use controls::{ControlState, Controls};
pub(crate) use figures::minutes;
pub(crate) use geometry::{Point, Rect};
pub(crate) use input::{Button, Device, InputEvent, Key, Modifiers};
pub(crate) use picture::{Loader, Picture};
pub(crate) use skin::Skin;
pub(crate) use texture::Texture;

pub(crate) use crate::engine::Sound;
