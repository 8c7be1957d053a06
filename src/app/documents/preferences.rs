//! What the window remembers from one run to the next.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::remembered_view::{Flag, RememberedView};
use crate::io::atomic_file::{AtomicFile, WriteError};

const VERSION: u32 = 2;
const FILE_NAME: &str = "settings.json";
const MAX_FILE_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Preferences {
    pub view: RememberedView,
    /// Recently opened or saved files, the latest first.
    #[serde(default)]
    pub recent: Vec<PathBuf>,
    #[serde(default, skip_serializing_if = "TriedControls::is_none")]
    pub tried: TriedControls,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub window: Option<WindowSize>,
}

/// Which of the things that the first hint suggests the user has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct TriedControls {
    pub turning: bool,
    pub zooming: bool,
    pub changing_level: bool,
}

impl TriedControls {
    pub const ALL: Self = Self { turning: true, zooming: true, changing_level: true };

    fn is_none(&self) -> bool {
        *self == Self::default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct WindowSize {
    /// The inner width and height when the window is not maximised.
    pub size_pt: [u32; 2],
    pub is_maximised: bool,
}

/// The start-up state read from a settings file of any version. A version 1 file holds the first two fields.
#[derive(Debug, Default, PartialEq, Deserialize)]
pub(crate) struct RestoredSettings {
    /// The last world and view as command-line flags, so that the user's flags can override them one by one.
    pub flags: Vec<Flag>,
    #[serde(default)]
    pub recent: Vec<PathBuf>,
    #[serde(skip)]
    pub tried: TriedControls,
    #[serde(skip)]
    pub window: Option<WindowSize>,
}

#[derive(Serialize)]
struct PreferencesFile<'a> {
    version: u32,
    #[serde(flatten)]
    preferences: &'a Preferences,
}

#[derive(Deserialize)]
struct VersionHeader {
    version: u32,
}

/// Where hexorb keeps its own files: `HEXORB_HOME`, or else the system's place for settings.
pub(crate) fn folder() -> Option<PathBuf> {
    std::env::var_os("HEXORB_HOME")
        .filter(|path| !path.is_empty())
        .map(PathBuf::from)
        .or_else(|| Some(dirs::config_dir()?.join("hexorb")))
}

impl RestoredSettings {
    /// Reads the settings file in `folder`. An unusable file is renamed, and gives the defaults and a warning.
    pub fn load(folder: &Path) -> (Self, Option<String>) {
        let path = folder.join(FILE_NAME);
        let Ok(found) = path.metadata() else { return Default::default() };
        let bytes = (found.is_file() && found.len() <= MAX_FILE_BYTES)
            .then(|| std::fs::read(&path).ok())
            .flatten();
        match Self::parse(&bytes.unwrap_or_default()) {
            Some(restored) => (restored, None),
            None => (Self::default(), Some(Self::set_aside(folder))),
        }
    }

    pub fn parse(bytes: &[u8]) -> Option<Self> {
        // Skip a byte order mark.
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        match serde_json::from_slice::<VersionHeader>(bytes).ok()?.version {
            1 => serde_json::from_slice(bytes).ok(),
            VERSION => {
                let Preferences { view, recent, tried, window } =
                    serde_json::from_slice(bytes).ok()?;
                Some(Self { flags: view.flags(), recent, tried, window })
            }
            _ => None,
        }
    }

