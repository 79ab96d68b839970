//! The `ssapasses` command. It runs the passes in its own process, so it needs no `opt`.
#![forbid(unsafe_code)]

mod bench;
mod compare;
mod contexts;
mod explain;
mod input;
mod run;

use std::io;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

/// The pass that ours are held against.
const STOCK: &str = "mem2reg";

/// The exit status for anything that kept a command from its job.
const TROUBLE: u8 = 2;

/// Runs, compares, times and explains the ssapasses LLVM passes.
#[derive(Parser)]
#[command(name = "ssapasses", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run passes on a module, and print or save the result
    Run(run::Arguments),
    /// Compare our result with stock mem2reg's, function by function
    Compare(compare::Arguments),
    /// Time our pass and stock mem2reg side by side
    Bench(bench::Arguments),
    /// Say what was promoted, and why each other variable stayed in memory
    Explain(explain::Arguments),
    /// Rank the calls that may suspend by how much they must keep
    Contexts(contexts::Arguments),
}

#[derive(Args)]
struct Pipeline {
    /// The passes to run, ours or LLVM's, spelled as for `opt -passes=`
    #[arg(long, value_name = "P", default_value = "mem2reg-rs")]
    passes: String,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    ssapasses_ir::keep_debug_info_as_read();
    let outcome = match arguments.command {
        Command::Run(arguments) => run::main(&arguments),
        Command::Compare(arguments) => compare::main(&arguments),
        Command::Bench(arguments) => bench::main(&arguments),
        Command::Explain(arguments) => explain::main(&arguments),
        Command::Contexts(arguments) => contexts::main(&arguments),
    };
    outcome.unwrap_or_else(|error| {
        // A reader such as `head` has seen enough, which is not worth a message.
        let cause = error.downcast_ref::<io::Error>();
        if cause.is_none_or(|cause| cause.kind() != io::ErrorKind::BrokenPipe) {
            report(&error);
        }
        ExitCode::from(TROUBLE)
    })
}

fn report(error: &anyhow::Error) {
    eprintln!("error: {error:#}");
}
