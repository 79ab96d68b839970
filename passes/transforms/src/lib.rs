//! The passes, a module each, and the edits that they share.
#![forbid(unsafe_code)]

mod async_context;
mod bailout;
mod cfg_editor;
mod copies;
mod dup_returns;
mod inline;
mod latch_fold;
mod liveness_printer;
mod loop_simplify;
mod mem2reg;
mod merge_blocks;
mod merge_ifs;
mod parameters;
mod place_releases;
mod prune_cfg;
mod split_callsites;
mod ssa_repair;

pub use async_context::{AsyncContext, ContextOptions, report as contexts};
pub use bailout::Bailout;
pub use cfg_editor::CfgEditor;
pub use copies::Copies;
pub use dup_returns::DupReturns;
pub use inline::Inline;
pub use latch_fold::LatchFold;
pub use liveness_printer::LivenessPrinter;
pub use loop_simplify::LoopSimplify;
pub use mem2reg::Mem2Reg;
pub use merge_blocks::MergeBlocks;
pub use merge_ifs::MergeIfs;
pub use place_releases::PlaceReleases;
pub use prune_cfg::PruneCfg;
pub use split_callsites::SplitCallsites;
