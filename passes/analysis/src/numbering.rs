//! A function's values and their uses, in flat arrays.
//!
//! The arguments come first, then the instructions of the reachable blocks, in [loop
//! order](crate::loop_order). So a value has a lower number than all that it dominates.

use std::ops::Range;

use ssapasses_ir::{Block, BlockId, Function, Instruction, Kind, Phi, Value};
use ssapasses_tables::{Arena, Groups, Id, List, Map, Table, define_id};

use crate::loop_order::{Place, loop_order};
use crate::{Cfg, NaturalLoops};

define_id!(
    /// An argument, or an instruction in a reachable block, whether or not it has a result.
    pub ValueId
);

struct Entry<'f> {
    value: Value<'f>,
    kind: Kind,
    /// The place of its block in the layout.
    block_in_layout: u32,
    /// Where its operands start in the list of all.
    first_operand: u32,
}

/// The numbers of one function.
pub struct Numbering<'f> {
    pub(crate) arena: &'f Arena,
    pub(crate) cfg: Cfg<'f>,
    blocks: Table<'f, BlockId, Option<Block<'f>>>,
    pub(crate) places: Table<'f, BlockId, Place>,
    /// The reachable blocks, by rank.
    pub(crate) order: &'f [BlockId],
    spans: Table<'f, BlockId, Range<u32>>,
    entries: Table<'f, ValueId, Entry<'f>>,
    ids: Map<'f, Value<'f>, ValueId>,
    operands: List<'f, ValueId>,
    phis: List<'f, (ValueId, Phi<'f>)>,
    phi_operands: Groups<'f, BlockId, ValueId>,
}

impl<'f> Numbering<'f> {
    /// Numbers a function in one pass over its instructions.
    pub fn new(function: &Function<'f>) -> Self {
        let (arena, (cfg, blocks)) = (function.arena(), Cfg::of(function));
        let places = loop_order(&cfg, arena);
        let order = arena.alloc_slice_copy(cfg.postorder());
        cfg.postorder().iter().for_each(|&block| order[places[block].rank as usize] = block);
        let mut layout = Table::filled(cfg.limit(), 0, arena);
        function.blocks().zip(0..).for_each(|(block, place)| layout[block.id()] = place);

        let expected = 16 + 5 * order.len();
        let mut entries = Table::with_capacity(expected, arena);
        let mut ids = Map::with_capacity_and_hasher_in(expected, Default::default(), arena);
        let mut operands = List::with_capacity_in(2 * expected, arena);
        let mut spans = Table::filled(cfg.limit(), 0..0, arena);
        let mut phis = List::new_in(arena);
        for value in function.arguments() {
            let kind = value.kind();
            ids.insert(
                value,
                entries.push(Entry { value, kind, block_in_layout: 0, first_operand: 0 }),
            );
        }
        for &id in order.iter() {
            let (block, start): (Block, _) =
                (blocks[id].expect("it is reachable"), entries.len() as u32);
            for instruction in function.instructions(block) {
                let (value, kind) = (instruction.result(), instruction.kind());
                let first_operand = operands.len() as u32;
                match value.as_phi() {
                    Some(phi) => phis.push((entries.next_id(), phi)),
                    None => {
                        operands.extend(instruction.operands().filter_map(|used| ids.get(&used)))
                    }
                }
                let entry = Entry { value, kind, block_in_layout: layout[id], first_operand };
                ids.insert(value, entries.push(entry));
            }
            spans[id] = start..entries.len() as u32;
        }

        let phi_operands =
            group_phi_operands(&phis, &ids, |_, used| Some(used), cfg.limit(), arena);
        Self {
            arena,
            cfg,
            blocks,
            places,
            order,
            spans,
            entries,
            ids,
            operands,
            phis,
            phi_operands,
        }
    }

