//! Analyses on dense block numbers. They read the IR and never change it.
#![forbid(unsafe_code)]

mod cfg;
mod phi_placement;
mod poison;

pub use cfg::{Cfg, Step, StepId, Visit};
pub use phi_placement::{Access, PhiPlacer};
pub use poison::PoisonProver;
