//! Everything the player sees and hears, worked out with no window: screens take [`InputEvent`] and draw
//! on a [`Canvas`], whose draw list the window or the software painter turns into pixels.

pub(crate) mod board;
pub(crate) mod canvas;
mod colour;
mod controls;
pub(crate) mod ease;
mod figures;
mod geometry;
mod input;
pub(crate) mod notices;
mod picture;
pub(crate) mod shell;
mod texture;
pub(crate) mod theme;
mod toasts;
pub(crate) mod widgets;

pub(crate) use canvas::{Align, Canvas, Flip, Look, Shape, TextStyle};
pub(crate) use colour::{Colour, Paint};
pub(crate) use controls::{ControlState, Controls};
pub(crate) use figures::{grouped, minutes};
pub(crate) use geometry::{Point, Rect};
pub(crate) use input::{Button, InputEvent, Key, Modifiers};
pub(crate) use picture::Picture;
pub(crate) use texture::Texture;

pub(crate) use crate::engine::Sound;
