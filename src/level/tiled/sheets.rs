//! The picture files that a map names.

use std::io::Cursor;

use image::ImageReader;

use super::scenery::Sheet;
use crate::source::Diagnostic;

const MAX_SHEETS: usize = 4096;
/// For all pictures of a map together.
const MAX_MEGAPIXELS: u64 = 64;

#[derive(Default)]
pub(super) struct Sheets {
    pub list: Vec<Sheet>,
    sizes: Vec<(u32, u32)>,
}

impl Sheets {
    /// Gives the sheet's index and its size. As in Tiled, the file's own size wins over the `stated` one.
    /// A replay carries no pictures, and plays on without those that are `optional`.
    pub fn add(
        &mut self,
        sheet: Sheet,
        stated: Option<(u32, u32)>,
        optional: bool,
    ) -> Result<(usize, (u32, u32)), Diagnostic> {
        let is_same = |known: &Sheet| known.location == sheet.location && known.transparent == sheet.transparent;
        if let Some(index) = self.list.iter().position(is_same) {
            return Ok((index, self.sizes[index]));
        }
        let size = match measure(&sheet, stated) {
            Err(_) if optional => stated.unwrap_or_default(),
            size => size.map_err(|error| error.at(&sheet.place))?,
        };
        self.sizes.push(size);
        let pixels: u128 = self.sizes.iter().map(|&(width, height)| u128::from(width) * u128::from(height)).sum();
        if self.sizes.len() > MAX_SHEETS || pixels > (MAX_MEGAPIXELS * 1_000_000).into() {
            let message =
                format!("the map's pictures are past the limit of {MAX_SHEETS} files or {MAX_MEGAPIXELS} megapixels");
            return Err(Diagnostic::error(message).at(&sheet.place));
        }
        self.list.push(sheet);
        Ok((self.list.len() - 1, size))
    }
}

fn measure(sheet: &Sheet, stated: Option<(u32, u32)>) -> Result<(u32, u32), Diagnostic> {
    let bytes = sheet.location.read_bytes()?;
    let size = match image::guess_format(&bytes) {
        Ok(format) => ImageReader::with_format(Cursor::new(bytes.as_slice()), format).into_dimensions().ok(),
        Err(_) => stated.filter(|_| sheet.location.has_extension("svg")),
    };
    size.ok_or_else(|| {
        Diagnostic::error(format!("{} is not a PNG, JPEG, BMP, GIF, WebP or SVG picture", sheet.location))
    })
}
