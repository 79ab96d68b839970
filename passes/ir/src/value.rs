//! Handles on values and instructions, and what can be read from them.

use std::ffi::c_void;
use std::iter;

use crate::ffi::{Text, handle};
use crate::{Block, Function, Location, Symbol, Type};

handle!(
    /// Anything that an instruction can use.
    pub Value
);

/// Declares a handle that is known to be a particular kind of `$base`.
macro_rules! subclass {
    ($(#[$attribute:meta])* $name:ident: $base:ident) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $name<'f>($base<'f>);

        impl<'f> std::ops::Deref for $name<'f> {
            type Target = $base<'f>;

            fn deref(&self) -> &$base<'f> {
                &self.0
            }
        }
    };
}
pub(crate) use subclass;

subclass!(
    /// An instruction, which may have been erased.
    Instruction: Value
);
subclass!(
    /// An `alloca`.
    Alloca: Instruction
);
subclass!(
    /// A `load`.
    Load: Instruction
);
subclass!(
    /// A `phi`.
    Phi: Instruction
);

/// The distinctions among values that the passes draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Kind {
    /// An `alloca`.
    Alloca,
    /// A `load`.
    Load,
    /// A `store`.
    Store,
    /// A `call`, `invoke` or `callbr`.
    Call,
    /// A `phi`.
    Phi,
    /// A `bitcast`.
    BitCast,
    /// An `addrspacecast`.
    AddrSpaceCast,
    /// A `getelementptr`.
    Gep,
    /// A `trunc`, `zext` or `sext`.
    IntegerCast,
    /// An `add`, a `sub`, a bitwise operation or a shift.
    SimpleArithmetic,
    /// A `mul`.
    Multiply,
    /// An `icmp`.
    Compare,
    /// A `select`.
    Select,
    /// A `ptrtoint` or `inttoptr`.
    PointerCast,
    /// An `extractvalue`.
    ExtractValue,
    /// An `insertvalue`, or an instruction that moves the elements of vectors.
    Repack,
    /// A `freeze`.
    Freeze,
    /// A `cmpxchg` or `atomicrmw`.
    Exchange,
    /// A `ret`.
    Return,
    /// A `resume`.
    Resume,
    /// A `br`.
    Branch,
    /// A `switch`.
    Switch,
    /// An `indirectbr`.
    IndirectBranch,
    /// Any other instruction.
    OtherInstruction,
    /// The constant `undef`.
    Undef,
    /// The constant `poison`.
    Poison,
    /// A constant vector, array or struct that is not plain data.
    Aggregate,
    /// Any other constant, an argument, and so on.
    OtherValue,
}

/// The distinctions among calls of intrinsics that the passes draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum IntrinsicKind {
    /// Not a call of an intrinsic.
    None,
    /// `llvm.fake.use`.
    FakeUse,
    /// One that only gives hints, such as `llvm.assume`, and so can do without an operand.
    Droppable,
    /// `llvm.memcpy`, `llvm.memmove` or `llvm.memset`.
    Memory,
    /// `llvm.experimental.convergence.loop`, which must be its block's first convergent call.
    ConvergenceLoop,
    /// `llvm.lifetime.start`.
    LifetimeStart,
    /// `llvm.lifetime.end`.
    LifetimeEnd,
    /// `llvm.coro.suspend`, or its `retcon` or `async` form.
    CoroutineSuspend,
    /// One that calls code of the program, such as a statepoint or `llvm.coro.resume`.
    Calling,
    /// One that is about the function's own frame or exception table, such as `llvm.frameaddress`.
    Frame,
    /// Any other intrinsic.
    Other,
}

#[derive(Clone, Copy)]
#[repr(C)]
struct UseAndUser<'f> {
    the_use: *mut c_void,
    user: Option<Instruction<'f>>,
}

