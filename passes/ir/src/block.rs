//! Handles on blocks, and walks over a function's blocks, edges and instructions.

use std::iter;

use ssapasses_tables::{Id, List, define_id};

use crate::ffi::{Sink, handle};
use crate::{Function, Instruction, Kind, Phi, Value};

handle!(
    /// A basic block, which may have been erased. An erased one has no instructions and no edges.
    pub Block
);
define_id!(
    /// A block's number. Numbers follow the order in which blocks joined the function, which need
    /// not be their layout, and deleted blocks leave gaps. On LLVM 19 they follow the layout.
    pub BlockId
);

#[repr(C)]
struct RawEdge<'f>(Block<'f>, u32);

unsafe extern "C" {
    safe fn ssap_edges_in<'f>(block: Block<'f>, out: Sink<RawEdge<'f>>);
    safe fn ssap_may_be_join(block: Block) -> bool;
    safe fn ssap_has_use_count_as_block(block: Block, count: u32) -> bool;
    safe fn ssap_has_predecessors(block: Block) -> bool;
    safe fn ssap_block_number(block: Block) -> u32;
    fn ssap_number_blocks(function: Value) -> u32;
    safe fn ssap_block_as_value<'f>(block: Block<'f>) -> Value<'f>;
    fn ssap_entry_block<'f>(function: Value<'f>) -> Block<'f>;
    fn ssap_has_one_block(function: Value) -> bool;
    fn ssap_next_block<'f>(function: Value<'f>, after: Block<'f>) -> Option<Block<'f>>;
    safe fn ssap_prefetch_terminator(block: Block);
    safe fn ssap_prefetch_instructions(block: Block);
    safe fn ssap_first_instruction<'f>(block: Block<'f>) -> Option<Instruction<'f>>;
    safe fn ssap_terminator<'f>(block: Block<'f>) -> Option<Instruction<'f>>;
    fn ssap_next_instruction<'f>(after: Instruction<'f>) -> Option<Instruction<'f>>;
    fn ssap_previous_instruction<'f>(before: Instruction<'f>) -> Option<Instruction<'f>>;
    safe fn ssap_first_insertion_point<'f>(block: Block<'f>) -> Option<Instruction<'f>>;
    safe fn ssap_has_address_taken(block: Block) -> bool;
    safe fn ssap_is_exception_pad(block: Block) -> bool;
    fn ssap_successors(block: Block, out: *mut u32, room: usize) -> usize;
    safe fn ssap_successor<'f>(block: Block<'f>, edge: u32) -> Option<Block<'f>>;
    safe fn ssap_jump_target<'f>(block: Block<'f>) -> Option<Block<'f>>;
    safe fn ssap_private_successor<'f>(block: Block<'f>) -> Option<Block<'f>>;
    safe fn ssap_single_predecessor<'f>(block: Block<'f>) -> Option<Block<'f>>;
    safe fn ssap_edge_weights(terminator: Instruction, out: Sink<u32>);
    safe fn ssap_branch_condition<'f>(block: Block<'f>) -> Option<Value<'f>>;
}

impl<'f> Block<'f> {
    /// The block's number.
    #[inline]
    pub fn id(self) -> BlockId {
        BlockId::new(ssap_block_number(self) as usize)
    }

    /// The block's name, for messages. Empty if it has none.
    pub fn name(self) -> String {
        self.as_value().name()
    }

