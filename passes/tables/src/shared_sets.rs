//! Immutable sets of ids that share what they have in common.
//!
//! A set is a trie of a fixed height over the ids' bits. An operation copies only the paths that it
//! changes, and passes over the subtrees that its operands share. So a set for each block of a
//! function costs about as much as the differences between neighbours.

use std::array;
use std::marker::PhantomData;

use crate::{Arena, Id, List, Map};

const LEAF_BITS: u32 = u64::BITS.ilog2();
const BRANCH_BITS: u32 = 3;

type Children = [SharedSet; 1 << BRANCH_BITS];

/// One of the sets of a [`SharedSets`]. The default is the empty one.
///
/// Equal handles mean equal sets. An operation that changes nothing returns its first operand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SharedSet(u32);

const EMPTY: SharedSet = SharedSet(0);

impl SharedSet {
    /// Whether the set has no members.
    pub fn is_empty(self) -> bool {
        self == EMPTY
    }
}

/// The storage of any number of sets.
pub struct SharedSets<'a, K> {
    /// How many levels of branches lie above the leaves.
    height: u32,
    leaves: List<'a, u64>,
    branches: List<'a, Children>,
    /// Large sets that are unlike in structure are often joined again and again.
    unions: Map<'a, (SharedSet, SharedSet), SharedSet>,
    key: PhantomData<K>,
}

/// How many low bits of an id tell the members of a subtree of that height apart.
fn bits_within(height: u32) -> u32 {
    LEAF_BITS + BRANCH_BITS * height
}

/// Which child of a branch at `height` holds `index`.
fn child_for(index: usize, height: u32) -> usize {
    (index >> bits_within(height - 1)) % (1 << BRANCH_BITS)
}

impl<'a, K: Id> SharedSets<'a, K> {
    /// Storage for sets of the ids up to and including `limit`.
    pub fn new(limit: usize, arena: &'a Arena) -> Self {
        let bits = usize::BITS - limit.leading_zeros();
        Self {
            height: bits.saturating_sub(LEAF_BITS).div_ceil(BRANCH_BITS),
            leaves: List::from_iter_in([0], arena),
            branches: List::from_iter_in([Children::default()], arena),
            unions: Map::with_hasher_in(Default::default(), arena),
            key: PhantomData,
        }
    }

    /// `set` with `id`, or without it.
    pub fn with(&mut self, set: SharedSet, id: K, is_member: bool) -> SharedSet {
        let bit = 1 << (id.index() % 64);
        let edit = |word| if is_member { word | bit } else { word & !bit };
        self.edit_path(set, self.height, id.index(), false, &edit)
    }

    /// Whether `id` is a member.
    pub fn contains(&self, set: SharedSet, id: K) -> bool {
        let child =
            |set: SharedSet, height| self.branches[set.0 as usize][child_for(id.index(), height)];
        let leaf = (1..=self.height).rev().fold(set, child);
        self.leaves[leaf.0 as usize] >> (id.index() % 64) & 1 == 1
    }

    /// The members of `set` that are lower than `id`.
    pub fn below(&mut self, set: SharedSet, id: K) -> SharedSet {
        let edit = |word| word & ((1 << (id.index() % 64)) - 1);
        self.edit_path(set, self.height, id.index(), true, &edit)
    }

    /// The members of either set.
    #[inline]
    pub fn union(&mut self, a: SharedSet, b: SharedSet) -> SharedSet {
        self.join(a, b, self.height)
    }

    /// The members of both sets. This passes over what they share.
    pub fn intersection(&mut self, a: SharedSet, b: SharedSet) -> SharedSet {
        self.filter(a, b, true, self.height)
    }

    /// The members of `a` that are not in `b`. This passes over what they share.
    pub fn difference(&mut self, a: SharedSet, b: SharedSet) -> SharedSet {
        self.filter(a, b, false, self.height)
    }

    /// Visits the members of a set, from the lowest up.
    pub fn for_each(&self, set: SharedSet, visit: impl FnMut(K)) {
        self.for_each_common(set, set, visit);
    }

    /// Visits the members of both sets, from the lowest up.
    pub fn for_each_common(&self, a: SharedSet, b: SharedSet, mut visit: impl FnMut(K)) {
        self.visit_common(a, b, self.height, 0, &mut visit);
    }

    /// Edits the leaf that holds `index`, and may drop all leaves after it.
    fn edit_path(
        &mut self,
        set: SharedSet,
        height: u32,
        index: usize,
        drop_later: bool,
        edit: &impl Fn(u64) -> u64,
    ) -> SharedSet {
        if height == 0 {
            let word = edit(self.leaves[set.0 as usize]);
            return intern(&mut self.leaves, word, [set, EMPTY]);
        }
        let (mut children, on_path) = (self.branches[set.0 as usize], child_for(index, height));
        children[on_path] = self.edit_path(children[on_path], height - 1, index, drop_later, edit);
        if drop_later {
            children[on_path + 1..].fill(EMPTY);
        }
        intern(&mut self.branches, children, [set, EMPTY])
    }

