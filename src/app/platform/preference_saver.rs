//! Saves the preferences shortly after the last change, and when the window closes.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::app::documents::preferences::Preferences;
use crate::app::shell::Shell;

/// How long after the last change the preferences are saved.
const DELAY: Duration = Duration::from_secs(1);

pub(super) struct PreferenceSaver {
    folder: Option<PathBuf>,
    written: Option<Preferences>,
    due: Option<Instant>,
}

impl PreferenceSaver {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, written: None, due: None }
    }

    pub fn note_change(&mut self) {
        self.due = Some(Instant::now() + DELAY);
    }

    /// Saves if the delay has passed. Returns when the next save is due.
    pub fn save_if_due(&mut self, shell: &mut Shell) -> Option<Instant> {
        if self.due.take_if(|due| *due <= Instant::now()).is_some() {
            self.save(shell);
        }
        self.due
    }

    /// Saves the preferences if they have changed. After one failure, which is reported, it stops trying.
    pub fn save(&mut self, shell: &mut Shell) {
        let preferences = shell.preferences();
        if let Some(folder) = &self.folder
            && self.written.as_ref() != Some(&preferences)
            && let Err(error) = preferences.save(folder)
        {
            shell.notice.warn(format!("this view will not be remembered: {error}"));
            self.folder = None;
        }
        self.written = Some(preferences);
    }
}
