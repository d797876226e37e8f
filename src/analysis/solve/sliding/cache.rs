//! Pattern tables, kept in the platform's cache folder.
//!
//! A file is the tables and then their checksum. The cache is only a saving: whatever is wrong
//! with it, the tables are built anew.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::frame::Frame;
use super::patterns::{Patterns, groups, total_len};
use crate::source::write_atomically;

/// Smaller tables are built in about the time that it takes to read them.
const WORTH_KEEPING: usize = 1 << 20;
/// Goes up when an entry changes its meaning.
const FORMAT: u64 = 1;

/// The tables for a frame. Large ones that are not cached are built only if `may_build`.
pub(super) fn patterns(frame: Frame, may_build: bool, should_stop: &dyn Fn() -> bool) -> Option<Patterns> {
    let is_small = total_len(frame) < WORTH_KEEPING;
    let build = || (is_small || may_build).then(|| Patterns::build(frame, should_stop)).flatten();
    match path_for(frame).filter(|_| !is_small) {
        Some(path) => read_or(&path, frame, build),
        None => build(),
    }
}

fn read_or(path: &Path, frame: Frame, build: impl FnOnce() -> Option<Patterns>) -> Option<Patterns> {
    read(path, frame).or_else(|| build().inspect(|patterns| write(path, patterns)))
}

fn write(path: &Path, Patterns { frame, moves }: &Patterns) {
    if path.parent().is_some_and(|folder| std::fs::create_dir_all(folder).is_ok()) {
        write_atomically(path, &[&moves[..], &checksum(*frame, moves)].concat()).ok();
    }
}

fn path_for(Frame { width, height }: Frame) -> Option<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "tilewright")?;
    Some(folders.cache_dir().join(format!("sliding-{width}x{height}.tables")))
}

fn read(path: &Path, frame: Frame) -> Option<Patterns> {
    let len = total_len(frame);
    path.metadata().ok().filter(|file| file.is_file() && file.len() == (len + size_of::<u64>()) as u64)?;
    let (mut file, mut moves, mut stored) = (File::open(path).ok()?, vec![0; len], [0; _]);
    file.read_exact(&mut moves).and_then(|()| file.read_exact(&mut stored)).ok()?;
    (stored == checksum(frame, &moves)).then_some(Patterns { frame, moves })
}

/// Covers the groups too, so that tables of another version are not mistaken for these.
fn checksum(frame: Frame, tables: &[u8]) -> [u8; 8] {
    let shape = [frame.width, frame.height].into_iter().chain(groups(frame).concat()).map(|number| number as u64);
    let words = tables.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
    let mix = |sum: u64, word: u64| (sum ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
    shape.chain(words).fold(FORMAT, mix).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: Frame = Frame { width: 3, height: 2 };

    fn build() -> Option<Patterns> {
        Patterns::build(FRAME, &|| false)
    }

    #[test]
    fn a_damaged_file_is_built_again() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new").join("tables");
        let right = read_or(&path, FRAME, build).unwrap().moves;
        let file = std::fs::read(&path).unwrap();
        assert_eq!(read_or(&path, FRAME, || None).unwrap().moves, right);

        let flipped = |at: usize| [&file[..at], &[file[at] ^ 1], &file[at + 1..]].concat();
        for damaged in [Vec::new(), file[1..].to_vec(), vec![0; file.len()], flipped(777), flipped(right.len() - 1)] {
            std::fs::write(&path, damaged).unwrap();
            assert_eq!(read_or(&path, FRAME, build).unwrap().moves, right);
            assert_eq!(std::fs::read(&path).unwrap(), file);
        }
        assert!(read(&path, Frame { width: 2, height: 3 }).is_none(), "it is as long, but for another shape");
    }

    #[test]
    fn a_folder_that_cannot_be_written_is_no_obstacle() {
        let not_a_folder = tempfile::NamedTempFile::new().unwrap();
        assert!(read_or(&not_a_folder.path().join("tables"), FRAME, build).is_some());
    }
}
