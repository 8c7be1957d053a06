//! The exported mesh as triangles for the GPU, and the cell that a ray hits on it.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3};

use super::CameraView;
use crate::grid::{Band, CellId, CellSet, Chunk, Level, all_centres};
use crate::style::look::Look;
use crate::world::{Relief, Solid, World};

/// How bright a wall is beside its top.
const WALL_SHADE: f32 = 0.74;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct SolidVertex {
    position: [f32; 3],
    normal: [i8; 4],
    colour: [u8; 4],
    cell: u32,
}

impl SolidVertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Snorm8x4, 2 => Unorm8x4, 3 => Uint32],
    };
}

pub(crate) struct SolidModel {
    solid: Solid<CellSet>,
    highest_radius: f64,
    pub(super) vertices: Vec<SolidVertex>,
    pub(super) indices: Vec<u32>,
}

impl SolidModel {
    /// All land with relief, this level's vertices take 90 MB; the next's would pass wgpu's limit.
    pub const FINEST_LEVEL: Level = Level::clamped(7);

    /// Returns `None` as soon as `cancelled` says so.
    pub fn new(
        world: &World,
        level: Level,
        relief: Relief,
        look: Look,
        cancelled: impl Fn() -> bool + Sync,
    ) -> Option<Self> {
        let solid = Solid::new(world, CellSet::planet(level), relief, &cancelled)?;
        let points: Vec<DVec3> =
            Band::all(level).flat_map(|band| solid.vertices(Chunk::Band(band))).collect();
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
        for (cell, ground) in Band::all(level).flat_map(|band| band.pick(world.patch(band.rect())))
        {
            if cancelled() {
                return None;
            }
            let centre = centres[cell.index() as usize];
            let colour = look
                .colour(cell, &ground, || cell.area_among(|cell| centres[cell.index() as usize]));
            let vertex = |point: DVec3, normal: DVec3, inward: f64, shade: f32| {
                let [red, green, blue] = colour.map(|channel| (f32::from(channel) * shade) as u8);
                SolidVertex {
                    position: point.as_vec3().into(),
                    normal: normal.extend(inward).to_array().map(|v| (v * 127.0).round() as i8),
                    colour: [red, green, blue, 255 * u8::from(cell.is_pentagon())],
                    cell: cell.index() as u32,
                }
            };
            let corners = solid.top(cell).map(|k| points[k as usize]);
            let rim = corners.into_iter().map(|corner| vertex(corner, centre, 0.0, 1.0));
            add_fan(&mut [vertex(mean(&corners), centre, 1.0, 1.0)].into_iter().chain(rim), true);
            for wall in solid.walls(cell) {
                let normal = (centres[wall.facing.index() as usize] - centre).normalize();
                add_fan(
                    &mut wall
                        .vertices()
                        .iter()
                        .map(|&k| vertex(points[k as usize], normal, 1.0, WALL_SHADE)),
                    false,
                );
            }
        }
        Some(Self { highest_radius: solid.highest_radius(), solid, vertices, indices })
    }

    pub fn radius(&self, cell: CellId) -> f64 {
        self.solid.radius(cell)
    }

    pub fn highest_radius(&self) -> f64 {
        self.highest_radius
    }

    /// Follows the ray from cell to cell until it is under a top. Each cell is the part of its
    /// pyramid, whose tip is the planet's centre, that lies under its top.
    pub fn pick(&self, view: &CameraView, position: DVec2) -> Option<CellId> {
        let ray = view.ray(position);
        let (enter, leave) = view.span_in_sphere(ray, self.highest_radius)?;
        let mut from = enter.max(0.0);
        let mut cell = CellId::holding((view.eye + ray * from).normalize(), self.solid.level());
        // A line crosses fewer cells than this, even all the way round.
        for _ in 0..12 * self.solid.level().side() {
            let centre = cell.point();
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
