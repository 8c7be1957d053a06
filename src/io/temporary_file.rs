//! The hidden temporary files of a save, and the removal of those that a killed process left behind.
//!
//! A save holds an exclusive lock on each of its hidden files. The system releases the lock however the process
//! ends, so a hidden file that can be locked is abandoned. On a file system without locks nothing is removed.

use std::ffi::OsStr;
use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;

use tempfile::NamedTempFile;

use super::paths::folder_of;

/// A hidden file's name is this prefix, [`RANDOM_CHARACTERS`] letters and digits, and [`SUFFIX`].
const PREFIX: &str = ".hexorb-partial-";
const RANDOM_CHARACTERS: usize = 12;
const SUFFIX: &str = ".tmp";

fn make_beside<F>(
    path: &Path,
    make: impl FnMut(&Path) -> io::Result<F>,
) -> io::Result<NamedTempFile<F>> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(PREFIX).rand_bytes(RANDOM_CHARACTERS).suffix(SUFFIX);
    builder.make_in(folder_of(path), make)
}

fn is_temporary_name(name: &OsStr) -> bool {
    let random = name.to_str().and_then(|name| name.strip_prefix(PREFIX)?.strip_suffix(SUFFIX));
    random.is_some_and(|random| {
        random.len() == RANDOM_CHARACTERS && random.bytes().all(|byte| byte.is_ascii_alphanumeric())
    })
}

/// Creates an empty, locked, hidden file in the folder of `destination`. Dropping it removes it.
pub(super) fn create_beside(destination: &Path) -> io::Result<NamedTempFile> {
    make_beside(destination, |path| {
        // `File::create_new` gives the usual permissions, and not a temporary file's private ones.
        let file = File::create_new(path)?;
        // Until it is locked, another save may take it for abandoned. This error makes `tempfile` try a new name.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) || !path.exists() {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        Ok(file)
    })
}

/// Renames a file to a hidden name, from which it can be put back. Dropping the result removes the file.
pub(super) fn move_aside(path: &Path) -> io::Result<NamedTempFile<Option<File>>> {
    make_beside(path, |hidden| {
        let lock = File::open(path).ok().filter(|file| file.try_lock().is_ok());
        std::fs::rename(path, hidden).map(|()| lock)
    })
}

/// Removes the hidden files in the folder of `destination` that no running save holds. Errors are ignored.
pub(super) fn remove_abandoned_beside(destination: &Path) {
    for entry in std::fs::read_dir(folder_of(destination)).into_iter().flatten().flatten() {
        if is_temporary_name(&entry.file_name())
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock_shared().is_ok()
        {
            let _ = std::fs::remove_file(entry.path());
        }
    }
}
