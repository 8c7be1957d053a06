//! The one rule for replacing files. Without `--force` or a yes, hexorb never replaces a file that holds
//! someone's work, one that it cannot read, or one of its own inputs. Its unedited output may always go.

mod cut_map;
mod side_file;

use std::fs::File;
use std::path::{Path, PathBuf};

use super::job::{Format, texture_path};
use super::pictures::seal::is_sealed;
use crate::campaign::Campaign;
use crate::io::paths::is_same_file;
use crate::io::text_file;
use crate::world::World;
use crate::{arena, campaign, panzer};

/// A file that must not be replaced without asking.
#[derive(Debug, thiserror::Error)]
#[error("replacing {} would lose {loss}", .path.display())]
pub(crate) struct Protected {
    path: PathBuf,
    loss: Loss,
}

#[derive(Debug, thiserror::Error)]
enum Loss {
    #[error("one of the inputs")]
    Input,
    #[error("a file that hexorb cannot read ({0})")]
    Unreadable(String),
    #[error(
        "a world with markers, regions, set cells, edited places or ground that cannot be made again"
    )]
    World,
    #[error("fields or files that were added to the world outside hexorb")]
    UnknownContent,
    #[error("a map that is not known to be an unedited cut")]
    Map,
    #[error("an arena")]
    Arena,
    #[error("a file that hexorb did not write, or that has been edited")]
    Foreign,
}

impl Loss {
    fn unreadable(error: impl ToString) -> Self {
        Self::Unreadable(error.to_string())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OutputKind {
    /// Its extension names its format, and it replaces any plain picture, mesh or table.
    Export,
    /// A world, a map or an arena. It may have any name, so a file of unknown content is protected too.
    Document,
}

/// A file that is about to be written.
pub(crate) struct Output<'a> {
    pub path: &'a Path,
    pub kind: OutputKind,
    /// The files that it is made from.
    pub inputs: &'a [PathBuf],
    /// The world that it is made from. That may show that an old world or map is unedited.
    pub world: Option<&'a World>,
    /// What it will hold, if it is a world file. It may replace a world whose work is all in this.
    pub campaign: Option<&'a Campaign>,
    /// Whether an OBJ gets a picture beside it.
    pub has_texture: bool,
}

impl<'a> Output<'a> {
    pub fn new(path: &'a Path, kind: OutputKind, inputs: &'a [PathBuf]) -> Self {
        Self { path, kind, inputs, world: None, campaign: None, has_texture: false }
    }

    /// Whether there is any file for [`check`](Self::check) to read.
    pub fn replaces_anything(&self) -> bool {
        self.path.exists() || self.files_beside().any(|(path, _)| path.exists())
    }

    /// Checks the file, and those that are written beside it. It may take seconds.
    pub fn check(&self) -> Result<(), Protected> {
        self.check_file(self.path, |_| self.check_contents())?;
        self.files_beside().try_for_each(|(path, is_unedited)| {
            self.check_file(&path, |file| match is_unedited(file) {
                Ok(true) => Ok(()),
                Ok(false) => Err(Loss::Foreign),
                Err(error) => Err(Loss::unreadable(error)),
            })
        })
    }

    fn files_beside(&self) -> impl Iterator<Item = (PathBuf, side_file::Recogniser)> {
        let has_texture = self.has_texture && matches!(Format::of(self.path), Ok(Format::Obj));
        let texture =
            has_texture.then(|| (texture_path(self.path), is_sealed as side_file::Recogniser));
        texture.into_iter().chain(self.side_file())
    }

    fn side_file(&self) -> Option<(PathBuf, side_file::Recogniser)> {
        match (self.kind, Format::of(self.path)) {
            (OutputKind::Export, Ok(Format::Obj)) => {
                Some((self.path.with_extension("mtl"), side_file::is_unedited_mtl))
            }
            (OutputKind::Export, Ok(Format::Glb)) => {
                Some((self.path.with_extension("json"), side_file::is_unedited_json))
            }
            _ => None,
        }
    }

    fn check_file(
        &self,
        path: &Path,
        check_contents: impl FnOnce(File) -> Result<(), Loss>,
    ) -> Result<(), Protected> {
        // An empty file holds nothing, and the writer itself refuses a folder or a device.
        if !path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0) {
            return Ok(());
        }
        let verdict = if self.inputs.iter().any(|input| is_same_file(input, path)) {
            Err(Loss::Input)
        } else {
            File::open(path).map_err(Loss::unreadable).and_then(check_contents)
        };
        verdict.map_err(|loss| Protected { path: path.to_owned(), loss })
    }

    /// Worlds, maps and arenas are known by their contents, whatever they are called.
    fn check_contents(&self) -> Result<(), Loss> {
        if campaign::file::is_world(self.path) {
            let mut old = campaign::file::load(self.path).map_err(Loss::unreadable)?;
            if let (Some(new), Some(world)) = (self.campaign, self.world)
                && old.is_kept_by(new, world)
            {
                return Ok(());
            }
            if old.has_unknown_content {
                return Err(Loss::UnknownContent);
            }
            old.detect_brush_strokes(self.world);
            return if old.holds_work() { Err(Loss::World) } else { Ok(()) };
        }
        let beginning = text_file::beginning(self.path);
        if panzer::is_map(&beginning) {
            let text = text_file::read(self.path).map_err(Loss::unreadable)?;
            let unedited = cut_map::is_unedited(self.path, &text, self.world);
            return if unedited { Ok(()) } else { Err(Loss::Map) };
        }
        if arena::is_arena(&beginning) && arena::load(self.path).is_ok() {
            return Err(Loss::Arena);
        }
        match self.kind {
            OutputKind::Export => Ok(()),
            OutputKind::Document => Err(Loss::Foreign),
        }
    }
}