unsafe extern "C" {
    safe fn ssap_is_inalloca(alloca: Alloca) -> bool;
    safe fn ssap_is_constant(value: Value) -> bool;
    safe fn ssap_kind(value: Value) -> Kind;
    fn ssap_intrinsic_kind(instruction: Instruction) -> IntrinsicKind;
    safe fn ssap_is_thread_dependent(value: Value) -> bool;
    safe fn ssap_as_unsigned(value: Value, out: &mut u64) -> bool;
    fn ssap_argument<'f>(function: Value<'f>, index: u32) -> Option<Value<'f>>;
    safe fn ssap_is_undefined(value: Value) -> bool;
    fn ssap_has_zero_indices(gep: Instruction) -> bool;
    fn ssap_has_constant_indices(gep: Instruction) -> bool;
    safe fn ssap_type_of<'f>(value: Value<'f>) -> Type<'f>;
    safe fn ssap_prefetch_name(value: Value);
    safe fn ssap_name<'f>(value: Value<'f>) -> Text<'f>;
    safe fn ssap_first_use<'f>(value: Value<'f>) -> UseAndUser<'f>;
    fn ssap_next_use<'f>(the_use: *mut c_void) -> UseAndUser<'f>;
    safe fn ssap_has_use_count(instruction: Instruction, count: u32) -> bool;
    safe fn ssap_operand_count(instruction: Instruction) -> u32;
    safe fn ssap_operand<'f>(instruction: Instruction<'f>, index: u32) -> Option<Value<'f>>;
    safe fn ssap_incoming_block<'f>(phi: Phi<'f>, index: u32) -> Option<Block<'f>>;
    safe fn ssap_parent<'f>(instruction: Instruction<'f>) -> Option<Block<'f>>;
    safe fn ssap_opcode_name<'f>(instruction: Instruction<'f>) -> Text<'f>;
    safe fn ssap_location<'f>(instruction: Instruction<'f>) -> Option<Location<'f>>;
    safe fn ssap_allocated_type<'f>(alloca: Alloca<'f>) -> Type<'f>;
    safe fn ssap_is_special_alloca(alloca: Alloca) -> bool;
    fn ssap_is_volatile(instruction: Instruction) -> bool;
    safe fn ssap_is_noundef(load: Load) -> bool;
    safe fn ssap_is_nonnull(load: Load) -> bool;
    fn ssap_direct_callee<'f>(call: Instruction<'f>) -> Option<Value<'f>>;
}

impl<'f> Value<'f> {
    /// The value's address, for hashing. It differs from run to run.
    #[inline]
    pub fn address(self) -> usize {
        self.0.addr().get()
    }

    /// What sort of value this is.
    #[inline]
    pub fn kind(self) -> Kind {
        ssap_kind(self)
    }

    /// The value's type.
    #[inline]
    pub fn ty(self) -> Type<'f> {
        ssap_type_of(self)
    }

    /// Starts to load the value's name into the cache, like [`Self::prefetch_records`].
    #[inline]
    pub fn prefetch_name(self) {
        ssap_prefetch_name(self);
    }

    /// The value's name, for messages. Empty if it has none.
    pub fn name(self) -> String {
        ssap_name(self).to_string_lossy()
    }

    /// Whether this is a constant.
    pub fn is_constant(self) -> bool {
        ssap_is_constant(self)
    }

    /// Whether this is a constant that differs from thread to thread.
    pub fn is_thread_dependent(self) -> bool {
        ssap_is_thread_dependent(self)
    }

    /// This value as a number, if it is an integer constant that fits.
    pub fn as_unsigned(self) -> Option<u64> {
        let mut number = 0;
        ssap_as_unsigned(self, &mut number).then_some(number)
    }

    /// Whether this is a constant made of nothing but `undef` and `poison`.
    pub fn is_undefined(self) -> bool {
        ssap_is_undefined(self)
    }

    /// This value as an instruction, if it is one.
    #[inline]
    pub fn as_instruction(self) -> Option<Instruction<'f>> {
        let other =
            matches!(self.kind(), Kind::Undef | Kind::Poison | Kind::Aggregate | Kind::OtherValue);
        (!other).then_some(Instruction(self))
    }

    /// This value as an `alloca`, if it is one.
    #[inline]
    pub fn as_alloca(self) -> Option<Alloca<'f>> {
        (self.kind() == Kind::Alloca).then_some(Alloca(Instruction(self)))
    }

    /// This value as a `load`, if it is one.
    #[inline]
    pub fn as_load(self) -> Option<Load<'f>> {
        (self.kind() == Kind::Load).then_some(Load(Instruction(self)))
    }

    /// This value as a `phi`, if it is one.
    pub fn as_phi(self) -> Option<Phi<'f>> {
        (self.kind() == Kind::Phi).then_some(Phi(Instruction(self)))
    }
}

