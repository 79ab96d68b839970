//! Landing pads, and the calls that unwind to them.

use crate::value::subclass;
use crate::{Block, Call, Function, Instruction, Type, Value};

subclass!(
    /// A `landingpad`.
    LandingPad: Instruction
);

/// How a function handles exceptions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Personality {
    /// It has no personality, and lets them pass.
    None,
    /// With `landingpad`.
    LandingPads,
    /// With `catchswitch` and `cleanuppad`, as on Windows and WebAssembly.
    Funclets,
}

unsafe extern "C" {
    fn ssap_add_clauses(to: LandingPad, from: LandingPad);
    fn ssap_exception_type<'f>(function: Value<'f>) -> Option<Type<'f>>;
    fn ssap_personality(function: Value) -> Personality;
    fn ssap_may_throw(call: Call) -> bool;
    fn ssap_landing_pad<'f>(block: Block<'f>) -> Option<LandingPad<'f>>;
    fn ssap_catches_all(pad: LandingPad) -> bool;
    safe fn ssap_set_cleanup(pad: LandingPad);
    safe fn ssap_prepend_cleanup_pad<'f>(block: Block<'f>, ty: Option<Type>) -> LandingPad<'f>;
    fn ssap_insert_invoke<'f>(call: Call<'f>, normal: Block, pad: Block) -> Call<'f>;
}

impl Call<'_> {
    /// Whether an exception may come out of the call. None does once it is erased.
    pub fn may_throw(self) -> bool {
        // SAFETY: a call that is not erased has its operands.
        !self.is_erased() && unsafe { ssap_may_throw(self) }
    }
}

impl<'f> Block<'f> {
    /// Whether the block has a `landingpad` whose result may pass through a phi, as a token may not.
    pub fn is_splittable_pad(self) -> bool {
        self.landing_pad().is_some_and(|pad| !pad.ty().is_token())
    }

    /// The block's `landingpad`, if it has one.
    pub fn landing_pad(self) -> Option<LandingPad<'f>> {
        // SAFETY: a block that is not erased ends in a terminator, so it has more than phis.
        (!self.is_erased()).then(|| unsafe { ssap_landing_pad(self) })?
    }
}

impl<'f> Function<'f> {
    /// How the function handles exceptions.
    pub fn personality(&self) -> Personality {
        // SAFETY: `raw` is a function.
        unsafe { ssap_personality(self.raw) }
    }

    /// The type that the function's `landingpad`s yield and its `resume`s take, if it has any.
    pub fn exception_type(&self) -> Option<Type<'f>> {
        // SAFETY: `raw` is a function.
        unsafe { ssap_exception_type(self.raw) }
    }

    /// Has every exception enter a pad, even one that none of its clauses matches.
    pub fn stop_every_exception_at(&mut self, pad: LandingPad<'f>) {
        assert!(!pad.is_erased(), "the instruction was erased");
        // SAFETY: checked above.
        if !unsafe { ssap_catches_all(pad) } {
            ssap_set_cleanup(pad);
        }
    }

    /// Has a pad also stop, after its own, the exceptions that another one does.
    pub fn add_clauses(&mut self, to: LandingPad<'f>, from: LandingPad<'f>) {
        assert!(to != from && !to.is_erased() && !from.is_erased());
        // SAFETY: checked above.
        unsafe { ssap_add_clauses(to, from) }
    }

    /// Starts a block with a `landingpad cleanup`. Without a type it yields `{ ptr, i32 }`.
    pub fn prepend_cleanup_pad(&mut self, to: Block<'f>, ty: Option<Type<'f>>) -> LandingPad<'f> {
        ssap_prepend_cleanup_pad(to, ty)
    }

    /// Replaces a plain `call` by an `invoke` that unwinds to `pad`. What followed it moves to a new
    /// block. This changes no phis.
    pub fn replace_by_invoke(&mut self, call: Call<'f>, pad: Block<'f>) -> Call<'f> {
        assert!(!call.ends_block(), "it is no plain call");
        let normal = self.add_block(Some(call.block()), "");
        self.erase(normal.terminator());
        // SAFETY: checked above; no walk over the block is under way.
        let invoke = unsafe { ssap_insert_invoke(call, normal, pad) };
        self.replace_all_uses(*call, invoke.result());
        self.erase(*call);
        invoke
    }
}
