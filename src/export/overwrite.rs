//! The one rule for which files may be replaced without `--force` or the user's confirmation.
//!
//! - A side file, a Markdown key, a Tiled map, or a Panzer map cut from a planet, is replaced if its checksum still matches.
//! - A world is replaced if it declares that it holds only generator settings, or if the new one has all its edits.
//! - No other world, map, board, arena, Markdown, Tiled map or side file is replaced, nor an input, nor a file that cannot be read.
//! - Pictures, meshes and tables are replaced.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::job::{Format, side_files};
use super::markdown_key::MARKDOWN_SEAL;
use super::tiled::TMX_SEAL;
use crate::campaign::Campaign;
use crate::io::crc::Seal;
use crate::io::paths::is_same_file;
use crate::io::text_file;
use crate::people::Gazetteer;
use crate::world::World;
use crate::{arena, campaign, panzer};

/// A file that must not be replaced without asking.
#[derive(Debug, thiserror::Error)]
#[error("replacing {} would lose {loss}", .path.display())]
pub(crate) struct Protected {
    path: PathBuf,
    loss: Loss,
}

/// What replacing a protected file would lose.
#[derive(Debug, thiserror::Error)]
enum Loss {
    #[error("one of the inputs")]
    Input,
    #[error("a file that hexorb cannot read ({0})")]
    Unreadable(String),
    #[error("a world with work in it, or with ground that its settings would not make again")]
    World,
    #[error("a world that does not say whether it holds work")]
    UnmarkedWorld,
    #[error("fields or files that were added to the world outside hexorb")]
    UnknownContent,
    #[error("a map that has no checksum, or has been edited since it was cut")]
    Map,
    #[error("a Markdown file that has no checksum, or has been edited")]
    Markdown,
    #[error("a Tiled map that has no checksum, or has been edited")]
    TiledMap,
    #[error("a MegaMek board")]
    Board,
    #[error("an arena")]
    Arena,
    #[error("a side file that has no checksum, or has been edited")]
    SideFile,
    #[error("a file that is not a world, a map or an arena")]
    Foreign,
}

impl Loss {
    fn unreadable(error: impl ToString) -> Self {
        Self::Unreadable(error.to_string())
    }
}

fn check_seal(seal: Seal, file: File, loss: Loss) -> Result<(), Loss> {
    seal.is_intact(file).map_err(Loss::unreadable)?.then_some(()).ok_or(loss)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OutputKind {
    /// A file whose extension names its format. It may replace any plain picture, mesh or table.
    Export,
    /// A world, a map or an arena. It may have any name, so a file of unknown content is protected too.
    Document,
}

/// A world that is about to be saved. It may replace any world whose edits it contains in full.
#[derive(Clone, Copy)]
pub(crate) struct NewWorld<'a> {
    pub campaign: &'a Campaign,
    pub world: &'a World,
    pub people: Option<&'a Gazetteer>,
    /// The file that the world was opened from. Saving there may change the hex size, since the owner asked for it.
    pub opened_from: Option<&'a Path>,
}

/// A file that is about to be written.
pub(crate) struct PlannedOutput<'a> {
    pub path: &'a Path,
    pub kind: OutputKind,
    /// The files that the output is made from, which it must not replace.
    pub inputs: &'a [PathBuf],
    /// The world to be saved, if the output is a world file.
    pub new_world: Option<NewWorld<'a>>,
    /// Whether an OBJ gets a texture beside it.
    pub has_texture: bool,
}

impl<'a> PlannedOutput<'a> {
    pub fn new(path: &'a Path, kind: OutputKind, inputs: &'a [PathBuf]) -> Self {
        Self { path, kind, inputs, new_world: None, has_texture: false }
    }

    /// Whether there is any file for [`check`](Self::check) to read.
    pub fn replaces_anything(&self) -> bool {
        self.path.exists() || self.side_files().iter().any(|(path, _)| path.exists())
    }

    /// Checks that neither the output nor any of its side files would replace a protected file.
    pub fn check(&self) -> Result<(), Protected> {
        self.check_file(self.path, |file| match (self.kind, Format::of(self.path)) {
            (OutputKind::Export, Ok(Format::Markdown)) => {
                check_seal(MARKDOWN_SEAL, file, Loss::Markdown)
            }
            (OutputKind::Export, Ok(Format::Tmx)) => check_seal(TMX_SEAL, file, Loss::TiledMap),
            (_, Ok(Format::Board)) => Err(Loss::Board),
            _ => self.check_contents(),
        })?;
        self.side_files().into_iter().try_for_each(|(path, seal)| {
            self.check_file(&path, |file| check_seal(seal, file, Loss::SideFile))
        })
    }

    fn side_files(&self) -> Vec<(PathBuf, Seal)> {
        match self.kind {
            OutputKind::Export => side_files(self.path, self.has_texture),
            OutputKind::Document => Vec::new(),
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

    /// Checks the file at the output's path. Worlds, maps and arenas are recognised by content, whatever their name.
    fn check_contents(&self) -> Result<(), Loss> {
        if campaign::file::is_world(self.path) {
            return self.check_world(&campaign::file::load(self.path).map_err(Loss::unreadable)?);
        }
        let beginning = text_file::beginning(self.path);
        if panzer::is_map(&beginning) {
            let text = text_file::read(self.path).map_err(Loss::unreadable)?;
            return if panzer::is_unedited_cut(&text.text) { Ok(()) } else { Err(Loss::Map) };
        }
        if arena::is_arena(&beginning) && arena::load(self.path).is_ok() {
            return Err(Loss::Arena);
        }
        match self.kind {
            OutputKind::Export => Ok(()),
            OutputKind::Document => Err(Loss::Foreign),
        }
    }

    fn check_world(&self, old: &Campaign) -> Result<(), Loss> {
        let keeps_all = |new: NewWorld<'_>| {
            let is_own_file = new.opened_from.is_some_and(|path| is_same_file(path, self.path));
            old.is_kept_by(new.campaign, new.world, new.people)
                && (is_own_file || old.has_hexes_kept_by(new.campaign))
        };
        // Another program may have added edits to a settings-only world, and left the mark.
        match (old.is_marked_settings_only, old.is_settings_only()) {
            (true, true) => Ok(()),
            _ if self.new_world.is_some_and(keeps_all) => Ok(()),
            _ if old.has_unknown_content => Err(Loss::UnknownContent),
            (false, true) => Err(Loss::UnmarkedWorld),
            (_, false) => Err(Loss::World),
        }
    }
}
