//! `bailout-rs` on programs whose branches have been given extreme weights at random.

use std::fs;

use ssapasses_test::checks::assert_debug_info_decides_nothing_in;
use ssapasses_test::programs::{BEFORE_O2_DEBUG, Program};
use ssapasses_test::random::{
    FUNCTIONS_PER_SEED, compile_runtime, flowing_module, runnable_module, seeds, wild_module,
};
use ssapasses_test::tools::{build_and_run, opt, output};

const BAILOUT: &str = "function(random-weights),bailout-rs<budget=10000000>";

fn count_copies(passes: &str, module: &std::path::Path) -> usize {
    let text = output(opt(passes, module).args(["-verify-each", "-S"]));
    text.lines().filter(|line| line.starts_with("define") && line.contains(".unspeculated")).count()
}

#[test]
fn random_functions_behave_as_before() {
    let folder = tempfile::tempdir().unwrap();
    let (module, runtime) = (folder.path().join("module.ll"), compile_runtime(folder.path()));
    for seed in seeds(2) {
        let generate = [flowing_module, runnable_module][seed as usize % 2];
        fs::write(&module, generate(seed, FUNCTIONS_PER_SEED)).unwrap();
        let before = build_and_run("no-op-module", &module, &[&runtime]);
        for passes in [BAILOUT, &format!("function(mem2reg),{BAILOUT}")] {
            assert!(count_copies(passes, &module) > 5, "seed {seed}");
            assert!(build_and_run(passes, &module, &[&runtime]) == before, "seed {seed}: {passes}");
        }
    }
}

#[test]
fn debug_info_stays_valid_and_decides_nothing() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for seed in seeds(4) {
        let generate = [flowing_module, wild_module][seed as usize % 2];
        fs::write(&file, generate(seed, FUNCTIONS_PER_SEED)).unwrap();
        for passes in [BAILOUT, &format!("function(mem2reg),{BAILOUT}")] {
            assert_debug_info_decides_nothing_in(passes, file.path());
        }
    }
}

#[test]
fn real_programs_behave_as_before() {
    let folder = tempfile::tempdir().unwrap();
    let module = folder.path().join("module.bc");
    for (program, least) in [(Program::Lua, 50), (Program::Cxx, 5)] {
        program.compile(BEFORE_O2_DEBUG, &module);
        let passes = format!("function(sroa),{BAILOUT}");
        assert!(count_copies(&passes, &module) > least);
        assert_eq!(build_and_run(&passes, &module, &[]), program.expected_output());
    }
}
