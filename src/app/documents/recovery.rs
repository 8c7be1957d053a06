//! Crash recovery: a copy of unsaved work, written in the background.
//!
//! Each window holds a lock file beside its copy. The lock file records the path and stamp of the document's
//! real file. A copy whose lock is free is an orphan, left by a window that is gone.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::document::{Document, SourceFile, write};
use crate::app::tasks::Task;
use crate::io::atomic_file::WriteError;
use crate::io::paths::{file_name, has_extension};

/// How long after the last edit the recovery copy is written.
const DEBOUNCE: Duration = Duration::from_millis(800);
const MAX_LOCK_BYTES: u64 = 1 << 16;

/// A recovery copy's path, and the lock on it.
pub(super) struct RecoveryFile {
    pub path: PathBuf,
    lock: File,
}

impl RecoveryFile {
    fn try_lock(path: PathBuf) -> Option<Self> {
        let lock = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path.with_extension("lock"))
            .ok()?;
        lock.try_lock().ok().map(|()| Self { path, lock })
    }

    /// The document's real file, as the lock file records it.
    pub fn source(&self) -> Option<SourceFile> {
        let mut lock = &self.lock;
        lock.rewind().ok()?;
        let text = std::io::read_to_string(lock.take(MAX_LOCK_BYTES)).ok()?;
        if let Ok(source) = serde_json::from_str(&text) {
            return Some(source);
        }
        // Version 0.1.0 recorded only the path.
        let path = PathBuf::from(text);
        path.is_absolute().then_some(SourceFile { path, stamp: None })
    }

    fn set_source(&mut self, source: Option<&SourceFile>) -> std::io::Result<()> {
        self.lock.set_len(0)?;
        self.lock.rewind()?;
        let Some(source) = source else { return Ok(()) };
        let absolute = SourceFile { path: std::path::absolute(&source.path)?, ..*source };
        self.lock.write_all(&serde_json::to_vec(&absolute)?)
    }

    /// Deletes the copy and its lock. Errors are ignored: a copy that remains is only offered again.
    pub fn discard(self) {
        let Self { path, lock } = self;
        let _ = std::fs::remove_file(&path);
        drop(lock);
        let _ = std::fs::remove_file(path.with_extension("lock"));
    }
}

struct PendingCopy<D> {
    document: D,
    source: Option<SourceFile>,
    edited_at: Instant,
}

pub(super) struct Recovery<D: Document> {
    folder: Option<PathBuf>,
    file: Option<RecoveryFile>,
    pending: Option<PendingCopy<D>>,
    revision: Option<u64>,
    task: Task<Result<(), WriteError>>,
}

impl<D: Document> Recovery<D> {
    pub fn new(home: Option<&Path>) -> Self {
        Self {
            folder: home.map(|home| home.join("recovery")),
            file: None,
            pending: None,
            revision: None,
            task: Task::default(),
        }
    }

    /// Finds and locks a copy that a crash left behind.
    pub fn orphan(&self) -> Option<RecoveryFile> {
        let files =
            std::fs::read_dir(self.folder.as_ref()?).ok()?.flatten().map(|entry| entry.path());
        files
            .filter(|path| {
                has_extension(path, D::EXTENSION) && file_name(path).starts_with(D::NOUN)
            })
            .find_map(RecoveryFile::try_lock)
    }

    /// Takes over an orphan's files, so that the recovered work is never without a copy.
    pub fn adopt(&mut self, orphan: RecoveryFile) {
        self.clear();
        self.file = Some(orphan);
    }

    /// Locks a recovery file if none is held, records `source` in its lock, and returns the copy's path.
    fn prepare_file(&mut self, source: Option<&SourceFile>) -> Option<PathBuf> {
        if self.file.is_none() {
            let folder = self.folder.as_ref()?;
            std::fs::create_dir_all(folder).ok()?;
            let paths = (1..1000).map(|k| folder.join(format!("{}-{k}.{}", D::NOUN, D::EXTENSION)));
            self.file = paths.filter(|path| !path.exists()).find_map(RecoveryFile::try_lock);
        }
        let file = self.file.as_mut()?;
        // Without its source the work is still recovered, as a new document.
        let _ = file.set_source(source);
        Some(file.path.clone())
    }

    /// Call in each frame with the document and its revision, or `None` while nothing is unsaved. Returns an
    /// error message once, and then stops making copies.
    pub fn update(
        &mut self,
        ctx: &egui::Context,
        unsaved: Option<(&D, u64)>,
        source: Option<SourceFile>,
    ) -> Option<String> {
        if let Some(Err(error)) = self.task.take_outcome() {
            self.folder = None;
            return Some(format!("unsaved work cannot be kept safe from a crash: {error}"));
        }
        let Some((document, revision)) = unsaved else {
            // A copy that is being written is removed once it is there, so that the window does not wait for it.
            if !self.task.is_running() {
                self.clear();
            }
            return None;
        };
        self.folder.as_ref()?;
        if self.revision.replace(revision) != Some(revision) {
            let (document, edited_at) = (document.clone(), Instant::now());
            self.pending = Some(PendingCopy { document, source: None, edited_at });
        }
        let pending = self.pending.as_mut()?;
        pending.source = source;
        let time_left = DEBOUNCE.saturating_sub(pending.edited_at.elapsed());
        if !time_left.is_zero() {
            ctx.request_repaint_after(time_left);
        } else if !self.task.is_running() {
            let PendingCopy { document, source, .. } = self.pending.take()?;
            let Some(path) = self.prepare_file(source.as_ref()) else {
                return Some(format!(
                    "unsaved work cannot be kept safe from a crash: {} takes no files",
                    self.folder.take()?.display()
                ));
            };
            self.task = Task::start(ctx, move |_| write(&document, &path));
        }
        None
    }

    /// Deletes the recovery copy, once the work is saved or discarded.
    pub fn clear(&mut self) {
        self.task.stop();
        if let Some(file) = self.file.take() {
            file.discard();
        }
        self.pending = None;
        self.revision = None;
    }
}

/// Writes any pending copy, so that a panic or a failed window loses no edits.
impl<D: Document> Drop for Recovery<D> {
    fn drop(&mut self) {
        self.task.stop();
        if let Some(PendingCopy { document, source, .. }) = self.pending.take()
            && let Some(path) = self.prepare_file(source.as_ref())
        {
            // There is nobody left to tell of a failure.
            let _ = write(&document, &path);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_released_lock_file_gives_the_documents_own_file() {
        let folder = tempfile::tempdir().unwrap();
        let lock = include_bytes!("../../../tests/fixtures/recovery-2.lock");
        std::fs::write(folder.path().join("world-1.lock"), lock).unwrap();
        let copy = RecoveryFile::try_lock(folder.path().join("world-1.hexorb")).unwrap();
        let source = copy.source().unwrap();
        assert!(source.path == Path::new("campaign.hexorb") && source.stamp.is_some());
    }
}
