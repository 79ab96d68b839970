//! Adds instructions and blocks.
//!
//! A new instruction goes behind the debug records of the one that it precedes, and takes that
//! one's source location.

use crate::ffi::Text;
use crate::{Block, Call, Function, Instruction, Symbol, Value};

/// A terminator for a [new block](Function::add_block).
#[derive(Clone, Copy, Debug)]
pub enum Ending<'a, 'f> {
    /// An unconditional `br`.
    Jump(Block<'f>),
    /// A `switch` that takes an integer for an index among the blocks.
    Dispatch(Value<'f>, &'a [Block<'f>]),
    /// A `ret`. A value of type `void` stands for none.
    Return(Value<'f>),
    /// A `resume`.
    Resume(Value<'f>),
}

/// A bitwise operation.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
#[expect(missing_docs, reason = "each is the instruction of that name")]
pub enum Logic {
    And,
    Or,
    Xor,
}

unsafe extern "C" {
    fn ssap_insert_logic<'f>(
        before: Instruction<'f>,
        operation: Logic,
        a: Value,
        b: Value,
    ) -> Instruction<'f>;
    fn ssap_add_block<'f>(to: Value<'f>, after: Option<Block>, name: Text, id: u32) -> Block<'f>;
    fn ssap_insert_jump<'f>(before: Instruction<'f>, target: Block) -> Instruction<'f>;
    fn ssap_insert_switch<'f>(
        before: Instruction<'f>,
        index: Value,
        targets: *const Block,
        count: usize,
    ) -> Instruction<'f>;
    fn ssap_insert_return<'f>(before: Instruction<'f>, value: Value) -> Instruction<'f>;
    fn ssap_insert_resume<'f>(before: Instruction<'f>, exception: Value) -> Instruction<'f>;
    fn ssap_insert_call<'f>(
        before: Instruction<'f>,
        callee: Symbol,
        arguments: *const Value,
        count: usize,
    ) -> Call<'f>;

    fn ssap_insert_select<'f>(
        before: Instruction<'f>,
        condition: Value,
        yes: Value,
        no: Value,
    ) -> Option<Instruction<'f>>;
    fn ssap_insert_freeze<'f>(before: Instruction<'f>, value: Value) -> Instruction<'f>;
    fn ssap_insert_copy<'f>(before: Instruction<'f>, original: Instruction) -> Instruction<'f>;
}

impl<'f> Function<'f> {
    /// Adds a block that holds only `unreachable`. If it comes `after` none, it is the new entry.
    pub fn add_block(&mut self, after: Option<Block<'f>>, name: &str) -> Block<'f> {
        self.is_cfg_edited = true;
        self.block_id_limit += 1;
        // SAFETY: `raw` is a function definition, and even an erased block is still in its list.
        unsafe { ssap_add_block(self.raw, after, Text::new(name), self.block_id_limit as u32 - 1) }
    }

    /// Replaces a block's terminator, whose edges must lead to no phis. This adds no entries to phis.
    pub fn end_block(&mut self, block: Block<'f>, ending: Ending<'_, 'f>) {
        assert!(
            block.successors().all(|to| to.phis().next().is_none()),
            "a phi would lose its edge"
        );
        self.is_cfg_edited = true;
        let old = block.terminator();
        // SAFETY: `old` is in a block, and a switch's operands are checked.
        unsafe {
            match ending {
                Ending::Jump(target) => ssap_insert_jump(old, target),
                Ending::Dispatch(index, targets) => {
                    assert!(index.ty().is_integer() && !targets.is_empty());
                    ssap_insert_switch(old, index, targets.as_ptr(), targets.len())
                }
                Ending::Return(value) => ssap_insert_return(old, value),
                Ending::Resume(exception) => ssap_insert_resume(old, exception),
            }
        };
        self.erase(old);
    }

    /// Adds a call of a function, or of an alias of one.
    pub fn insert_call(
        &mut self,
        before: Instruction<'f>,
        callee: Symbol<'f>,
        arguments: &[Value<'f>],
    ) -> Call<'f> {
        let types = callee.function().expect("the callee is a function").parameter_types();
        assert!(!before.is_erased() && types.eq(arguments.iter().map(|value| value.ty())));
        // SAFETY: checked above.
        unsafe { ssap_insert_call(before, callee, arguments.as_ptr(), arguments.len()) }
    }

    /// Adds a `select` between two values.
    pub fn insert_select(
        &mut self,
        before: Instruction<'f>,
        condition: Value<'f>,
        [yes, no]: [Value<'f>; 2],
    ) -> Instruction<'f> {
        assert!(!before.is_erased(), "the instruction was erased");
        // SAFETY: checked above.
        unsafe { ssap_insert_select(before, condition, yes, no) }.expect("the operands fit")
    }

    /// Adds a bitwise operation on two integers of one type.
    pub fn insert_logic(
        &mut self,
        before: Instruction<'f>,
        operation: Logic,
        [a, b]: [Value<'f>; 2],
    ) -> Instruction<'f> {
        assert!(a.ty() == b.ty() && a.ty().is_integer());
        // SAFETY: checked above.
        unsafe { ssap_insert_logic(before.present(), operation, a, b) }
    }

    /// Adds a `freeze`.
    pub fn insert_freeze(&mut self, before: Instruction<'f>, value: Value<'f>) -> Instruction<'f> {
        assert!(!before.is_erased(), "the instruction was erased");
        // SAFETY: checked above.
        unsafe { ssap_insert_freeze(before, value) }
    }

    /// Adds a copy of an instruction, with its operands, name, location and other metadata.
    pub fn insert_copy(
        &mut self,
        before: Instruction<'f>,
        original: Instruction<'f>,
    ) -> Instruction<'f> {
        assert!(!before.is_erased() && !original.is_erased(), "the instruction was erased");
        // SAFETY: checked above.
        unsafe { ssap_insert_copy(before, original) }
    }
}
