//! Reads the map file that a command is given.

use std::path::Path;

use super::{Failure, terminal};
use crate::arena::{self, Arena};
use crate::io::text_file;
use crate::panzer::{self, LoadedMap};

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
