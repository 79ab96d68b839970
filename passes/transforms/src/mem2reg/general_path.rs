//! Takes the slots that no fast path settles through phi insertion, renaming and folding.

use std::iter;

use ssapasses_tables::{List, Table};

use super::phi_insertion::PhiInserter;
use super::rename::{Schedule, rename};
use super::rewriter::Rewriter;
use super::slot::{Slot, SlotId};
use super::timeline::{Merger, Timeline};
use super::{fast_paths, fold};

pub struct GeneralPath<'f> {
    merger: Merger<'f>,
    inserter: PhiInserter<'f>,
    schedule: Schedule<'f>,
    /// This round's slots, numbered as in `timeline` while there is one. A place is empty until its
    /// slot's turn comes.
    slots: Table<'f, SlotId, Option<&'f Slot<'f>>>,
    timeline: Option<Timeline<'f>>,
}

impl<'f> GeneralPath<'f> {
    pub fn new(rewriter: &Rewriter<'_, 'f>) -> Self {
        let (arena, inserter) = (rewriter.arena(), PhiInserter::new(rewriter.function()));
        Self {
            merger: Merger::new(rewriter.info(), arena),
            schedule: Schedule::new(inserter.cfg(), arena),
            inserter,
            slots: Table::new(arena),
            timeline: None,
        }
    }

    /// Gives `slot` its phis. `waiting` are the round's slots whose turn is still to come.
    pub fn add(
        &mut self,
        slot: &'f mut Slot<'f>,
        waiting: &mut [Slot<'f>],
        rewriter: &mut Rewriter<'_, 'f>,
    ) {
        if slot.placement.is_none() {
            // Placement is cheaper for many slots at once, so the first takes along all that are
            // sure to follow it. Those that a fast path has failed on are rare, and come alone.
            let is_first = self.slots.is_empty();
            let others = if is_first { waiting } else { &mut [] }.iter_mut();
            let others = others.filter(|other| !fast_paths::may_settle(other, rewriter.info()));
            let mut batch = List::with_capacity_in(16, rewriter.arena());
            batch.extend(iter::once(&mut *slot).chain(others));

            let timeline = self.merger.merge(batch.iter().map(|slot| &**slot), rewriter.info());
            self.timeline = is_first.then_some(timeline);
            let placed = self.inserter.place(batch.len(), timeline, rewriter);
            self.slots.reserve(batch.len());
            for (slot, blocks) in batch.into_iter().zip(placed) {
                slot.placement = Some((self.slots.push(None), blocks));
            }
        }
        let (id, blocks) = slot.placement.expect("the slot was placed");
        self.inserter.insert(id, slot, blocks, rewriter);
        self.slots[id] = Some(slot);
    }

    /// Promotes the round's slots, applies all pending edits, and returns how many phis stay.
    pub fn finish_round(&mut self, rewriter: &mut Rewriter<'_, 'f>) -> usize {
        if !self.slots.is_empty() {
            let slots =
                self.slots.values().iter().map(|slot| slot.expect("each slot has had its turn"));
            let slots: Table<SlotId, _> = List::from_iter_in(slots, rewriter.arena()).into();
            self.slots.clear();
            let merge_anew = || self.merger.merge(slots.values().iter().copied(), rewriter.info());
            let timeline = self.timeline.take().unwrap_or_else(merge_anew);

            let phis = rename(&slots, timeline, &self.inserter, &mut self.schedule, rewriter);
            fold::fold_phis(&phis, self.inserter.cfg(), rewriter);
        }
        rewriter.flush();
        self.inserter.finish_round(rewriter)
    }
}
