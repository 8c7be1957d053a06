//! The exported mesh as triangles for the GPU, and the cell that a ray hits on it.

use glam::{DVec2, DVec3, Vec3};

use super::CameraView;
use super::gpu::wgsl::wgsl_struct;
use crate::board::solid::{ReliefScale, Solid};
use crate::grid::{Band, CellId, CellSet, Level, Tiling, all_centres};
use crate::map::theme::colouring::Colouring;
use crate::map::theme::natural::shading_rise_m;
use crate::world::{Ground, World};

/// A wall is lit as a slope this steep.
const WALL_SLOPE: f64 = 0.95;
/// The fraction of the sky hidden at the foot of a wall that is at least a cell's width high.
const CREASE_SHADE: f64 = 0.6;

wgsl_struct! {
    pub(super) struct SolidVertex {
        position: Vec3,
        /// The direction of the cell's centre.
        cell_up: [i8; 3],
        /// From 0 at the edge of a cell's top to 1 at its middle. It is 1 all over a wall.
        inwardness: u8,
        colour: [u8; 3],
        is_pentagon: u8,
        /// The slope by which the face is lit.
        uphill: [i8; 3],
        /// The fraction of the sky that the vertex sees, as ambient occlusion.
        sky_exposure: i8,
        cell_index: u32,
    }
}

pub(crate) struct SolidModel {
    level: Level,
    radii: Vec<f64>,
    highest_radius: f64,
    pub(super) vertices: Vec<SolidVertex>,
    pub(super) indices: Vec<u32>,
}

impl SolidModel {
    /// With relief and all land, this level's vertices take 105 MB. The next level's would exceed wgpu's buffer
    /// limit.
    pub const FINEST_LEVEL: Level = Level::clamped(7);

