//! Runs a pipeline in this process, with no `opt`.

use std::time::Duration;
use std::{error, fmt};

use llvm_sys::prelude::LLVMModuleRef;

use crate::Plugin;
use crate::ffi::{Sink, Text};
use crate::plugin::Registry;

/// Why a pipeline's text was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PipelineError(String);

impl fmt::Display for PipelineError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl error::Error for PipelineError {}

/// What a pipeline's run came to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The time spent in the passes and in the analyses that they asked for.
    pub elapsed: Duration,
    /// How many functions a pass left out because they are `optnone`.
    pub skipped_functions: usize,
    /// The passes' remarks, if they were asked for.
    pub remarks: Vec<EmittedRemark>,
}

/// Whether passes are to compose remarks, which takes time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remarks {
    /// Only if the context's own diagnostic handler asks for them.
    Leave,
    /// Yes, for the [`Report`].
    Collect,
}

/// An optimisation remark that a pass emitted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EmittedRemark {
    /// Whether it tells of something that was not done.
    pub missed: bool,
    /// The pass that emitted it.
    pub pass: String,
    /// An identifier for this sort of remark.
    pub name: String,
    /// The function that it is about.
    pub function: String,
    /// The text.
    pub message: String,
    /// The place that it is about, if there is debug info.
    pub position: Option<SourcePosition>,
}

/// A place in a source file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourcePosition {
    /// The path, as the compiler was given it.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// The column, from 1, or 0 if it is unknown.
    pub column: u32,
}

#[derive(Default)]
#[repr(C)]
struct RawOutcome {
    nanoseconds: u64,
    skipped_functions: usize,
}

#[repr(C)]
struct RawRemark<'a> {
    missed: bool,
    pass: Text<'a>,
    name: Text<'a>,
    function: Text<'a>,
    message: Text<'a>,
    file: Text<'a>,
    line: u32,
    column: u32,
}

impl From<&RawRemark<'_>> for EmittedRemark {
    fn from(raw: &RawRemark) -> Self {
        let &RawRemark { line, column, .. } = raw;
        let position = || SourcePosition { file: raw.file.to_string_lossy(), line, column };
        Self {
            missed: raw.missed,
            pass: raw.pass.to_string_lossy(),
            name: raw.name.to_string_lossy(),
            function: raw.function.to_string_lossy(),
            message: raw.message.to_string_lossy(),
            position: (line != 0).then(position),
        }
    }
}

unsafe extern "C" {
    fn ssap_run_pipeline(
        module: LLVMModuleRef,
        pipeline: Text,
        registry: &Registry,
        remarks: Option<&Sink<&RawRemark>>,
        on_error: Sink<Text>,
        outcome: &mut RawOutcome,
    ) -> bool;
}

impl Plugin {
    /// Runs `pipeline`, spelled as for `opt -passes=`, with this plugin's passes and LLVM's.
    ///
    /// # Safety
    /// `module` must be a live module that passes LLVM's verifier, and nothing else may use its
    /// context during the call.
    pub unsafe fn run_pipeline(
        &'static self,
        module: LLVMModuleRef,
        pipeline: &str,
        remarks: Remarks,
    ) -> Result<Report, PipelineError> {
        let mut collected = Vec::new();
        let mut collect = |raw: &RawRemark| collected.push(raw.into());
        // A wrong parameter is reported first; LLVM then adds that it does not know the pass.
        let mut first_error = None;
        let mut on_error = |text: Text| _ = first_error.get_or_insert(text.to_string_lossy());
        let mut outcome = RawOutcome::default();
        // SAFETY: the caller's promise.
        let ran = unsafe {
            ssap_run_pipeline(
                module,
                Text::new(pipeline),
                &self.registry(),
                (remarks == Remarks::Collect).then_some(&Sink::new(&mut collect)),
                Sink::new(&mut on_error),
                &mut outcome,
            )
        };
        if ran {
            let RawOutcome { nanoseconds, skipped_functions } = outcome;
            Ok(Report {
                elapsed: Duration::from_nanos(nanoseconds),
                skipped_functions,
                remarks: collected,
            })
        } else {
            Err(PipelineError(first_error.unwrap_or_default()))
        }
    }
}
