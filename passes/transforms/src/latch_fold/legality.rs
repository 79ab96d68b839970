//! Which latches may be folded, and are worth it.
//!
//! An *increment* is a cheap instruction that cannot trap, with an operand that is not constant.
//! Its flags may stay: it can now be `poison` on the way out of the loop, but nothing there uses it.

use ssapasses_ir::{Block, Function, Instruction, Kind, Loop, Value};
use ssapasses_tables::Set;

/// Why a loop's latch stays.
#[derive(Clone, Copy, Debug)]
pub enum Obstacle<'f> {
    SeveralBackEdges,
    /// The latch has edges besides the back edge.
    NoJump(Block<'f>),
    AddressTaken,
    SeveralPredecessors,
    /// The block above the latch does not end in a `br` with an edge out of the loop.
    NoExitTest,
    /// Neither an increment nor an integer cast.
    Instruction(Instruction<'f>),
    /// The latch has this many increments, and nothing else is wrong with its instructions.
    TooManyIncrements(u32),
    /// What this increment adds to would have to stay in a register beside the sum.
    UsedOutside(Instruction<'f>),
}

/// The loop's latch, if it can be folded.
pub fn check_loop<'f>(
    function: &Function<'f>,
    of: Loop<'f>,
    max_increments: u32,
) -> Result<Block<'f>, Obstacle<'f>> {
    let latch = of.only_latch().ok_or(Obstacle::SeveralBackEdges)?;
    let shape = check_block(function, latch, max_increments);
    // Raising the limit is suggested only where that is enough.
    if !matches!(shape, Err(Obstacle::TooManyIncrements(_))) {
        shape?;
    }
    let mut ways_on = latch.single_predecessor().into_iter().flat_map(Block::successors);
    if ways_on.all(|next| of.contains(next)) {
        return Err(Obstacle::NoExitTest);
    }
    let mut seen = Set::with_hasher_in(Default::default(), function.arena());
    let lengthens_a_life = |&instruction: &Instruction<'f>| {
        incremented(instruction)
            .is_some_and(|value| seen.insert(value) && is_used_outside(function, of, value))
    };
    match function.body_backwards(latch).find(lengthens_a_life) {
        Some(increment) if !function.has_one_exiting_block(of) => {
            Err(Obstacle::UsedOutside(increment))
        }
        _ => shape.map(|()| latch),
    }
}

/// The checks that need no analysis.
pub fn check_block<'f>(
    function: &Function<'f>,
    latch: Block<'f>,
    max_increments: u32,
) -> Result<(), Obstacle<'f>> {
    let header = latch.jump_target().ok_or(Obstacle::NoJump(latch))?;
    if latch.has_address_taken() {
        return Err(Obstacle::AddressTaken);
    }
    let above = latch.single_predecessor().ok_or(Obstacle::SeveralPredecessors)?;
    if above.terminator().kind() != Kind::Branch || above.jump_target().is_some() {
        return Err(Obstacle::NoExitTest);
    }
    if above.successors().any(|next| next == header) {
        return Err(Obstacle::SeveralBackEdges);
    }
    let mut increments = 0;
    for instruction in function.body_backwards(latch) {
        if instruction.kind() != Kind::IntegerCast {
            incremented(instruction).ok_or(Obstacle::Instruction(instruction))?;
            increments += 1;
        }
    }
    if increments > max_increments { Err(Obstacle::TooManyIncrements(increments)) } else { Ok(()) }
}

/// An increment's first operand that is not constant.
fn incremented(instruction: Instruction) -> Option<Value> {
    let is_cheap =
        instruction.kind() == Kind::SimpleArithmetic || instruction.is_constant_offset_gep();
    is_cheap.then(|| instruction.operands().find(|operand| !operand.is_constant()))?
}

/// Answers as it would in LCSSA form, where a value from another loop comes through a phi of its
/// own, and unreachable code uses nothing from this one.
fn is_used_outside<'f>(function: &Function<'f>, of: Loop<'f>, value: Value<'f>) -> bool {
    let home = value.as_instruction().and_then(|source| function.loops().innermost(source.block()));
    let counts = |block| home != Some(of) || function.dominator_tree().is_reachable(block);
    home.is_none_or(|home| home.contains(of.header()))
        && function.users_of(value).any(|user| !of.contains(user.block()) && counts(user.block()))
}
