//! Carries out the plan.

use ssapasses_analysis::{Edge, Numbering, ValueId};
use ssapasses_ir::{Block, Ending, Function, Instruction, Kind, Preserved, Type, Value};
use ssapasses_tables::{List, Table};

use super::holders::{Holders, Merge};
use super::ladder::Ladder;
use super::marks;
use super::plan::{Plan, Step};
use super::roles::{Role, choices};
use super::runtime::Runtime;
use crate::CfgEditor;

pub fn apply<'f>(
    function: &mut Function<'f>,
    numbering: &Numbering<'f>,
    holders: &Holders<'f>,
    plan: &Plan<'f>,
    runtime: Runtime<'_, 'f>,
) -> Preserved {
    let arena = function.arena();
    let references =
        List::from_iter_in(numbering.ids().map(|id| numbering.value(id)), arena).into();
    let mut counter = Counter { numbering, references, runtime };
    define_undefined_inputs(function, numbering, runtime.counted);
    counter.prepare_merges(function, holders);
    for &(before, step) in &plan.steps {
        counter.insert(function, numbering.instruction(before), &[step]);
    }
    drop_unused_merges(function, numbering, holders);
    for pad in plan.stops.iter().filter_map(|block| block.landing_pad()) {
        function.stop_every_exception_at(pad);
    }

    let mut editor = CfgEditor::new(function);
    for arrival in &plan.arrivals {
        let (ladder, dead) = (&arrival.ladder, arrival.unreachable_edges);
        counter.build(&mut editor, ladder, arrival.block, &arrival.edges, dead);
    }
    if let Some(ladder) = &plan.cleanup {
        let (pad, edges) = counter.add_cleanup(&mut editor, &plan.throwing);
        counter.build(&mut editor, ladder, pad, &Vec::from_iter(edges.chunks(1)), &[]);
    }
    editor.finish().max(Preserved::Cfg)
}

/// Even a merge that owns nothing may hand an `undef` on to one that does, and so to the runtime.
fn define_undefined_inputs<'f>(
    function: &mut Function<'f>,
    numbering: &Numbering<'f>,
    counted: Type<'f>,
) {
    let merges =
        numbering.ids().filter(|&id| matches!(numbering.kind(id), Kind::Phi | Kind::Select));
    for merge in merges.map(|id| numbering.instruction(id)).filter(|merge| merge.ty() == counted) {
        for index in choices(merge).filter(|&index| merge.operand(index).is_undefined()) {
            function.set_operand(merge, index, counted.zero());
        }
    }
}

fn drop_unused_merges<'f>(
    function: &mut Function<'f>,
    numbering: &Numbering<'f>,
    holders: &Holders<'f>,
) {
    for id in numbering.ids().rev() {
        if holders.merges[id] == Merge::Passive && holders.roles.of[id] == Role::Object {
            let merge = numbering.instruction(id);
            function.replace_all_uses(merge, merge.ty().poison());
            function.erase(merge);
        }
    }
}

/// Adds the calls of the runtime.
struct Counter<'a, 'f> {
    numbering: &'a Numbering<'f>,
    /// What the runtime is given for each holder: its value, or its shadow.
    references: Table<'f, ValueId, Value<'f>>,
    runtime: Runtime<'a, 'f>,
}

