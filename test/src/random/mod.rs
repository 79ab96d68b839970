//! Seeded random functions, valid by construction.
//!
//! All sorts share their [control flow](graph): loops, irreducible cycles, unreachable blocks,
//! switches with repeated targets, and invokes.

mod calling;
mod counted;
mod flowing;
mod graph;
mod idioms;
mod runnable;
mod wild;

use std::env;
use std::ops::Range;
use std::path::{Path, PathBuf};

pub use calling::calling_module;
pub use counted::{PLACE_RELEASES, counted_module};
pub use flowing::{act_out_records, flowing_module, idiomatic_module};
pub use runnable::runnable_module;
pub use wild::wild_module;

use crate::programs::source_file;
use crate::tools::{output, tool};

/// How many functions the tests ask for from each seed.
pub const FUNCTIONS_PER_SEED: usize = 100;

/// The seeds to try: the first `usual`, or the range in `SSAPASSES_SEEDS`, such as `100..5000`.
pub fn seeds(usual: u64) -> Range<u64> {
    let Ok(text) = env::var("SSAPASSES_SEEDS") else { return 0..usual };
    let range = text.split_once("..").and_then(|(a, b)| Some(a.parse().ok()?..b.parse().ok()?));
    range.expect("SSAPASSES_SEEDS has the form FIRST..END")
}

/// Appends a formatted line to a `String`.
macro_rules! emit {
    ($text:expr, $($format:tt)*) => {{
        let line = format!($($format)*);
        $text.push_str(&line);
        $text.push('\n');
    }};
}
pub(crate) use emit;

/// A compile unit `!0`, its file `!1`, and types of 32, 64 and 128 bits in `!3` to `!5`.
const DEBUG_PREAMBLE: &str = r#"!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "random.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(size: 32)
!4 = !DIBasicType(size: 64)
!5 = !DIBasicType(size: 128)
"#;

/// The list through which `random_runtime.cpp` finds `@f0`, `@f1` and so on.
fn function_list(count: usize) -> String {
    let list: String = (0..count).map(|index| format!("ptr @f{index}, ")).collect();
    format!("@functions = constant [{} x ptr] [{list}ptr null]\n", count + 1)
}

/// Compiles `random_runtime.cpp` and `counting_runtime.cpp` to one object in `folder`.
pub fn compile_runtime(folder: &Path) -> PathBuf {
    let runtime = folder.join("runtime.o");
    let sources = ["random_runtime.cpp", "counting_runtime.cpp"].map(source_file);
    output(tool("clang++").args(["-r", "-fPIC"]).args(sources).arg("-o").arg(&runtime));
    runtime
}

fn pick<T: Clone>(rng: &mut fastrand::Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())].clone()
}

/// Whether a seed's module has large functions even if it is to be built, which then takes long.
pub fn is_thorough(seed: u64) -> bool {
    seed.is_multiple_of(5)
}

/// How many blocks and slots a function gets. A few are large enough for sparse phi placement.
fn random_size(rng: &mut fastrand::Rng, may_be_large: bool) -> (usize, usize) {
    match rng.u8(..100) {
        0 if may_be_large => (rng.usize(200..400), rng.usize(550..700)),
        roll @ 0..10 if may_be_large || roll < 2 => (rng.usize(20..80), rng.usize(1..80)),
        _ => (rng.usize(1..14), rng.usize(1..9)),
    }
}
