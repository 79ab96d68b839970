//! The edges into each block. This is faster than LLVM's use lists if most are wanted.

use ssapasses_ir::{Block, BlockId, Function};
use ssapasses_tables::{Groups, Id, List};

/// A block, and the index of one of its terminator's successors.
pub type Edge<'f> = (Block<'f>, u32);

/// The edges out of some blocks, by target and else in the order of those blocks.
pub fn edges_by_target<'f>(
    function: &Function<'f>,
    sources: impl Iterator<Item = Block<'f>>,
) -> Groups<'f, BlockId, Edge<'f>> {
    let (arena, limit) = (function.arena(), function.block_id_limit());
    let (mut edges, mut targets) = (List::with_capacity_in(2 * limit, arena), List::new_in(arena));
    for from in sources {
        function.successors(from, &mut targets);
        edges.extend(
            targets.iter().zip(0..).map(|(&to, edge)| (BlockId::new(to as usize), (from, edge))),
        );
    }
    Groups::new(limit, edges.iter().copied(), arena)
}
