//! Works out each guard's environment, and how it travels to the copy.

use std::mem;

use ssapasses_analysis::{Liveness, Numbering, ValueId, is_cheap_to_recompute};
use ssapasses_ir::{Block, Function, Phi, Type, Value};
use ssapasses_tables::{Arena, List, Map, Table, define_id};

use super::guards::Guard;
use super::legality::Obstacle;

define_id!(
    /// One of the copy's parameters after the state.
    pub ParameterId
);
define_id!(
    /// An [`Exit`].
    pub ExitId
);

/// A call of the copy. It passes `poison` for the other parameters.
pub type Exit<'f> = &'f [(Value<'f>, ParameterId)];

/// A guard, and what the copy does when it is entered for it. Its index is its state.
pub struct Resumption<'f> {
    pub guard: Guard<'f>,
    pub exit: ExitId,
    /// The rest of its environment, each value after its operands.
    pub recomputed: &'f [Value<'f>],
    /// The phis of its target, with what they take from the guard.
    pub inputs: &'f [(Phi<'f>, Value<'f>)],
}

pub struct Plan<'f> {
    /// Environments share parameters, so there are only as many of a type as one of them needs.
    pub parameters: Table<'f, ParameterId, Type<'f>>,
    pub exits: Table<'f, ExitId, Exit<'f>>,
    pub resumptions: List<'f, Resumption<'f>>,
    /// The copy's instructions, the guards' live values and the exits' arguments.
    pub growth: usize,
}

impl<'f> Plan<'f> {
    /// Gives up as soon as the growth is over the `budget`, which so bounds the time too.
    pub fn new(
        function: &Function<'f>,
        guards: &[Guard<'f>],
        budget: u32,
    ) -> Result<Self, Obstacle<'f>> {
        let (arena, numbering) = (function.arena(), Numbering::new(function));
        let mut liveness = Liveness::new(&numbering);
        let mut plan = Self {
            parameters: Table::new(arena),
            exits: Table::new(arena),
            resumptions: List::with_capacity_in(guards.len(), arena),
            growth: 0,
        };
        let mut allocator = Allocator::new(function, numbering.count());
        let mut exits = Map::with_hasher_in(Default::default(), arena);
        let mut live_values = 0;
        for (&guard, inputs) in guards.iter().zip(phi_inputs(function, guards)) {
            let mut live = liveness.at_top(guard.to.id());
            let sets = liveness.sets();
            for id in inputs.iter().filter_map(|&(_, value)| numbering.id(value)) {
                live = sets.with(live, id, true);
            }
            let (mut passed, mut recomputed) = (List::new_in(arena), List::new_in(arena));
            sets.for_each(live, |id| {
                let value = numbering.value(id);
                if is_cheap_to_recompute(function, value)
                    && numbering.operands(id).iter().all(|&used| sets.contains(live, used))
                {
                    recomputed.push(value);
                } else {
                    passed.push(id);
                }
            });
            let mut values = passed.iter().map(|&id| numbering.value(id));
            if let Some(value) = values.find(|value| !value.ty().is_sized()) {
                return Err(Obstacle::Unpassable(value));
            }
            live_values += passed.len() + recomputed.len() + inputs.len();

            let passed = passed.into_bump_slice();
            let exit = *exits.entry(passed).or_insert_with(|| {
                plan.exits.push(allocator.assign(passed, &numbering, &mut plan.parameters))
            });
            let (recomputed, inputs) = (recomputed.into_bump_slice(), inputs.into_bump_slice());
            plan.resumptions.push(Resumption { guard, exit, recomputed, inputs });
            plan.growth =
                numbering.count() + live_values + plan.exits.len() * (1 + plan.parameters.len());
            if plan.growth > budget as usize {
                return Err(Obstacle::OverBudget(budget));
            }
        }
        Ok(plan)
    }
}

/// For each guard, its target's phis with their entries for it. Each phi is read once.
fn phi_inputs<'f>(
    function: &Function<'f>,
    guards: &[Guard<'f>],
) -> Vec<List<'f, (Phi<'f>, Value<'f>)>> {
    let arena = function.arena();
    let mut inputs = vec![List::new_in(arena); guards.len()];
    let mut indices: Map<(Block, Block), usize> = Map::with_hasher_in(Default::default(), arena);
    indices.extend(guards.iter().map(|guard| (guard.from, guard.to)).zip(0..));
    for phi in function.blocks().flat_map(|block| block.phis()) {
        for (value, from) in phi.entries() {
            if let Some(known) = indices.get(&(from, phi.block())).map(|&index| &mut inputs[index])
                && known.last() != Some(&(phi, value))
            {
                known.push((phi, value));
            }
        }
    }
    inputs
}

/// Hands out parameters. A value keeps its own where it can: if it always does, and the copy does
/// not compute it, it needs no phi there.
struct Allocator<'f> {
    arena: &'f Arena,
    last_used: Table<'f, ValueId, Option<ParameterId>>,
    by_type: Map<'f, Type<'f>, List<'f, ParameterId>>,
}

impl<'f> Allocator<'f> {
    fn new(function: &Function<'f>, values: usize) -> Self {
        let arena = function.arena();
        let by_type = Map::with_hasher_in(Default::default(), arena);
        Self { arena, last_used: Table::filled(values, None, arena), by_type }
    }

    fn assign(
        &mut self,
        passed: &[ValueId],
        numbering: &Numbering<'f>,
        parameters: &mut Table<'f, ParameterId, Type<'f>>,
    ) -> Exit<'f> {
        let arena = self.arena;
        let mut is_free = Table::filled(parameters.len(), true, arena);
        for &id in passed {
            self.last_used[id].take_if(|&mut own| !mem::take(&mut is_free[own]));
        }
        // How far the search for a free parameter of each type has come.
        let mut searched: Map<Type, usize> = Map::with_hasher_in(Default::default(), arena);
        arena.alloc_slice_fill_iter(passed.iter().map(|&id| {
            let value = numbering.value(id);
            let parameter = self.last_used[id].get_or_insert_with(|| {
                let of_type = self.by_type.entry(value.ty()).or_insert_with(|| List::new_in(arena));
                let next = searched.entry(value.ty()).or_default();
                *next += of_type[*next..].iter().take_while(|&&other| !is_free[other]).count() + 1;
                if *next > of_type.len() {
                    of_type.push(parameters.push(value.ty()));
                }
                of_type[*next - 1]
            });
            (value, *parameter)
        }))
    }
}
