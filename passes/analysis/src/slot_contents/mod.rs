//! Which stack slots hold something that is still needed, at chosen points of a function.
//!
//! A slot's contents are needed at a point if
//!
//! - something may have been written before it, and may be read after it; or
//! - the slot is within its lifetime, and its address may have escaped; or
//! - the point is a call that is handed its address.
//!
//! Each half of the first two is a flow of facts along the CFG, in [shared sets](SharedSets).
//!
//! An alloca in a loop makes a new object each time. If the second rule still holds of the last one,
//! the objects *pile up*. Their number is then unknown, and no marker ends the lifetime of them all.

mod events;

use std::collections::BTreeSet;
use std::ops::Range;
use std::{array, mem};

use ssapasses_ir::Function;
use ssapasses_tables::{Groups, Id, SharedSet, SharedSets, Table, define_id};

use self::events::{Action, Event, Events, SlotId};
use crate::{Numbering, ValueId};

define_id!(Rank);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fact {
    Written,
    /// The only one that flows backwards.
    ReadLater,
    InLifetime,
    Escaped,
}

impl Fact {
    const COUNT: usize = 4;

    /// Whether the fact holds beyond an action, or `None` if that does not bear on it.
    fn beyond(self, action: Action, has_lifetime_start: bool) -> Option<bool> {
        use Action::*;
        match (self, action) {
            (Self::Written, Arrive | WritePart | WriteWhole | Lend | Escape) => Some(true),
            (Self::Written, Allocate | LifetimeStart | LifetimeEnd) => Some(false),
            (Self::ReadLater, Read | Lend | Escape) => Some(true),
            (Self::ReadLater, Allocate | LifetimeStart | LifetimeEnd | WriteWhole) => Some(false),
            (Self::InLifetime, Arrive | LifetimeStart) => Some(true),
            (Self::InLifetime, Allocate) => Some(!has_lifetime_start),
            (Self::InLifetime, LifetimeEnd) => Some(false),
            // A slot keeps its address from one lifetime to the next.
            (Self::Escaped, Escape) => Some(true),
            _ => None,
        }
    }
}

/// The answers for one function. A *slot* is an alloca or a `byval` argument.
pub struct SlotContents<'a, 'f> {
    numbering: &'a Numbering<'f>,
    points: &'a [ValueId],
    events: Events<'f>,
    sets: SharedSets<'f, SlotId>,
    /// For each point, the slots for which each [`Fact`] holds.
    facts: &'f mut [[SharedSet; Fact::COUNT]],
    /// The slots that pile up.
    piles: SharedSet,
}

impl<'a, 'f> SlotContents<'a, 'f> {
    /// Solves a function for the moments just after some instructions. `points` must ascend.
    pub fn new(
        function: &Function<'f>,
        numbering: &'a Numbering<'f>,
        points: &'a [ValueId],
    ) -> Self {
        let (arena, events) = (function.arena(), Events::new(function, numbering, points));
        let sets = SharedSets::new(events.slots.len(), arena);
        let facts = arena.alloc_slice_fill_default(points.len());
        let mut contents =
            Self { numbering, points, events, sets, facts, piles: SharedSet::default() };
        if !contents.events.slots.is_empty() {
            let [_, in_lifetime, escaped] =
                contents.solve([Fact::Written, Fact::InLifetime, Fact::Escaped]);
            let mut piles = Vec::new();
            contents.sets.for_each_common(in_lifetime, escaped, |slot| piles.push(slot));
            for slot in piles {
                contents.piles = contents.sets.with(contents.piles, slot, true);
            }
            contents.solve([Fact::ReadLater]);
        }
        contents
    }

