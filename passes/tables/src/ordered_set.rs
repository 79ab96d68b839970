//! A set of ids that yields them in order without sorting.

use std::marker::PhantomData;
use std::mem;

use crate::{Arena, Id};

/// A bitset with a second level that says which words are in use. Draining it costs its members
/// plus one step for each 4,096 possible ids, so it suits few members as well as many.
pub struct OrderedSet<'a, K> {
    words: &'a mut [u64],
    used_words: &'a mut [u64],
    key: PhantomData<K>,
}

impl<'a, K: Id> OrderedSet<'a, K> {
    /// An empty set for ids below `limit`.
    pub fn new(limit: usize, arena: &'a Arena) -> Self {
        Self {
            words: arena.alloc_slice_fill_copy(limit.div_ceil(64), 0),
            used_words: arena.alloc_slice_fill_copy(limit.div_ceil(64 * 64), 0),
            key: PhantomData,
        }
    }

    /// Adds an id, unless it is there already.
    #[inline]
    pub fn insert(&mut self, id: K) {
        let word = id.index() / 64;
        self.words[word] |= 1 << (id.index() % 64);
        self.used_words[word / 64] |= 1 << (word % 64);
    }

    /// Empties the set into `visit`, from the lowest id up.
    #[inline]
    pub fn drain_ascending(&mut self, visit: impl FnMut(K)) {
        self.drain(0..self.used_words.len(), u64::trailing_zeros, visit);
    }

    /// Empties the set into `visit`, from the highest id down.
    #[inline]
    pub fn drain_descending(&mut self, visit: impl FnMut(K)) {
        self.drain((0..self.used_words.len()).rev(), u64::ilog2, visit);
    }

    #[inline]
    fn drain(
        &mut self,
        groups: impl Iterator<Item = usize>,
        next_bit: impl Fn(u64) -> u32 + Copy,
        mut visit: impl FnMut(K),
    ) {
        let take_bits = |word: &mut u64, base: usize| {
            let mut rest = mem::take(word);
            std::iter::from_fn(move || {
                let bit = (rest != 0).then(|| next_bit(rest))?;
                rest ^= 1 << bit;
                Some(base * 64 + bit as usize)
            })
        };
        for group in groups {
            for word in take_bits(&mut self.used_words[group], group) {
                take_bits(&mut self.words[word], word).for_each(|index| visit(K::new(index)));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    crate::define_id!(TestId);

    #[test]
    fn drains_in_order_and_leaves_nothing() {
        let arena = Arena::new();
        let mut set = OrderedSet::new(10_000, &arena);
        let members = [4096, 0, 9999, 63, 64, 4095, 64];
        let mut seen = Vec::new();

        members.iter().for_each(|&index| set.insert(TestId::new(index)));
        set.drain_ascending(|id| seen.push(id.index()));
        assert_eq!(seen, [0, 63, 64, 4095, 4096, 9999]);

        seen.clear();
        members[2..].iter().for_each(|&index| set.insert(TestId::new(index)));
        set.drain_descending(|id| seen.push(id.index()));
        assert_eq!(seen, [9999, 4095, 64, 63]);
    }
}
