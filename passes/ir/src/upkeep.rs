//! Takes erased blocks out of the dominator tree and the loops that LLVM has cached.
//!
//! LLVM's own methods cost a subtree, or a loop, for each block. Here all go in one pass.

use std::iter;

use ssapasses_tables::{List, Set};

use crate::function::AnalysisManager;
use crate::{Block, DominatorTree, Function, Loop, Loops, Value};

unsafe extern "C" {
    fn ssap_cached_tree<'f>(of: Value<'f>, from: AnalysisManager) -> Option<DominatorTree<'f>>;
    fn ssap_cached_loops<'f>(of: Value<'f>, from: AnalysisManager) -> Option<Loops<'f>>;
    safe fn ssap_tree_child<'f>(tree: DominatorTree, of: Block<'f>, at: usize)
    -> Option<Block<'f>>;
    fn ssap_replant_node(tree: DominatorTree, block: Block, parent: Option<Block>);
    fn ssap_erase_node(tree: DominatorTree, block: Block);
    safe fn ssap_forget_innermost_loop(loops: Loops, block: Block);
    safe fn ssap_drop_erased_blocks(from: Loop);
}

impl<'f> Function<'f> {
    /// Updates the cached analyses. That is all they need if each erased block was unreachable, or
    /// has become a part of its only predecessor.
    pub(crate) fn update_tree_and_loops(&self) {
        // SAFETY: `raw` is a function.
        if let Some(tree) = unsafe { ssap_cached_tree(self.raw, self.analyses) } {
            self.update_tree(tree);
        }
        // SAFETY: as above.
        if let Some(loops) = unsafe { ssap_cached_loops(self.raw, self.analyses) } {
            self.update_loops(loops);
        }
    }

    /// Each node moves below its nearest surviving ancestor. Nodes store their depth, so all below
    /// an erased one change, and the tree is replanted from the top.
    fn update_tree(&self, tree: DominatorTree<'f>) {
        let mut pending = List::from_iter_in([(self.entry(), None)], self.arena());
        while let Some((block, parent)) = pending.pop() {
            let heir = if block.is_erased() { parent } else { Some(block) };
            let before = pending.len();
            let children = (0..).map_while(|index| ssap_tree_child(tree, block, index));
            pending.extend(children.map(|child| (child, heir)));
            pending[before..].reverse();
            // SAFETY: both blocks have nodes, and the old parent has forgotten its children.
            unsafe { ssap_replant_node(tree, block, parent.filter(|_| !block.is_erased())) };
            if block.is_erased() {
                // SAFETY: the node has just become a leaf.
                unsafe { ssap_erase_node(tree, block) };
            }
        }
    }

    fn update_loops(&self, loops: Loops<'f>) {
        let mut done = Set::with_hasher_in(Default::default(), self.arena());
        for &block in &self.erased_blocks {
            let around = iter::successors(loops.innermost(block), |inner| inner.parent());
            around
                .take_while(|&next| done.insert(next))
                .for_each(|next| ssap_drop_erased_blocks(next));
            ssap_forget_innermost_loop(loops, block);
        }
    }
}
