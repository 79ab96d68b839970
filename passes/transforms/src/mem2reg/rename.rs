//! Renaming: finds the value of each load and phi entry of the slots that no fast path settled.
//!
//! It follows the [depth-first walk](ssapasses_analysis::Cfg) of the CFG with a stack of definitions
//! for each slot. As every merge of live values has a phi by now, any one path to a load gives its
//! value, and the walk's will do. Only the steps at which something happens are replayed.

use std::ops::Range;
use std::{iter, mem};

use ssapasses_analysis::{Cfg, StepId};
use ssapasses_ir::{BlockId, Location, MemoryKind};
use ssapasses_tables::{Arena, Id, List, OrderedSet, Table, define_id};

use super::debug_records::Coverage;
use super::defs::Def;
use super::large_block_info::Position;
use super::load_metadata::replace_load;
use super::phi_insertion::PhiInserter;
use super::rewriter::{Entry, PhiId, Rewriter};
use super::slot::{Slot, SlotId};
use super::timeline::Timeline;

define_id!(DefinitionId);

/// A slot's value from some point of the walk on.
#[derive(Clone, Copy)]
struct Definition<'f> {
    value: Def,
    /// Where the latest store on the walk's path is in the source. Phis take their `!dbg` from it.
    location: Option<Location<'f>>,
    /// The step by which the walk has backed out of the defining block.
    expires: StepId,
    shadows: Option<DefinitionId>,
}

/// The steps of the walk at which something happens. It serves all rounds of a function, and is
/// empty between them.
pub struct Schedule<'f> {
    steps: OrderedSet<'f, StepId>,
    /// Each block's stretch of the timeline.
    stretches: Table<'f, BlockId, Range<u32>>,
}

impl<'f> Schedule<'f> {
    pub fn new(cfg: &Cfg, arena: &'f Arena) -> Self {
        let stretches = Table::filled(cfg.limit(), 0..0, arena);
        Self { steps: OrderedSet::new(cfg.steps().len(), arena), stretches }
    }

    fn fill(&mut self, timeline: Timeline, cfg: &Cfg, rewriter: &Rewriter) {
        for (index, access) in (0..).zip(timeline.accesses) {
            if let Some(visit) = cfg.visit(access.block) {
                let stretch = &mut self.stretches[access.block];
                *stretch = index - (stretch.end - stretch.start)..index + 1;
                self.steps.insert(visit.arrival);
            }
        }
        for phi in rewriter.phis().values().iter().filter(|phi| phi.below.is_none()) {
            cfg.steps_into(phi.block).for_each(|step| self.steps.insert(step));
        }
    }
}

struct Renamer<'r, 'a, 'f> {
    slots: &'r Table<'f, SlotId, &'f Slot<'f>>,
    inserter: &'r PhiInserter<'f>,
    rewriter: &'r mut Rewriter<'a, 'f>,
    definitions: Table<'f, DefinitionId, Definition<'f>>,
    latest: Table<'f, SlotId, Option<DefinitionId>>,
    /// The phis in the order in which the walk reached them.
    reached: List<'f, PhiId>,
}

/// Removes the slots and their reachable accesses, and fills in their phis. Returns the phis, each
/// after all that dominate its block.
pub fn rename<'f>(
    slots: &Table<'f, SlotId, &'f Slot<'f>>,
    timeline: Timeline<'f>,
    inserter: &PhiInserter<'f>,
    schedule: &mut Schedule<'f>,
    rewriter: &mut Rewriter<'_, 'f>,
) -> List<'f, PhiId> {
    let (arena, cfg, phi_count) = (rewriter.arena(), inserter.cfg(), rewriter.phis().len());
    schedule.fill(timeline, cfg, rewriter);
    let mut renamer = Renamer {
        definitions: Table::with_capacity(phi_count + timeline.positions.len() / 2, arena),
        latest: Table::filled(slots.len(), None, arena),
        reached: List::with_capacity_in(phi_count, arena),
        slots,
        inserter,
        rewriter,
    };
    schedule.steps.drain_ascending(|step| {
        renamer.enter(step);
        // A block's first step is its arrival, which uses its stretch up.
        for index in mem::take(&mut schedule.stretches[cfg.steps()[step].to]) {
            let slot = SlotId::new(timeline.accesses[index as usize].variable as usize);
            renamer.replay(step, slot, timeline.positions[index as usize]);
        }
    });
    for slot in slots.values() {
        renamer.remove(slot);
    }
    renamer.reached
}

