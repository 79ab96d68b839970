//! Proofs that a value is not `poison`, at a cost that does not grow with the function.
//!
//! Branching on `poison` is undefined, so a value that decided a dominating branch is clean. LLVM
//! finds such branches by visiting every dominator, which is quadratic over the phis of a huge
//! function. Deep in the tree we look the value up in an index of all branches instead, and ask
//! LLVM only for the rest.

use std::ops::Range;

use ssapasses_ir::{Block, BlockId, Function, Instruction, Value};
use ssapasses_tables::{List, Map, Table};

use crate::Cfg;

/// Down to this depth in the dominator tree, LLVM's own search is cheap enough.
const SHALLOW_DEPTH: u32 = 200;

/// How many levels of operands a proof may look at. LLVM's own proofs stop there too.
const OPERAND_LEVELS: u32 = 6;

/// Answers questions about one function. It misses facts that edits create after its first use.
#[derive(Default)]
pub struct PoisonProver<'f> {
    branches: Option<BranchIndex<'f>>,
}

impl<'f> PoisonProver<'f> {
    /// Whether `value` is surely not `poison` when the reachable instruction `at` runs.
    pub fn is_never_poison(
        &mut self,
        function: &Function<'f>,
        cfg: &Cfg<'f>,
        value: Value<'f>,
        at: Instruction<'f>,
    ) -> bool {
        if function.dominator_tree().depth(at.block()) <= SHALLOW_DEPTH {
            return function.is_never_poison_at(value, at);
        }
        let branches = self.branches.get_or_insert_with(|| BranchIndex::new(function, cfg));
        branches.proves(function, value, at, OPERAND_LEVELS)
    }
}

/// Which values the branches test, and where that is known.
struct BranchIndex<'f> {
    /// Each block's subtree, as a range in a preorder of the dominator tree.
    subtrees: Table<'f, BlockId, Range<u32>>,
    /// For each value, the blocks that a test of it strictly dominates, as sorted disjoint ranges.
    clean_in: Map<'f, Value<'f>, List<'f, Range<u32>>>,
}

impl<'f> BranchIndex<'f> {
    fn new(function: &Function<'f>, cfg: &Cfg<'f>) -> Self {
        let arena = function.arena();
        let subtrees = number_subtrees(function, cfg);
        let reachable = function.blocks().filter(|block| cfg.visit(block.id()).is_some());
        let mut blocks = List::from_iter_in(reachable, arena);
        blocks.sort_unstable_by_key(|block| subtrees[block.id()].start);

        let mut clean_in = Map::with_hasher_in(Default::default(), arena);
        for block in blocks {
            let subtree = &subtrees[block.id()];
            for value in tested_values(block) {
                let ranges: &mut List<Range<u32>> =
                    clean_in.entry(value).or_insert_with(|| List::new_in(arena));
                if ranges.last().is_none_or(|last| last.end <= subtree.start) {
                    ranges.push(subtree.start + 1..subtree.end);
                }
            }
        }
        Self { subtrees, clean_in }
    }

    fn was_tested(&self, value: Value<'f>, before: Block<'f>) -> bool {
        let number = self.subtrees[before.id()].start;
        self.clean_in.get(&value).is_some_and(|ranges| {
            let candidate = ranges.get(ranges.partition_point(|range| range.end <= number));
            candidate.is_some_and(|range| range.contains(&number))
        })
    }

    fn proves(
        &self,
        function: &Function<'f>,
        value: Value<'f>,
        at: Instruction<'f>,
        levels: u32,
    ) -> bool {
        if levels == 0 {
            return false;
        }
        if self.was_tested(value, at.block()) || function.is_never_poison_within(value, at, levels)
        {
            return true;
        }
        let clean = |operand, at| self.proves(function, operand, at, levels - 1);
        match (value.as_instruction(), value.as_phi()) {
            (Some(instruction), _) if instruction.can_create_poison() => false,
            (_, Some(phi)) => {
                phi.entries().all(|(entry, from)| entry == value || clean(entry, from.terminator()))
            }
            (Some(instruction), _) => instruction.operands().all(|operand| clean(operand, at)),
            (None, _) => false,
        }
    }
}

/// The block's branch condition, and the operands that would poison it.
fn tested_values(block: Block<'_>) -> impl Iterator<Item = Value<'_>> {
    let condition = block.branch_condition();
    let operands = condition.and_then(Value::as_instruction).into_iter().flat_map(|test| {
        let poisoning = (0..test.operand_count()).filter(move |&i| test.propagates_poison(i));
        poisoning.map(move |index| test.operand(index))
    });
    condition.into_iter().chain(operands)
}

/// An unreachable block gets the empty range at 0, which no test dominates.
fn number_subtrees<'f>(function: &Function<'f>, cfg: &Cfg<'f>) -> Table<'f, BlockId, Range<u32>> {
    let (arena, tree) = (function.arena(), function.dominator_tree_nodes());
    let below_entry = || cfg.postorder().iter().copied().filter(|&block| block != cfg.entry());
    let mut sizes = Table::filled(cfg.limit(), 1, arena);
    for block in below_entry() {
        sizes[tree[block].parent] += sizes[block];
    }
    // A range grows as its block's children are numbered.
    let mut subtrees = Table::filled(cfg.limit(), 0..0, arena);
    subtrees[cfg.entry()] = 0..1;
    for block in below_entry().rev() {
        let start = subtrees[tree[block].parent].end;
        subtrees[tree[block].parent].end += sizes[block];
        subtrees[block] = start..start + 1;
    }
    subtrees
}
