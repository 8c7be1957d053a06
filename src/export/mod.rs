//! Writing the planet to files. Every export streams, can be cancelled, and replaces its file atomically.

mod atomic;
mod csv;
mod digits;
mod obj;
mod stream;

use std::path::{Path, PathBuf};

pub(crate) use atomic::{AtomicFile, WriteError};

use crate::ValueError;
use crate::grid::Level;
use crate::progress::Progress;
use crate::style::words::grouped;
use crate::world::{Relief, World};

/// The finest level that is exported whole: 10.5 million cells.
pub(crate) const FINEST_LEVEL: Level = Level::clamped(10);

#[derive(Debug, thiserror::Error)]
pub(crate) enum ExportError {
    #[error("cancelled; nothing was written")]
    Cancelled,
    #[error(transparent)]
    Write(#[from] WriteError),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Obj,
    Csv,
}

impl Format {
    pub const ALL: [Self; 2] = [Self::Obj, Self::Csv];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Obj => "obj",
            Self::Csv => "csv",
        }
    }

    fn of(path: &Path) -> Result<Self, ValueError> {
        let found = Self::ALL.into_iter().find(|format| has_extension(path, format.extension()));
        found.ok_or_else(|| ValueError::new("file name", file_name(path), "end it in .obj or .csv"))
    }

    /// Roughly how large a whole level's file is, without relief.
    pub fn expected_bytes(self, level: Level) -> u64 {
        let digits = u64::from(level.cell_count().ilog10() + 1);
        level.cell_count()
            * match self {
                Self::Obj => 120 + 12 * digits,
                Self::Csv => 105 + 10 * digits,
            }
    }
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The last part of a path, for people to read.
pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// An export that has been checked and can start.
pub(crate) struct Export {
    path: PathBuf,
    format: Format,
    level: Level,
    relief: Relief,
}

impl Export {
    pub fn new(path: &Path, level: Level, relief: Relief) -> Result<Self, ValueError> {
        let format = Format::of(path)?;
        if path
            .file_name()
            .and_then(|name| name.to_str())
            .is_none_or(|name| name.contains(char::is_control))
        {
            return Err(ValueError::new(
                "file name",
                file_name(path),
                "use printable characters only",
            ));
        }
        if level > FINEST_LEVEL {
            let remedy = format!(
                "its {} cells are more than an export's limit of {}; use level {FINEST_LEVEL} or lower, or `hexorb cell` for one cell",
                grouped(level.cell_count() as i64),
                grouped(FINEST_LEVEL.cell_count() as i64),
            );
            return Err(ValueError::new("level", level, remedy));
        }
        Ok(Self { path: path.to_owned(), format, level, relief })
    }

    pub fn run(&self, world: &World, progress: &Progress) -> Result<(), ExportError> {
        match self.format {
            Format::Obj => obj::write(&self.path, world, self.level, self.relief, progress),
            Format::Csv => csv::write(&self.path, world, self.level, progress),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Settings;

    #[test]
    fn a_cancel_in_mid_export_leaves_the_old_file_and_no_litter() {
        let world = World::new(&Settings::default());
        for format in Format::ALL {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("planet").with_extension(format.extension());
            std::fs::write(&path, "old").unwrap();
            let export = Export::new(&path, FINEST_LEVEL, Relief::default()).unwrap();
            let progress = Progress::default();
            let result = std::thread::scope(|scope| {
                let work = scope.spawn(|| export.run(&world, &progress));
                while progress.fraction() == 0.0 && !work.is_finished() {
                    std::thread::yield_now();
                }
                progress.cancel();
                work.join().unwrap()
            });
            assert!(matches!(result, Err(ExportError::Cancelled)));
            assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
            assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
        }
    }
}
