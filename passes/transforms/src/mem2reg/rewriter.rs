//! Holds back the pass's edits, and applies them in bulk.
//!
//! Replacing a load at once would move its uses again whenever its replacement is replaced in turn,
//! and erasing a store at once would move its debug records again with each erased successor. Both
//! are quadratic on long chains. So decisions are only noted, in terms of [`Def`]s, and
//! [`Rewriter::flush`] touches each instruction once. It runs when a round ends, and before any
//! question to LLVM whose answer could depend on the edits.

use ssapasses_ir::{
    Alloca, Block, BlockId, Description, Function, Instruction, Location, Phi, Record,
};
use ssapasses_tables::{Arena, List, OrderedSet, Table, define_id};

use super::debug_records::LineZeroCache;
use super::defs::{Def, Defs};
use super::large_block_info::{LargeBlockInfo, Position};
use super::slot::SlotId;

define_id!(
    /// One of the phis of this round.
    pub PhiId
);

/// A phi's value on the `edges` from one predecessor.
#[derive(Clone, Copy)]
pub struct Entry<'f> {
    pub value: Def,
    pub from: Block<'f>,
    pub edges: u32,
}

/// A phi of this round. It is in the IR from the start, to hold its name.
pub struct NewPhi<'f> {
    pub phi: Phi<'f>,
    pub def: Def,
    pub slot: SlotId,
    pub block: BlockId,
    /// The next of this round's phis in the block.
    pub below: Option<PhiId>,
    entries: List<'f, Entry<'f>>,
    /// How many of the entries the IR has.
    written: u32,
    location: Option<Location<'f>>,
}

impl<'f> NewPhi<'f> {
    pub fn entries(&self) -> &[Entry<'f>] {
        &self.entries
    }
}

/// Where a new `#dbg_value` goes, and what it holds.
#[derive(Clone, Copy)]
enum RecordSite {
    Store(Position, Def),
    Phi(PhiId),
}

/// The function, and the edits that it has yet to receive.
pub struct Rewriter<'a, 'f> {
    function: &'a mut Function<'f>,
    info: &'a LargeBlockInfo<'f>,
    entry: BlockId,
    pub defs: Defs<'f>,
    /// False if none of the loads to be replaced has `!noundef`.
    pub may_meet_noundef: bool,
    /// How often LLVM has been asked whether a value is null.
    pub nonnull_searches: u32,
    pub line_zero: LineZeroCache<'f>,
    phis: Table<'f, PhiId, NewPhi<'f>>,
    /// The phis with entries to write or with a fold to carry out.
    changed_phis: List<'f, PhiId>,
    new_records: List<'f, (RecordSite, Description<'f>)>,
    /// Kept apart from the others, as erasing like with like spares the CPU many wrong guesses.
    replaced_loads: OrderedSet<'f, Position>,
    removed: OrderedSet<'f, Position>,
    /// The removed instructions that still hold a name.
    named: List<'f, Instruction<'f>>,
    /// Erased only when the round ends, because another store may be linked to them too.
    removed_records: List<'f, Record<'f>>,
}

impl<'a, 'f> Rewriter<'a, 'f> {
    pub fn new(function: &'a mut Function<'f>, info: &'a LargeBlockInfo<'f>) -> Self {
        let arena = function.arena();
        let len = info.instructions().len();
        function.expect_erasures(len);
        Self {
            entry: function.entry().id(),
            may_meet_noundef: true,
            nonnull_searches: 0,
            function,
            info,
            defs: Defs::new(info, arena),
            line_zero: LineZeroCache::new(arena),
            phis: Table::new(arena),
            changed_phis: List::new_in(arena),
            new_records: List::new_in(arena),
            replaced_loads: OrderedSet::new(len, arena),
            removed: OrderedSet::new(len, arena),
            named: List::new_in(arena),
            removed_records: List::new_in(arena),
        }
    }

