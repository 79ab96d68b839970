//! The primitive edits to blocks, edges and phi entries.
//!
//! Each leaves the function invalid until others follow. Passes use the `CfgEditor` of the
//! transforms crate, which puts them together.

use ssapasses_tables::List;

use crate::ffi::handle;
use crate::{Block, Function, Instruction, Kind, Phi};

handle!(
    /// What `!llvm.loop` says about a loop. It belongs on the terminator of each latch.
    pub LoopMetadata
);

unsafe extern "C" {
    fn ssap_split_block<'f>(before: Instruction<'f>, move_head: bool, id: u32) -> Block<'f>;
    fn ssap_prepend_block(upper: Block, lower: Block);
    safe fn ssap_previous_block<'f>(block: Block<'f>) -> Option<Block<'f>>;
    safe fn ssap_must_progress(metadata: LoopMetadata) -> bool;
    fn ssap_set_edge_weights(terminator: Instruction, weights: *const u32, count: usize);
    fn ssap_set_successor(block: Block, edge: u32, target: Block);
    fn ssap_append_with_edges(terminator: Instruction, edges: *const u32, count: usize);
    fn ssap_append_block(upper: Block, lower: Block);
    fn ssap_hoist_instructions(from: Block, to: Block);
    safe fn ssap_inherit_name(heir: Block, from: Block);
    fn ssap_insert_jump_block<'f>(after: Block<'f>, target: Block<'f>, id: u32) -> Block<'f>;
    safe fn ssap_loop_metadata<'f>(terminator: Instruction<'f>) -> Option<LoopMetadata<'f>>;
    safe fn ssap_set_loop_metadata(terminator: Instruction, metadata: Option<LoopMetadata>);
    fn ssap_set_incoming_block(phi: Phi, index: u32, block: Block);
    fn ssap_remove_incoming(phi: Phi, index: u32);
    fn ssap_free_block(block: Block) -> bool;
}

/// # Safety
/// The blocks must be erased and distinct, and no handle on them may be used afterwards.
pub(crate) unsafe fn free(blocks: &[Block]) {
    for &block in blocks {
        // SAFETY: the caller's promise.
        assert!(unsafe { ssap_free_block(block) }, "an edge still leads to an erased block");
    }
}

impl LoopMetadata<'_> {
    /// Whether the loop may be taken to end, unless it has side effects.
    pub fn must_progress(self) -> bool {
        ssap_must_progress(self)
    }
}

impl<'f> Block<'f> {
    /// The `!llvm.loop` of the block's terminator.
    pub fn loop_metadata(self) -> Option<LoopMetadata<'f>> {
        ssap_loop_metadata(self.terminator())
    }
}

impl<'f> Function<'f> {
    pub(crate) fn assert_cfg_unedited(&self) {
        assert!(!self.is_cfg_edited, "the analysis does not follow edits to the CFG");
    }

    /// Sets or clears the `!llvm.loop` of a block's terminator.
    pub fn set_loop_metadata(&mut self, block: Block<'f>, metadata: Option<LoopMetadata<'f>>) {
        ssap_set_loop_metadata(block.terminator(), metadata);
    }

    /// Gives each of a block's edges a weight, or else none.
    pub fn set_edge_weights(&mut self, block: Block<'f>, weights: &[u32]) {
        assert!(weights.is_empty() || weights.len() == block.successors().count());
        // SAFETY: the pointer and the count are a slice's.
        unsafe { ssap_set_edge_weights(block.terminator(), weights.as_ptr(), weights.len()) }
    }

    /// Gives a block that has no name the name of another.
    pub fn inherit_name(&mut self, heir: Block<'f>, from: Block<'f>) {
        ssap_inherit_name(heir, from);
    }

    /// Points one of a block's edges at `target`.
    pub fn set_successor(&mut self, block: Block<'f>, edge: u32, target: Block<'f>) {
        assert!(block.successor(edge).is_some(), "the block has no such edge");
        self.is_cfg_edited = true;
        // SAFETY: checked above.
        unsafe { ssap_set_successor(block, edge, target) }
    }

    /// Replaces any terminator by a jump along one edge, or a [plain branch](Block::ends_in_plain_branch)
    /// by one that has only `edges`, with their weights. These must ascend, and not be all of
    /// several. The first becomes a `switch`'s default.
    pub fn keep_edges(&mut self, block: Block<'f>, edges: &[u32]) {
        let count = block.successors().count();
        assert!(
            (block.ends_in_plain_branch() || edges.len() == 1) && edges.is_sorted_by(|a, b| a < b)
        );
        assert!(edges.len() < count.max(2) && edges.iter().all(|&edge| (edge as usize) < count));
        self.is_cfg_edited = true;
        let old = block.terminator();
        // SAFETY: checked above.
        unsafe { ssap_append_with_edges(old, edges.as_ptr(), edges.len()) };
        self.erase(old);
    }