impl<'f> Instruction<'f> {
    /// The value that the instruction computes.
    #[inline]
    pub fn result(self) -> Value<'f> {
        self.0
    }

    /// Whether the instruction has left the function.
    #[inline]
    pub fn is_erased(self) -> bool {
        ssap_parent(self).is_none()
    }

    /// The block that holds the instruction. Panics if it was erased.
    #[inline]
    pub fn block(self) -> Block<'f> {
        ssap_parent(self).expect("the instruction was erased")
    }

    /// The operand at `index`. Panics if there is none or the instruction was erased.
    #[inline]
    pub fn operand(self, index: u32) -> Value<'f> {
        ssap_operand(self, index).expect("the instruction has no such operand")
    }

    /// The number of operands.
    pub fn operand_count(self) -> u32 {
        ssap_operand_count(self)
    }

    /// All operands, in order.
    pub fn operands(self) -> impl Iterator<Item = Value<'f>> {
        (0..self.operand_count()).map(move |index| self.operand(index))
    }

    /// The opcode, as printed IR spells it.
    pub fn opcode_name(self) -> String {
        ssap_opcode_name(self).to_string_lossy()
    }

    /// The instruction's `!dbg`.
    #[inline]
    pub fn location(self) -> Option<Location<'f>> {
        ssap_location(self)
    }

    /// Whether this is a `volatile` access. An erased one is not.
    pub fn is_volatile(self) -> bool {
        // SAFETY: an instruction that is not erased has its operands.
        !self.is_erased() && unsafe { ssap_is_volatile(self) }
    }

    /// Which intrinsic the instruction calls. An erased one calls none.
    pub fn intrinsic(self) -> IntrinsicKind {
        // SAFETY: an instruction that is not erased has its operands.
        if self.is_erased() { IntrinsicKind::None } else { unsafe { ssap_intrinsic_kind(self) } }
    }

    /// Whether this is a `getelementptr` whose indices are all scalar zeros.
    pub fn is_zero_gep(self) -> bool {
        // SAFETY: the kind is checked first, and that the operands are there.
        self.kind() == Kind::Gep && !self.is_erased() && unsafe { ssap_has_zero_indices(self) }
    }

    /// Whether this is a `getelementptr` whose indices are all integer constants.
    pub fn is_constant_offset_gep(self) -> bool {
        // SAFETY: the kind is checked first, and that the operands are there.
        self.kind() == Kind::Gep && !self.is_erased() && unsafe { ssap_has_constant_indices(self) }
    }

    /// The function that this instruction calls, if it is a direct call.
    pub fn direct_callee(self) -> Option<Value<'f>> {
        // SAFETY: the kind is checked first.
        (self.kind() == Kind::Call).then(|| unsafe { ssap_direct_callee(self) }).flatten()
    }
}

impl<'f> Alloca<'f> {
    /// The type of one element.
    pub fn allocated_type(self) -> Type<'f> {
        ssap_allocated_type(self)
    }

    /// Whether the slot is `inalloca`, and so lies where a call's arguments do.
    pub fn is_for_call(self) -> bool {
        ssap_is_inalloca(self)
    }

    /// Whether the slot is `swifterror` or `inalloca`, and so may be used only in certain ways.
    pub fn is_special(self) -> bool {
        ssap_is_special_alloca(self)
    }
}

impl Load<'_> {
    /// Whether the load has `!noundef`.
    pub fn is_noundef(self) -> bool {
        ssap_is_noundef(self)
    }

    /// Whether the load has `!nonnull`.
    #[inline]
    pub fn is_nonnull(self) -> bool {
        ssap_is_nonnull(self)
    }
}

impl<'f> Phi<'f> {
    /// The predecessor that each entry is for. Its value is the operand of the same index.
    pub fn incoming_blocks(self) -> impl Iterator<Item = Block<'f>> {
        (0..).map_while(move |index| ssap_incoming_block(self, index))
    }

    /// The predecessor that one entry is for. Panics if there is no such entry.
    pub fn incoming_block(self, index: u32) -> Block<'f> {
        ssap_incoming_block(self, index).expect("the phi has no such entry")
    }

    /// Each entry's value and predecessor.
    pub fn entries(self) -> impl Iterator<Item = (Value<'f>, Block<'f>)> {
        self.operands().zip(self.incoming_blocks())
    }
}

impl<'f> Function<'f> {
    /// The function as a value, which has its name.
    pub fn as_value(&self) -> Value<'f> {
        self.raw
    }

    /// The function as a symbol, which has its attributes and linkage.
    pub fn symbol(&self) -> Symbol<'f> {
        self.raw.as_symbol().expect("a function is a symbol")
    }

    /// The arguments, in order.
    pub fn arguments(&self) -> impl Iterator<Item = Value<'f>> {
        // SAFETY: `raw` is a function.
        (0..).map_while(|index| unsafe { ssap_argument(self.raw, index) })
    }

    /// The user of each use of an instruction, in use-list order.
    pub fn users(&self, instruction: Instruction<'f>) -> impl Iterator<Item = Instruction<'f>> {
        self.users_of_local(instruction.result())
    }

    /// Like [`Self::users`], for an instruction or an argument.
    pub fn users_of(&self, value: Value<'f>) -> impl Iterator<Item = Instruction<'f>> {
        assert!(!value.is_constant(), "the users of a constant need not be instructions");
        self.users_of_local(value)
    }

    fn users_of_local(&self, value: Value<'f>) -> impl Iterator<Item = Instruction<'f>> {
        // Each use lies somewhere else in memory, so none is read before it is asked for.
        let mut last: Option<UseAndUser> = None;
        iter::from_fn(move || {
            // SAFETY: `fuse` stops at the null use, and nothing has been edited since the last.
            let next = |last: UseAndUser| unsafe { ssap_next_use(last.the_use) };
            last = Some(last.map_or_else(|| ssap_first_use(value), next));
            last?.user
        })
        .fuse()
    }

    /// Whether an instruction has exactly `count` uses. Looks at no more than that many.
    pub fn has_use_count(&self, instruction: Instruction<'f>, count: u32) -> bool {
        ssap_has_use_count(instruction, count)
    }
}
