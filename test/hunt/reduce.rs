//! Cuts a failure down with `llvm-reduce`, and keeps it as a lit test.

use std::num::NonZeroU32;
use std::path::Path;
use std::process::Command;
use std::{fs, slice};

use ssapasses_test::tools::tool;

use crate::check::{Check, UNFIT, Verdict};

/// `llvm-reduce` saves each step, so stopping it after some `seconds` loses nothing.
pub fn keep(check: Check, module: &Path, pipelines: &[String], test: &Path, seconds: NonZeroU32) {
    let fails =
        |one: &&String| matches!(check.verdict(module, slice::from_ref(one)), Verdict::Failed(_));
    let pipeline = pipelines.iter().find(fails).unwrap_or(&pipelines[0]);
    let (script, reduced) = (module.with_extension("sh"), module.with_extension("reduced.ll"));
    let is_interesting = format!("\"$@\"; status=$?; [ $status != 0 ] && [ $status != {UNFIT} ]");
    fs::write(&script, is_interesting).expect("the folder is writable");
    fs::copy(module, &reduced).expect("the folder is writable");

    let mut reduce = Command::new("timeout");
    reduce.arg(seconds.to_string()).arg(tool("llvm-reduce").get_program()).arg("--test=/bin/sh");
    for word in [script.into()].into_iter().chain(check.command(slice::from_ref(pipeline))) {
        reduce.arg("--test-arg").arg(word);
    }
    reduce.arg(module).arg("-o").arg(&reduced).output().expect("llvm-reduce starts");

    let text = fs::read_to_string(reduced).expect("the module is text");
    let lines = text
        .lines()
        .filter(|line| !line.starts_with("; ModuleID") && !line.starts_with("source_filename"));
    let text = String::from_iter(lines.flat_map(|line| [line, "\n"]));
    fs::create_dir_all(test.with_file_name("")).expect("the folder can be made");
    fs::write(test, format!("; RUN: %hunt replay {check} %s --passes='{pipeline}'\n{text}"))
        .expect("the folder is writable");
}
