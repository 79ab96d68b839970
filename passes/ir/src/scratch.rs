//! The memory that a pass works in.

use std::alloc::Layout;
use std::ptr;

use ssapasses_tables::Arena;

const HUGE_PAGE: usize = 2 << 20;

/// Ordinary functions need no more than this, and so never make a huge page resident.
const ORDINARY: usize = 512 << 10;

/// Arenas that keep to the same few pages for function after function.
///
/// Touching a page for the first time costs as much as promoting a small function. So a large
/// function, which would touch hundreds, gets huge pages if the system has them.
#[derive(Default)]
pub(crate) struct Scratch {
    ordinary: Arena,
    large: Option<Arena>,
}

impl Scratch {
    /// Lends an empty arena for work that is `expected` to take so many bytes. What a huge function
    /// needs beyond the usual is given back.
    pub fn lend<T>(&mut self, expected: usize, work: impl FnOnce(&Arena) -> T) -> T {
        if expected > HUGE_PAGE {
            // Pages that stay untouched cost nothing, so there is room to spare.
            return work(align_to_huge_page(&on_huge_pages(2 * expected / HUGE_PAGE)));
        }
        let (result, arena);
        if expected < ORDINARY {
            arena = &mut self.ordinary;
            result = work(arena);
        } else {
            arena = self.large.get_or_insert_with(|| on_huge_pages(1));
            result = work(align_to_huge_page(arena));
        }
        if arena.allocated_bytes() > 3 * HUGE_PAGE {
            *self = Self::default();
        } else {
            arena.reset();
        }
        result
    }
}

/// An arena that holds `count` whole huge pages, and asks for them.
fn on_huge_pages(count: usize) -> Arena {
    let mut arena = Arena::with_capacity((count + 1) * HUGE_PAGE);
    #[cfg(target_os = "linux")]
    {
        let top = top(&arena).map_addr(|top| top - top % HUGE_PAGE);
        let size = count * HUGE_PAGE;
        // SAFETY: the advice changes no contents, and the pages lie within the arena.
        unsafe { libc::madvise(top.wrapping_sub(size).cast(), size, libc::MADV_HUGEPAGE) };
    }
    arena.reset();
    arena
}

/// Where an arena goes on, which fills downwards. Asking uses up a byte.
fn top(arena: &Arena) -> *mut u8 {
    ptr::from_mut(arena.alloc(0u8))
}

fn align_to_huge_page(arena: &Arena) -> &Arena {
    let padding = Layout::array::<u8>(top(arena).addr() % HUGE_PAGE);
    arena.alloc_layout(padding.expect("it is within the arena"));
    arena
}
