//! Runs a pipeline in this process, with no `opt`.

use std::ffi::c_void;
use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;
use std::{error, fmt};

use crate::ffi::{Sink, Text};
use crate::function::AnalysisManager;
use crate::host::Extension;
use crate::module::RawModule;
use crate::plugin::Registry;
use crate::{Module, Plugin, SourcePosition};

/// Why a pipeline's text was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PipelineError(String);

impl fmt::Display for PipelineError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl error::Error for PipelineError {}

/// Why a pipeline did not run to a good end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RunError {
    /// Nothing ran.
    Refused(PipelineError),
    /// A pass reported this error. The passes after it ran all the same.
    PassFailed(String),
}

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

#[repr(C)]
struct Inspection<'m> {
    module: RawModule<'m>,
    analyses: AnalysisManager<'m>,
}

unsafe extern "C" {
    fn ssap_inspect(module: *mut c_void, work: Sink<Inspection>);
    fn ssap_run_pipeline(
        module: *mut c_void,
        pipeline: Text,
        registry: &Registry,
        default: Option<&Extension>,
        remarks: Option<&Sink<&RawRemark>>,
        on_error: Sink<Text>,
        outcome: &mut RawOutcome,
    ) -> bool;
}

impl Plugin {
    /// Runs `pipeline`, spelled as for `opt -passes=`, with this plugin's passes and LLVM's.
    ///
    /// # Safety
    /// `module` must be a live `LLVMModuleRef` that passes LLVM's verifier, and nothing else may use its
    /// context during the call.
    pub unsafe fn run_pipeline(
        &'static self,
        module: *mut c_void,
        pipeline: &str,
        remarks: Remarks,
    ) -> Result<Report, RunError> {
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
                self.default_extension().as_ref(),
                (remarks == Remarks::Collect).then_some(&Sink::new(&mut collect)),
                Sink::new(&mut on_error),
                &mut outcome,
            )
        };
        let RawOutcome { nanoseconds, skipped_functions } = outcome;
        match first_error {
            error if !ran => Err(RunError::Refused(PipelineError(error.unwrap_or_default()))),
            Some(error) => Err(RunError::PassFailed(error)),
            None => {
                let elapsed = Duration::from_nanos(nanoseconds);
                Ok(Report { elapsed, skipped_functions, remarks: collected })
            }
        }
    }
}

/// Lets `work` read a module as a [module pass](crate::ModulePass) would.
///
/// # Safety
/// As for [`Plugin::run_pipeline`].
pub unsafe fn inspect<T>(module: *mut c_void, mut work: impl FnMut(&mut Module<'_>) -> T) -> T {
    let mut outcome = None;
    let mut run = |Inspection { module, analyses }| {
        // SAFETY: the caller's promise.
        let mut module = unsafe { Module::new(module, analyses, c"ssapasses") };
        outcome = Some(panic::catch_unwind(AssertUnwindSafe(|| work(&mut module))));
    };
    // SAFETY: the caller's promise.
    unsafe { ssap_inspect(module, Sink::new(&mut run)) };
    outcome.expect("the shim calls back").unwrap_or_else(|payload| panic::resume_unwind(payload))
}
