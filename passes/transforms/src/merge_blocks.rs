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

use ssapasses_ir::{Block, BlockId, Function, FunctionPass, IntrinsicKind, Preserved, Remark};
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
        let mut merger = Merger::new(function, &links);
        for &(upper, _) in &links {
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

/// Each link as (upper, lower), in the layout order of the upper blocks.
fn find_links<'f>(function: &Function<'f>) -> List<'f, (Block<'f>, Block<'f>)> {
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
    may_have_convergence_scopes: bool,
    merged: usize,
    phis: usize,
}

impl<'a, 'f> Merger<'a, 'f> {
    fn new(function: &'a mut Function<'f>, links: &[(Block<'f>, Block<'f>)]) -> Self {
        let mut places =
            Table::filled(function.block_id_limit(), Place::default(), function.arena());
        for &(upper, lower) in links {
            places[upper.id()].lower = Some(lower);
            places[lower.id()].has_upper = true;
            lower.successors().take(2).for_each(Block::prefetch_instructions);
        }
        let may_have_convergence_scopes = function.may_have_convergence_scopes();
        Self {
            editor: CfgEditor::new(function),
            places,
            may_have_convergence_scopes,
            merged: 0,
            phis: 0,
        }
    }

    /// Merges all that hangs below `head`. A block that has to stay heads the rest.
    fn merge_chain(&mut self, mut head: Block<'f>) {
        let mut next = self.places[head.id()].lower.take();
        let mut head_has_scope = next.is_some() && self.has_convergence_scope(head);
        while let Some(lower) = next {
            next = self.places[lower.id()].lower.take();
            let has_scope = self.has_convergence_scope(lower);
            if lower == head || (has_scope && head_has_scope) || has_phi_of_itself(lower) {
                (head, head_has_scope) = (lower, has_scope);
                continue;
            }
            head_has_scope |= has_scope;
            self.merged += 1;
            self.phis += lower.phis().count();
            self.editor.merge_successor(head);
        }
    }

    fn has_convergence_scope(&self, block: Block<'f>) -> bool {
        self.may_have_convergence_scopes
            && (self.editor.function().instructions(block))
                .any(|instruction| instruction.intrinsic() == IntrinsicKind::ConvergenceScope)
    }
}

/// Such a block is unreachable, and LLVM leaves it alone.
fn has_phi_of_itself(block: Block) -> bool {
    block.phis().any(|phi| phi.operand(0) == phi.result())
}
