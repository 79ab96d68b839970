//! What keeps a function from running on in a second frame.

use ssapasses_ir::{
    Flag, Function, Instruction, IntrinsicKind, Kind, Personality, Place, Symbol, Value,
};

use super::OPT_OUT;

/// Why a function with cold edges stays whole.
#[derive(Clone, Copy, Debug)]
pub enum Obstacle<'f> {
    NotWorthIt,
    OptedOut,
    /// What is true of the function, in words.
    Function(&'static str),
    /// What the instruction is, in words.
    Instruction(&'static str, Instruction<'f>),
    /// A value, such as a token, is live at a guard and cannot be an argument.
    Unpassable(Value<'f>),
    OverBudget(u32),
}

pub fn check<'f>(function: &Function<'f>) -> Result<(), Obstacle<'f>> {
    if function.symbol().has_attribute(OPT_OUT) {
        return Err(Obstacle::OptedOut);
    }
    if let Some(fact) = about_function(function, function.symbol()) {
        return Err(Obstacle::Function(fact));
    }
    for instruction in function.blocks().flat_map(|block| function.instructions(block)) {
        if let Some(what) = about_instruction(instruction) {
            return Err(Obstacle::Instruction(what, instruction));
        }
    }
    Ok(())
}

fn about_function(function: &Function, symbol: Symbol) -> Option<&'static str> {
    const OWN_STATE: [&str; 3] = ["aarch64_new_za", "aarch64_new_zt0", "aarch64_pstate_sm_body"];
    const SPECIAL: [Flag; 4] =
        [Flag::InAlloca, Flag::Preallocated, Flag::SwiftAsync, Flag::SwiftError];
    let is_special =
        |index| SPECIAL.iter().any(|&flag| symbol.has_flag(Place::Argument(index), flag));
    let facts = [
        (function.is_variadic(), "it is variadic"),
        (symbol.shares_comdat_with_local(), "its comdat has a local symbol"),
        (OWN_STATE.iter().any(|name| symbol.has_attribute(name)), "it sets up SME state on entry"),
        (symbol.is_unsplit_coroutine(), "it is a coroutine that has yet to be split"),
        (symbol.has_flag(Place::Whole, Flag::Naked), "it is naked"),
        (symbol.has_flag(Place::Whole, Flag::ReturnsTwice), "it returns twice"),
        (!symbol.has_ordinary_convention(), "its calling convention is a special one"),
        (function.personality() == Personality::Funclets, "it handles exceptions with funclets"),
        (
            (0..function.arguments().count() as u32).any(is_special),
            "a parameter is tied to its frame",
        ),
        (function.blocks().any(|block| block.has_address_taken()), "a block's address is taken"),
    ];
    facts.into_iter().find_map(|(holds, fact)| holds.then_some(fact))
}

fn about_instruction(instruction: Instruction) -> Option<&'static str> {
    if instruction.as_alloca().is_some_and(|slot| slot.is_special()) {
        return Some("a swifterror or inalloca slot");
    }
    if instruction.kind() == Kind::IndirectBranch {
        return Some("an indirect branch");
    }
    let call = instruction.as_call()?;
    let jumps = call.is_inline_asm() && call.ends_block();
    let facts = [
        (call.returns_twice(), "a call that returns twice"),
        (call.has_deopt_state(), "a call that describes the frame to a runtime"),
        (call.must_precede_return(), "a musttail call"),
        (call.is_convergent(), "a convergent operation"),
        (call.has_flag(Place::Whole, Flag::NoDuplicate), "a call that may not be duplicated"),
        (
            call.intrinsic() == IntrinsicKind::Frame || call.needs_own_function(),
            "an intrinsic that is tied to its frame",
        ),
        (jumps, "inline assembly that jumps"),
    ];
    facts.into_iter().find_map(|(holds, what)| holds.then_some(what))
}
