//! Runs the lit suite.

use std::path::Path;

use ssapasses_test::tools::{LLVM_BINDIR, ORACLES, TEST_DIR, built, llvm_major, plugin, tool};

#[test]
fn lit_suite() {
    let scratch = tempfile::tempdir().unwrap();
    // Debian's LLVM 19 has lit only among its sources.
    let mut places = ["lit", "../build/utils/lit/lit.py"].into_iter();
    let mut lit = tool(places.find(|lit| Path::new(LLVM_BINDIR).join(lit).exists()).unwrap());
    lit.env("PYTHONDONTWRITEBYTECODE", "1").args(["--succinct", "--verbose", "--no-progress-bar"]);
    let parameters = [
        ("tools", Path::new(LLVM_BINDIR).to_owned()),
        ("plugin", plugin()),
        ("panicking_plugin", built("../examples/libpanicking_plugin.so")),
        ("cfg_edits_plugin", built("../examples/libcfg_edits_plugin.so")),
        ("example_plugin", built("../examples/libnew_pass.so")),
        ("hunt", env!("CARGO_BIN_EXE_hunt").into()),
        ("oracles", ORACLES.clone()),
        ("scratch", scratch.path().to_owned()),
    ];
    for (name, path) in parameters {
        lit.arg(format!("--param={name}={}", path.display()));
    }
    lit.arg(format!("--param=major={}", llvm_major()));
    let output = lit.arg(Path::new(TEST_DIR).join("lit")).output().unwrap();
    let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{out}{err}");
}
