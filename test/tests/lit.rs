//! Runs the lit suite.

use std::path::Path;

use ssapasses_test::tools::{
    LLVM_BINDIR, ORACLES, PLUGIN, TEST_DIR, example_plugin, llvm_major, tool,
};

#[test]
fn lit_suite() {
    let scratch = tempfile::tempdir().unwrap();
    // Debian's LLVM 19 has lit only among its sources.
    let mut places = ["lit", "../build/utils/lit/lit.py"].into_iter();
    let mut lit = tool(places.find(|lit| Path::new(LLVM_BINDIR).join(lit).exists()).unwrap());
    lit.env("PYTHONDONTWRITEBYTECODE", "1").args(["--succinct", "--verbose", "--no-progress-bar"]);
    let parameters = [
        ("tools", Path::new(LLVM_BINDIR).to_owned()),
        ("plugin", PLUGIN.clone()),
        ("panicking_plugin", example_plugin("panicking_plugin")),
        ("cfg_edits_plugin", example_plugin("cfg_edits_plugin")),
        ("example_plugin", example_plugin("new_pass")),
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
