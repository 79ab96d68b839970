//! Phi placement for one variable, at a cost that does not depend on the size of the function.
//!
//! 1. **Liveness.** Search backwards from the reads to the stores that feed them,
//!    [skipping](super::dominator_skips) all code that holds no store. The edges crossed make up the
//!    variable's *live graph*.
//! 2. **Frontier.** Walk the live graph forwards from each store, deepest in the dominator tree
//!    first. The first block on a path that is no deeper than the store is in its frontier: it gets
//!    a phi and starts a walk of its own (after Sreedhar and Gao, "A Linear Time Algorithm for
//!    Placing φ-Nodes", 1995).
//!
//! So neither a long live range nor a large unpruned frontier costs anything.

use std::collections::BinaryHeap;
use std::mem;

use ssapasses_ir::BlockId;
use ssapasses_tables::{Arena, Groups, Id, List, Table, define_id};

use super::dominator_skips::{DominatorSkips, Stop};
use super::{Access, Tree};
use crate::Cfg;

define_id!(EdgeId);
define_id!(VariableId);

/// The reachable blocks that access a variable.
struct Variable<'v> {
    stores: &'v [BlockId],
    /// Those that read it before any write of their own.
    reads: &'v [BlockId],
}

/// An edge of the live graph, in its source's list.
struct Edge {
    to: BlockId,
    next: Option<EdgeId>,
}

/// What is known of a block for the variable in hand.
#[derive(Clone, Copy, Default)]
struct Marks {
    stores: bool,
    live_in: bool,
    /// Whether a frontier walk has arrived.
    walked: bool,
    first_edge: Option<EdgeId>,
}

pub struct SparsePlacer<'a> {
    arena: &'a Arena,
    skips: DominatorSkips<'a>,
    /// Clear between variables.
    marks: Table<'a, BlockId, Marks>,
    /// The blocks of the live graph at whose top the variable is live.
    live_in: List<'a, BlockId>,
    edges: Table<'a, EdgeId, Edge>,
    worklist: List<'a, BlockId>,
    /// The blocks whose frontier is still to be walked, with their depths.
    roots: BinaryHeap<(u32, BlockId)>,
}

impl<'a> SparsePlacer<'a> {
    pub fn new(cfg: &Cfg<'a>, tree: &Tree, arena: &'a Arena) -> Self {
        Self {
            arena,
            skips: DominatorSkips::new(cfg, tree, arena),
            marks: Table::filled(cfg.limit(), Marks::default(), arena),
            live_in: List::new_in(arena),
            edges: Table::new(arena),
            worklist: List::new_in(arena),
            roots: BinaryHeap::new(),
        }
    }

    /// Appends the phi blocks of each of the variables that `out` lacks.
    pub fn place(
        &mut self,
        cfg: &Cfg,
        tree: &Tree,
        variables: usize,
        accesses: &[Access],
        out: &mut List<&'a [BlockId]>,
    ) {
        let keyed =
            accesses.iter().map(|access| (VariableId::new(access.variable as usize), *access));
        let by_variable = Groups::new(variables, keyed, self.arena);
        let (mut stores, mut reads) = (List::new_in(self.arena), List::new_in(self.arena));
        for variable in (out.len()..variables).map(VariableId::new) {
            stores.clear();
            reads.clear();
            for in_block in by_variable.get(variable).chunk_by(|a, b| a.block == b.block) {
                let block = Some(in_block[0].block).filter(|&block| cfg.visit(block).is_some());
                reads.extend(block.filter(|_| !in_block[0].writes));
                stores.extend(block.filter(|_| in_block.iter().any(|access| access.writes)));
            }
            out.push(self.place_one(cfg, tree, &Variable { stores: &stores, reads: &reads }));
        }
    }

    fn place_one(&mut self, cfg: &Cfg, tree: &Tree, variable: &Variable) -> &'a [BlockId] {
        self.find_live_graph(cfg, variable);
        let mut phis = self.walk_frontiers(tree, variable);
        phis.sort_unstable();

        for block in self.live_in.drain(..).chain(variable.stores.iter().copied()) {
            self.marks[block] = Marks::default();
        }
        self.edges.clear();
        phis.into_bump_slice()
    }

    fn find_live_graph(&mut self, cfg: &Cfg, variable: &Variable) {
        self.skips.set_stores(variable.stores);
        for &block in variable.stores {
            self.marks[block].stores = true;
        }
        for &block in variable.reads {
            self.source_at_top(block);
        }
        while let Some(to) = self.worklist.pop() {
            for from in cfg.predecessors(to) {
                let source = if self.marks[from].stores { from } else { self.source_at_top(from) };
                let next = self.marks[source].first_edge;
                self.marks[source].first_edge = Some(self.edges.push(Edge { to, next }));
            }
        }
    }

    /// Notes that the variable is live at the top of `block`, and returns the block of the live
    /// graph whose value it has there.
    fn source_at_top(&mut self, block: BlockId) -> BlockId {
        match self.skips.climb(block) {
            Stop::Store(source) => source,
            Stop::Top(source) => {
                if !mem::replace(&mut self.marks[source].live_in, true) {
                    self.live_in.push(source);
                    self.worklist.push(source);
                }
                source
            }
        }
    }

    /// Each block is walked once. That is enough, because a deeper root comes first, and whatever
    /// is in the frontier of a shallower root with a path through the block is in its frontier too.
    fn walk_frontiers(&mut self, tree: &Tree, variable: &Variable) -> List<'a, BlockId> {
        let mut phis = List::with_capacity_in(self.live_in.len().min(4), self.arena);
        self.roots.extend(variable.stores.iter().map(|&block| (tree[block].depth, block)));
        while let Some((root_depth, root)) = self.roots.pop() {
            self.worklist.push(root);
            while let Some(from) = self.worklist.pop() {
                let mut edges = self.marks[from].first_edge;
                while let Some(edge) = edges {
                    let Edge { to, next } = self.edges[edge];
                    edges = next;
                    if mem::replace(&mut self.marks[to].walked, true) {
                        continue;
                    }
                    let in_frontier = tree[to].depth <= root_depth;
                    if in_frontier {
                        phis.push(to);
                    }
                    // A storing block's edges carry its own value, and it is a root already.
                    match (self.marks[to].stores, in_frontier) {
                        (true, _) => {}
                        (false, true) => self.roots.push((tree[to].depth, to)),
                        (false, false) => self.worklist.push(to),
                    }
                }
            }
        }
        phis
    }
}
