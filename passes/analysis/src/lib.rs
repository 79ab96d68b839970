//! Analyses on dense block numbers. They read the IR and never change it.
#![forbid(unsafe_code)]

mod cfg;
mod liveness;
mod loop_order;
mod numbering;
mod phi_placement;
mod poison;
mod second_returns;
mod slot_contents;
mod suspension;

pub use cfg::{Cfg, Step, StepId, Visit};
pub use liveness::{LiveSet, Liveness};
pub use numbering::{Numbering, ValueId};
pub use phi_placement::{Access, PhiPlacer};
pub use poison::PoisonProver;
pub use second_returns::SecondReturns;
pub use slot_contents::SlotContents;
pub use suspension::{Cause, FunctionId, Link, Source, Suspension};
