//! Copies the code at the top of a block into a predecessor.

use ssapasses_ir::{Block, Instruction, Kind, Preserved, RecordKind, Value};
use ssapasses_tables::{Arena, Map};

use super::CfgEditor;

/// What stands for each phi and each copied instruction on one path.
pub struct Copies<'f>(Map<'f, Value<'f>, Value<'f>>);

impl<'f> Copies<'f> {
    /// A path on which nothing has happened yet.
    pub fn new(arena: &'f Arena) -> Self {
        Self(Map::with_hasher_in(Default::default(), arena))
    }

    /// What stands for a value, which may be the value itself.
    pub fn of(&self, value: Value<'f>) -> Value<'f> {
        *self.0.get(&value).unwrap_or(&value)
    }
}

impl<'f> CfgEditor<'_, 'f> {
    /// Extends a path by an edge, so that each phi of `to` stands for its entry.
    pub fn cross(&mut self, copies: &mut Copies<'f>, from: Block<'f>, to: Block<'f>) {
        // The phis take their values all at once.
        let entries = to.phis().map(|phi| (phi.result(), copies.of(self.entries.value(phi, from))));
        let entries = Vec::from_iter(entries);
        copies.0.extend(entries);
    }

    /// Extends a path by an instruction, and puts its copy ahead of the terminator of `into`, with
    /// the records of assignments that precede it.
    pub fn copy_into(
        &mut self,
        into: Block<'f>,
        original: Instruction<'f>,
        copies: &mut Copies<'f>,
    ) -> Instruction<'f> {
        self.keep_at_most(Preserved::Cfg);
        self.copy_before(into.terminator(), original, copies)
    }

    /// Replaces the jump that ends a block by a copy of a `ret`.
    pub fn return_from(&mut self, block: Block<'f>, ret: Instruction<'f>, copies: &mut Copies<'f>) {
        assert!(block.jump_target().is_some() && ret.kind() == Kind::Return);
        self.remove_edges(block, |_| true);
        let end = block.terminator();
        self.copy_before(end, ret, copies);
        self.function.erase(end);
    }

    fn copy_before(
        &mut self,
        end: Instruction<'f>,
        original: Instruction<'f>,
        copies: &mut Copies<'f>,
    ) -> Instruction<'f> {
        let records = self.function.records_before(original);
        for record in records.into_iter().filter(|record| record.kind() != RecordKind::Declare) {
            self.function.copy_record(record, end, |value| copies.of(value));
        }
        let copy = self.function.insert_copy(end, original);
        for (index, operand) in (0..).zip(original.operands()) {
            self.function.set_operand(copy, index, copies.of(operand));
        }
        copies.0.insert(original.result(), copy.result());
        copy
    }
}
