//! Exact liveness of SSA values, on any CFG.
//!
//! A value is *live* at a point if a path leads from there to a use without passing its definition.
//! A phi uses its operand at the end of the incoming edge's source. Debug records and unreachable
//! code use nothing.
//!
//! The method is that of Brandner et al., "Computing Liveness Sets for SSA-Form Programs" (2011),
//! which needs no iteration. One backward pass leaves the back edges out, and takes an edge into the
//! middle of a cycle to lead to its header. What it misses is live at the header of a loop around
//! the block, and so throughout that loop.
//!
//! The sets [share their structure](SharedSets). A thousand values that live through a thousand
//! blocks are stored about once, and cost nothing more unless someone asks for those blocks.

use ssapasses_ir::BlockId;
use ssapasses_tables::{List, SharedSet, SharedSets, Table};

use crate::{Numbering, ValueId};

#[derive(Clone, Copy, Default)]
struct Sets {
    /// Live at the top of the block and at its end, by paths without a back edge.
    ahead_of_top: SharedSet,
    ahead_of_end: SharedSet,
    /// Live throughout the innermost loop around the block.
    in_loop: SharedSet,
}

/// The live values of one function.
pub struct Liveness<'a, 'f> {
    numbering: &'a Numbering<'f>,
    sets: SharedSets<'f, ValueId>,
    blocks: Table<'f, BlockId, Sets>,
    /// Empty between walks over a block.
    walk: LiveSet<'f>,
}

impl<'a, 'f> Liveness<'a, 'f> {
    /// Solves a function, in time that is about linear in its size.
    pub fn new(numbering: &'a Numbering<'f>) -> Self {
        let (arena, count) = (numbering.arena, numbering.count());
        let mut liveness = Self {
            numbering,
            sets: SharedSets::new(count, arena),
            blocks: Table::filled(numbering.cfg.limit(), Sets::default(), arena),
            walk: LiveSet { members: List::new_in(arena), places: Table::filled(count, 0, arena) },
        };
        liveness.pass_backwards();
        liveness.spread_through_loops();
        liveness
    }

    fn pass_backwards(&mut self) {
        let Self { numbering, sets, blocks, .. } = self;
        let (cfg, places) = (&numbering.cfg, &numbering.places);
        let successors = cfg.successors(numbering.arena);
        let mut outer = Table::filled(cfg.limit(), None, numbering.arena);
        numbering.order.iter().for_each(|&block| outer[block] = places[block].enclosing);

        for &block in numbering.order.iter().rev() {
            let is_ahead = |other: BlockId| places[other].rank > places[block].rank;
            let mut live = SharedSet::default();
            for &next in successors.get(block).iter().filter(|&&next| is_ahead(next)) {
                let entered = outermost_entered(&mut outer, next, is_ahead);
                live = sets.union(live, blocks[entered].ahead_of_top);
            }
            for &used in numbering.phi_operands_from(block) {
                live = sets.with(live, used, true);
            }
            blocks[block].ahead_of_end = live;

            // Whatever is live here dominates the block, so only the block's own values are not lower.
            let first = numbering.first_in(block);
            live = sets.below(live, first);
            let uses = numbering.instructions(block).flat_map(|user| numbering.operands(user));
            for &used in uses.filter(|&&used| used < first) {
                live = sets.with(live, used, true);
            }
            blocks[block].ahead_of_top = live;
        }
    }

    fn spread_through_loops(&mut self) {
        for &block in self.numbering.order {
            let place = self.numbering.places[block];
            let around = place.enclosing.map(|header| self.blocks[header].in_loop);
            self.blocks[block].in_loop = around.unwrap_or_default();
            if place.loop_size != 0 {
                self.blocks[block].in_loop = self.at_top(block);
            }
        }
    }

    /// The storage of the sets, for a caller that derives others from them.
    pub fn sets(&mut self) -> &mut SharedSets<'f, ValueId> {
        &mut self.sets
    }

    /// The values that are live at the top of a block. Its own phis are not among them.
    pub fn at_top(&mut self, block: BlockId) -> SharedSet {
        self.sets.union(self.blocks[block].in_loop, self.blocks[block].ahead_of_top)
    }

    /// The values that are live on some edge out of a block, phi operands included.
    pub fn at_end(&mut self, block: BlockId) -> SharedSet {
        self.sets.union(self.blocks[block].in_loop, self.blocks[block].ahead_of_end)
    }

    /// Visits the values that are live [at the top](Self::at_top) of a block.
    pub fn for_each_live_in(&mut self, block: BlockId, visit: impl FnMut(ValueId)) {
        let live = self.at_top(block);
        self.sets.for_each(live, visit);
    }

    /// Visits the values that are live [at the end](Self::at_end) of a block.
    pub fn for_each_live_out(&mut self, block: BlockId, visit: impl FnMut(ValueId)) {
        let live = self.at_end(block);
        self.sets.for_each(live, visit);
    }

    /// For each of some instructions of a block, from the last to the first, visits the values that
    /// are live just after it, except for its own result. `points` must ascend.
    ///
    /// The cost is that of the block and of the sets that are visited.
    pub fn for_each_live_after(
        &mut self,
        block: BlockId,
        points: &[ValueId],
        mut visit: impl FnMut(ValueId, &LiveSet<'f>),
    ) {
        let live_out = self.at_end(block);
        let Self { numbering, sets, walk, .. } = self;
        sets.for_each(live_out, |id| walk.insert(id));
        let mut instructions = numbering.instructions(block).rev();
        for &point in points.iter().rev() {
            loop {
                let id = instructions.next().expect("the points are in the block, in order");
                walk.remove(id);
                if id == point {
                    visit(id, walk);
                }
                numbering.operands(id).iter().for_each(|&used| walk.insert(used));
                if id == point {
                    break;
                }
            }
        }
        walk.members.clear();
    }
}

/// The header of the outermost loop that an edge to `target` enters, or else `target`. A loop is
/// entered if its header `is_ahead` of the edge's source. As the sources only get earlier, `outer`
/// may skip such headers for good, which keeps a deep nest linear.
fn outermost_entered(
    outer: &mut Table<BlockId, Option<BlockId>>,
    mut target: BlockId,
    is_ahead: impl Fn(BlockId) -> bool,
) -> BlockId {
    while let Some(header) = outer[target].filter(|&header| is_ahead(header)) {
        let further = outer[header].filter(|&header| is_ahead(header)).unwrap_or(header);
        outer[target] = Some(further);
        target = further;
    }
    target
}

/// The values that are live at one point.
pub struct LiveSet<'f> {
    members: List<'f, ValueId>,
    /// For each member, where it is in the list.
    places: Table<'f, ValueId, u32>,
}

impl LiveSet<'_> {
    /// The values, in no meaningful order.
    pub fn members(&self) -> &[ValueId] {
        &self.members
    }

    /// Whether a value is live.
    pub fn contains(&self, id: ValueId) -> bool {
        self.members.get(self.places[id] as usize) == Some(&id)
    }

    fn insert(&mut self, id: ValueId) {
        if !self.contains(id) {
            self.places[id] = self.members.len() as u32;
            self.members.push(id);
        }
    }

    fn remove(&mut self, id: ValueId) {
        if self.contains(id) {
            let place = self.places[id];
            self.places[self.members[self.members.len() - 1]] = place;
            self.members.swap_remove(place as usize);
        }
    }
}
