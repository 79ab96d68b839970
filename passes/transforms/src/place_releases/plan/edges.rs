//! The steps on edges: those that the function has, and those that exceptions will take.

use std::mem;

use ssapasses_analysis::{Edge, edges_by_target};
use ssapasses_ir::{Block, BlockId, IntrinsicKind, Personality, Type, Value};
use ssapasses_tables::{List, Table};

use super::{Arrival, Planner};
use crate::place_releases::holders::Merge;
use crate::place_releases::ladder::{Entrance, Ladder};
use crate::place_releases::problem::Problem;

/// Each of n exits may have to release n objects. So many steps may lie on edges, and so many more
/// for each instruction.
const MOST_STEPS: (usize, usize) = (1_000_000, 16);

impl<'f> Planner<'_, 'f> {
    pub(super) fn plan_edges(&mut self) -> Result<(), Problem<'f>> {
        let (function, numbering, arena) = (self.function, self.numbering, self.function.arena());
        let unreachable = function.blocks().filter(|block| !numbering.is_reachable(block.id()));
        let edges_into = edges_by_target(function, numbering.blocks().chain(unreachable));
        let mut places = Table::filled(function.block_id_limit(), 0, arena);
        let mut entrances = List::new_in(arena);
        for block in numbering.blocks().skip(1) {
            let all = edges_into.get(block.id());
            let (reachable, unreachable_edges) =
                all.split_at(all.partition_point(|(from, _)| numbering.is_reachable(from.id())));
            let by_source = || reachable.chunk_by(|a, b| a.0 == b.0);
            entrances.clear();
            for (place, edges) in by_source().enumerate() {
                places[edges[0].0.id()] = place;
                entrances.push(self.entrance(edges[0], block));
            }
            self.feed_phis(block, &places, &mut entrances);
            if entrances.iter().all(|it| it.dying.is_empty() && it.retains.is_empty()) {
                continue;
            }
            let ladder = self.ladder(&entrances, reachable[0].0.terminator().result())?;
            let edges = List::from_iter_in(by_source(), arena);
            let arrival = Arrival { block, edges, unreachable_edges, ladder };
            check_splits(&arrival)?;
            self.plan.arrivals.push(arrival);
        }
        Ok(())
    }

    fn entrance(&mut self, (from, _): Edge<'f>, to: Block<'f>) -> Entrance<'f> {
        let (mut held, needed) = (self.held_at_end[from.id()], self.liveness.at_top(to.id()));
        let sets = self.liveness.sets();
        if to.is_exception_pad() {
            let invoke = self.numbering.instructions(from.id()).next_back();
            held = sets.with(held, invoke.expect("a block has a terminator"), false);
            if !held.is_empty() && self.plan.stops.last() != Some(&to) {
                self.plan.stops.push(to);
            }
        }
        Entrance {
            retains: List::new_in(self.function.arena()),
            dying: sets.difference(held, needed),
            is_back_edge: self.numbering.first_in(from.id()) >= self.numbering.first_in(to.id()),
        }
    }

    /// `places` has the index of each predecessor's entrance.
    fn feed_phis(
        &mut self,
        block: Block<'f>,
        places: &Table<BlockId, usize>,
        entrances: &mut [Entrance<'f>],
    ) {
        let (numbering, holders) = (self.numbering, self.holders);
        let phis = numbering.instructions(block.id()).zip(block.phis());
        for (id, phi) in phis.filter(|&(id, _)| holders.merges[id] == Merge::Owning) {
            // Parallel edges have an entry each, but share their entrance.
            let is_fed = self.function.arena().alloc_slice_fill_copy(entrances.len(), false);
            for (input, from) in phi.entries().filter(|(_, from)| numbering.is_reachable(from.id()))
            {
                if !mem::replace(&mut is_fed[places[from.id()]], true) {
                    let Entrance { dying, retains, .. } = &mut entrances[places[from.id()]];
                    self.hand_over(self.supply_for(id, input), dying, retains);
                }
            }
        }
    }

    pub(super) fn plan_cleanup(&mut self) -> Result<(), Problem<'f>> {
        let calls = self.plan.throwing.iter().map(|&id| self.numbering.instruction(id));
        let Some(first) = calls.clone().next() else { return Ok(()) };
        match self.function.personality() {
            Personality::None => return Ok(()),
            Personality::LandingPads
                if !self.function.exception_type().is_some_and(Type::is_token) => {}
            _ => {
                let words =
                    "a call needs a cleanup, and only landing pads are supported, without tokens";
                return Err(Problem::new(words, first.result()));
            }
        }
        if let Some(call) = { calls }.find(|call| call.intrinsic() != IntrinsicKind::None) {
            let words =
                "an intrinsic may throw while references are held; invoke it, or mark it nounwind";
            return Err(Problem::new(words, call.result()));
        }
        let entrances = mem::replace(&mut self.unwinding, List::new_in(self.function.arena()));
        self.plan.cleanup = Some(self.ladder(&entrances, first.result())?);
        Ok(())
    }

    fn ladder(
        &mut self,
        entrances: &[Entrance<'f>],
        near: Value<'f>,
    ) -> Result<Ladder<'f>, Problem<'f>> {
        let limit = MOST_STEPS.0 + MOST_STEPS.1 * self.numbering.count();
        let room = limit - self.steps_on_edges;
        let Some(ladder) =
            Ladder::new(entrances, room, self.liveness.sets(), self.function.arena())
        else {
            let words =
                format!("the edges need more than {limit} releases; let exits share a block");
            return Err(Problem::new(words, near));
        };
        self.steps_on_edges += ladder.size;
        Ok(ladder)
    }
}

fn check_splits<'f>(Arrival { block, ladder, edges, .. }: &Arrival<'f>) -> Result<(), Problem<'f>> {
    let apart = ladder.rungs.iter().filter(|rung| !ladder.is_top(rung));
    let mut sources = apart.flat_map(|rung| &edges[ladder.entrances(rung)]).map(|edges| edges[0].0);
    let is_whole = block.is_exception_pad() && !block.is_splittable_pad();
    match sources.find(|from| is_whole || from.ends_in_indirect_branch()) {
        Some(from) => {
            let words = "a reference has to be counted on an edge that cannot be split";
            Err(Problem::new(words, from.terminator().result()))
        }
        None => Ok(()),
    }
}
