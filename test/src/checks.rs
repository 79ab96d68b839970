//! What must hold on any module, random or real.

use std::path::Path;

use crate::peers::{LATCH_FOLD, Peer, opt_for_peers};
use crate::tools::{assert_same_text, count_blocks, opt, output, stripped_output};

/// Checks that a CFG pass gives what its peer gives, and keeps the cached dominator tree and loops
/// right. Returns how many blocks it removes.
pub fn assert_like_peer(peer: Peer, input: &Path) -> usize {
    let Peer { ours, stock, prelude } = peer;
    let ours = format!("require<loops>,{ours},check-cached");
    let [before, stock, ours] = ["verify", stock, &ours].map(|passes| {
        let mut opt = opt_for_peers(&format!("function({prelude},{passes})"), input);
        // Stock leaves a folded latch's records in the wrong place.
        if peer.ours == LATCH_FOLD.ours { stripped_output(&mut opt) } else { output(opt.arg("-S")) }
    });
    assert_same_text(&stock, &ours, input);
    count_blocks(&before) - count_blocks(&ours)
}

/// Checks, for every pass of the plugin, that stripping debug info before it or after it gives the
/// same IR. Each pass sees the module both as it is and once promoted.
pub fn assert_debug_info_decides_nothing(input: &Path) {
    for pass in ssapasses::pass_names() {
        let passes = format!("no-op-module,{pass},mem2reg,{pass}");
        let before = stripped_output(opt(&passes, input).arg("-strip-debug"));
        let after = stripped_output(&mut opt(&passes, input));
        assert_same_text(&before, &after, &input.join(pass));
    }
}
