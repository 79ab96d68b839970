//! Of most instructions it is plain that LLVM's simplifier has nothing to say, and asking is slow.

use ssapasses_ir::{Function, Instruction, IntrinsicKind, Kind, Outline, Relation, Value};

/// False if the instruction can be neither simplified, folded nor deleted. Its kind is a toss-up, so
/// this gets by without a branch.
#[inline]
pub fn has_promise(it: &Outline) -> bool {
    let is = |kind| it.kind == kind;
    let is_unfoldable = it.is_plain & !it.has_constant_first;
    let is_opaque = is(Kind::Load)
        | is(Kind::Gep)
        | (is(Kind::IntegerCast) & (it.first != Kind::IntegerCast))
        | (is(Kind::ExtractValue) & (it.first != Kind::Repack));
    !(is(Kind::Store)
        | is(Kind::Return)
        | (is(Kind::Branch) & is_unfoldable)
        | (is(Kind::Call) & it.is_plain & it.is_used)
        | (is_opaque & is_unfoldable & it.is_used))
}

/// A closer look at a used instruction that [`has_promise`].
#[inline]
pub fn may_simplify<'f>(function: &Function<'f>, it: &Outline<'f>) -> bool {
    match it.kind {
        Kind::Compare => !is_open_test(function, it.instruction),
        Kind::SimpleArithmetic => !is_open_mask(it.instruction),
        _ => true,
    }
}

/// Whether an `icmp` asks if a value that nothing is known of equals a constant that it can equal.
fn is_open_test<'f>(function: &Function<'f>, compare: Instruction<'f>) -> bool {
    if !matches!(compare.relation(), Relation::Equal | Relation::Unequal) {
        return false;
    }
    // With another use, a value may have been tested before.
    let private =
        |value: Value<'f>| value.as_instruction().filter(|&it| function.has_use_count(it, 1));
    let (Some(mut tested), other) = (private(compare.operand(0)), compare.operand(1)) else {
        return false;
    };
    if other.is_null_pointer() {
        return is_unknown(tested) && !function.is_known_nonzero_at(tested.result(), compare, None);
    }
    let Some(constant) = other.as_unsigned() else { return false };
    let mut bits = constant;
    if let Some(mask) = tested.mask().filter(|&mask| mask != 0 && constant & !mask == 0) {
        let Some(masked) = private(tested.operand(0)) else { return false };
        (tested, bits) = (masked, mask);
    }
    // An extension is in the way only if it has to do with these bits.
    if tested.kind() == Kind::IntegerCast
        && bits.bit_width() < tested.operand(0).ty().integer_width()
    {
        let Some(narrow) = private(tested.operand(0)) else { return false };
        tested = narrow;
    }
    tested.ty().integer_width() > 1 && is_unknown(tested)
}

/// Whether an `and` keeps some but not all bits of a value that nothing is known of.
fn is_open_mask(operation: Instruction) -> bool {
    let Some(mask) = operation.mask() else { return false };
    let mut first = operation.operand(0);
    if let Some(cast) = first.as_instruction().filter(|it| it.kind() == Kind::IntegerCast) {
        first = cast.operand(0);
    }
    mask.trailing_ones() < first.ty().integer_width()
        && mask.trailing_zeros() < first.ty().integer_width()
        && first.as_instruction().is_some_and(is_unknown)
}

fn is_unknown(instruction: Instruction) -> bool {
    matches!(instruction.kind(), Kind::Load | Kind::Call)
        && instruction.intrinsic() == IntrinsicKind::None
        && !instruction.has_range()
}
