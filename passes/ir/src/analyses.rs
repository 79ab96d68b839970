//! LLVM's dominator tree and its queries about values.

use std::iter;

use ssapasses_tables::{Id, List, Table};

use crate::ffi::handle;
use crate::function::AnalysisManager;
use crate::{Block, BlockId, Function, Instruction, Value};

handle!(
    /// LLVM's own dominator tree, from the analysis manager. It does not follow edits during the run.
    pub DominatorTree
);
handle!(pub(crate) AssumptionCache);

/// A reachable block's place in the dominator tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TreeNode {
    /// The immediate dominator. The entry block is its own.
    pub parent: BlockId,
    /// The number of strict dominators.
    pub depth: u32,
}

#[derive(Clone, Copy)]
#[repr(C)]
struct RawTreeNode {
    parent: u32,
    depth: u32,
}

unsafe extern "C" {
    fn ssap_dominator_tree<'f>(function: Value<'f>, from: AnalysisManager) -> DominatorTree<'f>;
    fn ssap_assumption_cache<'f>(function: Value<'f>, from: AnalysisManager)
    -> AssumptionCache<'f>;
    fn ssap_module_declares_assume(function: Value) -> bool;
    fn ssap_module_declares_convergence_loop(function: Value) -> bool;
    safe fn ssap_block_dominates(tree: DominatorTree, a: Block, b: Block) -> bool;
    fn ssap_value_dominates(tree: DominatorTree, value: Value, user: Instruction) -> bool;
    safe fn ssap_is_reachable(tree: DominatorTree, block: Block) -> bool;
    safe fn ssap_tree_depth(tree: DominatorTree, block: Block) -> u32;
    fn ssap_tree_nodes(tree: DominatorTree, out: *mut RawTreeNode);
    fn ssap_is_never_poison(
        value: Value,
        at: Option<Instruction>,
        tree: Option<DominatorTree>,
        assumptions: Option<AssumptionCache>,
        levels: u32,
    ) -> bool;
    fn ssap_is_assumed_noundef(
        value: Value,
        at: Instruction,
        tree: DominatorTree,
        assumptions: AssumptionCache,
    ) -> bool;
    fn ssap_is_well_defined(value: Value) -> bool;
    fn ssap_can_create_poison(instruction: Instruction) -> bool;
    fn ssap_propagates_poison(instruction: Instruction, operand: u32) -> bool;
    fn ssap_is_known_nonzero(
        value: Value,
        at: Instruction,
        tree: Option<DominatorTree>,
        assumptions: Option<AssumptionCache>,
    ) -> bool;
}

/// LLVM's queries follow an instruction's parent and operands, which an erased one lacks.
fn assert_present(value: Value) {
    assert!(!value.as_instruction().is_some_and(Instruction::is_erased), "the value was erased");
}

impl<'f> DominatorTree<'f> {
    /// Whether every path from the entry to `b` passes `a`. True if there is no such path.
    pub fn dominates(self, a: Block<'f>, b: Block<'f>) -> bool {
        ssap_block_dominates(self, a, b)
    }

    /// Whether `value` is available wherever `user` runs. For a phi, that is the top of its block.
    pub fn is_available_at(self, value: Value<'f>, user: Instruction<'f>) -> bool {
        assert_present(value);
        assert_present(user.result());
        // SAFETY: checked above.
        unsafe { ssap_value_dominates(self, value, user) }
    }

    /// Whether a path leads from the entry to a block.
    pub fn is_reachable(self, block: Block<'f>) -> bool {
        ssap_is_reachable(self, block)
    }

    /// The number of a block's strict dominators, or 0 if it is unreachable.
    pub fn depth(self, block: Block<'f>) -> u32 {
        ssap_tree_depth(self, block)
    }
}

impl Value<'_> {
    /// Whether LLVM can prove, without a point of use, that the value is not `poison`.
    pub fn is_never_poison(self) -> bool {
        assert_present(self);
        // SAFETY: checked above.
        unsafe { ssap_is_never_poison(self, None, None, None, u32::MAX) }
    }

    /// Whether LLVM can prove that the value is neither `poison` nor `undef`.
    pub fn is_well_defined(self) -> bool {
        assert_present(self);
        // SAFETY: checked above.
        unsafe { ssap_is_well_defined(self) }
    }
}

impl Instruction<'_> {
    /// Whether the result may be `poison` although no operand is.
    pub fn can_create_poison(self) -> bool {
        assert_present(self.result());
        // SAFETY: checked above.
        unsafe { ssap_can_create_poison(self) }
    }

    /// Whether the result is `poison` whenever the operand at `index` is.
    pub fn propagates_poison(self, index: u32) -> bool {
        assert!(!self.is_erased() && index < self.operand_count());
        // SAFETY: checked above.
        unsafe { ssap_propagates_poison(self, index) }
    }
}

