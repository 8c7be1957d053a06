//! What the window remembers from one run to the next.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::io::atomic_file::{AtomicFile, WriteError};

const VERSION: u32 = 1;
const FILE_NAME: &str = "settings.json";
const LARGEST_BYTES: u64 = 1 << 20;

/// A flag without its dashes, and its value if it takes one.
pub(crate) type Flag = (String, Option<String>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Preferences {
    /// The last world and view.
    pub flags: Vec<Flag>,
    /// Saved worlds, the latest first.
    #[serde(default)]
    pub recent: Vec<PathBuf>,
}

#[derive(Serialize, Deserialize)]
struct File {
    version: u32,
    #[serde(flatten)]
    preferences: Preferences,
}

/// Where hexorb keeps its own files: `HEXORB_HOME`, or else the system's place for settings.
pub(crate) fn folder() -> Option<PathBuf> {
    std::env::var_os("HEXORB_HOME")
        .filter(|path| !path.is_empty())
        .map(PathBuf::from)
        .or_else(|| Some(dirs::config_dir()?.join("hexorb")))
}

impl Preferences {
    /// A file that cannot be used is set aside, with a warning.
    pub fn load(folder: &Path) -> (Self, Option<String>) {
        let path = folder.join(FILE_NAME);
        let Ok(found) = path.metadata() else { return Default::default() };
        let bytes = (found.is_file() && found.len() <= LARGEST_BYTES)
            .then(|| std::fs::read(&path).ok())
            .flatten();
        match Self::parse(&bytes.unwrap_or_default()) {
            Some(preferences) => (preferences, None),
            None => (Self::default(), Some(Self::set_aside(folder))),
        }
    }

    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let file: File =
            serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))
                .ok()?;
        (file.version == VERSION).then_some(file.preferences)
    }

    /// Moves the file out of the way, and says so.
    pub fn set_aside(folder: &Path) -> String {
        let names = (1..).map(|k| folder.join(format!("settings-unread-{k}.json")));
        let aside = names.take(1000).find(|path| !path.exists()).unwrap_or_default();
        match std::fs::rename(folder.join(FILE_NAME), &aside) {
            Ok(()) => format!(
                "the settings were damaged or from a newer hexorb, and are set aside as {}",
                aside.display()
            ),
            Err(error) => format!(
                "the settings in {} cannot be read, nor set aside: {error}",
                folder.display()
            ),
        }
    }

    pub fn save(&self, folder: &Path) -> Result<(), WriteError> {
        // Creating the file reports a folder that could not be made.
        let _ = std::fs::create_dir_all(folder);
        let mut file = AtomicFile::create(&folder.join(FILE_NAME))?;
        let text = serde_json::to_vec_pretty(&File { version: VERSION, preferences: self.clone() });
        file.write(&text.map_err(|error| file.error(error.into()))?)?;
        file.commit()
    }
}

/// Flags as the arguments of a command.
pub(crate) fn arguments(flags: &[Flag]) -> impl Iterator<Item = String> {
    flags.iter().flat_map(|(name, value)| match value {
        Some(value) if value.starts_with('-') => vec![format!("--{name}={value}")],
        _ => [format!("--{name}")].into_iter().chain(value.clone()).collect(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_version_opens_and_a_damaged_file_is_set_aside() {
        let folder = tempfile::tempdir().unwrap();
        let first =
            Preferences::parse(include_bytes!("../../tests/fixtures/settings-1.json")).unwrap();
        assert_eq!(
            Vec::from_iter(arguments(&first.flags)),
            ["--seed", "mirkwood", "--at=-33.9,151.2", "--no-grid"]
        );
        first.save(folder.path()).unwrap();
        assert_eq!(Preferences::load(folder.path()), (first, None));

        std::fs::write(folder.path().join(FILE_NAME), "{\"vers").unwrap();
        let (fresh, warning) = Preferences::load(folder.path());
        assert!(fresh.flags.is_empty() && warning.unwrap().contains("set aside"));
        assert_eq!(
            std::fs::read(folder.path().join("settings-unread-1.json")).unwrap(),
            b"{\"vers"
        );
    }
}