impl<'f> Renamer<'_, '_, 'f> {
    /// Gives each phi of the step's target its entry. On the first arrival the phis also become
    /// their slots' values.
    fn enter(&mut self, id: StepId) {
        let step = self.inserter.cfg().steps()[id];
        let mut next = self.inserter.top_phi(step.to);
        while let Some(phi) = next {
            let new = &self.rewriter.phis()[phi];
            let (slot, def, is_first_arrival) = (new.slot, new.def, new.entries().is_empty());
            next = new.below;

            let (value, location) = self.current(slot, id);
            let from = self.inserter.block(step.from);
            self.rewriter.add_entry(phi, Entry { value, from, edges: step.edges }, location);
            if is_first_arrival {
                self.define(slot, id, def, location);
                self.slots[slot].variables.describe_phi(self.rewriter, phi);
                self.reached.push(phi);
            }
        }
    }

    fn replay(&mut self, now: StepId, slot: SlotId, position: Position) {
        match self.rewriter.info()[position].kind {
            MemoryKind::Load if self.rewriter.defs.is_replaced(Def::at(position)) => {}
            MemoryKind::Load => {
                let (value, _) = self.current(slot, now);
                replace_load(self.rewriter, position, value);
            }
            MemoryKind::Store => {
                let location = self.rewriter.info().location(position);
                self.define(slot, now, Def::at(position), location);
                self.slots[slot].variables.describe_store(
                    self.rewriter,
                    position,
                    Coverage::OneOfMany,
                );
                self.rewriter.remove(position);
            }
            MemoryKind::LifetimeMarker | MemoryKind::Alloca => {
                let undefined = self.rewriter.undefined(self.slots[slot].alloca);
                self.define(slot, now, undefined, None);
            }
        }
    }

    /// Pops the definitions of `slot` that the walk has backed out of, and returns the top one.
    #[inline]
    fn visible(&mut self, slot: SlotId, now: StepId) -> Option<DefinitionId> {
        let mut stack = iter::successors(self.latest[slot], |&id| self.definitions[id].shadows);
        self.latest[slot] = stack.find(|&id| now < self.definitions[id].expires);
        self.latest[slot]
    }

    #[inline]
    fn current(&mut self, slot: SlotId, now: StepId) -> (Def, Option<Location<'f>>) {
        match self.visible(slot, now) {
            Some(id) => (self.definitions[id].value, self.definitions[id].location),
            None => (self.rewriter.undefined(self.slots[slot].alloca), None),
        }
    }

    /// Gives `slot` a value in the block that the walk first reaches `now`.
    #[inline]
    fn define(&mut self, slot: SlotId, now: StepId, value: Def, location: Option<Location<'f>>) {
        let cfg = self.inserter.cfg();
        let expires = cfg.visit(cfg.steps()[now].to).expect("the walk is in the block").end;
        let shadows = self.latest[slot];
        self.latest[slot] =
            Some(self.definitions.push(Definition { value, location, expires, shadows }));
    }

    /// Accesses in unreachable blocks outlive their slot, with `poison` for an address.
    fn remove(&mut self, slot: &Slot<'f>) {
        let (cfg, info) = (self.inserter.cfg(), self.rewriter.info());
        let is_dead = |access: Position| cfg.visit(info[access].block()).is_none();
        if cfg.has_gaps() && slot.loads(info).chain(slot.stores(info)).any(is_dead) {
            self.rewriter.function_mut().replace_all_uses(*slot.alloca, slot.alloca.ty().poison());
        }
        slot.remove(self.rewriter);
    }
}
