//! Measures one run of a pipeline, in a process of its own so that it starts from a fresh heap.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use ssapasses::inkwell::context::Context;
use ssapasses::inkwell::memory_buffer::MemoryBuffer;
use ssapasses_test::tools::output;

pub const STOCK: &str = "mem2reg";
pub const OURS: &str = "mem2reg-rs";

/// The argument that makes this program the measured process.
pub const CHILD: &str = "measure";

#[derive(Clone, Copy)]
pub struct Sample {
    /// The time in the pipeline and the analyses that it asks for.
    pub ms: f64,
    /// The process's peak resident memory, parsing included.
    pub mib: f64,
}

pub fn child(file: &Path, pipeline: &str) {
    let context = Context::create();
    let buffer = MemoryBuffer::create_from_file(file).expect("the input is readable");
    let module = context.create_module_from_ir(buffer).expect("the input parses");
    let elapsed = ssapasses::run(&module, pipeline).expect("the input is valid").elapsed;
    let status = fs::read_to_string("/proc/self/status").expect("this is Linux");
    let peak = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
    println!(
        "{} {}",
        elapsed.as_secs_f64() * 1000.0,
        peak.expect("the status has the peak, in KiB")
    );
    // Taking the module apart would only make the benchmark longer.
    std::mem::forget(module);
    std::mem::forget(context);
}

pub fn once(file: &Path, pipeline: &str) -> Sample {
    let mut child = Command::new(env::current_exe().expect("the benchmark has a path"));
    let printed = output(child.arg(CHILD).arg(file).arg(pipeline));
    let numbers: Vec<f64> = printed.split_whitespace().flat_map(str::parse).collect();
    Sample { ms: numbers[0], mib: numbers[1] / 1024.0 }
}

/// The sample with the median time.
pub fn median(samples: impl IntoIterator<Item = Sample>) -> Sample {
    let mut samples = Vec::from_iter(samples);
    samples.sort_by(|a, b| a.ms.total_cmp(&b.ms));
    samples[samples.len() / 2]
}
