//! Adds functions to the module: declarations, and copies of a definition.

use ssapasses_tables::Map;

use crate::block::number_blocks;
use crate::ffi::{Sink, Text};
use crate::{Block, Function, Instruction, Preserved, Symbol, Type, Value};

#[repr(C)]
struct RawTwins<'f> {
    original: Value<'f>,
    copy: Instruction<'f>,
}

/// What stands for a function's parts in a copy of it.
pub struct Twins<'f>(Map<'f, Value<'f>, Instruction<'f>>);

impl<'f> Twins<'f> {
    /// The copy of an instruction, or the placeholder for an argument.
    pub fn of(&self, original: Value<'f>) -> Instruction<'f> {
        self.0[&original]
    }

    /// The copy of a block, while both have their terminators.
    pub fn of_block(&self, original: Block<'f>) -> Block<'f> {
        self.of(original.terminator().result()).block()
    }
}

unsafe extern "C" {
    fn ssap_global_named<'f>(function: Value<'f>, name: Text) -> Option<Value<'f>>;
    fn ssap_declare_procedure<'f>(function: Value<'f>, name: Text, parameter: Type) -> Symbol<'f>;
    fn ssap_copy_function<'f>(
        function: Value<'f>,
        suffix: Text,
        parameters: *const Type,
        count: usize,
        out: Sink<RawTwins<'f>>,
    ) -> Symbol<'f>;
}

impl<'f> Function<'f> {
    /// The module's function, alias or variable of that name.
    pub fn global_named(&self, name: &str) -> Option<Value<'f>> {
        // SAFETY: `raw` is a function.
        unsafe { ssap_global_named(self.raw, Text::new(name)) }
    }

    /// Declares `void name(parameter)`. The name must be free.
    pub fn declare_procedure(&mut self, name: &str, parameter: Type<'f>) -> Symbol<'f> {
        assert!(self.global_named(name).is_none() && parameter.is_sized());
        // SAFETY: `raw` is a function.
        unsafe { ssap_declare_procedure(self.raw, Text::new(name), parameter) }
    }

    /// Adds an internal, `noinline` function with this one's code, debug info and result type, and
    /// lets `work` edit it. It takes `parameters`, and has a placeholder for each of this one's
    /// arguments in its entry block. Only a module pass may do this.
    pub fn copy(
        &self,
        suffix: &str,
        parameters: &[Type<'f>],
        work: impl FnOnce(&mut Function<'f>, &Twins<'f>),
    ) -> Symbol<'f> {
        assert!(self.erased_blocks.is_empty() && parameters.iter().all(|ty| ty.is_sized()));
        let mut twins = Map::with_hasher_in(Default::default(), self.arena());
        let mut keep = |pair: RawTwins<'f>| _ = twins.insert(pair.original, pair.copy);
        let (suffix, types, count) = (Text::new(suffix), parameters.as_ptr(), parameters.len());
        // SAFETY: `raw` is a function definition, and so is its copy.
        let mut copy = unsafe {
            let raw = *ssap_copy_function(self.raw, suffix, types, count, Sink::new(&mut keep));
            Function::new(raw, number_blocks(raw), self.analyses, self.pass_name, self.arena())
        };
        work(&mut copy, &Twins(twins));
        let symbol = copy.symbol();
        self.copies.borrow_mut().push(copy);
        symbol
    }

    /// # Safety
    /// No handle from a copy may be used afterwards.
    pub(crate) unsafe fn finish_copies(&self) {
        for copy in self.copies.take() {
            // SAFETY: the caller's promise.
            unsafe { copy.finish_and_invalidate(Preserved::None) }
        }
    }
}
