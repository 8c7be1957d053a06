//! Remembers which graphics back ends crashed the program while it was starting.
//!
//! During its start, each process holds a lock on a marker file that names the back end in use. A marker that nobody
//! holds was left by a process that died. That process may only have been killed, so the back end is avoided for a
//! limited number of starts, and is forgiven as soon as it works.
//!
//! Failures to read or write are only logged: without a record, the back ends keep their usual order.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use wgpu::Backend;

use crate::io::atomic_file::AtomicFile;
use crate::io::paths::file_name;

const MARKER_PREFIX: &str = "graphics-starting-";
const PENALTIES_FILE: &str = "graphics-crashes.json";
/// How many starts avoid a back end after its first crash, its second in a row, and any later one.
const STARTS_AVOIDED: [u8; 3] = [1, 8, 64];
const MAX_FILE_BYTES: u64 = 1 << 12;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Penalty {
    crashes_in_a_row: u8,
    starts_to_avoid: u8,
}

/// The penalties of the back ends that have crashed, by their names in `WGPU_BACKEND`.
type Penalties = BTreeMap<String, Penalty>;

fn read_text(file: &File) -> String {
    std::io::read_to_string(file.take(MAX_FILE_BYTES)).unwrap_or_default()
}

/// Reads the penalties in `folder`, applies `change`, and writes them if they differ. No penalties leave no file.
fn change_penalties(folder: &Path, change: impl FnOnce(&mut Penalties)) {
    let path = folder.join(PENALTIES_FILE);
    let text = File::open(&path).map(|file| read_text(&file)).unwrap_or_default();
    let before: Penalties = serde_json::from_str(&text).unwrap_or_default();
    let mut after = before.clone();
    change(&mut after);
    let write = || -> Result<(), Box<dyn std::error::Error>> {
        if after.is_empty() {
            return Ok(std::fs::remove_file(&path)?);
        }
        let mut file = AtomicFile::create(&path)?;
        file.write(&serde_json::to_vec(&after)?)?;
        Ok(file.commit()?)
    };
    if after != before
        && let Err(error) = write()
    {
        log::warn!("cannot update {}: {error}", path.display());
    }
}

/// Removes the markers of dead processes, and returns the back ends that they name.
fn take_orphaned_markers(folder: &Path) -> Vec<Backend> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let take = |path: PathBuf| {
        let file = File::options().read(true).write(true).open(&path).ok()?;
        file.try_lock().ok()?;
        // A marker is empty before its process has tried a back end, and after that process has finished starting.
        let name = read_text(&file);
        file.set_len(0).ok()?;
        let _ = std::fs::remove_file(path);
        Backend::ALL.into_iter().find(|backend| backend.to_str() == name)
    };
    paths.filter(|path| file_name(path).starts_with(MARKER_PREFIX)).filter_map(take).collect()
}

/// Counts one start, and returns the back ends that it should avoid.
pub(super) fn backends_to_avoid(folder: &Path) -> Vec<Backend> {
    let (crashed, mut avoided) = (take_orphaned_markers(folder), Vec::new());
    change_penalties(folder, |penalties| {
        for backend in Backend::ALL {
            // Processes that were killed together count as one crash.
            if crashed.contains(&backend) {
                let penalty = penalties.entry(backend.to_string()).or_default();
                let step = usize::from(penalty.crashes_in_a_row).min(STARTS_AVOIDED.len() - 1);
                penalty.starts_to_avoid = STARTS_AVOIDED[step];
                penalty.crashes_in_a_row = penalty.crashes_in_a_row.saturating_add(1);
            }
            if let Some(penalty) = penalties.get_mut(backend.to_str())
                && penalty.starts_to_avoid > 0
            {
                penalty.starts_to_avoid -= 1;
                avoided.push(backend);
            }
        }
    });
    avoided
}

/// The marker of a start that is under way. Dropping it records no crash, except during a panic.
pub(super) struct StartMarker {
    file: File,
    path: PathBuf,
    folder: PathBuf,
    /// Whether the folder was made for this marker, and so goes with it if nothing else is in it.
    made_folder: bool,
}

