//! Where the modules come from.

use std::fs;
use std::path::Path;
use std::process::Command;

use ssapasses_test::programs::{BEFORE_O2_DEBUG, NAMED_O0};
use ssapasses_test::random::{
    FUNCTIONS_PER_SEED, calling_module, counted_module, flowing_module, idiomatic_module,
    runnable_module, wild_module,
};
use ssapasses_test::tools::{output, tool};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Ours,
    Csmith,
    Stress,
}

impl Source {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ours => "ours",
            Self::Csmith => "csmith",
            Self::Stress => "llvm-stress",
        }
    }

    /// Writes a seed's module as text, and returns whether it is meant to be run.
    pub fn generate(self, seed: u64, module: &Path) -> bool {
        match self {
            Self::Ours => {
                let sort = seed as usize % 6;
                let generate = [
                    wild_module,
                    runnable_module,
                    flowing_module,
                    counted_module,
                    idiomatic_module,
                    calling_module,
                ][sort];
                fs::write(module, generate(seed, FUNCTIONS_PER_SEED)).expect("it is writable");
                sort != 0
            }
            Self::Csmith => {
                let (source, mut csmith) = (module.with_extension("c"), Command::new("csmith"));
                // It leaves a file in the working folder.
                csmith.current_dir(module.with_file_name(""));
                output(csmith.args(["--seed", &seed.to_string(), "-o"]).arg(&source));
                let mut clang = tool("clang");
                clang.args(if seed.is_multiple_of(2) { BEFORE_O2_DEBUG } else { NAMED_O0 });
                clang.args(["-w", "-S", "-emit-llvm", "-I/usr/include/csmith"]);
                output(clang.arg(source).arg("-o").arg(module));
                if seed.is_multiple_of(4) {
                    // As clang's own pipeline does before the plugin's turn.
                    let mut opt = tool("opt");
                    output(
                        opt.args(["-passes=declare-to-assign", "-S"])
                            .arg(module)
                            .arg("-o")
                            .arg(module),
                    );
                }
                true
            }
            Self::Stress => {
                let (plain, mut stress) = (module.with_extension("plain"), tool("llvm-stress"));
                output(stress.args(["-size=400", &format!("-seed={seed}"), "-o"]).arg(&plain));
                output(
                    tool("opt").args(["-passes=debugify", "-S"]).arg(plain).arg("-o").arg(module),
                );
                false
            }
        }
    }
}
