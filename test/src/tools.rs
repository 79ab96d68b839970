//! Runs LLVM's tools with the plugin loaded.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use serde::Deserialize;

/// The folder with `opt`, `clang` and the rest.
pub const LLVM_BINDIR: &str = env!("LLVM_BINDIR");

/// The folder of the test crate.
pub const TEST_DIR: &str = env!("CARGO_MANIFEST_DIR");

/// The variable that names a plugin to test in place of this checkout's.
pub const PLUGIN_VARIABLE: &str = "SSAPASSES_PLUGIN";

/// A Cargo command in this workspace.
pub fn cargo(subcommand: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(TEST_DIR).args([subcommand, "--locked"]);
    cargo
}

/// Brings a shared library up to date, in the running program's profile. Only Cargo knows where it is.
fn build_library(selection: &[&str], name: &str) -> PathBuf {
    let mut build = cargo("build");
    build.args(selection).args(["--message-format=json-render-diagnostics", "--profile"]);
    let messages = output(build.arg(if cfg!(debug_assertions) { "dev" } else { "release" }));
    let artifacts = messages.lines().flat_map(serde_json::from_str::<serde_json::Value>);
    let mut files =
        artifacts.flat_map(|it| Vec::<PathBuf>::deserialize(&it["filenames"])).flatten();
    files.find(|file| file.ends_with(format!("lib{name}.so"))).expect("Cargo has built it")
}

/// The plugin.
pub static PLUGIN: LazyLock<PathBuf> = LazyLock::new(|| {
    let build = || build_library(&["--package=ssapasses"], "ssapasses");
    env::var_os(PLUGIN_VARIABLE).map_or_else(build, PathBuf::from)
});

/// The plugin that drives the CFG edits on their own.
pub static CFG_EDITS: LazyLock<PathBuf> = LazyLock::new(|| example_plugin("cfg_edits_plugin"));

/// One of this crate's examples.
pub fn example_plugin(name: &str) -> PathBuf {
    build_library(&["--workspace", "--example", name], name)
}

/// The plugin made from `test/oracles`. It is compiled on first use, as that takes a while.
pub static ORACLES: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = fs::read_dir(Path::new(TEST_DIR).join("oracles")).expect("the folder is readable");
    let mut files = Vec::from_iter(folder.flatten().map(|entry| entry.path()));
    let library = PLUGIN.with_file_name("liboracles.so");
    let partial = library.with_extension("partial");
    let modified = |file: &PathBuf| fs::metadata(file).and_then(|data| data.modified()).ok();
    if files.iter().any(|file| modified(file) > modified(&library)) {
        files.retain(|file| file.extension().is_some_and(|extension| extension == "cpp"));
        let mut clang = tool("clang++");
        clang.args(output(tool("llvm-config").arg("--cxxflags")).split_whitespace());
        output(
            clang.args(["-O2", "-DNDEBUG", "-fPIC", "-shared"]).args(files).arg("-o").arg(&partial),
        );
        fs::rename(partial, &library).expect("the folder is writable");
    }
    library
});

/// One of LLVM's tools.
pub fn tool(name: &str) -> Command {
    Command::new(Path::new(LLVM_BINDIR).join(name))
}

/// The release of LLVM that the tests run on, such as 22.
pub fn llvm_major() -> u32 {
    ssapasses::inkwell::support::get_llvm_version().0
}

/// `opt`, set to run `passes` on `input` with the plugin and the oracles loaded.
pub fn opt(passes: &str, input: &Path) -> Command {
    let mut opt = tool("opt");
    for library in [&*PLUGIN, &*ORACLES] {
        opt.arg("-load-pass-plugin").arg(library);
    }
    opt.arg(format!("-passes={passes}")).arg(input);
    opt
}

/// What a command prints. Panics, with its messages, if it fails.
pub fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let messages = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {}\n{messages}", output.status);
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// Returns what `mem2reg-rs` prints. On LLVM 22, checks that `mem2reg` prints the same; on others,
/// that it leaves as many allocas. That of LLVM 23 may leave fewer.
pub fn assert_same_as_stock(input: &Path) -> String {
    let [stock, ours] = ["mem2reg", "mem2reg-rs"].map(|pass| output(opt(pass, input).arg("-S")));
    if llvm_major() == 22 {
        assert_same_text(&stock, &ours, input);
    } else {
        let [stock, ours] = [&stock, &ours].map(|text| text.matches(" = alloca ").count());
        let agree = if llvm_major() >= 23 { stock <= ours } else { stock == ours };
        assert!(agree, "{}: stock leaves {stock} allocas, and we {ours}", input.display());
    }
    ours
}

/// Checks that two printed modules are the same, and shows the first function that is not.
pub fn assert_same_text(expected: &str, found: &str, input: &Path) {
    let mut functions = expected.split("\ndefine ").zip(found.split("\ndefine "));
    if let Some((expected, found)) = functions.find(|(expected, found)| expected != found) {
        let diff = similar::TextDiff::from_lines(expected, found);
        let header = expected.lines().next().unwrap_or_default();
        panic!(
            "{}: {header}\n{}",
            input.display(),
            diff.unified_diff().header("expected", "found")
        );
    }
    assert_eq!(expected.len(), found.len(), "{}: one output ends early", input.display());
}

/// The text of the module that `opt` writes, without its debug info.
pub fn stripped_output(opt: &mut Command) -> String {
    let file = tempfile::NamedTempFile::new().expect("there is a temporary folder");
    output(opt.arg("-o").arg(file.path()));
    output(tool("opt").args(["-strip-debug", "-S"]).stdin(file.reopen().expect("it was written")))
}

/// The labels of a printed module's blocks.
pub fn block_labels(module: &str) -> impl Iterator<Item = &str> {
    module.lines().filter_map(|line| line.split(' ').next()?.strip_suffix(':'))
}

/// How many labelled blocks a printed module has.
pub fn count_blocks(module: &str) -> usize {
    block_labels(module).count()
}

/// Runs `passes` on `module`, builds a program from it and the `others`, and returns what that
/// prints. Nothing else promotes its allocas.
pub fn build_and_run(passes: &str, module: &Path, others: &[&Path]) -> String {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let transformed = folder.path().join("module.bc");
    output(opt(passes, module).arg("-verify-each").arg("-o").arg(&transformed));
    output(&mut build(&transformed, others))
}

/// Builds a program next to `module`, and returns the command that runs it.
pub fn build(module: &Path, others: &[&Path]) -> Command {
    build_with(QUICK_CODE, module, others)
}

/// At `-O0`, LLVM 22 miscompiles a few of the random functions once they have phis, whether from our
/// pass, mem2reg or sroa. With the greedy register allocator it is very few.
pub const QUICK_CODE: &[&str] =
    &["-O0", "-mllvm", "-optimize-regalloc", "-mllvm", "-regalloc=greedy"];

/// The optimising code generator, which takes longer, on the IR as it is.
pub const CAREFUL_CODE: &[&str] = &["-O1", "-Xclang", "-disable-llvm-passes"];

/// Like [`build`], with flags for the code generator.
pub fn build_with(flags: &[&str], module: &Path, others: &[&Path]) -> Command {
    let (mut clang, program) = (tool("clang++"), module.with_extension("program"));
    clang.args(flags).arg("-w").arg(module).args(others);
    output(clang.arg("-o").arg(&program));
    Command::new(program)
}
