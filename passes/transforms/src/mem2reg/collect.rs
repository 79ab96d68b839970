//! Finds each round's slots.
//!
//! The first round chains the sweep's instructions by alloca, in one pass in layout order. A later
//! one looks only at the allocas that the round before took a use from, and follows their use lists.

use std::mem;

use ssapasses_ir::{Alloca, Function, Instruction, IntrinsicKind, Kind, Value};
use ssapasses_tables::{Arena, List, Table};

use super::Mem2Reg;
use super::alloca_index::{AllocaId, AllocaIndex};
use super::large_block_info::{LargeBlockInfo, Position};
use super::legality;
use super::rewriter::Rewriter;
use super::slot::{Chains, Slot};

/// What the sweep shows of one alloca.
#[derive(Clone, Copy, Default)]
struct Summary {
    chains: Chains,
    /// Whether one of its accesses rules promotion out.
    is_blocked: bool,
}

pub struct Collector<'a, 'f> {
    pass: Mem2Reg,
    info: &'a LargeBlockInfo<'f>,
    allocas: AllocaIndex<'f>,
    /// The allocas that may be slots once this round is over.
    candidates: List<'f, AllocaId>,
}

impl<'a, 'f> Collector<'a, 'f> {
    pub fn new(pass: Mem2Reg, info: &'a LargeBlockInfo<'f>, arena: &'f Arena) -> Self {
        Self { pass, info, allocas: AllocaIndex::new(info, arena), candidates: List::new_in(arena) }
    }

    /// The first round's slots, in layout order.
    pub fn first_round(&mut self, rewriter: &mut Rewriter<'_, 'f>) -> List<'f, Slot<'f>> {
        let (info, arena) = (self.info, rewriter.arena());
        let mut summaries: Table<AllocaId, _> =
            Table::filled(self.allocas.len(), Summary::default(), arena);
        let Some(first) = info.instructions().values().first() else { return List::new_in(arena) };
        let with_metadata =
            arena.alloc_slice_fill_copy(info.instructions().len(), first.instruction);
        let mut count = 0;
        // Which way an instruction goes is a toss-up, so this loop gets by without branching on it.
        for (position, memory) in info.instructions().iter() {
            let summary = &mut summaries[self.allocas.id(memory.alloca)];
            summary.chains.push(position, memory.kind, info);
            summary.is_blocked |= !memory.is_plain;
            with_metadata[count] = memory.instruction;
            count += usize::from(memory.has_metadata & memory.is_plain);
        }
        rewriter.may_meet_noundef = Instruction::any_is_noundef(&with_metadata[..count]);

        let mut slots = List::with_capacity_in(self.allocas.len(), arena);
        for (id, summary) in summaries.iter() {
            let Some((alloca, position)) = self.allocas.get(id) else { continue };
            if summary.is_blocked || !self.is_in_scope(position, rewriter) {
                continue;
            }
            let has_hints =
                !rewriter.function().has_use_count(*alloca, summary.chains.len() as u32);
            if !has_hints || legality::is_slot(rewriter.function(), alloca) {
                slots.push(
                    self.adopt(Slot::new(alloca, position, summary.chains, has_hints), rewriter),
                );
            }
        }
        for slot in &slots {
            if info[slot.position].is_named {
                slot.alloca.prefetch_name();
            }
            if slot.alloca.may_have_records() {
                slot.alloca.prefetch_records();
            }
        }
        slots
    }

    /// The next round's slots, in layout order.
    pub fn next_round(&mut self, rewriter: &mut Rewriter<'_, 'f>) -> List<'f, Slot<'f>> {
        let (info, arena) = (self.info, rewriter.arena());
        let mut candidates = mem::replace(&mut self.candidates, List::new_in(arena));
        candidates.sort_unstable();
        candidates.dedup();

        let mut slots = List::new_in(arena);
        for id in candidates {
            let Some((alloca, position)) = self.allocas.get(id) else { continue };
            let function = rewriter.function();
            let is_present = !alloca.is_erased() && self.is_in_scope(position, rewriter);
            if !is_present || !legality::is_slot(function, alloca) {
                continue;
            }
            let users = function.users(*alloca).map(|user| info.position(user.result()));
            let mut users = List::from_iter_in(users, arena);
            users.sort_unstable();
            users.dedup();
            let mut chains = Chains::default();
            users.iter().flatten().for_each(|&at| chains.push(at, info[at].kind, info));
            rewriter.may_meet_noundef = true;
            slots.push(
                self.adopt(Slot::new(alloca, position, chains, users.contains(&None)), rewriter),
            );
        }
        slots
    }

    fn is_in_scope(&self, alloca: Position, rewriter: &Rewriter) -> bool {
        self.pass.hoist || self.info[alloca].block() == rewriter.entry()
    }

    /// Notes what a slot's stores store, and where its value ends.
    #[inline(always)]
    fn adopt(&mut self, slot: Slot<'f>, rewriter: &mut Rewriter<'_, 'f>) -> Slot<'f> {
        let (info, position) = (self.info, slot.position);
        for store in slot.stores(info) {
            let value = info[store].instruction.operand(0);
            let kind = value.kind();
            let load = if kind == Kind::Load { info.operand_position(value, store) } else { None };
            rewriter.defs.set_stored(store, value, load);
            self.note_lost_use(value, kind);
        }
        if slot.has_hints {
            self.note_fake_uses(slot.alloca, rewriter.function());
        }

        let is_hoisted = info[position].block() != rewriter.entry();
        if !(is_hoisted || self.pass.lifetimes) {
            return slot;
        }
        let markers = slot.markers(info).filter(|_| self.pass.lifetimes);
        let resets =
            List::from_iter_in(markers.chain(is_hoisted.then_some(position)), rewriter.arena());
        Slot { resets: resets.into_bump_slice(), ..slot }
    }

    /// An `llvm.fake.use` goes whole, with its other operands.
    #[cold]
    fn note_fake_uses(&mut self, alloca: Alloca<'f>, function: &Function<'f>) {
        let users = function.users(*alloca);
        for call in users.filter(|user| user.intrinsic() == IntrinsicKind::FakeUse) {
            call.operands().for_each(|operand| self.note_lost_use(operand, operand.kind()));
        }
    }

    /// The use of `value` that is about to go may be all that keeps an alloca from being a slot.
    #[inline]
    fn note_lost_use(&mut self, value: Value<'f>, kind: Kind) {
        let address = match kind {
            Kind::Alloca => Some(value),
            Kind::BitCast | Kind::AddrSpaceCast | Kind::Gep => {
                value.as_instruction().map(|cast| cast.operand(0))
            }
            _ => return,
        };
        self.candidates
            .extend(address.and_then(Value::as_alloca).map(|alloca| self.allocas.id(Some(alloca))));
    }
}
