//! Numbers a function's allocas.
//!
//! Every load and store is looked up here, and a general-purpose map takes three times as long.

use std::hint;

use ssapasses_ir::{Alloca, MemoryKind};
use ssapasses_tables::{Arena, Id, Table, define_id};

use super::large_block_info::{LargeBlockInfo, Position};

define_id!(
    /// An alloca, counting from 1 in layout order. Number 0 stands for every other address.
    pub AllocaId
);

pub struct AllocaIndex<'f> {
    allocas: Table<'f, AllocaId, Option<(Alloca<'f>, Position)>>,
    /// A hash table with linear probing, at most an eighth full. An empty bucket holds 0.
    buckets: &'f mut [u32],
    /// How many bits of a hash are too many for a bucket number.
    spare_bits: u32,
}

impl<'f> AllocaIndex<'f> {
    pub fn new(info: &LargeBlockInfo<'f>, arena: &'f Arena) -> Self {
        let mut allocas = Table::with_capacity(info.instructions().len() / 4 + 8, arena);
        allocas.push(None);
        for (position, memory) in info.instructions().iter() {
            if memory.kind == MemoryKind::Alloca {
                allocas.push(memory.alloca.map(|alloca| (alloca, position)));
            }
        }
        let size = (8 * allocas.len()).next_power_of_two().max(128);
        let buckets = arena.alloc_slice_fill_copy(size, 0);
        let index = Self { allocas, buckets, spare_bits: u64::BITS - size.trailing_zeros() };
        for id in index.allocas.ids().skip(1) {
            let (bucket, _) = index.probe(index.get(id).map(|(alloca, _)| alloca));
            index.buckets[bucket] = id.index() as u32;
        }
        index
    }

    /// The number of ids, 0 included.
    pub fn len(&self) -> usize {
        self.allocas.len()
    }

    pub fn get(&self, id: AllocaId) -> Option<(Alloca<'f>, Position)> {
        self.allocas[id]
    }

    #[inline(always)]
    pub fn id(&self, alloca: Option<Alloca<'f>>) -> AllocaId {
        self.probe(alloca).1
    }

    /// The bucket that holds `alloca`, or else the empty one where it belongs, with its content.
    #[inline(always)]
    fn probe(&self, alloca: Option<Alloca<'f>>) -> (usize, AllocaId) {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let address = |alloca: Option<Alloca>| alloca.map_or(0, |alloca| alloca.address());
        let mut bucket =
            ((address(alloca) as u64).wrapping_mul(GOLDEN_RATIO) >> self.spare_bits) as usize;
        loop {
            let id = AllocaId::new(self.buckets[bucket] as usize);
            if address(self.get(id).map(|(held, _)| held)) == address(alloca) {
                return (bucket, id);
            }
            hint::cold_path();
            if id.index() == 0 {
                return (bucket, id);
            }
            bucket = (bucket + 1) & (self.buckets.len() - 1);
        }
    }
}
