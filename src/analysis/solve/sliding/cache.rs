//! Pattern tables, kept in the platform's cache folder.
//!
//! A file is the tables and then their checksum. The cache is only a saving: whatever is wrong
//! with it, the tables are built anew.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::frame::Frame;
use super::patterns::{Patterns, groups, table_len};
use crate::source::write_atomically;

/// Smaller tables are built in about the time that it takes to read them.
const WORTH_KEEPING: usize = 1 << 20;
/// Goes up when an entry changes its meaning.
const FORMAT: u64 = 1;

/// The tables for a frame. Large ones that are not cached are built only if `may_build`.
pub(super) fn patterns(frame: Frame, may_build: bool, should_stop: &dyn Fn() -> bool) -> Option<Patterns> {
    let len = groups(frame).iter().map(|group| table_len(group)).sum();
    if len < WORTH_KEEPING {
        return Patterns::build(frame, should_stop);
    }
    let path = path_for(frame);
    if let Some(patterns) = path.as_deref().and_then(|path| read(path, frame, len)) {
        return Some(patterns);
    }
    let mut patterns = may_build.then(|| Patterns::build(frame, should_stop))??;
    if let Some(path) = path.filter(|path| path.parent().is_some_and(|folder| std::fs::create_dir_all(folder).is_ok()))
    {
        patterns.moves.extend(checksum(frame, &patterns.moves));
        write_atomically(&path, &patterns.moves).ok();
        patterns.moves.truncate(len);
    }
    Some(patterns)
}

fn path_for(Frame { width, height }: Frame) -> Option<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "tilewright")?;
    Some(folders.cache_dir().join(format!("sliding-{width}x{height}.tables")))
}

fn read(path: &Path, frame: Frame, len: usize) -> Option<Patterns> {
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
