//! What must hold of a module and a pipeline.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fmt, fs};

use clap::ValueEnum;
use ssapasses_test::checks::{
    assert_contexts_are_classic, assert_debug_info_decides_nothing_in, assert_like_peer,
    assert_loops_are_in_form,
};
use ssapasses_test::peers::{LATCH_FOLD, MERGE_BLOCKS};
use ssapasses_test::random::{PLACE_RELEASES, act_out_records, compile_runtime};
use ssapasses_test::tools::{
    CAREFUL_CODE, PLUGIN, PLUGIN_VARIABLE, QUICK_CODE, assert_same_as_stock, assert_same_text,
    build_with, opt, output,
};

/// The exit status for a module that is at fault itself.
pub const UNFIT: u8 = 3;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Check {
    /// The IR is valid after each pass, and the same on a second run
    Valid,
    /// The program prints what it printed before
    Behaviour,
    /// Stripping debug info before or after gives the same IR
    DebugInfo,
    /// Each pass agrees with its stock peer. Takes no pipeline
    Peers,
}

pub enum Verdict {
    Passed,
    Unfit,
    /// With what the check printed.
    Failed(String),
}

impl fmt::Display for Check {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.to_possible_value().expect("none is skipped").get_name())
    }
}

impl Check {
    /// The words of a command that makes the check of the module that follows them. A hang fails.
    pub fn command(self, pipelines: &[String]) -> Vec<OsString> {
        let hunt = env::current_exe().expect("the hunt has a path");
        // All checks use one plugin, even if its source is edited meanwhile.
        let mut plugin = OsString::from(format!("{PLUGIN_VARIABLE}="));
        plugin.push(&*PLUGIN);
        ["timeout".into(), "300".into(), "env".into(), plugin, hunt.into()]
            .into_iter()
            .chain(["replay".into(), self.to_string().into()])
            .chain(pipelines.iter().map(|passes| format!("--passes={passes}").into()))
            .collect()
    }

    /// Makes the check in a process of its own.
    pub fn verdict(self, module: &Path, pipelines: &[String]) -> Verdict {
        let words = self.command(pipelines);
        let outcome = Command::new(&words[0])
            .args(&words[1..])
            .arg(module)
            .output()
            .expect("the check starts");
        match outcome.status.code().map(u8::try_from) {
            Some(Ok(0)) => Verdict::Passed,
            Some(Ok(UNFIT)) => Verdict::Unfit,
            _ => Verdict::Failed(String::from_utf8_lossy(&outcome.stderr).into()),
        }
    }

    /// Makes the check here, and panics if it fails.
    pub fn make(self, module: &Path, pipelines: &[String]) -> ExitCode {
        let prelude = prelude(module);
        let pipelines =
            &Vec::from_iter(pipelines.iter().map(|passes| format!("{prelude}{passes}")));
        match self {
            Self::Valid => pipelines.iter().for_each(|passes| {
                let run = || output(opt(passes, module).args(["-verify-each", "-S"]));
                assert_same_text(&run(), &run(), module);
            }),
            Self::Behaviour => return compare_behaviour(module, &prelude, pipelines),
            // LLVM's inliner gives a copy of a loop an ID of its own only if there is debug info.
            Self::DebugInfo => pipelines.iter().for_each(|passes| {
                assert_debug_info_decides_nothing_in(&passes.replace(",cgscc(inline)", ""), module);
            }),
            Self::Peers => {
                assert_same_as_stock(module);
                assert_like_peer(MERGE_BLOCKS, module);
                // LLVM 22's `lcssa` breaks the lifetime markers of an alloca in a loop.
                let prepared = opt(LATCH_FOLD.prelude, module)
                    .args(["-disable-output", "-disable-symbolication"])
                    .output();
                if prepared.expect("opt starts").status.success() {
                    assert_like_peer(LATCH_FOLD, module);
                }
                assert_contexts_are_classic(module);
                assert_loops_are_in_form(module);
            }
        }
        ExitCode::SUCCESS
    }
}

/// A module that speaks of ownership is not whole until its releases are placed.
pub fn prelude(module: &Path) -> String {
    let is_counted = fs::read_to_string(module).expect("the module is text").contains("\"owned\"");
    if is_counted {
        format!("no-op-module,function(mem2reg-rs,{PLACE_RELEASES}),")
    } else {
        String::new()
    }
}

fn compare_behaviour(module: &Path, prelude: &str, pipelines: &[String]) -> ExitCode {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let text = fs::read_to_string(module).expect("the module is text");
    let runtime = text.contains("@functions = ").then(|| compile_runtime(folder.path()));
    let runtime = Vec::from_iter(runtime.iter().map(PathBuf::as_path));
    let run = |passes: &str, flags: &[&str], seconds: &str| {
        let (file, after) = (folder.path().join("after.ll"), output(opt(passes, module).arg("-S")));
        let after = if text.contains("@shown0 = ") { act_out_records(&after) } else { after };
        fs::write(&file, after).expect("the folder is writable");
        let program = build_with(flags, &file, &runtime);
        let outcome = Command::new("timeout").arg(seconds).arg(program.get_program()).output();
        outcome.expect("the program starts")
    };
    let before = run(
        &format!("{prelude}no-op-module"),
        QUICK_CODE,
        if prelude.is_empty() { "2" } else { "20" },
    );
    if !before.status.success() {
        assert!(prelude.is_empty(), "references are miscounted: {before:?}");
        return ExitCode::from(UNFIT);
    }
    for passes in pipelines {
        if run(passes, QUICK_CODE, "20") != before {
            assert_eq!(run(passes, CAREFUL_CODE, "20"), before, "after {passes}");
        }
    }
    ExitCode::SUCCESS
}
