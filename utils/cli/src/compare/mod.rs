//! `ssapasses compare`

mod canonical;
mod listing;

use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use similar::TextDiff;
use ssapasses::Report;
use ssapasses::inkwell::context::Context;

use self::listing::Listing;
use crate::input::{Files, Input};
use crate::{Pipeline, STOCK, TROUBLE};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    pipeline: Pipeline,
}

/// How many functions came out each way.
#[derive(Clone, Copy, Default)]
struct Tally {
    identical: usize,
    equivalent: usize,
    different: usize,
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { identical, equivalent, different } = self;
        write!(
            formatter,
            "{identical} identical, {equivalent} the same up to names and phi order, {different} different"
        )
    }
}

pub fn main(arguments: &Arguments) -> Result<ExitCode> {
    let (mut total, mut files) = (Tally::default(), 0);
    let all_succeeded = arguments.files.for_each(|input, progress| {
        let (stock, _) = printed(input, STOCK)?;
        let (ours, report) = printed(input, &arguments.pipeline.passes)?;
        let (tally, findings) = compare(&input.name, &stock, &ours);
        total.identical += tally.identical;
        total.equivalent += tally.equivalent;
        total.different += tally.different;
        files += 1;
        Ok(progress.suspend(|| {
            input.note_skipped(&report);
            writeln!(io::stdout(), "{findings}{}: {tally}", input.name)
        })?)
    })?;
    if files > 1 {
        writeln!(io::stdout(), "{files} files: {total}")?;
    }
    Ok(if all_succeeded { u8::from(total.different != 0) } else { TROUBLE }.into())
}

/// Each side parses the file itself: a clone would number its blocks, and so name its phis, anew.
fn printed(input: &Input, pipeline: &str) -> Result<(String, Report)> {
    let context = Context::create();
    let (module, report) = input.transform(&context, |module| ssapasses::run(module, pipeline))?;
    Ok((module.print_to_string().to_string_lossy().into_owned(), report))
}

/// Counts the functions, and describes those that are not identical.
fn compare(file: &str, stock: &str, ours: &str) -> (Tally, String) {
    let (mut tally, mut findings) = (Tally::default(), String::new());
    if stock == ours {
        return (Tally { identical: listing::functions(stock).count(), ..tally }, findings);
    }
    let [stock, ours]: [HashMap<_, _>; 2] = [stock, ours].map(|text| {
        let listing = Listing::new(text);
        listing::functions(text).map(|(name, body)| (name, listing.standalone(body))).collect()
    });
    for name in stock.keys().chain(ours.keys()).collect::<BTreeSet<_>>() {
        let [stock, ours] = [&stock, &ours].map(|side| side.get(name).map_or("", String::as_str));
        if stock == ours {
            tally.identical += 1;
        } else if canonical::form(stock) == canonical::form(ours) {
            tally.equivalent += 1;
            findings += &format!("{file}: {name}: the same up to names and phi order\n");
        } else {
            tally.different += 1;
            // When time is up, the diff is still right but longer than need be.
            let diff =
                TextDiff::configure().timeout(Duration::from_secs(2)).diff_lines(stock, ours);
            let diff = diff.unified_diff().header("stock", "ours").to_string();
            findings += &format!("{file}: {name}: different\n{diff}");
        }
    }
    (tally, findings)
}
