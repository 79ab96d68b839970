//! One run of a pass on a whole module.

use std::ffi::CStr;

use crate::block::number_blocks;
use crate::ffi::{Sink, Text, handle};
use crate::function::AnalysisManager;
use crate::scratch::Scratch;
use crate::value::subclass;
use crate::{Function, Preserved, Type, Value};

handle!(pub(crate) RawModule);
subclass!(
    /// A function, defined or only declared, or an alias.
    Symbol: Value
);

/// The module that a pass is running on.
pub struct Module<'m> {
    pub(crate) raw: RawModule<'m>,
    pub(crate) analyses: AnalysisManager<'m>,
    pub(crate) pass_name: &'static CStr,
    scratch: Scratch,
    /// The functions to delete when the pass returns.
    pub(crate) doomed: Vec<Symbol<'m>>,
    pub(crate) is_edited: bool,
}

#[repr(C)]
struct Annotation<'m> {
    function: Symbol<'m>,
    words: Text<'m>,
}

unsafe extern "C" {
    safe fn ssap_shares_comdat_with_local(symbol: Symbol) -> bool;
    pub(crate) safe fn ssap_functions<'m>(module: RawModule<'m>, out: Sink<Symbol<'m>>);
    safe fn ssap_aliases<'m>(module: RawModule<'m>, out: Sink<Symbol<'m>>);
    safe fn ssap_unnamed_non_functions(module: RawModule) -> usize;
    safe fn ssap_annotations<'m>(module: RawModule<'m>, out: Sink<Annotation<'m>>);
    safe fn ssap_as_symbol<'m>(value: Value<'m>) -> Option<Symbol<'m>>;
    safe fn ssap_function_behind<'m>(symbol: Symbol<'m>) -> Option<Symbol<'m>>;
    safe fn ssap_is_declaration(symbol: Symbol) -> bool;
    safe fn ssap_is_intrinsic(symbol: Symbol) -> bool;
    safe fn ssap_has_local_linkage(symbol: Symbol) -> bool;
    safe fn ssap_is_interposable(symbol: Symbol) -> bool;
    safe fn ssap_is_address_taken(symbol: Symbol) -> bool;
    safe fn ssap_is_available_externally(symbol: Symbol) -> bool;
    safe fn ssap_has_ordinary_convention(symbol: Symbol) -> bool;
    safe fn ssap_parameter_type<'m>(symbol: Symbol<'m>, index: u32) -> Option<Type<'m>>;
    safe fn ssap_is_unsplit_coroutine(symbol: Symbol) -> bool;
    safe fn ssap_is_nocallback(symbol: Symbol) -> bool;
}

impl<'m> Value<'m> {
    /// This value as a function or an alias, if it is one or a constant cast of one.
    pub fn as_symbol(self) -> Option<Symbol<'m>> {
        ssap_as_symbol(self)
    }
}

impl<'m> Symbol<'m> {
    /// The function itself, or the one that an alias is another name for.
    pub fn function(self) -> Option<Self> {
        ssap_function_behind(self)
    }

    /// Whether this is a function without a body.
    pub fn is_declaration(self) -> bool {
        ssap_is_declaration(self)
    }

    /// Whether this is one of LLVM's intrinsics.
    pub fn is_intrinsic(self) -> bool {
        ssap_is_intrinsic(self)
    }

    /// Whether other modules cannot refer to it by name.
    pub fn has_local_linkage(self) -> bool {
        ssap_has_local_linkage(self)
    }

    /// Whether its comdat has another member that nothing outside the comdat may refer to.
    pub fn shares_comdat_with_local(self) -> bool {
        ssap_shares_comdat_with_local(self)
    }

    /// Whether the linker or the loader may put something quite different in its place.
    pub fn is_interposable(self) -> bool {
        ssap_is_interposable(self)
    }

    /// Whether it is used other than by being called, annotated or given an alias.
    pub fn is_address_taken(self) -> bool {
        ssap_is_address_taken(self)
    }