    /// Has each use count for the value that `stand_in` names, given the user and the used, or for
    /// none. A stand-in must dominate the use.
    pub fn substitute_uses(&mut self, stand_in: impl Fn(ValueId, ValueId) -> Option<ValueId>) {
        let mut operands = List::with_capacity_in(self.operands.len(), self.arena);
        for user in self.entries.ids() {
            let first = operands.len() as u32;
            operands.extend(self.operands(user).iter().filter_map(|&used| stand_in(user, used)));
            self.entries[user].first_operand = first;
        }
        self.operands = operands;
        self.phi_operands =
            group_phi_operands(&self.phis, &self.ids, stand_in, self.cfg.limit(), self.arena);
    }

    /// The function's graph.
    pub fn cfg(&self) -> &Cfg<'f> {
        &self.cfg
    }

    /// The function's loops.
    pub fn loops(&self, function: &Function<'f>) -> NaturalLoops<'f> {
        NaturalLoops::new(function, &self.cfg, &self.blocks)
    }

    /// The reachable blocks, in the order of their instructions' numbers.
    pub fn blocks(&self) -> impl DoubleEndedIterator<Item = Block<'f>> {
        self.order.iter().map(|&block| self.blocks[block].expect("it is reachable"))
    }

    /// All numbers, in ascending order.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = ValueId> + Clone + use<'f> {
        self.entries.ids()
    }

    /// How many numbers there are.
    pub fn count(&self) -> usize {
        self.entries.len()
    }

    /// Whether a path leads from the entry to a block.
    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.cfg.visit(block).is_some()
    }

    /// The number of an argument or a reachable instruction.
    pub fn id(&self, value: Value<'f>) -> Option<ValueId> {
        self.ids.get(&value).copied()
    }

    /// The value that has a number.
    pub fn value(&self, id: ValueId) -> Value<'f> {
        self.entries[id].value
    }

    /// The instruction that has a number. Panics for an argument.
    pub fn instruction(&self, id: ValueId) -> Instruction<'f> {
        self.value(id).as_instruction().expect("the number is an instruction's")
    }

    /// What sort of value has a number.
    pub fn kind(&self, id: ValueId) -> Kind {
        self.entries[id].kind
    }

    /// The arguments.
    pub fn arguments(&self) -> impl Iterator<Item = ValueId> {
        (0..self.first_in(self.cfg.entry()).index()).map(ValueId::new)
    }

    /// The first instruction of a reachable block.
    pub fn first_in(&self, block: BlockId) -> ValueId {
        ValueId::new(self.spans[block].start as usize)
    }

    /// A block's instructions, in order. An unreachable block has none.
    pub fn instructions(&self, block: BlockId) -> impl DoubleEndedIterator<Item = ValueId> + use<> {
        self.spans[block].clone().map(|index| ValueId::new(index as usize))
    }

    /// Those of an instruction's operands that have numbers. A phi has none: see
    /// [`Self::phi_operands_from`].
    pub fn operands(&self, id: ValueId) -> &[ValueId] {
        let next = self.entries.values().get(id.index() + 1);
        let end = next.map_or(self.operands.len(), |next| next.first_operand as usize);
        &self.operands[self.entries[id].first_operand as usize..end]
    }

    /// What phis use on the edges out of a block.
    pub fn phi_operands_from(&self, block: BlockId) -> &'f [ValueId] {
        self.phi_operands.get(block)
    }

    /// Puts values in the order in which printed IR defines them.
    pub fn sort_by_layout(&self, ids: &mut [ValueId]) {
        ids.sort_unstable_by_key(|&id| (self.entries[id].block_in_layout, id));
    }
}

/// What stands in for each entry of the phis, by the block that it comes from.
fn group_phi_operands<'f>(
    phis: &[(ValueId, Phi<'f>)],
    ids: &Map<'f, Value<'f>, ValueId>,
    stand_in: impl Fn(ValueId, ValueId) -> Option<ValueId>,
    block_limit: usize,
    arena: &'f Arena,
) -> Groups<'f, BlockId, ValueId> {
    let mut pairs = List::new_in(arena);
    for &(id, phi) in phis {
        let pair = |(value, from): (_, Block)| Some((from.id(), stand_in(id, *ids.get(&value)?)?));
        pairs.extend(phi.entries().filter_map(pair));
    }
    Groups::new(block_limit, pairs.iter().copied(), arena)
}
