//! Optimisation remarks, which the host filters, prints or saves as it does LLVM's own.

use std::ffi::c_char;

use crate::ffi::Text;
use crate::function::AnalysisManager;
use crate::{Function, Location, Value};

/// A remark being composed. Its message is its parts in a row; saved remarks keep them apart.
pub struct Remark<'f> {
    missed: bool,
    name: &'static str,
    location: Option<Location<'f>>,
    parts: Vec<(&'static str, String, Option<Location<'f>>)>,
}

#[repr(C)]
struct RawPart<'a> {
    key: Text<'a>,
    value: Text<'a>,
    location: Option<Location<'a>>,
}

#[repr(C)]
struct RawRemark<'a> {
    missed: bool,
    name: Text<'a>,
    location: Option<Location<'a>>,
    parts: *const RawPart<'a>,
    part_count: usize,
}

unsafe extern "C" {
    fn ssap_remarks_enabled(function: Value, pass: *const c_char) -> bool;
    fn ssap_emit_remark(
        function: Value,
        analyses: AnalysisManager,
        pass: *const c_char,
        remark: &RawRemark,
    );
}

impl<'f> Remark<'f> {
    /// Starts a remark about what was done to the function as a whole.
    pub fn passed(name: &'static str) -> Self {
        Self { missed: false, name, location: None, parts: Vec::new() }
    }

    /// Starts a remark about what was not done. Without a location it takes the function's.
    pub fn missed(name: &'static str, location: Option<Location<'f>>) -> Self {
        Self { missed: true, name, location, parts: Vec::new() }
    }

    /// Appends plain words.
    pub fn text(self, text: &str) -> Self {
        self.fact("String", text)
    }

    /// Appends a value that tools can look up under `key`.
    pub fn fact(self, key: &'static str, value: impl ToString) -> Self {
        self.fact_at(key, value, None)
    }

    /// Appends a value that has a source location of its own.
    pub fn fact_at(
        mut self,
        key: &'static str,
        value: impl ToString,
        location: Option<Location<'f>>,
    ) -> Self {
        self.parts.push((key, value.to_string(), location));
        self
    }
}

impl<'f> Function<'f> {
    /// Whether anyone listens to the running pass's remarks. Compose none otherwise.
    pub fn wants_remarks(&self) -> bool {
        // SAFETY: `raw` is a function, and the name ends in NUL.
        unsafe { ssap_remarks_enabled(self.raw, self.pass_name.as_ptr()) }
    }

    /// Emits a remark under the running pass's name.
    pub fn emit(&self, remark: &Remark<'f>) {
        let parts: Vec<_> = (remark.parts.iter())
            .map(|(key, value, location)| RawPart {
                key: Text::new(key),
                value: Text::new(value),
                location: *location,
            })
            .collect();
        let raw = RawRemark {
            missed: remark.missed,
            name: Text::new(remark.name),
            location: remark.location,
            parts: parts.as_ptr(),
            part_count: parts.len(),
        };
        // SAFETY: `raw` is a function, the name ends in NUL, and `parts` outlives the call.
        unsafe { ssap_emit_remark(self.raw, self.analyses, self.pass_name.as_ptr(), &raw) }
    }
}