    /// Adds a block that only jumps to `target`, with the source location of the terminator of the
    /// block that it follows in the layout.
    pub fn insert_jump_block(&mut self, after: Block<'f>, target: Block<'f>) -> Block<'f> {
        assert!(!after.is_erased(), "the block was erased");
        self.is_cfg_edited = true;
        // SAFETY: checked above.
        let block = unsafe { ssap_insert_jump_block(after, target, self.block_id_limit as u32) };
        self.block_id_limit += 1;
        self.inserted_blocks.push([after, block, target]);
        block
    }

    /// Puts the instructions and records of `lower` in the place of the terminator of `upper`, and
    /// so erases `lower`. The cost follows the size of `lower` alone.
    pub fn append_block(&mut self, upper: Block<'f>, lower: Block<'f>) {
        assert!(upper != lower && !lower.is_erased() && lower != self.entry());
        let old = upper.terminator();
        self.is_cfg_edited = true;
        // SAFETY: checked above; no walk over either block is under way.
        unsafe { ssap_append_block(upper, lower) };
        self.erase(old);
        self.erased_blocks.push(lower);
    }

    /// Like [`Self::append_block`], but erases `upper`, at a cost that follows its size and its edges.
    pub fn prepend_block(&mut self, upper: Block<'f>, lower: Block<'f>) {
        assert!(
            upper != lower
                && !upper.is_erased()
                && !upper.has_address_taken()
                && !lower.is_erased()
        );
        self.inherit_name(lower, upper);
        // SAFETY: checked above; no walk over either block is under way.
        unsafe { ssap_prepend_block(upper, lower) };
        self.erase_block(upper);
    }

    /// Ends a block with a jump just before an instruction, and returns the upper part. With
    /// `move_head` that is the new block, and takes over the edges into the old one.
    pub fn split_block(&mut self, before: Instruction<'f>, move_head: bool) -> Block<'f> {
        let old = before.block();
        assert!(before.kind() != Kind::Phi && !(move_head && old.has_address_taken()));
        self.is_cfg_edited = true;
        self.block_id_limit += 1;
        // SAFETY: checked above; no walk over the block is under way.
        let new = unsafe { ssap_split_block(before, move_head, self.block_id_limit as u32 - 1) };
        if move_head { new } else { old }
    }

    /// Like [`Self::add_block`], just before a block other than the entry.
    pub fn add_block_before(&mut self, block: Block<'f>) -> Block<'f> {
        self.add_block(Some(ssap_previous_block(block).expect("it is not the entry")), "")
    }

    /// Moves all records of `from`, and all its instructions but the terminator, to the end of `to`.
    pub fn hoist_instructions(&mut self, from: Block<'f>, to: Block<'f>) {
        assert!(from != to && !from.is_erased() && !to.is_erased());
        // SAFETY: checked above; no walk over either block is under way.
        unsafe { ssap_hoist_instructions(from, to) }
    }

    /// Erases a block with its instructions and records. When the pass returns, no edge may lead
    /// to it, and none of its values may be used.
    pub fn erase_block(&mut self, block: Block<'f>) {
        assert!(!block.is_erased() && block != self.entry());
        self.is_cfg_edited = true;
        for instruction in List::from_iter_in(self.instructions(block), self.arena()) {
            self.erase_records_before(instruction, |_| true);
            self.erase(instruction);
        }
        self.erased_blocks.push(block);
    }

    /// Changes the predecessor that one of a phi's entries is for.
    pub fn set_incoming_block(&mut self, phi: Phi<'f>, index: u32, predecessor: Block<'f>) {
        assert!(index < phi.operand_count(), "the phi has no such entry");
        // SAFETY: checked above.
        unsafe { ssap_set_incoming_block(phi, index, predecessor) }
    }

    /// Removes one of a phi's entries. The last one takes its place.
    pub fn remove_incoming(&mut self, phi: Phi<'f>, index: u32) {
        assert!(!phi.is_erased() && index < phi.operand_count(), "the phi has no such entry");
        // SAFETY: checked above.
        unsafe { ssap_remove_incoming(phi, index) }
    }
}
