//! Reading the picture files of a level or a theme, each once.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::{Picture, PictureError};
use crate::level::theme::{Frame, Sprite};
use crate::source::{Diagnostic, Location};
use crate::view::Rect;

/// For all of a level's own sprites and tile sheets: see [`Picture::bulk`].
const MOST_BULK: u64 = 128_000_000;

/// By file, and by whether its pixels are kept sharp.
type Pictures = BTreeMap<(Location, Option<bool>), Result<Picture, String>>;

#[derive(Default)]
pub(crate) struct Loader {
    on_disk: Pictures,
    bulk: u64,
    /// Of what the drawings have that is not drawn. Each names its file.
    pub warnings: Vec<String>,
}

impl Loader {
    /// An error names the file.
    pub fn read(
        &mut self,
        file: &Location,
        decode: impl FnOnce(&[u8]) -> Result<Picture, PictureError>,
    ) -> Result<Picture, String> {
        if self.bulk > MOST_BULK && file.on_disk().is_some() {
            let (name, most) = (file.file_name(), MOST_BULK / 1_000_000);
            return Err(format!("{name}: the level's pictures together are past the limit of {most} megapixels"));
        }
        let bytes = file.read_bytes().map_err(|error| error.message().to_owned())?;
        let picture = decode(&bytes).map_err(|error| format!("{}: {error}", file.file_name()))?;
        self.bulk += picture.bulk;
        self.warnings
            .extend(picture.left_out().into_iter().flatten().map(|what| format!("{}: {what}", file.file_name())));
        Ok(picture)
    }

    /// With `None` for `is_sharp`, that goes by its size.
    pub fn picture(&mut self, file: &Location, is_sharp: Option<bool>) -> Result<Picture, String> {
        // Bundled pictures never change, so all levels share them and what a canvas has made of them.
        static BUNDLED: Mutex<Pictures> = Mutex::new(BTreeMap::new());
        let key = (file.clone(), is_sharp);
        if let Some(known) = self.on_disk.get(&key) {
            return known.clone();
        }
        let decode = |bytes: &[u8]| match is_sharp {
            Some(true) => Picture::decode_sheet(bytes, None),
            Some(false) => Picture::decode(bytes),
            None => Picture::decode(bytes).map(Picture::sharp_if_small),
        };
        let mut load = || self.read(file, decode);
        if file.on_disk().is_some() {
            let picture = load();
            return self.on_disk.entry(key).or_insert(picture).clone();
        }
        BUNDLED.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert_with(load).clone()
    }

    pub fn sprite(&mut self, Sprite { asset, frame, pixel_art }: &Sprite) -> Result<Picture, Diagnostic> {
        let blame = |why: String| Diagnostic::error(why).at(&asset.place);
        // A sheet is read sharp, which also keeps a large one from being scaled down.
        let whole = self.picture(&asset.file, frame.map_or(*pixel_art, |_| Some(true))).map_err(blame)?;
        let Some(Frame { size: (width, height), number }) = *frame else { return Ok(whole) };
        let (size, w, h) = (whole.size(), width as f32, height as f32);
        let (columns, rows) = ((size.x / w) as u32, (size.y / h) as u32);
        let count = columns.saturating_mul(rows);
        if number >= count {
            let sheet = format!("{} is {}x{}", asset.file.file_name(), size.x, size.y);
            let error = blame(format!("there is no frame {number}: {sheet}, which makes {count} of {width}x{height}"));
            return Err(error.help("frames count from 0"));
        }
        let part = whole.part(Rect::new((number % columns) as f32 * w, (number / columns) as f32 * h, w, h));
        // The frames of a sheet are most often pixel art.
        Ok(if *pixel_art == Some(false) { part.smoothed() } else { part })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sprites_past_the_limit_for_all_are_left_out() {
        let folder = tempfile::tempdir().unwrap();
        let mut loader = Loader { bulk: MOST_BULK - 3, ..Loader::default() };
        let errors = ["a.png", "b.png"].map(|name| {
            image::RgbaImage::new(2, 2).save(folder.path().join(name)).unwrap();
            loader.picture(&Location::disk(&folder.path().join(name)), None).err()
        });
        let complaint = "b.png: the level's pictures together are past the limit of 128 megapixels";
        assert_eq!(errors, [None, Some(complaint.to_owned())]);
        assert!(loader.picture(&Location::bundled("assets/tiles/block.svg"), None).is_ok());
    }
}
