//! Analyses on dense block numbers. They read the IR and never change it.
#![forbid(unsafe_code)]

mod branches;
mod cfg;
mod edges;
mod liveness;
mod loop_order;
mod natural_loops;
mod numbering;
mod phi_placement;
mod poison;
mod recompute;
mod recursion;
mod second_returns;
mod slot_contents;
mod suspension;

pub use branches::only_edge;
pub use cfg::{Cfg, Step, StepId, Visit, unreachable_blocks};
pub use edges::{Edge, edges_by_target};
pub use liveness::{LiveSet, Liveness};
pub use loop_order::Cycles;
pub use natural_loops::{LoopId, NaturalLoops};
pub use numbering::{Numbering, ValueId};
pub use phi_placement::{Access, PhiPlacer};
pub use poison::PoisonProver;
pub use recompute::is_cheap_to_recompute;
pub use recursion::{callees_first, recursive_functions};
pub use second_returns::SecondReturns;
pub use slot_contents::SlotContents;
pub use suspension::{Cause, FunctionId, Link, Source, Suspension};
