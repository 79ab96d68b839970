//! Which values are better computed again than kept.

use ssapasses_ir::{Function, Kind, Value};

/// Whether running a value's instruction again, on any thread and in any frame, is cheap and gives
/// the same result.
pub fn is_cheap_to_recompute<'f>(function: &Function<'f>, value: Value<'f>) -> bool {
    use Kind::*;
    let Some(instruction) = value.as_instruction() else { return false };
    let may_move = |side: Value<'f>| function.is_non_integral(side.ty());
    match value.kind() {
        AddrSpaceCast | PointerCast if may_move(value) || may_move(instruction.operand(0)) => false,
        BitCast | AddrSpaceCast | IntegerCast | PointerCast | Gep | SimpleArithmetic | Multiply
        | Compare | Select | ExtractValue => {
            !instruction.operands().any(|operand| operand.is_thread_dependent())
        }
        _ => false,
    }
}
