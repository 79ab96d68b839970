//! `ssapasses bench`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;
use ssapasses::Report;
use ssapasses::inkwell::context::Context;

use crate::input::{Files, Input};
use crate::{Pipeline, STOCK, TROUBLE};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    pipeline: Pipeline,
    /// How often to run each side; the median counts
    #[arg(long, value_name = "N", default_value = "7")]
    runs: NonZeroUsize,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Results<'a> {
    stock: &'a str,
    ours: &'a str,
    runs: NonZeroUsize,
    files: Vec<Row>,
    /// Of the speed-ups. Absent if no file could be timed.
    geometric_mean: Option<f64>,
}

#[derive(Serialize)]
struct Row {
    file: String,
    stock_ms: f64,
    ours_ms: f64,
    speedup: f64,
}

pub fn main(arguments: &Arguments) -> Result<ExitCode> {
    let (ours, runs) = (arguments.pipeline.passes.as_str(), arguments.runs);
    let mut files = Vec::new();
    let all_succeeded = arguments.files.for_each(|input, progress| {
        let pairs = (0..runs.get()).map(|_| Ok((run_once(input, STOCK)?, run_once(input, ours)?)));
        let (stock, ours): (Vec<_>, Vec<_>) = pairs.collect::<Result<_>>()?;
        progress.suspend(|| input.note_skipped(&ours[0]));
        let (stock_ms, ours_ms) = (median_ms(&stock), median_ms(&ours));
        files.push(Row {
            file: input.name.clone(),
            stock_ms,
            ours_ms,
            speedup: stock_ms / ours_ms,
        });
        Ok(())
    })?;

    let log_sum: f64 = files.iter().map(|row| row.speedup.ln()).sum();
    let geometric_mean = (!files.is_empty()).then(|| (log_sum / files.len() as f64).exp());
    let results = Results { stock: STOCK, ours, runs, files, geometric_mean };
    if arguments.json {
        writeln!(io::stdout(), "{}", serde_json::to_string_pretty(&results)?)?;
    } else {
        print_table(&results)?;
    }
    Ok(if all_succeeded { ExitCode::SUCCESS } else { TROUBLE.into() })
}

fn run_once(input: &Input, pipeline: &str) -> Result<Report> {
    Ok(input.transform(&Context::create(), |module| ssapasses::run(module, pipeline))?.1)
}

fn median_ms(reports: &[Report]) -> f64 {
    let mut times: Vec<_> = reports.iter().map(|report| report.elapsed).collect();
    times.sort_unstable();
    let (lower, upper) = (times[(times.len() - 1) / 2], times[times.len() / 2]);
    (lower + upper).as_secs_f64() * 1000.0 / 2.0
}

fn print_table(results: &Results) -> io::Result<()> {
    const MEAN: &str = "geometric mean";
    let Some(mean) = results.geometric_mean else { return Ok(()) };
    let names = results.files.iter().map(|row| row.file.chars().count());
    let width = names.fold(MEAN.len(), usize::max);
    let mut out = io::stdout().lock();
    writeln!(out, "{:width$}  {:>10}  {:>10}  {:>8}", "file", "stock ms", "ours ms", "speed-up")?;
    for Row { file, stock_ms, ours_ms, speedup } in &results.files {
        writeln!(out, "{file:width$}  {stock_ms:10.3}  {ours_ms:10.3}  {speedup:7.2}x")?;
    }
    writeln!(out, "{MEAN:width$}  {:22}  {mean:7.2}x", "")
}