    /// Sweeps the blocks in the direction of the flow, each time only those with news. A fact takes
    /// another sweep for each back edge that it crosses.
    ///
    /// Returns, for each fact, the slots of which it may hold when the flow reaches their alloca.
    fn solve<const N: usize>(&mut self, flowing: [Fact; N]) -> [SharedSet; N] {
        let Self { numbering, events, sets, facts, .. } = self;
        let (arena, count) = (numbering.arena, numbering.order.len());
        let is_backward = flowing.contains(&Fact::ReadLater);
        let turn = |rank: usize| if is_backward { count - 1 - rank } else { rank };
        let rank_of = |block| Rank::new(turn(numbering.places[block].rank as usize));
        let edges = numbering.cfg.steps().values()[1..].iter().map(|step| {
            let (from, to) = (rank_of(step.from), rank_of(step.to));
            if is_backward { (to, from) } else { (from, to) }
        });
        let onward = Groups::new(count, edges, arena);

        let mut incoming: Table<Rank, _> = Table::filled(count, [SharedSet::default(); N], arena);
        let (mut sweep, mut at_allocas) = (Worklist::full(count), [SharedSet::default(); N]);
        while let Some(rank) = sweep.next() {
            let in_block = events.in_block(numbering.order[turn(rank.index())]);
            let mut outgoing = incoming[rank];
            for ((&fact, holds), at_alloca) in
                flowing.iter().zip(&mut outgoing).zip(&mut at_allocas)
            {
                let apply = |&event: &Event| match event {
                    Event::Point(place) => facts[place][fact as usize] = *holds,
                    Event::Access(slot, action) => {
                        if action == Action::Allocate && sets.contains(*holds, slot) {
                            *at_alloca = sets.with(*at_alloca, slot, true);
                        }
                        if let Some(verdict) =
                            fact.beyond(action, events.slots[slot].has_lifetime_start)
                        {
                            *holds = sets.with(*holds, slot, verdict);
                        }
                    }
                };
                if is_backward {
                    in_block.iter().rev().for_each(apply)
                } else {
                    in_block.iter().for_each(apply)
                }
            }
            for &next in onward.get(rank) {
                let joined =
                    array::from_fn(|fact| sets.union(incoming[next][fact], outgoing[fact]));
                if mem::replace(&mut incoming[next], joined) != joined {
                    sweep.revisit(next);
                }
            }
        }
        at_allocas
    }

    /// The addresses of all slots.
    pub fn slots(&self) -> impl Iterator<Item = ValueId> {
        self.events.slots.values().iter().map(|slot| slot.address)
    }

    /// The slot that a value is sure to point into.
    pub fn slot_behind(&self, value: ValueId) -> Option<ValueId> {
        self.events.bases[value].map(|slot| self.events.slots[slot].address)
    }

    /// Whether the slot at an address stands for any number of objects.
    pub fn piles_up(&self, address: ValueId) -> bool {
        self.events.bases[address].is_some_and(|slot| self.sets.contains(self.piles, slot))
    }

    /// Visits the slots whose contents are needed at one of the points, some more than once.
    pub fn for_each_needed(&self, point: ValueId, mut visit: impl FnMut(ValueId)) {
        let place = self.points.binary_search(&point).expect("the point was asked about");
        let [written, read_later, in_lifetime, escaped] = self.facts[place];
        let mut visit_slot = |slot| visit(self.events.slots[slot].address);
        self.sets.for_each_common(written, read_later, &mut visit_slot);
        self.sets.for_each_common(in_lifetime, escaped, &mut visit_slot);
        self.sets.for_each_common(self.piles, escaped, &mut visit_slot);
        let handed_over = self.numbering.operands(point).iter();
        handed_over.filter_map(|&used| self.events.bases[used]).for_each(visit_slot);
    }
}

/// Hands out ranks in ascending sweeps.
struct Worklist {
    /// Those that the first sweep has yet to reach.
    unseen: Range<usize>,
    again: BTreeSet<Rank>,
    last: Rank,
}

impl Worklist {
    fn full(count: usize) -> Self {
        Self { unseen: 0..count, again: BTreeSet::new(), last: Rank::new(0) }
    }

    fn revisit(&mut self, rank: Rank) {
        if !self.unseen.contains(&rank.index()) {
            self.again.insert(rank);
        }
    }

    fn next(&mut self) -> Option<Rank> {
        self.unseen.next().map(Rank::new).or_else(|| {
            self.last = *self.again.range(self.last..).next().or(self.again.first())?;
            self.again.take(&self.last)
        })
    }
}
