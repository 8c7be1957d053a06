//! Formats the lines of an OBJ. Indices passed in count from 0, and are written counting from 1.

use glam::DVec3;

use crate::export::data::digits::{IntegerText, LineWriter};
use crate::world::Terrain;

#[inline(always)]
pub(super) fn use_material(line: &mut LineWriter<'_>, terrain: Terrain) {
    line.text("usemtl ");
    line.text(terrain.name());
    line.text("\n");
}

#[inline(always)]
pub(super) fn vector<const DECIMALS: u8>(line: &mut LineWriter<'_>, keyword: &str, vector: DVec3) {
    line.text(keyword);
    for component in vector.to_array() {
        line.text(" ");
        line.fixed::<DECIMALS>(component);
    }
    line.text("\n");
}

/// Writes a UV that is given from the top left. An OBJ's V axis points up.
pub(super) fn uv(line: &mut LineWriter<'_>, [across, down]: [f64; 2]) {
    line.text("vt ");
    line.fixed::<6>(across);
    line.text(" ");
    line.fixed::<6>(1.0 - down);
    line.text("\n");
}

/// A face with one normal and no UVs.
#[inline(always)]
pub(super) fn plain_face(line: &mut LineWriter<'_>, vertices: &[u32], normal: u64) {
    let normal = IntegerText::new(normal + 1);
    line.text("f");
    for &vertex in vertices {
        line.text(" ");
        line.integer(IntegerText::new(u64::from(vertex) + 1));
        line.text("//");
        line.integer(normal);
    }
    line.text("\n");
}

/// Writes a face whose points each have a vertex index, an optional UV index and a normal index.
pub(super) fn face(
    line: &mut LineWriter<'_>,
    points: impl IntoIterator<Item = (u64, Option<u64>, u64)>,
) {
    line.text("f");
    for (vertex, uv, normal) in points {
        line.text(" ");
        line.integer(IntegerText::new(vertex + 1));
        line.text("/");
        if let Some(uv) = uv {
            line.integer(IntegerText::new(uv + 1));
        }
        line.text("/");
        line.integer(IntegerText::new(normal + 1));
    }
    line.text("\n");
}
