//! What must hold on any module, random or real.

use std::iter;
use std::path::Path;

use serde::Deserialize;

use crate::peers::{LATCH_FOLD, Peer, opt_for_peers, passes};
use crate::tools::{assert_same_text, count_blocks, opt, output, stripped_output};

/// Checks that a CFG pass gives what its peer gives, and keeps the cached dominator tree and loops
/// right. Returns how many blocks it removes.
pub fn assert_like_peer(peer: Peer, input: &Path) -> usize {
    let Peer { ours, stock, prelude } = peer;
    // A loop pass comes with one more run of `loop-simplify` and `lcssa`, which can still fold phis.
    let as_stock =
        if peer.ours == LATCH_FOLD.ours { "loop(no-op-loop),invalidate<all>," } else { "" };
    let ours = format!("{as_stock}require<loops>,{ours},check-cached");
    let [before, stock, ours] = ["verify", stock, &ours].map(|passes| {
        let mut opt = opt_for_peers(&format!("function({prelude},{passes})"), input);
        // Stock leaves a folded latch's records in the wrong place.
        if peer.ours == LATCH_FOLD.ours { stripped_output(&mut opt) } else { output(opt.arg("-S")) }
    });
    assert_same_text(&stock, &ours, input);
    count_blocks(&before) - count_blocks(&ours)
}

/// Checks that `loop-simplify-rs` leaves no loop out of form that stock brings into it, and keeps the
/// cached analyses right. Returns how many loops it brings into form.
pub fn assert_loops_are_in_form(input: &Path) -> usize {
    let [before, stock, ours] = [
        "verify",
        "loop-simplify",
        "require<loops>,loop-simplify-rs,require<loops>,check-cached,verify",
    ]
    .map(|passes| {
        output(opt(&format!("function({passes},print-unsimplified)"), input).arg("-disable-output"))
    });
    let [stock, ours] = [stock, ours].map(|names| names.replace(".outer", ""));
    let stock = Vec::from_iter(stock.lines());
    assert_eq!(ours.lines().find(|name| !stock.contains(name)), None, "{}", input.display());
    before.lines().count().saturating_sub(ours.lines().count())
}

/// Checks that what is live after each call is what the classic method finds, with or without debug
/// info. Returns the number of sites.
pub fn assert_contexts_are_classic(input: &Path) -> usize {
    let classic = output(opt("classic-contexts", input).arg("-disable-output"));
    for flags in [&["-disable-output"][..], &["-disable-output", "-strip-debug"]] {
        let json = output(opt("async-context-rs<all-calls;json=->", input).args(flags));
        let report: Report = serde_json::from_str(&json).expect("the pass prints JSON");
        let mut ours = String::new();
        for function in &report.functions {
            for site in &function.sites {
                let names = iter::once(&function.name).chain(site.live.iter().map(|it| &it.name));
                ours += &(Vec::from_iter(names.map(String::as_str)).join(" ") + "\n");
            }
        }
        assert_same_text(&classic, &ours, input);
    }
    classic.lines().count()
}

/// The part of the JSON that is compared. Reading all of it would take a quarter of the hunt's time.
#[derive(Deserialize)]
struct Report {
    functions: Vec<Function>,
}

#[derive(Deserialize)]
struct Function {
    name: String,
    sites: Vec<Site>,
}

#[derive(Deserialize)]
struct Site {
    live: Vec<Live>,
}

#[derive(Deserialize)]
struct Live {
    name: String,
}

/// Checks, for every pass of the plugin, that stripping debug info before it or after it gives the
/// same IR. Each pass sees the module both as it is and once promoted.
pub fn assert_debug_info_decides_nothing(input: &Path) {
    for pass in passes() {
        assert_debug_info_decides_nothing_in(&format!("no-op-module,{pass},mem2reg,{pass}"), input);
    }
}

/// The same for one pipeline.
pub fn assert_debug_info_decides_nothing_in(passes: &str, input: &Path) {
    let before = stripped_output(opt(passes, input).arg("-strip-debug"));
    let after = stripped_output(&mut opt(passes, input));
    assert_same_text(&before, &after, &input.join(passes));
}
