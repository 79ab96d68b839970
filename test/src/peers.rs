//! What each of our passes is held against.

use std::path::Path;
use std::process::Command;

use crate::random::PLACE_RELEASES;
use crate::tools::opt;

/// Every pass in the plugin's table, with the parameters that it cannot do without.
pub fn passes() -> impl Iterator<Item = &'static str> {
    ssapasses::pass_names()
        .map(|name| if PLACE_RELEASES.starts_with(name) { PLACE_RELEASES } else { name })
}

/// One of our passes, and the stock one that does the same job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Peer {
    /// Our pass.
    pub ours: &'static str,
    /// LLVM's, or one from `test/oracles`. Empty if nothing does the job.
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

/// Bringing loops into form. Stock also simplifies phis, and makes nests of some loops.
pub const LOOP_SIMPLIFY: Peer =
    Peer { ours: "loop-simplify-rs", stock: "loop-simplify", prelude: "mem2reg" };

/// Cleaning up. The nearest stock passes do another job.
pub const PRUNE_CFG: Peer = Peer { ours: "prune-cfg-rs", stock: "", prelude: "mem2reg" };

/// Merging ifs. `flatten-cfg` does more.
pub const MERGE_IFS: Peer = Peer { ours: "merge-ifs-rs", stock: "", prelude: "mem2reg" };

/// Splitting call sites.
pub const SPLIT_CALLSITES: Peer =
    Peer { ours: "split-callsites-rs", stock: "callsite-splitting", prelude: "mem2reg" };

/// Duplicating returns. `codegenprepare` does far more.
pub const DUP_RETURNS: Peer =
    Peer { ours: "dup-returns-rs", stock: "", prelude: "mem2reg,simplifycfg,tailcallelim" };

/// Inlining.
pub const INLINE: Peer =
    Peer { ours: "inline-rs", stock: "always-inline", prelude: "mark-inline,mem2reg" };

/// Placing releases.
pub const RELEASES: Peer = Peer { ours: PLACE_RELEASES, stock: "", prelude: "no-op-function" };

/// Leaving at guards, at any cost.
pub const BAILOUT: Peer =
    Peer { ours: "bailout-rs<budget=100000000>", stock: "", prelude: "no-op-function" };

/// The passes that are timed against stock on real programs.
pub const PEERS: &[Peer] =
    &[MEM2REG, MERGE_BLOCKS, LATCH_FOLD, LOOP_SIMPLIFY, SPLIT_CALLSITES, INLINE];

/// Those that are timed alone.
pub const PEERLESS: &[Peer] = &[PRUNE_CFG, MERGE_IFS, DUP_RETURNS];

/// `opt` for either side of a comparison. Its `loop-rotate` only folds latches, and its
/// `classic-contexts` prints nothing.
pub fn opt_for_peers(passes: &str, input: &Path) -> Command {
    let mut opt = opt(passes, input);
    opt.args(["-rotation-max-header-size=0", "-classic-quiet"]);
    opt
}
