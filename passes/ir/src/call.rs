//! Handles on calls.

use ssapasses_tables::List;

use crate::ffi::Sink;
use crate::value::subclass;
use crate::{Function, Instruction, Kind, Value};

subclass!(
    /// A `call`, `invoke` or `callbr`.
    Call: Instruction
);

/// A call's marker. Each of the first three promises more than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum TailKind {
    /// It has none.
    None,
    /// `tail`: it touches nothing on the function's stack.
    Tail,
    /// `musttail`
    MustTail,
    /// `notail`
    NoTail,
}

unsafe extern "C" {
    fn ssap_needs_own_function(call: Call) -> bool;
    safe fn ssap_tail_kind(call: Call) -> TailKind;
    safe fn ssap_set_tail_kind(call: Call, kind: TailKind);
    fn ssap_fits_callee(call: Call) -> bool;
    safe fn ssap_has_bundles(call: Call) -> bool;
    fn ssap_calls<'f>(function: Value<'f>, out: Sink<Call<'f>>);
    fn ssap_is_inline_asm(call: Call) -> bool;
    fn ssap_is_convergent(call: Call) -> bool;
    safe fn ssap_argument_count(call: Call) -> u32;
    fn ssap_must_precede_return(call: Call) -> bool;
    safe fn ssap_has_deopt_state(call: Call) -> bool;
    safe fn ssap_listed_callees<'f>(call: Call<'f>, most: usize, out: Sink<Value<'f>>) -> bool;
    fn ssap_returns_twice(call: Call) -> bool;
    fn ssap_only_borrows(call: Call, operand: u32) -> bool;
}

impl<'f> Instruction<'f> {
    /// This instruction as a call, if it is one.
    #[inline]
    pub fn as_call(self) -> Option<Call<'f>> {
        (self.kind() == Kind::Call).then_some(Call(self))
    }
}

impl<'f> Function<'f> {
    /// Sets the marker of a plain `call`.
    pub fn set_tail_kind(&mut self, call: Call<'f>, kind: TailKind) {
        ssap_set_tail_kind(call, kind);
    }

    /// All calls, in layout order. This also brings the whole function into the cache.
    pub fn calls(&self) -> List<'f, Call<'f>> {
        let mut calls = List::with_capacity_in(self.block_id_limit() + 8, self.arena());
        // SAFETY: `raw` is a function definition.
        unsafe { ssap_calls(self.raw, Sink::new(&mut |call| calls.push(call))) };
        calls
    }
}

impl<'f> Call<'f> {
    /// What is called. Panics if the call was erased.
    pub fn callee(self) -> Value<'f> {
        self.operand(self.operand_count() - 1)
    }

    /// Whether the callee is inline assembly.
    pub fn is_inline_asm(self) -> bool {
        // SAFETY: a call that is not erased has its operands.
        !self.is_erased() && unsafe { ssap_is_inline_asm(self) }
    }

    /// Whether the call or its callee is `convergent`.
    pub fn is_convergent(self) -> bool {
        // SAFETY: a call that is not erased has its operands.
        !self.is_erased() && unsafe { ssap_is_convergent(self) }
    }

    /// Whether the call may return again later, as `setjmp` does.
    pub fn returns_twice(self) -> bool {
        // SAFETY: a call that is not erased has its operands.
        !self.is_erased() && unsafe { ssap_returns_twice(self) }
    }

    /// How many of the first operands are arguments.
    pub fn argument_count(self) -> u32 {
        ssap_argument_count(self)
    }

    /// The call's marker.
    pub fn tail_kind(self) -> TailKind {
        ssap_tail_kind(self)
    }

    /// Whether the call names a function, and has that one's type.
    pub fn fits_callee(self) -> bool {
        // SAFETY: a call that is not erased has its operands.
        !self.is_erased() && unsafe { ssap_fits_callee(self) }
    }

    /// Whether this is an intrinsic, such as `llvm.va_start`, that is about its very function, or
    /// one that is given a value of that function as `metadata`.
    pub fn needs_own_function(self) -> bool {
        // SAFETY: a call that is not erased has its operands.
        !self.is_erased() && unsafe { ssap_needs_own_function(self) }
    }

    /// Whether the call has operand bundles.
    pub fn has_bundles(self) -> bool {
        ssap_has_bundles(self)
    }

    /// Whether nothing may come between the call and its `ret`, as with `musttail`.
    pub fn must_precede_return(self) -> bool {
        // SAFETY: a call that is not erased has its operands.
        !self.is_erased() && unsafe { ssap_must_precede_return(self) }
    }

    /// Whether a `"deopt"` bundle describes the caller's frame to a runtime.
    pub fn has_deopt_state(self) -> bool {
        ssap_has_deopt_state(self)
    }

    /// All that may be called, if `!callees` lists no more than `most`.
    pub fn listed_callees(self, most: usize) -> Option<Vec<Value<'f>>> {
        let mut callees = Vec::new();
        ssap_listed_callees(self, most, Sink::new(&mut |callee| callees.push(callee)))
            .then_some(callees)
    }

    /// Whether an operand is an argument of which no copy outlives the call.
    pub fn only_borrows(self, operand: u32) -> bool {
        // SAFETY: a call that is not erased has its operands.
        !self.is_erased() && unsafe { ssap_only_borrows(self, operand) }
    }
}
