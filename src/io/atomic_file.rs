//! Atomic file replacement: write to a temporary file, sync it, and rename it over the destination.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::Duration;

use tempfile::NamedTempFile;

use super::temporary_file;

/// Each time this much has been written, a background thread syncs the file while writing continues.
const FLUSH_BYTES: usize = 4 << 20;
/// The waits between attempts to replace a file that is in use. Virus scanners and previews soon release it.
const RETRY_WAITS_MS: [u64; 5] = [20, 60, 150, 300, 600];

#[derive(Debug, thiserror::Error)]
#[error("cannot write {path:?}: {}", reason(.source))]
pub(crate) struct WriteError {
    path: PathBuf,
    pub source: io::Error,
}

fn reason(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => {
            "its folder does not exist or takes no files; choose another".to_owned()
        }
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
            "it or its folder is read-only; choose another".to_owned()
        }
        io::ErrorKind::NotADirectory => "part of that path is not a folder".to_owned(),
        io::ErrorKind::StorageFull => "the disk is full".to_owned(),
        io::ErrorKind::ResourceBusy => {
            "another program has it open; close it there, or choose another name".to_owned()
        }
        _ => error.to_string(),
    }
}

/// Waits until a file's contents are on its disk, as far as its file system can say.
fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_data();
    // On macOS `sync_data` asks for a full sync, which network shares refuse. They may accept a plain `fsync`.
    #[cfg(target_os = "macos")]
    let synced = match synced {
        Err(error) if is_unsupported(&error) => rustix::fs::fsync(file).map_err(io::Error::from),
        synced => synced,
    };
    synced.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

fn is_unsupported(error: &io::Error) -> bool {
    /// `ENOTTY` and `ENOTSUP`, which have no kind of their own.
    const ON_A_MAC: [Option<i32>; 2] = [Some(25), Some(45)];
    matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
        || (cfg!(target_os = "macos") && ON_A_MAC.contains(&error.raw_os_error()))
}

/// Whether a rename failed because another program has one of the files open. On Windows that includes "access
/// denied", since neither the old file nor its folder was read-only when the temporary file was made.
fn is_in_use(error: &io::Error) -> bool {
    /// `ERROR_ACCESS_DENIED`, `ERROR_SHARING_VIOLATION` and `ERROR_LOCK_VIOLATION`.
    const ON_WINDOWS: [Option<i32>; 3] = [Some(5), Some(32), Some(33)];
    error.kind() == io::ErrorKind::ResourceBusy
        || (cfg!(windows) && ON_WINDOWS.contains(&error.raw_os_error()))
}

fn retry_while_in_use<T>(mut rename: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let mut waits_ms = RETRY_WAITS_MS.into_iter();
    loop {
        match (rename(), waits_ms.next()) {
            (Err(error), Some(wait_ms)) if is_in_use(&error) => {
                std::thread::sleep(Duration::from_millis(wait_ms));
            }
            (Err(error), None) if is_in_use(&error) => {
                return Err(io::ErrorKind::ResourceBusy.into());
            }
            (outcome, _) => return outcome,
        }
    }
}

/// A temporary file that replaces its destination on commit. Dropping it instead leaves any old file untouched.
pub(crate) struct AtomicFile {
    /// The path as the user gave it, for error messages.
    path: PathBuf,
    /// `path` with symbolic links followed, so that a link stays a link.
    destination: PathBuf,
    file: NamedTempFile,
    unflushed_bytes: usize,
    flush: Option<JoinHandle<io::Result<()>>>,
}

impl AtomicFile {
    /// Starts a file that will replace `path`. It first removes temporary files that killed saves left there.
    pub fn create(path: &Path) -> Result<Self, WriteError> {
        // A link to a file that is not there yet has no canonical form.
        let linked = || path.read_link().map(|target| path.with_file_name("").join(target));
        let destination = path.canonicalize().or_else(|_| linked()).unwrap_or_else(|_| path.into());
        let path = path.to_owned();
        match Self::temporary_for(&destination) {
            Ok(file) => Ok(Self { path, destination, file, unflushed_bytes: 0, flush: None }),
            Err(source) => Err(WriteError { path, source }),
        }
    }

