//! A copy of unsaved work, which outlives a crash.
//!
//! Each window keeps its copy beside a lock file that it holds, and that names the document's own file.
//! A copy whose lock is free was left by a window that is gone.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::document::{Document, modified, write};
use super::job::Job;
use crate::io::atomic_file::WriteError;

/// How long work must rest before it is copied.
const REST: Duration = Duration::from_millis(800);

/// A copy's file, and the lock on it.
pub(super) struct Claim {
    pub copy: PathBuf,
    lock: File,
}

impl Claim {
    fn take(copy: PathBuf) -> Option<Self> {
        let lock = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(copy.with_extension("lock"))
            .ok()?;
        lock.try_lock().ok().map(|()| Self { copy, lock })
    }

    /// The file that the work belongs to, unless that has been saved since: then it must not be replaced.
    pub fn origin(&self) -> Option<PathBuf> {
        let (mut text, mut lock) = (String::new(), &self.lock);
        lock.rewind().and_then(|()| lock.take(4096).read_to_string(&mut text)).ok()?;
        Some(PathBuf::from(text)).filter(|origin| {
            !origin.as_os_str().is_empty() && modified(origin) <= modified(&self.copy)
        })
    }

    /// What cannot be removed is only offered again.
    pub fn discard(self) {
        let Self { copy, lock } = self;
        let _ = std::fs::remove_file(&copy);
        drop(lock);
        let _ = std::fs::remove_file(copy.with_extension("lock"));
    }
}

pub(super) struct Recovery<D: Document> {
    folder: Option<PathBuf>,
    claim: Option<Claim>,
    /// Work that is not copied yet, its file, and since when it has rested.
    waiting: Option<(D, Option<PathBuf>, Instant)>,
    revision: Option<u64>,
    job: Option<Job<Result<(), WriteError>>>,
}

impl<D: Document> Recovery<D> {
    pub fn new(home: Option<&Path>) -> Self {
        Self {
            folder: home.map(|home| home.join("recovery")),
            claim: None,
            waiting: None,
            revision: None,
            job: None,
        }
    }

    /// A copy that a crash left behind.
    pub fn orphan(&self) -> Option<Claim> {
        let files =
            std::fs::read_dir(self.folder.as_ref()?).ok()?.flatten().map(|entry| entry.path());
        let mut copies = files.filter(|path| {
            crate::io::paths::has_extension(path, D::EXTENSION)
                && crate::io::paths::file_name(path).starts_with(D::NOUN)
        });
        copies.find_map(Claim::take)
    }

    /// Goes on with an orphan's files, so that the work is never without a copy.
    pub fn adopt(&mut self, orphan: Claim) {
        self.clear();
        self.claim = Some(orphan);
    }

    /// The copy's path, once the lock is held and names the document's file.
    fn claimed(&mut self, origin: Option<&Path>) -> Option<PathBuf> {
        if self.claim.is_none() {
            let folder =
                self.folder.as_ref().filter(|folder| std::fs::create_dir_all(folder).is_ok())?;
            let names = (1..1000).map(|k| folder.join(format!("{}-{k}.{}", D::NOUN, D::EXTENSION)));
            self.claim = names.filter(|copy| !copy.exists()).find_map(Claim::take);
        }
        let Claim { copy, lock } = self.claim.as_mut()?;
        let origin = origin.and_then(|path| std::path::absolute(path).ok()).unwrap_or_default();
        // Without its name the work is still recovered, as a new document.
        let _ = lock
            .set_len(0)
            .and_then(|()| lock.rewind())
            .and_then(|()| lock.write_all(origin.to_string_lossy().as_bytes()));
        Some(copy.clone())
    }

    /// Follows the document, which is `None` while it has nothing unsaved. Returns a failure, once.
    pub fn follow(
        &mut self,
        ctx: &egui::Context,
        unsaved: Option<(&D, u64)>,
        origin: Option<&Path>,
    ) -> Option<String> {
        if let Some(Err(error)) = Job::take_outcome(&mut self.job) {
            self.folder = None;
            return Some(format!("unsaved work cannot be kept safe from a crash: {error}"));
        }
        let Some((document, revision)) = unsaved else {
            // A copy that is being written is removed once it is there, so that the window does not wait for it.
            if self.job.is_none() {
                self.clear();
            }
            return None;
        };
        self.folder.as_ref()?;
        if self.revision.replace(revision) != Some(revision) {
            self.waiting = Some((document.clone(), origin.map(Path::to_owned), Instant::now()));
        }
        let left = REST.saturating_sub(self.waiting.as_ref()?.2.elapsed());
        if !left.is_zero() {
            ctx.request_repaint_after(left);
        } else if self.job.is_none() {
            let (copy, document) = (self.claimed(origin), document.clone());
            (self.waiting, self.job) =
                (None, copy.map(|copy| Job::start(ctx, move |_| write(&document, &copy))));
            let unusable = self.folder.take_if(|_| self.job.is_none())?;
            return Some(format!(
                "unsaved work cannot be kept safe from a crash: {} takes no files",
                unusable.display()
            ));
        }
        None
    }

    /// The work is saved or given up.
    pub fn clear(&mut self) {
        self.job.take().into_iter().for_each(Job::stop);
        self.claim.take().into_iter().for_each(Claim::discard);
        (self.waiting, self.revision) = (None, None);
    }
}

/// After a panic, or a window that failed, the very latest work is kept.
impl<D: Document> Drop for Recovery<D> {
    fn drop(&mut self) {
        self.job.take().into_iter().for_each(Job::stop);
        if let Some((document, origin, _)) = self.waiting.take() {
            // There is nobody left to tell of a failure.
            let _ = self.claimed(origin.as_deref()).map(|copy| write(&document, &copy));
        }
    }
}
