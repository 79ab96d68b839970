//! The control-flow graph in flat arrays, recorded as one depth-first walk from the entry.
//!
//! The walk takes a block's successors in the terminator's order, and a repeated one at its last
//! mention. That is the order in which LLVM lists the entries of the phis that it creates.

use std::{iter, mem};

use ssapasses_ir::{Block, BlockId, Function};
use ssapasses_tables::{Arena, Groups, Id, List, Table, define_id};

define_id!(
    /// A moment in the walk.
    pub StepId
);

/// The walk crossing from one block to another, which it may have seen before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// The predecessor.
    pub from: BlockId,
    /// The successor.
    pub to: BlockId,
    /// How many parallel edges join them.
    pub edges: u32,
    /// The step before this one into the same block.
    earlier: Option<StepId>,
}

/// The stretch of the walk that is spent in a block and in those first reached through it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visit {
    /// The step that first reaches the block.
    pub arrival: StepId,
    /// The first step after the walk has backed out of the block.
    pub end: StepId,
}

#[derive(Clone, Copy, Default)]
struct Node {
    arrival: Option<StepId>,
    last_step_in: Option<StepId>,
    predecessors: u32,
    /// How many blocks the walk's path has when it arrives, this one included.
    depth: u32,
    /// How many blocks the visit covers, and how many steps after the arrival.
    blocks: u32,
    steps: u32,
}

/// The blocks that no path from the entry reaches, in layout order. This keeps no memory.
pub fn unreachable_blocks<'f>(function: &Function<'f>) -> Vec<Block<'f>> {
    Cfg::in_arena(function, &Arena::new()).0.unreachable_among(function.blocks())
}

/// A function's blocks and edges.
pub struct Cfg<'a> {
    entry: BlockId,
    /// The first step arrives at the entry and crosses no edge.
    steps: Table<'a, StepId, Step>,
    nodes: Table<'a, BlockId, Node>,
    postorder: &'a [BlockId],
    /// Each edge out of an unreachable block as (to, from), sorted.
    dead_edges: List<'a, (BlockId, BlockId)>,
}

impl<'a> Cfg<'a> {
    /// Records a function's graph, and returns it with the block for each id that is in use.
    pub fn of(function: &Function<'a>) -> (Self, Table<'a, BlockId, Option<Block<'a>>>) {
        Self::in_arena(function, function.arena())
    }

