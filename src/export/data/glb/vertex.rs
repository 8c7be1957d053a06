//! A vertex as the file stores it.

use glam::{DVec3, Vec3};

use crate::grid::LatLon;

/// `TEXCOORD_1` holds a cell's index, and `TEXCOORD_2` its remainder and quotient by this, which are exact
/// in half floats.
const INDEX_BASE: usize = 2048;

#[derive(Clone, Copy)]
pub(super) struct GlbVertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: [f32; 2],
}

pub(super) fn push_floats<'a>(out: &mut Vec<u8>, values: impl IntoIterator<Item = &'a f32>) {
    out.extend(values.into_iter().flat_map(|value| value.to_le_bytes()));
}

impl GlbVertex {
    /// Appends the vertex of a cell. `colour` is linear red, green and blue, or `None` in a textured mesh.
    pub fn push(&self, out: &mut Vec<u8>, colour: Option<[f32; 3]>, cell_index: usize) {
        let index_uvs =
            [cell_index, 0, cell_index % INDEX_BASE, cell_index / INDEX_BASE].map(|v| v as f32);
        push_floats(out, [self.position.to_array(), self.normal.to_array()].as_flattened());
        push_floats(out, colour.iter().flatten());
        push_floats(out, self.uv.iter().chain(&index_uvs));
    }
}

/// A point's equirectangular UV. U may leave 0 to 1 to stay near `middle`, so that no face spans the picture.
pub(super) fn equirectangular_uv(point: DVec3, middle: DVec3) -> [f32; 2] {
    let (place, around) = (LatLon::of(point), LatLon::of(middle).lon_deg());
    let lon = place.lon_deg() + 360.0 * ((around - place.lon_deg()) / 360.0).round();
    [0.5 + lon / 360.0, 0.5 - place.lat_deg() / 180.0].map(|v| v as f32)
}
