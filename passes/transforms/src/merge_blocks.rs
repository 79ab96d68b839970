//! `merge-blocks-rs` merges each block into its only predecessor, if that has no other successor.
//!
//! ```text
//! upper: %a = add i32 %x, 1                upper: %a = add i32 %x, 1
//!        br label %lower             =>           ret i32 %a
//! lower: %p = phi i32 [%a, %upper]
//!        ret i32 %p
//! ```
//!
//! `opt -load-pass-plugin=libssapasses.so -passes=merge-blocks-rs`. Requires valid IR; preserves the
//! dominator tree and the loops.
//!
//! Two such blocks form a *link*, and links form *chains*. One walk finds the links, and no merge
//! makes another. Each chain is then merged from its head, so that every instruction moves once.

use ssapasses_analysis::Cfg;
use ssapasses_ir::{
    Block, BlockId, Call, Function, FunctionPass, Instruction, IntrinsicKind, Preserved, Remark,
};
use ssapasses_tables::{List, Table};

use crate::{CfgEditor, parameters};

/// The pass.
#[derive(Clone, Copy, Debug, Default)]
pub struct MergeBlocks;

impl MergeBlocks {
    /// Checks that there are no parameters.
    pub fn from_parameters(text: &str) -> Result<Self, String> {
        parameters::parse(text, &mut []).map(|()| Self)
    }
}

impl FunctionPass for MergeBlocks {
    fn run(&mut self, function: &mut Function<'_>) -> Preserved {
        let links = find_links(function);
        if links.is_empty() {
            return Preserved::All;
        }
        let wants_remarks = function.wants_remarks();
        let in_order = dominators_first(function, &links);
        let mut merger = Merger::new(function, &links);
        for &(upper, _) in in_order.as_ref().unwrap_or(&links) {
            if !merger.places[upper.id()].has_upper {
                merger.merge_chain(upper);
            }
        }
        // What is left are unreachable rings. Like LLVM, keep the block that is last in the layout.
        links.iter().rev().for_each(|&(upper, _)| merger.merge_chain(upper));

        if wants_remarks && merger.merged != 0 {
            let Merger { merged, phis, .. } = merger;
            let remark = Remark::passed("Merged", None).text("merged away ");
            let remark = remark.count("Blocks", merged, "block").text(" and folded ");
            merger.editor.function().emit(&remark.count("Phis", phis, "phi"));
        }
        merger.editor.finish()
    }
}

/// An upper block and a lower one.
type Link<'f> = (Block<'f>, Block<'f>);

/// The links, in the layout order of their upper blocks.
fn find_links<'f>(function: &Function<'f>) -> List<'f, Link<'f>> {
    let mut links = List::new_in(function.arena());
    if function.has_one_block() {
        return links;
    }
    for upper in function.blocks_with_terminators() {
        if let Some(lower) = upper.private_successor().filter(|_| upper.ends_in_plain_branch()) {
            lower.prefetch_instructions();
            links.push((upper, lower));
        }
    }
    links
}

/// The links in an order that folds a phi before those that take its value, if any does. The other
/// way round, each fold would move all the uses gathered so far.
fn dominators_first<'f>(
    function: &Function<'f>,
    links: &List<'f, Link<'f>>,
) -> Option<List<'f, Link<'f>>> {
    const FEW: usize = 16;
    let takes_a_phi =
        |&(_, lower): &Link| lower.phis().any(|phi| phi.operand(0).as_phi().is_some());
    (links.len() > FEW && links.iter().any(takes_a_phi)).then(|| {
        let ((cfg, _), mut sorted) = (Cfg::of(function), links.clone());
        sorted.sort_by_key(|(upper, _)| cfg.visit(upper.id()).map(|visit| visit.arrival));
        sorted
    })
}

/// A block's place in its chain.
#[derive(Clone, Copy, Default)]
struct Place<'f> {
    has_upper: bool,
    /// Until that link has been dealt with.
    lower: Option<Block<'f>>,
}

struct Merger<'a, 'f> {
    editor: CfgEditor<'a, 'f>,
    places: Table<'f, BlockId, Place<'f>>,
    may_have_convergence_loops: bool,
    merged: usize,
    phis: usize,
}

impl<'a, 'f> Merger<'a, 'f> {
    fn new(function: &'a mut Function<'f>, links: &[Link<'f>]) -> Self {
        let mut places =
            Table::filled(function.block_id_limit(), Place::default(), function.arena());
        for &(upper, lower) in links {
            places[upper.id()].lower = Some(lower);
            places[lower.id()].has_upper = true;
            lower.successors().take(2).for_each(Block::prefetch_instructions);
        }
        let may_have_convergence_loops = function.may_have_convergence_loops();
        Self {
            editor: CfgEditor::new(function),
            places,
            may_have_convergence_loops,
            merged: 0,
            phis: 0,
        }
    }

    /// Merges all that hangs below `head`. A block that has to stay heads the rest.
    fn merge_chain(&mut self, mut head: Block<'f>) {
        let mut next = self.places[head.id()].lower.take();
        let mut head_converges = next.is_some() && self.has_call(head, Call::is_convergent);
        while let Some(lower) = next {
            next = self.places[lower.id()].lower.take();
            let converges = self.has_call(lower, Call::is_convergent);
            let must_come_first = |call: Call| call.intrinsic() == IntrinsicKind::ConvergenceLoop;
            if lower == head
                || has_phi_of_itself(lower)
                || (head_converges && self.has_call(lower, must_come_first))
            {
                (head, head_converges) = (lower, converges);
                continue;
            }
            head_converges |= converges;
            self.merged += 1;
            self.phis += lower.phis().count();
            self.editor.merge_successor(head);
        }
    }

    /// Spares the search where convergence cannot matter.
    fn has_call(&self, block: Block<'f>, accept: impl Fn(Call<'f>) -> bool) -> bool {
        let instructions = || self.editor.function().instructions(block);
        self.may_have_convergence_loops
            && instructions().filter_map(Instruction::as_call).any(accept)
    }
}

/// Such a block is unreachable, and LLVM leaves it alone.
fn has_phi_of_itself(block: Block) -> bool {
    block.phis().any(|phi| phi.operand(0) == phi.result())
}
