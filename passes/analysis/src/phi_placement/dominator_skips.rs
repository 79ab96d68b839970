//! Skips up the dominator tree, past any amount of code that cannot change a variable.
//!
//! A variable has the same value at the top of block B as at the end of B's immediate dominator D,
//! unless one of its stores reaches B without passing D. In [loop order](crate::loop_order), every
//! block that can do so lies in B's *window*: after D, and before B or before the end of the
//! outermost loop that holds B but not D. (To come back from further on, a path must pass the
//! header of a loop that holds D too. The entry reaches that header without passing D, so the rest
//! of the path has to.)
//!
//! So a search for a variable's value may climb from B to D if the window has no store. Each block
//! also has one long jump to a farther dominator, laid out as in a skew-binary list (Myers, "An
//! Applicative Random-Access Stack", 1983), which makes any climb logarithmic.

use ssapasses_ir::BlockId;
use ssapasses_tables::{Arena, List, Table};

use super::Tree;
use crate::Cfg;
use crate::loop_order::loop_order;

/// A move to a dominator.
#[derive(Clone, Copy)]
struct Jump {
    to: BlockId,
    /// The rank at which the last of the windows on the way ends.
    window_end: u32,
}

#[derive(Clone, Copy)]
struct Node {
    rank: u32,
    short: Jump,
    long: Jump,
}

/// Where a climb stops.
pub enum Stop {
    /// At the end of a dominator that stores to the variable.
    Store(BlockId),
    /// At the top of the entry, or of a block whose window has a store.
    Top(BlockId),
}

/// The jumps of one function, and the stores of the variable in hand.
pub struct DominatorSkips<'a> {
    nodes: Table<'a, BlockId, Node>,
    /// Sorted.
    store_ranks: List<'a, u32>,
}

impl<'a> DominatorSkips<'a> {
    pub fn new(cfg: &Cfg<'a>, tree: &Tree, arena: &'a Arena) -> Self {
        let places = loop_order(cfg, arena);
        let stay = Jump { to: cfg.entry(), window_end: 0 };
        let mut nodes =
            Table::filled(cfg.limit(), Node { rank: 0, short: stay, long: stay }, arena);
        let mut long_lengths = Table::filled(cfg.limit(), 0u32, arena);

        for &block in cfg.postorder().iter().rev().skip(1) {
            let (place, parent) = (places[block], tree[block].parent);
            let window_end = match place.enclosing {
                // A second way into an irreducible loop has the same dominator as its header.
                Some(header) if places[header].rank > places[parent].rank => {
                    nodes[header].short.window_end
                }
                _ => place.rank + place.loop_size,
            };
            let short = Jump { to: parent, window_end };

            let first = nodes[parent].long;
            let second = nodes[first.to].long;
            let (long, length) = if long_lengths[parent] == long_lengths[first.to] {
                let window_end = window_end.max(first.window_end).max(second.window_end);
                (Jump { to: second.to, window_end }, 2 * long_lengths[parent] + 1)
            } else {
                (short, 1)
            };
            nodes[block] = Node { rank: place.rank, short, long };
            long_lengths[block] = length;
        }
        Self { nodes, store_ranks: List::new_in(arena) }
    }

    /// Takes up a variable that is stored in the given reachable blocks.
    pub fn set_stores(&mut self, blocks: &[BlockId]) {
        self.store_ranks.clear();
        self.store_ranks.extend(blocks.iter().map(|&block| self.nodes[block].rank));
        self.store_ranks.sort_unstable();
    }

    /// The highest point at which the variable surely has the value that it has at the top of
    /// `block`.
    pub fn climb(&self, mut block: BlockId) -> Stop {
        // The windows on the way up join into one run of ranks, so only the nearest store on each
        // side of the start matters.
        let split = self.store_ranks.partition_point(|&rank| rank < self.nodes[block].rank);
        let store_before = self.store_ranks[..split].last().copied();
        let store_after = self.store_ranks.get(split).copied().unwrap_or(u32::MAX);
        let is_clear = |jump: &Jump| {
            jump.window_end <= store_after && Some(self.nodes[jump.to].rank) >= store_before
        };

        while self.nodes[block].rank != 0 {
            let Node { short, long, .. } = self.nodes[block];
            let Some(jump) = [long, short].into_iter().find(is_clear) else { break };
            block = jump.to;
            if Some(self.nodes[block].rank) == store_before {
                return Stop::Store(block);
            }
        }
        Stop::Top(block)
    }
}
