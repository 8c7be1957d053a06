//! Reads the map file that a command is given, and exports a Panzer map.

use std::path::Path;

use super::{Failure, terminal};
use crate::arena::{self, Arena};
use crate::export::job::MapExport;
use crate::io::text_file;
use crate::panzer::{self, LoadedMap, PanzerMap};

pub(super) enum MapFile {
    Panzer(Box<LoadedMap>),
    Arena(Arena),
}

/// Reads a Panzer map or an arena, whichever the file holds, and prints any warning about it.
pub(super) fn open(path: &Path) -> Result<MapFile, Failure> {
    let text = text_file::read(path)?;
    if arena::is_arena(&text.text) {
        return Ok(MapFile::Arena(arena::parse_file(path, &text)?));
    }
    let loaded = panzer::parse_file(path, &text)?;
    if let Some(warning) = &loaded.warning {
        terminal::warn(warning);
    }
    Ok(MapFile::Panzer(Box::new(loaded)))
}

/// Runs an export, and warns of what its format leaves out. Returns a summary for the user, if there is one.
pub(super) fn export(export: &MapExport, map: &PanzerMap) -> Result<Option<String>, Failure> {
    let summary = terminal::with_progress(|progress| export.run(map, progress))?;
    if let Some(omissions) = MapExport::omissions(export.format, map) {
        terminal::warn(omissions);
    }
    Ok(summary)
}
