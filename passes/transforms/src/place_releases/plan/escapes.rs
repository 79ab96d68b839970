//! Refuses the uses that would outlast the reference behind them.

use ssapasses_analysis::{Numbering, ValueId};
use ssapasses_ir::{Function, Instruction, Kind, Personality};

use crate::place_releases::holders::Holders;
use crate::place_releases::marks;
use crate::place_releases::problem::Problem;
use crate::place_releases::roles::Role;

const HANDED_OVER: &str = "a pointer into an object is handed over, but has no count of its own";

pub fn check<'f>(
    function: &Function<'f>,
    numbering: &Numbering<'f>,
    holders: &Holders<'f>,
) -> Result<(), Problem<'f>> {
    if function.personality() == Personality::Funclets
        && let Some(pad) = numbering.blocks().find(|block| block.is_exception_pad())
    {
        let words = "exceptions are handled with funclets, and only landing pads are supported";
        return Err(Problem::new(words, pad.terminator().result()));
    }
    for user in numbering.ids().filter(|&id| !numbering.operands(id).is_empty()) {
        let instruction = numbering.instruction(user);
        let id = |index| numbering.id(instruction.operand(index));
        if let Some(words) = escape(function, holders, instruction, id) {
            return Err(Problem::new(words, instruction.result()));
        }
    }
    Ok(())
}

fn escape(
    function: &Function,
    holders: &Holders,
    instruction: Instruction,
    id: impl Fn(u32) -> Option<ValueId>,
) -> Option<&'static str> {
    let role = |index| id(index).map_or(Role::Untracked, |id| holders.roles.of[id]);
    let holder = |index| id(index).and_then(|id| holders.of[id]);
    let (value, address) = match instruction.kind() {
        Kind::Store => (0, 1),
        Kind::Exchange => (instruction.operand_count() - 1, 0),
        Kind::Return if marks::returns_owned(function) => {
            return (role(0) == Role::Interior).then_some(HANDED_OVER);
        }
        Kind::Return => {
            let words = "an owned object, or a pointer into one, is returned, but the result is not \"owned\"";
            return (role(0) >= Role::Object).then_some(words);
        }
        Kind::Resume => {
            return (role(0) >= Role::Object).then_some("an owned object leaves with an exception");
        }
        _ => {
            let call = instruction.as_call()?;
            let is_bad = |index| role(index) == Role::Interior && marks::takes(call, index);
            return (0..call.argument_count()).any(is_bad).then_some(HANDED_OVER);
        }
    };
    match role(value) {
        Role::Untracked | Role::Dependent | Role::Number => None,
        Role::Interior if holder(value) == holder(address) => None,
        _ if instruction.operand(address).as_alloca().is_some() => {
            Some("an owned value is stored in a stack slot; run mem2reg-rs first, or hand it over")
        }
        Role::Object => Some("an owned value is stored to memory with no hand-over"),
        Role::Interior => Some("a pointer into an owned object is stored outside that object"),
    }
}
