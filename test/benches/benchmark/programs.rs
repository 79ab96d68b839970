//! The tables for real programs.

use std::path::{Path, PathBuf};
use std::time::Instant;

use ssapasses_test::peers::{CONTEXTS, MEM2REG, PEERLESS, PEERS, Peer};
use ssapasses_test::programs::{BEFORE_O2, BEFORE_O2_DEBUG, NAMED_O0, Program};
use ssapasses_test::tools::{cargo, output, tool};

use crate::measure::{Sample, median, once};

const PAIRS: usize = 7;

const INPUTS: &[(&str, Program, &[&str])] = &[
    ("SQLite, `-O2`", Program::Sqlite, BEFORE_O2),
    ("SQLite, `-O2 -g`", Program::Sqlite, BEFORE_O2_DEBUG),
    ("SQLite, `-O0` with names", Program::Sqlite, NAMED_O0),
    ("Lua, `-O2`", Program::Lua, BEFORE_O2),
    ("Lua, `-O2 -g`", Program::Lua, BEFORE_O2_DEBUG),
    ("C++ library, `-O2`", Program::Cxx, BEFORE_O2),
    ("C++ library, `-O2 -g`", Program::Cxx, BEFORE_O2_DEBUG),
];

/// Reports on the named passes, or on all if none is named.
pub fn report(folder: &Path, names: &[&str]) {
    let is_chosen = |peer: &&Peer| names.is_empty() || names.contains(&peer.ours);
    let compile = |(index, &(name, program, flags)): (usize, &(&'static str, Program, &[&str]))| {
        let module = folder.join(format!("program-{index}.bc"));
        program.compile(flags, &module);
        (name, module)
    };
    let mut modules = Vec::from_iter(INPUTS.iter().enumerate().map(compile));
    let rust = folder.join("rust.bc");
    compile_rust("regex-automata", folder, &rust);
    modules.push(("Rust regex-automata, debug build", rust));

    for &peer in PEERS.iter().filter(is_chosen) {
        println!("| `{}` on | Stock ms | Ours ms | Speed-up | Stock MiB | Ours MiB |", peer.ours);
        println!("|---|--:|--:|--:|--:|--:|");
        let logs = modules.iter().map(|(name, module)| print_row(peer, name, module).ln());
        let mean = (logs.sum::<f64>() / modules.len() as f64).exp();
        println!("| Geometric mean | | | {mean:.2}x | | |\n");
    }

    print_peerless_table(&Vec::from_iter(PEERLESS.iter().filter(is_chosen)), &modules);
    if !names.is_empty() {
        return;
    }
    let (_, module) = &modules[0];
    print_contexts_table(module, folder);
    let start = Instant::now();
    output(tool("clang").args(["-O2", "-c"]).arg(module).arg("-o").arg(folder.join("program.o")));
    println!(
        "Optimising SQLite and generating its code at `-O2` takes {:.0} s.\n",
        start.elapsed().as_secs_f64()
    );
}

fn print_peerless_table(peers: &[&Peer], modules: &[(&str, PathBuf)]) {
    let titles = String::from_iter(peers.iter().map(|peer| format!(" `{}` ms |", peer.ours)));
    println!("| |{titles}\n|---|{}", "--:|".repeat(peers.len()));
    for (name, module) in modules {
        let time =
            |peer: &&Peer| median([(); 3].map(|()| once(module, peer.prelude, peer.ours))).ms;
        println!(
            "| {name} |{}",
            String::from_iter(peers.iter().map(|peer| format!(" {:.1} |", time(peer))))
        );
    }
    println!();
}

/// The contexts of all calls, with stock mem2reg on the same program for a measure.
fn print_contexts_table(module: &Path, folder: &Path) {
    let json =
        format!("async-context-rs<all-calls;json={}>", folder.join("contexts.json").display());
    println!("| On SQLite, `-O2` | ms | MiB |\n|---|--:|--:|");
    for (name, prelude, pass) in [
        ("Stock `mem2reg`", MEM2REG.prelude, MEM2REG.stock),
        ("All calls, once promoted", CONTEXTS.prelude, CONTEXTS.ours),
        ("The same, and writing JSON", CONTEXTS.prelude, &json),
        ("All calls, not promoted", MEM2REG.prelude, CONTEXTS.ours),
        ("The classic method, once promoted", CONTEXTS.prelude, CONTEXTS.stock),
    ] {
        let Sample { ms, mib } = median([(); 5].map(|()| once(module, prelude, pass)));
        println!("| {name} | {ms:.0} | {mib:.0} |");
    }
    println!();
}

fn print_row(peer: Peer, name: &str, module: &Path) -> f64 {
    let (stock, ours): (Vec<_>, Vec<_>) = (0..PAIRS)
        .map(|_| [peer.stock, peer.ours].map(|pass| once(module, peer.prelude, pass)).into())
        .unzip();
    let (stock, ours) = (median(stock), median(ours));
    let speedup = stock.ms / ours.ms;
    println!(
        "| {name} | {:.1} | {:.1} | {speedup:.2}x | {:.0} | {:.0} |",
        stock.ms, ours.ms, stock.mib, ours.mib
    );
    speedup
}

/// Compiles one of our own dependencies to the bitcode that rustc hands to LLVM.
fn compile_rust(package: &str, folder: &Path, to: &Path) {
    let mut cargo = cargo("rustc");
    cargo.current_dir(Path::new(ssapasses_test::tools::TEST_DIR).join("../utils/cli"));
    cargo.args(["-p", package, "--config", "profile.dev.opt-level=0", "--target-dir"]).arg(folder);
    // Its LLVM may be newer than ours, which then reads the text but not the bitcode.
    let text = to.with_extension("ll");
    let emit = format!("--emit=llvm-ir={}", text.display());
    output(cargo.args(["--", &emit, "-Cno-prepopulate-passes", "-Ccodegen-units=1"]));
    output(tool("llvm-as").arg(text).arg("-o").arg(to));
}
