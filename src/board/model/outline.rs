//! One tile's outline, on which its faces, roads and pieces are built.

use glam::DVec3;

use super::faces::{ModelFaces, ModelVertex};
use super::palette::{Paint, shaded};
use crate::board::CellSummary;
use crate::grid::{Around, CellIndex};
use crate::value::colour::Rgb;
use crate::world::Seed;

/// The brightness at the foot of a wall.
const FOOT_BRIGHTNESS: f32 = 0.72;

/// One cell's outline. Points are in the plane of its corners on the unit sphere, and are scaled by a radius to raise them.
pub(super) struct TileOutline<'a> {
    pub cell: CellIndex,
    pub summary: CellSummary<'a>,
    pub up: DVec3,
    pub middle: DVec3,
    pub corners: Around<DVec3>,
    /// The foot of the bevel, which is at the corners except along a river.
    pub rim: Around<DVec3>,
    /// The edge of the flat top.
    pub top: Around<DVec3>,
    pub radius: f64,
    pub spacing: f64,
    /// Random numbers for this cell, the same in every run.
    pub seed: Seed,
}

impl TileOutline<'_> {
    pub fn vertex(&self, point: DVec3, normal: DVec3, paint: Paint, colour: Rgb) -> ModelVertex {
        ModelVertex {
            point,
            normal: normal.as_vec3(),
            paint,
            colour,
            cell_index: self.cell.index() as u32,
        }
    }

    /// The indices of the corners at the two ends of a side.
    pub fn ends(&self, side: usize) -> [usize; 2] {
        [side, (side + 1) % self.corners.len()]
    }

    /// Adds an upright face between two points, from the radii `tops` down to `foot`.
    pub fn add_wall(
        &self,
        faces: &mut ModelFaces,
        [left, right]: [DVec3; 2],
        tops: [f64; 2],
        foot: f64,
        paint: Paint,
    ) {
        let normal = (right - left).cross(self.up).normalize();
        let (light, dark) = (paint.colour(), shaded(paint.colour(), FOOT_BRIGHTNESS));
        let points = [
            (left * tops[0], light),
            (left * foot, dark),
            (right * foot, dark),
            (right * tops[1], light),
        ];
        faces.add_polygon(points.map(|(point, colour)| self.vertex(point, normal, paint, colour)));
    }
}
