//! Seeded random functions: held against stock mem2reg, and run before and after promotion.

use std::fs;

use ssapasses_test::random::{
    FUNCTIONS_PER_SEED, compile_runtime, runnable_module, seeds, wild_module,
};
use ssapasses_test::tools::{assert_same_as_stock, build_and_run, opt, output, tool};

#[test]
fn the_text_is_stocks() {
    let folder = tempfile::tempdir().unwrap();
    let mut promoted = String::new();
    for seed in seeds(30) {
        let (text, bitcode) =
            ["ll", "bc"].map(|end| folder.path().join(format!("seed-{seed}.{end}"))).into();
        fs::write(&text, wild_module(seed, FUNCTIONS_PER_SEED)).unwrap();
        promoted = assert_same_as_stock(&text);
        // Bitcode numbers its blocks in another order.
        output(tool("llvm-as").arg(&text).arg("-o").arg(&bitcode));
        assert_same_as_stock(&bitcode);
    }
    for feature in
        [" = phi nsz ", "#dbg_value(", "icmp ne ptr", "store i1 true, ptr poison", "\"ignore\""]
    {
        assert!(promoted.contains(feature), "the last module did not bring about {feature}");
    }
}

#[test]
fn the_parameters_leave_valid_ir() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for seed in seeds(10) {
        fs::write(&file, wild_module(seed, FUNCTIONS_PER_SEED)).unwrap();
        let mut opt = opt("mem2reg-rs<hoist;lifetimes>,verify", file.path());
        output(opt.args(["-pass-remarks-missed=.", "-disable-output"]));
    }
}

#[test]
fn programs_behave_as_before() {
    let folder = tempfile::tempdir().unwrap();
    let runtime = compile_runtime(folder.path());
    for seed in seeds(4) {
        let module = folder.path().join(format!("seed-{seed}.ll"));
        fs::write(&module, runnable_module(seed, FUNCTIONS_PER_SEED)).unwrap();
        let before = build_and_run("no-op-module", &module, &[&runtime]);
        let loads: u64 = before.lines().last().unwrap().parse().unwrap();
        assert!(loads > 10_000, "seed {seed} checks only {loads} loads");

        for parameters in ["", "hoist", "lifetimes", "hoist;lifetimes"] {
            let after = build_and_run(&format!("mem2reg-rs<{parameters}>"), &module, &[&runtime]);
            assert!(after == before, "seed {seed} behaves differently with <{parameters}>");
        }
        let hoisted = output(opt("mem2reg-rs<hoist>", &module).arg("-S"));
        let plain = assert_same_as_stock(&module);
        let [plain, hoisted] = [plain, hoisted].map(|text| text.matches(" = alloca ").count());
        assert!(hoisted < plain / 2, "seed {seed}: hoist leaves {hoisted} of {plain} allocas");
    }
}
