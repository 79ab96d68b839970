//! Lists a function's memory instructions in one pass.

use std::iter;

use ssapasses_tables::{Id, List};

use crate::ffi::filled;
use crate::{Alloca, Block, BlockId, Function, Instruction, Value};

/// The sorts of [`MemoryInstruction`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum MemoryKind {
    /// A `load`.
    Load,
    /// A `store`.
    Store,
    /// A call of `llvm.lifetime.start` or `llvm.lifetime.end` on an alloca.
    LifetimeMarker,
    /// An `alloca`.
    Alloca,
}

impl MemoryKind {
    /// The number of kinds.
    pub const COUNT: usize = 4;
}

/// What an instruction did with memory when it was looked at.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct MemoryInstruction<'f> {
    /// The instruction.
    pub instruction: Instruction<'f>,
    /// The alloca that it is or accesses, if it has an alloca for its address.
    pub alloca: Option<Alloca<'f>>,
    block: u32,
    /// What it is.
    pub kind: MemoryKind,
    /// For a load or store, whether it is not `volatile` and has the type that its alloca has.
    /// True for the others.
    pub is_plain: bool,
    /// Whether its result has a name.
    pub is_named: bool,
    /// Whether it has metadata besides `!dbg`.
    pub has_metadata: bool,
}

impl MemoryInstruction<'_> {
    /// The block that holds the instruction.
    #[inline]
    pub fn block(&self) -> BlockId {
        BlockId::new(self.block as usize)
    }
}

/// What one pass over a function finds.
pub struct Sweep<'f> {
    /// All allocas, loads, stores and lifetime markers, in layout order.
    pub instructions: List<'f, MemoryInstruction<'f>>,
    /// False if no instruction at all has a location or a debug record.
    pub saw_debug_info: bool,
}

unsafe extern "C" {
    fn ssap_next_alloca<'f>(block: Block<'f>, after: Option<Alloca<'f>>) -> Option<Alloca<'f>>;
    fn ssap_marked_address<'f>(instruction: Instruction<'f>) -> Option<Value<'f>>;
    fn ssap_any_noundef(instructions: *const Instruction, count: usize) -> bool;
    fn ssap_describe_memory<'f>(
        instruction: Instruction<'f>,
        out: *mut MemoryInstruction<'f>,
    ) -> bool;
    fn ssap_memory_instructions<'f>(
        next: &mut Option<Instruction<'f>>,
        out: *mut MemoryInstruction<'f>,
        room: usize,
        saw_debug_info: &mut bool,
    ) -> usize;
}

impl<'f> Instruction<'f> {
    /// Whether any of the instructions has `!noundef`.
    ///
    /// LLVM keeps metadata in one big table, where nearly every look-up misses the cache. Here the
    /// misses overlap, and they leave the entries warm for whoever needs them next.
    pub fn any_is_noundef(instructions: &[Self]) -> bool {
        // SAFETY: the pointer and the count are a slice's.
        unsafe { ssap_any_noundef(instructions.as_ptr(), instructions.len()) }
    }

    /// If this is a lifetime marker and not erased, the address that it is about. From LLVM 22 on,
    /// that is never derived from an alloca.
    pub fn marked_address(self) -> Option<Value<'f>> {
        // SAFETY: a call that is not erased has its operands.
        (!self.is_erased()).then(|| unsafe { ssap_marked_address(self) })?
    }

    /// If this is an alloca, load, store or lifetime marker and not erased: which, and whether it
    /// [is plain](MemoryInstruction::is_plain).
    #[inline]
    pub fn memory_kind(self) -> Option<(MemoryKind, bool)> {
        // SAFETY: the instruction has its operands; the shim describes it when it returns true.
        let memory = unsafe { filled(|out| !self.is_erased() && ssap_describe_memory(self, out)) };
        memory.map(|memory| (memory.kind, memory.is_plain))
    }
}

impl<'f> Function<'f> {
    /// A block's allocas, in order.
    pub fn allocas(&self, block: Block<'f>) -> impl Iterator<Item = Alloca<'f>> {
        let mut last = None;
        iter::from_fn(move || {
            // SAFETY: the last one was found in the block, and nothing has been edited since.
            last = unsafe { ssap_next_alloca(block, last) };
            last
        })
        .fuse()
    }

    /// Lists the memory instructions.
    pub fn sweep(&self) -> Sweep<'f> {
        let mut saw_debug_info = false;
        // SAFETY: the shim's function is a sweep.
        let found = unsafe {
            self.list_by(|next, out, room| {
                ssap_memory_instructions(next, out, room, &mut saw_debug_info)
            })
        };
        Sweep { instructions: found, saw_debug_info }
    }
}
