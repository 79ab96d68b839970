//! The debug records of blocks that no longer run just when they did.

use ssapasses_ir::{Block, Function, Record, RecordKind};
use ssapasses_tables::{List, Set};

fn is_assignment(record: Record) -> bool {
    matches!(record.kind(), RecordKind::Value | RecordKind::Assign)
}

/// Erases the assignments and labels of some blocks, which hold only on the way to `target`.
///
/// Hoisted, they would show a value that the variable never gets on the other way. Merely erased,
/// they would leave its old value on show in `target`. So the variable becomes unknown at its
/// very top.
///
/// A loop's header at once describes its counter anew, but the extra record still matters. Without
/// it, LLVM 22's DWARF writer can give the counter one register for its whole scope, although the
/// hoisted increment overwrites that.
pub fn leave_assignments_behind<'f>(
    function: &mut Function<'f>,
    blocks: &[Block<'f>],
    target: Block<'f>,
) {
    let arena = function.arena();
    let mut lost = List::new_in(arena);
    let instructions = blocks.iter().flat_map(|&block| function.instructions(block));
    for instruction in List::from_iter_in(instructions, arena) {
        function.erase_records_before(instruction, |record| {
            lost.extend(is_assignment(record).then(|| record.unknown()));
            is_assignment(record)
        });
    }
    if lost.is_empty() {
        return;
    }
    let top = target.first_insertion_point().expect("a jump leads to no exception pad");
    let mut described = Set::with_hasher_in(Default::default(), arena);
    for (poison, description) in lost.into_iter().rev() {
        if described.insert(description.part()) {
            function.prepend_value_record(top, poison, description);
        }
    }
}