    /// Renames an unusable settings file, and returns the warning to show.
    fn set_aside(folder: &Path) -> String {
        let names = (1..).map(|k| folder.join(format!("settings-unread-{k}.json")));
        let aside = names.take(1000).find(|path| !path.exists()).unwrap_or_default();
        match std::fs::rename(folder.join(FILE_NAME), &aside) {
            Ok(()) => format!(
                "the settings were unreadable, damaged or from a newer hexorb, and are set aside as {}",
                aside.display()
            ),
            Err(error) => format!(
                "the settings in {} cannot be read, nor set aside: {error}",
                folder.display()
            ),
        }
    }
}

impl Preferences {
    pub fn save(&self, folder: &Path) -> Result<(), WriteError> {
        // If the folder cannot be made, creating the file reports the error.
        let _ = std::fs::create_dir_all(folder);
        let mut file = AtomicFile::create(&folder.join(FILE_NAME))?;
        let text =
            serde_json::to_vec_pretty(&PreferencesFile { version: VERSION, preferences: self });
        file.write(&text.map_err(|error| file.error(error.into()))?)?;
        file.commit()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::documents::remembered_view::arguments;

    fn command(restored: &RestoredSettings) -> String {
        Vec::from_iter(arguments(&restored.flags)).join(" ")
    }

    #[test]
    fn the_first_version_keeps_its_meaning() {
        let first =
            RestoredSettings::parse(include_bytes!("../../../tests/fixtures/settings-1.json"))
                .unwrap();
        assert_eq!(command(&first), "--seed mirkwood --at=-33.9,151.2 --no-grid");
        assert_eq!(first.recent, [Path::new("campaign.hexorb")]);
    }

    #[test]
    fn the_second_version_is_written_and_read_back_as_flags() {
        let folder = tempfile::tempdir().unwrap();
        let fixture = include_bytes!("../../../tests/fixtures/settings-2.json");
        serde_json::from_slice::<Preferences>(fixture).unwrap().save(folder.path()).unwrap();
        let json = |bytes: &[u8]| serde_json::from_slice::<serde_json::Value>(bytes).unwrap();
        assert_eq!(json(&std::fs::read(folder.path().join(FILE_NAME)).unwrap()), json(fixture));
        assert_eq!(
            command(&RestoredSettings::load(folder.path()).0),
            "--seed mirkwood --radius-km 6371 --plates 12 --warmth=-5 --wetness 1 --land 30 \
             --ruggedness 1.5 --level 6 --at=-33.9,151.2 --altitude-km 900 --tilt 0 --heading 0 \
             --style paper --layer rain --shape globe --unit mi --relief 3 --detail full \
             --outline-level 4 --no-grid --players"
        );
    }

    #[test]
    fn the_second_version_keeps_a_heightmap_or_a_world_file() {
        let heightmap = include_bytes!("../../../tests/fixtures/settings-2-heightmap.json");
        let flags = command(&RestoredSettings::parse(heightmap).unwrap());
        for part in [
            "--sea-level 0 --people 0.5 --people-roll 2",
            "--heightmap relief.png --invert --turn 20",
            "--shape solid",
            "--pentagons --bare --no-scale",
        ] {
            assert!(flags.contains(part), "{flags}");
        }
        let file = include_bytes!("../../../tests/fixtures/settings-2-file.json");
        assert!(
            command(&RestoredSettings::parse(file).unwrap())
                .starts_with("--world campaign.hexorb ")
        );
    }

    #[test]
    fn the_second_version_keeps_the_fields_that_were_added_to_it() {
        let board = include_bytes!("../../../tests/fixtures/settings-2-goldberg.json");
        let slab = include_bytes!("../../../tests/fixtures/settings-2-slab.json");
        let rings = include_bytes!("../../../tests/fixtures/settings-2-rings.json");
        for (fixture, parts) in [
            (&board[..], &["--goldberg 9,5 ", " --sun 16.25 --quality low --plain"][..]),
            (
                slab,
                &[" --centre 45,10 --width 1200km --rest ocean ", " --quality full --hexes 12x9"],
            ),
            (rings, &[" --width 900km --rest generated --land 30 ", " --rings 4"]),
        ] {
            let flags = command(&RestoredSettings::parse(fixture).unwrap());
            assert!(parts.iter().all(|part| flags.contains(part)), "{flags}");
        }
        let RestoredSettings { tried, window, .. } = RestoredSettings::parse(board).unwrap();
        let size = WindowSize { size_pt: [1400, 900], is_maximised: true };
        assert_eq!((tried, window), (TriedControls::ALL, Some(size)));
    }

    #[test]
    fn a_damaged_file_is_set_aside() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(FILE_NAME), "{\"vers").unwrap();
        let (fresh, warning) = RestoredSettings::load(folder.path());
        assert!(fresh.flags.is_empty() && warning.unwrap().contains("set aside"));
        assert_eq!(
            std::fs::read(folder.path().join("settings-unread-1.json")).unwrap(),
            b"{\"vers"
        );
    }
}
