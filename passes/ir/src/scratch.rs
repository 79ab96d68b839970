//! The memory that a pass works in.

use std::alloc::Layout;
use std::ptr;

use ssapasses_tables::Arena;

const HUGE_PAGE: usize = 2 << 20;

/// Ordinary functions need no more than this, and so never make a huge page resident.
const SMALL_PAGES: usize = 512 << 10;

/// A function with this many blocks would outgrow the small pages, so it need not touch them.
const LARGE_FUNCTION: usize = 512;

/// Room for the small pages and one huge page below them, wherever the arena's memory lies.
const CAPACITY: usize = SMALL_PAGES + 2 * HUGE_PAGE;

/// An arena that keeps to the same few pages for function after function.
///
/// Touching a page for the first time costs as much as promoting a small function. So a large
/// function, which would touch hundreds, runs on into a huge page if the system has them.
pub(crate) struct Scratch {
    arena: Arena,
    /// How much of the arena lies unused above the small pages.
    padding: usize,
}

impl Scratch {
    pub fn new() -> Self {
        // The arena fills downwards, so its first byte is the one below its top.
        let mut arena = Arena::with_capacity(CAPACITY);
        let top = ptr::from_mut(arena.alloc(0u8)).wrapping_add(1);
        arena.reset();
        let padding = (top.addr() - SMALL_PAGES) % HUGE_PAGE;
        #[cfg(target_os = "linux")]
        // SAFETY: the advice changes no contents, and the page lies within the arena.
        unsafe {
            let page = top.wrapping_sub(padding + SMALL_PAGES + HUGE_PAGE);
            libc::madvise(page.cast(), HUGE_PAGE, libc::MADV_HUGEPAGE);
        }
        Self { arena, padding }
    }

    /// Lends the arena, empty, for work on a function of so many `blocks`. What a huge function
    /// adds to it is given back.
    pub fn lend<T>(&mut self, blocks: usize, work: impl FnOnce(&Arena) -> T) -> T {
        let size = self.arena.allocated_bytes();
        let skipped = self.padding + if blocks < LARGE_FUNCTION { 0 } else { SMALL_PAGES };
        self.arena.alloc_layout(Layout::array::<u8>(skipped).expect("it is within the arena"));
        let result = work(&self.arena);
        if self.arena.allocated_bytes() == size {
            self.arena.reset();
        } else {
            *self = Self::new();
        }
        result
    }
}
