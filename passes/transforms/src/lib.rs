//! The passes, a module each, and the edits that they share.
#![forbid(unsafe_code)]

mod async_context;
mod bailout;
mod cfg_editor;
mod latch_fold;
mod liveness_printer;
mod mem2reg;
mod merge_blocks;
mod parameters;
mod place_releases;
mod ssa_repair;

pub use async_context::{AsyncContext, ContextOptions, report as contexts};
pub use bailout::Bailout;
pub use cfg_editor::{CfgEditor, Edge};
pub use latch_fold::LatchFold;
pub use liveness_printer::LivenessPrinter;
pub use mem2reg::Mem2Reg;
pub use merge_blocks::MergeBlocks;
pub use place_releases::PlaceReleases;
