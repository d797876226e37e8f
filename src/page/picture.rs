//! The player's own picture for a sliding puzzle. It is kept small, so that it fits in storage beside the saved game.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use image::{DynamicImage, ImageFormat};

use super::protocol::{Post, ToLoader};
use crate::host::{Durability, FileSystem, Memory};
use crate::view::{Canvas, Colour, Look, Picture, Rect};

/// Its name in storage, where it is Base64.
pub(super) const NAME: &str = "picture.jpg";
const LONGEST_SIDE: f32 = 1024.0;

/// Gives the path from which the game can load it.
pub(super) fn keep(host: &Memory, name: &str, bytes: &[u8], post: Post) -> PathBuf {
    // What is no picture goes on as it is, and the game says why it will not do.
    let Some(jpeg) = shrunk(bytes) else { return put(host, name, bytes) };
    post(&ToLoader::Store { name: NAME.to_owned(), text: Some(STANDARD.encode(&jpeg)) }, &[]);
    put(host, NAME, &jpeg)
}

pub(super) fn restore(host: &Memory, stored: &str) {
    put(host, NAME, &STANDARD.decode(stored).unwrap_or_default());
}

fn put(host: &Memory, name: &str, bytes: &[u8]) -> PathBuf {
    let path = Path::new("/pictures").join(name);
    host.write(&path, bytes, Durability::KilledProcess).ok();
    path
}

fn shrunk(bytes: &[u8]) -> Option<Vec<u8>> {
    let (picture, mut canvas) = (Picture::decode(bytes).ok()?, Canvas::default());
    let Rect { w, h, .. } = Rect::new(0.0, 0.0, LONGEST_SIDE, LONGEST_SIDE).fit(picture.aspect());
    canvas.begin((w as u32).max(1), (h as u32).max(1));
    canvas.fill(canvas.bounds(), Colour::WHITE);
    canvas.picture(&picture, canvas.bounds(), Look::PLAIN);
    let mut jpeg = Cursor::new(Vec::new());
    DynamicImage::from(canvas.list().paint()).into_rgb8().write_to(&mut jpeg, ImageFormat::Jpeg).ok()?;
    Some(jpeg.into_inner())
}
