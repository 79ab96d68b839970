//! A set of ids that yields them in order without sorting.

use std::marker::PhantomData;
use std::{iter, mem};

use crate::{Arena, Id, List};

/// A bitset that knows which of its words are in use. Draining it costs only its members, so it
/// suits few members as well as many.
pub struct OrderedSet<'a, K> {
    words: &'a mut [u64],
    /// A bit for each of `words` that is not zero.
    groups: &'a mut [u64],
    /// The index of each of `groups` that is not zero.
    used_groups: List<'a, u32>,
    key: PhantomData<K>,
}

impl<'a, K: Id> OrderedSet<'a, K> {
    /// An empty set for ids below `limit`.
    pub fn new(limit: usize, arena: &'a Arena) -> Self {
        let (words, groups) = (limit.div_ceil(64), limit.div_ceil(64 * 64));
        let used_groups = List::with_capacity_in(groups, arena);
        let (words, groups) = arena.alloc_slice_fill_copy(words + groups, 0).split_at_mut(words);
        Self { words, groups, used_groups, key: PhantomData }
    }

    /// Adds an id, unless it is there already.
    #[inline]
    pub fn insert(&mut self, id: K) {
        let (word, group) = (id.index() / 64, id.index() / (64 * 64));
        self.words[word] |= 1 << (id.index() % 64);
        if self.groups[group] == 0 {
            self.used_groups.push(group as u32);
        }
        self.groups[group] |= 1 << (word % 64);
    }

    /// Empties the set into `visit`, from the lowest id up.
    #[inline]
    pub fn drain_ascending(&mut self, visit: impl FnMut(K)) {
        self.used_groups.sort_unstable_by(|a, b| b.cmp(a));
        self.drain::<false>(visit);
    }

    /// Empties the set into `visit`, from the highest id down.
    #[inline]
    pub fn drain_descending(&mut self, visit: impl FnMut(K)) {
        self.used_groups.sort_unstable();
        self.drain::<true>(visit);
    }

    /// Takes the used groups from the end of their list.
    #[inline]
    fn drain<const DESCENDING: bool>(&mut self, mut visit: impl FnMut(K)) {
        let take_bits = |word: &mut u64, base: usize| {
            // Finding and clearing the lowest bit is much faster than the highest.
            let (mut rest, flip) = if DESCENDING {
                (mem::take(word).reverse_bits(), 63)
            } else {
                (mem::take(word), 0)
            };
            iter::from_fn(move || {
                let bit = (rest != 0).then(|| rest.trailing_zeros() ^ flip)?;
                rest &= rest - 1;
                Some(base * 64 + bit as usize)
            })
        };
        while let Some(group) = self.used_groups.pop() {
            for word in take_bits(&mut self.groups[group as usize], group as usize) {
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
