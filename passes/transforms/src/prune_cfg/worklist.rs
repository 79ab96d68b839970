//! Simplifies and deletes instructions, and goes on with those that this concerns.

use std::collections::VecDeque;
use std::mem;

use ssapasses_analysis::only_edge;
use ssapasses_ir::{Block, Instruction, IntrinsicKind, Kind, Value};
use ssapasses_tables::{Arena, List, Set};

use super::Pruner;

/// A phi with more entries is looked at only when nothing else is left, not after each edge.
const WIDE: u32 = 64;

pub struct Worklist<'f> {
    /// Instructions whose operands have changed.
    changed: VecDeque<Instruction<'f>>,
    wide_phis: Vec<Instruction<'f>>,
    listed: Set<'f, Instruction<'f>>,
    /// Instructions that may have lost their last use. Taking the latest first moves each debug
    /// record once.
    unused: List<'f, Instruction<'f>>,
    /// Blocks whose terminator may fold.
    branches: List<'f, Block<'f>>,
}

impl<'f> Worklist<'f> {
    pub fn new(arena: &'f Arena) -> Self {
        Self {
            changed: VecDeque::new(),
            wide_phis: Vec::new(),
            listed: Set::with_hasher_in(Default::default(), arena),
            unused: List::new_in(arena),
            branches: List::new_in(arena),
        }
    }

    pub fn revisit(&mut self, instruction: Instruction<'f>) {
        if !self.listed.insert(instruction) {
            return;
        }
        if instruction.kind() == Kind::Phi && instruction.operand_count() > WIDE {
            self.wide_phis.push(instruction);
        } else {
            self.changed.push_back(instruction);
        }
    }

    /// Notes that each of some values is about to lose a use.
    pub fn release(&mut self, values: impl Iterator<Item = Value<'f>>) {
        self.unused.extend(values.filter_map(Value::as_instruction));
    }
}

impl<'f> Pruner<'_, 'f> {
    /// Definitions come before their uses, so that a use moves only once along a chain of copies.
    pub(super) fn visit_all(&mut self) {
        let mut instructions = List::new_in(self.editor.function().arena());
        for block in self.cfg.postorder().iter().rev() {
            instructions.extend(
                self.editor.function().instructions(self.blocks[*block].expect("it is reachable")),
            );
            instructions.drain(..).for_each(|instruction| self.visit(instruction));
        }
    }

    pub(super) fn drain(&mut self) {
        self.drain_but_for_wide_phis();
        while !self.worklist.wide_phis.is_empty() {
            self.worklist.changed.extend(self.worklist.wide_phis.drain(..));
            self.drain_but_for_wide_phis();
        }
    }

    /// LLVM's simplifier is never shown unreachable code, where an instruction may use itself.
    pub(super) fn drain_but_for_wide_phis(&mut self) {
        loop {
            if let Some(instruction) = self.worklist.changed.pop_front() {
                self.worklist.listed.remove(&instruction);
                if !instruction.is_erased() {
                    self.visit(instruction);
                }
            } else if !self.worklist.branches.is_empty() {
                let empty = List::new_in(self.editor.function().arena());
                let branches = mem::replace(&mut self.worklist.branches, empty);
                self.fold_branches(&branches);
            } else {
                break;
            }
        }
        while let Some(instruction) = self.worklist.unused.pop() {
            self.erase_if_dead(instruction);
        }
    }

    fn visit(&mut self, instruction: Instruction<'f>) {
        let function = self.editor.function_mut();
        match instruction.kind() {
            Kind::Store | Kind::Return => {}
            // Markers go with their slot. LLVM would search its uses for each of them.
            Kind::Alloca => self.worklist.unused.push(instruction),
            Kind::Call if instruction.marked_address().is_some() => {}
            Kind::Branch | Kind::Switch | Kind::IndirectBranch => {
                if only_edge(instruction.block(), |selector| selector).is_some() {
                    self.worklist.branches.push(instruction.block());
                }
            }
            _ if function.has_use_count(instruction, 0) => self.worklist.unused.push(instruction),
            kind if is_settled(instruction, kind) => {}
            _ => {
                let Some(simpler) = instruction.simplified() else { return };
                function.users(instruction).for_each(|user| self.worklist.revisit(user));
                function.replace_all_uses(instruction, simpler);
                self.worklist.unused.push(instruction);
                self.tally.instructions += usize::from(!instruction.is_removable());
            }
        }
    }

    fn erase_if_dead(&mut self, instruction: Instruction<'f>) {
        let function = self.editor.function_mut();
        if instruction.is_erased() {
            return;
        }
        if function.has_use_count(instruction, 0) {
            if instruction.is_removable() {
                self.worklist.release(instruction.operands());
                function.salvage_records(instruction);
                function.erase(instruction);
                self.tally.instructions += 1;
            }
        } else if instruction.kind() == Kind::Alloca
            && function.users(instruction).all(|user| user.marked_address().is_some())
        {
            self.worklist.unused.push(instruction);
            for marker in List::from_iter_in(function.users(instruction), function.arena()) {
                function.erase(marker);
            }
        }
    }
}

/// Whether it is plain that LLVM's simplifier has nothing to say, as for most instructions.
fn is_settled(instruction: Instruction, kind: Kind) -> bool {
    let has_variable_address = || !instruction.operand(0).is_constant();
    match kind {
        Kind::Load => has_variable_address(),
        Kind::Gep => {
            has_variable_address()
                && instruction.is_constant_offset_gep()
                && !instruction.is_zero_gep()
        }
        Kind::Call => instruction.intrinsic() == IntrinsicKind::None,
        _ => false,
    }
}
