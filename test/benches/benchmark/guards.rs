//! What `bailout-rs` gains and costs on `examples/dynamic.c`.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use ssapasses_test::tools::{PLUGIN, TEST_DIR, output, tool};

use crate::measure::{Sample, median};

pub fn report(folder: &Path) {
    let programs = [("plain", ""), ("split", "bailout-rs")].map(|(name, passes)| {
        let (program, mut clang) = (folder.join(name), tool("clang"));
        clang.env("SSAPASSES_AT_OPTIMIZER_EARLY", passes);
        clang.arg("-O2").arg(format!("-fpass-plugin={}", PLUGIN.display()));
        output(
            clang.arg(Path::new(TEST_DIR).join("../examples/dynamic.c")).arg("-o").arg(&program),
        );
        program
    });
    println!("| | Without | With `bailout-rs` | Ratio |\n|---|--:|--:|--:|");
    let row = |name, [plain, split]: [f64; 2]| {
        println!("| {name} | {plain:.0} | {split:.0} | {:.2} |", split / plain);
    };
    row("Bytes of code", programs.each_ref().map(|program| code_size(program)));
    for (name, index) in [
        ("No guard fails, ms", "-1"),
        ("One fails in the last iteration, ms", "999"),
        ("One fails in the first iteration, ms", "0"),
    ] {
        let time = |program: &Path| {
            let start = Instant::now();
            output(Command::new(program).args([index, "50000"]));
            Sample { ms: start.elapsed().as_secs_f64() * 1e3, mib: 0.0 }
        };
        row(name, programs.each_ref().map(|program| median([(); 5].map(|()| time(program))).ms));
    }
    println!();
}

/// The size of the loop's function and of its copy.
fn code_size(program: &Path) -> f64 {
    let symbols = output(tool("llvm-nm").args(["--print-size", "--radix=d"]).arg(program));
    let ours = symbols.lines().filter(|line| line.contains("roughness"));
    ours.filter_map(|line| line.split(' ').nth(1)?.parse::<f64>().ok()).sum()
}
