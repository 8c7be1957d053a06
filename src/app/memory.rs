//! Writing the window's preferences once it has come to rest, and when it closes.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::shell::Shell;
use crate::app::preferences::Preferences;

const REST: Duration = Duration::from_secs(1);

pub(super) struct PreferenceSaver {
    folder: Option<PathBuf>,
    written: Preferences,
    due: Option<Instant>,
}

impl PreferenceSaver {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, written: Preferences::default(), due: None }
    }

    pub fn note_change(&mut self) {
        self.due = Some(Instant::now() + REST);
    }

    /// Returns when to ask again.
    pub fn save_if_due(&mut self, shell: &mut Shell) -> Option<Instant> {
        if self.due.take_if(|due| *due <= Instant::now()).is_some() {
            self.save(shell);
        }
        self.due
    }

    /// After one failure, which is reported, it tries no more.
    pub fn save(&mut self, shell: &mut Shell) {
        let now = shell.preferences();
        if let Some(Err(error)) =
            self.folder.as_ref().filter(|_| now != self.written).map(|folder| now.save(folder))
        {
            shell.notice.warn(format!("this view will not be remembered: {error}"));
            self.folder = None;
        }
        self.written = now;
    }
}
