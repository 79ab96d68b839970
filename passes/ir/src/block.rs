//! Handles on blocks, and walks over a function's blocks, edges and instructions.

use std::iter;

use llvm_sys::core::{LLVMGetBasicBlockTerminator, LLVMGetFirstBasicBlock, LLVMGetNextBasicBlock};
use llvm_sys::prelude::LLVMBasicBlockRef;
use ssapasses_tables::{Id, List, define_id};

use crate::ffi::{c_api, handle};
use crate::{Function, Instruction, Value};

handle!(
    /// A basic block.
    pub Block
);
c_api!(Block: LLVMBasicBlockRef, from_raw);
define_id!(
    /// A block's number. Numbers follow the order in which blocks joined the function, which need
    /// not be their layout, and deleted blocks leave gaps.
    pub BlockId
);

unsafe extern "C" {
    safe fn ssap_block_number(block: Block) -> u32;
    fn ssap_block_number_limit(function: Value) -> u32;
    safe fn ssap_first_instruction<'f>(block: Block<'f>) -> Instruction<'f>;
    fn ssap_next_instruction<'f>(after: Instruction<'f>) -> Option<Instruction<'f>>;
    safe fn ssap_first_insertion_point<'f>(block: Block<'f>) -> Option<Instruction<'f>>;
    fn ssap_successors(block: Block, out: *mut u32, room: usize) -> usize;
    safe fn ssap_single_predecessor<'f>(block: Block<'f>) -> Option<Block<'f>>;
    safe fn ssap_branch_condition<'f>(block: Block<'f>) -> Option<Value<'f>>;
}

impl<'f> Block<'f> {
    /// The block's number.
    #[inline]
    pub fn id(self) -> BlockId {
        BlockId::new(ssap_block_number(self) as usize)
    }

    /// The instruction that ends the block.
    pub fn terminator(self) -> Instruction<'f> {
        // SAFETY: the handle is a live block.
        let terminator = unsafe { Value::from_raw(LLVMGetBasicBlockTerminator(self.as_raw())) };
        terminator.and_then(Value::as_instruction).expect("the block has a terminator")
    }

    /// Where the block is entered from, if exactly one edge enters it.
    #[inline]
    pub fn single_predecessor(self) -> Option<Self> {
        ssap_single_predecessor(self)
    }

    /// The condition of the block's `br` or `switch`, if it has one.
    pub fn branch_condition(self) -> Option<Value<'f>> {
        ssap_branch_condition(self)
    }

    /// The first instruction after the phis and any exception pad. A `catchswitch` block has none.
    pub fn first_insertion_point(self) -> Option<Instruction<'f>> {
        ssap_first_insertion_point(self)
    }
}

/// # Safety
/// `function` must be a function.
pub(crate) unsafe fn block_id_limit(function: Value) -> usize {
    // SAFETY: the caller's promise.
    unsafe { ssap_block_number_limit(function) as usize }
}

/// Walks over lists that edits would invalidate. They borrow the function to rule edits out.
impl<'f> Function<'f> {
    /// The blocks, in layout order.
    pub fn blocks(&self) -> impl Iterator<Item = Block<'f>> {
        // SAFETY: a live block is in the function's list.
        let next =
            |block: &Block| unsafe { Block::from_raw(LLVMGetNextBasicBlock(block.as_raw())) };
        iter::successors(Some(self.entry()), next)
    }

    /// The entry block.
    pub fn entry(&self) -> Block<'f> {
        // SAFETY: `raw` is a function.
        let first = unsafe { Block::from_raw(LLVMGetFirstBasicBlock(self.raw.as_raw())) };
        first.expect("passes run only on definitions")
    }

    /// The length of a table that every [`BlockId`] of this function can index.
    pub fn block_id_limit(&self) -> usize {
        // SAFETY: `raw` is a function.
        unsafe { block_id_limit(self.raw) }
    }

    /// Fills `out` with the [id](BlockId) of the target of each of a block's edges, in the
    /// terminator's order.
    #[inline]
    pub fn successors(&self, block: Block<'f>, out: &mut List<u32>) {
        out.clear();
        loop {
            // SAFETY: the shim writes no more than there is room for.
            let count = unsafe { ssap_successors(block, out.as_mut_ptr(), out.capacity()) };
            if count <= out.capacity() {
                // SAFETY: there was room, so all were written.
                return unsafe { out.set_len(count) };
            }
            out.reserve(count);
        }
    }

    /// A block's instructions, in order.
    pub fn instructions(&self, block: Block<'f>) -> impl Iterator<Item = Instruction<'f>> {
        // SAFETY: the instruction was found in a block, and nothing has been edited since.
        let next = |&after: &Instruction<'f>| unsafe { ssap_next_instruction(after) };
        iter::successors(Some(ssap_first_instruction(block)), next)
    }
}
