//! The table for whole runs of `clang -O2`, with the plugin and without.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use ssapasses_test::programs::Program;
use ssapasses_test::tools::{PLUGIN, output, tool};

const PAIRS: usize = 3;

pub fn report(folder: &Path) {
    println!("| `clang -O2 -c` on | Alone, s | With the plugin, s | Speed-up |\n|---|--:|--:|--:|");
    for steps in [5000, 20_000] {
        let source = folder.join("generated.c");
        fs::write(&source, generated(steps)).expect("the folder is writable");
        print_row(&format!("A generated function of {steps} steps"), folder, || {
            let mut clang = tool("clang");
            clang.arg(&source);
            clang
        });
    }
    print_row("Lua", folder, || Program::Lua.clang());
    print_row("The C++ library program", folder, || Program::Cxx.clang());
    println!();
}

/// As generators do, this declares all its temporaries at the top. A branch decides the value of each.
fn generated(steps: usize) -> String {
    let variables = String::from_iter((0..steps).map(|i| format!("int t{i};\n")));
    let step = |i| format!("t{i} = 0; if (test()) t{i} = get(); use(t{i});\n");
    let body = String::from_iter((0..steps).map(step));
    format!("int test(void), get(void); void use(int);\nvoid run(void) {{\n{variables}{body}}}\n")
}

fn print_row(name: &str, folder: &Path, clang: impl Fn() -> Command) {
    let flag = format!("-fpass-plugin={}", PLUGIN.display());
    let seconds = |flags: &[&str]| {
        let (mut clang, start) = (clang(), Instant::now());
        output(clang.args(["-O2", "-w", "-c"]).args(flags).arg("-o").arg(folder.join("out.o")));
        start.elapsed().as_secs_f64()
    };
    let pairs = (0..PAIRS).map(|_| (seconds(&[]), seconds(&[&flag])));
    let [alone, with] = <[Vec<_>; 2]>::from(pairs.unzip()).map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[PAIRS / 2]
    });
    println!("| {name} | {alone:.2} | {with:.2} | {:.2}x |", alone / with);
}
