//! Which uses of an alloca allow its promotion.

use ssapasses_ir::{Alloca, Function, Instruction, IntrinsicKind, Kind, MemoryKind};

/// Why a user keeps an alloca in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// A load or store that is volatile, or of another type than the allocated one.
    NotPlain,
    AddressStored,
    PassedToCall,
    /// A cast or `getelementptr` whose result is really used.
    DerivedAddress,
    OtherUse,
}

/// Whether every user of an alloca allows its promotion.
pub fn is_slot<'f>(function: &Function<'f>, alloca: Alloca<'f>) -> bool {
    function.users(*alloca).all(|user| check_user(function, *alloca, user).is_ok())
}

/// Judges one user of an alloca, or of an address that is derived from one.
pub fn check_user<'f>(
    function: &Function<'f>,
    address: Instruction<'f>,
    user: Instruction<'f>,
) -> Result<(), Obstacle> {
    let Some((kind, is_plain)) = user.memory_kind() else { return check_hint(function, user) };
    match kind {
        MemoryKind::Store if user.operand(0) == address.result() => Err(Obstacle::AddressStored),
        // The address is in a bundle of another alloca's marker, which has to stay.
        MemoryKind::LifetimeMarker if !marks(user, address) => Err(Obstacle::PassedToCall),
        // An atomic access is fine too: no other thread can have the address.
        _ if is_plain => Ok(()),
        _ => Err(Obstacle::NotPlain),
    }
}

/// Judges any other user of an alloca. Only a *hint* is allowed, as it can go with the slot: an
/// `llvm.assume` bundle, an `llvm.fake.use`, or a second name for the address that serves only
/// bundles and lifetime markers.
pub fn check_hint<'f>(function: &Function<'f>, user: Instruction<'f>) -> Result<(), Obstacle> {
    use IntrinsicKind::{Droppable, FakeUse};
    let serves_only = |kinds: &[IntrinsicKind]| {
        let is_harmless =
            |next: Instruction<'f>| kinds.contains(&next.intrinsic()) || marks(next, user);
        if function.users(user).all(is_harmless) { Ok(()) } else { Err(Obstacle::DerivedAddress) }
    };
    match user.kind() {
        Kind::Call if matches!(user.intrinsic(), Droppable | FakeUse) => Ok(()),
        Kind::Call => Err(Obstacle::PassedToCall),
        Kind::Gep if !user.is_zero_gep() => Err(Obstacle::DerivedAddress),
        Kind::Gep | Kind::BitCast => serves_only(&[Droppable]),
        Kind::AddrSpaceCast => serves_only(&[]),
        _ => Err(Obstacle::OtherUse),
    }
}

/// Whether `user` is a lifetime marker of `address`.
fn marks<'f>(user: Instruction<'f>, address: Instruction<'f>) -> bool {
    user.marked_address() == Some(address.result())
}
