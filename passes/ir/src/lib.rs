//! Safe handles on LLVM IR, and the glue to LLVM's pass manager.
//!
//! All unsafe access to the IR lives here. A pass gets a [`Function`], and from it handles that
//! carry the lifetime `'f` of that one run. A handle never dangles: erasing unlinks an instruction
//! or a debug record, or empties a block, but frees it only when the run ends. Distributions build
//! LLVM without assertions, so the wrappers check kinds, types and indices, and panic where LLVM
//! would corrupt memory.
//!
//! A shim function is declared `safe` where the types of its parameters are all that it needs.

mod analyses;
mod attributes;
mod block;
mod call;
mod callers;
mod cfg_edit;
mod debug;
mod edit;
mod effects;
mod exceptions;
mod ffi;
mod folding;
mod function;
mod graft;
mod host;
mod insert;
mod layout;
mod loops;
mod memory;
mod module;
mod outline;
mod pipeline;
mod plugin;
mod reading;
mod remark;
mod scratch;
mod spelling;
mod stack;
mod symbols;
mod types;
mod upkeep;
mod value;
mod workshop;

pub use analyses::{DominatorTree, TreeNode};
pub use attributes::{Flag, Place};
pub use block::{Block, BlockId};
pub use call::{Call, TailKind};
pub use callers::{Mention, Target};
pub use cfg_edit::LoopMetadata;
pub use debug::{
    Bits, Description, Expression, Location, Record, RecordKind, Scope, SourcePosition, Variable,
    VariablePart,
};
pub use exceptions::{LandingPad, Personality};
pub use folding::Relation;
pub use function::Function;
pub use graft::Graft;
pub use host::{PassBuilder, PluginInfo};
pub use insert::{Ending, Logic};
pub use loops::{Loop, Loops};
pub use memory::{MemoryInstruction, MemoryKind, Sweep};
pub use module::{Module, Symbol};
pub use outline::Outline;
pub use pipeline::{EmittedRemark, PipelineError, Remarks, Report, RunError, inspect};
pub use plugin::{FunctionPass, ModulePass, PassEntry, PassMaker, Plugin, Preserved};
pub use reading::{bitcode_producer, keep_debug_info_as_read, parse};
pub use remark::Remark;
pub use spelling::Speller;
pub use types::Type;
pub use value::{Alloca, Instruction, IntrinsicKind, Kind, Load, Phi, Value};
pub use workshop::Workshop;
