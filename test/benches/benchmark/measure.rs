//! Measures one run of a pass in `opt`, so that it starts from a fresh heap.

use std::path::Path;

use ssapasses_test::peers::opt_for_peers;
use ssapasses_test::tools::output;

#[derive(Clone, Copy)]
pub struct Sample {
    /// The time in the pass and the analyses that it asks for.
    pub ms: f64,
    /// The process's peak resident memory, parsing included.
    pub mib: f64,
}

/// Times `pass` after `prelude`. The prelude is a function pipeline.
pub fn once(file: &Path, prelude: &str, pass: &str) -> Sample {
    let passes = format!("function({prelude}),start-clock,{pass},stop-clock");
    let printed = output(opt_for_peers(&passes, file).args(["-disable-verify", "-disable-output"]));
    let numbers: Vec<f64> = printed.split_whitespace().flat_map(str::parse).collect();
    Sample { ms: numbers[0], mib: numbers[1] / 1024.0 }
}

/// The sample with the median time.
pub fn median(samples: impl IntoIterator<Item = Sample>) -> Sample {
    let mut samples = Vec::from_iter(samples);
    samples.sort_by(|a, b| a.ms.total_cmp(&b.ms));
    samples[samples.len() / 2]
}
