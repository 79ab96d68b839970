//! A reverse postorder in which every loop is one unbroken run that starts with its header.
//!
//! Loops are those of Havlak's nesting forest, so irreducible cycles count too: a loop's header is
//! the first of its blocks that the walk reaches. The forest is built in almost linear time, by
//! showing each edge to the search only once both its ends lie below the header in hand
//! (Ramalingam, "Identifying Loops in Almost Linear Time", 1999). LLVM's `LoopInfo` would miss
//! irreducible cycles, and both it and `CycleInfo` are quadratic in the depth of a nest.

use ssapasses_ir::BlockId;
use ssapasses_tables::{Arena, Groups, List, Table};

use crate::{Cfg, StepId};

/// A reachable block's place in the order and in the forest.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub rank: u32,
    /// The header of the innermost loop around the block, not counting one that it heads.
    pub enclosing: Option<BlockId>,
    /// How many blocks the loop that this block heads has, or 0 if it heads none.
    pub loop_size: u32,
}

/// The cycles of a graph, irreducible ones too.
pub struct Cycles<'a>(Table<'a, BlockId, Place>);

impl<'a> Cycles<'a> {
    /// Finds those that the entry reaches.
    pub fn new(cfg: &Cfg<'a>, arena: &'a Arena) -> Self {
        Self(loop_order(cfg, arena))
    }

    /// The header of the innermost cycle that a block is part of.
    pub fn innermost(&self, block: BlockId) -> Option<BlockId> {
        let place = self.0[block];
        if place.loop_size == 0 { place.enclosing } else { Some(block) }
    }

    /// Whether a reachable block is part of the cycle with that header.
    pub fn contains(&self, header: BlockId, block: BlockId) -> bool {
        let Place { rank, loop_size, .. } = self.0[header];
        (rank..rank + loop_size).contains(&self.0[block].rank)
    }
}

/// Places every reachable block. Only an edge to the header of a loop around its source leads to
/// a rank that is not higher.
pub fn loop_order<'a>(cfg: &Cfg<'a>, arena: &'a Arena) -> Table<'a, BlockId, Place> {
    let mut places = find_loops(cfg, arena);
    let mut next_outside = 0;
    let mut next_inside = Table::filled(cfg.limit(), 0, arena);
    for &block in cfg.postorder().iter().rev() {
        let place = &mut places[block];
        let next = place.enclosing.map_or(&mut next_outside, |header| &mut next_inside[header]);
        place.rank = *next;
        *next += place.loop_size.max(1);
        next_inside[block] = place.rank + 1;
    }
    places
}

fn find_loops<'a>(cfg: &Cfg<'a>, arena: &'a Arena) -> Table<'a, BlockId, Place> {
    let steps = cfg.steps();
    let steps_meeting_at = steps_by_common_ancestor(cfg, arena);
    let mut places = Table::filled(cfg.limit(), Place::default(), arena);
    let mut outermost = OutermostHeaders(Table::filled(cfg.limit(), None, arena));
    // A linked list for each block: the steps seen so far that enter it or the loop that it heads.
    let mut first_entering: Table<BlockId, Option<StepId>> =
        Table::filled(cfg.limit(), None, arena);
    let mut next_entering: Table<StepId, Option<StepId>> = Table::filled(steps.len(), None, arena);
    let mut in_loop = List::new_in(arena);

    for &header in cfg.postorder() {
        for &id in steps_meeting_at.get(header) {
            if steps[id].to == header {
                places[header].loop_size = 1;
                in_loop.push(steps[id].from);
            } else {
                next_entering[id] = first_entering[outermost.of(steps[id].to)].replace(id);
            }
        }
        while let Some(block) = in_loop.pop() {
            let member = outermost.of(block);
            if member == header {
                continue;
            }
            outermost.0[member] = Some(header);
            places[member].enclosing = Some(header);
            places[header].loop_size += places[member].loop_size.max(1);
            let entering = std::iter::successors(first_entering[member], |&id| next_entering[id]);
            in_loop.extend(entering.map(|id| steps[id].from));
        }
    }
    places
}

/// Groups the steps by the nearest common ancestor of their ends in the walk's tree.
fn steps_by_common_ancestor<'a>(cfg: &Cfg<'a>, arena: &'a Arena) -> Groups<'a, BlockId, StepId> {
    let arrival = |block| cfg.visit(block).expect("steps join reachable blocks").arrival;
    let mut path = List::from_iter_in([cfg.entry()], arena);
    let mut pairs = List::with_capacity_in(cfg.steps().len(), arena);
    for id in cfg.steps().ids().skip(1) {
        let step = cfg.steps()[id];
        while path.last() != Some(&step.from) {
            path.pop();
        }
        if arrival(step.to) == id {
            pairs.push((step.from, id));
            path.push(step.to);
        } else {
            let shared = path.partition_point(|&block| arrival(block) <= arrival(step.to));
            pairs.push((path[shared - 1], id));
        }
    }
    Groups::new(cfg.limit(), pairs.iter().copied(), arena)
}

/// A union-find forest from each block to the header of the largest loop found around it so far.
pub struct OutermostHeaders<'a>(pub Table<'a, BlockId, Option<BlockId>>);

impl OutermostHeaders<'_> {
    pub fn of(&mut self, mut block: BlockId) -> BlockId {
        while let Some(parent) = self.0[block] {
            let grandparent = self.0[parent].unwrap_or(parent);
            self.0[block] = Some(grandparent);
            block = grandparent;
        }
        block
    }
}
