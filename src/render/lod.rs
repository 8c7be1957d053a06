//! Continuous level of detail: how finely each place is drawn, by its distance from the eye.
//!
//! Levels here are fractional: at 12.2, level 13 is fading in over level 12. They depend only on the place and the
//! view, so neighbouring patches agree, and the CPU can find the same surface as the vertex shader.

use glam::DVec3;

use super::CameraView;
use crate::grid::{Level, Tile};

/// The angle that an edge of the mesh spans when the next level starts to fade in: 18 pixels in 800.
const MESH_EDGE_RAD: f64 = 0.0144;
/// The size in pixels of a ground cell when the next level starts to fade in: seen from above, and seen edge on.
const GROUND_CELL_PX: [f64; 2] = [2.7, 3.9];
/// A picture with more pixels than this gets larger cells instead of more.
pub(super) const MAX_DETAILED_PIXELS: f64 = 2560.0 * 1600.0;
/// The extra levels lost for each doubling of the distance beyond the middle of the picture, where the ground is seen
/// edge on and through haze.
pub(super) const FAR_COARSENING: f64 = 0.22;
/// The fraction of a level over which the next level fades in.
pub(super) const FADE_LEVELS: f64 = 0.3;
/// The mesh is subdivided two levels beyond the finest cells, along curves through their heights.
pub(super) const MAX_MESH_LEVEL: u8 = Level::MAX.get() + 2;

/// The level of detail of one view.
#[derive(Clone, Copy)]
pub(super) struct Lod {
    /// The point of the unit sphere under the eye.
    pub nadir: DVec3,
    /// The eye's height above the camera's focus. The ground under the eye may not be loaded, but the focus is.
    pub eye_height: f64,
    pub range: f64,
    /// The mesh's level in the middle of the picture.
    pub centre_level: f64,
    /// How many levels finer than the mesh the ground's cells are.
    pub ground_offset: f64,
}

/// How far `level` has faded in at a fractional level of detail, from 0 to 1.
pub(super) fn level_weight(level: u8, lod_level: f64) -> f64 {
    ((lod_level + 1.0 - f64::from(level)) / FADE_LEVELS).clamp(0.0, 1.0)
}

impl Lod {
    pub fn new(view: &CameraView) -> Self {
        let nadir = view.eye.normalize();
        let level_0_spacing_rad = Level::MAX.spacing_rad() * f64::from(Level::MAX.side());
        let cos_tilt = view.world_from_view.z_axis.dot(nadir).max(0.3);
        let cell_px = (GROUND_CELL_PX[1]
            + (GROUND_CELL_PX[0] - GROUND_CELL_PX[1]) * cos_tilt * cos_tilt)
            * (view.size.element_product() / MAX_DETAILED_PIXELS).sqrt().max(1.0);
        Self {
            nadir,
            eye_height: view.range * cos_tilt,
            range: view.range,
            centre_level: (level_0_spacing_rad / (MESH_EDGE_RAD * view.range)).log2(),
            ground_offset: (MESH_EDGE_RAD * view.focal_length() / cell_px).log2(),
        }
    }

    /// The mesh's level at the nearest place within `radius` of a point of the unit sphere. A negative radius gives
    /// the level at the farthest place.
    pub fn level_near(&self, point: DVec3, radius: f64) -> f64 {
        let along = (point.distance(self.nadir) - radius).max(0.0);
        let doublings =
            0.5 * ((along * along + self.eye_height.powi(2)) / self.range.powi(2)).log2();
        self.centre_level - doublings - FAR_COARSENING * doublings.max(0.0)
    }

    /// The finest whole level of the mesh that contributes at a fractional level, up to `finest`.
    pub fn mesh_level(lod_level: f64, finest: u8) -> u8 {
        (lod_level.ceil() as u8).clamp(Tile::WHOLE_LEVEL.get(), finest)
    }

    /// The finest level of ground cells that contributes where the mesh has this fractional level.
    pub fn ground_level(&self, lod_level: f64) -> Level {
        Level::clamped((lod_level + self.ground_offset).ceil() as u8).max(Tile::WHOLE_LEVEL)
    }
}
