//! Deletes loops that have no effect and no used result, and that must end.
//!
//! The header comes to jump to the exit. The rest of the loop is then unreachable or unused.

use ssapasses_analysis::LoopId;
use ssapasses_ir::{Block, Flag, Instruction, Kind, Place, Relation, Remark, Value};
use ssapasses_tables::{Groups, Id, List, Table};

use super::Pruner;
use crate::cfg_editor::records;

/// The blocks whose innermost loop has each rank.
type Members<'f> = Groups<'f, LoopId, Block<'f>>;

impl<'f> Pruner<'_, 'f> {
    /// Later loops go first, as they may be the only users of earlier ones. Returns whether one
    /// without effects stays as it may not end.
    pub(super) fn delete_idle_loops(&mut self) -> bool {
        let (arena, loops) = (self.editor.function().arena(), &self.loops);
        if loops.count() == 0 {
            return false;
        }
        let slot = |(id, &block): (_, &Option<_>)| {
            Some((LoopId::new(loops.rank(loops.innermost(id)?) as usize), block?))
        };
        let members = List::from_iter_in(self.blocks.iter().filter_map(slot), arena);
        let members = Members::new(loops.count(), members.iter().copied(), arena);
        let (mut must_stay, mut may_be_endless) =
            (Table::filled(loops.count(), false, arena), false);
        for id in loops.ids() {
            let header = self.blocks[self.loops.header(id)].expect("it was reachable");
            let own = members.get(LoopId::new(self.loops.rank(id) as usize)).iter();
            let own = own.copied().filter(|block| !block.is_erased());
            must_stay[id] = must_stay[id] || own.clone().any(|block| self.has_effect(block));
            if !must_stay[id] && !header.is_erased() {
                let latches = self.latches(id, header);
                must_stay[id] = !self.must_end(id, header, &latches, own);
                may_be_endless |= must_stay[id];
                if must_stay[id] {
                    let words = "this loop has no effect, but stays as it may never end";
                    self.editor.function().emit(
                        &Remark::missed("MayNotEnd", header.terminator().location()).text(words),
                    );
                } else if !latches.is_empty() {
                    self.delete_if_unused(id, header, &members);
                }
            }
            if let Some(parent) = self.loops.parent(id) {
                must_stay[parent] |= must_stay[id];
            }
        }
        self.drain();
        may_be_endless
    }

    fn has_effect(&self, block: Block<'f>) -> bool {
        let matters = |it: Instruction| {
            it.has_side_effects() || it.as_call().is_some_and(|call| call.is_convergent())
        };
        !matches!(block.terminator().kind(), Kind::Branch | Kind::Switch)
            || self.editor.function().body_backwards(block).any(matters)
    }

    /// The blocks that still have an edge back to the header.
    fn latches(&self, id: LoopId, header: Block<'f>) -> Vec<Block<'f>> {
        let inside =
            self.cfg.predecessors(header.id()).filter(|&from| self.loops.contains(id, from));
        let added = self.new_latches.get(&header).into_iter().flatten().copied();
        let blocks = inside.filter_map(|from| self.blocks[from]).chain(added);
        blocks.filter(|from| from.successors().any(|to| to == header)).collect()
    }

    /// The loops within it are known to end.
    fn must_end(
        &self,
        id: LoopId,
        header: Block<'f>,
        latches: &[Block<'f>],
        mut own: impl Iterator<Item = Block<'f>>,
    ) -> bool {
        let symbol = self.editor.function().symbol();
        if [Flag::MustProgress, Flag::WillReturn]
            .iter()
            .any(|&flag| symbol.has_flag(Place::Whole, flag))
        {
            return true;
        }
        let closes_other_cycle = |from: Block| {
            let mut targets = from.successors().map(Block::id);
            targets.any(|to| {
                self.cfg.leads_back(from.id(), to) && !self.loops.is_back_edge(from.id(), to)
            })
        };
        // The hints on a latch of two loops are the inner one's.
        let is_promised = |latch: &Block<'f>| {
            latch.loop_metadata().is_some_and(|hints| hints.must_progress())
                && latch.successors().all(|to| {
                    to == header
                        || !self.loops.contains(id, to.id())
                        || !self.loops.is_back_edge(latch.id(), to.id())
                })
        };
        let only_latch = latches.first().filter(|_| latches.len() == 1);
        let mut on_every_round = [header].into_iter().chain(only_latch.copied());
        (self.loops.is_reducible() || !own.any(closes_other_cycle))
            && (latches.iter().all(is_promised)
                || on_every_round.any(|block| self.counts_to_an_end(id, header, block).is_some()))
    }

    /// Whether a block leaves the loop once a counter has reached a fixed value.
    fn counts_to_an_end(&self, id: LoopId, header: Block<'f>, block: Block<'f>) -> Option<()> {
        let test =
            block.branch_condition().filter(|_| block.terminator().kind() == Kind::Branch)?;
        let exit = block.successors().position(|to| !self.loops.contains(id, to.id()))?;
        let goes_on_while = if exit == 0 { test.relation().negated() } else { test.relation() };
        let test = test.as_instruction().filter(|_| goes_on_while != Relation::None)?;
        let (a, b) = (test.operand(0), test.operand(1));
        let counter = [(a, b), (b, a)].into_iter().find(|&(_, bound)| !self.is_in(id, bound))?.0;

        // The counter is a phi of the header, or that phi's next value.
        let phi =
            counter.as_phi().or_else(|| counter.as_instruction()?.operands().next()?.as_phi())?;
        let mut returning = phi.entries().filter(|(_, from)| self.loops.contains(id, from.id()));
        let next = returning.next()?.0.as_instruction().filter(|next| next.is_sum())?;
        let step = next.operand(1).as_unsigned().filter(|&step| step != 0)?;
        let is_counter = phi.block() == header
            && next.operand(0) == phi.result()
            && returning.all(|(value, _)| value == next.result())
            && [phi.result(), next.result()].contains(&counter);
        // An odd step meets every value, the bound too. One that overflows is branched on as `poison`.
        let meets_bound = step % 2 == 1 && goes_on_while != Relation::OrEqual;
        (is_counter && (meets_bound || next.cannot_wrap())).then_some(())
    }

    fn is_in(&self, id: LoopId, value: Value<'f>) -> bool {
        value.as_instruction().is_some_and(|it| self.loops.contains(id, it.block().id()))
    }

    fn delete_if_unused(&mut self, id: LoopId, header: Block<'f>, members: &Members<'f>) {
        let function = self.editor.function();
        let blocks = self.loops.ranks(id).flat_map(|rank| members.get(LoopId::new(rank as usize)));
        let blocks = blocks.copied().filter(|block| !block.is_erased());
        let users = blocks
            .clone()
            .flat_map(|block| function.instructions(block))
            .flat_map(|it| function.users(it));
        if !{ users }.all(|user| self.is_in(id, user.result())) {
            return;
        }
        let blocks = Vec::from_iter(blocks);
        let edges = blocks.iter().flat_map(|&from| from.successors().map(move |to| (from, to)));
        let exits = Vec::from_iter(edges.filter(|(_, to)| !self.loops.contains(id, to.id())));
        let Some(&(exiting, exit)) = exits.first() else { return };
        let mut values =
            |from| Vec::from_iter(exit.phis().map(|phi| self.editor.incoming(phi, from)));
        let results = values(exiting);
        if !exits.iter().all(|&(from, to)| to == exit && values(from) == results) {
            return;
        }

        records::leave_assignments_behind(self.editor.function_mut(), &blocks, exit);
        let (old, mut results) =
            (header.successor(0).expect("it is in a loop"), results.into_iter());
        let mut dead = List::new_in(self.editor.function().arena());
        if !self.loops.is_back_edge(header.id(), exit.id()) {
            self.ways_in[exit.id()] += 1;
        } else if exits.iter().all(|&(from, _)| from != header) {
            self.new_latches.entry(exit).or_default().push(header);
        }
        self.lose_edge(header, old, &mut dead);
        self.editor.redirect_edge(header, 0, exit, |_| results.next().expect("each phi has one"));
        self.keep_only(header, 0, dead);
        let rest = blocks.into_iter().filter(|&block| block != header && !block.is_erased());
        self.delete_uncounted(&Vec::from_iter(rest));
        self.tally.loops += 1;
        self.drain_but_for_wide_phis();
    }
}
