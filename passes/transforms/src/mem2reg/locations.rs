//! The source locations of new phis and debug records.
//!
//! LLVM interns every location in one big table, where nearly each look-up misses the cache. A
//! function asks for the same few again and again, so the answers are kept.

use ssapasses_ir::{Location, Scope};
use ssapasses_tables::{Arena, Map};

pub struct Locations<'f> {
    without_line: Map<'f, (Scope<'f>, Option<Location<'f>>), Location<'f>>,
}

impl<'f> Locations<'f> {
    pub fn new(arena: &'f Arena) -> Self {
        Self { without_line: Map::with_hasher_in(Default::default(), arena) }
    }

    /// The same scope at line 0.
    pub fn without_line(&mut self, location: Location<'f>) -> Location<'f> {
        let key = (location.scope(), location.inlined_at());
        *self.without_line.entry(key).or_insert_with(|| location.without_line())
    }

    /// One location for all, or none if any is missing.
    pub fn merge(
        &mut self,
        locations: impl Iterator<Item = Option<Location<'f>>> + Clone,
    ) -> Option<Location<'f>> {
        if locations.clone().any(|location| location.is_none()) {
            return None;
        }
        locations.reduce(|so_far, next| so_far?.merge(next?))?
    }
}
