//! Points the guards at calls of the copy.

use ssapasses_ir::{Ending, Function, Symbol, TailKind, Value};
use ssapasses_tables::{Groups, Id, List, Set};

use super::plan::Plan;
use crate::CfgEditor;

/// Drops the lifetime markers of the slots that go to the copy. One frame cannot start or end a
/// lifetime in the other.
pub fn pin_slots<'f>(function: &mut Function<'f>, plan: &Plan<'f>) {
    let mut passed = Set::with_hasher_in(Default::default(), function.arena());
    passed.extend(plan.exits.values().iter().copied().flatten().map(|&(value, _)| value));
    for call in function.calls() {
        // Before LLVM 22 a marker may be about a value that only derives from its slot.
        let is_pinned =
            |address: Value<'f>| passed.contains(&address) || address.as_alloca().is_none();
        if call.marked_address().is_some_and(is_pinned) {
            function.erase(*call);
        }
    }
}

pub fn leave_at_guards<'f>(function: &mut Function<'f>, plan: &Plan<'f>, copy: Symbol<'f>) {
    let arena = function.arena();
    let states = plan.resumptions.iter().enumerate().map(|(state, each)| (each.exit, state));
    let states = Groups::new(plan.exits.len(), states, arena);
    let has_slots = function.blocks().any(|block| function.allocas(block).next().is_some())
        || function.arguments().any(|argument| argument.byval_type().is_some());
    let mut last = function.blocks().last();
    let mut editor = CfgEditor::new(function);
    for (exit, &passed) in plan.exits.iter() {
        let (function, states) = (editor.function_mut(), states.get(exit));
        let block = *last.insert(function.add_block(last, "bailout"));
        let mut state = function.int32(states[0] as u32);
        match *states {
            [only] => {
                let guard = plan.resumptions[only].guard.from.terminator();
                function.set_location(block.terminator(), guard.location());
            }
            _ => state = function.prepend_phi(block, state.ty(), states.len() as u32).result(),
        }
        let mut arguments = List::from_iter_in([state], arena);
        arguments.extend(plan.parameters.values().iter().map(|ty| ty.poison()));
        passed.iter().for_each(|&(value, parameter)| arguments[1 + parameter.index()] = value);
        let call = function.insert_call(block.terminator(), copy, &arguments);
        if !has_slots {
            function.set_tail_kind(call, TailKind::Tail);
        }
        function.end_block(block, Ending::Return(call.result()));

        let mut previous = None;
        for &state in states {
            let (guard, state) =
                (plan.resumptions[state].guard, editor.function().int32(state as u32));
            let mut edges = Vec::from_iter(guard.edges.iter().map(|&edge| (guard.from, edge)));
            // A phi cannot tell two guards of one `switch` apart.
            if previous.replace(guard.from) == Some(guard.from) {
                edges =
                    vec![(editor.gather_edges(&edges).expect("a switch's edges can be split"), 0)];
            }
            edges
                .into_iter()
                .for_each(|(from, edge)| editor.redirect_edge(from, edge, block, |_| state));
        }
    }
    editor.delete_unreachable_blocks();
}
