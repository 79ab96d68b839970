//! A callee, read once for all its copies.

use ssapasses_analysis::{Numbering, ValueId};
use ssapasses_ir::{Block, Function, Instruction, Kind, Symbol, Type, Value};
use ssapasses_tables::Table;

use super::legality::{self, Traits};

pub struct Template<'f> {
    pub symbol: Symbol<'f>,
    pub entry: Block<'f>,
    pub numbering: Numbering<'f>,
    pub traits: Traits,
    pub exception_type: Option<Type<'f>>,
    /// Whether it has an alloca that is not in its entry block, or whose size is not fixed.
    pub may_grow_stack: bool,
    pub has_resume: bool,
    /// Whether an alloca has lifetime markers of its own.
    pub is_marked: Table<'f, ValueId, bool>,
    is_reducible: bool,
    /// What stands for each value, with the number of the copy in which it does.
    values: Table<'f, ValueId, (u32, Value<'f>)>,
    copies: u32,
}

impl<'f> Template<'f> {
    pub fn new(function: &Function<'f>) -> Self {
        function.blocks().for_each(Block::prefetch_instructions);
        let (arena, entry, numbering) =
            (function.arena(), function.entry(), Numbering::new(function));
        let (mut is_marked, mut may_grow_stack) =
            (Table::filled(numbering.count(), false, arena), false);
        for id in numbering.ids() {
            let instruction = || numbering.instruction(id);
            match numbering.kind(id) {
                Kind::Alloca => {
                    may_grow_stack |= !is_static(instruction(), entry, instruction().operand(0))
                }
                Kind::Call if instruction().marked_address().is_some() => {
                    numbering.operands(id).iter().for_each(|&slot| is_marked[slot] = true);
                }
                _ => {}
            }
        }
        let cfg = numbering.cfg();
        let has_cycle =
            cfg.steps().values()[1..].iter().any(|step| cfg.leads_back(step.from, step.to));
        Self {
            symbol: function.symbol(),
            entry,
            traits: legality::traits(function, &numbering),
            exception_type: function.exception_type(),
            may_grow_stack,
            has_resume: numbering.ids().any(|id| numbering.kind(id) == Kind::Resume),
            is_marked,
            is_reducible: !has_cycle || numbering.loops(function).is_reducible(),
            values: Table::filled(numbering.count(), (0, function.as_value()), arena),
            copies: 0,
            numbering,
        }
    }

    /// Whether all edges into a block are known by its turn, if blocks are copied in order.
    pub fn is_settled_in_turn(&self, block: Block<'f>) -> bool {
        let (cfg, id) = (self.numbering.cfg(), block.id());
        cfg.predecessor_count(id) == 1
            || (self.is_reducible && cfg.predecessors(id).all(|from| !cfg.leads_back(from, id)))
    }

    /// Forgets the values of the last copy, at no cost.
    pub fn start_copy(&mut self) {
        self.copies += 1;
    }

    pub fn set(&mut self, id: ValueId, value: Value<'f>) {
        self.values[id] = (self.copies, value);
    }

    /// What stands for a value in the copy. Only a debug record asks for one that it lacks.
    pub fn get(&self, id: ValueId) -> Value<'f> {
        let (copy, value) = self.values[id];
        if copy == self.copies { value } else { self.numbering.value(id).ty().poison() }
    }

    /// The same for any value, which may be a constant.
    pub fn translate(&self, value: Value<'f>) -> Value<'f> {
        match self.numbering.id(value) {
            Some(id) => self.get(id),
            None if value.as_instruction().is_some() => value.ty().poison(),
            None => value,
        }
    }
}

/// Whether an alloca of that size can move to the caller's entry block.
pub fn is_static<'f>(alloca: Instruction<'f>, entry: Block<'f>, size: Value<'f>) -> bool {
    alloca.block() == entry
        && size.as_unsigned().is_some()
        && !alloca.as_alloca().is_some_and(|it| it.is_for_call())
}
