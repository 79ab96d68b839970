//! Brings the dominator tree and the loops that LLVM has cached up to date with a pass's edits.
//!
//! LLVM's own methods cost a subtree, or a loop, for each erased block. Here all go in one pass.

use std::iter;

use ssapasses_tables::{List, Set};

use crate::ffi::{Sink, handle};
use crate::function::AnalysisManager;
use crate::{Block, DominatorTree, Function, Loop, Loops, Value};

handle!(Node);

unsafe extern "C" {
    fn ssap_rebuild_tree(tree: DominatorTree, function: Value);
    fn ssap_cached_tree<'f>(of: Value<'f>, from: AnalysisManager) -> Option<DominatorTree<'f>>;
    fn ssap_cached_loops<'f>(of: Value<'f>, from: AnalysisManager) -> Option<Loops<'f>>;
    safe fn ssap_add_leaf(tree: DominatorTree, block: Block, parent: Block);
    safe fn ssap_add_to_loop_of(loops: Loops, block: Block, header: Block);
    safe fn ssap_prefetch_tree(tree: DominatorTree);
    safe fn ssap_node_of<'f>(tree: DominatorTree<'f>, block: Block<'f>) -> Option<Node<'f>>;
    fn ssap_node_block<'f>(node: Node<'f>) -> Block<'f>;
    fn ssap_node_parent<'f>(node: Node<'f>) -> Node<'f>;
    fn ssap_node_children<'f>(node: Node<'f>, out: Sink<Node<'f>>);
    fn ssap_replant_node(node: Node, parent: Node);
    fn ssap_erase_node(tree: DominatorTree, node: Node, listed: bool);
    safe fn ssap_forget_innermost_loop(loops: Loops, block: Block);
    safe fn ssap_drop_erased_blocks(from: Loop);
}

impl<'f> Function<'f> {
    /// Whether LLVM has a dominator tree or loops that would be worth keeping.
    pub fn has_tree_or_loops(&self) -> bool {
        // SAFETY: `raw` is a function.
        unsafe {
            ssap_cached_tree(self.raw, self.analyses).is_some()
                || ssap_cached_loops(self.raw, self.analyses).is_some()
        }
    }

    /// Has the dominator tree, if LLVM has one cached, describe the function as it is now.
    pub fn refresh_dominator_tree(&mut self) {
        // SAFETY: `raw` is a function, and no handle on a node leaves this module.
        unsafe {
            if let Some(tree) = ssap_cached_tree(self.raw, self.analyses) {
                ssap_rebuild_tree(tree, self.raw);
            }
        }
    }

    /// Makes [`crate::Preserved::TreeAndLoops`] true after blocks were put on any edges. Those that
    /// lie in a loop are given with the header of the innermost.
    pub fn account_for_new_blocks(&mut self, in_loops: &[(Block<'f>, Block<'f>)]) {
        self.inserted_blocks.clear();
        self.refresh_dominator_tree();
        // SAFETY: `raw` is a function.
        if let Some(loops) = unsafe { ssap_cached_loops(self.raw, self.analyses) } {
            in_loops.iter().for_each(|&(block, header)| ssap_add_to_loop_of(loops, block, header));
        }
    }

    /// Updates the cached analyses, after the edits that [`crate::Preserved::TreeAndLoops`] allows.
    pub(crate) fn update_tree_and_loops(&self) {
        // SAFETY: `raw` is a function.
        if let Some(tree) = unsafe { ssap_cached_tree(self.raw, self.analyses) } {
            for &[from, latch, _] in &self.inserted_blocks {
                ssap_add_leaf(tree, latch, from);
            }
            self.update_tree(tree);
        }
        // SAFETY: as above.
        if let Some(loops) = unsafe { ssap_cached_loops(self.raw, self.analyses) } {
            for &[_, latch, header] in &self.inserted_blocks {
                ssap_add_to_loop_of(loops, latch, header);
            }
            self.update_loops(loops);
        }
    }

    /// Each node moves below its nearest surviving ancestor. Nodes store their depth, so the whole
    /// subtree of an erased one is replanted. Taking the highest first, none is replanted twice.
    fn update_tree(&self, tree: DominatorTree<'f>) {
        ssap_prefetch_tree(tree);
        let mut erased = List::from_iter_in(self.erased_blocks.iter().copied(), self.arena());
        erased.sort_unstable_by_key(|&block| (tree.depth(block), block.id()));
        let mut pending = List::with_capacity_in(32, self.arena());
        for top in erased.into_iter().filter_map(|block| ssap_node_of(tree, block)) {
            // SAFETY: the entry is never erased, so the node has a parent. Each node is met once,
            // and its children are taken from it before it is replanted or freed.
            unsafe {
                pending.push((top, ssap_node_parent(top)));
                while let Some((node, parent)) = pending.pop() {
                    let is_erased = ssap_node_block(node).is_erased();
                    let (heir, before) = (if is_erased { parent } else { node }, pending.len());
                    ssap_node_children(node, Sink::new(&mut |child| pending.push((child, heir))));
                    pending[before..].reverse();
                    if is_erased {
                        ssap_erase_node(tree, node, node == top);
                    } else {
                        ssap_replant_node(node, parent);
                    }
                }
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
