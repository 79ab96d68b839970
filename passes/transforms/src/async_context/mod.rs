//! `async-context-rs` finds the calls that may suspend, and what each of them must keep.
//!
//! ```text
//! %sum = add i32 %x, 1                 call @wait in %entry: 4 bytes
//! %old = mul i32 %x, 2                   why: @wait has the attribute "suspends"
//! call void @wait(i32 %old)      =>      live %sum: i32, 4 bytes
//! ret i32 %sum
//! ```
//!
//! `opt -load-pass-plugin=libssapasses.so -passes=async-context-rs -disable-output`. A module pass;
//! requires valid IR, and changes nothing.
//!
//! A *site* is a call that may suspend ([`sites`]). Its *context* is the values that are live after
//! it and the stack slots whose contents are still needed ([`context`]). Each function is solved
//! once, and after that a site costs about as much as its context. The answer is a [`report`].

mod context;
pub mod report;
mod sites;
mod text;

use std::fs::File;
use std::io::{self, BufWriter, Write};

use glob::Pattern;
use ssapasses_analysis::{FunctionId, Suspension};
use ssapasses_ir::{Module, ModulePass, Symbol};
use ssapasses_tables::Id;

use self::report::{Contexts, FunctionContexts};
use self::sites::SiteFinder;
use crate::parameters::{self, Parameter};

/// About how much memory the analyses of a function take for each of its blocks.
const BYTES_PER_BLOCK: usize = 1024;

/// Which calls count as sites.
#[derive(Clone, Debug, Default)]
pub struct ContextOptions {
    patterns: Vec<Pattern>,
    all_calls: bool,
    closed_world: bool,
}

impl ContextOptions {
    /// Makes each function a source whose name matches `glob`, or says what is wrong with that.
    pub fn suspend(mut self, glob: &str) -> Result<Self, String> {
        // A shell knows these. Here they would match themselves, and sites would go missing.
        if let Some(form) = ["[^", "[:", "\\"].into_iter().find(|form| glob.contains(form)) {
            return Err(format!(
                "'{glob}' is no glob: it has '{form}'; use *, ?, [a-z] and [!a-z]"
            ));
        }
        let pattern =
            Pattern::new(glob).map_err(|error| format!("'{glob}' is no glob: {}", error.msg));
        self.patterns.push(pattern?);
        Ok(self)
    }

    /// Whether every call is a site that is not of an intrinsic or of inline assembly.
    pub fn all_calls(self, all_calls: bool) -> Self {
        Self { all_calls, ..self }
    }

    /// Whether no other module calls this one's functions by name, or replaces them.
    pub fn closed_world(self, closed_world: bool) -> Self {
        Self { closed_world, ..self }
    }

    /// Finds a module's sites and their contexts.
    #[doc(hidden)]
    pub fn find(&self, module: &mut Module) -> Contexts {
        let is_named =
            |symbol: Symbol| self.patterns.iter().any(|glob| glob.matches(&symbol.name()));
        let suspension = Suspension::new(module, is_named, self.closed_world);
        let finder = SiteFinder::new(module, &suspension, self.all_calls);
        let functions = module.functions().into_iter().enumerate().filter_map(|(index, symbol)| {
            let id = FunctionId::new(index);
            let sites = module.read(symbol, BYTES_PER_BLOCK, |function| {
                context::describe(function, id, &finder)
            })?;
            Some(FunctionContexts {
                name: finder.name(id),
                suspends: suspension.of_function(id).is_some(),
                largest_bytes: sites.iter().map(|site| site.bytes).max().unwrap_or(0),
                sites,
            })
        });
        Contexts { version: report::VERSION, functions: functions.collect() }
    }
}

/// The pass, with its parameters.
#[derive(Clone, Debug, Default)]
pub struct AsyncContext {
    options: ContextOptions,
    /// Where to write JSON in place of the text. `-` is standard output.
    json: Option<String>,
    /// Print no text.
    quiet: bool,
}

impl AsyncContext {
    /// Configures the pass from text such as `suspend=io_*;closed-world`.
    pub fn from_parameters(text: &str) -> Result<Self, String> {
        let (mut options, mut quiet) = (ContextOptions::default(), false);
        let (mut globs, mut paths) = (Vec::new(), Vec::new());
        parameters::parse(
            text,
            &mut [
                ("suspend", Parameter::Texts("GLOB", &mut globs)),
                ("all-calls", Parameter::Switch(&mut options.all_calls)),
                ("closed-world", Parameter::Switch(&mut options.closed_world)),
                ("json", Parameter::Texts("PATH", &mut paths)),
                ("quiet", Parameter::Switch(&mut quiet)),
            ],
        )?;
        if paths.len() > 1 {
            return Err("json takes one path, and was given several".to_owned());
        }
        let options = globs.iter().try_fold(options, |options, glob| options.suspend(glob))?;
        Ok(Self { options, json: paths.pop(), quiet })
    }
}

impl ModulePass for AsyncContext {
    fn run(&mut self, module: &mut Module<'_>) -> Result<(), String> {
        let contexts = self.options.find(module);
        let (place, written) = match self.json.as_deref() {
            Some("-") => ("standard output", contexts.write_json(io::stdout().lock())),
            Some(path) => (path, File::create(path).and_then(|file| contexts.write_json(file))),
            None if self.quiet => return Ok(()),
            None => {
                let mut out = BufWriter::new(io::stderr().lock());
                ("standard error", write!(out, "{contexts}").and_then(|()| out.flush()))
            }
        };
        written.map_err(|cause| format!("cannot write to {place}: {cause}"))
    }
}