    /// Most pairs need no call.
    #[inline(always)]
    fn join(&mut self, a: SharedSet, b: SharedSet, height: u32) -> SharedSet {
        if a == b || a == EMPTY || b == EMPTY {
            return if a == EMPTY { b } else { a };
        }
        self.join_unlike(a, b, height)
    }

    fn join_unlike(&mut self, a: SharedSet, b: SharedSet, height: u32) -> SharedSet {
        if height == 0 {
            let word = self.leaves[a.0 as usize] | self.leaves[b.0 as usize];
            return intern(&mut self.leaves, word, [a, b]);
        }
        let is_large = height > 1 && height < self.height;
        if let Some(&known) = is_large.then(|| self.unions.get(&(a, b))).flatten() {
            return known;
        }
        let (left, right) = (self.branches[a.0 as usize], self.branches[b.0 as usize]);
        let children = array::from_fn(|child| self.join(left[child], right[child], height - 1));
        let union = intern(&mut self.branches, children, [a, b]);
        if is_large {
            self.unions.insert((a, b), union);
        }
        union
    }

    /// The members of `a` that are, or are not, `in_b`.
    fn filter(&mut self, a: SharedSet, b: SharedSet, in_b: bool, height: u32) -> SharedSet {
        if a == b || a == EMPTY || b == EMPTY {
            return if (a == b) == in_b { a } else { EMPTY };
        }
        if height == 0 {
            let (left, right) = (self.leaves[a.0 as usize], self.leaves[b.0 as usize]);
            let word = left & if in_b { right } else { !right };
            return intern(&mut self.leaves, word, [a, EMPTY]);
        }
        let (left, right) = (self.branches[a.0 as usize], self.branches[b.0 as usize]);
        let children = array::from_fn(|at| self.filter(left[at], right[at], in_b, height - 1));
        intern(&mut self.branches, children, [a, EMPTY])
    }

    fn visit_common(
        &self,
        a: SharedSet,
        b: SharedSet,
        height: u32,
        base: usize,
        visit: &mut impl FnMut(K),
    ) {
        if height == 0 {
            let mut word = self.leaves[a.0 as usize] & self.leaves[b.0 as usize];
            while word != 0 {
                visit(K::new(base + word.trailing_zeros() as usize));
                word &= word - 1;
            }
            return;
        }
        let pairs = self.branches[a.0 as usize].into_iter().zip(self.branches[b.0 as usize]);
        for (child, (a, b)) in pairs.enumerate().filter(|&(_, (a, b))| a != EMPTY && b != EMPTY) {
            self.visit_common(a, b, height - 1, base + (child << bits_within(height - 1)), visit);
        }
    }
}

/// The first of the `likely` nodes that has this content, or else a new one.
fn intern<T: PartialEq>(nodes: &mut List<T>, content: T, likely: [SharedSet; 2]) -> SharedSet {
    likely.into_iter().find(|node| nodes[node.0 as usize] == content).unwrap_or_else(|| {
        nodes.push(content);
        SharedSet(u32::try_from(nodes.len() - 1).expect("the sets fit in 4 billion nodes"))
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    crate::define_id!(TestId);

    #[test]
    fn agrees_with_ordinary_sets() {
        let (arena, mut rng) = (Arena::new(), fastrand::Rng::with_seed(1));
        for limit in [5, 63, 64, 600, 300_000] {
            let mut sets = SharedSets::<TestId>::new(limit, &arena);
            let mut made = vec![(EMPTY, BTreeSet::new())];
            for _ in 0..3000 {
                let [(a, old), (b, other)] = [(); 2]
                    .map(|()| made[made.len() - 1 - rng.usize(..made.len().min(20))].clone());
                let (mut model, index) = (old.clone(), rng.usize(..=limit));
                let set = match rng.u8(..20) {
                    0 => {
                        model.split_off(&index);
                        sets.below(a, TestId::new(index))
                    }
                    1..4 => {
                        let member = old.range(index..).next().map_or(index, |&member| member);
                        model.remove(&member);
                        sets.with(a, TestId::new(member), false)
                    }
                    4..9 => {
                        model.extend(&other);
                        sets.union(a, b)
                    }
                    9 => {
                        model = &old & &other;
                        sets.intersection(a, b)
                    }
                    10 => {
                        model = &old - &other;
                        sets.difference(a, b)
                    }
                    _ => {
                        model.insert(index);
                        sets.with(a, TestId::new(index), true)
                    }
                };
                assert_eq!((set == a, set.is_empty()), (model == old, model.is_empty()));
                let (mut all, mut common) = (Vec::new(), Vec::new());
                sets.for_each(set, |id| all.push(id.index()));
                sets.for_each_common(set, b, |id| common.push(id.index()));
                assert!(all.iter().eq(&model) && common.iter().eq(model.intersection(&other)));
                assert_eq!(sets.contains(set, TestId::new(index)), model.contains(&index));
                made.push((set, model));
            }
        }
    }
}
