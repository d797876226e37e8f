//! Pattern tables, kept in the host's cache.
//!
//! An entry is the tables and then their checksum. The cache is only a saving: whatever is wrong
//! with it, the tables are built anew.

use super::frame::Frame;
use super::patterns::{Patterns, groups, total_len};
use crate::analysis::meter::Meter;
use crate::host::{Durability, Storage};

/// Smaller tables are built in about the time that it takes to read them.
const WORTH_KEEPING: usize = 1 << 20;
/// Goes up when an entry changes its meaning.
const FORMAT: u64 = 1;

/// The tables for a frame. Large ones that are not cached are built only if `may_build`.
pub(super) async fn patterns(
    frame: Frame,
    cache: Option<&dyn Storage>,
    may_build: bool,
    meter: &Meter,
) -> Option<Patterns> {
    let is_small = total_len(frame) < WORTH_KEEPING;
    read_or_build(frame, cache.filter(|_| !is_small), is_small || may_build, meter).await
}

async fn read_or_build(frame: Frame, cache: Option<&dyn Storage>, may_build: bool, meter: &Meter) -> Option<Patterns> {
    let cached = cache.and_then(|cache| decode(frame, cache.read(&name(frame)).ok()??));
    if cached.is_some() || !may_build {
        return cached;
    }
    let patterns = Patterns::build(frame, meter).await;
    if let Some(cache) = cache {
        let entry = [&patterns.moves[..], &checksum(frame, &patterns.moves)].concat();
        cache.write(&name(frame), &entry, Durability::KilledProcess).ok();
    }
    Some(patterns)
}

fn name(Frame { width, height }: Frame) -> String {
    format!("sliding-{width}x{height}.tables")
}

fn decode(frame: Frame, mut entry: Vec<u8>) -> Option<Patterns> {
    let (moves, stored) = entry.split_at_checked(total_len(frame))?;
    let is_sound = stored == checksum(frame, moves);
    entry.truncate(total_len(frame));
    is_sound.then_some(Patterns { frame, moves: entry })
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
    use crate::host::native::Folder;

    const FRAME: Frame = Frame { width: 3, height: 2 };

    fn get(cache: &Folder, may_build: bool) -> Option<Patterns> {
        let meter = Meter::default();
        meter.finish(read_or_build(FRAME, Some(cache), may_build, &meter))
    }

    #[test]
    fn a_damaged_file_is_built_again() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Folder::new(&folder.path().join("new"));
        let right = get(&cache, true).unwrap().moves;
        let read = || cache.read(&name(FRAME)).unwrap().unwrap();
        let file = read();
        assert_eq!(get(&cache, false).unwrap().moves, right);

        let flipped = |at: usize| [&file[..at], &[file[at] ^ 1], &file[at + 1..]].concat();
        for damaged in [Vec::new(), file[1..].to_vec(), vec![0; file.len()], flipped(777), flipped(right.len() - 1)] {
            cache.write(&name(FRAME), &damaged, Durability::KilledProcess).unwrap();
            assert_eq!(get(&cache, true).unwrap().moves, right);
            assert_eq!(read(), file);
        }
        assert!(decode(Frame { width: 2, height: 3 }, file).is_none(), "it is as long, but for another shape");
    }

    #[test]
    fn a_folder_that_cannot_be_written_is_no_obstacle() {
        let not_a_folder = tempfile::NamedTempFile::new().unwrap();
        assert!(get(&Folder::new(not_a_folder.path()), true).is_some());
    }
}
