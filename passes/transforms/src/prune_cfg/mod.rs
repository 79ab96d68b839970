//! `prune-cfg-rs` is the clean-up to run after specialising code.
//!
//! ```text
//! entry: %c = icmp eq i32 1, 1             entry: ret i32 7
//!        br i1 %c, label %a, label %b  =>
//! a:     ret i32 7
//! b:     ...
//! ```
//!
//! `opt -load-pass-plugin=libssapasses.so -passes=prune-cfg-rs`. Requires valid IR; preserves the
//! dominator tree and the loops unless it removes an edge.
//!
//! One [`worklist`] simplifies and deletes instructions, and folds [`branches`], which takes the blocks
//! behind them away. [`loops`] that do nothing go next, and the worklist runs again after each.
//! Last, the blocks that are left are merged.

mod branches;
mod loops;
mod screen;
mod worklist;

use std::mem;

use ssapasses_analysis::{Cfg, NaturalLoops};
use ssapasses_ir::{Block, BlockId, Function, FunctionPass, Instruction, Preserved, Remark};
use ssapasses_tables::{Groups, List, Map, Table, select};

use self::worklist::Worklist;
use crate::{CfgEditor, MergeBlocks, parameters};

/// The pass.
#[derive(Clone, Copy, Debug, Default)]
pub struct PruneCfg;

impl PruneCfg {
    /// Checks that there are no parameters.
    pub fn from_parameters(text: &str) -> Result<Self, String> {
        parameters::parse(text, &mut []).map(|()| Self)
    }
}

/// How much has gone.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Tally {
    instructions: usize,
    branches: usize,
    blocks: usize,
    loops: usize,
}

/// One round, which begins with a look at the graph. Edits only ever take paths out of that.
struct Pruner<'a, 'f> {
    editor: CfgEditor<'a, 'f>,
    cfg: Cfg<'f>,
    blocks: Table<'f, BlockId, Option<Block<'f>>>,
    loops: NaturalLoops<'f>,
    /// How many edges enter each block, not counting back edges.
    ways_in: Table<'f, BlockId, u32>,
    /// For a header, the blocks that have come to jump to it as a loop in its own was deleted.
    new_latches: Map<'f, Block<'f>, Vec<Block<'f>>>,
    worklist: &'a mut Worklist<'f>,
    tally: &'a mut Tally,
}

impl FunctionPass for PruneCfg {
    fn run(&mut self, function: &mut Function<'_>) -> Preserved {
        let wants_remarks = function.wants_remarks();
        let (mut worklist, mut tally) = (Worklist::new(function.arena()), Tally::default());
        // Instructions are read fastest in layout order, and few have to be looked at again.
        let (all, arena) = (function.outlines(), function.arena());
        let promising = select(all.iter(), all.len(), screen::has_promise, arena);
        let mut candidates = List::with_capacity_in(promising.len(), arena);
        for &outline in promising {
            if worklist.triage(function, outline) {
                candidates.push((outline.block(), outline.instruction));
            }
        }
        let mut preserved = Preserved::All;
        if function.has_one_block() {
            candidates
                .iter()
                .for_each(|&(_, instruction)| worklist.simplify(function, instruction));
            worklist.settle(function);
        } else {
            preserved = prune(function, &candidates, &mut worklist, &mut tally);
        }
        tally.instructions = worklist.removed;
        if tally.instructions != 0 {
            preserved = preserved.max(Preserved::Cfg);
        }
        if wants_remarks && tally != Tally::default() {
            function.emit(&tally.remark());
        }
        preserved
    }

    fn bytes_per_block(&self) -> usize {
        320
    }
}

fn prune<'f>(
    function: &mut Function<'f>,
    mut candidates: &[(BlockId, Instruction<'f>)],
    worklist: &mut Worklist<'f>,
    tally: &mut Tally,
) -> Preserved {
    let mut preserved = Preserved::All;
    loop {
        let before = *tally;
        let mut pruner = Pruner::new(function, worklist, tally);
        pruner.delete_unreachable_blocks();
        pruner.simplify(mem::take(&mut candidates));
        pruner.drain();
        let has_idle_loops = pruner.delete_idle_loops();
        let was_reducible = pruner.loops.is_reducible();
        preserved = preserved.max(pruner.editor.finish());
        let merged = MergeBlocks.run(function);
        preserved = preserved.max(merged);

        // Merging can show that a loop ends, and cutting an edge can make a cycle a loop.
        let may_find_more = tally.loops != before.loops
            || (has_idle_loops && merged != Preserved::All)
            || (!was_reducible && tally.branches != before.branches);
        if !may_find_more {
            return preserved;
        }
        function.refresh_dominator_tree();
    }
}

impl<'a, 'f> Pruner<'a, 'f> {
    fn new(
        function: &'a mut Function<'f>,
        worklist: &'a mut Worklist<'f>,
        tally: &'a mut Tally,
    ) -> Self {
        let (arena, (cfg, blocks)) = (function.arena(), Cfg::of(function));
        let loops = NaturalLoops::new(function, &cfg, &blocks);
        let mut ways_in = Table::filled(cfg.limit(), 0, arena);
        for step in
            cfg.steps().values().iter().filter(|step| !loops.is_back_edge(step.from, step.to))
        {
            ways_in[step.to] += step.edges;
        }
        let editor = CfgEditor::new(function);
        let new_latches = Map::with_hasher_in(Default::default(), arena);
        Self { editor, cfg, blocks, loops, ways_in, new_latches, worklist, tally }
    }

    /// Takes definitions before their uses, so that a use moves only once along a chain of copies.
    fn simplify(&mut self, candidates: &[(BlockId, Instruction<'f>)]) {
        let function = self.editor.function_mut();
        let by_block = Groups::new(self.cfg.limit(), candidates.iter().copied(), function.arena());
        for &instruction in self.cfg.postorder().iter().rev().flat_map(|&block| by_block.get(block))
        {
            self.worklist.simplify(function, instruction);
        }
    }

    fn drain(&mut self) {
        self.drain_but_for_wide_phis();
        while self.worklist.admit_wide_phis() {
            self.drain_but_for_wide_phis();
        }
    }

    fn drain_but_for_wide_phis(&mut self) {
        loop {
            match &self.worklist.settle(self.editor.function_mut())[..] {
                [] => return,
                branches => self.fold_branches(branches),
            }
        }
    }
}

impl Tally {
    fn remark<'f>(self) -> Remark<'f> {
        Remark::passed("Pruned", None)
            .text("removed ")
            .count("Instructions", self.instructions, "instruction")
            .text(", ")
            .count("Conditions", self.branches, "condition")
            .text(", ")
            .count("Blocks", self.blocks, "unreachable block")
            .text(" and ")
            .count("Loops", self.loops, "loop")
    }
}
