//! A bounded, seeded hunt for miscompiles, over every pass in the table. Run `utils/hunt`.

mod check;
mod pipelines;
mod reduce;
mod source;

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;
use std::{slice, thread};

use clap::{Args, Parser, Subcommand, ValueEnum};
use fastrand::Rng;
use ssapasses_test::random::{FUNCTIONS_PER_SEED, is_thorough};
use ssapasses_test::tools::{ORACLES, TEST_DIR};

use self::check::{Check, Verdict};
use self::source::Source;

/// Runs every pass on generated programs, alone and in random pipelines.
#[derive(Parser)]
#[command(name = "hunt", args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    replay: Option<Replay>,
    #[command(flatten)]
    campaign: Campaign,
}

#[derive(Subcommand)]
enum Replay {
    /// Make one check of one module
    Replay {
        check: Check,
        module: PathBuf,
        /// A pipeline to make it with; may be repeated
        #[arg(long = "passes")]
        pipelines: Vec<String>,
    },
}

#[derive(Args)]
struct Campaign {
    /// The first seed of each generator
    #[arg(long, default_value = "0")]
    seed: u64,
    /// How many functions to take from our own generators, in hundreds at a time
    #[arg(long, default_value = "3000")]
    functions: usize,
    /// How many programs to take from csmith
    #[arg(long, default_value = "20")]
    csmith: usize,
    /// How many functions to take from llvm-stress
    #[arg(long, default_value = "20")]
    stress: usize,
    /// Try only this pipeline
    #[arg(long)]
    passes: Option<String>,
    /// Where to keep each failure, cut down, as a lit test [default: test/lit/found]
    #[arg(long)]
    keep: Option<PathBuf>,
    /// How many seconds to spend on cutting each failure down
    #[arg(long, default_value = "180")]
    patience: NonZeroU32,
}

#[derive(Default)]
struct Tally {
    passed: usize,
    /// Checks that fail without our passes too, as when csmith writes an endless loop.
    unfit: usize,
    failed: usize,
}

fn main() -> ExitCode {
    let Arguments { replay, campaign } = Arguments::parse();
    match replay {
        Some(Replay::Replay { check, module, pipelines }) => check.make(&module, &pipelines),
        None => campaign.run(),
    }
}

impl Campaign {
    fn run(&self) -> ExitCode {
        // Once, before the checks' processes would all compile it.
        _ = *ORACLES;
        let counts = [
            (Source::Ours, self.functions.div_ceil(FUNCTIONS_PER_SEED)),
            (Source::Csmith, self.csmith),
            (Source::Stress, self.stress),
        ];
        let mut failed = 0;
        for (source, count) in counts {
            let (seeds, tally) = (Mutex::new((self.seed..).take(count)), Mutex::default());
            let next_seed = || seeds.lock().expect("no holder panics").next();
            thread::scope(|scope| {
                for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
                    scope.spawn(|| {
                        while let Some(seed) = next_seed() {
                            self.try_seed(source, seed, &tally);
                        }
                    });
                }
            });
            let tally: Tally = tally.into_inner().expect("no holder panics");
            println!(
                "{}: {count} modules; of the checks, {} passed, {} failed, and {} could not be made",
                source.name(),
                tally.passed,
                tally.failed,
                tally.unfit,
            );
            failed += tally.failed;
        }
        if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }

    fn try_seed(&self, source: Source, seed: u64, tally: &Mutex<Tally>) {
        let folder = tempfile::tempdir().expect("there is a temporary folder");
        let module = folder.path().join("module.ll");
        let can_run = source.generate(seed, &module);
        let (pipelines, control) = match &self.passes {
            Some(passes) => (vec![passes.clone()], "no-op-module".to_owned()),
            None => pipelines::choose(&mut Rng::with_seed(seed), source == Source::Csmith),
        };
        let checks = Check::value_variants().iter();
        let applies = |check: &&Check| match check {
            Check::Behaviour => can_run,
            Check::Peers => is_thorough(seed),
            Check::Valid | Check::DebugInfo => true,
        };
        for &check in checks.filter(applies) {
            let mut verdict = check.verdict(&module, &pipelines);
            let is_stocks_fault = || {
                check::prelude(&module).is_empty()
                    && matches!(
                        check.verdict(&module, slice::from_ref(&control)),
                        Verdict::Failed(_)
                    )
            };
            if check != Check::Peers && matches!(verdict, Verdict::Failed(_)) && is_stocks_fault() {
                verdict = Verdict::Unfit;
            }
            let mut tally = tally.lock().expect("no holder panics");
            match verdict {
                Verdict::Passed => tally.passed += 1,
                Verdict::Unfit => tally.unfit += 1,
                Verdict::Failed(message) => {
                    tally.failed += 1;
                    drop(tally);
                    let found = Path::new(TEST_DIR).join("lit/found");
                    let name = format!("{}-{seed}.ll", source.name());
                    let test = self.keep.as_ref().unwrap_or(&found).join(name);
                    let start = Vec::from_iter(message.lines().take(20)).join("\n");
                    eprintln!("{} fails the check '{check}':{start}", test.display());
                    return reduce::keep(check, &module, &pipelines, &test, self.patience);
                }
            }
        }
    }
}
