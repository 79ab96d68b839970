//! What a function and its callers have to do with each other.

use crate::ffi::{Sink, Text, filled};
use crate::function::AnalysisManager;
use crate::{Call, Function, Symbol, Value};

/// One use of a symbol.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Mention<'f> {
    /// The function whose instruction it is in, unless it is in a constant.
    pub within: Option<Symbol<'f>>,
    /// The call, if the symbol is its callee.
    pub call: Option<Call<'f>>,
}

/// The distinctions among a module's targets that the passes draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Target {
    /// The module has no triple.
    Unnamed,
    /// Any form of AArch64.
    AArch64,
    /// Any other.
    Other,
}

unsafe extern "C" {
    safe fn ssap_mentions<'f>(symbol: Symbol<'f>, out: Sink<Mention<'f>>);
    safe fn ssap_is_discardable(symbol: Symbol) -> bool;
    safe fn ssap_has_debug_info(symbol: Symbol) -> bool;
    fn ssap_personality_routine<'f>(function: Symbol<'f>) -> Option<Value<'f>>;
    fn ssap_collector<'f>(function: Symbol<'f>) -> Text<'f>;
    fn ssap_target(function: Value) -> Target;
    fn ssap_target_allows_inlining(
        caller: Value,
        analyses: AnalysisManager,
        callee: Symbol,
    ) -> bool;
    fn ssap_take_on_traits(caller: Value, callee: Symbol);
    fn ssap_entry_count(function: Value, out: *mut u64) -> bool;
    fn ssap_call_count(function: Value, analyses: AnalysisManager, call: Call) -> u64;
    fn ssap_scale_counts(call: Call, part: u64, whole: u64);
    fn ssap_lower_entry_count(function: Value, by: u64);
}

impl<'f> Symbol<'f> {
    /// Replaces the contents of `out` by the symbol's uses, in no meaningful order.
    pub fn list_mentions(self, out: &mut Vec<Mention<'f>>) {
        out.clear();
        ssap_mentions(self, Sink::new(&mut |mention| out.push(mention)));
    }

    /// Whether it may be deleted once nothing mentions it.
    pub fn is_discardable(self) -> bool {
        ssap_is_discardable(self)
    }

    /// Whether this is a function with a `!dbg`.
    pub fn has_debug_info(self) -> bool {
        ssap_has_debug_info(self)
    }

    /// A function's personality routine.
    pub fn personality_routine(self) -> Option<Value<'f>> {
        // SAFETY: it is a function.
        unsafe { ssap_personality_routine(self.as_function()) }
    }

    /// The name of a function's garbage collector.
    pub fn collector(self) -> Option<String> {
        // SAFETY: it is a function.
        Some(unsafe { ssap_collector(self.as_function()) }.to_string_lossy())
            .filter(|name| !name.is_empty())
    }

    fn as_function(self) -> Self {
        assert!(self.function() == Some(self), "the symbol is an alias");
        self
    }
}

impl<'f> Function<'f> {
    /// What the function's module is for.
    pub fn target(&self) -> Target {
        // SAFETY: `raw` is a function.
        unsafe { ssap_target(self.raw) }
    }

    /// Whether the target finds that the function has all features that another needs.
    pub fn target_allows_inlining(&self, callee: Symbol<'f>) -> bool {
        // SAFETY: both are functions.
        unsafe { ssap_target_allows_inlining(self.raw, self.analyses, callee.as_function()) }
    }

    /// Gives the function the attributes, personality and collector that another's code needs.
    pub fn take_on_traits(&mut self, callee: Symbol<'f>) {
        // SAFETY: both are functions.
        unsafe { ssap_take_on_traits(self.raw, callee.as_function()) }
    }

    /// How often a profile has the function called.
    pub fn entry_count(&self) -> Option<u64> {
        // SAFETY: `raw` is a function; the shim writes the count.
        unsafe { filled(|out| ssap_entry_count(self.raw, out)) }
    }

    /// How often a profile has one of the function's calls run.
    pub fn call_count(&self, call: Call<'f>) -> u64 {
        self.assert_cfg_unedited();
        call.present();
        // SAFETY: checked above; `raw` is a function.
        unsafe { ssap_call_count(self.raw, self.analyses, call) }
    }

    /// Scales the counts that a call has from a profile.
    pub fn scale_counts(&mut self, call: Call<'f>, part: u64, whole: u64) {
        assert!(whole != 0 && !call.is_erased());
        // SAFETY: checked above.
        unsafe { ssap_scale_counts(call, part, whole) }
    }

    /// Lowers the entry count, and the counts of the calls in proportion.
    pub fn lower_entry_count(&mut self, by: u64) {
        // SAFETY: `raw` is a function.
        unsafe { ssap_lower_entry_count(self.raw, by) }
    }
}
