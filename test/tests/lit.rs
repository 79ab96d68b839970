//! Runs the lit suite.

use std::path::Path;

use ssapasses_test::tools::{LLVM_BINDIR, ORACLES, TEST_DIR, built, plugin, tool};

#[test]
fn lit_suite() {
    let scratch = tempfile::tempdir().unwrap();
    let mut lit = tool("lit");
    lit.env("PYTHONDONTWRITEBYTECODE", "1").args(["--succinct", "--verbose", "--no-progress-bar"]);
    let parameters = [
        ("tools", Path::new(LLVM_BINDIR).to_owned()),
        ("plugin", plugin()),
        ("panicking_plugin", built("../examples/libpanicking_plugin.so")),
        ("cfg_edits_plugin", built("../examples/libcfg_edits_plugin.so")),
        ("oracles", ORACLES.clone()),
        ("scratch", scratch.path().to_owned()),
    ];
    for (name, path) in parameters {
        lit.arg(format!("--param={name}={}", path.display()));
    }
    let output = lit.arg(Path::new(TEST_DIR).join("lit")).output().unwrap();
    let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{out}{err}");
}