    /// The block as a value, such as a branch has for an operand.
    pub fn as_value(self) -> Value<'f> {
        ssap_block_as_value(self)
    }

    /// Whether the block has left the function.
    #[inline]
    pub fn is_erased(self) -> bool {
        ssap_first_instruction(self).is_none()
    }

    /// Starts to load the block's first instructions into the cache.
    #[inline]
    pub fn prefetch_instructions(self) {
        ssap_prefetch_instructions(self);
    }

    /// The instruction that ends the block. Panics if the block was erased.
    #[inline]
    pub fn terminator(self) -> Instruction<'f> {
        ssap_terminator(self).expect("the block has a terminator")
    }

    /// Whether the terminator does nothing but choose an edge: a `br`, `switch` or `indirectbr`.
    pub fn ends_in_plain_branch(self) -> bool {
        matches!(self.terminator().kind(), Kind::Branch | Kind::Switch | Kind::IndirectBranch)
    }

    /// Whether the terminator is an `indirectbr`.
    pub fn ends_in_indirect_branch(self) -> bool {
        self.terminator().kind() == Kind::IndirectBranch
    }

    /// Whether a `blockaddress` refers to the block.
    pub fn has_address_taken(self) -> bool {
        ssap_has_address_taken(self)
    }

    /// Whether the block can be entered only by an exception.
    pub fn is_exception_pad(self) -> bool {
        ssap_is_exception_pad(self)
    }

    /// The target of the block's edge of that number, if there is such an edge.
    #[inline]
    pub fn successor(self, edge: u32) -> Option<Self> {
        ssap_successor(self, edge)
    }

    /// The target of each edge, in the terminator's order.
    pub fn successors(self) -> impl Iterator<Item = Self> {
        (0..).map_while(move |edge| self.successor(edge))
    }

    /// The target of the block's `br`, if that is unconditional.
    #[inline]
    pub fn jump_target(self) -> Option<Self> {
        ssap_jump_target(self)
    }

    /// The block that all of this one's edges lead to, if no other block has an edge to it and
    /// its address is not taken.
    #[inline]
    pub fn private_successor(self) -> Option<Self> {
        ssap_private_successor(self)
    }

    /// False if at most one edge enters the block.
    #[inline]
    pub fn may_be_join(self) -> bool {
        ssap_may_be_join(self)
    }

    /// Visits each edge into the block, as its source and its index there, in no meaningful order.
    pub fn for_each_edge_in(self, mut visit: impl FnMut(Self, u32)) {
        ssap_edges_in(self, Sink::new(&mut |RawEdge(from, edge)| visit(from, edge)));
    }

    /// Whether any edge enters the block.
    pub fn has_predecessors(self) -> bool {
        ssap_has_predecessors(self)
    }

    /// Whether just so many edges enter the block, and its address is not taken.
    pub fn has_edges_in(self, count: u32) -> bool {
        !self.has_address_taken() && ssap_has_use_count_as_block(self, count)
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

    /// Appends the weight of each edge, if the terminator has weights.
    pub fn edge_weights(self, out: &mut impl Extend<u32>) {
        ssap_edge_weights(self.terminator(), Sink::new(&mut |weight| out.extend([weight])));
    }

    /// The first instruction after the phis and any exception pad. A `catchswitch` block has none.
    pub fn first_insertion_point(self) -> Option<Instruction<'f>> {
        ssap_first_insertion_point(self)
    }

    /// The first instruction that is no phi. It is sought from both ends, as phis may be many.
    pub fn first_non_phi(self) -> Instruction<'f> {
        let (mut ahead, mut behind) = (ssap_first_instruction(self), self.terminator());
        loop {
            let phi = ahead.expect("the block has a terminator");
            if phi.kind() != Kind::Phi {
                return phi;
            }
            match behind.previous().filter(|before| before.kind() != Kind::Phi) {
                Some(before) => (ahead, behind) = (phi.next(), before),
                None => return behind,
            }
        }
    }

    /// The block's phis. Each is found while the one before it is handed out, so the caller may
    /// erase or edit the phi that it holds.
    pub fn phis(self) -> impl Iterator<Item = Phi<'f>> {
        let next = |phi: &Phi<'f>| {
            assert!(!phi.is_erased(), "a phi was erased ahead of its turn");
            // SAFETY: checked above.
            unsafe { ssap_next_instruction(**phi) }?.as_phi()
        };
        iter::successors(ssap_first_instruction(self).and_then(|first| first.as_phi()), next)
    }
}

impl<'f> Instruction<'f> {
    /// Whether it is its block's terminator, as an `invoke` is and a `call` is not.
    pub fn ends_block(self) -> bool {
        self == self.block().terminator()
    }

