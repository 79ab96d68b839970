//! Branches that have no choice.

use ssapasses_ir::{Block, Kind, Value};

/// The edge that a block's conditional `br`, `switch` or `indirectbr` can be replaced by, given what
/// its selector is `known` to be. Branching on `undef` is undefined, so any edge will do for that.
pub fn only_edge<'f>(block: Block<'f>, known: impl FnOnce(Value<'f>) -> Value<'f>) -> Option<u32> {
    let (selector, first) = (known(block.selector()?), block.successor(0)?);
    let is_indifferent = matches!(selector.kind(), Kind::Undef | Kind::Poison)
        || block.successors().all(|to| to == first);
    if is_indifferent { Some(0) } else { block.edge_for(selector) }
}
