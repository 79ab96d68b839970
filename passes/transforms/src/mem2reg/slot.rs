//! A slot: an alloca that can be promoted, with its accesses.

use ssapasses_ir::{Alloca, BlockId, Function, Instruction, MemoryKind};
use ssapasses_tables::{List, define_id};

use super::debug_records::SlotVariables;
use super::large_block_info::{LargeBlockInfo, Position};
use super::rewriter::Rewriter;

define_id!(
    /// One of a round's slots that no fast path settled.
    pub SlotId
);

/// An alloca's accesses, as a linked list for each [`MemoryKind`] that runs from last to first.
///
/// That is the order in which LLVM meets them in IR that was read from a file. It decides which
/// `!nonnull` loads need an assumption of their own.
#[derive(Clone, Copy, Default)]
pub struct Chains {
    last: [Option<Position>; MemoryKind::COUNT],
    len: u32,
}

impl Chains {
    /// Adds an access that comes after all that were added before.
    #[inline]
    pub fn push(&mut self, position: Position, kind: MemoryKind, info: &LargeBlockInfo) {
        info.link(position, self.last[kind as usize].replace(position));
        self.len += u32::from(kind != MemoryKind::Alloca);
    }

    /// The number of accesses.
    pub fn len(&self) -> usize {
        self.len as usize
    }
}

/// An iterator over one of a slot's [`Chains`].
pub trait Chain: Iterator<Item = Position> + Clone {}
impl<T: Iterator<Item = Position> + Clone> Chain for T {}

pub struct Slot<'f> {
    pub alloca: Alloca<'f>,
    pub position: Position,
    pub chains: Chains,
    /// Whether it has [users besides its accesses](super::legality::check_hint).
    pub has_hints: bool,
    /// The points at which the value becomes undefined again. Only parameters bring these about.
    pub resets: &'f [Position],
    pub variables: SlotVariables<'f>,
    /// Its number on the general path and where its phis go, once that has been worked out.
    pub placement: Option<(SlotId, &'f [BlockId])>,
}

impl<'f> Slot<'f> {
    pub fn new(alloca: Alloca<'f>, position: Position, chains: Chains, has_hints: bool) -> Self {
        let variables = SlotVariables::default();
        Self { alloca, position, chains, has_hints, resets: &[], variables, placement: None }
    }

    #[inline]
    pub fn loads(&self, info: &LargeBlockInfo<'f>) -> impl Chain + use<'f> {
        info.chain(self.chains.last[MemoryKind::Load as usize])
    }

    #[inline]
    pub fn stores(&self, info: &LargeBlockInfo<'f>) -> impl Chain + use<'f> {
        info.chain(self.chains.last[MemoryKind::Store as usize])
    }

    #[inline]
    pub fn markers(&self, info: &LargeBlockInfo<'f>) -> impl Chain + use<'f> {
        info.chain(self.chains.last[MemoryKind::LifetimeMarker as usize])
    }

    /// Some load or store, unless the slot is dead.
    pub fn any_access(&self) -> Option<Position> {
        self.chains.last[MemoryKind::Store as usize].or(self.chains.last[MemoryKind::Load as usize])
    }

    /// Removes all users but the loads and stores, and takes over the debug records.
    pub fn prepare(&mut self, rewriter: &mut Rewriter<'_, 'f>) {
        self.markers(rewriter.info()).for_each(|marker| rewriter.remove(marker));
        if self.has_hints {
            erase_hints(rewriter.function_mut(), self.alloca);
        }
        // A dead slot's records stay, to say that its variables were optimised out.
        if self.alloca.may_have_records() && self.any_access().is_some() {
            self.variables = SlotVariables::take(rewriter, self.alloca);
        }
    }

    /// Removes the alloca, once its accesses are dealt with.
    pub fn remove(&self, rewriter: &mut Rewriter<'_, 'f>) {
        self.variables.erase_assigns(rewriter.function_mut());
        rewriter.remove(self.position);
    }
}

#[cold]
fn erase_hints<'f>(function: &mut Function<'f>, alloca: Alloca<'f>) {
    function.drop_droppable_uses(*alloca);
    let is_hint = |user: &Instruction| user.memory_kind().is_none();
    for hint in List::from_iter_in(function.users(*alloca).filter(is_hint), function.arena()) {
        function.drop_droppable_uses(hint);
        for marker in List::from_iter_in(function.users(hint), function.arena()) {
            function.erase(marker);
        }
        function.erase(hint);
    }
}