    fn in_arena<'f>(
        function: &Function<'f>,
        arena: &'a Arena,
    ) -> (Self, Table<'a, BlockId, Option<Block<'f>>>) {
        let limit = function.block_id_limit();
        let mut blocks = Table::filled(limit, None, arena);
        for block in function.blocks() {
            blocks[block.id()] = Some(block);
        }
        let successors = |id: BlockId, out: &mut List<u32>| match blocks[id] {
            Some(block) => function.successors(block, out),
            None => out.clear(),
        };
        (Self::new(limit, function.entry().id(), successors, arena), blocks)
    }

    /// Records a graph whose ids are below `limit`. `successors` fills a list with the index of
    /// the target of each of a block's edges, and empties it for an unused id.
    pub fn new(
        limit: usize,
        entry: BlockId,
        mut successors: impl FnMut(BlockId, &mut List<'a, u32>),
        arena: &'a Arena,
    ) -> Self {
        let mut steps: Table<StepId, Step> = Table::with_capacity(2 * limit, arena);
        let mut nodes = Table::filled(limit, Node::default(), arena);
        let mut preorder = List::with_capacity_in(limit, arena);
        let mut targets = List::with_capacity_in(16, arena);
        let mut pending = List::with_capacity_in(limit, arena);
        let mut repeats = None;

        let mut next = Some((entry, entry, 0));
        while let Some((from, to, edges)) = next.take().or_else(|| pending.pop()) {
            let depth = nodes[from].depth + 1;
            let node: &mut Node = &mut nodes[to];
            let id = steps.push(Step { from, to, edges, earlier: node.last_step_in });
            node.last_step_in = Some(id);
            node.predecessors += 1;
            if node.arrival.is_some() {
                continue;
            }
            preorder.push(to);
            successors(to, &mut targets);
            let target = |index: u32| BlockId::new(index as usize);
            let steps_out = match targets[..] {
                [] => 0,
                [only] => {
                    next = Some((to, target(only), 1));
                    1
                }
                [first, second] if first != second => {
                    next = Some((to, target(first), 1));
                    pending.push((to, target(second), 1));
                    2
                }
                _ => {
                    let repeats = repeats.get_or_insert_with(|| Table::filled(limit, 0, arena));
                    let before = pending.len();
                    targets.iter().for_each(|&index| repeats[target(index)] += 1);
                    let counted = targets.iter().rev().map(|&index| target(index));
                    let counted = counted.map(|next| (to, next, mem::take(&mut repeats[next])));
                    pending.extend(counted.filter(|&(.., edges)| edges != 0));
                    (pending.len() - before) as u32
                }
            };
            *node = Node { arrival: Some(id), depth, blocks: 1, steps: steps_out, ..*node };
        }
        nodes[entry] = Node { last_step_in: None, predecessors: 0, ..nodes[entry] };

        // Going backwards, each visit is summed up before the one that it is part of.
        let postorder = arena.alloc_slice_fill_copy(preorder.len(), entry);
        for (index, &block) in preorder.iter().enumerate().skip(1).rev() {
            let node = nodes[block];
            postorder[index + node.blocks as usize - node.depth as usize] = block;
            let parent = &mut nodes[steps[node.arrival.expect("the block was reached")].from];
            parent.blocks += node.blocks;
            parent.steps += node.steps;
        }

        let mut dead_edges = List::new_in(arena);
        if postorder.len() < limit {
            for from in nodes.ids().filter(|&block| nodes[block].arrival.is_none()) {
                successors(from, &mut targets);
                dead_edges.extend(targets.iter().map(|&to| (BlockId::new(to as usize), from)));
            }
            dead_edges.sort_unstable();
        }
        Self { entry, steps, nodes, postorder, dead_edges }
    }

    /// The entry block.
    pub fn entry(&self) -> BlockId {
        self.entry
    }

    /// The length of a table that every block can index.
    pub fn limit(&self) -> usize {
        self.nodes.len()
    }

    /// The whole walk.
    pub fn steps(&self) -> &Table<'a, StepId, Step> {
        &self.steps
    }

    /// When the walk is in a block, or `None` if the block is unreachable.
    #[inline]
    pub fn visit(&self, block: BlockId) -> Option<Visit> {
        let Node { arrival, steps, .. } = self.nodes[block];
        arrival.map(|arrival| Visit {
            arrival,
            end: StepId::new(arrival.index() + 1 + steps as usize),
        })
    }

    /// Whether the walk is still in `to` when it reaches `from`. That holds for every back edge.
    pub fn leads_back(&self, from: BlockId, to: BlockId) -> bool {
        let visits = self.visit(from).zip(self.visit(to));
        visits.is_some_and(|(from, to)| (to.arrival..to.end).contains(&from.arrival))
    }

    /// How many reachable blocks have an edge to a block.
    #[inline]
    pub fn predecessor_count(&self, block: BlockId) -> usize {
        self.nodes[block].predecessors as usize
    }

    /// The steps into a block, latest first: one for each reachable predecessor.
    #[inline]
    pub fn steps_into(&self, block: BlockId) -> impl Iterator<Item = StepId> {
        iter::successors(self.nodes[block].last_step_in, |&step| self.steps[step].earlier)
    }

    /// The sources of the [steps into](Self::steps_into) a block.
    #[inline]
    pub fn predecessors(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        self.steps_into(block).map(|step| self.steps[step].from)
    }

    /// The distinct successors of each reachable block.
    pub fn successors(&self, arena: &'a Arena) -> Groups<'a, BlockId, BlockId> {
        Groups::new(
            self.limit(),
            self.steps.values()[1..].iter().map(|step| (step.from, step.to)),
            arena,
        )
    }

    /// Whether some block cannot be reached from the entry, or some id is unused.
    pub fn has_gaps(&self) -> bool {
        self.postorder.len() < self.limit()
    }

    /// Those of some blocks that the walk has not reached.
    pub fn unreachable_among<'f>(&self, blocks: impl Iterator<Item = Block<'f>>) -> Vec<Block<'f>> {
        blocks.filter(|block| self.visit(block.id()).is_none()).collect()
    }

    /// The source of each edge that reaches a block from unreachable code, by ascending id.
    pub fn dead_predecessors(&self, block: BlockId) -> impl ExactSizeIterator<Item = BlockId> {
        let start = self.dead_edges.partition_point(|&(to, _)| to < block);
        let end = self.dead_edges.partition_point(|&(to, _)| to <= block);
        self.dead_edges[start..end].iter().map(|&(_, from)| from)
    }

    /// The reachable blocks, each after all that the walk first reached through it.
    pub fn postorder(&self) -> &'a [BlockId] {
        self.postorder
    }
}
