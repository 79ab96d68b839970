//! The edits that come before any block is put on an edge.

use ssapasses_analysis::{Cfg, NaturalLoops, edges_by_target};
use ssapasses_ir::{Block, BlockId, Function, Kind, Preserved, Value};
use ssapasses_tables::List;

use super::Blocks;
use crate::CfgEditor;

/// An `indirectbr`'s back edge cannot be joined with others. If a loop has just one, the others get
/// a header of their own, and so become an outer loop. Returns whether that has happened.
pub fn nest_around_indirect_back_edges<'f>(
    function: &mut Function<'f>,
    cfg: &Cfg<'f>,
    blocks: &Blocks<'f>,
    loops: &NaturalLoops,
) -> bool {
    let is_indirect = |from: BlockId| blocks[from].is_some_and(Block::ends_in_indirect_branch);
    let needs_nest = |&header: &BlockId| {
        let latches = cfg.predecessors(header).filter(|&from| loops.is_back_edge(from, header));
        cfg.predecessor_count(header) > 2
            && latches.fold([false; 2], |seen, from| {
                [seen[0] | is_indirect(from), seen[1] | !is_indirect(from)]
            }) == [true; 2]
    };
    let headers = List::from_iter_in(
        loops.ids().map(|id| loops.header(id)).filter(needs_nest),
        function.arena(),
    );
    // A convergence loop has to stay in the header of its outermost cycle.
    if headers.is_empty() || function.may_have_convergence_loops() {
        return false;
    }
    let edges_into = edges_by_target(function, function.blocks());
    let mut editor = CfgEditor::leaving_loop_metadata(function);
    for header in headers {
        let edges =
            edges_into.get(header).iter().filter(|(from, _)| cfg.visit(from.id()).is_some());
        let (stuck, others): (Vec<_>, Vec<_>) =
            edges.partition(|(from, _)| from.ends_in_indirect_branch());
        if let Some((outer, inner)) =
            (stuck.len() == 1).then(|| editor.gather_edges(&others)).flatten().zip(blocks[header])
        {
            editor.function_mut().name_after(outer.as_value(), inner.as_value(), ".outer");
        }
    }
    editor.finish() != Preserved::All
}

/// A branch on `undef` may go either way, and leaving lets the loop end.
pub fn resolve_undefined_exits<'f>(
    function: &mut Function<'f>,
    blocks: &Blocks<'f>,
    loops: &NaturalLoops,
) -> usize {
    let mut resolved = 0;
    for (block, around) in
        blocks.iter().filter_map(|(id, &block)| Some((block?, loops.innermost(id)?)))
    {
        let is_undefined =
            |condition: Value| matches!(condition.kind(), Kind::Undef | Kind::Poison);
        if block.branch_condition().is_some_and(is_undefined)
            && block.terminator().kind() == Kind::Branch
            && let Some(exit) = block.successors().position(|to| !loops.contains(around, to.id()))
        {
            function.set_operand(block.terminator(), 0, function.boolean(exit == 0));
            resolved += 1;
        }
    }
    resolved
}

/// Returns how many unreachable blocks led into a loop.
pub fn cut_dead_edges<'f>(
    function: &mut Function<'f>,
    cfg: &Cfg<'f>,
    blocks: &Blocks<'f>,
    loops: &NaturalLoops,
) -> usize {
    let dead = blocks.iter().filter_map(|(id, &block)| block.filter(|_| cfg.visit(id).is_none()));
    let intruders =
        dead.filter(|block| block.successors().any(|to| loops.innermost(to.id()).is_some()));
    let intruders = List::from_iter_in(intruders, function.arena());
    let mut editor = CfgEditor::new(function);
    if intruders.iter().all(|block| block.ends_in_plain_branch()) {
        for &block in &intruders {
            editor.function_mut().set_loop_metadata(block, None);
            editor.remove_edges(block, |_| true);
        }
    } else {
        // Such a terminator may yield a token, which can only go with all its users.
        editor.delete_unreachable_blocks();
    }
    intruders.len()
}
