//! Sums up each instruction of a function in a few bytes, which is faster than asking about each.

use ssapasses_tables::{Id, List};

use crate::{BlockId, Function, Instruction, Kind};

/// What was true of an instruction when it was looked at.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Outline<'f> {
    /// The instruction.
    pub instruction: Instruction<'f>,
    block: u32,
    /// Its kind.
    pub kind: Kind,
    /// The kind of its first operand, or its own if it has none.
    pub first: Kind,
    /// Whether its result is used.
    pub is_used: bool,
    /// Whether its first operand is a constant.
    pub has_constant_first: bool,
    /// False for a call of an intrinsic, a `br` with the same target twice, and a `getelementptr`
    /// that has only zeros for indices, one that is computed by arithmetic or is undefined, or a
    /// variable one into an empty type.
    pub is_plain: bool,
}

unsafe extern "C" {
    fn ssap_outline<'f>(instruction: Instruction<'f>) -> Outline<'f>;
    fn ssap_outlines<'f>(
        next: &mut Option<Instruction<'f>>,
        out: *mut Outline<'f>,
        room: usize,
    ) -> usize;
}

impl Outline<'_> {
    /// The instruction's block.
    #[inline]
    pub fn block(&self) -> BlockId {
        BlockId::new(self.block as usize)
    }
}

impl<'f> Instruction<'f> {
    /// The instruction's outline. Panics if it was erased.
    pub fn outline(self) -> Outline<'f> {
        // SAFETY: it is present.
        unsafe { ssap_outline(self.present()) }
    }
}

impl<'f> Function<'f> {
    /// The outlines of all instructions, in layout order.
    pub fn outlines(&self) -> List<'f, Outline<'f>> {
        // SAFETY: the shim's function is a sweep.
        unsafe { self.list_by(|next, out, room| ssap_outlines(next, out, room)) }
    }
}
