//! Counting the memory that each thread takes.
//!
//! Rhai's own size limits miss memory that is reached through an index, a capture or a curry, and
//! one assignment can double it. Only the allocator sees all of that in time. A count for the
//! whole process would blame a script for what other threads take, hence one for each thread.
//!
//! Small blocks are kept for reuse: the system's allocator took up to a third of a hook's time.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static TAKEN: Cell<isize> = const { Cell::new(0) };
    /// The first of the small blocks that are kept for reuse, each of which points to the next, and their number.
    static SPARE: Cell<(*mut u8, usize)> = const { Cell::new((std::ptr::null_mut(), 0)) };
}

/// Rhai takes two blocks of up to this size for every cell in a script's hands.
const SMALL: Layout = Layout::new::<[u64; 3]>();
/// They are not given back when their thread ends, so there are few.
const MOST_SPARE: usize = 512;

/// What is asked of the system for a block: nothing smaller than [`SMALL`], so that all small blocks are alike.
#[inline]
fn block(size: usize, align: usize) -> Option<Layout> {
    Layout::from_size_align(size.max(SMALL.size()), align.max(SMALL.align())).ok()
}

/// Bytes that this thread has allocated, less those that it has freed.
#[inline]
pub(super) fn taken() -> isize {
    TAKEN.get()
}

/// About what the system's allocator adds to each block, which matters for millions of small ones.
const OVERHEAD: isize = 16;

#[inline]
fn count(bytes: isize) {
    TAKEN.set(TAKEN.get().wrapping_add(bytes));
}

/// The system's allocator, with the count that limits a script's memory.
///
/// A program that runs scripts from strangers should make it its `#[global_allocator]`. Without
/// it, only the limits on time and on the size of single values hold.
#[derive(Clone, Copy, Debug)]
pub struct MeteredAllocator;

#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
// SAFETY: every block comes from `System` with the layout that `block` gives, which is at least as large and as aligned
// as the caller's, and goes back with the same. Nothing here allocates or panics, for the thread-locals have constant
// initialisers and no destructors.
unsafe impl GlobalAlloc for MeteredAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize + OVERHEAD);
        match (block(layout.size(), layout.align()), SPARE.get()) {
            (Some(SMALL), (first, spare @ 1..)) => {
                // SAFETY: `dealloc` wrote the next block's address into this one, which nobody else has.
                SPARE.set((unsafe { first.cast::<*mut u8>().read() }, spare - 1));
                first
            }
            // SAFETY: the block is not empty.
            (Some(block), _) => unsafe { System.alloc(block) },
            (None, _) => std::ptr::null_mut(),
        }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize + OVERHEAD);
        // SAFETY: the block is not empty.
        block(layout.size(), layout.align()).map_or(std::ptr::null_mut(), |block| unsafe { System.alloc_zeroed(block) })
    }

    #[inline]
    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize) - OVERHEAD);
        match (block(layout.size(), layout.align()), SPARE.get()) {
            (Some(SMALL), (first, spare @ ..MOST_SPARE)) => {
                // SAFETY: the block is ours again, and is large and aligned enough for an address.
                unsafe { pointer.cast::<*mut u8>().write(first) };
                SPARE.set((pointer, spare + 1));
            }
            // SAFETY: `System` gave it with this layout.
            (Some(block), _) => unsafe { System.dealloc(pointer, block) },
            (None, _) => {}
        }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        count(new_size as isize - layout.size() as isize);
        match block(layout.size(), layout.align()).zip(block(new_size, layout.align())) {
            // SAFETY: `System` gave it with the old layout, and the new one is valid and as aligned.
            Some((old, new)) => unsafe { System.realloc(pointer, old, new.size()) },
            None => std::ptr::null_mut(),
        }
    }
}

#[cfg(test)]
#[expect(unsafe_code, reason = "an allocator cannot be called without it")]
mod tests {
    use super::*;

    #[test]
    fn small_blocks_are_reused_and_can_grow() {
        let (heap, small, aligned) = (MeteredAllocator, Layout::new::<u8>(), Layout::from_size_align(8, 64).unwrap());
        // SAFETY: each block is used within its size, and freed once with its own layout.
        unsafe {
            let first = heap.alloc(small);
            heap.dealloc(first, small);
            let other = heap.alloc(aligned);
            assert!(other != first && other.addr() % 64 == 0);
            assert_eq!(heap.alloc(SMALL), first);
            first.write_bytes(7, SMALL.size());
            let grown = heap.realloc(first, SMALL, 4096);
            assert_eq!(std::slice::from_raw_parts(grown, SMALL.size()), [7; SMALL.size()]);
            heap.dealloc(grown, Layout::from_size_align(4096, SMALL.align()).unwrap());
            heap.dealloc(other, aligned);
        }
        assert_eq!(taken(), 0);
    }
}
