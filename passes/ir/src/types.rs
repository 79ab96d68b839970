//! Handles on types, and their constants.

use crate::ffi::handle;
use crate::{Function, Value};

handle!(
    /// The type of a value.
    pub Type
);

unsafe extern "C" {
    safe fn ssap_integer_width(ty: Type) -> u32;
    safe fn ssap_boolean<'f>(any: Value<'f>, truth: bool) -> Value<'f>;
    safe fn ssap_is_aggregate(ty: Type) -> bool;
    safe fn ssap_is_token(ty: Type) -> bool;
    safe fn ssap_is_of_pointers(ty: Type) -> bool;
    safe fn ssap_is_sized(ty: Type) -> bool;
    safe fn ssap_undef<'f>(ty: Type<'f>) -> Value<'f>;
    safe fn ssap_poison<'f>(ty: Type<'f>) -> Value<'f>;
    fn ssap_zero<'f>(ty: Type<'f>) -> Value<'f>;
    safe fn ssap_int32<'f>(any: Value<'f>, number: u32) -> Value<'f>;
}

impl<'f> Type<'f> {
    /// Whether this is an array or a struct.
    pub fn is_aggregate(self) -> bool {
        ssap_is_aggregate(self)
    }

    /// Whether this is `token`, or a target's type that no phi may have either.
    pub fn is_token(self) -> bool {
        ssap_is_token(self)
    }

    /// Whether this is a scalar integer.
    pub fn is_integer(self) -> bool {
        self.integer_width() != 0
    }

    /// How many bits an integer type has, or 0 for any other.
    pub fn integer_width(self) -> u32 {
        ssap_integer_width(self)
    }

    /// Whether this is a pointer, a vector of pointers, or an aggregate, which may hold some.
    pub fn may_hold_pointers(self) -> bool {
        ssap_is_of_pointers(self) || self.is_aggregate()
    }

    /// Whether a value of this type is data that can be stored, and passed to any function.
    pub fn is_sized(self) -> bool {
        ssap_is_sized(self)
    }

    /// The `undef` of this type.
    pub fn undef(self) -> Value<'f> {
        ssap_undef(self)
    }

    /// The `poison` of this type.
    pub fn poison(self) -> Value<'f> {
        ssap_poison(self)
    }

    /// The zero or null of a [sized](Self::is_sized) type.
    pub fn zero(self) -> Value<'f> {
        assert!(self.is_sized(), "the type has no zero");
        // SAFETY: checked above.
        unsafe { ssap_zero(self) }
    }
}

impl<'f> Function<'f> {
    /// An `i1` constant.
    pub fn boolean(&self, truth: bool) -> Value<'f> {
        ssap_boolean(self.raw, truth)
    }

    /// An `i32` constant.
    pub fn int32(&self, number: u32) -> Value<'f> {
        ssap_int32(self.raw, number)
    }
}