    fn temporary_for(destination: &Path) -> io::Result<NamedTempFile> {
        let old = destination.metadata().ok();
        match &old {
            Some(old) if !old.is_file() => {
                return Err(io::Error::other("it is a folder or a device, not a file"));
            }
            Some(old) if old.permissions().readonly() => {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            _ => {}
        }
        temporary_file::remove_abandoned_beside(destination);
        let file = temporary_file::create_beside(destination)?;
        if let Some(old) = old {
            // Some file systems keep no permissions, and the contents matter more.
            let _ = file.as_file().set_permissions(old.permissions());
        }
        Ok(file)
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), WriteError> {
        self.write_and_flush(bytes).map_err(|source| self.error(source))
    }

    fn write_and_flush(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.as_file_mut().write_all(bytes)?;
        self.unflushed_bytes += bytes.len();
        if self.unflushed_bytes >= FLUSH_BYTES
            && self.flush.as_ref().is_none_or(JoinHandle::is_finished)
        {
            self.await_flush()?;
            let file = self.file.as_file().try_clone()?;
            self.flush = Some(std::thread::Builder::new().spawn(move || sync(&file))?);
            self.unflushed_bytes = 0;
        }
        Ok(())
    }

    /// Waits for the background sync. The system reports a failed write only once, so its result must be kept.
    fn await_flush(&mut self) -> io::Result<()> {
        let joined = self.flush.take().map_or(Ok(Ok(())), JoinHandle::join);
        joined.unwrap_or_else(|_| Err(io::Error::other("it could not be flushed")))
    }

    /// Adds this file's path to an I/O error.
    pub fn error(&self, source: io::Error) -> WriteError {
        WriteError { path: self.path.clone(), source }
    }

    /// Waits until the contents are on the disk. A full disk may show only now.
    pub fn sync(&mut self) -> Result<(), WriteError> {
        let synced = self.await_flush().and_then(|()| sync(self.file.as_file()));
        synced.map_err(|source| self.error(source))
    }

    /// Renames the temporary file to its destination.
    pub fn commit(self) -> Result<(), WriteError> {
        Self::commit_together(vec![self])
    }

    /// Renames files that belong together, in order. If one rename fails, those before it are undone.
    pub fn commit_together(mut files: Vec<Self>) -> Result<(), WriteError> {
        files.iter_mut().try_for_each(Self::sync)?;
        let Some(last) = files.pop() else { return Ok(()) };
        let mut replacements: Vec<Replacement> = Vec::new();
        let renamed = files.into_iter().try_for_each(|file| {
            let replacement = Replacement::begin(&file.destination);
            replacements.push(replacement.map_err(|source| file.error(source))?);
            file.rename()
        });
        renamed
            .and_then(|()| last.rename())
            .inspect_err(|_| replacements.into_iter().for_each(Replacement::undo))
    }

    fn rename(self) -> Result<(), WriteError> {
        // The file stays open, and so locked, for as long as it has its temporary name.
        let Self { path, destination, mut file, .. } = self;
        retry_while_in_use(|| std::fs::rename(file.path(), &destination))
            .map_err(|source| WriteError { path, source })?;
        file.disable_cleanup(true);
        Ok(())
    }
}

/// What a destination held before it was replaced. Dropping this makes the replacement final.
struct Replacement {
    destination: PathBuf,
    old: Option<NamedTempFile<Option<File>>>,
}

impl Replacement {
    /// Moves any file at the destination out of the way.
    fn begin(destination: &Path) -> io::Result<Self> {
        let move_aside = || retry_while_in_use(|| temporary_file::move_aside(destination));
        let old = destination.is_file().then(move_aside).transpose()?;
        Ok(Self { destination: destination.to_owned(), old })
    }

    /// Restores the old file, or removes the new one if there was none. Errors are ignored: the save has failed.
    fn undo(self) {
        let _ = match self.old {
            Some(mut old) => {
                old.disable_cleanup(true);
                retry_while_in_use(|| std::fs::rename(old.path(), &self.destination))
            }
            None => std::fs::remove_file(&self.destination),
        };
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_and_flush(bytes).map(|()| bytes.len())
    }

