//! What keeps a call from being inlined. Each reason is given in words.

use ssapasses_analysis::Numbering;
use ssapasses_ir::{
    Call, Flag, Function, IntrinsicKind, Kind, Place, Symbol, TailKind, Target, Type,
};

use super::template::Template;

pub type Refusal = &'static str;

pub const CYCLE: Refusal = "the call closes a cycle of marked calls";

/// What a callee's code means for any call of it.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    refusal: Option<Refusal>,
    has_throwing_intrinsic: bool,
}

pub fn traits<'f>(callee: &Function<'f>, numbering: &Numbering<'f>) -> Traits {
    let (symbol, mut traits) = (callee.symbol(), Traits::default());
    let refusal = &mut traits.refusal;
    let mut refuse_if = |holds: bool, words| *refusal = refusal.or(holds.then_some(words));
    refuse_if(symbol.is_unsplit_coroutine(), "it is a coroutine that has yet to be split");
    refuse_if(symbol.has_flag(Place::Whole, Flag::Naked), "it is naked");
    for block in callee.blocks() {
        refuse_if(
            block.has_address_taken() || block.ends_in_indirect_branch(),
            "it has an indirect branch or a block's address",
        );
        refuse_if(block.is_exception_pad() && block.landing_pad().is_none(), "it has funclets");
    }
    let calls = numbering.ids().filter(|&id| numbering.kind(id) == Kind::Call);
    for call in calls.filter_map(|id| numbering.instruction(id).as_call()) {
        refuse_if(call.callee() == *symbol, "it calls itself");
        refuse_if(call.returns_twice(), "it has a call that returns twice");
        refuse_if(
            callee.is_variadic() && call.tail_kind() == TailKind::MustTail,
            "it passes its variable arguments on",
        );
        refuse_if(call.ty().is_token() && call.is_convergent(), "it has convergence tokens");
        refuse_if(
            call.needs_own_function(),
            "it uses va_start, localescape, deoptimize, a branch funnel or a value as metadata",
        );
        traits.has_throwing_intrinsic |=
            call.intrinsic() != IntrinsicKind::None && call.may_throw() && !call.ends_block();
    }
    traits
}

/// What can be said without a look at the callee's code.
pub fn check_site(call: Call, callee: Symbol) -> Result<(), Refusal> {
    let unwinds_to = call.block().successor(1).filter(|_| call.ends_block());
    first_of([
        (callee.is_declaration(), "it has no body"),
        (call.has_own_flag(Flag::NoInline), "the call is noinline"),
        (!call.fits_callee(), "the call has another signature"),
        (call.has_bundles(), "the call has operand bundles"),
        (
            unwinds_to.is_some_and(|pad| !pad.is_splittable_pad()),
            "the call unwinds to a funclet, or to a pad that yields a token",
        ),
    ])
}

/// What holds for all calls from one function to another.
pub fn check_pair<'f>(
    caller: &Function<'f>,
    exception_type: Option<Type<'f>>,
    callee: &Template<'f>,
) -> Result<(), Refusal> {
    callee.traits.refusal.map_or(Ok(()), Err)?;
    let is_strict = |symbol: Symbol| symbol.has_flag(Place::Whole, Flag::StrictFP);
    let (ours, theirs) = (caller.symbol(), callee.symbol);
    first_of([
        (
            differ(ours.personality_routine(), theirs.personality_routine()),
            "it has another personality",
        ),
        (differ(ours.collector(), theirs.collector()), "it has another garbage collector"),
        (!has_features_for(caller, theirs), "it needs target features that the caller lacks"),
        (is_strict(ours) != is_strict(theirs), "only one of the two is strictfp"),
        (differ(exception_type, callee.exception_type), "its landing pads have another type"),
    ])
}

/// What only one of two functions has, the other can take on.
fn differ<T: PartialEq>(a: Option<T>, b: Option<T>) -> bool {
    a.zip(b).is_some_and(|(a, b)| a != b)
}

fn has_features_for<'f>(caller: &Function<'f>, callee: Symbol<'f>) -> bool {
    let both = |name| [caller.symbol(), callee].map(|function| function.attribute(name));
    let ([our_cpu, their_cpu], [ours, theirs]) = (both("target-cpu"), both("target-features"));
    match caller.target() {
        Target::Unnamed => {
            let is_had = |feature| ours.split(',').any(|had| had == feature);
            (their_cpu.is_empty() || their_cpu == our_cpu)
                && theirs.split_terminator(',').all(is_had)
        }
        // On AArch64, other attributes set the processor's mode.
        Target::Other if our_cpu == their_cpu && ours == theirs => true,
        // A target knows which features imply others, and where they change the ABI.
        _ => caller.target_allows_inlining(callee),
    }
}

pub fn check_unwinding(call: Call, callee: &Template) -> Result<(), Refusal> {
    let is_invoked = callee.traits.has_throwing_intrinsic && call.ends_block();
    first_of([(is_invoked, "it is invoked, and has an intrinsic that may throw")])
}

fn first_of<const N: usize>(checks: [(bool, Refusal); N]) -> Result<(), Refusal> {
    checks.into_iter().find(|&(fails, _)| fails).map_or(Ok(()), |(_, words)| Err(words))
}
