//! Real programs: held against stock LLVM, then built and run.

use std::path::{Path, PathBuf};

use ssapasses_test::checks::{
    assert_contexts_are_classic, assert_debug_info_decides_nothing, assert_like_peer,
    assert_loops_are_in_form,
};
use ssapasses_test::peers::{LATCH_FOLD, MERGE_BLOCKS};
use ssapasses_test::programs::{BEFORE_O2, BEFORE_O2_DEBUG, NAMED_O0, Program};
use ssapasses_test::tools::{assert_same_as_stock, build_and_run, opt, output};

const ALL_PASSES: &str = "mem2reg-rs,merge-blocks-rs,latch-fold-rs,tailcallelim,\
    split-callsites-rs,prune-cfg-rs,merge-ifs-rs,dup-returns-rs,loop-simplify-rs";

fn compile(program: Program, flags: &[&str], folder: &Path) -> PathBuf {
    let module = folder.join(format!("{program:?}{}.bc", flags.concat()));
    program.compile(flags, &module);
    module
}

fn check(program: Program, flags: &[&str], pipelines: &[&str]) {
    let folder = tempfile::tempdir().unwrap();
    let module = compile(program, flags, folder.path());
    assert_same_as_stock(&module);
    for peer in [MERGE_BLOCKS, LATCH_FOLD] {
        assert_ne!(assert_like_peer(peer, &module), 0, "{} removes no block", peer.ours);
    }
    let promoted = module.with_extension("promoted");
    output(opt("mem2reg-rs", &module).arg("-o").arg(&promoted));
    assert!(assert_contexts_are_classic(&promoted) > 1000);
    assert_ne!(assert_loops_are_in_form(&promoted), 0);
    if flags.contains(&"-g") {
        assert_debug_info_decides_nothing(&module);
    }
    for pipeline in pipelines {
        assert_eq!(
            build_and_run(pipeline, &module, &[]),
            program.expected_output(),
            "after {pipeline}"
        );
    }
}

#[test]
fn lua_with_names() {
    check(Program::Lua, NAMED_O0, &["no-op-module", "mem2reg-rs", ALL_PASSES]);
}

#[test]
fn lua_with_debug_info_and_lifetimes() {
    check(
        Program::Lua,
        BEFORE_O2_DEBUG,
        &[
            ALL_PASSES,
            "mem2reg-rs<hoist;lifetimes>,merge-blocks-rs,latch-fold-rs<max-increments=4>",
        ],
    );
}

#[test]
fn lua_with_assignment_tracking() {
    let folder = tempfile::tempdir().unwrap();
    let module = compile(Program::Lua, BEFORE_O2_DEBUG, folder.path());
    let tracked = folder.path().join("tracked.ll");
    output(opt("declare-to-assign", &module).args(["-S", "-o"]).arg(&tracked));
    assert!(assert_same_as_stock(&tracked).contains("#dbg_assign("));
}

#[test]
fn lua_at_plain_o0() {
    let folder = tempfile::tempdir().unwrap();
    let module = compile(Program::Lua, &["-O0"], folder.path());
    let allocas = |pass| output(opt(pass, &module).arg("-S")).matches(" = alloca ").count();
    assert_eq!(allocas("mem2reg-rs"), allocas("no-op-module"));
    assert!(allocas("mem2reg-rs<force>") < allocas("no-op-module") / 10);
    assert_eq!(build_and_run("mem2reg-rs<force>", &module, &[]), Program::Lua.expected_output());
}

#[test]
fn sqlite() {
    check(Program::Sqlite, BEFORE_O2, &[ALL_PASSES, "mem2reg-rs<hoist;lifetimes>"]);
}

#[test]
fn cxx_with_exceptions() {
    let pipelines = ["no-op-module", ALL_PASSES, "mem2reg-rs<hoist;lifetimes>"];
    check(Program::Cxx, BEFORE_O2_DEBUG, &pipelines);
}
