//! `ssapasses explain`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use ssapasses::inkwell::context::Context;

use crate::Pipeline;
use crate::input::Input;

/// The pass whose missed remarks are summed up.
const MEM2REG: &str = "mem2reg-rs";

#[derive(clap::Args)]
pub struct Arguments {
    /// A module, as text (.ll) or bitcode (.bc); with debug info, the report has source lines
    file: PathBuf,
    #[command(flatten)]
    pipeline: Pipeline,
}

pub fn main(arguments: &Arguments) -> Result<ExitCode> {
    let (input, context) = (Input::read(&arguments.file)?, Context::create());
    let passes = &arguments.pipeline.passes;
    let (_, report) =
        input.transform(&context, |module| ssapasses::run_with_remarks(module, passes))?;

    let mut out = BufWriter::new(io::stdout().lock());
    for remarks in report.remarks.chunk_by(|a, b| a.function == b.function) {
        writeln!(out, "{}", remarks[0].function)?;
        for remark in remarks {
            let place = remark.position.as_ref().map_or(String::new(), |at| format!("{at}: "));
            writeln!(out, "  {place}{}", remark.message)?;
        }
        writeln!(out)?;
    }
    let ours = report.remarks.iter().filter(|remark| remark.pass == MEM2REG);
    match ours.filter(|remark| remark.missed).count() {
        0 if report.skipped_functions != 0 || !passes.contains(MEM2REG) => {}
        0 => writeln!(out, "No variable stays in memory.")?,
        1 => writeln!(out, "1 variable stays in memory.")?,
        count => writeln!(out, "{count} variables stay in memory.")?,
    }
    out.flush()?;
    input.note_skipped(&report);
    Ok(ExitCode::SUCCESS)
}
