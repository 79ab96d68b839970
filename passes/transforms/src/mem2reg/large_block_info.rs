//! The order of a function's memory instructions, found in one sweep.
//!
//! With it, "does this load come before that store?" costs the same in a block of any size. The
//! pass adds no access to a slot, so the numbers hold for every round.

use std::cell::{Cell, OnceCell};
use std::ops::Index;

use ssapasses_ir::{Function, Location, MemoryInstruction, Sweep, Value};
use ssapasses_tables::{Arena, Id, Map, Table, define_id};

define_id!(
    /// The place of an alloca, load, store or lifetime marker in the function's layout.
    pub Position
);

pub struct LargeBlockInfo<'f> {
    arena: &'f Arena,
    instructions: Table<'f, Position, MemoryInstruction<'f>>,
    saw_debug_info: bool,
    /// For each access, the one before it in its [chain](super::slot::Chains).
    earlier: &'f [Cell<Option<Position>>],
    /// Few functions need it.
    positions: OnceCell<Map<'f, Value<'f>, Position>>,
}

impl<'f> LargeBlockInfo<'f> {
    pub fn new(function: &Function<'f>) -> Self {
        let (arena, Sweep { instructions, saw_debug_info }) = (function.arena(), function.sweep());
        let earlier = Cell::from_mut(arena.alloc_slice_fill_copy(instructions.len(), None))
            .as_slice_of_cells();
        Self {
            arena,
            instructions: instructions.into(),
            saw_debug_info,
            earlier,
            positions: OnceCell::new(),
        }
    }

    pub fn instructions(&self) -> &Table<'f, Position, MemoryInstruction<'f>> {
        &self.instructions
    }

    /// An instruction's `!dbg`. Without debug info this spares a visit to the instruction.
    pub fn location(&self, position: Position) -> Option<Location<'f>> {
        self.saw_debug_info.then(|| self[position].instruction.location()).flatten()
    }

    /// Makes `earlier` follow `position` in a chain.
    #[inline]
    pub fn link(&self, position: Position, earlier: Option<Position>) {
        self.earlier[position.index()].set(earlier);
    }

    /// The chain that starts at `last`.
    #[inline]
    pub fn chain(
        &self,
        last: Option<Position>,
    ) -> impl Iterator<Item = Position> + Clone + use<'f> {
        let earlier = self.earlier;
        std::iter::successors(last, move |position| earlier[position.index()].get())
    }

    /// Where `value` is, if it is one of the memory instructions that the sweep met.
    pub fn position(&self, value: Value<'f>) -> Option<Position> {
        let positions = self.positions.get_or_init(|| {
            let mut positions = Map::with_hasher_in(Default::default(), self.arena);
            positions.extend(self.instructions.ids().map(|at| (self[at].instruction.result(), at)));
            positions
        });
        positions.get(&value).copied()
    }

    /// Like [`Self::position`], for an operand of `user`. That is nearly always just ahead of it.
    pub fn operand_position(&self, operand: Value<'f>, user: Position) -> Option<Position> {
        let mut nearby = (0..user.index()).rev().take(16).map(Position::new);
        nearby
            .find(|&at| self[at].instruction.result() == operand)
            .or_else(|| self.position(operand))
    }
}

impl<'f> Index<Position> for LargeBlockInfo<'f> {
    type Output = MemoryInstruction<'f>;

    #[inline]
    fn index(&self, position: Position) -> &MemoryInstruction<'f> {
        &self.instructions[position]
    }
}
