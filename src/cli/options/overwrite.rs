//! `--force`, for the commands that write a file.

use std::path::Path;

use crate::cli::{Failure, terminal};
use crate::export::overwrite::PlannedOutput;
use crate::io::atomic_file::AtomicFile;

#[derive(clap::Args)]
pub(crate) struct OverwriteOptions {
    /// Replace a file even if it holds work, cannot be read or is one of the inputs
    #[arg(long)]
    force: bool,
}

impl OverwriteOptions {
    pub fn check(&self, output: &PlannedOutput<'_>) -> Result<(), Failure> {
        if self.force {
            return Ok(());
        }
        output.check().map_err(|protected| {
            Failure::Failed(format!("{protected}; choose another name, or add --force"))
        })
    }
}

/// Writes a small file atomically. Ctrl-C waits for the write, so no temporary file is left behind.
pub(crate) fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    terminal::with_progress(|_| {
        let mut file = AtomicFile::create(path)?;
        file.write(bytes)?;
        Ok(file.commit()?)
    })
}
