//! Copies instructions, and has the copies use one another.

use ssapasses_ir::{Block, Function, Graft, Instruction, Value};
use ssapasses_tables::{Arena, List, Map};

/// What stands for each value in some copied code.
pub struct Copies<'f>(Map<'f, Value<'f>, Value<'f>>);

impl<'f> Copies<'f> {
    /// Each value stands for itself.
    pub fn new(arena: &'f Arena) -> Self {
        Self(Map::with_hasher_in(Default::default(), arena))
    }

    /// Fills a new function with the code of another, whose arguments get placeholders.
    pub fn of_function(original: &Function<'f>, into: &mut Function<'f>) -> Self {
        let (mut copies, mut graft) = (Self::new(into.arena()), Graft::for_helper(into));
        let (mut pairs, mut last) = (List::new_in(into.arena()), None);
        for old in original.blocks() {
            let new = last.map_or(into.entry(), |last| into.add_block(Some(last), ""));
            last = Some(new);
            let end = new.terminator();
            into.name_after(new.as_value(), old.as_value(), "");
            copies.set(old.as_value(), new.as_value());
            for argument in original.arguments().take_while(|_| old == original.entry()) {
                let placeholder = into.insert_freeze(end, argument.ty().poison()).result();
                into.name_after(placeholder, argument, "");
                copies.set(argument, placeholder);
            }
            for instruction in original.instructions(old) {
                let copy = into.graft(&mut graft, instruction, end);
                copies.set(instruction.result(), copy.result());
                pairs.push((instruction, copy));
            }
            into.erase(end);
        }
        // A use can lie ahead of its definition.
        for (instruction, copy) in pairs {
            copies.translate_operands(into, copy);
            if let Some(phi) = copy.as_phi() {
                for (index, from) in (0..).zip(phi.incoming_blocks()) {
                    into.set_incoming_block(phi, index, copies.block(from));
                }
            }
            into.graft_records(&mut graft, instruction, copy, |value| copies.of(value));
        }
        copies
    }

    /// What stands for a value, which may be the value itself.
    pub fn of(&self, value: Value<'f>) -> Value<'f> {
        *self.0.get(&value).unwrap_or(&value)
    }

    /// The copy of an instruction, or the placeholder for an argument.
    pub fn instruction(&self, original: Value<'f>) -> Instruction<'f> {
        self.0[&original].as_instruction().expect("an instruction stands for it")
    }

    /// The copy of a block, while both have their terminators.
    pub fn block(&self, original: Block<'f>) -> Block<'f> {
        self.instruction(original.terminator().result()).block()
    }

    /// Has `copy` stand for `original` from now on.
    pub fn set(&mut self, original: Value<'f>, copy: Value<'f>) {
        self.0.insert(original, copy);
    }

    /// Adds a copy of one of the function's own instructions.
    pub fn repeat(
        &mut self,
        function: &mut Function<'f>,
        original: Instruction<'f>,
        before: Instruction<'f>,
    ) -> Instruction<'f> {
        let copy = function.insert_copy(before, original);
        self.translate_operands(function, copy);
        self.set(original.result(), copy.result());
        copy
    }

    fn translate_operands(&self, function: &mut Function<'f>, copy: Instruction<'f>) {
        for (index, operand) in (0..).zip(copy.operands()) {
            if let Some(&new) = self.0.get(&operand) {
                function.set_operand(copy, index, new);
            }
        }
    }
}
