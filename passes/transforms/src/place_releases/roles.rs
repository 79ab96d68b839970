//! What each value has to do with the objects that the function owns.

use std::ops::Range;

use ssapasses_analysis::{Numbering, ValueId};
use ssapasses_ir::{Flag, Function, Instruction, IntrinsicKind, Kind, Place, Type};
use ssapasses_tables::{Groups, List, Table};

use super::marks;

/// Where values of several roles merge, the last of them wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Untracked,
    /// Read from an object. It keeps that alive, but may be an object in its own right, which is
    /// then only borrowed.
    Dependent,
    /// A number that is computed from an object, such as its address.
    Number,
    /// An owned object itself.
    Object,
    /// A pointer into one, or an aggregate with one in it.
    Interior,
}

/// How an instruction's result comes from an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Same,
    Computed,
    Borrowed,
}

pub struct Roles<'f> {
    pub of: Table<'f, ValueId, Role>,
    /// The owned arguments and results.
    pub origins: List<'f, ValueId>,
    /// For each value, the operands that it comes from.
    pub inputs: Groups<'f, ValueId, (ValueId, Flow)>,
    /// The other way round.
    pub outputs: Groups<'f, ValueId, (ValueId, Flow)>,
}

impl<'f> Roles<'f> {
    pub fn new(function: &Function<'f>, numbering: &Numbering<'f>, counted: Type<'f>) -> Self {
        let (arena, count) = (function.arena(), numbering.count());
        let owned = marks::owned_arguments(function).filter_map(|argument| numbering.id(argument));
        let (mut origins, mut flows) = (List::from_iter_in(owned, arena), List::new_in(arena));
        for id in numbering.ids().skip(numbering.arguments().count()) {
            let instruction = numbering.instruction(id);
            let call = instruction.as_call();
            if call.is_some_and(marks::gives) {
                origins.push(id);
            } else if let Some((flow, operands)) = flow_into(function, instruction, counted) {
                let is_lent = |index| match instruction.as_phi() {
                    Some(phi) => numbering.is_reachable(phi.incoming_block(index).id()),
                    None => !call.is_some_and(|it| marks::takes(it, index)),
                };
                for index in operands.filter(|&index| is_lent(index)) {
                    // An index matters only if the base is untracked, as with a handle into a table.
                    let is_index = instruction.kind() == Kind::Gep && index != 0;
                    let flow = if is_index { Flow::Borrowed } else { flow };
                    flows.extend(
                        numbering.id(instruction.operand(index)).map(|from| (from, id, flow)),
                    );
                }
            }
        }
        let inputs =
            Groups::new(count, flows.iter().map(|&(from, to, flow)| (to, (from, flow))), arena);
        let outputs =
            Groups::new(count, flows.iter().map(|&(from, to, flow)| (from, (to, flow))), arena);

        let mut of = Table::filled(count, Role::Untracked, arena);
        origins.iter().for_each(|&origin| of[origin] = Role::Object);
        let mut pending = origins.clone();
        while let Some(from) = pending.pop() {
            for &(to, flow) in outputs.get(from) {
                let points_into = || numbering.value(to).ty().may_hold_pointers();
                let role = match flow {
                    Flow::Same => of[from],
                    Flow::Computed if of[from] == Role::Dependent => Role::Dependent,
                    Flow::Computed if points_into() => Role::Interior,
                    Flow::Computed => Role::Number,
                    Flow::Borrowed => Role::Dependent,
                };
                if role > of[to] {
                    of[to] = role;
                    pending.push(to);
                }
            }
        }
        Self { of, origins, inputs, outputs }
    }
}

/// Whether the instruction picks one of its operands whole.
pub fn is_merge(instruction: Instruction) -> bool {
    let kind = instruction.kind();
    kind == Kind::Phi || (kind == Kind::Select && instruction.operand(0).ty().is_integer())
}

/// All operands but the condition of a `select`.
pub fn choices(merge: Instruction) -> Range<u32> {
    u32::from(merge.kind() == Kind::Select)..merge.operand_count()
}

fn flow_into<'f>(
    function: &Function<'f>,
    instruction: Instruction<'f>,
    counted: Type<'f>,
) -> Option<(Flow, Range<u32>)> {
    use Kind::*;
    let ty = instruction.ty();
    let keeps_type = || instruction.operand(0).ty() == ty;
    let is_address =
        || ty.is_integer() && function.users(instruction).any(|user| user.kind() == PointerCast);
    let only_computes = || {
        instruction.intrinsic() != IntrinsicKind::None
            && !instruction.reads_memory()
            && !instruction.has_side_effects()
    };
    Some(match instruction.kind() {
        _ if is_merge(instruction) => (Flow::Same, choices(instruction)),
        Freeze | BitCast if keeps_type() => (Flow::Same, 0..1),
        Gep if instruction.is_zero_gep() && keeps_type() => (Flow::Same, 0..1),
        Gep | BitCast | AddrSpaceCast | IntegerCast | PointerCast | ExtractValue | Select
        | Repack | SimpleArithmetic | Multiply => (Flow::Computed, choices(instruction)),
        OtherInstruction if ty.is_integer() => (Flow::Computed, choices(instruction)),
        Call if only_computes() => (Flow::Computed, choices(instruction)),
        _ if ty != counted && !ty.may_hold_pointers() && !is_address() => return None,
        Load | Exchange => (Flow::Borrowed, 0..1),
        _ => {
            let call =
                instruction.as_call().filter(|it| !it.has_flag(Place::Result, Flag::NoAlias))?;
            (Flow::Borrowed, 0..call.argument_count())
        }
    })
}
