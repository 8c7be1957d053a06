//! Names for a mesh's materials, such that two materials with one name are always alike.
//!
//! Godot saves each imported material under its name, and shares it among all the meshes in the folder.

use crate::io::crc::crc32;

/// The material of a glTF whose colours are in its vertices.
pub(super) const VERTEX_COLOURS: &str = "vertex-colours";

/// The name of the material that shows a texture, given as a PNG.
pub(crate) fn textured_material_name(png: &[u8]) -> String {
    format!("ground-{:08x}", crc32(png))
}
