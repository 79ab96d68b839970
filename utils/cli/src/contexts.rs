//! `ssapasses contexts`

use std::cmp::Reverse;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Error, Result};
use ssapasses::ContextOptions;
use ssapasses::contexts::Contexts;
use ssapasses::inkwell::context::Context;

use crate::input::Input;

#[derive(clap::Args)]
pub struct Arguments {
    /// A module, as text (.ll) or bitcode (.bc); with debug info, the report has source names
    file: PathBuf,
    /// Take each function whose name matches to suspend; may be repeated
    #[arg(long, value_name = "GLOB")]
    suspend: Vec<String>,
    /// Make a site of every call that is not of an intrinsic or of inline assembly
    #[arg(long)]
    all_calls: bool,
    /// Assume that no other module calls this one's functions by name, or replaces them
    #[arg(long)]
    closed_world: bool,
    /// Passes to run first, such as mem2reg-rs, spelled as for `opt -passes=`
    #[arg(long, value_name = "P", default_value = "no-op-module", hide_default_value = true)]
    passes: String,
    /// How many of the largest contexts to show
    #[arg(long, value_name = "N", default_value = "10")]
    top: usize,
    /// Print all contexts as JSON instead
    #[arg(long, conflicts_with = "top")]
    json: bool,
}

pub fn main(arguments: &Arguments) -> Result<ExitCode> {
    let options = ContextOptions::default()
        .all_calls(arguments.all_calls)
        .closed_world(arguments.closed_world);
    let options = arguments.suspend.iter().try_fold(options, |options, glob| options.suspend(glob));
    let options = options.map_err(Error::msg)?;
    let (input, context) = (Input::read(&arguments.file)?, Context::create());
    let (module, report) =
        input.transform(&context, |module| ssapasses::run(module, &arguments.passes))?;
    input.note_skipped(&report);
    let contexts = ssapasses::find_contexts(&module, &options)?;
    if arguments.json {
        contexts.write_json(io::stdout().lock())?;
    } else {
        print_largest(&contexts, arguments.top)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn print_largest(contexts: &Contexts, top: usize) -> io::Result<()> {
    let functions = contexts.functions.iter();
    let mut sites = Vec::from_iter(
        functions.flat_map(|function| function.sites.iter().map(move |site| (function, site))),
    );
    sites.sort_by_key(|(_, site)| Reverse(site.bytes));

    let mut out = BufWriter::new(io::stdout().lock());
    for (rank, (function, site)) in (1..).zip(sites.iter().take(top)) {
        writeln!(out, "{rank}. @{}: {site}", function.name.escape_debug())?;
    }
    match sites.len() {
        0 => writeln!(
            out,
            "No call can suspend. Mark a function \"suspends\", or use --suspend or --all-calls."
        )?,
        1 => writeln!(out, "1 site in all.")?,
        count => writeln!(out, "{count} sites in all.")?,
    }
    out.flush()
}
