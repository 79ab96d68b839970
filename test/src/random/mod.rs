//! Seeded random functions, valid by construction.
//!
//! Both sorts share their [control flow](graph): loops, irreducible cycles, unreachable blocks,
//! switches with repeated targets, and invokes.

mod graph;
mod runnable;
mod wild;

use std::env;
use std::ops::Range;

pub use runnable::runnable_module;
pub use wild::wild_module;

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

fn pick<T: Clone>(rng: &mut fastrand::Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())].clone()
}

/// How many blocks and slots a function gets. A few are large enough for sparse phi placement.
fn random_size(rng: &mut fastrand::Rng) -> (usize, usize) {
    match rng.u8(..100) {
        0 => (rng.usize(200..400), rng.usize(550..700)),
        1..10 => (rng.usize(20..80), rng.usize(1..80)),
        _ => (rng.usize(1..14), rng.usize(1..9)),
    }
}
