//! `inline-rs` on seeded random helpers, on real programs, and on growth without end.

use std::fs;

use ssapasses_test::checks::assert_debug_info_decides_nothing_in;
use ssapasses_test::programs::{BEFORE_O2, BEFORE_O2_DEBUG, Program};
use ssapasses_test::random::{FUNCTIONS_PER_SEED, calling_module, compile_runtime, seeds};
use ssapasses_test::tools::{build_and_run, opt, output};

#[test]
fn random_helpers_behave_as_before() {
    let folder = tempfile::tempdir().unwrap();
    let (module, runtime) = (folder.path().join("module.ll"), compile_runtime(folder.path()));
    for seed in seeds(3) {
        fs::write(&module, calling_module(seed, FUNCTIONS_PER_SEED)).unwrap();
        let before = build_and_run("no-op-module", &module, &[&runtime]);
        for passes in ["inline-rs,mem2reg-rs", "function(mem2reg),inline-rs"] {
            assert!(build_and_run(passes, &module, &[&runtime]) == before, "seed {seed}: {passes}");
        }
        let calls = |passes| output(opt(passes, &module).arg("-S")).matches("i32 @h").count();
        assert!(calls("inline-rs") < calls("no-op-module") / 2, "seed {seed}");
        output(opt("function(mem2reg),debugify", &module).arg("-o").arg(&module));
        assert_debug_info_decides_nothing_in("inline-rs", &module);
    }
}

#[test]
fn real_programs_behave_as_before() {
    let folder = tempfile::tempdir().unwrap();
    let module = folder.path().join("module.bc");
    for (program, flags) in [
        (Program::Lua, BEFORE_O2_DEBUG),
        (Program::Sqlite, BEFORE_O2),
        (Program::Cxx, BEFORE_O2_DEBUG),
    ] {
        program.compile(flags, &module);
        let passes = "function(mem2reg-rs,mark-inline),inline-rs,mem2reg-rs";
        let functions =
            |passes| output(opt(passes, &module).arg("-S")).matches("\ndefine ").count();
        assert!(functions(passes) + 100 < functions("no-op-module"), "{program:?}");
        assert_eq!(build_and_run(passes, &module, &[]), program.expected_output());
    }
}

#[test]
fn exponential_growth_is_an_error() {
    let level = |i| {
        format!(
            "define internal void @h{i}() alwaysinline {{\ncall void @h{0}()\ncall void @h{0}()\nret void\n}}\n",
            i + 1
        )
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    let ends = "declare void @h60()\ndefine void @f() {\ncall void @h0()\nret void\n}\n";
    fs::write(&file, String::from_iter((0..60).map(level)) + ends).unwrap();
    for passes in ["inline-rs", "inline-rs<limit=1000>"] {
        let outcome = opt(passes, file.path()).arg("-disable-output").output().unwrap();
        let message = String::from_utf8_lossy(&outcome.stderr);
        assert!(
            !outcome.status.success() && message.contains("raise inline-rs<limit="),
            "{message}"
        );
    }
}
