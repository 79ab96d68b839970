//! Shares the releases on the edges into one block.
//!
//! With n calls that may throw and n objects, a list of releases for each edge would take n² of them.
//! So the edges are the leaves of a balanced tree, and each node releases what dies on all edges
//! below it, and not on all below its parent. That takes about n log n.
//!
//! ```text
//! {a} -----------------------------------.
//! {a, b} -----------------+-> release b -+-> release a
//! {a, b, c} -> release c -'
//! ```

use std::ops::Range;

use ssapasses_analysis::ValueId;
use ssapasses_tables::{Arena, List, SharedSet, SharedSets};

use super::plan::Step;

/// What has to happen on one way into the block.
pub struct Entrance<'f> {
    pub retains: List<'f, Step>,
    pub dying: SharedSet,
    pub is_back_edge: bool,
}

/// Steps for all that enters through some [runs](Ladder::runs).
pub struct Rung<'f> {
    pub runs: Range<usize>,
    pub steps: List<'f, Step>,
}

pub struct Ladder<'f> {
    /// Neighbouring entrances that need the same.
    pub runs: List<'f, Range<usize>>,
    /// Each comes after those within it.
    pub rungs: List<'f, Rung<'f>>,
    /// How many steps they have.
    pub size: usize,
}

impl<'f> Ladder<'f> {
    /// Back edges must come last. They share no rung with the others but the top one, so that a
    /// loop keeps its header. Gives up as soon as there is no `room` for the steps.
    pub fn new(
        entrances: &[Entrance<'f>],
        room: usize,
        sets: &mut SharedSets<'f, ValueId>,
        arena: &'f Arena,
    ) -> Option<Self> {
        let are_alike = |a: &Entrance, b: &Entrance| {
            (a.dying, a.is_back_edge, &a.retains) == (b.dying, b.is_back_edge, &b.retains)
        };
        let (mut runs, mut end) = (List::new_in(arena), 0);
        for run in entrances.chunk_by(are_alike) {
            runs.push(end..end + run.len());
            end += run.len();
        }
        let (count, forward) =
            (runs.len(), runs.partition_point(|run| !entrances[run.start].is_back_edge));
        let ladder = Self { runs, rungs: List::new_in(arena), size: 0 };
        let mut builder = Builder { ladder, entrances, room, sets, arena };
        let common = builder.build(0..count, if forward < count { forward } else { count / 2 })?;
        builder.add_rung(0..count, common)?;
        Some(builder.ladder)
    }

    /// Whether a rung is for all entrances, and so needs no block of its own.
    pub fn is_top(&self, rung: &Rung) -> bool {
        rung.runs.len() == self.runs.len()
    }

    /// The entrances that pass a rung.
    pub fn entrances(&self, rung: &Rung) -> Range<usize> {
        self.runs[rung.runs.start].start..self.runs[rung.runs.end - 1].end
    }
}

struct Builder<'a, 'f> {
    ladder: Ladder<'f>,
    entrances: &'a [Entrance<'f>],
    room: usize,
    sets: &'a mut SharedSets<'f, ValueId>,
    arena: &'f Arena,
}

impl Builder<'_, '_> {
    /// Adds the rungs below a node, and returns what dies on all its edges. The depth is logarithmic.
    fn build(&mut self, runs: Range<usize>, middle: usize) -> Option<SharedSet> {
        if runs.len() == 1 {
            return Some(self.entrances[self.ladder.runs[runs.start].start].dying);
        }
        let left = self.build(runs.start..middle, runs.start.midpoint(middle))?;
        let right = self.build(middle..runs.end, middle.midpoint(runs.end))?;
        let common = self.sets.intersection(left, right);
        for (dying, half) in [(left, runs.start..middle), (right, middle..runs.end)] {
            let own = self.sets.difference(dying, common);
            self.add_rung(half, own)?;
        }
        Some(common)
    }

    fn add_rung(&mut self, runs: Range<usize>, released: SharedSet) -> Option<()> {
        let mut steps = List::new_in(self.arena);
        if let [run] = &self.ladder.runs[runs.clone()] {
            steps.extend_from_slice(&self.entrances[run.start].retains);
        }
        Step::release_all(released, self.sets, &mut steps);
        self.ladder.size += steps.len();
        if !steps.is_empty() {
            self.ladder.rungs.push(Rung { runs, steps });
        }
        (self.ladder.size <= self.room).then_some(())
    }
}
