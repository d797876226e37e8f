//! Counting the memory that each thread takes.
//!
//! Rhai's own size limits miss memory that is reached through an index, a capture or a curry, and
//! one assignment can double it. Only the allocator sees all of that in time. A count for the
//! whole process would blame a script for what other threads take, hence one for each thread.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static TAKEN: Cell<isize> = const { Cell::new(0) };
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
// SAFETY: every call is passed to `System` unchanged. The count neither allocates nor panics, for
// its thread-local has a constant initialiser and no destructor.
unsafe impl GlobalAlloc for MeteredAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize + OVERHEAD);
        // SAFETY: the caller keeps the contract of `alloc`.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize + OVERHEAD);
        // SAFETY: the caller keeps the contract of `alloc_zeroed`.
        unsafe { System.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize) - OVERHEAD);
        // SAFETY: the caller keeps the contract of `dealloc`.
        unsafe { System.dealloc(pointer, layout) }
    }

    #[inline]
    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        count(new_size as isize - layout.size() as isize);
        // SAFETY: the caller keeps the contract of `realloc`.
        unsafe { System.realloc(pointer, layout, new_size) }
    }
}
