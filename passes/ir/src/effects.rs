//! What instructions do, and whether two do the same. All of this panics for an erased one.

use crate::function::AnalysisManager;
use crate::{Function, Instruction, Kind, Value};

unsafe extern "C" {
    fn ssap_has_side_effects(instruction: Instruction) -> bool;
    fn ssap_reads_memory(instruction: Instruction) -> bool;
    safe fn ssap_is_atomic(instruction: Instruction) -> bool;
    fn ssap_is_removable(instruction: Instruction) -> bool;
    fn ssap_is_same_operation(a: Instruction, b: Instruction) -> bool;
    fn ssap_may_read_what_is_stored(
        function: Value,
        analyses: AnalysisManager,
        reader: Instruction,
        store: Instruction,
    ) -> bool;
    fn ssap_stand_in_for(kept: Instruction, other: Instruction);
}

impl Instruction<'_> {
    /// The instruction itself, which must not have been erased, and so has its operands.
    #[inline]
    pub(crate) fn present(self) -> Self {
        assert!(!self.is_erased(), "the instruction was erased");
        self
    }

    /// Whether it may write to memory, throw or never return.
    pub fn has_side_effects(self) -> bool {
        // SAFETY: it is present.
        unsafe { ssap_has_side_effects(self.present()) }
    }

    /// Whether it may read memory.
    pub fn reads_memory(self) -> bool {
        // SAFETY: it is present.
        unsafe { ssap_reads_memory(self.present()) }
    }

    /// Whether it is a `store` that is neither atomic nor `volatile`.
    pub fn is_plain_store(self) -> bool {
        self.kind() == Kind::Store && !self.is_volatile() && !ssap_is_atomic(self)
    }

    /// Whether it may go once nothing uses its result.
    pub fn is_removable(self) -> bool {
        // SAFETY: it is present.
        unsafe { ssap_is_removable(self.present()) }
    }

    /// Whether the two differ only in their operands, flags such as `nsw`, and metadata.
    pub fn is_same_operation(self, other: Self) -> bool {
        // SAFETY: both are present.
        unsafe { ssap_is_same_operation(self.present(), other.present()) }
    }
}

impl<'f> Function<'f> {
    /// Asks LLVM's alias analysis, which does not follow edits to the CFG.
    pub fn may_read_what_is_stored(&self, reader: Instruction<'f>, store: Instruction<'f>) -> bool {
        self.assert_cfg_unedited();
        assert!(store.kind() == Kind::Store);
        // SAFETY: checked above; `raw` is a function.
        unsafe {
            ssap_may_read_what_is_stored(self.raw, self.analyses, reader.present(), store.present())
        }
    }

    /// Has `kept` promise only what holds for the [same operation](Instruction::is_same_operation)
    /// elsewhere too, and gives it a source location for both.
    pub fn stand_in_for(&mut self, kept: Instruction<'f>, other: Instruction<'f>) {
        assert!(kept.is_same_operation(other));
        // SAFETY: checked above.
        unsafe { ssap_stand_in_for(kept, other) }
    }
}