    /// Builds the model, or returns `None` as soon as `cancelled` returns true.
    pub fn new(
        world: &World,
        level: Level,
        relief: ReliefScale,
        colouring: Colouring<'_>,
        cancelled: impl Fn() -> bool + Sync,
    ) -> Option<Self> {
        let (cells, radius_km) = (CellSet::planet(level), world.settings().radius_km());
        let grounds_of = |chunk| world.grounds(&cells, chunk);
        let solid = Solid::new(&cells, grounds_of, radius_km, false, relief, &cancelled)?;
        let points: Vec<DVec3> =
            cells.chunks().into_iter().flat_map(|chunk| solid.vertices(chunk)).collect();
        let centres = all_centres(level);
        let mut vertices = Vec::new();
        let mut indices = Vec::new();
        // Each face is a fan about its first point.
        let mut add_fan = |face: &mut dyn Iterator<Item = SolidVertex>, closed: bool| {
            let hub = vertices.len() as u32;
            vertices.extend(face);
            let last = vertices.len() as u32 - 1;
            indices.extend((hub + 1..last).flat_map(|k| [hub, k, k + 1]));
            indices.extend(closed.then_some([hub, last, hub + 1]).into_iter().flatten());
        };
        let grounds: Vec<(CellId, Ground)> =
            Band::all(level).flat_map(|band| band.pick(world.patch(band.rect()))).collect();
        // Scales a sum over six neighbours to the rise across one cell, in units of `shading_rise_m`.
        let per_rise = 1.0 / (3.0 * f64::from(shading_rise_m(world, level)) * level.spacing_rad());
        // The fraction of the sky that a corner sees, under the highest top that meets there.
        let sky_exposure = |point: DVec3, corner: u64| {
            let highest = CellId::meeting_at(level, corner)
                .map(|cell| solid.radius(cell))
                .into_iter()
                .fold(0.0, f64::max);
            1.0 - CREASE_SHADE
                * ((highest - point.length()) / level.spacing_rad()).clamp(0.0, 1.0).sqrt()
        };
        for &(cell, ground) in &grounds {
            if cancelled() {
                return None;
            }
            let centre = centres[cell.index() as usize];
            let colour = colouring
                .colour(cell, &ground, || cell.area_among(|cell| centres[cell.index() as usize]));
            let gradient = |other: CellId| {
                let index = other.index() as usize;
                (centres[index] - centre)
                    * (grounds[index].1.surface_m - ground.surface_m)
                    * per_rise
            };
            let uphill: DVec3 = if ground.terrain.is_water() {
                DVec3::ZERO
            } else {
                cell.neighbours().into_iter().map(gradient).sum()
            };
            let uphill = uphill * (0.7 * colouring.look.shading() / (1.0 + uphill.length()));
            let signed_byte = |value: f64| (value * 127.0).round() as i8;
            let vertex = |point: DVec3, inwardness: u8, uphill: DVec3, exposure: f64| SolidVertex {
                position: point.as_vec3(),
                cell_up: centre.to_array().map(signed_byte),
                inwardness,
                colour,
                is_pentagon: 255 * u8::from(cell.is_pentagon()),
                uphill: uphill.to_array().map(signed_byte),
                sky_exposure: signed_byte(exposure),
                cell_index: cell.index() as u32,
            };
            let (corners, ids) =
                (solid.top(cell).map(|k| points[k as usize]), cell.corner_indices());
            let rim = corners
                .into_iter()
                .zip(ids)
                .map(|(point, id)| vertex(point, 0, uphill, sky_exposure(point, id)));
            add_fan(&mut [vertex(mean(&corners), 255, uphill, 1.0)].into_iter().chain(rim), true);
            for wall in solid.walls(cell) {
                let slope =
                    (centre - centres[wall.facing.index() as usize]).normalize() * WALL_SLOPE;
                let top = solid.radius(cell);
                let on_wall = |&k: &u32| {
                    let below =
                        ((top - points[k as usize].length()) / level.spacing_rad()).clamp(0.0, 1.0);
                    vertex(points[k as usize], 255, slope, 0.85 - CREASE_SHADE * 0.7 * below.sqrt())
                };
                add_fan(&mut wall.vertices().iter().map(on_wall), false);
            }
        }
        let radii: Vec<f64> = level.cells().map(|cell| solid.radius(cell)).collect();
        Some(Self {
            highest_radius: radii.iter().copied().fold(1.0, f64::max),
            level,
            radii,
            vertices,
            indices,
        })
    }

    /// The distance of a cell's top from the planet's centre.
    pub fn radius(&self, cell: CellId) -> f64 {
        self.radii[cell.index() as usize]
    }

    pub fn highest_radius(&self) -> f64 {
        self.highest_radius
    }

    /// The cell at a position in the picture. This walks the ray from cell to cell until it is under a top, treating
    /// each cell as a pyramid whose tip is the planet's centre.
    pub fn pick(&self, view: &CameraView, position: DVec2) -> Option<CellId> {
        let ray = view.ray(position);
        let (enter, leave) = view.span_in_sphere(ray, self.highest_radius)?;
        let mut from = enter.max(0.0);
        let mut cell = CellId::holding((view.eye + ray * from).normalize(), self.level);
        // A line crosses fewer cells than this, even all the way round.
        for _ in 0..12 * self.level.side() {
            let centre = cell.point();
            // The distance along the ray to each side through which it could leave the cell.
            let exits = cell.neighbours().into_iter().filter_map(|next| {
                let outward = next.point() - centre;
                (outward.dot(ray) > 0.0).then(|| (-outward.dot(view.eye) / outward.dot(ray), next))
            });
            let (exit, next) = exits.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((leave, cell));
            let top = mean(&cell.corner_points()).dot(centre) * self.radius(cell);
            if [from, exit.min(leave)]
                .iter()
                .any(|&along| (view.eye + ray * along).dot(centre) <= top)
            {
                return Some(cell);
            }
            if exit >= leave {
                break;
            }
            (from, cell) = (exit, next);
        }
        None
    }
}

fn mean(points: &[DVec3]) -> DVec3 {
    points.iter().sum::<DVec3>() / points.len() as f64
}
