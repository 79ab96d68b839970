//! One run of a pass on one function.

use std::cell::{OnceCell, RefCell};
use std::ffi::CStr;

use ssapasses_tables::{Arena, List};

use crate::analyses::AssumptionCache;
use crate::ffi::{Text, handle};
use crate::{Block, DominatorTree, Instruction, Preserved, Record, Value};

handle!(pub(crate) AnalysisManager);

unsafe extern "C" {
    fn ssap_invalidate(function: Value, analyses: AnalysisManager, preserved: Preserved);
    fn ssap_report_error(function: Value, message: Text);
}

/// The function that a pass is running on. Analyses take it by shared reference, edits by
/// exclusive reference.
pub struct Function<'f> {
    pub(crate) raw: Value<'f>,
    pub(crate) block_id_limit: usize,
    pub(crate) analyses: AnalysisManager<'f>,
    pub(crate) pass_name: &'static CStr,
    pub(crate) dominator_tree: OnceCell<DominatorTree<'f>>,
    pub(crate) assumption_cache: OnceCell<AssumptionCache<'f>>,
    pub(crate) wants_remarks: OnceCell<bool>,
    pub(crate) erased_instructions: List<'f, Instruction<'f>>,
    pub(crate) erased_records: List<'f, Record<'f>>,
    pub(crate) erased_blocks: List<'f, Block<'f>>,
    /// Each as (the block before it, itself, its target).
    pub(crate) inserted_blocks: List<'f, [Block<'f>; 3]>,
    pub(crate) is_cfg_edited: bool,
    /// Its [helpers](Self::add_helper), whose handles last as long as its own.
    pub(crate) helpers: RefCell<Vec<Function<'f>>>,
    arena: &'f Arena,
}

impl<'f> Function<'f> {
    /// # Safety
    /// `raw` must be a function definition, `block_id_limit` from `number_blocks`, and `analyses` its
    /// analysis manager. During `'f` nothing else may change the function.
    pub(crate) unsafe fn new(
        raw: Value<'f>,
        block_id_limit: usize,
        analyses: AnalysisManager<'f>,
        pass_name: &'static CStr,
        arena: &'f Arena,
    ) -> Self {
        Self {
            raw,
            block_id_limit,
            analyses,
            pass_name,
            dominator_tree: OnceCell::new(),
            assumption_cache: OnceCell::new(),
            wants_remarks: OnceCell::new(),
            erased_instructions: List::new_in(arena),
            erased_records: List::new_in(arena),
            erased_blocks: List::new_in(arena),
            inserted_blocks: List::new_in(arena),
            is_cfg_edited: false,
            helpers: RefCell::default(),
            arena,
        }
    }

    /// Memory that lasts until the pass has finished with this function.
    pub fn arena(&self) -> &'f Arena {
        self.arena
    }

    /// Has the host report, as an error of its own, that the pass cannot do its job on this function.
    pub fn report_error(&self, problem: &str) {
        let (pass, name) = (self.pass_name.to_string_lossy(), self.raw.name());
        let message = format!("{pass}: in function '{name}': {problem}");
        // SAFETY: `raw` is a function.
        unsafe { ssap_report_error(self.raw, Text::new(&message)) }
    }

    /// Drops the analyses that are not `preserved`.
    ///
    /// # Safety
    /// No handle on an analysis of this function may be used afterwards.
    pub(crate) unsafe fn invalidate(&self, preserved: Preserved) {
        // SAFETY: `raw` is a function.
        unsafe { ssap_invalidate(self.raw, self.analyses, preserved) }
    }

    /// Like [`Self::finish`], where no pass manager will drop the analyses that are not `preserved`.
    ///
    /// # Safety
    /// No handle from this function may be used afterwards.
    pub(crate) unsafe fn finish_and_invalidate(self, preserved: Preserved) {
        let (raw, analyses) = (self.raw, self.analyses);
        // SAFETY: the caller's promise; `raw` is a function.
        unsafe {
            self.finish(preserved);
            ssap_invalidate(raw, analyses, preserved);
        }
    }

    /// Frees what the pass erased, and takes it out of the analyses that are `preserved`.
    ///
    /// # Safety
    /// No handle from this function may be used afterwards.
    pub(crate) unsafe fn finish(self, preserved: Preserved) {
        match preserved {
            Preserved::All | Preserved::Cfg => assert!(!self.is_cfg_edited, "the CFG was edited"),
            Preserved::TreeAndLoops => self.update_tree_and_loops(),
            Preserved::None => {}
        }
        // SAFETY: the caller's promise; each item was unlinked, and listed once. Records go first,
        // so that freeing an instruction need not update the erased ones that refer to it.
        unsafe {
            self.finish_helpers();
            crate::debug::free(&self.erased_records);
            crate::edit::free(&self.erased_instructions);
            crate::cfg_edit::free(&self.erased_blocks);
        }
    }
}
