//! Adds stack slots, and the calls that manage them.

use crate::{Alloca, Call, Flag, Function, Instruction, IntrinsicKind, Kind, Place, Value};

unsafe extern "C" {
    fn ssap_add_slot_for<'f>(function: Value<'f>, call: Call, argument: u32) -> Alloca<'f>;
    fn ssap_fill_slot(before: Instruction, slot: Alloca, source: Value);
    fn ssap_insert_marker<'f>(
        before: Instruction<'f>,
        slot: Alloca,
        starts: bool,
    ) -> Instruction<'f>;
    fn ssap_save_stack<'f>(before: Instruction<'f>) -> Instruction<'f>;
    fn ssap_restore_stack<'f>(before: Instruction<'f>, saved: Instruction) -> Instruction<'f>;
}

impl<'f> Function<'f> {
    /// Does ahead of a [well-typed](Call::fits_callee) call what it does for a `byval` argument:
    /// starts the lifetime of a new slot in the entry block, and fills that.
    pub fn copy_argument(&mut self, call: Call<'f>, argument: u32) -> Alloca<'f> {
        let callee = call.direct_callee().and_then(Value::as_symbol).filter(|_| call.fits_callee());
        assert!(
            callee.is_some_and(|callee| callee.has_flag(Place::Argument(argument), Flag::ByVal))
        );
        // SAFETY: checked above; `raw` is a function definition.
        let slot = unsafe { ssap_add_slot_for(self.raw, call, argument) };
        self.insert_marker(*call, slot, true);
        // SAFETY: the call is present, and a `byval` argument is a pointer.
        unsafe { ssap_fill_slot(*call, slot, call.operand(argument)) };
        slot
    }

    /// Adds an `llvm.lifetime.start`, or else an `llvm.lifetime.end`.
    pub fn insert_marker(
        &mut self,
        before: Instruction<'f>,
        slot: Alloca<'f>,
        starts: bool,
    ) -> Instruction<'f> {
        // SAFETY: it is present.
        unsafe { ssap_insert_marker(before.present(), slot, starts) }
    }

    /// Adds an `llvm.stacksave`.
    pub fn save_stack(&mut self, before: Instruction<'f>) -> Instruction<'f> {
        // SAFETY: it is present.
        unsafe { ssap_save_stack(before.present()) }
    }

    /// Adds an `llvm.stackrestore`, for what [`Self::save_stack`] has given.
    pub fn restore_stack(
        &mut self,
        before: Instruction<'f>,
        saved: Instruction<'f>,
    ) -> Instruction<'f> {
        assert!(saved.kind() == Kind::Call && saved.ty().may_hold_pointers());
        // SAFETY: checked above.
        unsafe { ssap_restore_stack(before.present(), saved) }
    }

    /// Moves ahead of an instruction of the entry block what must stay in that block if it is split
    /// there: allocas of a fixed size, and two intrinsics.
    pub fn keep_slots_ahead_of(&mut self, split: Instruction<'f>) {
        let later = self.instructions(self.entry()).skip_while(|&other| other != split);
        let slots = later.filter(|it| match it.direct_callee() {
            Some(callee) => {
                it.intrinsic() != IntrinsicKind::None
                    && ["llvm.localescape", "llvm.experimental.convergence.entry"]
                        .contains(&&*callee.name())
            }
            None => it
                .as_alloca()
                .is_some_and(|slot| slot.operand(0).is_constant() && !slot.is_for_call()),
        });
        for slot in Vec::from_iter(slots) {
            self.move_before(slot, split);
        }
    }
}
