//! Finds and reads the users' modules.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use indicatif::{ProgressBar, ProgressStyle};
use ssapasses::inkwell::context::Context;
use ssapasses::inkwell::module::Module;
use ssapasses::inkwell::support::get_llvm_version;
use ssapasses::{Error, Report};
use walkdir::WalkDir;

/// The contents of a `.ll` or `.bc` file.
pub struct Input {
    /// The path, for messages.
    pub name: String,
    bytes: Vec<u8>,
}

impl Input {
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        let mut decoder = DecodeReaderBytesBuilder::new();
        File::open(path)
            .and_then(|file| {
                decoder.utf8_passthru(true).strip_bom(true).build(file).read_to_end(&mut bytes)
            })
            .map_err(|cause| anyhow!("{name}: cannot read it: {cause}"))?;

        ensure!(!bytes.is_empty(), "{name}: the file is empty");

        // Newer bitcode may parse, and mean something else.
        let (ours, ..) = get_llvm_version();
        if let Some(producer) = ssapasses_ir::bitcode_producer(&bytes)
            && llvm_major(&producer).is_some_and(|theirs| theirs > ours)
        {
            bail!(
                "{name}: this bitcode is from {producer}, which is newer than the LLVM {ours} that \
                 ssapasses uses; emit it with a compiler based on LLVM {ours} or older"
            );
        }
        Ok(Self { name, bytes })
    }

    /// Parses a fresh copy of the module, and runs a pipeline on it through `run`.
    pub fn transform<'c>(
        &self,
        context: &'c Context,
        run: impl FnOnce(&Module) -> Result<Report, Error>,
    ) -> Result<(Module<'c>, Report)> {
        // LLVM's message starts with the name.
        let module = ssapasses::parse(context, &self.name, &self.bytes)
            .map_err(|error| anyhow!("{error}"))?;
        match run(&module) {
            Ok(report) => Ok((module, report)),
            Err(error @ Error::InvalidPipeline(_)) => Err(error.into()),
            Err(error) => bail!("{}: {error}", self.name),
        }
    }

    /// Tells the user of functions that the passes left alone because they are `optnone`.
    pub fn note_skipped(&self, report: &Report) {
        let (count, name) = (report.skipped_functions, &self.name);
        let functions = if count == 1 { "function that is" } else { "functions that are" };
        if count != 0 {
            eprintln!(
                "note: {name}: skipped {count} {functions} optnone, as all from `clang -O0` are. \
                 Compile with `-Xclang -disable-O0-optnone`, or use --passes 'mem2reg-rs<force>'."
            );
        }
    }
}

fn llvm_major(producer: &str) -> Option<u32> {
    producer.strip_prefix("LLVM")?.split('.').next()?.parse().ok()
}

#[derive(clap::Args)]
pub struct Files {
    /// Modules (.ll or .bc), or folders to search for them
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
}

impl Files {
    /// Calls `work` on each of the named files and on the `.ll` and `.bc` files in the named folders,
    /// with a progress bar on a terminal. A file that fails is reported and passed over.
    ///
    /// Returns whether all succeeded.
    pub fn for_each(
        &self,
        mut work: impl FnMut(&Input, &ProgressBar) -> Result<()>,
    ) -> Result<bool> {
        let files = find_files(&self.paths)?;
        let style =
            ProgressStyle::with_template("{spinner} [{bar:30}] {pos}/{len} {elapsed} {wide_msg}")?;
        let progress = ProgressBar::new(files.len() as u64).with_style(style.progress_chars("=> "));
        progress.enable_steady_tick(Duration::from_millis(250));
        let mut all_succeeded = true;
        for file in files {
            progress.set_message(file.display().to_string());
            match Input::read(&file).and_then(|input| work(&input, &progress)) {
                Ok(()) => {}
                // A wrong pipeline or a closed output would only fail again.
                Err(error) if error.is::<Error>() || error.is::<io::Error>() => return Err(error),
                Err(error) => {
                    progress.suspend(|| crate::report(&error));
                    all_succeeded = false;
                }
            }
            progress.inc(1);
        }
        Ok(all_succeeded)
    }
}

fn find_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let found_before = files.len();
        for entry in WalkDir::new(path).sort_by_file_name() {
            let file = entry?.into_path();
            if file.extension().is_some_and(|end| end == "ll" || end == "bc") && !file.is_dir() {
                files.push(file);
            }
        }
        ensure!(files.len() > found_before, "{}: holds no .ll or .bc file", path.display());
    }
    Ok(files)
}
