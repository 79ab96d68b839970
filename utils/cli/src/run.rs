//! `ssapasses run`

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context as _, Result};
use ssapasses::inkwell::context::Context;

use crate::Pipeline;
use crate::input::Input;

#[derive(clap::Args)]
pub struct Arguments {
    /// A module, as text (.ll) or bitcode (.bc)
    file: PathBuf,
    #[command(flatten)]
    pipeline: Pipeline,
    /// Save the result here, as bitcode if the name ends in .bc and else as text
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

pub fn main(arguments: &Arguments) -> Result<ExitCode> {
    let (input, context) = (Input::read(&arguments.file)?, Context::create());
    let (module, report) =
        input.transform(&context, |module| ssapasses::run(module, &arguments.pipeline.passes))?;
    input.note_skipped(&report);

    match arguments.output.as_deref().filter(|&path| path != "-") {
        None => io::stdout().write_all(module.print_to_string().to_bytes())?,
        Some(path) => match path.extension() {
            Some(end) if end == "bc" => save(path, module.write_bitcode_to_memory().as_slice()),
            _ => save(path, module.print_to_string().to_bytes()),
        }
        .with_context(|| format!("{}: cannot write it", path.display()))?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Replaces a file with `contents` all at once, or not at all.
fn save(path: &Path, contents: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A device or a pipe can only be written to.
        return fs::write(path, contents);
    }
    let path =
        if existing.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
    let folder = path.parent().unwrap_or(&path);
    let mut file =
        tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.write_all(contents)?;
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|failure| failure.error)
}
