//! Restores SSA form once values have got further definitions.

use std::mem;

use ssapasses_analysis::{Access, Cfg, PhiPlacer};
use ssapasses_ir::{Block, BlockId, Function, Instruction, Phi, Value};
use ssapasses_tables::{Groups, Id, List, Map, Table, define_id};

define_id!(VariableId);

/// A value that has several definitions.
pub struct Variable<'a, 'f> {
    /// The definition that all uses refer to so far.
    pub original: Instruction<'f>,
    /// The others, each of which holds from the end of its block on. Such a block has no other
    /// definition or use of the variable.
    pub others: &'a [(Block<'f>, Value<'f>)],
}

#[derive(Clone, Copy)]
enum Event<'f> {
    Define(Value<'f>),
    /// An instruction's operand, in its block or, for a phi, at the end of the incoming one.
    Use(Instruction<'f>, u32),
    /// A new phi that lacks its entry for the block.
    Enter(Phi<'f>),
}

/// Points each use of a variable at the definition that reaches it, and adds the phis that this
/// takes. Unreachable code is left alone. A debug record forgets any value that does not dominate it.
///
/// The dominator tree must be up to date, or not yet built.
pub fn repair_ssa<'f>(function: &mut Function<'f>, variables: &[Variable<'_, 'f>]) {
    let (arena, (cfg, blocks)) = (function.arena(), Cfg::of(function));
    let mut events = List::new_in(arena);
    list_events(function, variables, |block, variable, event| {
        events.push((block, variable, event))
    });
    events.sort_by_key(|&(block, ..)| block);
    let accesses = events.iter().map(|&(block, variable, event)| Access {
        variable: variable.index() as u32,
        block,
        writes: matches!(event, Event::Define(_)),
    });
    let accesses = List::from_iter_in(accesses, arena);
    let tree = || function.dominator_tree_nodes();
    let placed = PhiPlacer::new(arena).place(&cfg, tree, variables.len(), &accesses);

    let (mut phis, mut entries) = (List::new_in(arena), List::new_in(arena));
    for (index, (variable, joins)) in variables.iter().zip(placed).enumerate() {
        let (id, original) = (VariableId::new(index), variable.original.result());
        for &join in joins {
            let block = blocks[join].expect("a join is reachable");
            let phi =
                function.prepend_phi(block, original.ty(), cfg.predecessor_count(join) as u32);
            function.name_after(phi.result(), original, ".joined");
            phis.push((join, id, Event::Define(phi.result())));
            for step in cfg.steps_into(join).map(|step| cfg.steps()[step]) {
                entries.extend((0..step.edges).map(|_| (step.from, id, Event::Enter(phi))));
            }
            for dead in cfg.dead_predecessors(join).filter_map(|dead| blocks[dead]) {
                function.add_incoming(phi, original.ty().poison(), dead);
            }
        }
    }
    let all = phis.iter().chain(&events).chain(&entries);
    let events =
        Groups::new(cfg.limit(), all.map(|&(block, id, event)| (block, (id, event))), arena);
    rename(function, variables, &cfg, &blocks, &events);
    let all = cfg
        .postorder()
        .iter()
        .flat_map(|&id| function.instructions(blocks[id].expect("it is reachable")));
    for value in List::from_iter_in(all.filter(|value| value.may_have_records()), arena) {
        forget_where_undefined(function, value);
    }
}

/// In a block, a variable's definition comes before its uses.
fn list_events<'f>(
    function: &Function<'f>,
    variables: &[Variable<'_, 'f>],
    mut note: impl FnMut(BlockId, VariableId, Event<'f>),
) {
    let mut ids = Map::with_hasher_in(Default::default(), function.arena());
    for (index, &Variable { original, others }) in variables.iter().enumerate() {
        ids.insert(original.result(), VariableId::new(index));
        for &(block, value) in [(original.block(), original.result())].iter().chain(others) {
            note(block.id(), VariableId::new(index), Event::Define(value));
        }
    }
    // A use list does not say which operand a use is, and a wide phi would be searched for each.
    for block in function.blocks() {
        for user in function.instructions(block) {
            for (index, operand) in (0..).zip(user.operands()) {
                if let Some(&id) = ids.get(&operand) {
                    let at = user.as_phi().map_or(block, |phi| phi.incoming_block(index));
                    note(at.id(), id, Event::Use(user, index));
                }
            }
        }
    }
}

/// Walks down the dominator tree with each variable's latest definition.
fn rename<'f>(
    function: &mut Function<'f>,
    variables: &[Variable<'_, 'f>],
    cfg: &Cfg<'f>,
    blocks: &Table<'f, BlockId, Option<Block<'f>>>,
    events: &Groups<'f, BlockId, (VariableId, Event<'f>)>,
) {
    let (arena, tree) = (function.arena(), function.dominator_tree_nodes());
    let below_entry = cfg.postorder().iter().filter(|&&block| block != cfg.entry());
    let children = Groups::new(cfg.limit(), below_entry.map(|&id| (tree[id].parent, id)), arena);
    let poisons = variables.iter().map(|variable| variable.original.ty().poison());
    let mut latest: Table<VariableId, _> = List::from_iter_in(poisons, arena).into();
    let mut overwritten = List::new_in(arena);
    let mut pending = List::from_iter_in([(cfg.entry(), 0)], arena);
    while let Some((id, in_force)) = pending.pop() {
        overwritten.drain(in_force..).rev().for_each(|(variable, old)| latest[variable] = old);
        let block = blocks[id].expect("it is reachable");
        for &(variable, event) in events.get(id) {
            match event {
                Event::Define(value) => {
                    overwritten.push((variable, mem::replace(&mut latest[variable], value)));
                }
                Event::Use(user, index) => function.set_operand(user, index, latest[variable]),
                Event::Enter(phi) => function.add_incoming(phi, latest[variable], block),
            }
        }
        pending.extend(children.get(id).iter().map(|&child| (child, overwritten.len())));
    }
}

fn forget_where_undefined<'f>(function: &mut Function<'f>, value: Instruction<'f>) {
    let mut records = List::new_in(function.arena());
    function.records_using(value.result(), &mut records);
    for record in records {
        if !function.dominator_tree().is_available_at(value.result(), record.position()) {
            function.forget_value(record, value.result());
        }
    }
}
