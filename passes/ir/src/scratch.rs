//! The memory that a pass works in.

use std::alloc::Layout;
use std::ptr;

use ssapasses_tables::Arena;

const HUGE_PAGE: usize = 2 << 20;

/// Ordinary functions need no more than this, and so never make a huge page resident.
const SMALL_PAGES: usize = 512 << 10;

/// About what a pass needs for each block of a function.
const BYTES_PER_BLOCK: usize = 1024;

/// An arena that keeps to the same few pages for function after function.
///
/// Touching a page for the first time costs as much as promoting a small function. So a large
/// function, which would touch hundreds, gets huge pages if the system has them.
pub(crate) struct Scratch {
    /// From the top down: padding, the small pages, and the huge pages.
    arena: Arena,
    padding: usize,
}

impl Scratch {
    pub fn new() -> Self {
        Self::with_huge_pages(1)
    }

    fn with_huge_pages(count: usize) -> Self {
        // The arena fills downwards, so its first byte is the one below its top.
        let mut arena = Arena::with_capacity(SMALL_PAGES + (count + 1) * HUGE_PAGE);
        let top = ptr::from_mut(arena.alloc(0u8)).wrapping_add(1);
        arena.reset();
        let padding = (top.addr() - SMALL_PAGES) % HUGE_PAGE;
        #[cfg(target_os = "linux")]
        // SAFETY: the advice changes no contents, and the pages lie within the arena.
        unsafe {
            let pages = top.wrapping_sub(padding + SMALL_PAGES + count * HUGE_PAGE);
            libc::madvise(pages.cast(), count * HUGE_PAGE, libc::MADV_HUGEPAGE);
        }
        Self { arena, padding }
    }

    /// Lends an empty arena for work on a function of so many `blocks`. What a huge function needs
    /// beyond the usual is given back.
    pub fn lend<T>(&mut self, blocks: usize, work: impl FnOnce(&Arena) -> T) -> T {
        let expected = blocks * BYTES_PER_BLOCK;
        if expected > HUGE_PAGE {
            // Pages that stay untouched cost nothing, so there is room to spare.
            return work(Self::with_huge_pages(2 * expected / HUGE_PAGE).skipping(SMALL_PAGES));
        }
        let size = self.arena.allocated_bytes();
        let result = work(self.skipping(if expected < SMALL_PAGES { 0 } else { SMALL_PAGES }));
        if self.arena.allocated_bytes() == size {
            self.arena.reset();
        } else {
            *self = Self::new();
        }
        result
    }

    /// The arena, with the padding and so many more `bytes` used up.
    fn skipping(&self, bytes: usize) -> &Arena {
        let skipped = Layout::array::<u8>(self.padding + bytes).expect("it is within the arena");
        self.arena.alloc_layout(skipped);
        &self.arena
    }
}
