//! What each of our passes is held against.

use std::path::Path;
use std::process::Command;

use crate::tools::opt;

/// One of our passes, and the stock function pipeline that does the same job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Peer {
    /// Our pass.
    pub ours: &'static str,
    /// LLVM's, or one from `oracles.cpp`.
    pub stock: &'static str,
    /// What brings a front end's output into the form in which both sides see it.
    pub prelude: &'static str,
}

/// Promotion.
pub const MEM2REG: Peer = Peer { ours: "mem2reg-rs", stock: "mem2reg", prelude: "no-op-function" };

/// Block merging.
pub const MERGE_BLOCKS: Peer =
    Peer { ours: "merge-blocks-rs", stock: "stock-merge", prelude: "mem2reg" };

/// Latch folding. `loop-rotate` would first bring the loops into this form by itself.
///
/// Where `loop-simplify` splits a landing pad it can leave stale loops, and work for a second run.
pub const LATCH_FOLD: Peer = Peer {
    ours: "latch-fold-rs",
    stock: "loop-rotate",
    prelude: "mem2reg,stock-merge,loop-simplify,invalidate<all>,loop-simplify,lcssa,invalidate<all>",
};

/// All of them.
pub const PEERS: &[Peer] = &[MEM2REG, MERGE_BLOCKS, LATCH_FOLD];

/// `opt` for either side of a comparison. Its `loop-rotate` only folds latches.
pub fn opt_for_peers(passes: &str, input: &Path) -> Command {
    let mut opt = opt(passes, input);
    opt.arg("-rotation-max-header-size=0");
    opt
}