impl<'f> Function<'f> {
    /// The dominator tree. LLVM builds it on the first request, unless it has one cached.
    pub fn dominator_tree(&self) -> DominatorTree<'f> {
        // SAFETY: `raw` is a function. The manager keeps the result until the pass returns.
        *self.dominator_tree.get_or_init(|| unsafe { ssap_dominator_tree(self.raw, self.analyses) })
    }

    /// Like [`DominatorTree::dominates`], but spares building the tree if `b` plainly follows `a`.
    pub fn dominates(&self, a: Block<'f>, b: Block<'f>) -> bool {
        let above = iter::successors(Some(b), |block| block.single_predecessor());
        (self.dominator_tree.get().is_none() && above.take(8).any(|block| block == a))
            || self.dominator_tree().dominates(a, b)
    }

    /// The place of each block in the dominator tree. Unreachable blocks get that of the entry.
    pub fn dominator_tree_nodes(&self) -> Table<'f, BlockId, TreeNode> {
        let root = RawTreeNode { parent: self.entry().id().index() as u32, depth: 0 };
        let raw = self.arena().alloc_slice_fill_copy(self.block_id_limit(), root);
        // SAFETY: there is room for every block's number.
        unsafe { ssap_tree_nodes(self.dominator_tree(), raw.as_mut_ptr()) };
        let node = |raw: &RawTreeNode| TreeNode {
            parent: BlockId::new(raw.parent as usize),
            depth: raw.depth,
        };
        List::from_iter_in(raw.iter().map(node), self.arena()).into()
    }

    /// False if the module has no [convergence loop](crate::IntrinsicKind::ConvergenceLoop).
    pub fn may_have_convergence_loops(&self) -> bool {
        // SAFETY: `raw` is a function.
        unsafe { ssap_module_declares_convergence_loop(self.raw) }
    }

    pub(crate) fn assumption_cache(&self) -> AssumptionCache<'f> {
        // SAFETY: as for the dominator tree.
        let fetch = || unsafe { ssap_assumption_cache(self.raw, self.analyses) };
        *self.assumption_cache.get_or_init(fetch)
    }

    /// The assumption cache, unless it is sure to be empty: filling it scans the whole function.
    fn assumptions(&self) -> Option<AssumptionCache<'f>> {
        // SAFETY: `raw` is a function.
        let declared = || unsafe { ssap_module_declares_assume(self.raw) };
        (self.assumption_cache.get().is_some() || declared()).then(|| self.assumption_cache())
    }

    /// Whether LLVM can prove that `value` is not `poison` when `at` runs. It may look at the
    /// branch of every block that dominates `at`.
    pub fn is_never_poison_at(&self, value: Value<'f>, at: Instruction<'f>) -> bool {
        self.ask_about_poison(value, at, Some(self.dominator_tree()), u32::MAX)
    }

    /// Like [`Self::is_never_poison_at`], but blind to branches and limited to `levels` levels of
    /// operands, of which the value itself is the first.
    pub fn is_never_poison_within(
        &self,
        value: Value<'f>,
        at: Instruction<'f>,
        levels: u32,
    ) -> bool {
        self.ask_about_poison(value, at, None, levels)
            || self.assumptions().is_some_and(|assumptions| {
                // SAFETY: the first question has checked both values.
                unsafe { ssap_is_assumed_noundef(value, at, self.dominator_tree(), assumptions) }
            })
    }

    fn ask_about_poison(
        &self,
        value: Value<'f>,
        at: Instruction<'f>,
        tree: Option<DominatorTree<'f>>,
        levels: u32,
    ) -> bool {
        assert_present(value);
        assert_present(at.result());
        // SAFETY: checked above.
        unsafe { ssap_is_never_poison(value, Some(at), tree, self.assumptions(), levels) }
    }

    /// Whether LLVM can prove that `value` is not zero or null when `at` runs. With a `tree` it
    /// also looks at assumptions and at other uses of the value.
    pub fn is_known_nonzero_at(
        &self,
        value: Value<'f>,
        at: Instruction<'f>,
        tree: Option<DominatorTree<'f>>,
    ) -> bool {
        assert_present(value);
        assert_present(at.result());
        // SAFETY: checked above.
        unsafe { ssap_is_known_nonzero(value, at, tree, tree.and_then(|_| self.assumptions())) }
    }
}
