//! Gives a slot its phis: empty ones, at the liveness-pruned iterated dominance frontier of its
//! stores in LLVM's dominator tree.

use std::cell::OnceCell;

use ssapasses_analysis::{Cfg, PhiPlacer};
use ssapasses_ir::{Block, BlockId, Function};
use ssapasses_tables::{List, Table};

use super::rewriter::{NewPhi, PhiId, Rewriter};
use super::slot::{Slot, SlotId};
use super::timeline::Timeline;

/// The CFG of one function, and where in it this round's phis are.
pub struct PhiInserter<'f> {
    blocks: Table<'f, BlockId, Option<Block<'f>>>,
    cfg: Cfg<'f>,
    placer: PhiPlacer<'f>,
    /// Each block's topmost new phi, which heads a list of the others.
    top_phis: Table<'f, BlockId, Option<PhiId>>,
    no_signed_zeros: OnceCell<bool>,
}

impl<'f> PhiInserter<'f> {
    pub fn new(function: &Function<'f>) -> Self {
        let (arena, limit) = (function.arena(), function.block_id_limit());
        let (cfg, blocks) = Cfg::of(function);
        Self {
            blocks,
            placer: PhiPlacer::new(arena),
            cfg,
            top_phis: Table::filled(limit, None, arena),
            no_signed_zeros: OnceCell::new(),
        }
    }

    pub fn cfg(&self) -> &Cfg<'f> {
        &self.cfg
    }

    pub fn block(&self, id: BlockId) -> Block<'f> {
        self.blocks[id].expect("the id is a block's")
    }

    /// The topmost of this round's phis in a block.
    pub fn top_phi(&self, block: BlockId) -> Option<PhiId> {
        self.top_phis[block]
    }

    /// Inserts and names the phis of `slot` in `blocks`.
    pub fn insert(
        &mut self,
        id: SlotId,
        slot: &Slot<'f>,
        blocks: &[BlockId],
        rewriter: &mut Rewriter<'_, 'f>,
    ) {
        for (version, &block) in blocks.iter().enumerate() {
            rewriter.release_names();
            let predecessors = self.cfg.predecessor_count(block);

            let function = rewriter.function_mut();
            let phi = function.prepend_phi(
                self.block(block),
                slot.alloca.allocated_type(),
                predecessors as u32,
            );
            function.set_versioned_name(phi, slot.alloca.result(), version as u32);
            let attribute = || function.has_true_attribute("no-signed-zeros-fp-math");
            if phi.takes_fast_math_flags() && *self.no_signed_zeros.get_or_init(attribute) {
                function.set_no_signed_zeros(*phi);
            }
            let below = self.top_phis[block];
            self.top_phis[block] = Some(rewriter.add_phi(phi, id, block, below, predecessors));
        }
    }

    /// The blocks that need a phi, for each of so many slots of `timeline`. No fast path changes
    /// them: the loads that one replaces are reached by no phi.
    pub fn place(
        &mut self,
        slots: usize,
        timeline: Timeline,
        rewriter: &mut Rewriter<'_, 'f>,
    ) -> List<'f, &'f [BlockId]> {
        let tree = || rewriter.function().dominator_tree_nodes();
        let placed = self.placer.place(&self.cfg, tree, slots, timeline.accesses);
        rewriter.expect_phis(placed.iter().map(|blocks| blocks.len()).sum());
        placed
    }

    /// After a flush, gives the phis that were not folded `poison` for each edge from unreachable
    /// code, and returns their number.
    pub fn finish_round(&mut self, rewriter: &mut Rewriter<'_, 'f>) -> usize {
        let mut kept = 0;
        for id in rewriter.phis().ids() {
            let &NewPhi { phi, block, .. } = &rewriter.phis()[id];
            self.top_phis[block] = None;
            if phi.is_erased() {
                continue;
            }
            kept += 1;
            for from in self.cfg.dead_predecessors(block) {
                rewriter.function_mut().add_incoming(phi, phi.ty().poison(), self.block(from));
            }
        }
        kept
    }
}
