//! The passes, a module each, and the edits that they share.
#![forbid(unsafe_code)]

mod cfg_editor;
mod latch_fold;
mod mem2reg;
mod merge_blocks;
mod parameters;

pub use cfg_editor::CfgEditor;
pub use latch_fold::LatchFold;
pub use mem2reg::Mem2Reg;
pub use merge_blocks::MergeBlocks;
