//! Folds branches, and deletes the blocks that this cuts off.
//!
//! In a reducible graph, a block is unreachable just when only back edges enter it. So a dead loop
//! is noticed by counting, and only an irreducible graph has to be searched again.

use ssapasses_analysis::{only_edge, unreachable_blocks};
use ssapasses_ir::Block;
use ssapasses_tables::List;

use super::Pruner;

impl<'f> Pruner<'_, 'f> {
    pub(super) fn fold_branches(&mut self, blocks: &[Block<'f>]) {
        for &block in blocks.iter().filter(|block| !block.is_erased()) {
            if let Some(edge) = only_edge(block, |selector| selector) {
                self.keep_only(block, edge, List::new_in(self.editor.function().arena()));
                self.tally.branches += 1;
            }
        }
        if !self.loops.is_reducible() {
            self.delete_uncounted(&unreachable_blocks(self.editor.function()));
        }
    }

    /// Makes a block jump along one edge, and deletes what that cuts off with those that are `dead`.
    pub(super) fn keep_only(&mut self, block: Block<'f>, kept: u32, mut dead: List<'f, Block<'f>>) {
        self.worklist.release(block.selector().into_iter());
        for (_, to) in (0..).zip(block.successors()).filter(|&(edge, _)| edge != kept) {
            self.lose_edge(block, to, &mut dead);
        }
        self.editor.jump_along(block, kept);
        let mut done = 0;
        while let Some(&from) = dead.get(done) {
            from.successors().for_each(|to| self.lose_edge(from, to, &mut dead));
            done += 1;
        }
        self.delete(&dead);
    }

    pub(super) fn lose_edge(
        &mut self,
        from: Block<'f>,
        to: Block<'f>,
        dead: &mut List<'f, Block<'f>>,
    ) {
        self.touch_phis(from, to);
        if self.loops.is_reducible() && !self.loops.is_back_edge(from.id(), to.id()) {
            self.ways_in[to.id()] -= 1;
            dead.extend((self.ways_in[to.id()] == 0).then_some(to));
        }
    }

    /// Lists what the loss of an edge means for the phis at its end.
    fn touch_phis(&mut self, from: Block<'f>, to: Block<'f>) {
        for phi in to.phis() {
            self.worklist.release([self.editor.incoming(phi, from)].into_iter());
            self.worklist.revisit(*phi);
        }
    }

    fn delete(&mut self, blocks: &[Block<'f>]) {
        for &block in blocks {
            let instructions = self.editor.function().instructions(block);
            self.worklist.release(instructions.flat_map(|instruction| instruction.operands()));
        }
        self.editor.delete_blocks(blocks);
        self.tally.blocks += blocks.len();
    }

    pub(super) fn delete_unreachable_blocks(&mut self) {
        if self.cfg.has_gaps() {
            self.delete_uncounted(&self.cfg.unreachable_among(self.editor.function().blocks()));
        }
    }

    pub(super) fn delete_uncounted(&mut self, blocks: &[Block<'f>]) {
        for &from in blocks {
            from.successors().for_each(|to| self.touch_phis(from, to));
        }
        self.delete(blocks);
    }
}
