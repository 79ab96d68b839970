//! Merges, splits and deletes blocks.

use ssapasses_analysis::unreachable_blocks;
use ssapasses_ir::{Block, Instruction, Kind, Preserved};
use ssapasses_tables::{List, Set};

use super::{CfgEditor, records};

impl<'f> CfgEditor<'_, 'f> {
    /// Appends a block's [private successor](Block::private_successor) to it, and folds that one's
    /// phis. The upper block must end in a [plain branch](Block::ends_in_plain_branch).
    ///
    /// Merge a chain from its head: the cost follows the lower block.
    pub fn merge_successor(&mut self, upper: Block<'f>) {
        assert!(upper.ends_in_plain_branch(), "the terminator does more than branch");
        let lower = upper.private_successor().expect("the block has a private successor");
        self.keep_at_most(Preserved::TreeAndLoops);
        for phi in lower.phis() {
            // Only in unreachable code can a phi be its own value.
            let value = Some(phi.operand(0)).filter(|&value| value != phi.result());
            self.function.replace_all_uses(*phi, value.unwrap_or_else(|| phi.ty().poison()));
            self.function.erase(*phi);
        }
        for successor in lower.successors() {
            self.entries.relabel_one(self.function, successor, lower, upper);
        }
        self.function.inherit_name(upper, lower);
        self.function.append_block(upper, lower);
    }

    /// Like [`Self::merge_successor`] for a block that jumps to one without phis, at a cost that
    /// follows the upper block. Either may be the one that goes.
    pub fn merge_into_successor(&mut self, upper: Block<'f>) {
        if upper == self.function.entry() || upper.has_address_taken() {
            return self.merge_successor(upper);
        }
        let lower = upper.private_successor().expect("the block has a private successor");
        assert!(upper.jump_target().is_some() && lower.phis().next().is_none());
        self.keep_at_most(Preserved::None);
        self.function.prepend_block(upper, lower);
    }

    /// Merges a block that jumps to its private successor with that, unless both are long. That
    /// keeps it linear to split and merge one long run of code again and again.
    pub fn merge_if_cheap(&mut self, upper: Block<'f>) {
        const SHORT: usize = 256;
        let lower = upper.jump_target().expect("the block ends in a jump");
        let mut lengths = self.function.instructions(upper).zip(self.function.instructions(lower));
        let shorter = lengths.by_ref().take(SHORT).last().filter(|_| lengths.next().is_none());
        drop(lengths);
        match shorter {
            Some((_, last)) if last == lower.terminator() => self.merge_successor(upper),
            Some(_) if lower.phis().next().is_none() => self.merge_into_successor(upper),
            _ => {}
        }
    }

    /// Ends a block with a jump just before an instruction, and returns the upper part. The shorter
    /// part gets the new block, so that splitting a long one again and again stays cheap.
    pub fn split_before(&mut self, instruction: Instruction<'f>) -> Block<'f> {
        self.keep_at_most(Preserved::None);
        let (mut above, mut below) = (Some(instruction), Some(instruction));
        while let Some((up, down)) = above.zip(below) {
            (above, below) = (up.previous(), down.next());
        }
        let move_head = above.is_none() && !instruction.block().has_address_taken();
        let (upper, lower) =
            (self.function.split_block(instruction, move_head), instruction.block());
        for successor in lower.successors().take_while(|_| !move_head) {
            self.entries.relabel_one(self.function, successor, upper, lower);
        }
        upper
    }

    /// Moves a block's instructions up into its only predecessor, which then branches straight to
    /// the block's target.
    ///
    /// ```text
    /// above -> block -> target    =>    above + block -> target
    ///   `----> elsewhere                  `------------> elsewhere
    /// ```
    ///
    /// The instructions must be safe to run on the way elsewhere, and `above` must end in a `br`
    /// with no edge to `target`. One terminator cannot describe two loops, so if both ways on are
    /// back edges, the one to elsewhere gets a new block.
    pub fn bypass(&mut self, block: Block<'f>) {
        let above = block.single_predecessor().expect("one edge enters the block");
        let target = block.jump_target().expect("the block ends in a jump");
        assert!(
            above.terminator().kind() == Kind::Branch
                && above.successors().all(|next| next != target)
        );
        assert!(block.phis().next().is_none() && !block.has_address_taken());
        self.keep_at_most(Preserved::TreeAndLoops);

        let edge = above.successors().take_while(|&next| next != block).count() as u32;
        if self.is_back_edge(block, target) {
            let other = 1 - edge;
            if above.successor(other).is_some_and(|to| self.is_back_edge(above, to)) {
                self.insert_block_on(&[(above, other)]);
            }
            self.function.set_loop_metadata(above, block.loop_metadata());
        }
        records::leave_assignments_behind(self.function, &[block], target);
        self.function.hoist_instructions(block, above);
        self.entries.relabel_one(self.function, target, block, above);
        self.function.set_successor(above, edge, target);
        self.function.inherit_name(above, block);
        self.function.erase_block(block);
    }

    /// Deletes blocks that no edge enters but from one another. A funclet, or any other set of
    /// blocks that share a token, must go whole. Other values that are still used become `poison`.
    pub fn delete_blocks(&mut self, blocks: &[Block<'f>]) {
        let arena = self.function.arena();
        let mut doomed = Set::with_hasher_in(Default::default(), arena);
        doomed.extend(blocks.iter().copied());
        let mut instructions = List::new_in(arena);
        for &block in blocks {
            self.keep_at_most(Preserved::TreeAndLoops);
            for successor in block.successors().filter(|next| !doomed.contains(next)) {
                self.entries.remove_one(self.function, successor, block);
            }
            instructions.extend(self.function.instructions(block));
        }
        blocks.iter().for_each(|&block| self.function.erase_block(block));
        for instruction in instructions {
            // A debug record is no user, and becomes `poison` by itself.
            if !self.function.has_use_count(instruction, 0) {
                assert!(!instruction.ty().is_token(), "a token outlives its block");
                self.function.replace_all_uses(instruction, instruction.ty().poison());
            }
        }
    }

    /// Deletes a block that has lost its last edge. If its address is taken, only its phis go.
    pub fn retire(&mut self, block: Block<'f>) {
        assert!(!block.has_predecessors(), "an edge still enters the block");
        if !block.has_address_taken() {
            return self.delete_blocks(&[block]);
        }
        for phi in block.phis() {
            self.function.replace_all_uses(*phi, phi.ty().poison());
            self.function.erase(*phi);
        }
    }

    /// Deletes all blocks that no path from the entry reaches.
    pub fn delete_unreachable_blocks(&mut self) {
        self.delete_blocks(&unreachable_blocks(self.function));
    }
}
