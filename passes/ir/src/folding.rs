//! What LLVM can tell about the results of instructions and branches.

use crate::ffi::filled;
use crate::{Block, Function, Instruction, Value};

/// What an `icmp` asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Relation {
    /// The value is no `icmp`.
    None,
    /// `eq`
    Equal,
    /// `ne`
    Unequal,
    /// Less, or greater.
    Strict,
    /// Less or equal, or greater or equal.
    OrEqual,
}

impl Relation {
    /// What holds if the answer is no.
    pub fn negated(self) -> Self {
        match self {
            Self::None => Self::None,
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::Strict => Self::OrEqual,
            Self::OrEqual => Self::Strict,
        }
    }
}

unsafe extern "C" {
    fn ssap_mask<'f>(instruction: Instruction<'f>) -> Option<Value<'f>>;
    fn ssap_has_range(instruction: Instruction) -> bool;
    fn ssap_simplified_with<'f>(
        instruction: Instruction<'f>,
        operands: *const Value,
    ) -> Option<Value<'f>>;
    fn ssap_simplified<'f>(instruction: Instruction<'f>) -> Option<Value<'f>>;
    fn ssap_edge_for(terminator: Instruction, selector: Value, edge: *mut u32) -> bool;
    fn ssap_case_value<'f>(terminator: Instruction<'f>, edge: u32) -> Option<Value<'f>>;
    safe fn ssap_relation(value: Value) -> Relation;
    safe fn ssap_is_sum(instruction: Instruction) -> bool;
    safe fn ssap_cannot_wrap(instruction: Instruction) -> bool;
    safe fn ssap_is_null_pointer(value: Value) -> bool;
    fn ssap_may_replace_if_equal(function: Value, old: Value, new: Value) -> bool;
}

impl Value<'_> {
    /// What the value asks, if it is an `icmp`.
    pub fn relation(self) -> Relation {
        ssap_relation(self)
    }

    /// Whether this is the constant `null`.
    pub fn is_null_pointer(self) -> bool {
        ssap_is_null_pointer(self)
    }
}

impl<'f> Instruction<'f> {
    /// A constant or an existing value that may stand for the result. Nothing that the instruction
    /// is computed from may have been erased.
    pub fn simplified(self) -> Option<Value<'f>> {
        // SAFETY: it is present, and an erased instruction that is still used fails the pass.
        unsafe { ssap_simplified(self.present()) }
    }

    /// Like [`Self::simplified`], if some of the instruction's operands were constants.
    pub fn simplified_with(self, operands: &[Value<'f>]) -> Option<Value<'f>> {
        let fits = |(old, &new): (Value, &Value)| {
            old == new || (new.is_constant() && old.ty() == new.ty())
        };
        assert!(
            operands.len() == self.operand_count() as usize
                && self.operands().zip(operands).all(fits)
        );
        // SAFETY: checked above.
        unsafe { ssap_simplified_with(self.present(), operands.as_ptr()) }
    }

    /// Whether this is an `add` or a `sub`.
    pub fn is_sum(self) -> bool {
        ssap_is_sum(self)
    }

    /// The second operand, if this is an `and` with a constant.
    pub fn mask(self) -> Option<u64> {
        // SAFETY: it is present.
        unsafe { ssap_mask(self.present()) }?.as_unsigned()
    }

    /// Whether it has `!range`, or is a call with the attribute `range`.
    pub fn has_range(self) -> bool {
        // SAFETY: it is present.
        unsafe { ssap_has_range(self.present()) }
    }

    /// Whether it has `nsw` or `nuw`.
    pub fn cannot_wrap(self) -> bool {
        ssap_cannot_wrap(self)
    }
}

impl<'f> Block<'f> {
    /// What picks an edge of the block's `br`, `switch` or `indirectbr`.
    pub fn selector(self) -> Option<Value<'f>> {
        let address = || self.ends_in_indirect_branch().then(|| self.terminator().operand(0));
        self.branch_condition().or_else(address)
    }

    /// The edge that is taken if the [selector](Self::selector) has that value, where that is known.
    pub fn edge_for(self, value: Value<'f>) -> Option<u32> {
        assert!(self.selector().is_some_and(|selector| selector.ty() == value.ty()));
        // SAFETY: checked above; the shim writes the edge when it returns true.
        unsafe { filled(|edge| ssap_edge_for(self.terminator(), value, edge)) }
    }

    /// The value for which the block's `switch` takes an edge other than the default.
    pub fn case_value(self, edge: u32) -> Option<Value<'f>> {
        // SAFETY: a terminator has its operands.
        unsafe { ssap_case_value(self.terminator(), edge) }
    }
}

impl<'f> Function<'f> {
    /// Whether a constant may stand for a value that equals it. An equal pointer may still be one
    /// into another object.
    pub fn may_replace_if_equal(&self, old: Value<'f>, constant: Value<'f>) -> bool {
        assert!(
            old.ty() == constant.ty() && !old.as_instruction().is_some_and(Instruction::is_erased)
        );
        // SAFETY: checked above; `raw` is a function.
        unsafe { ssap_may_replace_if_equal(self.raw, old, constant) }
    }
}
