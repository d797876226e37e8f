//! What is on the virtual display, read from the file in which Xvfb keeps it.

use std::fs;
use std::path::Path;

pub type Rgb = [u8; 3];

pub struct Screenshot {
    width: usize,
    pixels: Vec<Rgb>,
}

impl Screenshot {
    /// Reads an X window dump of 32 bits a pixel.
    pub fn read(path: &Path) -> Self {
        let dump = fs::read(path).unwrap();
        let (words, _) = dump.as_chunks::<4>();
        let field = |index: usize| u32::from_be_bytes(words[index]) as usize;
        let (header_bytes, palette_entries, row_bytes) = (field(0), field(19), field(12));
        let (pixels, _) = dump[header_bytes + 12 * palette_entries..].as_chunks::<4>();
        let is_big_endian = field(7) == 1;
        let rgb = |&[a, b, c, d]: &[u8; 4]| if is_big_endian { [b, c, d] } else { [c, b, a] };
        Self { width: row_bytes / 4, pixels: pixels.iter().map(rgb).collect() }
    }

    /// Blacks out so many columns at the left.
    pub fn without_left(mut self, columns: usize) -> Self {
        self.pixels.chunks_mut(self.width).for_each(|row| row[..columns].fill([0; 3]));
        self
    }

    pub fn above(mut self, row: usize) -> Self {
        self.pixels.truncate(row * self.width);
        self
    }

    pub fn count(&self, wanted: impl Fn(Rgb) -> bool) -> usize {
        self.pixels.iter().filter(|&&pixel| wanted(pixel)).count()
    }

    /// The middle of the box round all pixels of exactly this colour.
    pub fn centre_of(&self, colour: Rgb) -> Option<(f32, f32)> {
        let found: Vec<usize> = (0..self.pixels.len()).filter(|&index| self.pixels[index] == colour).collect();
        let columns = found.iter().map(|index| index % self.width);
        let (left, right) = (columns.clone().min()?, columns.max()?);
        let (top, bottom) = (found.first()? / self.width, found.last()? / self.width);
        Some(((left + right + 1) as f32 / 2.0, (top + bottom + 1) as f32 / 2.0))
    }
}
