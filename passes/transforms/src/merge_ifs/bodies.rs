//! Compares two blocks, and lets one stand for the other.

use ssapasses_ir::{Block, Function, Instruction};
use ssapasses_tables::List;

use crate::Copies;

/// If two blocks do the same up to renaming, and but for their terminators, what stands in the second
/// for each value of the first.
pub fn twins<'f>(
    function: &Function<'f>,
    first: Block<'f>,
    second: Block<'f>,
) -> Option<Copies<'f>> {
    let mut twins = Copies::new(function.arena());
    let is_twin = |(a, b): (Instruction<'f>, Instruction<'f>)| {
        if a.kind() != b.kind() || a.operand_count() != b.operand_count() {
            return false;
        } else if a.ends_block() || b.ends_block() {
            return a.ends_block() && b.ends_block();
        }
        let are_alike =
            a.operands().map(|used| twins.of(used)).eq(b.operands()) && a.is_same_operation(b);
        twins.set(a.result(), b.result());
        are_alike
    };
    function.instructions(first).zip(function.instructions(second)).all(is_twin).then_some(twins)
}

/// Has the instructions of `kept` promise only what their [`twins`] do too.
pub fn stand_in_for_body<'f>(function: &mut Function<'f>, kept: Block<'f>, dropped: Block<'f>) {
    let twins = function.body_backwards(kept).zip(function.body_backwards(dropped));
    for (kept, dropped) in List::from_iter_in(twins, function.arena()) {
        function.stand_in_for(kept, dropped);
    }
}
