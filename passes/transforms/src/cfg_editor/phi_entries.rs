//! Finds and edits the entries that a block's phis have for one predecessor.
//!
//! Searching a phi for each of its edges is quadratic, so a wide one gets an index.

use std::collections::BTreeSet;

use ssapasses_ir::{Block, BlockId, Function, Phi, Value};
use ssapasses_tables::{Arena, List, Map};

/// Up to this many entries, a search is faster than an index.
const NARROW: u32 = 64;

/// Each entry's predecessor and place.
type Index = BTreeSet<(BlockId, u32)>;

pub struct PhiEntries<'f> {
    indices: Map<'f, Phi<'f>, Index>,
    /// Where the last entry was found. The phis of a block mostly list theirs in one order.
    last_place: u32,
}

impl<'f> PhiEntries<'f> {
    pub fn new(arena: &'f Arena) -> Self {
        Self { indices: Map::with_hasher_in(Default::default(), arena), last_place: 0 }
    }

    /// The place of one of the phi's entries for `from`.
    fn find(&mut self, phi: Phi<'f>, from: Block<'f>) -> Option<u32> {
        if self.last_place >= phi.operand_count() || phi.incoming_block(self.last_place) != from {
            self.last_place = self.search(phi, from)?;
        }
        Some(self.last_place)
    }

    fn search(&mut self, phi: Phi<'f>, from: Block<'f>) -> Option<u32> {
        let mut entries = phi.incoming_blocks().zip(0..);
        if phi.operand_count() <= NARROW {
            return entries.find(|&(block, _)| block == from).map(|(_, place)| place);
        }
        let build = || entries.map(|(block, place)| (block.id(), place)).collect();
        let index = self.indices.entry(phi).or_insert_with(build);
        index.range((from.id(), 0)..=(from.id(), u32::MAX)).next().map(|&(_, place)| place)
    }

    /// Notes that the entry at `place` is now for `new`, and was for `old`.
    fn note(&mut self, phi: Phi<'f>, place: u32, old: Option<Block>, new: Option<Block>) {
        if let Some(index) = self.indices.get_mut(&phi) {
            if let Some(old) = old {
                index.remove(&(old.id(), place));
            }
            index.extend(new.map(|new| (new.id(), place)));
        }
    }

    /// Hands one of the entries for `old` to `new`, in each phi of `block`.
    pub fn relabel_one(
        &mut self,
        function: &mut Function<'f>,
        block: Block<'f>,
        old: Block<'f>,
        new: Block<'f>,
    ) {
        for phi in block.phis() {
            let place = self.find(phi, old).expect("a phi has an entry for each edge");
            function.set_incoming_block(phi, place, new);
            self.note(phi, place, Some(old), Some(new));
        }
    }

    /// Removes one of the entries for `from` from each phi of `block`.
    pub fn remove_one(&mut self, function: &mut Function<'f>, block: Block<'f>, from: Block<'f>) {
        block.phis().for_each(|phi| _ = self.take(function, phi, from));
    }

    fn take(&mut self, function: &mut Function<'f>, phi: Phi<'f>, from: Block<'f>) -> Value<'f> {
        let place = self.find(phi, from).expect("a phi has an entry for each edge");
        let last = phi.operand_count() - 1;
        let (value, moved) = (phi.operand(place), phi.incoming_block(last));
        self.note(phi, place, Some(from), Some(moved));
        self.note(phi, last, Some(moved), None);
        function.remove_incoming(phi, place);
        value
    }

    /// Replaces one entry for each of `sources` by a single one for `middle`, in each phi of `block`.
    /// Where they differ, `middle` gets a phi.
    pub fn gather(
        &mut self,
        function: &mut Function<'f>,
        block: Block<'f>,
        sources: impl Iterator<Item = Block<'f>> + Clone,
        middle: Block<'f>,
    ) {
        let (arena, count) = (function.arena(), sources.clone().count());
        let phis = List::from_iter_in(block.phis(), arena);
        let mut taken = List::with_capacity_in(count * phis.len(), arena);
        for from in sources.clone() {
            taken.extend(phis.iter().map(|&phi| self.take(function, phi, from)));
        }
        for (index, &phi) in phis.iter().enumerate() {
            let (values, mut value) = (taken[index..].iter().step_by(phis.len()), taken[index]);
            if values.clone().any(|&other| other != value) {
                let joined = function.prepend_phi(middle, phi.ty(), count as u32);
                sources
                    .clone()
                    .zip(values)
                    .for_each(|(from, &value)| function.add_incoming(joined, value, from));
                value = joined.result();
            }
            self.note(phi, phi.operand_count(), None, Some(middle));
            function.add_incoming(phi, value, middle);
        }
    }

    /// What a phi takes from a predecessor.
    pub fn value(&mut self, phi: Phi<'f>, from: Block<'f>) -> Value<'f> {
        phi.operand(self.find(phi, from).expect("a phi has an entry for each edge"))
    }

    pub fn add(
        &mut self,
        function: &mut Function<'f>,
        phi: Phi<'f>,
        value: Value<'f>,
        from: Block<'f>,
    ) {
        let agrees = self.find(phi, from).is_none_or(|place| phi.operand(place) == value);
        assert!(agrees, "a phi has one value for each predecessor");
        self.note(phi, phi.operand_count(), None, Some(from));
        function.add_incoming(phi, value, from);
    }
}