impl StartMarker {
    pub fn create(folder: &Path) -> Option<Self> {
        let made_folder = !folder.exists();
        let create = || -> std::io::Result<Self> {
            std::fs::create_dir_all(folder)?;
            let marker = tempfile::Builder::new().prefix(MARKER_PREFIX).tempfile_in(folder)?;
            marker.as_file().lock()?;
            let (file, path) = marker.keep()?;
            Ok(Self { file, path, folder: folder.to_owned(), made_folder })
        };
        let warn = |error: &_| log::warn!("cannot mark the start in {}: {error}", folder.display());
        create().inspect_err(warn).ok()
    }

    /// Names the back end that a crash from now on counts against.
    pub fn blame(&self, backend: Backend) {
        let mut file = &self.file;
        let written = file
            .set_len(0)
            .and_then(|()| file.rewind())
            .and_then(|()| file.write_all(backend.to_str().as_bytes()));
        if let Err(error) = written {
            log::warn!("cannot write {}: {error}", self.path.display());
        }
    }

    /// Forgets the earlier crashes of a back end that has now worked.
    pub fn forgive(&self, backend: Backend) {
        change_penalties(&self.folder, |penalties| {
            penalties.remove(backend.to_str());
        });
    }

    /// Removes the marker, so that the end of this process does not count as a crash.
    pub fn remove(&self) {
        // Another process may have the file open already, and must find it empty once the lock is free.
        let _ = self.file.set_len(0);
        let _ = std::fs::remove_file(&self.path);
        if self.made_folder {
            let _ = std::fs::remove_dir(&self.folder);
        }
    }
}

impl Drop for StartMarker {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.remove();
        }
    }
}

#[cfg(test)]
mod tests {
    use Backend::{Gl, Vulkan};

    use super::*;

    /// Leaves what a process leaves when it dies in a back end.
    fn crash(folder: &Path, backend: Backend) {
        let marker = tempfile::Builder::new().prefix(MARKER_PREFIX).tempfile_in(folder).unwrap();
        std::fs::write(marker.keep().unwrap().1, backend.to_str()).unwrap();
    }

    /// Starts until Vulkan is no longer avoided, and returns how many starts avoided it.
    fn starts_without_vulkan(folder: &Path) -> usize {
        (0..1000).take_while(|_| backends_to_avoid(folder) == [Vulkan]).count()
    }

    #[test]
    fn each_crash_in_a_row_is_avoided_for_longer_but_never_for_ever() {
        let home = tempfile::tempdir().unwrap();
        for starts in [1, 8, 64, 64] {
            crash(home.path(), Vulkan);
            assert_eq!(starts_without_vulkan(home.path()), starts);
        }
        StartMarker::create(home.path()).unwrap().forgive(Vulkan);
        assert_eq!(std::fs::read_dir(home.path()).unwrap().count(), 0);
        crash(home.path(), Vulkan);
        assert_eq!(starts_without_vulkan(home.path()), 1);
    }

    #[test]
    fn processes_that_die_together_count_as_one_crash() {
        let home = tempfile::tempdir().unwrap();
        (0..5).for_each(|_| crash(home.path(), Vulkan));
        assert_eq!(starts_without_vulkan(home.path()), 1);
    }

    #[test]
    fn a_start_that_is_under_way_is_no_crash() {
        let home = tempfile::tempdir().unwrap();
        let other_process = StartMarker::create(home.path()).unwrap();
        other_process.blame(Vulkan);
        assert_eq!(backends_to_avoid(home.path()), []);
        assert!(other_process.path.exists());
        drop(other_process);
        assert_eq!(backends_to_avoid(home.path()), []);
    }

    #[test]
    fn a_damaged_record_is_ignored_and_then_replaced() {
        let home = tempfile::tempdir().unwrap();
        std::fs::write(home.path().join(PENALTIES_FILE), "{\"vulkan\": [").unwrap();
        assert_eq!(backends_to_avoid(home.path()), []);
        crash(home.path(), Gl);
        assert_eq!(backends_to_avoid(home.path()), [Gl]);
    }
}
