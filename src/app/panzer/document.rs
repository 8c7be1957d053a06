//! Opens and saves a Panzer map. A file's extension chooses between hexorb's format and a MegaMek board.

use std::io;
use std::path::Path;

use crate::app::documents::document::Document;
use crate::export::job::Format;
use crate::io::paths::folder_of;
use crate::io::text_file::ReadError;
use crate::panzer::{self, LoadedMap, PanzerMap, megamek};

impl Document for PanzerMap {
    const NOUN: &'static str = "map";

    const EXTENSION: &'static str = "txt";

    fn load(path: &Path) -> Result<(Self, Option<String>), ReadError> {
        panzer::load(path).map(|LoadedMap { map, warning }| (map, warning))
    }

    fn omissions(&self, path: &Path) -> Option<String> {
        (Format::of(path) == Ok(Format::Board)).then(|| megamek::omissions(self))?
    }

    fn bytes(&self, path: &Path) -> io::Result<Vec<u8>> {
        match Format::of(path) {
            Ok(Format::Board) => Ok(megamek::text(self).into()),
            Ok(Format::Tmx) => Err(io::Error::other("a map for Tiled is written with Export")),
            _ => Ok(panzer::text(self, folder_of(path)).into()),
        }
    }
}
