//! Makes the unspeculated copy, which goes on from wherever a guard has failed.

use std::iter;

use ssapasses_analysis::Cfg;
use ssapasses_ir::{Block, Ending, Function, Instruction, RecordKind, Symbol, Value};
use ssapasses_tables::{Id, List, Map};

use super::OPT_OUT;
use super::plan::{Plan, Resumption};
use crate::ssa_repair::{Variable, repair_ssa};
use crate::{CfgEditor, Copies};

/// An instruction of the copy, and the value that each resumption's block has for it.
type Restored<'f> = (Instruction<'f>, List<'f, (Block<'f>, Value<'f>)>);

pub fn make<'f>(original: &Function<'f>, plan: &Plan<'f>) -> Symbol<'f> {
    let types = iter::once(original.int32(0).ty()).chain(plan.parameters.values().iter().copied());
    original.add_helper(".unspeculated", &List::from_iter_in(types, original.arena()), |copy| {
        let twins = &Copies::of_function(original, copy);
        copy.add_attribute(OPT_OUT);
        // Entered in the middle, a loop's blocks can form other loops, of which its hints are false.
        // A code generator may then also mix two rounds, for which alias scopes promise nothing.
        for block in List::from_iter_in(copy.blocks(), copy.arena()) {
            copy.set_loop_metadata(block, None);
            for instruction in List::from_iter_in(copy.instructions(block), copy.arena()) {
                copy.drop_alias_scopes(instruction);
            }
        }
        let (entry, restored) = add_entries(copy, twins, plan);
        let mut variables = Vec::new();
        let (cfg, _) = Cfg::of(copy);
        for (twin, values) in &restored {
            let first = values[0].1;
            let is_computed = cfg.visit(twin.block().id()).is_some();
            if !is_computed && values.iter().all(|&(_, value)| value == first) {
                keep_declarations(copy, *twin, entry, first);
                copy.replace_all_uses(*twin, first);
            } else {
                variables.push(Variable { original: *twin, others: values });
            }
        }
        repair_ssa(copy, &variables);
        CfgEditor::new(copy).delete_unreachable_blocks();
    })
}

/// Adds a block for each resumption, and an entry that dispatches to them.
fn add_entries<'f>(
    copy: &mut Function<'f>,
    twins: &Copies<'f>,
    plan: &Plan<'f>,
) -> (Block<'f>, Vec<Restored<'f>>) {
    let arena = copy.arena();
    let arguments = List::from_iter_in(copy.arguments(), arena);
    let entry = copy.add_block(None, "dispatch");
    let (mut blocks, mut restored) = (List::new_in(arena), Vec::<Restored>::new());
    let mut indices = Map::with_hasher_in(Default::default(), arena);
    for resumption in &plan.resumptions {
        let block = copy.add_block(Some(*blocks.last().unwrap_or(&entry)), "resume");
        blocks.push(block);
        let passed = plan.exits[resumption.exit].iter();
        let passed = passed.map(|&(value, parameter)| (value, arguments[1 + parameter.index()]));
        for (value, here) in resume(copy, twins, block, resumption, passed) {
            let index = *indices.entry(value).or_insert(restored.len());
            if index == restored.len() {
                restored.push((twins.instruction(value), List::new_in(arena)));
            }
            restored[index].1.push((block, here));
        }
    }
    copy.end_block(entry, Ending::Dispatch(arguments[0], &blocks));
    (entry, restored)
}

/// Fills a resumption's block, and returns its environment with the values that it has there.
fn resume<'f>(
    copy: &mut Function<'f>,
    twins: &Copies<'f>,
    block: Block<'f>,
    resumption: &Resumption<'f>,
    passed: impl Iterator<Item = (Value<'f>, Value<'f>)>,
) -> List<'f, (Value<'f>, Value<'f>)> {
    let mut environment = List::from_iter_in(passed, copy.arena());
    let mut here = Copies::new(copy.arena());
    environment.iter().for_each(|&(value, parameter)| here.set(twins.of(value), parameter));
    for &value in resumption.recomputed {
        let again = here.repeat(copy, twins.instruction(value), block.terminator());
        environment.push((value, again.result()));
    }
    for &(phi, value) in resumption.inputs {
        let phi = twins.of(phi.result()).as_phi().expect("a phi's copy is a phi");
        copy.add_incoming(phi, here.of(twins.of(value)), block);
    }
    copy.end_block(block, Ending::Jump(twins.block(resumption.guard.to)));
    environment
}

/// Lets a debugger find the variables in a slot of the first frame, whose declarations would go
/// with the old entry block.
fn keep_declarations<'f>(
    copy: &mut Function<'f>,
    slot: Instruction<'f>,
    entry: Block<'f>,
    address: Value<'f>,
) {
    let mut records = List::new_in(copy.arena());
    if address.as_instruction().is_none() {
        copy.records_using(slot.result(), &mut records);
    }
    for record in records.into_iter().filter(|record| record.kind() == RecordKind::Declare) {
        copy.move_record(record, entry.terminator());
    }
}
