//! Shares a callee's profile counts out among its copies.

use ssapasses_ir::{Call, Function, Symbol};
use ssapasses_tables::{Arena, Map};

/// The part of a callee's runs that one copy stands for.
#[derive(Clone, Copy)]
pub struct Share {
    pub part: u64,
    whole: u64,
}

pub struct Profile<'f> {
    entries: Map<'f, Symbol<'f>, Option<u64>>,
    calls: Map<'f, Call<'f>, u64>,
}

impl<'f> Profile<'f> {
    pub fn new(arena: &'f Arena) -> Self {
        Self {
            entries: Map::with_hasher_in(Default::default(), arena),
            calls: Map::with_hasher_in(Default::default(), arena),
        }
    }

    /// Notes a function's counts when it is first seen. LLVM cannot work them out during edits.
    pub fn read(&mut self, function: &Function<'f>) {
        self.entries.entry(function.symbol()).or_insert_with(|| {
            let count = function.entry_count()?;
            self.calls
                .extend(function.calls().into_iter().map(|call| (call, function.call_count(call))));
            Some(count)
        });
    }

    pub fn share(&self, site: Call<'f>, callee: Symbol<'f>) -> Option<Share> {
        let part = *self.calls.get(&site)?;
        let whole = self.entries[&callee].filter(|&whole| whole != 0)?;
        Some(Share { part: part.min(whole), whole })
    }

    /// Gives the copy of a call its share.
    pub fn pass_on(
        &mut self,
        function: &mut Function<'f>,
        original: Call<'f>,
        copy: Call<'f>,
        Share { part, whole }: Share,
    ) {
        function.scale_counts(copy, part, whole);
        let count = u128::from(*self.calls.get(&original).unwrap_or(&0));
        self.calls.insert(copy, (count * u128::from(part) / u128::from(whole)) as u64);
    }
}