    /// Does nothing, since nothing is buffered. [`commit`](Self::commit) syncs the file to the disk.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_in_use_is_retried_and_then_reported_as_in_use() {
        let after_failures = |count: usize, kind: io::ErrorKind| {
            let mut failures = std::iter::repeat_n(kind, count);
            retry_while_in_use(|| failures.next().map_or(Ok(()), |kind| Err(kind.into())))
        };
        assert!(after_failures(2, io::ErrorKind::ResourceBusy).is_ok());
        let held = after_failures(99, io::ErrorKind::ResourceBusy).unwrap_err();
        assert!(reason(&held).starts_with("another program has it open"));
        let full = after_failures(1, io::ErrorKind::StorageFull).unwrap_err();
        assert_eq!(reason(&full), "the disk is full");
    }

    fn names_in(folder: &Path) -> Vec<String> {
        let name = |entry: io::Result<std::fs::DirEntry>| entry.unwrap().file_name().into_string();
        let mut names: Vec<String> =
            std::fs::read_dir(folder).unwrap().map(|entry| name(entry).unwrap()).collect();
        names.sort();
        names
    }

    #[test]
    fn a_set_of_files_is_replaced_whole_or_not_at_all() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["a.mtl", "a.png", "a.obj"].map(|name| folder.path().join(name));
        let new_files = || -> Vec<AtomicFile> {
            let mut files = paths.each_ref().map(|path| AtomicFile::create(path).unwrap());
            files.iter_mut().for_each(|file| file.write(b"new").unwrap());
            files.into()
        };
        std::fs::write(&paths[0], "old").unwrap();
        // A folder that appears at a destination makes that rename fail.
        for blocked in &paths[1..] {
            let files = new_files();
            std::fs::create_dir(blocked).unwrap();
            assert_eq!(&AtomicFile::commit_together(files).unwrap_err().path, blocked);
            std::fs::remove_dir(blocked).unwrap();
            assert_eq!(names_in(folder.path()), ["a.mtl"]);
            assert_eq!(std::fs::read(&paths[0]).unwrap(), b"old");
        }
        AtomicFile::commit_together(new_files()).unwrap();
        assert_eq!(names_in(folder.path()), ["a.mtl", "a.obj", "a.png"]);
        assert!(paths.iter().all(|path| std::fs::read(path).unwrap() == b"new"));
    }

    #[test]
    fn saves_that_share_a_folder_leave_each_other_alone() {
        let folder = tempfile::tempdir().unwrap();
        std::thread::scope(|threads| {
            for name in ["a", "b", "c", "d"] {
                let path = folder.path().join(name);
                threads.spawn(move || {
                    (0..100).for_each(|_| AtomicFile::create(&path).unwrap().commit().unwrap())
                });
            }
        });
        assert_eq!(names_in(folder.path()), ["a", "b", "c", "d"]);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_to_a_file_that_is_not_there_yet_stays_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link.csv");
        std::os::unix::fs::symlink("real.csv", &link).unwrap();
        AtomicFile::create(&link).unwrap().commit().unwrap();
        assert!(link.is_symlink() && folder.path().join("real.csv").is_file());
    }

    #[cfg(windows)]
    #[test]
    fn a_file_that_another_program_holds_stays_whole() {
        use std::os::windows::fs::OpenOptionsExt;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("map.csv");
        std::fs::write(&path, "old").unwrap();
        let file = AtomicFile::create(&path).unwrap();
        let holder = File::options().read(true).share_mode(0).open(&path).unwrap();
        assert!(file.commit().unwrap_err().to_string().contains("another program has it open"));
        drop(holder);
        assert_eq!(std::fs::read(&path).unwrap(), b"old");
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_save_succeeds_on_a_file_system_that_cannot_sync() {
        let device = File::options().write(true).open("/dev/null").unwrap();
        assert!(device.sync_data().is_err() && sync(&device).is_ok());
    }
}
