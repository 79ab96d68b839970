//! A short burst of the hunt for miscompiles, and proof that it can find one.

use std::process::Command;
use std::{env, fs};

use ssapasses_test::random::runnable_module;
use ssapasses_test::tools::output;

fn hunt(arguments: &str) -> Command {
    let mut hunt = Command::new(env!("CARGO_BIN_EXE_hunt"));
    hunt.args(arguments.split(' '));
    hunt
}

#[test]
fn a_burst_finds_nothing() {
    let has_csmith = env::var_os("SSAPASSES_HAS_ALL_TOOLS").is_some();
    let (folder, csmith) = (tempfile::tempdir().unwrap(), if has_csmith { 6 } else { 0 });
    let arguments =
        format!("--seed 1 --functions 600 --csmith {csmith} --stress 6 --patience 1 --keep");
    let printed = output(hunt(&arguments).arg(folder.path()));
    assert!(printed.contains("ours: 6 modules; of the checks, 18 passed, 0 failed"), "{printed}");
}

#[test]
fn a_change_in_behaviour_is_found() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, runnable_module(0, 20)).unwrap();
    let outcome = hunt("replay behaviour --passes lower-invoke").arg(file.path()).output().unwrap();
    assert!(String::from_utf8_lossy(&outcome.stderr).contains("after lower-invoke"));
    assert!(!outcome.status.success());
}

#[test]
fn a_failure_is_cut_down_to_a_test() {
    // This fails on any function, as nothing has cached the analyses.
    let (folder, passes) = (tempfile::tempdir().unwrap(), "check-cached");
    let arguments = format!("--functions 0 --csmith 0 --stress 1 --passes {passes} --keep");
    assert!(!hunt(&arguments).arg(folder.path()).output().unwrap().status.success());
    let kept = folder.path().join("llvm-stress-0.ll");
    let text = fs::read_to_string(&kept).unwrap();
    assert!(text.starts_with("; RUN: %hunt replay valid %s --passes='check-cached'\n"), "{text}");
    assert!(text.contains("define") && text.lines().count() < 30, "{text}");
    assert!(
        !hunt("replay valid --passes").arg(passes).arg(kept).output().unwrap().status.success()
    );
}
