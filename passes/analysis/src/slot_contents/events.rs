//! What each instruction does to each stack slot.

use std::ops::Range;

use ssapasses_ir::{BlockId, Call, Function, IntrinsicKind, Kind, Value};
use ssapasses_tables::{List, Table, define_id};

use crate::{Numbering, ValueId};

define_id!(pub SlotId);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// The alloca runs.
    Allocate,
    /// The function is entered with a `byval` copy.
    Arrive,
    LifetimeStart,
    LifetimeEnd,
    Read,
    WritePart,
    WriteWhole,
    /// A callee may read and write it, but only until it returns.
    Lend,
    /// Its address goes where it cannot be followed.
    Escape,
}

#[derive(Clone, Copy)]
pub enum Event {
    Access(SlotId, Action),
    /// One of the points that were asked about, by its place among them.
    Point(usize),
}

pub struct Slot {
    pub address: ValueId,
    size: Option<u64>,
    pub has_lifetime_start: bool,
}

pub struct Events<'f> {
    pub slots: Table<'f, SlotId, Slot>,
    /// The slot that each value points into, where that is certain.
    pub bases: Table<'f, ValueId, Option<SlotId>>,
    list: List<'f, Event>,
    spans: Table<'f, BlockId, Range<usize>>,
}

impl<'f> Events<'f> {
    /// A point's event follows those of its own instruction. `points` must ascend.
    pub fn new(function: &Function<'f>, numbering: &Numbering<'f>, points: &[ValueId]) -> Self {
        let arena = function.arena();
        let mut events = Self {
            slots: Table::new(arena),
            bases: Table::filled(numbering.count(), None, arena),
            list: List::new_in(arena),
            spans: Table::filled(numbering.cfg.limit(), 0..0, arena),
        };
        for id in numbering.arguments() {
            if let Some(ty) = numbering.value(id).byval_type() {
                events.add_slot(id, function.size_of(ty), Action::Arrive);
            }
        }
        let (mut points, mut start) = (points.iter().enumerate().peekable(), 0);
        for &block in numbering.order {
            let mut instructions = numbering.instructions(block).peekable();
            while let Some(id) = instructions.next() {
                events.add_instruction(function, numbering, id);
                if instructions.peek().is_none() {
                    // Following an address through phis would cost each slot all that they reach.
                    for &merged in numbering.phi_operands_from(block) {
                        events.add(events.bases[merged], Action::Escape);
                    }
                }
                let point = points.next_if(|&(_, &point)| point == id);
                events.list.extend(point.map(|(place, _)| Event::Point(place)));
            }
            events.spans[block] = start..events.list.len();
            start = events.list.len();
        }
        events
    }

    pub fn in_block(&self, block: BlockId) -> &[Event] {
        &self.list[self.spans[block].clone()]
    }

    fn add(&mut self, slot: Option<SlotId>, action: Action) {
        self.list.extend(slot.map(|slot| Event::Access(slot, action)));
    }

    fn add_slot(&mut self, address: ValueId, size: Option<u64>, action: Action) {
        self.bases[address] =
            Some(self.slots.push(Slot { address, size, has_lifetime_start: false }));
        self.add(self.bases[address], action);
    }

    fn add_instruction(&mut self, function: &Function<'f>, numbering: &Numbering<'f>, id: ValueId) {
        if numbering.kind(id) == Kind::Alloca {
            let size =
                numbering.value(id).as_alloca().and_then(|alloca| function.allocation_size(alloca));
            return self.add_slot(id, size, Action::Allocate);
        }
        if numbering.operands(id).iter().all(|&used| self.bases[used].is_none()) {
            return;
        }
        let instruction = numbering.instruction(id);
        // Backwards, so that a `memmove` reads its source before it writes its target.
        for index in (0..instruction.operand_count()).rev() {
            let Some(address) = numbering.id(instruction.operand(index)) else { continue };
            let Some(slot) = self.bases[address] else { continue };
            let write = |size: Option<u64>| {
                let Slot { address: start, size: whole, .. } = self.slots[slot];
                let covers =
                    address == start && size.zip(whole).is_some_and(|(size, whole)| size >= whole);
                if covers { Action::WriteWhole } else { Action::WritePart }
            };
            let action = match (numbering.kind(id), instruction.as_call()) {
                (Kind::Gep | Kind::BitCast | Kind::AddrSpaceCast, _) => {
                    self.bases[id] = Some(slot);
                    None
                }
                (Kind::Compare, _) => None,
                (Kind::Load, _) => Some(Action::Read),
                (Kind::Store, _) if index == 1 => {
                    Some(write(function.stored_size_of(instruction.operand(0).ty())))
                }
                (_, Some(call)) if call.marked_address() == Some(call.operand(index)) => {
                    // A marker of a derived address need not start or end the slot's lifetime.
                    let is_direct = address == self.slots[slot].address;
                    let starts = call.intrinsic() == IntrinsicKind::LifetimeStart;
                    self.slots[slot].has_lifetime_start |= starts && is_direct;
                    if starts {
                        Some(Action::LifetimeStart)
                    } else {
                        is_direct.then_some(Action::LifetimeEnd)
                    }
                }
                (_, Some(call)) => action_of_call(call, index, write),
                _ => Some(Action::Escape),
            };
            self.list.extend(action.map(|action| Event::Access(slot, action)));
        }
    }
}

/// What a call does with its operand at `index`. `write` judges a write of so many bytes.
fn action_of_call(call: Call, index: u32, write: impl Fn(Option<u64>) -> Action) -> Option<Action> {
    let length = || Value::as_unsigned(call.operand(2));
    Some(match (call.intrinsic(), index) {
        (IntrinsicKind::Droppable, _) => return None,
        (IntrinsicKind::Memory, 0) => write(length()),
        (IntrinsicKind::Memory, 1) => Action::Read,
        _ if call.only_borrows(index) => Action::Lend,
        _ => Action::Escape,
    })
}
