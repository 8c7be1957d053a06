//! The files that were opened or saved last, in any tab.

use std::path::{Path, PathBuf};

const MAX_FILES: usize = 8;

/// Absolute paths, the latest first.
#[derive(Default)]
pub(crate) struct RecentFiles(Vec<PathBuf>);

impl RecentFiles {
    pub fn new(mut paths: Vec<PathBuf>) -> Self {
        paths.truncate(MAX_FILES);
        Self(paths)
    }

    pub fn paths(&self) -> &[PathBuf] {
        &self.0
    }

    pub fn add(&mut self, path: &Path) {
        // Preferences are JSON, which holds only Unicode.
        if let Ok(path) = std::path::absolute(path)
            && path.to_str().is_some()
        {
            self.remove(&path);
            self.0.insert(0, path);
            self.0.truncate(MAX_FILES);
        }
    }

    pub fn remove(&mut self, path: &Path) {
        self.0.retain(|other| other != path);
    }
}
