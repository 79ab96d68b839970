//! Calls that return twice, such as `setjmp`.
//!
//! Any code after such a call may jump back to it, along an edge that the CFG lacks.

use ssapasses_ir::{BlockId, Call};
use ssapasses_tables::{Id, List, Table};

use crate::{Liveness, Numbering, ValueId};

/// What the second returns of one function need.
pub struct SecondReturns<'f> {
    /// In each block, the first instruction that may run after a first return.
    starts: Table<'f, BlockId, Option<ValueId>>,
    live: List<'f, ValueId>,
}

impl<'f> SecondReturns<'f> {
    /// `None` unless one of `calls` is reachable and returns twice.
    pub fn new(
        numbering: &Numbering<'f>,
        liveness: &mut Liveness<'_, 'f>,
        calls: &[Call<'f>],
    ) -> Option<Self> {
        let arena = numbering.arena;
        let twice = calls.iter().filter(|call| call.returns_twice());
        let twice =
            twice.filter_map(|call| Some((call.block().id(), numbering.id(call.result())?)));
        let twice = List::from_iter_in(twice, arena);
        twice.first()?;

        let mut starts = Table::filled(numbering.cfg.limit(), None, arena);
        let mut is_live = Table::filled(numbering.count(), false, arena);
        let (successors, mut pending) = (numbering.cfg.successors(arena), List::new_in(arena));
        for in_block in twice.chunk_by(|(a, _), (b, _)| a == b) {
            let (block, first) = in_block[0];
            let points = List::from_iter_in(in_block.iter().map(|&(_, point)| point), arena);
            liveness.for_each_live_after(block, &points, |_, live| {
                live.members().iter().for_each(|&id| is_live[id] = true);
            });
            starts[block] = Some(ValueId::new(first.index() + 1));
            pending.extend(successors.get(block));
        }
        while let Some(block) = pending.pop() {
            if starts[block].replace(numbering.first_in(block)).is_none() {
                pending.extend(successors.get(block));
            }
        }
        let live = is_live.iter().filter_map(|(id, &is_live)| is_live.then_some(id));
        let mut live = List::from_iter_in(live, arena);
        numbering.sort_by_layout(&mut live);
        Some(Self { starts, live })
    }

    /// Whether an instruction of a block may run after a first return.
    pub fn may_follow(&self, block: BlockId, instruction: ValueId) -> bool {
        self.starts[block].is_some_and(|start| start <= instruction)
    }

    /// The values that are live after any of the calls, in layout order.
    pub fn live(&self) -> &[ValueId] {
        &self.live
    }
}
