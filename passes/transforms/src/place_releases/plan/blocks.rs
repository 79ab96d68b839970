//! The steps within blocks, found by walking each from its end with the live holders.

use ssapasses_analysis::ValueId;
use ssapasses_ir::{Call, Flag, IntrinsicKind, Kind, Place};
use ssapasses_tables::{Id, List, SharedSet};

use super::{Planner, Step, Supply};
use crate::place_releases::holders::Merge;
use crate::place_releases::ladder::Entrance;
use crate::place_releases::marks;
use crate::place_releases::problem::Problem;

/// The steps around one instruction.
struct Around<'f> {
    before: List<'f, Step>,
    after: List<'f, Step>,
}

impl<'f> Planner<'_, 'f> {
    pub(super) fn plan_blocks(&mut self) -> Result<(), Problem<'f>> {
        let (numbering, arena) = (self.numbering, self.function.arena());
        let mut around = Around { before: List::new_in(arena), after: List::new_in(arena) };
        let mut live = SharedSet::default();
        for block in numbering.blocks().rev() {
            live = self.liveness.at_end(block.id());
            let planned = self.plan.steps.len();
            let instructions = numbering.instructions(block.id()).rev();
            for id in instructions.take_while(|&id| numbering.kind(id) != Kind::Phi) {
                live = match self.holders.merges[id] {
                    Merge::Plain => self.plan_instruction(id, live, &mut around)?,
                    Merge::Owning => self.plan_select(id, live, &mut around),
                    Merge::Passive => live,
                };
                let next = ValueId::new(id.index() + 1);
                self.plan.steps.extend(around.after.drain(..).rev().map(|step| (next, step)));
                let call = numbering.instruction(id).as_call();
                if self.plan.steps.len() != planned && call.is_some_and(Call::must_precede_return) {
                    let words = "a reference has to be counted after a call that must come last";
                    return Err(Problem::new(words, numbering.value(id)));
                }
                self.plan.steps.extend(around.before.drain(..).rev().map(|step| (id, step)));
            }
        }
        let start = numbering.first_in(self.function.entry().id());
        let arguments = self.holders.roles.origins.iter().take_while(|&&origin| origin < start);
        let unused = arguments.filter(|&&argument| !self.liveness.sets().contains(live, argument));
        self.plan.steps.extend(unused.map(|&argument| (start, Step::Release(argument))));

        self.plan.steps.reverse();
        self.plan.throwing.reverse();
        self.unwinding.reverse();
        Ok(())
    }

    /// Given what is `live` after an instruction, returns what is live before it.
    fn plan_instruction(
        &mut self,
        id: ValueId,
        live: SharedSet,
        around: &mut Around<'f>,
    ) -> Result<SharedSet, Problem<'f>> {
        let instruction = self.numbering.instruction(id);
        let (call, ends_block) = (instruction.as_call(), instruction.ends_block());
        let is_returned = instruction.kind() == Kind::Return && marks::returns_owned(self.function);
        let is_taken = |index| is_returned || call.is_some_and(|call| marks::takes(call, index));

        // A branch only looks at its operands, so they can be released ahead of it.
        let mut kept = self.liveness.sets().with(live, id, false);
        if call.is_some() || !ends_block {
            for index in (0..instruction.operand_count()).filter(|&index| !is_taken(index)) {
                if let Supply::Holder(holder) = self.supply_behind(instruction.operand(index)) {
                    kept = self.liveness.sets().with(kept, holder, true);
                }
            }
        }
        let needed = self.with_operands(kept, id);
        let mut spare = self.liveness.sets().difference(needed, kept);
        for index in (0..instruction.operand_count()).filter(|&index| is_taken(index)) {
            self.hand_over(
                self.supply_of(instruction.operand(index)),
                &mut spare,
                &mut around.before,
            );
        }
        let sets = self.liveness.sets();
        Step::release_all(spare, sets, &mut around.before);

        let held = sets.with(kept, id, self.holders.of[id] == Some(id));
        if ends_block {
            self.held_at_end[instruction.block().id()] = held;
        } else {
            Step::release_all(sets.difference(held, live), sets, &mut around.after);
        }
        if let Some(call) = call.filter(|_| !kept.is_empty()) {
            self.hold_across(id, call, kept)?;
        }
        Ok(needed)
    }

    fn with_operands(&mut self, holders: SharedSet, user: ValueId) -> SharedSet {
        let (sets, operands) = (self.liveness.sets(), self.numbering.operands(user).iter());
        operands.fold(holders, |holders, &holder| sets.with(holders, holder, true))
    }

    fn hold_across(
        &mut self,
        id: ValueId,
        call: Call<'f>,
        held: SharedSet,
    ) -> Result<(), Problem<'f>> {
        if call.returns_twice() || call.intrinsic() == IntrinsicKind::CoroutineSuspend {
            let words = "a reference is held across a call after which the function goes on twice";
            return Err(Problem::new(words, call.result()));
        }
        if call.may_throw()
            && !call.ends_block()
            && !self.function.symbol().has_flag(Place::Whole, Flag::NoUnwind)
        {
            let retains = List::new_in(self.function.arena());
            self.plan.throwing.push(id);
            self.unwinding.push(Entrance { retains, dying: held, is_back_edge: false });
        }
        Ok(())
    }

    /// If both inputs can move, the one that is not picked is released. Else the result is retained.
    fn plan_select(&mut self, id: ValueId, live: SharedSet, around: &mut Around<'f>) -> SharedSet {
        let kept = self.liveness.sets().with(live, id, false);
        let needed = self.with_operands(kept, id);
        let dying = self.liveness.sets().difference(needed, kept);
        let mut spare = dying;
        for input in self.numbering.instruction(id).operands().skip(1) {
            self.hand_over(self.supply_for(id, input), &mut spare, &mut around.after);
        }
        if around.after.drain(..).count() == 0 {
            around.after.push(Step::ReleaseUnpicked(id));
        } else {
            around.after.push(Step::Retain(id));
            spare = dying;
        }
        Step::release_all(spare, self.liveness.sets(), &mut around.after);
        needed
    }
}
