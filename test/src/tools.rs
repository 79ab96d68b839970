//! Runs LLVM's tools with the plugin that was built along with the caller.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The folder with `opt`, `clang` and the rest.
pub const LLVM_BINDIR: &str = env!("LLVM_BINDIR");

/// The folder of the test crate.
pub const TEST_DIR: &str = env!("CARGO_MANIFEST_DIR");

/// A file that Cargo built, relative to the folder of the running test.
pub fn built(relative: &str) -> PathBuf {
    env::current_exe().expect("the test has a path").with_file_name(relative)
}

/// The plugin.
pub fn plugin() -> PathBuf {
    built("libssapasses.so")
}

/// One of LLVM's tools.
pub fn tool(name: &str) -> Command {
    Command::new(Path::new(LLVM_BINDIR).join(name))
}

/// `opt`, set to run `passes` on `input` with the plugin loaded.
pub fn opt(passes: &str, input: &Path) -> Command {
    let mut opt = tool("opt");
    opt.arg("-load-pass-plugin").arg(plugin()).arg(format!("-passes={passes}")).arg(input);
    opt
}

/// What a command prints. Panics, with its messages, if it fails.
pub fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let messages = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {}\n{messages}", output.status);
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// Checks that `mem2reg-rs` prints what `mem2reg` prints, and returns that.
pub fn assert_same_as_stock(input: &Path) -> String {
    let [stock, ours] = ["mem2reg", "mem2reg-rs"].map(|pass| output(opt(pass, input).arg("-S")));
    let functions = stock.split("\ndefine ").zip(ours.split("\ndefine "));
    if let Some((stock, ours)) = functions.into_iter().find(|(stock, ours)| stock != ours) {
        let diff = similar::TextDiff::from_lines(stock, ours);
        let header = stock.lines().next().unwrap_or_default();
        panic!("{}: {header}\n{}", input.display(), diff.unified_diff().header("stock", "ours"));
    }
    assert_eq!(stock.len(), ours.len(), "{}: one output ends early", input.display());
    ours
}

/// Runs `passes` on `module`, builds a program from it and the `others`, and returns what that
/// prints. Nothing else promotes its allocas.
pub fn build_and_run(passes: &str, module: &Path, others: &[&Path]) -> String {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let (transformed, program) = (folder.path().join("module.bc"), folder.path().join("program"));
    output(opt(passes, module).arg("-verify-each").arg("-o").arg(&transformed));
    let mut clang = tool("clang++");
    clang.args(["-O0", "-w"]).arg(transformed).args(others);
    // LLVM 22's fast register allocator miscompiles a few of the random functions once they have
    // phis, whether from our pass, mem2reg or sroa.
    clang.args(["-mllvm", "-optimize-regalloc", "-mllvm", "-regalloc=greedy"]);
    output(clang.arg("-o").arg(&program));
    output(&mut Command::new(program))
}