impl<'f> Counter<'_, 'f> {
    /// Adds the shadows, and sees to it that the runtime is never given `poison` by a condition.
    fn prepare_merges(&mut self, function: &mut Function<'f>, holders: &Holders<'f>) {
        let (numbering, null) = (self.numbering, self.runtime.counted.zero());
        let owning = numbering.ids().filter(|&id| holders.merges[id] == Merge::Owning);
        let shadowed = owning.clone().filter(|&id| holders.roles.of[id] != Role::Object);
        for id in owning {
            let merge = numbering.instruction(id);
            if merge.kind() == Kind::Select && !merge.operand(0).is_well_defined() {
                let condition = function.insert_freeze(merge, merge.operand(0));
                function.set_operand(merge, 0, condition.result());
            }
            if holders.roles.of[id] == Role::Object {
                continue;
            }
            self.references[id] = match merge.as_phi() {
                Some(_) => {
                    function.prepend_phi(merge.block(), null.ty(), merge.operand_count()).result()
                }
                None => function.insert_select(merge, merge.operand(0), [null; 2]).result(),
            };
            function.name_after(self.references[id], merge.result(), ".holder");
        }
        for id in shadowed {
            let (merge, shadow) = (numbering.instruction(id), self.instruction_for(id));
            for index in choices(merge) {
                let holder = numbering.id(merge.operand(index)).and_then(|input| holders.of[input]);
                // An entry for an unreachable block may name a holder that has no reference.
                let holder = holder.filter(|&holder| holders.merges[holder] != Merge::Passive);
                let input = holder.map_or(null, |holder| self.references[holder]);
                match shadow.as_phi().zip(merge.as_phi()) {
                    Some((shadow, phi)) => {
                        function.add_incoming(shadow, input, phi.incoming_block(index))
                    }
                    None => function.set_operand(shadow, index, input),
                }
            }
        }
    }

    fn instruction_for(&self, holder: ValueId) -> Instruction<'f> {
        self.references[holder].as_instruction().expect("the holder is no argument")
    }

    fn insert(&self, function: &mut Function<'f>, before: Instruction<'f>, steps: &[Step]) {
        let (retain, release) = (&self.runtime.names.retain, &self.runtime.names.release);
        for &step in steps {
            let (name, value) = match step {
                Step::Retain(holder) => (retain, self.references[holder]),
                Step::RetainBorrowed(value) => (retain, self.numbering.value(value)),
                Step::Release(holder) => (release, self.references[holder]),
                Step::ReleaseUnpicked(holder) => {
                    let (select, null) =
                        (self.instruction_for(holder), self.runtime.counted.zero());
                    let swapped = [2, 1].map(|index| select.operand(index));
                    let counted =
                        swapped.map(|input| if input.is_constant() { null } else { input });
                    (release, function.insert_select(before, select.operand(0), counted).result())
                }
            };
            let callee = self.runtime.callee(function, name);
            let call = function.insert_call(before, callee, &[value]);
            marks::mark_call_as_placed(function, call);
        }
    }

    /// Puts a ladder ahead of a block, given the `edges` of each entrance.
    fn build(
        &self,
        editor: &mut CfgEditor<'_, 'f>,
        ladder: &Ladder<'f>,
        block: Block<'f>,
        edges: &[&[Edge<'f>]],
        unreachable_edges: &[Edge<'f>],
    ) {
        // The edges through which each run now enters the block.
        let mut runs = Vec::from_iter(ladder.runs.iter().map(|run| edges[run.clone()].concat()));
        if block.is_exception_pad() && !ladder.rungs.iter().all(|rung| ladder.is_top(rung)) {
            let groups = runs.iter().map(Vec::as_slice).chain([unreachable_edges]);
            let pads = editor
                .split_landing_pad(block, &Vec::from_iter(groups.filter(|it| !it.is_empty())));
            runs.iter_mut().zip(pads).for_each(|(run, pad)| *run = vec![(pad, 0)]);
        }
        for rung in &ladder.rungs {
            let before = if ladder.is_top(rung) {
                block.first_insertion_point().expect("the block is no funclet")
            } else {
                let passing = runs[rung.runs.clone()].iter_mut().flat_map(|run| run.drain(..));
                let from = match Vec::from_iter(passing)[..] {
                    [(from, _)] if from.jump_target().is_some() => from,
                    ref edges => {
                        editor.gather_edges(edges).expect("the plan has checked the edges")
                    }
                };
                runs[rung.runs.start].push((from, 0));
                from.terminator()
            };
            self.insert(editor.function_mut(), before, &rung.steps);
        }
    }

    /// Has the `calls` unwind to a new pad that resumes, and returns that with their edges.
    fn add_cleanup(
        &mut self,
        editor: &mut CfgEditor<'_, 'f>,
        calls: &[ValueId],
    ) -> (Block<'f>, Vec<Edge<'f>>) {
        let function = editor.function_mut();
        let ty = function.exception_type();
        let block = function.add_block(function.blocks().last(), "cleanup");
        let pad = function.prepend_cleanup_pad(block, ty);
        function.end_block(block, Ending::Resume(pad.result()));
        function.keep_slots_ahead_of(self.numbering.instruction(calls[0]));

        for &id in calls.iter().rev() {
            let call = self.numbering.instruction(id).as_call().expect("it is a call");
            self.references[id] = editor.unwind_to(call, block, &[]).result();
        }
        let edges = Vec::from_iter(calls.iter().map(|&id| (self.instruction_for(id).block(), 1)));
        (block, edges)
    }
}
