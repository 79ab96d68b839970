//! Typed indices, and containers that live in an arena.
//!
//! A pass keeps its working data in one [`Arena`], which is emptied between functions. That spares
//! `malloc`, which is at its slowest just after a pass has freed many small instructions.
#![forbid(unsafe_code)]

mod ordered_set;
mod shared_sets;

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

pub use bumpalo::Bump as Arena;
#[doc(hidden)]
pub use nonmax::NonMaxU32;
pub use ordered_set::OrderedSet;
pub use shared_sets::{SharedSet, SharedSets};

/// A vector in an arena.
pub type List<'a, T> = bumpalo::collections::Vec<'a, T>;

/// A hash map in an arena. Its keys are often addresses, so never iterate over one.
pub type Map<'a, K, V> = hashbrown::HashMap<K, V, rustc_hash::FxBuildHasher, &'a Arena>;

/// A hash set in an arena. Its keys are often addresses, so never iterate over one.
pub type Set<'a, K> = hashbrown::HashSet<K, rustc_hash::FxBuildHasher, &'a Arena>;

/// An index into a [`Table`]. Declare one with [`define_id!`].
pub trait Id: Copy {
    /// The id of the entry at `index`.
    fn new(index: usize) -> Self;
    /// The position of this id's entry.
    fn index(self) -> usize;
}

/// Declares an ordered 32-bit [`Id`], whose `Option` takes no more room.
#[macro_export]
macro_rules! define_id {
    ($(#[$attribute:meta])* $visibility:vis $name:ident) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility struct $name($crate::NonMaxU32);

        impl $crate::Id for $name {
            #[inline]
            fn new(index: usize) -> Self {
                let id = u32::try_from(index).ok().and_then($crate::NonMaxU32::new);
                Self(id.expect("the function exceeds the limit of 4 billion entries in a table"))
            }

            #[inline]
            fn index(self) -> usize {
                self.0.get() as usize
            }
        }
    };
}

/// A vector in an arena, indexed by ids of one type.
pub struct Table<'a, K, V> {
    entries: List<'a, V>,
    key: PhantomData<K>,
}

impl<'a, K: Id, V> Table<'a, K, V> {
    /// An empty table.
    pub fn new(arena: &'a Arena) -> Self {
        Self::with_capacity(0, arena)
    }

    /// An empty table with room for `capacity` entries.
    pub fn with_capacity(capacity: usize, arena: &'a Arena) -> Self {
        Self { entries: List::with_capacity_in(capacity, arena), key: PhantomData }
    }

    /// A table of `len` copies of `value`.
    #[inline]
    pub fn filled(len: usize, value: V, arena: &'a Arena) -> Self
    where
        V: Clone,
    {
        let mut table = Self::with_capacity(len, arena);
        table.entries.resize(len, value);
        table
    }

    /// Appends an entry and returns its id.
    #[inline]
    pub fn push(&mut self, value: V) -> K {
        let id = self.next_id();
        self.entries.push(value);
        id
    }

    /// The id that the next entry will get.
    #[inline]
    pub fn next_id(&self) -> K {
        K::new(self.len())
    }

    /// The number of entries.
    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Makes room for so many more entries.
    pub fn reserve(&mut self, additional: usize) {
        self.entries.reserve(additional);
    }

    /// Removes all entries.
    pub fn clear(&mut self) {
        self.entries.clear();
    }

    /// All ids, in ascending order. The table stays free to change meanwhile.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = K> + Clone + use<K, V> {
        (0..self.len()).map(K::new)
    }

    /// All entries with their ids, in ascending order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (K, &V)> {
        self.entries.iter().enumerate().map(|(index, value)| (K::new(index), value))
    }

    /// All entries, in the order of their ids.
    pub fn values(&self) -> &[V] {
        &self.entries
    }
}

impl<'a, K, V> From<List<'a, V>> for Table<'a, K, V> {
    fn from(entries: List<'a, V>) -> Self {
        Self { entries, key: PhantomData }
    }
}

impl<K: Id, V> Index<K> for Table<'_, K, V> {
    type Output = V;

    #[inline]
    fn index(&self, id: K) -> &V {
        &self.entries[id.index()]
    }
}

impl<K: Id, V> IndexMut<K> for Table<'_, K, V> {
    #[inline]
    fn index_mut(&mut self, id: K) -> &mut V {
        &mut self.entries[id.index()]
    }
}

/// Those of at most `most` items that `keep` accepts. Unlike a filter this does not branch on the
/// answer, which pays where that is a toss-up.
#[inline]
pub fn select<T: Copy>(
    items: impl Iterator<Item = T>,
    most: usize,
    mut keep: impl FnMut(T) -> bool,
    arena: &Arena,
) -> &[T] {
    let mut items = items.peekable();
    let Some(&filler) = items.peek() else { return &[] };
    let kept = arena.alloc_slice_fill_copy(most, filler);
    let mut count = 0;
    items.for_each(|item| {
        kept[count] = item;
        count += usize::from(keep(item));
    });
    &kept[..count]
}

/// Values grouped by an id, all in one array.
pub struct Groups<'a, K, V> {
    /// Group `k` is `values[bounds[k]..bounds[k + 1]]`.
    bounds: &'a [u32],
    values: &'a [V],
    key: PhantomData<K>,
}

impl<'a, K: Id, V: Copy> Groups<'a, K, V> {
    /// Groups `pairs` by their keys, which are below `keys`. Each group keeps its order.
    pub fn new(
        keys: usize,
        pairs: impl DoubleEndedIterator<Item = (K, V)> + Clone,
        arena: &'a Arena,
    ) -> Self {
        let bounds = arena.alloc_slice_fill_copy(keys + 1, 0u32);
        pairs.clone().for_each(|(key, _)| bounds[key.index()] += 1);
        let mut total = 0;
        for bound in bounds.iter_mut() {
            total += *bound;
            *bound = total;
        }
        let values = match pairs.clone().next() {
            Some((_, filler)) => arena.alloc_slice_fill_copy(total as usize, filler),
            None => &mut [],
        };
        // Filling each group from its end moves its bound to its start.
        for (key, value) in pairs.rev() {
            bounds[key.index()] -= 1;
            values[bounds[key.index()] as usize] = value;
        }
        Self { bounds, values, key: PhantomData }
    }

    /// The values of one group.
    #[inline]
    pub fn get(&self, key: K) -> &'a [V] {
        &self.values[self.bounds[key.index()] as usize..self.bounds[key.index() + 1] as usize]
    }
}
