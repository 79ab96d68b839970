//! The attributes of functions and calls.

use crate::ffi::Text;
use crate::{Call, Function, Symbol, Value};

/// What an attribute is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The function or the call as a whole.
    Whole,
    /// What it returns.
    Result,
    /// The argument of that number, from 0.
    Argument(u32),
}

impl Place {
    /// Its index in an `AttributeList`.
    fn index(self) -> u32 {
        match self {
            Self::Whole => u32::MAX,
            Self::Result => 0,
            Self::Argument(number) => number + 1,
        }
    }
}

/// One of LLVM's own attributes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
#[expect(missing_docs, reason = "each is the attribute of that name")]
pub enum Flag {
    AlwaysInline,
    ByVal,
    InAlloca,
    InReg,
    MustProgress,
    Naked,
    NoAlias,
    NoDuplicate,
    NoInline,
    NoMerge,
    NonNull,
    NoUnwind,
    OptNone,
    Preallocated,
    Returned,
    ReturnsTwice,
    SExt,
    StrictFP,
    SwiftAsync,
    SwiftError,
    WillReturn,
    ZExt,
}

unsafe extern "C" {
    safe fn ssap_attribute_value<'f>(holder: Value<'f>, name: Text) -> Text<'f>;
    fn ssap_set_call_flag(call: Call, index: u32, flag: Flag, on: bool);
    safe fn ssap_has_attribute(holder: Value, index: u32, name: Text) -> bool;
    safe fn ssap_has_flag(holder: Value, index: u32, flag: Flag) -> bool;
    fn ssap_add_attribute(holder: Value, name: Text);
}

impl Symbol<'_> {
    /// Whether this is a function with the string attribute `name`.
    pub fn has_attribute(self, name: &str) -> bool {
        self.has_attribute_at(Place::Whole, name)
    }

    /// Whether this is a function with the string attribute `name` at a place.
    pub fn has_attribute_at(self, place: Place, name: &str) -> bool {
        ssap_has_attribute(*self, place.index(), Text::new(name))
    }

    /// The value of a function's string attribute `name`. Empty if it has none.
    pub fn attribute(self, name: &str) -> String {
        ssap_attribute_value(*self, Text::new(name)).to_string_lossy()
    }

    /// Whether this is a function with a flag at a place.
    pub fn has_flag(self, place: Place, flag: Flag) -> bool {
        ssap_has_flag(*self, place.index(), flag)
    }
}

impl<'f> Call<'f> {
    /// Whether the call itself, and not its callee, has the string attribute `name`.
    pub fn has_own_attribute(self, name: &str) -> bool {
        ssap_has_attribute(self.result(), Place::Whole.index(), Text::new(name))
    }

    /// Whether the call or its callee has the string attribute `name` at a place.
    pub fn has_attribute_at(self, place: Place, name: &str) -> bool {
        ssap_has_attribute(self.result(), place.index(), Text::new(name))
            || self.called_function().is_some_and(|callee| callee.has_attribute_at(place, name))
    }

    /// Whether the call itself, and not its callee, has a flag.
    pub fn has_own_flag(self, flag: Flag) -> bool {
        ssap_has_flag(self.result(), Place::Whole.index(), flag)
    }

    /// Whether the call or its callee has a flag at a place.
    pub fn has_flag(self, place: Place, flag: Flag) -> bool {
        ssap_has_flag(self.result(), place.index(), flag)
            || self.called_function().is_some_and(|callee| callee.has_flag(place, flag))
    }

    /// The function that is called by name, or through an alias.
    pub fn called_function(self) -> Option<Symbol<'f>> {
        self.callee().as_symbol()?.function()
    }
}

impl<'f> Function<'f> {
    /// Whether the function has the string attribute `"name"="true"`.
    pub fn has_true_attribute(&self, name: &str) -> bool {
        self.symbol().attribute(name) == "true"
    }

    /// Gives the function the string attribute `name`.
    pub fn add_attribute(&mut self, name: &str) {
        // SAFETY: `raw` is a function.
        unsafe { ssap_add_attribute(self.raw, Text::new(name)) }
    }

    /// Says or unsays that one of a call's pointer arguments is not null.
    pub fn set_nonnull(&mut self, call: Call<'f>, argument: u32, on: bool) {
        assert!(argument < call.argument_count());
        // SAFETY: checked above; the attribute takes no value.
        unsafe { ssap_set_call_flag(call, Place::Argument(argument).index(), Flag::NonNull, on) }
    }

    /// Says that a call does not throw.
    pub fn set_nounwind(&mut self, call: Call<'f>) {
        // SAFETY: the attribute takes no value.
        unsafe { ssap_set_call_flag(call, Place::Whole.index(), Flag::NoUnwind, true) }
    }

    /// Gives a call the string attribute `name`.
    pub fn add_call_attribute(&mut self, call: Call<'f>, name: &str) {
        // SAFETY: it is a call.
        unsafe { ssap_add_attribute(call.result(), Text::new(name)) }
    }
}
