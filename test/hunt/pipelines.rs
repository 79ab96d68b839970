//! The pipelines to try on a module.

use std::iter;

use fastrand::Rng;
use ssapasses_test::peers::passes;

/// Further ways to run our passes. A pass that has none here is still tried plain.
const VARIANTS: &[&str] = &[
    "mem2reg-rs<hoist>",
    "mem2reg-rs<lifetimes>",
    "mem2reg-rs<hoist;lifetimes;force>",
    "latch-fold-rs<max-increments=9>",
    "function(require<loops>,merge-blocks-rs,check-cached)",
    "function(require<loops>,latch-fold-rs<max-increments=2>,check-cached)",
    "async-context-rs<all-calls;quiet>",
    "function(random-weights),bailout-rs",
    "function(require<loops>,loop-simplify-rs,require<loops>,check-cached)",
    "split-callsites-rs<budget=40>",
    "function(mark-inline),inline-rs",
    "function(mem2reg-rs,mark-inline),inline-rs",
    "function(mem2reg-rs,merge-ifs-rs,split-callsites-rs,dup-returns-rs,prune-cfg-rs,loop-simplify-rs)",
    "function(mem2reg,random-weights),bailout-rs<bias=2>",
];

/// LLVM's passes, to bring about other shapes. Our own programs would blame them for what they do to
/// debug info and to lifetime markers.
const STOCK: &[&str] = &[
    "function(lcssa)",
    "function(sroa)",
    "function(simplifycfg)",
    "function(early-cse)",
    "function(loop-simplify,invalidate<all>)",
    "function(reg2mem)",
    "function(tailcallelim)",
    "cgscc(inline)",
];

/// One pass alone and a mixture of several; and, to tell LLVM's own faults by, that mixture in stock
/// passes alone.
pub fn choose(rng: &mut Rng, with_stock: bool) -> (Vec<String>, String) {
    let ours = Vec::from_iter(passes().chain(VARIANTS.iter().copied()));
    let all =
        [&ours[..], &["function(require<loops>)"], if with_stock { STOCK } else { &[] }].concat();
    let alone = vec![ours[rng.usize(..ours.len())]];
    let count = rng.usize(3..9);
    let mut mixture = Vec::from_iter(iter::repeat_with(|| all[rng.usize(..all.len())]).take(count));
    // The other passes find little to do before this one.
    mixture.insert(rng.usize(..3), "mem2reg-rs");
    let stock = mixture.iter().filter_map(|&pass| match pass {
        _ if pass.starts_with("mem2reg-rs") => Some("mem2reg"),
        _ => (!ours.contains(&pass)).then_some(pass),
    });
    // After a module pass, a pipeline takes passes of any level.
    let spell = |passes: &[&str]| format!("no-op-module,{}", passes.join(","));
    (vec![spell(&alone), spell(&mixture)], spell(&Vec::from_iter(stock)))
}
