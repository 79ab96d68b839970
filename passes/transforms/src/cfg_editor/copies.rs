//! Copies the code at the top of a block into a predecessor.

use ssapasses_ir::{Block, Instruction, Kind, Preserved, RecordKind};

use super::CfgEditor;
use crate::Copies;

impl<'f> CfgEditor<'_, 'f> {
    /// Extends a path by an edge, so that each phi of `to` stands for its entry.
    pub fn cross(&mut self, copies: &mut Copies<'f>, from: Block<'f>, to: Block<'f>) {
        // The phis take their values all at once.
        let entries = to.phis().map(|phi| (phi.result(), copies.of(self.entries.value(phi, from))));
        for (phi, value) in Vec::from_iter(entries) {
            copies.set(phi, value);
        }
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
        copies.repeat(self.function, original, end)
    }
}
