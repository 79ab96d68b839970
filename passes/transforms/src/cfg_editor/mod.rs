//! Edits to the control-flow graph, for all passes to share.
//!
//! Each keeps phis, branch weights, `!llvm.loop` and debug records right, and costs what it
//! touches: a block that it moves or deletes, and the phis at the far end of an edge, but not those
//! phis' other entries.

mod blocks;
mod copies;
mod edges;
mod exceptions;
mod phi_entries;
pub(crate) mod records;

use ssapasses_ir::{Block, Function, Phi, Preserved, Value};

use self::phi_entries::PhiEntries;

/// Edits one function. While it lives, nothing else may add, remove or relabel phi entries.
pub struct CfgEditor<'a, 'f> {
    function: &'a mut Function<'f>,
    entries: PhiEntries<'f>,
    preserved: Preserved,
    moves_loop_metadata: bool,
}

impl<'a, 'f> CfgEditor<'a, 'f> {
    /// An editor that has yet to change anything.
    pub fn new(function: &'a mut Function<'f>) -> Self {
        let entries = PhiEntries::new(function.arena());
        Self { entries, function, preserved: Preserved::All, moves_loop_metadata: true }
    }

    /// An editor for a caller that knows the loops, and itself moves `!llvm.loop` to the blocks that
    /// it puts on edges. That spares building the dominator tree.
    pub fn leaving_loop_metadata(function: &'a mut Function<'f>) -> Self {
        Self { moves_loop_metadata: false, ..Self::new(function) }
    }

    /// What a phi takes from a predecessor.
    pub fn incoming(&mut self, phi: Phi<'f>, from: Block<'f>) -> Value<'f> {
        self.entries.value(phi, from)
    }

    /// The function as it is now.
    pub fn function(&self) -> &Function<'f> {
        self.function
    }

    /// The function, for edits that leave all existing edges and phi entries alone.
    pub fn function_mut(&mut self) -> &mut Function<'f> {
        self.function
    }

    /// The analyses that outlast the edits. Merging, bypassing and deleting blocks keep the
    /// dominator tree and the loops.
    pub fn finish(self) -> Preserved {
        self.preserved
    }

    fn keep_at_most(&mut self, preserved: Preserved) {
        self.preserved = self.preserved.max(preserved);
    }

    /// Gives a phi its entry for an edge that is new.
    pub fn add_entry(&mut self, phi: Phi<'f>, value: Value<'f>, from: Block<'f>) {
        self.entries.add(self.function, phi, value, from);
    }
}
