//! What to draw, with no GPU state in it.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::{Camera, Lens, SolidModel};
use crate::grid::{CellId, Level};
use crate::world::World;

/// One level of one world, as a globe or as a solid.
#[derive(Clone)]
pub(crate) struct Subject {
    pub world: Arc<World>,
    pub level: Level,
    pub solid: Option<Arc<SolidModel>>,
}

impl PartialEq for Subject {
    fn eq(&self, other: &Self) -> bool {
        let solid = |subject: &Self| subject.solid.as_ref().map(Arc::as_ptr);
        Arc::ptr_eq(&self.world, &other.world)
            && self.level == other.level
            && solid(self) == solid(other)
    }
}

impl Subject {
    /// The cell drawn at a position in the picture.
    pub fn pick(&self, lens: &Lens, position: DVec2) -> Option<CellId> {
        match &self.solid {
            Some(solid) => solid.pick(lens, position),
            None => lens.ground_at(position).map(|point| CellId::holding(point, self.level)),
        }
    }

    /// The distance of a cell's corners from the planet's centre.
    pub fn radius(&self, cell: CellId) -> f64 {
        self.solid.as_ref().map_or(1.0, |solid| solid.radius(cell))
    }

    /// A cell's border as drawn, as a closed line of points.
    pub fn outline(&self, cell: CellId) -> Vec<DVec3> {
        // Sides are straight on the solid, and arcs on the globe.
        let steps = if self.solid.is_some() { 1 } else { (32_u32 >> self.level.get()).max(1) };
        let (corners, radius) = (cell.corner_points(), self.radius(cell));
        let point = |k: u32| {
            let side = (k / steps) as usize;
            let (from, to) = (corners[side % corners.len()], corners[(side + 1) % corners.len()]);
            from.lerp(to, f64::from(k % steps) / f64::from(steps)).normalize() * radius
        };
        (0..=steps * corners.len() as u32).map(point).collect()
    }
}

/// What is drawn over the terrain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Marks {
    pub grid: bool,
    pub pentagons: bool,
}

impl Default for Marks {
    fn default() -> Self {
        Self { grid: true, pentagons: false }
    }
}

/// The part of the target that the planet has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Viewport {
    pub origin_px: [u32; 2],
    pub size_px: [u32; 2],
    pub pixels_per_point: f32,
}

impl Viewport {
    pub(super) fn apply(&self, pass: &mut wgpu::RenderPass<'_>) {
        let ([x, y], [width, height]) =
            (self.origin_px.map(|v| v as f32), self.size_px.map(|v| v as f32));
        pass.set_viewport(x, y, width, height, 0.0, 1.0);
    }
}

/// One frame's worth of planet.
#[derive(Clone)]
pub(crate) struct Scene {
    pub subject: Subject,
    pub camera: Camera,
    pub marks: Marks,
    pub viewport: Viewport,
}

impl Scene {
    /// In pixels.
    pub fn lens(&self) -> Lens {
        Lens::new(self.camera, DVec2::from(self.viewport.size_px.map(f64::from)))
    }
}
