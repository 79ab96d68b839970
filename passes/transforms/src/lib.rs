//! The passes, a module each.
#![forbid(unsafe_code)]

mod mem2reg;
mod parameters;

pub use mem2reg::Mem2Reg;
