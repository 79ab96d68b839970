//! Seeded random functions under the CFG passes, and under the edits that those are made of.

use std::fs;
use std::path::{Path, PathBuf};

use ssapasses_test::checks::{assert_debug_info_decides_nothing, assert_like_peer};
use ssapasses_test::peers::{LATCH_FOLD, MERGE_BLOCKS, Peer, opt_for_peers};
use ssapasses_test::random::{
    FUNCTIONS_PER_SEED, act_out_records, compile_runtime, flowing_module, seeds, wild_module,
};
use ssapasses_test::tools::{CFG_EDITS, block_labels, build, count_blocks, opt, output};

/// The module of a seed, promoted. Every other one gets the single-entry phis of LCSSA form.
fn write_module(seed: u64, folder: &Path) -> PathBuf {
    let (raw, file) = (folder.join("raw.ll"), folder.join(format!("seed-{seed}.ll")));
    fs::write(&raw, flowing_module(seed, FUNCTIONS_PER_SEED)).unwrap();
    let passes = if seed.is_multiple_of(2) { "mem2reg" } else { "mem2reg,lcssa" };
    output(opt(passes, &raw).args(["-S", "-o"]).arg(&file));
    file
}

#[test]
fn the_result_is_stocks() {
    let folder = tempfile::tempdir().unwrap();
    for seed in seeds(10) {
        let module = write_module(seed, folder.path());
        let merged = assert_like_peer(MERGE_BLOCKS, &module);
        let folded = assert_like_peer(LATCH_FOLD, &module);
        assert!(merged > 100 && folded > 5, "seed {seed}: {merged} merged, {folded} folded");
        let unmerged = Peer {
            prelude: LATCH_FOLD.prelude.trim_start_matches("mem2reg,stock-merge,"),
            ..LATCH_FOLD
        };
        assert_like_peer(unmerged, &module);
    }
}

#[test]
fn latches_fold_without_lcssa() {
    let folder = tempfile::tempdir().unwrap();
    for seed in seeds(10) {
        let module = write_module(seed, folder.path());
        let [ours, stock] = ["latch-fold-rs", "loop-rotate"].map(|pass| {
            let passes =
                format!("loop-simplify,invalidate<all>,loop-simplify,invalidate<all>,{pass}");
            output(opt_for_peers(&passes, &module).arg("-S"))
        });
        let mut stock = block_labels(&stock);
        for label in block_labels(&ours) {
            assert!(stock.any(|kept| kept == label), "seed {seed}: only stock folds a {label}");
        }
    }
}

#[test]
fn debug_info_decides_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for seed in seeds(4) {
        let file = folder.path().join(format!("seed-{seed}.ll"));
        for generate in [flowing_module, wild_module] {
            fs::write(&file, generate(seed, FUNCTIONS_PER_SEED)).unwrap();
            assert_debug_info_decides_nothing(&file);
        }
    }
}

#[test]
fn programs_and_debuggers_behave_as_before() {
    let folder = tempfile::tempdir().unwrap();
    let runtime = compile_runtime(folder.path());
    for seed in seeds(3) {
        let module = write_module(seed, folder.path());
        let program = |passes: &str| {
            let mut opt = opt_for_peers(passes, &module);
            opt.arg("-load-pass-plugin").arg(&*CFG_EDITS);
            let text = output(opt.args(["-verify-each", "-S"]));
            let transformed = folder.path().join("transformed.ll");
            fs::write(&transformed, act_out_records(&text)).unwrap();
            (count_blocks(&text), build(&transformed, &[&runtime]))
        };
        let (blocks, mut original) = program("verify");
        let before = output(&mut original);
        for passes in [
            "latch-fold-rs",
            "require<loops>,merge-blocks-rs,latch-fold-rs<max-increments=9>,check-cached",
            "require<loops>,delete-unreachable,check-cached,skip-jumps,split-all",
            "split-all,skip-jumps,delete-unreachable,latch-fold-rs,merge-blocks-rs",
        ] {
            let (blocks_after, mut transformed) = program(passes);
            assert_ne!(blocks_after, blocks, "seed {seed}: {passes} does nothing");
            assert!(output(&mut transformed) == before, "seed {seed} differs after {passes}");
        }
        // The check has teeth: stock shows a debugger a wrong value.
        assert!(seed != 0 || !program("loop-rotate").1.output().unwrap().status.success());
    }
}
