//! What is drawn, and where its ground is from a camera.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::{Camera, CameraView, SolidModel};
use crate::grid::{CellId, Level};
use crate::style::look::Look;
use crate::world::World;

/// No level is drawn whose cells are smaller than this in the middle of the picture.
const LEAST_CELL_PX: f64 = 0.7;
/// Nor one that would put more cells than this in the picture, which would not fit the cache.
const MOST_CELLS: f64 = 2_200_000.0;
/// The eye keeps this share of its range above the ground under it.
const CLEARANCE: f64 = 0.06;

/// The cells that an observer sees.
pub(crate) struct VisibleCells {
    pub level: Level,
    /// In order.
    pub cells: Vec<CellId>,
}

impl VisibleCells {
    /// A cell of another level counts as the one at its centre.
    pub fn contains(&self, cell: CellId) -> bool {
        self.cells.binary_search(&cell.at_level(self.level)).is_ok()
    }
}

/// All that a tile's picture depends on.
#[derive(Clone)]
pub(crate) struct TileSource {
    pub world: Arc<World>,
    pub look: Look,
    /// Whatever is not in it is dimmed.
    pub seen: Option<Arc<VisibleCells>>,
}

/// Identifies a [`TileSource`] by the addresses of its world and visible cells, and its look.
pub(super) type TileSourceKey = (usize, Look, Option<usize>);

impl TileSource {
    pub(super) fn key(&self) -> TileSourceKey {
        (
            Arc::as_ptr(&self.world).addr(),
            self.look,
            self.seen.as_ref().map(|seen| Arc::as_ptr(seen).addr()),
        )
    }
}

/// One level of one world, as a globe or as a solid.
#[derive(Clone)]
pub(crate) struct PlanetScene {
    pub source: TileSource,
    pub level: Level,
    pub solid: Option<Arc<SolidModel>>,
}

impl PartialEq for PlanetScene {
    fn eq(&self, other: &Self) -> bool {
        let solid = |planet: &Self| planet.solid.as_ref().map(Arc::as_ptr);
        self.source.key() == other.source.key()
            && self.level == other.level
            && solid(self) == solid(other)
    }
}

impl PlanetScene {
    /// Its own level, or a coarser one from far away. The view is in pixels.
    pub fn drawn_level(&self, view: &CameraView) -> Level {
        let least_px = LEAST_CELL_PX.max((view.size.element_product() / MOST_CELLS).sqrt());
        self.level.min(view.finest_level(least_px).max(Level::BASE))
    }

    /// The camera's view over this ground. A solid is seen from straight above.
    pub fn camera_view(&self, camera: Camera, size: DVec2) -> CameraView {
        if self.solid.is_some() || camera.tilt_rad() == 0.0 {
            return CameraView::new(Camera { tilt: 0.0, ..camera }, size);
        }
        let world = &self.source.world;
        let radii_per_m = camera.exaggeration() / (world.settings().radius_km() * 1000.0);
        // The ground in the middle is averaged over a width that grows with the range, so the eye does not bob.
        let depth = (4.0 / camera.altitude).log2().clamp(7.0, 15.0);
        let [coarse_m, fine_m] = [0, 1]
            .map(|finer| world.surface_m(camera.focus(), Level::clamped(depth as u8 + finer)));
        let mut view = CameraView::raised(
            camera,
            size,
            (coarse_m + (fine_m - coarse_m) * depth.fract()) * radii_per_m,
            radii_per_m,
        );
        let floor = self.radius_at(&view, view.eye.normalize()) + CLEARANCE * camera.altitude;
        view.eye = view.eye.clamp_length_min(floor);
        view
    }

    /// The distance of the globe's ground from the planet's centre.
    pub fn radius_at(&self, view: &CameraView, point: DVec3) -> f64 {
        if view.radii_per_m == 0.0 {
            return 1.0;
        }
        let (world, finest) = (&self.source.world, self.level.max(Level::BASE));
        let surface_m = |level: Level| world.surface_m(point, level);
        let height_m = if world.keeps_heights() {
            surface_m(finest)
        } else {
            super::relief::blended_m(view, point, [Level::BASE, finest], surface_m)
        };
        1.0 + height_m * view.radii_per_m
    }

    /// The point of the globe's ground that is drawn at a position in the picture.
    pub fn ground_at(&self, view: &CameraView, position: DVec2) -> Option<DVec3> {
        if view.radii_per_m == 0.0 {
            return view.sphere_at(position, 1.0);
        }
        let ray = view.ray(position);
        let peak = self.source.world.rise_m(1.0) * view.radii_per_m;
        let (enter, leave) = view.span_in_sphere(ray, 1.0 + peak)?;
        let above = |along: f64| {
            let point = view.eye + ray * along;
            point.length() - self.radius_at(view, point.normalize())
        };
        let (mut near, mut far) = (enter.max(0.0), enter.max(0.0));
        while let gap @ 0.0.. = above(far) {
            if far > leave {
                return None;
            }
            (near, far) = (far, far + (0.4 * gap).max(0.008 * far).max(1e-3 * view.range));
        }
        for _ in 0..14 {
            let middle = near.midpoint(far);
            if above(middle) < 0.0 {
                far = middle;
            } else {
                near = middle;
            }
        }
        Some(view.eye + ray * far)
    }

    /// The cell drawn at a position in the picture.
    pub fn pick(&self, view: &CameraView, position: DVec2) -> Option<CellId> {
        match &self.solid {
            Some(solid) => solid.pick(view, position),
            None => self
                .ground_at(view, position)
                .map(|point| CellId::holding(point.normalize(), self.level)),
        }
    }

    /// A point of the unit sphere, raised to the ground as it is drawn.
    pub fn raised(&self, view: &CameraView, point: DVec3) -> DVec3 {
        point
            * self.solid.as_ref().map_or_else(
                || self.radius_at(view, point),
                |solid| solid.radius(CellId::holding(point, self.level)),
            )
    }

    /// Where a point of the unit sphere appears, unless it is over the horizon.
    pub fn place(&self, view: &CameraView, point: DVec3) -> Option<DVec2> {
        let point = self.raised(view, point);
        if view.faces(point) { view.project(point) } else { None }
    }

    /// A cell's border as drawn, as a closed line of points.
    pub fn outline(&self, view: &CameraView, cell: CellId) -> Vec<DVec3> {
        // Sides are straight on the solid, and arcs on the globe.
        let steps = if self.solid.is_some() { 1 } else { (32_u32 >> cell.level().get()).max(1) };
        let corners = cell.corner_points();
        let top = self.solid.as_ref().map(|solid| solid.radius(cell.at_level(self.level)));
        let point = |k: u32| {
            let side = (k / steps) as usize;
            let (from, to) = (corners[side % corners.len()], corners[(side + 1) % corners.len()]);
            let point = from.lerp(to, f64::from(k % steps) / f64::from(steps)).normalize();
            point * top.unwrap_or_else(|| self.radius_at(view, point))
        };
        (0..=steps * corners.len() as u32).map(point).collect()
    }
}
