//! The sizes of types and of stack slots, in bytes. One that is known only at run time is `None`.

use crate::ffi::filled;
use crate::{Alloca, Function, Type, Value};

unsafe extern "C" {
    fn ssap_size_of(function: Value, ty: Type, padded: bool, out: *mut u64) -> bool;
    fn ssap_allocation_size(function: Value, alloca: Alloca, out: *mut u64) -> bool;
    fn ssap_is_non_integral(function: Value, ty: Type) -> bool;
    fn ssap_is_variadic(function: Value) -> bool;
    safe fn ssap_byval_type<'f>(value: Value<'f>) -> Option<Type<'f>>;
}

impl<'f> Value<'f> {
    /// If this is a `byval` argument, the type of the copy on the stack that it points to.
    pub fn byval_type(self) -> Option<Type<'f>> {
        ssap_byval_type(self)
    }
}

impl<'f> Function<'f> {
    /// The room that a value of a type takes, padding included. A token takes none.
    pub fn size_of(&self, ty: Type<'f>) -> Option<u64> {
        // SAFETY: `raw` is a function; the shim writes the size when it returns true.
        unsafe { filled(|out| ssap_size_of(self.raw, ty, true, out)) }
    }

    /// Whether a type is made of pointers whose bits may change, as under a moving collector.
    pub fn is_non_integral(&self, ty: Type<'f>) -> bool {
        // SAFETY: `raw` is a function.
        unsafe { ssap_is_non_integral(self.raw, ty) }
    }

    /// Whether the function takes further arguments, which are no values and have no known size.
    pub fn is_variadic(&self) -> bool {
        // SAFETY: `raw` is a function.
        unsafe { ssap_is_variadic(self.raw) }
    }

    /// How much a store of a type overwrites.
    pub fn stored_size_of(&self, ty: Type<'f>) -> Option<u64> {
        // SAFETY: as above.
        unsafe { filled(|out| ssap_size_of(self.raw, ty, false, out)) }
    }

    /// The size of all of an alloca's elements.
    pub fn allocation_size(&self, alloca: Alloca<'f>) -> Option<u64> {
        // SAFETY: as above. An erased alloca has lost the operand that holds their number.
        unsafe { filled(|out| !alloca.is_erased() && ssap_allocation_size(self.raw, alloca, out)) }
    }
}