    /// The function without the pending edits.
    pub fn function(&self) -> &Function<'f> {
        self.function
    }

    /// For edits that need not wait.
    pub fn function_mut(&mut self) -> &mut Function<'f> {
        self.function
    }

    pub fn arena(&self) -> &'f Arena {
        self.function.arena()
    }

    pub fn info(&self) -> &'a LargeBlockInfo<'f> {
        self.info
    }

    pub fn instruction(&self, position: Position) -> Instruction<'f> {
        self.info[position].instruction
    }

    pub fn entry(&self) -> BlockId {
        self.entry
    }

    pub fn phis(&self) -> &Table<'f, PhiId, NewPhi<'f>> {
        &self.phis
    }

    /// The value of a slot before any store.
    pub fn undefined(&mut self, slot: Alloca<'f>) -> Def {
        self.defs.add_constant(slot.allocated_type().undef())
    }

    /// The `poison` of the type that `def` has.
    pub fn poison(&mut self, def: Def) -> Def {
        let poison = self.defs.value(def).ty().poison();
        self.defs.add_constant(poison)
    }

    /// Replaces and removes a load. `value` must not stand for the load itself.
    #[inline]
    pub fn replace(&mut self, load: Position, value: Def) {
        self.defs.replace(Def::at(load), value);
        self.replaced_loads.insert(load);
        self.note_name(load);
    }

    #[inline(always)]
    pub fn remove(&mut self, position: Position) {
        self.removed.insert(position);
        self.note_name(position);
    }

    #[inline(always)]
    fn note_name(&mut self, position: Position) {
        let memory = &self.info[position];
        if memory.is_named {
            self.named.push(memory.instruction);
        }
    }

    pub fn remove_record(&mut self, record: Record<'f>) {
        self.removed_records.push(record);
    }

    /// Frees the names of the instructions removed so far, so that new phis can have them.
    pub fn release_names(&mut self) {
        self.named.drain(..).for_each(|instruction| self.function.clear_name(instruction));
    }

    /// Makes room for so many more phis.
    pub fn expect_phis(&mut self, count: usize) {
        self.phis.reserve(count);
        self.changed_phis.reserve(2 * count);
    }

    /// Takes charge of an empty phi that will get `entry_count` entries.
    pub fn add_phi(
        &mut self,
        phi: Phi<'f>,
        slot: SlotId,
        block: BlockId,
        below: Option<PhiId>,
        entry_count: usize,
    ) -> PhiId {
        let def = self.defs.add_phi(phi.result(), self.phis.next_id());
        let entries = List::with_capacity_in(entry_count, self.arena());
        self.phis.push(NewPhi { phi, def, slot, block, below, entries, written: 0, location: None })
    }

    /// Appends an entry to a phi, and merges the `location` that it brings into the phi's. That
    /// cannot wait: a merge may draw a new key-instruction number, so their order shows.
    pub fn add_entry(&mut self, id: PhiId, entry: Entry<'f>, location: Option<Location<'f>>) {
        let phi = &mut self.phis[id];
        if phi.written as usize == phi.entries.len() {
            self.changed_phis.push(id);
        }
        phi.location = match phi.entries[..] {
            [] => location,
            _ => phi.location.zip(location).and_then(|(so_far, next)| so_far.merge(next)),
        };
        phi.entries.push(entry);
    }

    /// Replaces and removes a phi. `value` must not stand for the phi itself.
    pub fn fold(&mut self, phi: PhiId, value: Def) {
        self.defs.replace(self.phis[phi].def, value);
        self.changed_phis.push(phi);
    }

    /// Puts a `#dbg_value` in a store's place.
    pub fn add_store_record(&mut self, store: Position, value: Def, about: Description<'f>) {
        if self.new_records.capacity() == 0 {
            self.new_records.reserve(self.info.instructions().len() / 3 + 4);
        }
        self.new_records.push((RecordSite::Store(store, value), about));
    }

    /// Puts a `#dbg_value` of a phi ahead of all the records of its block.
    pub fn add_phi_record(&mut self, phi: PhiId, about: Description<'f>) {
        self.new_records.push((RecordSite::Phi(phi), about));
    }

    /// Brings the IR up to date, at a cost that follows the pending edits.
    pub fn flush(&mut self) {
        self.write_records();
        self.write_phis();
        // From last to first, no debug record moves more than twice.
        self.replaced_loads.drain_descending(|position| {
            let load = self.info[position].instruction;
            self.function.replace_all_uses(load, self.defs.value(Def::at(position)));
            self.function.erase(load);
        });
        self.removed
            .drain_descending(|position| self.function.erase(self.info[position].instruction));
        self.named.clear();
    }

    fn write_records(&mut self) {
        // Finding the place after a block's phis means passing them all, so it is done once a run.
        let mut after_phis = None;
        for (site, about) in self.new_records.drain(..) {
            match site {
                RecordSite::Store(store, value) => {
                    let store = self.info[store].instruction;
                    self.function.append_value_record(store, self.defs.value(value), about);
                }
                RecordSite::Phi(id) => {
                    let NewPhi { phi, def, block, .. } = self.phis[id];
                    after_phis.take_if(|&mut (known, _)| known != block);
                    let find = || (block, phi.block().first_insertion_point());
                    if let (_, Some(point)) = *after_phis.get_or_insert_with(find) {
                        self.function.prepend_value_record(point, self.defs.value(def), about);
                    }
                }
            }
        }
    }

    fn write_phis(&mut self) {
        for id in self.changed_phis.drain(..) {
            let NewPhi { phi, def, ref entries, ref mut written, location, .. } = self.phis[id];
            if self.defs.is_replaced(def) {
                self.function.replace_all_uses(*phi, self.defs.value(def));
                self.function.erase(*phi);
                continue;
            }
            for entry in &entries[*written as usize..] {
                let value = self.defs.value(entry.value);
                (0..entry.edges).for_each(|_| self.function.add_incoming(phi, value, entry.from));
            }
            *written = entries.len() as u32;
            self.function.set_location(*phi, location);
        }
    }

    /// After a flush, applies what had to wait, and forgets the round's phis.
    pub fn finish_round(&mut self) {
        for record in self.removed_records.drain(..) {
            self.function.erase_record(record);
        }
        self.phis.clear();
    }
}
