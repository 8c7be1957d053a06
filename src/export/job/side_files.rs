//! The files that an export writes beside its main file.

use std::path::{Path, PathBuf};

use super::Format;
use crate::export::data::cell_json::JSON_SEAL;
use crate::export::data::obj::MTL_SEAL;
use crate::export::pictures::seal::PNG_SEAL;
use crate::io::crc::Seal;
use crate::io::paths::file_name;

/// The path of the map beside a Markdown key. It has a suffix, since a tabletop picture may well have the key's own name.
pub(super) fn key_map_path(key: &Path) -> PathBuf {
    picture_beside(key, "map")
}

/// The path of an OBJ's texture. It has a suffix, since a heightmap or a map may well have the OBJ's own name.
pub(super) fn texture_path(obj: &Path) -> PathBuf {
    picture_beside(obj, "texture")
}

/// The path of the picture of a Tiled map's tiles.
pub(super) fn tileset_path(tmx: &Path) -> PathBuf {
    picture_beside(tmx, "tiles")
}

fn picture_beside(path: &Path, suffix: &str) -> PathBuf {
    path.with_file_name(format!("{}-{suffix}.png", file_name(&path.with_extension(""))))
}

/// The files that an export to `path` writes beside it, each with the checksum that shows it to be unedited.
pub(crate) fn side_files(path: &Path, has_texture: bool) -> Vec<(PathBuf, Seal)> {
    let materials = (path.with_extension("mtl"), MTL_SEAL);
    match Format::of(path) {
        Ok(Format::Obj) if has_texture => vec![(texture_path(path), PNG_SEAL), materials],
        Ok(Format::Obj) => vec![materials],
        Ok(Format::Glb) => vec![(path.with_extension("json"), JSON_SEAL)],
        Ok(Format::Markdown) => vec![(key_map_path(path), PNG_SEAL)],
        Ok(Format::Tmx) => vec![(tileset_path(path), PNG_SEAL)],
        _ => Vec::new(),
    }
}