    /// Whether this is only a copy, for inlining, of what another module defines.
    pub fn is_available_externally(self) -> bool {
        ssap_is_available_externally(self)
    }

    /// Whether this is a function whose calling convention only says where arguments go, and
    /// promises nothing about tail calls, interrupts, kernels or kept registers.
    pub fn has_ordinary_convention(self) -> bool {
        ssap_has_ordinary_convention(self)
    }

    /// The types of a function's parameters.
    pub fn parameter_types(self) -> impl Iterator<Item = Type<'m>> {
        (0..).map_while(move |index| ssap_parameter_type(self, index))
    }

    /// Whether this is a coroutine that LLVM has yet to split.
    pub fn is_unsplit_coroutine(self) -> bool {
        ssap_is_unsplit_coroutine(self)
    }

    /// Whether this is a function with the attribute `nocallback`.
    pub fn is_nocallback(self) -> bool {
        ssap_is_nocallback(self)
    }
}

impl<'m> Module<'m> {
    /// # Safety
    /// `analyses` must manage the module's functions. During `'m` nothing else may change the module.
    pub(crate) unsafe fn new(
        raw: RawModule<'m>,
        analyses: AnalysisManager<'m>,
        pass_name: &'static CStr,
    ) -> Self {
        Self {
            raw,
            analyses,
            pass_name,
            scratch: Scratch::default(),
            doomed: Vec::new(),
            is_edited: false,
        }
    }

    /// The functions, defined or only declared, in order.
    pub fn functions(&self) -> Vec<Symbol<'m>> {
        let mut found = Vec::new();
        ssap_functions(self.raw, Sink::new(&mut |function| found.push(function)));
        found
    }

    /// The aliases, in order.
    pub fn aliases(&self) -> Vec<Symbol<'m>> {
        let mut found = Vec::new();
        ssap_aliases(self.raw, Sink::new(&mut |alias| found.push(alias)));
        found
    }

    /// The number that printed IR gives to the first function without a name.
    pub fn first_function_number(&self) -> usize {
        ssap_unnamed_non_functions(self.raw)
    }

    /// Each function that has a C `annotate` attribute, with that attribute's text.
    pub fn annotations(&self) -> Vec<(Symbol<'m>, String)> {
        let mut found = Vec::new();
        let mut keep =
            |row: Annotation<'m>| found.push((row.function, row.words.to_string_lossy()));
        ssap_annotations(self.raw, Sink::new(&mut keep));
        found
    }

    /// Lets `work` read a function's body, with an arena of which it uses about so many
    /// `bytes_per_block`. Returns `None` if there is no body.
    pub fn read<T>(
        &mut self,
        function: Symbol<'m>,
        bytes_per_block: usize,
        work: impl FnOnce(&Function<'_>) -> T,
    ) -> Option<T> {
        self.visit(function, bytes_per_block, |function| (work(function), Preserved::All))
    }

    /// Like [`Self::read`], for `work` that may change the body as a function pass would.
    pub fn edit(
        &mut self,
        function: Symbol<'m>,
        bytes_per_block: usize,
        work: impl FnOnce(&mut Function<'_>) -> Preserved,
    ) {
        self.visit(function, bytes_per_block, |function| ((), work(function)));
    }

    fn visit<T>(
        &mut self,
        symbol: Symbol<'m>,
        bytes_per_block: usize,
        work: impl FnOnce(&mut Function<'_>) -> (T, Preserved),
    ) -> Option<T> {
        if symbol.function() != Some(symbol) || symbol.is_declaration() {
            return None;
        }
        // SAFETY: checked above. `work` must suit any lifetime, so it cannot have kept a handle.
        unsafe {
            let (limit, analyses, name) = (number_blocks(*symbol), self.analyses, self.pass_name);
            Some(self.scratch.lend(limit * bytes_per_block, |arena| {
                let mut function = Function::new(*symbol, limit, analyses, name, arena);
                let (outcome, preserved) = work(&mut function);
                self.is_edited |= preserved != Preserved::All;
                function.finish_and_invalidate(preserved);
                outcome
            }))
        }
    }
}
