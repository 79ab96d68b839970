//! Adds functions to the module: declarations, and helpers of a definition.

use crate::block::number_blocks;
use crate::ffi::Text;
use crate::{Function, Preserved, Symbol, Type, Value};

unsafe extern "C" {
    fn ssap_global_named<'f>(function: Value<'f>, name: Text) -> Option<Value<'f>>;
    fn ssap_declare_procedure<'f>(function: Value<'f>, name: Text, parameter: Type) -> Symbol<'f>;
    fn ssap_add_helper<'f>(
        function: Value<'f>,
        suffix: Text,
        parameters: *const Type,
        count: usize,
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

    /// Adds an internal, `noinline` function that is fit to hold this one's code and has its result
    /// type, and lets `work` fill it. At first it has one block, which is `unreachable`. Only a
    /// module pass may do this.
    pub fn add_helper(
        &self,
        suffix: &str,
        parameters: &[Type<'f>],
        work: impl FnOnce(&mut Function<'f>),
    ) -> Symbol<'f> {
        assert!(parameters.iter().all(|ty| ty.is_sized()));
        // SAFETY: `raw` is a function definition, and so is its helper.
        let mut helper = unsafe {
            let raw = *ssap_add_helper(
                self.raw,
                Text::new(suffix),
                parameters.as_ptr(),
                parameters.len(),
            );
            Function::new(raw, number_blocks(raw), self.analyses, self.pass_name, self.arena())
        };
        work(&mut helper);
        let symbol = helper.symbol();
        self.helpers.borrow_mut().push(helper);
        symbol
    }

    /// # Safety
    /// No handle from a helper may be used afterwards.
    pub(crate) unsafe fn finish_helpers(&self) {
        for helper in self.helpers.take() {
            // SAFETY: the caller's promise.
            unsafe { helper.finish_and_invalidate(Preserved::None) }
        }
    }
}
