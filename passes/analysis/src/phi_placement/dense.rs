//! Phi placement for 64 variables at once, one to each bit of a word.
//!
//! Liveness flows backwards along the edges, and phis forwards from each block to its dominance
//! frontier. Both are passes over a flat list with no branch in them, repeated until nothing changes.

use std::mem;

use ssapasses_ir::BlockId;
use ssapasses_tables::{Arena, List, Table, select};

use super::{Access, Tree};
use crate::Cfg;

pub const BATCH_SIZE: usize = u64::BITS as usize;

/// Each loop around a block can add a pass, so a deep nest would take quadratic time.
const MOST_PASSES: usize = 16;

/// Frontiers, too, can be quadratic in size. This many members for each edge is far beyond normal.
const MOST_FRONTIER_PER_EDGE: usize = 8;

/// What holds in one block, with a bit for each variable.
#[derive(Clone, Copy, Default)]
struct Bits {
    stores: u64,
    live_in: u64,
    phis: u64,
}

type Masks<'a> = Table<'a, BlockId, Bits>;

type Pair = (BlockId, BlockId);

pub struct DensePlacer<'a> {
    arena: &'a Arena,
    block_limit: usize,
    /// Each edge as (from, to), by the postorder of `to`.
    edges: &'a [Pair],
    /// Each (block, member of its dominance frontier), by the postorder of the member.
    frontiers: Option<&'a [Pair]>,
}

impl<'a> DensePlacer<'a> {
    pub fn new(cfg: &Cfg<'a>, arena: &'a Arena) -> Self {
        let mut cursors = Table::filled(cfg.limit(), 0, arena);
        let mut edge_count = 0;
        for &block in cfg.postorder() {
            cursors[block] = edge_count as u32;
            edge_count += cfg.predecessor_count(block);
        }
        let edges = arena.alloc_slice_fill_copy(edge_count, (cfg.entry(), cfg.entry()));
        for step in &cfg.steps().values()[1..] {
            edges[cursors[step.to] as usize] = (step.from, step.to);
            cursors[step.to] += 1;
        }
        Self { arena, block_limit: cfg.limit(), edges, frontiers: None }
    }

    /// Appends the phi blocks of the next batch of the variables that `out` lacks, or else gives up
    /// and appends nothing.
    pub fn place<'t>(
        &mut self,
        tree: impl FnOnce() -> &'t Tree<'a>,
        variables: usize,
        accesses: &[Access],
        out: &mut List<&'a [BlockId]>,
    ) -> Option<()>
    where
        'a: 't,
    {
        let (first, count) = (out.len(), (variables - out.len()).min(BATCH_SIZE));
        let mut masks = Masks::filled(self.block_limit, Bits::default(), self.arena);
        for access in accesses {
            let bit = 1u64.unbounded_shl(access.variable.wrapping_sub(first as u32));
            let written = bit * u64::from(access.writes);
            let bits = &mut masks[access.block];
            bits.stores |= written;
            bits.live_in |= bit & !bits.stores;
        }
        until_stable(self.edges.iter(), |&(from, to)| {
            let live = masks[to].live_in & !masks[from].stores;
            add(&mut masks[from].live_in, live)
        })?;
        // The edges into one block are neighbours in the list.
        let mut pairs = self.edges.array_windows();
        if !pairs.any(|&[(_, to), (_, next)]| to == next && masks[to].live_in != 0) {
            out.resize(first + count, &[]);
            return Some(());
        }

        self.frontiers = self.frontiers.or_else(|| self.find_frontiers(tree()));
        until_stable(self.frontiers?.iter().rev(), |&(block, member)| {
            let merged = (masks[block].stores | masks[block].phis) & masks[member].live_in;
            add(&mut masks[member].phis, merged)
        })?;

        let joins =
            select(masks.ids(), self.block_limit, |block| masks[block].phis != 0, self.arena);
        out.extend((0..count).map(|index| {
            let has_phi = |block| masks[block].phis >> index & 1 != 0;
            select(joins.iter().copied(), joins.len(), has_phi, self.arena)
        }));
        Some(())
    }

    /// Gives up if the frontiers are too large.
    fn find_frontiers(&self, tree: &Tree) -> Option<&'a [Pair]> {
        let mut frontiers = List::with_capacity_in(2 * self.edges.len(), self.arena);
        let mut newest_member = Table::filled(self.block_limit, None, self.arena);
        let is_join_edge = |(from, to): Pair| from != tree[to].parent;
        for &(mut block, to) in
            select(self.edges.iter().copied(), self.edges.len(), is_join_edge, self.arena)
        {
            // `to` is in the frontier of all that dominates the source but not strictly `to`.
            while block != tree[to].parent && newest_member[block].replace(to) != Some(to) {
                frontiers.push((block, to));
                block = tree[block].parent;
            }
            if frontiers.len() > MOST_FRONTIER_PER_EDGE * self.edges.len() {
                return None;
            }
        }
        Some(frontiers.into_bump_slice())
    }
}

/// Sets `bits` in `mask`, and returns those that are new.
fn add(mask: &mut u64, bits: u64) -> u64 {
    bits & !mem::replace(mask, *mask | bits)
}

/// Passes over `items` until `flow` reports no new bit for any, or gives up.
fn until_stable<T>(
    items: impl Iterator<Item = T> + Clone,
    mut flow: impl FnMut(T) -> u64,
) -> Option<()> {
    let mut passes = (0..MOST_PASSES).map(|_| items.clone().fold(0, |new, item| new | flow(item)));
    passes.any(|new| new == 0).then_some(())
}
