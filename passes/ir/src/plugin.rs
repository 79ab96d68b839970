//! Presents a table of Rust passes to LLVM's new pass manager.

use std::any::Any;
use std::ffi::{CStr, c_char, c_void};
use std::panic::{self, AssertUnwindSafe};
use std::ptr;

use ssapasses_tables::Arena;

use crate::block::number_blocks;
use crate::ffi::{Sink, Text};
use crate::function::AnalysisManager;
use crate::module::RawModule;
use crate::scratch::Scratch;
use crate::{Function, Module, Value};

/// A pass that runs on one function at a time.
pub trait FunctionPass {
    /// Transforms the function, and says which analyses still hold.
    fn run(&mut self, function: &mut Function<'_>) -> Preserved;

    /// Whether the pass manager must run the pass even on `optnone` functions.
    fn is_required(&self) -> bool {
        false
    }

    /// About how much of its [arena](Function::arena) the pass uses for each block of a function.
    fn bytes_per_block(&self) -> usize {
        32
    }
}

/// A pass that runs on a whole module.
pub trait ModulePass {
    /// Does the pass's work. The host reports an error as one of its own.
    fn run(&mut self, module: &mut Module<'_>) -> Result<(), String>;

    /// Whether the pass manager must run the pass even when it is told to skip optimisations.
    fn is_required(&self) -> bool {
        true
    }
}

/// The analyses that still hold after a pass, from most to fewest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Preserved {
    /// Nothing changed.
    All,
    /// Instructions changed, but no block or edge did.
    Cfg,
    /// Each erased block was unreachable or is now a part of its only predecessor, and each new one
    /// lies on a back edge. The dominator tree and the loops are updated when the pass returns, if
    /// LLVM has them cached.
    TreeAndLoops,
    /// The CFG changed in other ways.
    None,
}

/// One row of a plugin's table of passes.
pub struct PassEntry {
    /// The name in pipelines, timings and remarks.
    pub name: &'static CStr,
    /// How to make it.
    pub make: PassMaker,
}

/// Configures a pass from the text between `<` and `>`, or says what is wrong with that.
#[derive(Clone, Copy)]
pub enum PassMaker {
    /// For a function pass.
    Function(fn(parameters: &str) -> Result<Box<dyn FunctionPass>, String>),
    /// For a module pass.
    Module(fn(parameters: &str) -> Result<Box<dyn ModulePass>, String>),
}

/// A set of passes. [`export_plugin!`](crate::export_plugin) makes a library loadable with it.
pub struct Plugin {
    /// The name that the host knows the plugin by.
    pub name: &'static CStr,
    /// The version that the host may show.
    pub version: &'static CStr,
    /// The passes.
    pub passes: &'static [PassEntry],
    /// The pass that the host's own pipelines start with above `-O0`, unless the variable
    /// `<NAME>_AT_PIPELINE_START` is set.
    pub at_pipeline_start: Option<&'static str>,
}

/// A configured pass, which C++ owns.
struct State {
    name: &'static CStr,
    pass: Pass,
}

enum Pass {
    Function(Box<dyn FunctionPass>, Scratch),
    Module(Box<dyn ModulePass>),
}

#[repr(C)]
struct Instance {
    state: *mut c_void,
    name: *const c_char,
    required: bool,
}

/// The other half is in `shim/plugin.h`.
#[repr(C)]
pub(crate) struct Registry {
    plugin: *const c_void,
    is_module_pass: unsafe extern "C" fn(*const c_void, Text) -> bool,
    create: unsafe extern "C" fn(*const c_void, Text, *mut Instance, Sink<Text>) -> bool,
    run: unsafe extern "C" fn(*mut c_void, Value, AnalysisManager) -> Preserved,
    run_on_module:
        unsafe extern "C" fn(*mut c_void, RawModule, AnalysisManager, Sink<Text>) -> bool,
    destroy: unsafe extern "C" fn(*mut c_void),
}

unsafe extern "C" {
    safe fn ssap_fatal_error(message: Text) -> !;
}

impl Plugin {
    pub(crate) fn registry(&'static self) -> Registry {
        Registry {
            plugin: ptr::from_ref(self).cast(),
            is_module_pass,
            create,
            run,
            run_on_module,
            destroy,
        }
    }

    /// The pass spelled `name` or `name<parameters>`, and what follows its name. A printer's name
    /// has brackets of its own.
    fn find<'s>(&self, spelling: &'s str) -> Option<(&PassEntry, &'s str)> {
        self.passes.iter().find_map(|entry| {
            let rest = spelling.strip_prefix(entry.name.to_str().ok()?)?;
            (rest.is_empty() || rest.starts_with('<')).then_some((entry, rest))
        })
    }

