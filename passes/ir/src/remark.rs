//! Optimisation remarks, which the host filters, prints or saves as it does LLVM's own.

use std::ffi::c_char;

use crate::ffi::Text;
use crate::function::AnalysisManager;
use crate::{Function, Instruction, Location, Value};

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
    fn ssap_prepare_remarks(
        function: Value,
        analyses: AnalysisManager,
        pass: *const c_char,
    ) -> bool;
    fn ssap_emit_remark(
        function: Value,
        analyses: AnalysisManager,
        pass: *const c_char,
        remark: &RawRemark,
    );
}

impl<'f> Remark<'f> {
    /// Starts a remark about what was done. Without a location it takes the function's.
    pub fn passed(name: &'static str, location: Option<Location<'f>>) -> Self {
        Self { missed: false, name, location, parts: Vec::new() }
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

    /// Appends a number under `key`, and the noun that it counts.
    pub fn count(self, key: &'static str, count: usize, noun: &str) -> Self {
        self.fact(key, count).text(&format!(" {noun}{}", if count == 1 { "" } else { "s" }))
    }

    /// Appends, in brackets, the instruction to blame and its line.
    pub fn blame(self, culprit: Instruction<'f>) -> Self {
        let location = culprit.location().filter(|location| location.line() != 0);
        let remark = self.text(" (").fact_at("Instruction", culprit.opcode_name(), location);
        match location {
            Some(location) => remark.text(" at line ").fact("Line", location.line()).text(")"),
            None => remark.text(")"),
        }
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
    ///
    /// Ask before editing the CFG: LLVM may have to work out how hot the function is.
    pub fn wants_remarks(&self) -> bool {
        *self.wants_remarks.get_or_init(|| {
            self.assert_cfg_unedited();
            // SAFETY: `raw` is a function, and the name ends in NUL.
            unsafe { ssap_prepare_remarks(self.raw, self.analyses, self.pass_name.as_ptr()) }
        })
    }

    /// Emits a remark under the running pass's name.
    pub fn emit(&self, remark: &Remark<'f>) {
        if !self.wants_remarks() {
            return;
        }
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
