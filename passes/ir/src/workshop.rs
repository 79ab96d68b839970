//! Lets a module pass hold handles on several functions at once.

use std::collections::HashSet;
use std::ffi::CStr;
use std::mem;

use ssapasses_tables::{Arena, List};

use crate::block::number_blocks;
use crate::ffi::Sink;
use crate::function::AnalysisManager;
use crate::module::{RawModule, ssap_functions};
use crate::{Block, Function, Instruction, Module, Preserved, Record, Symbol};

/// A module whose handles all have one lifetime. Nothing is freed before that ends.
pub struct Workshop<'f> {
    raw: RawModule<'f>,
    analyses: AnalysisManager<'f>,
    pass_name: &'static CStr,
    arena: &'f Arena,
    open: HashSet<Symbol<'f>>,
    is_edited: bool,
    erased_records: List<'f, Record<'f>>,
    erased_instructions: List<'f, Instruction<'f>>,
    erased_blocks: List<'f, Block<'f>>,
    doomed: Vec<Symbol<'f>>,
}

unsafe extern "C" {
    fn ssap_delete_functions(
        functions: *const Symbol,
        count: usize,
        analyses: AnalysisManager,
    ) -> bool;
}

impl Module<'_> {
    /// Lets `work` edit and delete any of the functions.
    pub fn in_workshop<T>(&mut self, work: impl FnOnce(&mut Workshop<'_>) -> T) -> T {
        let arena = &Arena::new();
        let mut workshop = Workshop {
            raw: self.raw,
            analyses: self.analyses,
            pass_name: self.pass_name,
            arena,
            open: HashSet::new(),
            is_edited: false,
            erased_records: List::new_in(arena),
            erased_instructions: List::new_in(arena),
            erased_blocks: List::new_in(arena),
            doomed: Vec::new(),
        };
        let outcome = work(&mut workshop);
        assert!(workshop.open.is_empty(), "a function is still open");
        // SAFETY: `work` must suit any lifetime, so it cannot have kept a handle.
        unsafe {
            crate::debug::free(&workshop.erased_records);
            crate::edit::free(&workshop.erased_instructions);
            crate::cfg_edit::free(&workshop.erased_blocks);
        }
        self.is_edited |= workshop.is_edited;
        // SAFETY: a handle is a pointer, and these stay valid until `finish`.
        self.doomed.extend(
            workshop
                .doomed
                .iter()
                .map(|&symbol| unsafe { mem::transmute::<Symbol, Symbol>(symbol) }),
        );
        outcome
    }

    /// Deletes the functions that the pass has given up.
    ///
    /// # Safety
    /// No handle from this module may be used afterwards.
    pub(crate) unsafe fn finish(&mut self) {
        // SAFETY: the caller's promise; each is a function, and listed once.
        let deleted = unsafe {
            ssap_delete_functions(self.doomed.as_ptr(), self.doomed.len(), self.analyses)
        };
        assert!(deleted, "a deleted function is still in use");
    }
}

impl<'f> Workshop<'f> {
    /// Memory that lasts as long as the handles.
    pub fn arena(&self) -> &'f Arena {
        self.arena
    }

    /// The functions, defined or only declared, in order.
    pub fn functions(&self) -> Vec<Symbol<'f>> {
        let mut found = Vec::new();
        ssap_functions(self.raw, Sink::new(&mut |function| found.push(function)));
        found
    }

    /// Opens a definition that is not open. It has to be [closed](Self::close).
    pub fn open(&mut self, symbol: Symbol<'f>) -> Function<'f> {
        assert!(
            symbol.function() == Some(symbol)
                && !symbol.is_declaration()
                && self.open.insert(symbol)
        );
        // SAFETY: checked above.
        unsafe {
            Function::new(
                *symbol,
                number_blocks(*symbol),
                self.analyses,
                self.pass_name,
                self.arena,
            )
        }
    }

    /// Drops all of the function's analyses if it `is_edited`.
    pub fn close(&mut self, function: Function<'f>, is_edited: bool) {
        assert!(self.open.remove(&function.symbol()) && function.helpers.borrow().is_empty());
        assert!(is_edited || !function.is_cfg_edited, "the CFG was edited");
        if is_edited {
            self.is_edited = true;
            // SAFETY: the function, which may hold a handle on an analysis, goes with this call.
            unsafe { function.invalidate(Preserved::None) };
        }
        self.erased_records.extend_from_slice_copy(&function.erased_records);
        self.erased_instructions.extend_from_slice_copy(&function.erased_instructions);
        self.erased_blocks.extend_from_slice_copy(&function.erased_blocks);
    }

    /// Deletes functions when the pass returns. Only they may then mention each other.
    pub fn delete(&mut self, functions: impl Iterator<Item = Symbol<'f>>) {
        assert!(self.doomed.is_empty(), "functions are deleted in one go");
        self.doomed.extend(functions);
        assert!(self.doomed.iter().all(|&symbol| symbol.function() == Some(symbol)));
        self.is_edited |= !self.doomed.is_empty();
    }
}