    /// Configures a pass, if this plugin has it.
    fn create(&self, spelling: &str) -> Option<Result<State, String>> {
        let (&PassEntry { name, make }, rest) = self.find(spelling)?;
        let parameters = rest.strip_prefix('<').map_or(Some(""), |rest| rest.strip_suffix('>'));
        let pass = parameters
            .ok_or_else(|| "no '>' ends the parameters; separate them with ';'".to_owned())
            .and_then(|text| match make {
                PassMaker::Function(make) => Ok(Pass::Function(make(text)?, Scratch::default())),
                PassMaker::Module(make) => make(text).map(Pass::Module),
            });
        Some(match pass {
            Ok(pass) => Ok(State { name, pass }),
            Err(problem) => Err(format!("{}: {problem}", name.to_string_lossy())),
        })
    }
}

/// Runs `work`. If it panics, the host reports that about `culprit` and exits: the IR may be half
/// edited, and a panic must not unwind into C++.
fn contain_panic<T>(culprit: impl FnOnce() -> String, work: impl FnOnce() -> T) -> T {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let message = format!("{}: {}", culprit(), panic_message(&*payload));
        ssap_fatal_error(Text::new(&message))
    })
}

fn panic_message(payload: &dyn Any) -> &str {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    formatted.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message")
}

unsafe extern "C" fn is_module_pass(plugin: *const c_void, spelling: Text) -> bool {
    // SAFETY: `registry` took the pointer from a static plugin.
    let plugin = unsafe { &*plugin.cast::<Plugin>() };
    let spelling = spelling.to_string_lossy();
    plugin.find(&spelling).is_some_and(|(entry, _)| matches!(entry.make, PassMaker::Module(_)))
}

unsafe extern "C" fn create(
    plugin: *const c_void,
    spelling: Text,
    out: *mut Instance,
    error: Sink<Text>,
) -> bool {
    // SAFETY: `registry` took the pointer from a static plugin.
    let plugin = unsafe { &*plugin.cast::<Plugin>() };
    let spelling = spelling.to_string_lossy();
    let culprit = || format!("{spelling} panicked while being set up");
    match contain_panic(culprit, || plugin.create(&spelling)) {
        Some(Ok(state)) => {
            let name = state.name.as_ptr();
            let required = match &state.pass {
                Pass::Function(pass, _) => pass.is_required(),
                Pass::Module(pass) => pass.is_required(),
            };
            let state = Box::into_raw(Box::new(state)).cast();
            // SAFETY: the shim passes room for one instance.
            unsafe { out.write(Instance { state, name, required }) };
            true
        }
        Some(Err(message)) => {
            error.send_text(&message);
            false
        }
        None => false,
    }
}

unsafe extern "C" fn run(state: *mut c_void, raw: Value, analyses: AnalysisManager) -> Preserved {
    // SAFETY: `create` made the state, and the pass manager runs a pass on one function at a time.
    let State { name, pass } = unsafe { &mut *state.cast::<State>() };
    let Pass::Function(pass, scratch) = pass else { unreachable!("the shim has asked") };
    let culprit = || format!("{} panicked on function '{}'", name.to_string_lossy(), raw.name());
    // SAFETY: `raw` is a function.
    let block_id_limit = unsafe { number_blocks(raw) };
    let expected = block_id_limit * pass.bytes_per_block();
    let run_in = |arena: &Arena| {
        // SAFETY: the pass manager hands over a definition, and waits for the pass.
        let mut function = unsafe { Function::new(raw, block_id_limit, analyses, name, arena) };
        let preserved = pass.run(&mut function);
        // SAFETY: `run` must work for any lifetime, so the pass cannot have kept a handle.
        unsafe { function.finish(preserved) };
        preserved
    };
    contain_panic(culprit, || scratch.lend(expected, run_in))
}

unsafe extern "C" fn run_on_module(
    state: *mut c_void,
    raw: RawModule,
    analyses: AnalysisManager,
    error: Sink<Text>,
) -> bool {
    // SAFETY: `create` made the state, and the pass manager runs a pass on one module at a time.
    let State { name, pass } = unsafe { &mut *state.cast::<State>() };
    let Pass::Module(pass) = pass else { unreachable!("the shim has asked") };
    // SAFETY: the pass manager waits for the pass.
    let mut module = unsafe { Module::new(raw, analyses, name) };
    let name = name.to_string_lossy();
    let run = || {
        let outcome = pass.run(&mut module);
        // SAFETY: the pass must suit any lifetime, so it cannot have kept a handle.
        unsafe { module.finish() };
        outcome
    };
    if let Err(problem) = contain_panic(|| format!("{name} panicked"), run) {
        error.send_text(&format!("{name}: {problem}"));
    }
    module.is_edited
}

unsafe extern "C" fn destroy(state: *mut c_void) {
    // SAFETY: `create` boxed the state, and the shim destroys it once.
    drop(unsafe { Box::from_raw(state.cast::<State>()) });
}