    /// The next instruction of the block.
    pub fn next(self) -> Option<Self> {
        // SAFETY: it is in a block.
        unsafe { ssap_next_instruction(self.present()) }
    }

    /// The instruction before it in the block.
    pub fn previous(self) -> Option<Self> {
        // SAFETY: it is in a block.
        unsafe { ssap_previous_instruction(self.present()) }
    }
}

/// Sees to it that each block has a number, and returns the one that a new block would get.
///
/// # Safety
/// `function` must be a function.
pub(crate) unsafe fn number_blocks(function: Value) -> usize {
    // SAFETY: the caller's promise.
    unsafe { ssap_number_blocks(function) as usize }
}

/// Walks over lists that edits would invalidate. They borrow the function to rule edits out.
impl<'f> Function<'f> {
    /// The blocks, in layout order.
    pub fn blocks(&self) -> impl Iterator<Item = Block<'f>> {
        // SAFETY: `raw` is a function, and the block is in its list.
        let next = |&block: &Block<'f>| unsafe { ssap_next_block(self.raw, block) };
        iter::successors(Some(self.entry()), next)
    }

    /// Like [`Self::blocks`], for a caller that reads each terminator. These lie far apart, so they
    /// are fetched into the cache well ahead of their turn.
    pub fn blocks_with_terminators(&self) -> impl Iterator<Item = Block<'f>> {
        const LEAD: usize = 24;
        let mut ahead = self.blocks().map(|block| ssap_prefetch_terminator(block));
        ahead.nth(LEAD);
        self.blocks().inspect(move |_| ahead.next().unwrap_or_default())
    }

    /// The entry block.
    pub fn entry(&self) -> Block<'f> {
        // SAFETY: `raw` is a function definition.
        unsafe { ssap_entry_block(self.raw) }
    }

    /// Whether the entry block is the only one. This needs no look at it.
    pub fn has_one_block(&self) -> bool {
        // SAFETY: `raw` is a function definition.
        unsafe { ssap_has_one_block(self.raw) }
    }

    /// The length of a table that every [`BlockId`] of this function can index.
    pub fn block_id_limit(&self) -> usize {
        self.block_id_limit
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

    /// Gathers what one of the shim's sweeps lists.
    ///
    /// # Safety
    /// `sweep` must act as the function of that name in `shim/sweep.h`.
    #[inline]
    pub(crate) unsafe fn list_by<T>(
        &self,
        mut sweep: impl FnMut(&mut Option<Instruction<'f>>, *mut T, usize) -> usize,
    ) -> List<'f, T> {
        // Enough for most front-end output, and room that stays unused is never touched.
        let mut found = List::<T>::with_capacity_in(32 + 8 * self.block_id_limit(), self.arena());
        let mut next = ssap_first_instruction(self.entry());
        while next.is_some() {
            found.reserve(1);
            let (len, room) = (found.len(), found.capacity() - found.len());
            let added = sweep(&mut next, found.as_mut_ptr().wrapping_add(len), room);
            // SAFETY: a sweep writes at most `room` items, and returns their number.
            unsafe { found.set_len(len + added) };
        }
        found
    }

    /// A block's instructions, in order.
    pub fn instructions(&self, block: Block<'f>) -> impl Iterator<Item = Instruction<'f>> {
        // SAFETY: the instruction was found in a block, and nothing has been edited since.
        let next = |&after: &Instruction<'f>| unsafe { ssap_next_instruction(after) };
        iter::successors(ssap_first_instruction(block), next)
    }

    /// A block's instructions without the terminator, from last to first.
    pub fn body_backwards(&self, block: Block<'f>) -> impl Iterator<Item = Instruction<'f>> {
        let mut last = ssap_terminator(block);
        iter::from_fn(move || {
            // SAFETY: the instruction was found in a block, and nothing has been edited since.
            last = unsafe { ssap_previous_instruction(last?) };
            last
        })
    }
}
