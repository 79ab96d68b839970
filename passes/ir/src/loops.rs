//! LLVM's natural loops.

use ssapasses_tables::List;

use crate::ffi::{Sink, handle};
use crate::function::AnalysisManager;
use crate::{Block, Function, Location, Value};

handle!(
    /// LLVM's own `LoopInfo`, from the analysis manager. It does not follow edits during the run.
    pub Loops
);
handle!(
    /// A natural loop, with the loops nested in it.
    pub Loop
);

unsafe extern "C" {
    fn ssap_loops<'f>(function: Value<'f>, from: AnalysisManager) -> Loops<'f>;
    safe fn ssap_loops_in_preorder<'f>(loops: Loops<'f>, out: Sink<Loop<'f>>);
    safe fn ssap_innermost_loop<'f>(loops: Loops<'f>, block: Block<'f>) -> Option<Loop<'f>>;
    safe fn ssap_parent_loop<'f>(of: Loop<'f>) -> Option<Loop<'f>>;
    safe fn ssap_loop_header<'f>(of: Loop<'f>) -> Block<'f>;
    safe fn ssap_loop_contains(of: Loop, block: Block) -> bool;
    safe fn ssap_only_latch<'f>(of: Loop<'f>) -> Option<Block<'f>>;
    fn ssap_only_exiting_block<'f>(of: Loop<'f>) -> Option<Block<'f>>;
    fn ssap_loop_location<'f>(of: Loop<'f>) -> Option<Location<'f>>;
}

impl<'f> Loops<'f> {
    /// The innermost loop around a block.
    pub fn innermost(self, block: Block<'f>) -> Option<Loop<'f>> {
        ssap_innermost_loop(self, block)
    }
}

impl<'f> Loop<'f> {
    /// The next loop around this one.
    pub fn parent(self) -> Option<Self> {
        ssap_parent_loop(self)
    }

    /// The block through which the loop is entered.
    pub fn header(self) -> Block<'f> {
        ssap_loop_header(self)
    }

    /// Whether a block is in this loop, or in one nested in it.
    pub fn contains(self, block: Block<'f>) -> bool {
        ssap_loop_contains(self, block)
    }

    /// The source of the back edge, if there is only one such edge.
    pub fn only_latch(self) -> Option<Block<'f>> {
        ssap_only_latch(self)
    }
}

/// These read terminators, so they panic once the CFG has been edited.
impl<'f> Function<'f> {
    /// The loops. LLVM finds them on the first request, unless it has them cached.
    pub fn loops(&self) -> Loops<'f> {
        self.assert_cfg_unedited();
        // SAFETY: `raw` is a function. The manager keeps the result until the pass returns.
        unsafe { ssap_loops(self.raw, self.analyses) }
    }

    /// All loops, each before those nested in it.
    pub fn loops_in_preorder(&self) -> List<'f, Loop<'f>> {
        let mut found = List::new_in(self.arena());
        ssap_loops_in_preorder(self.loops(), Sink::new(&mut |next| found.push(next)));
        found
    }

    /// Whether exactly one block has an edge out of a loop. This visits all its blocks.
    pub fn has_one_exiting_block(&self, of: Loop<'f>) -> bool {
        self.assert_cfg_unedited();
        // SAFETY: checked above.
        unsafe { ssap_only_exiting_block(of) }.is_some()
    }

    /// Where a loop starts in the source.
    pub fn loop_location(&self, of: Loop<'f>) -> Option<Location<'f>> {
        self.assert_cfg_unedited();
        // SAFETY: checked above.
        unsafe { ssap_loop_location(of) }
    }
}
