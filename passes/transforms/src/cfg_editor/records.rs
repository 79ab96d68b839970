//! The debug records of a block whose instructions move up past a branch.

use ssapasses_ir::{Block, Function, Record, RecordKind};
use ssapasses_tables::{List, Set};

fn is_assignment(record: Record) -> bool {
    matches!(record.kind(), RecordKind::Value | RecordKind::Assign)
}

/// Erases the assignments and labels of `block`, which hold only on the way to `target`.
///
/// Hoisted, they would show a value that the variable never gets on the other way. Merely erased,
/// they would leave its old value on show in `target`. So the variable becomes unknown there,
/// unless `target` begins by describing it anew, as it does for a loop's counter.
pub fn leave_assignments_behind<'f>(
    function: &mut Function<'f>,
    block: Block<'f>,
    target: Block<'f>,
) {
    let arena = function.arena();
    let mut lost = List::new_in(arena);
    for instruction in List::from_iter_in(function.instructions(block), arena) {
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
    let at_top = function.records_before(top).into_iter().filter(|&record| is_assignment(record));
    described.extend(at_top.map(|record| record.description().part()));
    for (poison, description) in lost.into_iter().rev() {
        if described.insert(description.part()) {
            function.prepend_value_record(top, poison, description);
        }
    }
}
