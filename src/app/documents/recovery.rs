//! A copy of unsaved work, which outlives a crash.
//!
//! Each window keeps its copy beside a lock file that it holds. The lock file records the document's own
//! file, and how that was when it was opened. A copy whose lock is free was left by a window that is gone.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::document::{Document, SourceFile, write};
use crate::app::tasks::Task;
use crate::io::atomic_file::WriteError;
use crate::io::paths::{file_name, has_extension};

/// How long after the last edit the work is copied.
const DEBOUNCE: Duration = Duration::from_millis(800);
const LARGEST_LOCK_BYTES: u64 = 1 << 16;

/// A copy's file, and the lock on it.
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

    /// The file that the work belongs to.
    pub fn source(&self) -> Option<SourceFile> {
        let mut lock = &self.lock;
        lock.rewind().ok()?;
        let text = std::io::read_to_string(lock.take(LARGEST_LOCK_BYTES)).ok()?;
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

    /// What cannot be removed is only offered again.
    pub fn discard(self) {
        let Self { path, lock } = self;
        let _ = std::fs::remove_file(&path);
        drop(lock);
        let _ = std::fs::remove_file(path.with_extension("lock"));
    }
}

/// Work that is not copied yet.
struct Pending<D> {
    document: D,
    source: Option<SourceFile>,
    edited_at: Instant,
}

pub(super) struct Recovery<D: Document> {
    folder: Option<PathBuf>,
    file: Option<RecoveryFile>,
    pending: Option<Pending<D>>,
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

    /// A copy that a crash left behind.
    pub fn orphan(&self) -> Option<RecoveryFile> {
        let files =
            std::fs::read_dir(self.folder.as_ref()?).ok()?.flatten().map(|entry| entry.path());
        files
            .filter(|path| {
                has_extension(path, D::EXTENSION) && file_name(path).starts_with(D::NOUN)
            })
            .find_map(RecoveryFile::try_lock)
    }

    /// Goes on with an orphan's files, so that the work is never without a copy.
    pub fn adopt(&mut self, orphan: RecoveryFile) {
        self.clear();
        self.file = Some(orphan);
    }

    /// The copy's path, once the lock is held and records the document's file.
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

    /// Call it each frame with the document and its revision, or `None` while nothing is unsaved.
    /// Returns a failure, once.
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
            self.pending = Some(Pending {
                document: document.clone(),
                source: None,
                edited_at: Instant::now(),
            });
        }
        let pending = self.pending.as_mut()?;
        pending.source = source;
        let time_left = DEBOUNCE.saturating_sub(pending.edited_at.elapsed());
        if !time_left.is_zero() {
            ctx.request_repaint_after(time_left);
        } else if !self.task.is_running() {
            let Pending { document, source, .. } = self.pending.take()?;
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

    /// The work is saved or given up.
    pub fn clear(&mut self) {
        self.task.stop();
        if let Some(file) = self.file.take() {
            file.discard();
        }
        self.pending = None;
        self.revision = None;
    }
}

/// After a panic, or a window that failed, the very latest work is kept.
impl<D: Document> Drop for Recovery<D> {
    fn drop(&mut self) {
        self.task.stop();
        if let Some(Pending { document, source, .. }) = self.pending.take()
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
