//! What a plugin does when a host loads it: checks the host's LLVM, and extends its pipelines.

use std::ffi::{CStr, c_char, c_void};
use std::{env, fmt, mem};

use crate::Plugin;
use crate::ffi::{Text, handle};
use crate::plugin::Registry;

/// Defines the entry point through which LLVM loads the `static` [`Plugin`] `$plugin`.
#[macro_export]
macro_rules! export_plugin {
    ($plugin:path) => {
        #[unsafe(no_mangle)]
        extern "C" fn llvmGetPassPluginInfo() -> $crate::PluginInfo {
            extern "C" fn register(builder: $crate::PassBuilder) {
                $plugin.register(builder);
            }
            $plugin.info(register)
        }
    };
}

handle!(
    #[doc(hidden)]
    pub PassBuilder
);

/// LLVM's `PassPluginLibraryInfo`.
#[doc(hidden)]
#[repr(C)]
pub struct PluginInfo {
    api_version: u32,
    name: *const c_char,
    version: *const c_char,
    register: extern "C" fn(PassBuilder),
    #[cfg(since_llvm_22)]
    before_code_generation: Option<&'static c_void>,
}

/// What tells one LLVM from another.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct Build {
    major: u32,
    minor: u32,
    patch: u32,
    /// These come with assertions, and change the layout of classes.
    has_abi_checks: bool,
}

impl Build {
    /// The LLVM in this process. One older than 16 cannot be asked.
    fn of_host() -> Option<Self> {
        type GetVersion = unsafe extern "C" fn(&mut u32, &mut u32, &mut u32);
        // SAFETY: the name ends in NUL.
        let find = |name: &CStr| unsafe { libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr()) };
        let has_abi_checks = !find(c"_ZN4llvm23EnableABIBreakingChecksE").is_null();
        let mut host = Self { has_abi_checks, ..Self::default() };
        // SAFETY: that is the function's type in every release that has it.
        unsafe {
            let get = mem::transmute::<*mut c_void, Option<GetVersion>>(find(c"LLVMGetVersion"))?;
            get(&mut host.major, &mut host.minor, &mut host.patch);
        }
        Some(host)
    }

    /// What has to be the same in a plugin and its host.
    fn interface(self) -> impl Eq {
        (self.major, self.minor, self.has_abi_checks)
    }
}

impl fmt::Display for Build {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let checks = if self.has_abi_checks { " with ABI-breaking checks" } else { "" };
        write!(formatter, "LLVM {}.{}.{}{checks}", self.major, self.minor, self.patch)
    }
}

/// The places in LLVM's standard pipelines that take more passes, in the order of the shim's
/// `ExtensionPoint`.
const POINTS: [&str; 12] = [
    "PIPELINE_START",
    "EARLY_SIMPLIFICATION",
    "PEEPHOLE",
    "LATE_LOOP_OPTIMIZATIONS",
    "LOOP_OPTIMIZER_END",
    "SCALAR_OPTIMIZER_LATE",
    "CGSCC_OPTIMIZER_LATE",
    "OPTIMIZER_EARLY",
    "VECTORIZER_START",
    "OPTIMIZER_LAST",
    "FULL_LTO_EARLY",
    "FULL_LTO_LAST",
];

const PIPELINE_START: u8 = 0;

/// Passes to add at one of the [`POINTS`].
#[repr(C)]
pub(crate) struct Extension<'a> {
    point: u8,
    at_o0: bool,
    /// What to blame if the pipeline is wrong.
    origin: Text<'a>,
    pipeline: Text<'a>,
}

unsafe extern "C" {
    safe fn ssap_built_for() -> Build;
    safe fn ssap_register_with_host(builder: PassBuilder, registry: &Registry);
    safe fn ssap_extend(builder: PassBuilder, extension: &Extension);
    safe fn ssap_stop(message: Text) -> !;
}

impl Plugin {
    /// Stops a host with another LLVM. Even the result's layout may be wrong for that.
    #[doc(hidden)]
    pub fn info(&self, register: extern "C" fn(PassBuilder)) -> PluginInfo {
        let (ours, host) = (ssap_built_for(), Build::of_host());
        if host.is_none_or(|host| host.interface() != ours.interface()) {
            let host = host
                .map_or("an LLVM that is older than 16, or hides its symbols".to_owned(), |host| {
                    host.to_string()
                });
            ssap_stop(Text::new(&format!(
                "{name} was built for {ours}, but is loaded by {host}. For a host with LLVM 19 to 23, \
                 rebuild it with `LLVM_CONFIG=<the host's llvm-config> cargo build --release`.",
                name = self.name.to_string_lossy(),
            )));
        }
        PluginInfo {
            api_version: if cfg!(since_llvm_22) { 2 } else { 1 },
            name: self.name.as_ptr(),
            version: self.version.as_ptr(),
            register,
            #[cfg(since_llvm_22)]
            before_code_generation: None,
        }
    }

    /// Makes the passes known, and adds the pipeline in each variable `<NAME>_AT_<POINT>`.
    #[doc(hidden)]
    pub fn register(&'static self, builder: PassBuilder) {
        ssap_register_with_host(builder, &self.registry());
        let prefix = self.name.to_string_lossy().to_uppercase().replace('-', "_") + "_AT_";
        let mut default = self.default_extension();
        for (name, value) in env::vars_os() {
            let (name, value) = (name.to_string_lossy(), value.to_string_lossy());
            let Some(point) = name.strip_prefix(&prefix) else { continue };
            let Some((point, _)) = (0..).zip(POINTS).find(|&(_, known)| known == point) else {
                let points = POINTS.join(", ");
                ssap_stop(Text::new(&format!("{name}: after {prefix} must come one of {points}")));
            };
            default.take_if(|_| point == PIPELINE_START);
            if !value.trim().is_empty() {
                let (origin, pipeline) = (Text::new(&name), Text::new(value.trim()));
                ssap_extend(builder, &Extension { point, at_o0: true, origin, pipeline });
            }
        }
        default.inspect(|extension| ssap_extend(builder, extension));
    }

    pub(crate) fn default_extension(&self) -> Option<Extension<'static>> {
        let (origin, pipeline) =
            (Text::new("at_pipeline_start"), Text::new(self.at_pipeline_start?));
        Some(Extension { point: PIPELINE_START, at_o0: false, origin, pipeline })
    }
}
