//! The accesses of a set of slots, merged into layout order.

use ssapasses_analysis::Access;
use ssapasses_ir::MemoryKind;
use ssapasses_tables::{Arena, List, OrderedSet, Table};

use super::large_block_info::{LargeBlockInfo, Position};
use super::slot::Slot;

/// Loads, stores and resets. A slot's number is its place in the set.
#[derive(Clone, Copy, Default)]
pub struct Timeline<'f> {
    pub accesses: &'f [Access],
    /// Where each of the accesses is.
    pub positions: &'f [Position],
}

/// Makes the timelines of one function, each at a cost that follows its length.
pub struct Merger<'f> {
    arena: &'f Arena,
    /// Empty between timelines.
    order: OrderedSet<'f, Position>,
    slot_numbers: Table<'f, Position, u32>,
}

impl<'f> Merger<'f> {
    pub fn new(info: &LargeBlockInfo, arena: &'f Arena) -> Self {
        let len = info.instructions().len();
        Self {
            arena,
            order: OrderedSet::new(len, arena),
            slot_numbers: Table::filled(len, 0, arena),
        }
    }

    pub fn merge<'s>(
        &mut self,
        slots: impl Iterator<Item = &'s Slot<'f>>,
        info: &LargeBlockInfo<'f>,
    ) -> Timeline<'f>
    where
        'f: 's,
    {
        let mut len = 0;
        for (number, slot) in (0..).zip(slots) {
            slot.loads(info).chain(slot.stores(info)).chain(slot.resets.iter().copied()).for_each(
                |position| {
                    self.order.insert(position);
                    self.slot_numbers[position] = number;
                    len += 1;
                },
            );
        }
        let mut positions = List::with_capacity_in(len, self.arena);
        self.order.drain_ascending(|position| positions.push(position));
        let accesses = self.arena.alloc_slice_fill_iter(positions.iter().map(|&position| Access {
            variable: self.slot_numbers[position],
            block: info[position].block(),
            writes: info[position].kind != MemoryKind::Load,
        }));
        Timeline { accesses, positions: positions.into_bump_slice() }
    }
}
