//! Simplifies and deletes instructions, and goes on with those that this concerns.

use std::mem;

use ssapasses_analysis::only_edge;
use ssapasses_ir::{Block, Function, Instruction, Kind, Outline, Value};
use ssapasses_tables::{Arena, List, Set};

use super::screen::{has_promise, may_simplify};

/// A phi with more entries is looked at only when nothing else is left, not after each edge.
const WIDE: u32 = 64;

pub struct Worklist<'f> {
    /// Instructions whose operands have changed.
    changed: List<'f, Instruction<'f>>,
    wide_phis: List<'f, Instruction<'f>>,
    listed: Set<'f, Instruction<'f>>,
    /// Instructions that may have lost their last use. Taking the latest first moves each debug
    /// record once.
    unused: List<'f, Instruction<'f>>,
    /// Blocks whose terminator may fold.
    branches: List<'f, Block<'f>>,
    /// How many instructions have gone, or lost all their uses.
    pub removed: usize,
}

impl<'f> Worklist<'f> {
    pub fn new(arena: &'f Arena) -> Self {
        Self {
            changed: List::new_in(arena),
            wide_phis: List::new_in(arena),
            listed: Set::with_hasher_in(Default::default(), arena),
            unused: List::with_capacity_in(64, arena),
            branches: List::new_in(arena),
            removed: 0,
        }
    }

    pub fn revisit(&mut self, instruction: Instruction<'f>) {
        if !self.listed.insert(instruction) {
            return;
        }
        if instruction.kind() == Kind::Phi && instruction.operand_count() > WIDE {
            self.wide_phis.push(instruction);
        } else {
            self.changed.push(instruction);
        }
    }

    /// Notes that each of some values is about to lose a use.
    pub fn release(&mut self, values: impl Iterator<Item = Value<'f>>) {
        self.unused.extend(values.filter_map(Value::as_instruction));
    }

    /// Lists what an instruction that [`has_promise`] calls for, and returns whether that is to be
    /// [simplified](Self::simplify).
    #[inline]
    pub fn triage(&mut self, function: &Function<'f>, outline: &Outline<'f>) -> bool {
        let instruction = outline.instruction;
        match outline.kind {
            Kind::Branch | Kind::Switch | Kind::IndirectBranch => {
                let block = instruction.block();
                self.branches.extend(only_edge(block, |selector| selector).map(|_| block));
            }
            // Markers go with their slot. LLVM would search its uses for each of them.
            Kind::Alloca => self.unused.push(instruction),
            _ if outline.is_used => return may_simplify(function, outline),
            _ if !outline.is_plain && instruction.marked_address().is_some() => {}
            _ => self.unused.extend(Some(instruction).filter(|it| it.is_removable())),
        }
        false
    }

    /// LLVM's simplifier must not be shown unreachable code, where an instruction may use itself.
    pub fn simplify(&mut self, function: &mut Function<'f>, instruction: Instruction<'f>) {
        let base = instruction.is_zero_gep().then(|| instruction.operand(0));
        let base = base.filter(|base| base.ty() == instruction.ty());
        let Some(simpler) = base.or_else(|| instruction.simplified()) else { return };
        let is_constant = simpler.is_constant();
        for user in function.users(instruction) {
            match user.kind() {
                Kind::Store | Kind::Return => {}
                Kind::Load if !is_constant => {}
                _ => self.revisit(user),
            }
        }
        function.replace_all_uses(instruction, simpler);
        self.unused.push(instruction);
        self.removed += usize::from(!instruction.is_removable());
    }

    /// Goes on until only branches and wide phis are left, and returns the former.
    pub fn settle(&mut self, function: &mut Function<'f>) -> List<'f, Block<'f>> {
        let mut done = 0;
        while let Some(&instruction) = self.changed.get(done) {
            done += 1;
            self.listed.remove(&instruction);
            let outline = (!instruction.is_erased()).then(|| instruction.outline());
            if outline.is_some_and(|it| has_promise(&it) && self.triage(function, &it)) {
                self.simplify(function, instruction);
            }
        }
        self.changed.clear();
        if self.branches.is_empty() {
            while let Some(instruction) = self.unused.pop() {
                self.erase_if_dead(function, instruction);
            }
        }
        mem::replace(&mut self.branches, List::new_in(function.arena()))
    }

    /// Gives the wide phis their turn, and returns whether there are any.
    pub fn admit_wide_phis(&mut self) -> bool {
        self.changed.extend(self.wide_phis.drain(..));
        !self.changed.is_empty()
    }

    fn erase_if_dead(&mut self, function: &mut Function<'f>, instruction: Instruction<'f>) {
        if instruction.is_erased() {
            return;
        }
        if function.has_use_count(instruction, 0) {
            if instruction.is_removable() {
                self.release(instruction.operands());
                function.salvage_records(instruction);
                function.erase(instruction);
                self.removed += 1;
            }
        } else if instruction.kind() == Kind::Alloca
            && function.users(instruction).all(|user| user.marked_address().is_some())
        {
            self.unused.push(instruction);
            for marker in List::from_iter_in(function.users(instruction), function.arena()) {
                function.erase(marker);
            }
        }
    }
}
