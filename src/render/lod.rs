//! How finely each place is drawn, by its distance from the eye.
//!
//! Levels here are not whole: at 12.3, level 13 is fading in over level 12. They depend on nothing but the place
//! and the view, so neighbouring patches agree, and the CPU finds the surface that `ground.wgsl` makes.

use glam::DVec3;

use super::CameraView;
use crate::grid::{Level, Tile};

/// The angle that an edge of the mesh spans when the next level starts to fade in: 18 pixels in 800.
const MESH_EDGE_RAD: f64 = 0.0144;
/// The same for a cell of the ground, in pixels: from above, and edge on, where its depth is squeezed anyway.
const DATA_CELL_PX: [f64; 2] = [2.7, 3.9];
/// Larger pictures than this many pixels get no more cells.
pub(super) const MOST_PIXELS: f64 = 2560.0 * 1600.0;
/// Beyond the middle of the picture the ground is seen edge on and through haze, so each doubling of the
/// distance takes off this much more than one level. As in `frame.wgsl`.
const FAR_COARSENING: f64 = 0.22;
/// The share of a level over which the next one fades in. As in `frame.wgsl`.
const FADE_LEVELS: f64 = 0.3;
/// The mesh goes on for two levels under the finest cells, on curves through them.
pub(super) const FINEST_MESH: u8 = Level::MAX.get() + 2;

#[derive(Clone, Copy)]
pub(super) struct Lod {
    /// The point of the unit sphere under the eye.
    pub foot: DVec3,
    /// Over the ground in the middle of the picture, so that it depends on no other height.
    pub eye_height: f64,
    pub range: f64,
    /// The mesh's level at that range.
    pub middle_level: f64,
    /// How many levels finer than the mesh the ground's cells are.
    pub data_finer: f64,
}

/// How far a level has faded in.
pub(super) fn share_of(level: u8, lod_level: f64) -> f64 {
    ((lod_level + 1.0 - f64::from(level)) / FADE_LEVELS).clamp(0.0, 1.0)
}

impl Lod {
    pub fn new(view: &CameraView) -> Self {
        let foot = view.eye.normalize();
        let unit_rad = Level::MAX.spacing_rad() * f64::from(Level::MAX.side());
        let steep = view.world_from_view.z_axis.dot(foot).max(0.3);
        let cell_px = (DATA_CELL_PX[1] + (DATA_CELL_PX[0] - DATA_CELL_PX[1]) * steep * steep)
            * (view.size.element_product() / MOST_PIXELS).sqrt().max(1.0);
        Self {
            foot,
            eye_height: view.range * steep,
            range: view.range,
            middle_level: (unit_rad / (MESH_EDGE_RAD * view.range)).log2(),
            data_finer: (MESH_EDGE_RAD * view.focal_length() / cell_px).log2(),
        }
    }

    /// The mesh's level at the nearest place within `reach` of a point of the unit sphere, or with a negative
    /// reach at the farthest.
    pub fn level_near(&self, point: DVec3, reach: f64) -> f64 {
        let along = (point.distance(self.foot) - reach).max(0.0);
        let octaves = 0.5 * ((along * along + self.eye_height.powi(2)) / self.range.powi(2)).log2();
        self.middle_level - octaves - FAR_COARSENING * octaves.max(0.0)
    }

    /// The finest level of the mesh that shows where it has this level.
    pub fn mesh_level(lod_level: f64, finest: u8) -> u8 {
        (lod_level.ceil() as u8).clamp(Tile::WHOLE_LEVEL.get(), finest)
    }

    /// The same for the ground's cells.
    pub fn data_level(&self, lod_level: f64) -> Level {
        Level::clamped((lod_level + self.data_finer).ceil() as u8).max(Tile::WHOLE_LEVEL)
    }
}
