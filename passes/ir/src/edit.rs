//! Edits to instructions.

use crate::analyses::AssumptionCache;
use crate::ffi::Text;
use crate::{Block, Function, Instruction, Load, Location, Phi, Type, Value};

unsafe extern "C" {
    safe fn ssap_drop_alias_scopes(instruction: Instruction);
    fn ssap_replace_all_uses(old: Instruction, new: Value) -> bool;
    fn ssap_drop_droppable_uses(instruction: Instruction);
    fn ssap_set_operand(instruction: Instruction, index: u32, value: Value) -> bool;
    fn ssap_move_before(instruction: Instruction, before: Instruction);
    fn ssap_name_after(value: Value, namesake: Value, suffix: Text);
    fn ssap_unlink(instruction: Instruction) -> bool;
    fn ssap_free_instructions(instructions: *const Instruction, count: usize) -> bool;
    safe fn ssap_clear_name(instruction: Instruction);
    safe fn ssap_set_versioned_name(phi: Phi, namesake: Value, version: u32);
    safe fn ssap_set_location(instruction: Instruction, location: Option<Location>);
    fn ssap_prepend_phi<'f>(block: Block<'f>, ty: Type<'f>, capacity: u32) -> Phi<'f>;
    fn ssap_add_incoming(phi: Phi, value: Value, predecessor: Block) -> bool;
    safe fn ssap_takes_fast_math_flags(instruction: Instruction) -> bool;
    fn ssap_set_no_signed_zeros(instruction: Instruction);
    fn ssap_insert_unreachable_marker(before: Instruction);
    fn ssap_assume_nonnull(load: Load, assumptions: AssumptionCache);
}

/// # Safety
/// The instructions must be unlinked and distinct, and no handle on them may be used afterwards.
pub(crate) unsafe fn free(instructions: &[Instruction]) {
    // SAFETY: the caller's promise.
    let freed = unsafe { ssap_free_instructions(instructions.as_ptr(), instructions.len()) };
    assert!(freed, "an erased instruction is still in use");
}

impl Instruction<'_> {
    /// Whether the instruction's opcode and type allow flags such as `nsz`.
    pub fn takes_fast_math_flags(self) -> bool {
        ssap_takes_fast_math_flags(self)
    }
}

impl<'f> Function<'f> {
    /// Makes everything that uses `old`, debug records too, use `new`.
    #[inline]
    pub fn replace_all_uses(&mut self, old: Instruction<'f>, new: Value<'f>) {
        // SAFETY: no walk over a use list is under way.
        let replaced = unsafe { ssap_replace_all_uses(old, new) };
        assert!(replaced, "a replacement must be another value of the same type");
    }

    /// Changes one operand to another value of its type.
    pub fn set_operand(&mut self, instruction: Instruction<'f>, index: u32, value: Value<'f>) {
        // SAFETY: no walk over a use list is under way.
        let set = unsafe { ssap_set_operand(instruction, index, value) };
        assert!(set, "the instruction has no such operand of that type");
    }

    /// Moves an instruction, but not its debug records, to just before another.
    pub fn move_before(&mut self, instruction: Instruction<'f>, before: Instruction<'f>) {
        assert!(instruction != before && !instruction.is_erased() && !before.is_erased());
        // SAFETY: checked above; no walk over a block is under way.
        unsafe { ssap_move_before(instruction, before) }
    }

    /// Names an instruction, argument or block `<namesake><suffix>`, if the namesake has a name.
    pub fn name_after(&mut self, value: Value<'f>, namesake: Value<'f>, suffix: &str) {
        assert!(!value.is_constant() && value != namesake);
        // SAFETY: checked above.
        unsafe { ssap_name_after(value, namesake, Text::new(suffix)) }
    }

    /// Takes the instruction out of the hints that mention it, such as `llvm.assume` bundles.
    pub fn drop_droppable_uses(&mut self, instruction: Instruction<'f>) {
        // SAFETY: no walk over a use list is under way.
        unsafe { ssap_drop_droppable_uses(instruction) }
    }

    /// Takes an instruction out of the function, unless it is out already. It must have no uses
    /// left when the pass returns.
    ///
    /// Its debug records move to the next instruction at a cost for each, so erase a run of
    /// instructions from last to first.
    #[inline]
    pub fn erase(&mut self, instruction: Instruction<'f>) {
        // SAFETY: no walk over a block or a use list is under way.
        if unsafe { ssap_unlink(instruction) } {
            self.erased_instructions.push(instruction);
        }
    }

    /// Takes away an instruction's `!alias.scope` and `!noalias`.
    pub fn drop_alias_scopes(&mut self, instruction: Instruction<'f>) {
        ssap_drop_alias_scopes(instruction);
    }

    /// Makes room to [erase](Self::erase) `count` more instructions.
    pub fn expect_erasures(&mut self, count: usize) {
        self.erased_instructions.reserve(count);
    }

    /// Frees an instruction's name for other values.
    pub fn clear_name(&mut self, instruction: Instruction<'f>) {
        ssap_clear_name(instruction);
    }

    /// Names a phi `<namesake>.<version>`. LLVM appends a counter if that name is taken.
    pub fn set_versioned_name(&mut self, phi: Phi<'f>, namesake: Value<'f>, version: u32) {
        ssap_set_versioned_name(phi, namesake, version);
    }

    /// Sets or clears an instruction's `!dbg`.
    pub fn set_location(&mut self, instruction: Instruction<'f>, location: Option<Location<'f>>) {
        ssap_set_location(instruction, location);
    }

    /// Puts an empty phi, with room for `capacity` entries, at the very top of a block.
    pub fn prepend_phi(&mut self, block: Block<'f>, ty: Type<'f>, capacity: u32) -> Phi<'f> {
        // SAFETY: no walk over the block is under way.
        unsafe { ssap_prepend_phi(block, ty, capacity) }
    }

    /// Appends an entry to a phi.
    pub fn add_incoming(&mut self, phi: Phi<'f>, value: Value<'f>, predecessor: Block<'f>) {
        // SAFETY: no walk over a use list is under way.
        let added = unsafe { ssap_add_incoming(phi, value, predecessor) };
        assert!(added, "the phi was erased, or has another type than its entry");
    }

    /// Sets `nsz` on an instruction that [takes such flags](Instruction::takes_fast_math_flags).
    pub fn set_no_signed_zeros(&mut self, instruction: Instruction<'f>) {
        assert!(instruction.takes_fast_math_flags());
        // SAFETY: checked above.
        unsafe { ssap_set_no_signed_zeros(instruction) }
    }

    /// Marks the point ahead of an instruction as never reached, without changing the CFG, by
    /// `store i1 true, ptr poison`.
    pub fn insert_unreachable_marker(&mut self, before: Instruction<'f>) {
        assert!(!before.is_erased(), "the instruction was erased");
        // SAFETY: checked above.
        unsafe { ssap_insert_unreachable_marker(before) }
    }

    /// Restates a load's `!nonnull` as a comparison and an `llvm.assume` right after it.
    pub fn assume_nonnull(&mut self, load: Load<'f>) {
        assert!(!load.is_erased() && load.is_nonnull());
        // SAFETY: the load is in a block, and has a pointer type as it has `!nonnull`.
        unsafe { ssap_assume_nonnull(load, self.assumption_cache()) }
    }
}
