//! What each of our passes is held against.

use std::path::Path;
use std::process::Command;

use crate::tools::opt;

/// One of our passes, and the stock one that does the same job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Peer {
    /// Our pass.
    pub ours: &'static str,
    /// LLVM's, or one from `test/oracles`.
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

/// Finding what is live after every call, without printing it.
pub const CONTEXTS: Peer = Peer {
    ours: "async-context-rs<all-calls;quiet>",
    stock: "classic-contexts",
    prelude: "mem2reg",
};

/// The passes that transform.
pub const PEERS: &[Peer] = &[MEM2REG, MERGE_BLOCKS, LATCH_FOLD];

/// `opt` for either side of a comparison. Its `loop-rotate` only folds latches, and its
/// `classic-contexts` prints nothing.
pub fn opt_for_peers(passes: &str, input: &Path) -> Command {
    let mut opt = opt(passes, input);
    opt.args(["-rotation-max-header-size=0", "-classic-quiet"]);
    opt
}
