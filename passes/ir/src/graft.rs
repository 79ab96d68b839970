//! Copies instructions and records from one function into another.

use std::ffi::c_void;
use std::marker::PhantomData;

use crate::ffi::Sink;
use crate::{Block, Call, Function, Instruction, Value};

/// One copy of a callee. All that it copies gets a location inlined at the call, alias scopes and
/// assignment IDs of its own, and the call's alias scopes and access groups.
pub struct Graft<'f>(*mut c_void, PhantomData<&'f ()>);

unsafe extern "C" {
    fn ssap_start_helper_graft(function: Value) -> *mut c_void;
    fn ssap_start_graft(call: Call, keeps_frames: bool) -> *mut c_void;
    fn ssap_end_graft(graft: *mut c_void);
    fn ssap_graft_instruction<'f>(
        graft: *mut c_void,
        original: Instruction,
        before: Instruction<'f>,
    ) -> Instruction<'f>;
    fn ssap_graft_jump(
        graft: *mut c_void,
        original: Instruction,
        target: Block,
        before: Instruction,
    );
    fn ssap_graft_records<'f>(
        graft: *mut c_void,
        original: Instruction,
        before: Instruction,
        edit: Sink<*mut Value<'f>>,
    );
}

impl<'f> Graft<'f> {
    /// Unless it `keeps_frames` and the caller has debug info, all has the call's own location, and
    /// no record is copied.
    pub fn new(call: Call<'f>, keeps_frames: bool) -> Self {
        call.present();
        // SAFETY: the call is in a function.
        Self(unsafe { ssap_start_graft(call, keeps_frames) }, PhantomData)
    }

    /// For filling a [helper](Function::add_helper), as if all that it did was call its original.
    pub fn for_helper(helper: &Function<'f>) -> Self {
        // SAFETY: `raw` is a function.
        Self(unsafe { ssap_start_helper_graft(helper.raw) }, PhantomData)
    }
}

impl Drop for Graft<'_> {
    fn drop(&mut self) {
        // SAFETY: `new` made it.
        unsafe { ssap_end_graft(self.0) }
    }
}

impl<'f> Function<'f> {
    /// Adds a copy of one of the callee's instructions, which still has that one's operands.
    pub fn graft(
        &mut self,
        graft: &mut Graft<'f>,
        original: Instruction<'f>,
        before: Instruction<'f>,
    ) -> Instruction<'f> {
        // SAFETY: both are present.
        unsafe { ssap_graft_instruction(graft.0, original.present(), before.present()) }
    }

    /// Replaces the terminator `end` by a jump that stands for one of the callee's terminators.
    pub fn graft_jump(
        &mut self,
        graft: &mut Graft<'f>,
        original: Block<'f>,
        target: Block<'f>,
        end: Instruction<'f>,
    ) {
        assert!(end == end.block().terminator());
        self.is_cfg_edited = true;
        // SAFETY: both are present, and `original` has a terminator.
        unsafe { ssap_graft_jump(graft.0, original.terminator(), target, end) };
        self.erase(end);
    }

    /// Adds copies of the records ahead of one of the callee's instructions, with what `map` gives
    /// for their values.
    pub fn graft_records(
        &mut self,
        graft: &mut Graft<'f>,
        original: Instruction<'f>,
        before: Instruction<'f>,
        map: impl Fn(Value<'f>) -> Value<'f>,
    ) {
        // SAFETY: the shim hands out the place of a value, and reads it afterwards.
        let mut edit = |place: *mut Value<'f>| unsafe { *place = map(*place) };
        // SAFETY: both are present.
        unsafe {
            ssap_graft_records(graft.0, original.present(), before.present(), Sink::new(&mut edit))
        }
    }
}
