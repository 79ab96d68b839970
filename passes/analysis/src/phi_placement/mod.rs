//! Where a variable needs phis: the iterated dominance frontier (IDF) of its stores, pruned to the
//! blocks where it is live.
//!
//! Two methods give the same answer. The [`dense`] one passes over the whole function for 64
//! variables at once, and is the faster for ordinary functions. It gives up on those that would make
//! it slow. The [`sparse`] one costs more to set up, but after that a variable costs about as much as
//! its accesses and its phis.

mod dense;
mod dominator_skips;
mod sparse;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;

use ssapasses_ir::{BlockId, TreeNode};
use ssapasses_tables::{Arena, List, Table};

use self::dense::{BATCH_SIZE, DensePlacer};
use self::sparse::SparsePlacer;
use crate::Cfg;

/// Setting up the sparse method costs about as much as this many batches of the dense one.
const DENSE_BATCHES: usize = 8;

/// Each reachable block's place in the dominator tree.
type Tree<'a> = Table<'a, BlockId, TreeNode>;

/// A read or a write of a variable.
#[derive(Clone, Copy, Debug)]
pub struct Access {
    /// The variable's number, from 0.
    pub variable: u32,
    /// Where it happens. An access in an unreachable block is ignored.
    pub block: BlockId,
    /// Whether it is a write.
    pub writes: bool,
}

/// Places the phis of one function's variables.
pub struct PhiPlacer<'a> {
    arena: &'a Arena,
    tree: OnceCell<Tree<'a>>,
    dense_batches_left: usize,
    dense: Option<DensePlacer<'a>>,
    sparse: Option<SparsePlacer<'a>>,
}

impl<'a> PhiPlacer<'a> {
    /// A placer that has yet to look at its function.
    pub fn new(arena: &'a Arena) -> Self {
        Self {
            arena,
            tree: OnceCell::new(),
            dense_batches_left: DENSE_BATCHES,
            dense: None,
            sparse: None,
        }
    }

    /// For each of so many `variables`, the blocks that need a phi, by ascending id.
    ///
    /// The `accesses` of each block must be together and in order. `tree` is called at most once
    /// for a function, and only if a variable is live where paths join.
    pub fn place(
        &mut self,
        cfg: &Cfg<'a>,
        tree: impl Fn() -> Tree<'a>,
        variables: usize,
        accesses: &[Access],
    ) -> List<'a, &'a [BlockId]> {
        let mut phis = List::with_capacity_in(variables, self.arena);
        let batches = variables.div_ceil(BATCH_SIZE);
        if let Some(left) = self.dense_batches_left.checked_sub(batches) {
            let dense = self.dense.get_or_insert_with(|| DensePlacer::new(cfg, self.arena));
            let tree = || self.tree.get_or_init(&tree);
            let finished =
                (0..batches).try_for_each(|_| dense.place(tree, variables, accesses, &mut phis));
            self.dense_batches_left = finished.map_or(0, |()| left);
        }
        if phis.len() < variables {
            let tree = self.tree.get_or_init(tree);
            let sparse =
                self.sparse.get_or_insert_with(|| SparsePlacer::new(cfg, tree, self.arena));
            sparse.place(cfg, tree, variables, accesses, &mut phis);
        }
        phis
    }
}
