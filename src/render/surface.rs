//! The tilted globe's surface on the CPU. It uses the same tiles and the same blend of levels as the vertex shader.

use glam::{DVec2, DVec3};

use super::lod::{Lod, MAX_MESH_LEVEL, level_weight};
use super::tiles::LoadedView;
use super::{CameraView, TileSource};
use crate::grid::{CellId, Level, Tile};
use crate::world::World;

/// Ray marching advances by this fraction of the ray's height above the ground.
const STEP_PER_GAP: f64 = 0.6;
/// Each step is at least this fraction of the distance from the eye.
const MIN_STEP: f64 = 0.003;
const BISECTIONS: u32 = 16;

/// The heights of a world, as far as its tiles are loaded.
pub(super) struct LoadedHeights<'a> {
    world: &'a World,
    loaded: LoadedView<'a>,
}

impl<'a> LoadedHeights<'a> {
    pub fn of(source: &'a TileSource) -> Self {
        Self { world: &source.world, loaded: source.loaded() }
    }

    /// The height on one level, at a position in a diamond. `curve` is as for `TileData::surface_m`.
    fn on_level_m(&self, (diamond, place): (u8, DVec2), level: u8, curve: f64) -> Option<f64> {
        let wanted = Tile::holding(Level::clamped(level), diamond, place);
        let data = self.loaded.best_for(wanted)?;
        let curve = if data.tile.level == Level::MAX { curve } else { 0.0 };
        Some(data.surface_m(place * f64::from(data.tile.level.side()), curve))
    }

    /// The height at a point where the mesh has this fractional level. Until a tile is loaded it is the base level's.
    pub fn blended_m(&self, point: DVec3, lod_level: f64, finest: u8) -> f64 {
        let (place, level) = (CellId::lattice_place(point), Lod::mesh_level(lod_level, finest));
        let curve: f64 =
            (Level::MAX.get() + 1..=finest).map(|level| level_weight(level, lod_level)).sum();
        let Some(fine_m) = self.on_level_m(place, level, curve) else {
            return self.world.surface_m(point, Level::BASE);
        };
        let weight = level_weight(level, lod_level);
        if weight == 1.0 || !(Tile::WHOLE_LEVEL.get() + 1..=Level::MAX.get()).contains(&level) {
            return fine_m;
        }
        let coarse_m = self.on_level_m(place, level - 1, 0.0).unwrap_or(fine_m);
        coarse_m + (fine_m - coarse_m) * weight
    }

    /// Like [`blended_m`](Self::blended_m), but linear between whole levels, so that the camera moves smoothly.
    pub fn eased_m(&self, point: DVec3, level: f64) -> f64 {
        let [coarse_m, fine_m] =
            [level.floor(), level.ceil()].map(|level| self.blended_m(point, level, MAX_MESH_LEVEL));
        coarse_m + (fine_m - coarse_m) * level.fract()
    }
}

pub(super) struct DrawnSurface<'a> {
    pub heights: LoadedHeights<'a>,
    pub view: &'a CameraView,
    pub lod: Lod,
    /// The mesh's finest level.
    pub finest: u8,
}

impl DrawnSurface<'_> {
    /// The ground's distance from the planet's centre, over a point of the unit sphere.
    pub fn radius_at(&self, point: DVec3) -> f64 {
        let height_m = self.heights.blended_m(point, self.lod.level_near(point, 0.0), self.finest);
        1.0 + height_m * self.view.radii_per_m
    }

    /// Where a ray from the eye first meets the ground, by ray marching and then bisection.
    pub fn hit(&self, ray: DVec3) -> Option<DVec3> {
        let view = self.view;
        let peak = self.heights.world.max_rise_m(1.0) * view.radii_per_m;
        let (enter, leave) = view.span_in_sphere(ray, 1.0 + peak)?;
        let clearance = |along: f64| {
            let point = view.eye + ray * along;
            point.length() - self.radius_at(point.normalize())
        };
        let (mut near, mut far) = (enter.max(0.0), enter.max(0.0));
        while let gap @ 0.0.. = clearance(far) {
            if far > leave {
                return None;
            }
            (near, far) =
                (far, far + (STEP_PER_GAP * gap).max(MIN_STEP * far).max(1e-3 * view.range));
        }
        for _ in 0..BISECTIONS {
            let middle = near.midpoint(far);
            if clearance(middle) < 0.0 {
                far = middle;
            } else {
                near = middle;
            }
        }
        Some(view.eye + ray * far)
    }
}
