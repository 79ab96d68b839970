//! Says what was promoted, and why each remaining alloca was not.

use ssapasses_ir::{Alloca, Function, Instruction, IntrinsicKind, Kind, Location, Remark};

use super::fast_paths::Path;
use super::legality::{Obstacle, check_user};

/// What the pass did to one function.
#[derive(Default)]
pub struct Counts {
    dead: usize,
    single_store: usize,
    single_block: usize,
    general: usize,
    /// Those that were not folded.
    pub phis: usize,
}

impl Counts {
    pub fn add(&mut self, path: Path) {
        *match path {
            Path::Dead => &mut self.dead,
            Path::SingleStore => &mut self.single_store,
            Path::SingleBlock => &mut self.single_block,
            Path::General => &mut self.general,
        } += 1;
    }

    pub fn slots(&self) -> usize {
        self.dead + self.single_store + self.single_block + self.general
    }
}

/// Why an alloca stays. Of several reasons the first listed is given, so that no remedy is offered
/// where it would not be enough.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    PassedToCall,
    AddressStored,
    AddressUsed,
    Volatile,
    VariableIndex,
    AccessedByField,
    AccessedAsBytes,
    AccessedAsOtherType,
    OutsideEntry,
}

/// Emits the remarks about a function that the pass has finished with.
pub fn emit(function: &Function, counts: &Counts) {
    if counts.slots() != 0 {
        function.emit(&promoted(counts));
    }
    for alloca in function.blocks().flat_map(|block| function.allocas(block)) {
        function.emit(&not_promoted(function, alloca));
    }
}

fn promoted<'f>(counts: &Counts) -> Remark<'f> {
    Remark::passed("Promoted", None)
        .text("promoted ")
        .count("Slots", counts.slots(), "slot")
        .text(" (")
        .fact("Dead", counts.dead)
        .text(" dead, ")
        .fact("SingleStore", counts.single_store)
        .text(" single store, ")
        .fact("SingleBlock", counts.single_block)
        .text(" single block, ")
        .fact("General", counts.general)
        .text(" general) with ")
        .count("Phis", counts.phis, "phi")
}

fn not_promoted<'f>(function: &Function<'f>, alloca: Alloca<'f>) -> Remark<'f> {
    let (reason, culprit) = find_reason(function, alloca);
    let source = function.variable_in(alloca.result());
    let declared_at = source.map(|variable| variable.location);
    let has_line = |location: &Location| location.line() != 0;
    let blamed_at = culprit.location().filter(has_line);

    let remark = Remark::missed(reason.name(), blamed_at.or(declared_at));
    let names = [source.map(|source| source.variable.name()), Some(alloca.name())];
    let remark = match names.into_iter().flatten().find(|name| !name.is_empty()) {
        Some(name) => remark.text("'").fact_at("Variable", name, declared_at).text("'"),
        None => remark.text("an unnamed ").fact("AllocatedType", alloca.allocated_type()),
    };
    let remark =
        describe(remark.text(" stays in memory: "), reason, alloca, culprit).blame(culprit);
    let suits_sroa = alloca.block() == function.entry() && alloca.operand(0).is_constant();
    match reason {
        Reason::AccessedByField | Reason::AccessedAsBytes | Reason::AccessedAsOtherType
            if suits_sroa =>
        {
            remark.text("; run ").fact("Suggestion", "sroa").text(" first")
        }
        Reason::OutsideEntry => remark.text("; use ").fact("Suggestion", "mem2reg-rs<hoist>"),
        _ => remark,
    }
}

fn describe<'f>(
    remark: Remark<'f>,
    reason: Reason,
    alloca: Alloca,
    culprit: Instruction,
) -> Remark<'f> {
    let with_callee = |remark: Remark<'f>| match culprit.direct_callee() {
        Some(callee) => remark.text("'").fact("Callee", callee.name()).text("'"),
        None => remark.text("an indirect callee or inline assembly"),
    };
    match reason {
        Reason::PassedToCall => with_callee(remark.text("its address is passed to ")),
        Reason::AddressStored => remark.text("its address is stored"),
        Reason::AddressUsed => remark.text("its address is used as a value"),
        Reason::Volatile => remark.text("it has a volatile access"),
        Reason::VariableIndex => remark.text("it is indexed by a value that is not constant"),
        Reason::AccessedByField => remark.text("it is accessed by field, or through a cast"),
        Reason::AccessedAsBytes => with_callee(remark.text("it is accessed as bytes by ")),
        Reason::AccessedAsOtherType => {
            let moved = if culprit.kind() == Kind::Load { *culprit } else { culprit.operand(0) };
            let remark =
                remark.text("it is allocated as ").fact("AllocatedType", alloca.allocated_type());
            remark.text(" but accessed as ").fact("AccessedType", moved.ty())
        }
        Reason::OutsideEntry => remark.text("it is allocated outside the entry block"),
    }
}

impl Reason {
    fn name(self) -> &'static str {
        match self {
            Self::PassedToCall => "PassedToCall",
            Self::AddressStored => "AddressStored",
            Self::AddressUsed => "AddressUsed",
            Self::Volatile => "Volatile",
            Self::VariableIndex => "VariableIndex",
            Self::AccessedByField => "AccessedByField",
            Self::AccessedAsBytes => "AccessedAsBytes",
            Self::AccessedAsOtherType => "AccessedAsOtherType",
            Self::OutsideEntry => "OutsideEntry",
        }
    }
}

/// The weightiest reason with the instruction to blame, the earliest in the source among equals.
/// Addresses derived from the alloca are followed, since a field's address may be what escapes.
fn find_reason<'f>(function: &Function<'f>, alloca: Alloca<'f>) -> (Reason, Instruction<'f>) {
    let rank = |&(reason, culprit): &(Reason, Instruction)| {
        let line = culprit.location().map(Location::line).filter(|&line| line != 0);
        (reason, line.unwrap_or(u32::MAX))
    };
    let mut found = (Reason::OutsideEntry, *alloca);
    let mut addresses = vec![*alloca];
    while let Some(address) = addresses.pop() {
        for user in function.users(address) {
            let Err(obstacle) = check_user(function, address, user) else { continue };
            let reason = match obstacle {
                Obstacle::AddressStored => Reason::AddressStored,
                _ if user.is_volatile() => Reason::Volatile,
                Obstacle::PassedToCall => reason_in_call(address, user),
                Obstacle::OtherUse => Reason::AddressUsed,
                Obstacle::NotPlain => Reason::AccessedAsOtherType,
                Obstacle::DerivedAddress => {
                    addresses.push(user);
                    let is_variable = user.operands().skip(1).any(|index| !index.is_constant());
                    if is_variable { Reason::VariableIndex } else { Reason::AccessedByField }
                }
            };
            // Use lists mostly run from last to first, so among equals the one met later wins.
            found = std::cmp::min_by_key((reason, user), found, rank);
        }
    }
    found
}

fn reason_in_call(address: Instruction, call: Instruction) -> Reason {
    const LENGTH: u32 = 2;
    if call.intrinsic() == IntrinsicKind::Memory && call.operand(LENGTH).is_constant() {
        Reason::AccessedAsBytes
    } else if call.operands().last() == Some(address.result()) {
        // The last operand is the callee.
        Reason::AddressUsed
    } else {
        Reason::PassedToCall
    }
}
