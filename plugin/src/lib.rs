//! LLVM passes written in Rust.
//!
//! Built as `libssapasses.so`, this crate is a plugin for `opt`, `clang`, `ld.lld` and `rustc`. As a
//! library it runs the same passes, and LLVM's own, on an [`inkwell`] module: see [`run`]. A program
//! that uses it turns on the feature `link-llvm`, or else links libLLVM itself.

use std::ffi::CStr;
use std::{error, fmt};

pub use inkwell;
use inkwell::context::Context;
use inkwell::module::Module;
pub use ssapasses_ir::{EmittedRemark, PipelineError, Report, SourcePosition};
use ssapasses_ir::{PassEntry, PassMaker, Plugin, Remarks, RunError, export_plugin};
use ssapasses_transforms::{
    AsyncContext, Bailout, DupReturns, Inline, LatchFold, LivenessPrinter, LoopSimplify, Mem2Reg,
    MergeBlocks, MergeIfs, PlaceReleases, PruneCfg, SplitCallsites,
};
pub use ssapasses_transforms::{ContextOptions, contexts};

/// Every pass. A name must differ from all of LLVM's, which would win.
const PASSES: &[PassEntry] = &[
    PassEntry {
        name: c"mem2reg-rs",
        make: PassMaker::Function(|text| Ok(Box::new(Mem2Reg::from_parameters(text)?))),
    },
    PassEntry {
        name: c"merge-blocks-rs",
        make: PassMaker::Function(|text| Ok(Box::new(MergeBlocks::from_parameters(text)?))),
    },
    PassEntry {
        name: c"latch-fold-rs",
        make: PassMaker::Function(|text| Ok(Box::new(LatchFold::from_parameters(text)?))),
    },
    PassEntry {
        name: c"loop-simplify-rs",
        make: PassMaker::Function(|text| Ok(Box::new(LoopSimplify::from_parameters(text)?))),
    },
    PassEntry {
        name: c"prune-cfg-rs",
        make: PassMaker::Function(|text| Ok(Box::new(PruneCfg::from_parameters(text)?))),
    },
    PassEntry {
        name: c"merge-ifs-rs",
        make: PassMaker::Function(|text| Ok(Box::new(MergeIfs::from_parameters(text)?))),
    },
    PassEntry {
        name: c"split-callsites-rs",
        make: PassMaker::Function(|text| Ok(Box::new(SplitCallsites::from_parameters(text)?))),
    },
    PassEntry {
        name: c"dup-returns-rs",
        make: PassMaker::Function(|text| Ok(Box::new(DupReturns::from_parameters(text)?))),
    },
    PassEntry {
        name: c"inline-rs",
        make: PassMaker::Module(|text| Ok(Box::new(Inline::from_parameters(text)?))),
    },
    PassEntry {
        name: c"place-releases-rs",
        make: PassMaker::Function(|text| Ok(Box::new(PlaceReleases::from_parameters(text)?))),
    },
    PassEntry {
        name: c"bailout-rs",
        make: PassMaker::Module(|text| Ok(Box::new(Bailout::from_parameters(text)?))),
    },
    PassEntry {
        name: c"async-context-rs",
        make: PassMaker::Module(|text| Ok(Box::new(AsyncContext::from_parameters(text)?))),
    },
    PassEntry {
        name: c"print<liveness-rs>",
        make: PassMaker::Function(|text| Ok(Box::new(LivenessPrinter::from_parameters(text)?))),
    },
];

static PLUGIN: Plugin = Plugin {
    name: c"ssapasses",
    version: match CStr::from_bytes_with_nul(concat!(env!("CARGO_PKG_VERSION"), "\0").as_bytes()) {
        Ok(version) => version,
        Err(_) => panic!("a version holds no NUL"),
    },
    passes: PASSES,
    at_pipeline_start: Some("mem2reg-rs"),
};

export_plugin!(PLUGIN);

/// The names of our passes, as pipelines spell them.
pub fn pass_names() -> impl Iterator<Item = &'static str> {
    PASSES.iter().map(|pass| pass.name.to_str().expect("the names are ASCII"))
}

/// Why a pipeline did not run to a good end. Unless a pass failed, the module is unchanged.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The module fails LLVM's parser or verifier, which gave this message.
    InvalidModule(String),
    /// The pipeline names an unknown pass or parameter, or is malformed.
    InvalidPipeline(PipelineError),
    /// A pass reported this error, such as a file that it could not write.
    PassFailed(String),
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InvalidModule(message) => write!(formatter, "invalid IR: {message}"),
            Self::InvalidPipeline(error) => write!(formatter, "invalid pipeline: {error}"),
            Self::PassFailed(message) => formatter.write_str(message),
        }
    }
}

impl error::Error for Error {}

/// Parses IR, as text or bitcode. `name` stands for it in messages. Unlike inkwell's method, this
/// works whichever release of LLVM the bindings are for.
pub fn parse<'c>(context: &'c Context, name: &str, bytes: &[u8]) -> Result<Module<'c>, Error> {
    // SAFETY: inkwell keeps a context on one thread, and nothing else owns the new module.
    unsafe {
        let module = ssapasses_ir::parse(context.raw().cast(), name, bytes);
        module
            .map(|raw| Module::new(raw.cast()))
            .map_err(|message| Error::InvalidModule(message.trim().into()))
    }
}

/// Verifies `module` and runs `pipeline` on it, spelled as for `opt -passes=`.
///
/// The passes erase instructions, so use no handle on an instruction of the module afterwards.
pub fn run(module: &Module, pipeline: &str) -> Result<Report, Error> {
    verify_and_run(module, pipeline, Remarks::Leave)
}

/// Like [`run`], but also reports the passes' remarks on what they did and did not do.
pub fn run_with_remarks(module: &Module, pipeline: &str) -> Result<Report, Error> {
    verify_and_run(module, pipeline, Remarks::Collect)
}

/// Verifies `module`, and returns what `async-context-rs` finds in it.
pub fn find_contexts(
    module: &Module,
    options: &ContextOptions,
) -> Result<contexts::Contexts, Error> {
    verify(module)?;
    // SAFETY: the module is valid, and inkwell keeps a context and its modules on one thread.
    Ok(unsafe { ssapasses_ir::inspect(module.as_mut_ptr().cast(), |module| options.find(module)) })
}

fn verify(module: &Module) -> Result<(), Error> {
    module.verify().map_err(|message| Error::InvalidModule(message.to_string_lossy().trim().into()))
}

fn verify_and_run(module: &Module, pipeline: &str, remarks: Remarks) -> Result<Report, Error> {
    verify(module)?;
    // SAFETY: the module is valid, and inkwell keeps a context and its modules on one thread.
    let report = unsafe { PLUGIN.run_pipeline(module.as_mut_ptr().cast(), pipeline, remarks) };
    report.map_err(|error| match error {
        RunError::Refused(error) => Error::InvalidPipeline(error),
        RunError::PassFailed(message) => Error::PassFailed(message),
    })
}
