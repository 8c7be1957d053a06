//! The public interface to opening and saving a world.

use std::io::{Cursor, Write};
use std::path::Path;
use std::sync::OnceLock;

use super::{Campaign, file};
use crate::ValueError;
use crate::board::{BoardSource, GameBoard};
use crate::grid::Grid;
use crate::io::FileError;
use crate::io::atomic_file::AtomicFile;
use crate::io::paths::folder_of;
use crate::people::{Audience, Density, People};
use crate::world::World;

/// A world with everything else in its `.hexorb` file, so that saving keeps its markers, regions and people.
///
/// ```
/// use hexorb::files::WorldFile;
/// use hexorb::world::{Settings, World};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("home.hexorb");
/// let made = WorldFile::from(World::new(&Settings::default()));
/// made.save(&path)?;
/// let world = WorldFile::open(&path)?.into_world();
/// let cell = "L16-C-9000-7000".parse()?;
/// assert_eq!(world.ground(cell), made.world().ground(cell));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct WorldFile {
    campaign: Campaign,
    world: World,
    people: OnceLock<Option<People>>,
}

impl WorldFile {
    fn of(campaign: Campaign) -> Self {
        Self { world: World::of(&campaign.recipe, None), campaign, people: OnceLock::new() }
    }

    /// Opens a file that this version of hexorb or an earlier one saved.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, is over 160 MB or is from a newer hexorb.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        file::load(path.as_ref()).map(Self::of).map_err(FileError::read)
    }

    /// Reads a world from a file's contents, as from `include_bytes!` or a game's own archive.
    ///
    /// ```
    /// use hexorb::files::WorldFile;
    /// use hexorb::world::{Settings, World};
    ///
    /// let (settings, mut bytes) = (Settings::default().with_seed(7.into()), Vec::new());
    /// WorldFile::from(World::new(&settings)).write(&mut bytes)?;
    /// assert_eq!(WorldFile::from_bytes(&bytes)?.world().settings(), &settings);
    /// # Ok::<(), hexorb::files::FileError>(())
    /// ```
    ///
    /// # Errors
    /// If the bytes are damaged or from a newer hexorb.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        let unread = |reason| FileError::new(format!("cannot read the world: {reason}"));
        file::read(Cursor::new(bytes)).map(Self::of).map_err(|error| unread(error.reason))
    }

    /// Saves the world atomically. Like [`std::fs::write`], this replaces whatever file is at `path`.
    ///
    /// # Errors
    /// If the file cannot be written. Any old file is then left as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        let mut file = AtomicFile::create(path.as_ref()).map_err(FileError::write)?;
        file.write(&self.bytes(Some(folder_of(path.as_ref())))?)
            .and_then(|()| file.commit())
            .map_err(FileError::write)
    }

    /// Writes the file's contents, under 3 MB for a new world.
    ///
    /// # Errors
    /// If the writer fails.
    pub fn write(&self, mut out: impl Write) -> Result<(), FileError> {
        out.write_all(&self.bytes(None)?).and_then(|()| out.flush()).map_err(FileError::io)
    }

    fn bytes(&self, folder: Option<&Path>) -> Result<Vec<u8>, FileError> {
        let people = self.people().map(|people| &people.0);
        file::bytes(&self.campaign, self.world.base_layer(), people, folder).map_err(FileError::new)
    }

    /// The world, with its owner's edits to the ground.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world's people, with the owner's edits and secrets. It is `None` if the world is uninhabited.
    pub fn people(&self) -> Option<&People> {
        // Generate outside the lock: a rayon worker that waits on it may take up another caller's task.
        if self.people.get().is_none() {
            let people = self.campaign.all_people(&self.world, None).map(People);
            self.people.get_or_init(|| people);
        }
        self.people.get()?.as_ref()
    }

    /// Summarises the world on a grid, as [`GameBoard::new`] does, and with the owner's markers as places.
    ///
    /// # Errors
    /// As for [`GameBoard::new`].
    pub fn board(&self, grid: Grid) -> Result<GameBoard, ValueError> {
        let markers = &self.campaign.seen_by(Audience::GameMaster).board_markers();
        let people = self.people().map(|people| &people.0);
        GameBoard::of(&BoardSource::new(&self.world, people, markers), grid)
    }

    /// Regenerates the people as [`People::new`] does, or removes them if `density` is 0. Edited places stay.
    ///
    /// ```
    /// use hexorb::files::WorldFile;
    /// use hexorb::people::PlaceKind;
    /// use hexorb::world::{Settings, World};
    ///
    /// let (made, mut bytes) = (WorldFile::from(World::new(&Settings::default())).with_people(1.0)?, Vec::new());
    /// made.write(&mut bytes)?;
    /// let realms = |file: &WorldFile| file.people().map(|people| people.names(PlaceKind::Realm));
    /// assert!(realms(&made).is_some() && realms(&made) == realms(&WorldFile::from_bytes(&bytes)?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the density is not from 0 to 2.
    pub fn with_people(mut self, density: f64) -> Result<Self, ValueError> {
        self.campaign.settle(Density::new(density)?, 0);
        Ok(Self { people: OnceLock::new(), ..self })
    }

    /// Returns the world, and drops the rest of the file.
    pub fn into_world(self) -> World {
        self.world
    }
}

impl From<World> for WorldFile {
    fn from(world: World) -> Self {
        let campaign = Campaign { recipe: world.recipe().clone(), ..Campaign::default() };
        Self { campaign, world, people: OnceLock::new() }
    }
}

impl std::fmt::Debug for WorldFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("WorldFile").field("world", &self.world).finish_non_exhaustive()
    }
}
