//! The plain prisms' vertices for the GPU: one flat colour for each cell, shaded like the globe.

use glam::{DVec3, Vec3};

use super::BlockMesh;
use crate::board::prisms::Prisms;
use crate::grid::{CellArray, CellIndex, Level, Tiling};
use crate::map::theme::colouring::Colouring;
use crate::map::theme::natural::shading_rise_m;
use crate::render::gpu::wgsl::wgsl_struct;
use crate::value::colour::Rgb;
use crate::world::World;

/// A wall is lit as a slope this steep.
const WALL_SLOPE: f64 = 0.95;
/// The fraction of the sky hidden at the foot of a wall that is at least a cell's width high.
const CREASE_SHADE: f64 = 0.6;

wgsl_struct! {
    pub(in crate::render) struct PrismVertex {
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

pub(super) struct PrismLook {
    pub prisms: Prisms,
    colours: CellArray<Rgb>,
    /// Scales a sum of rises in metres over six neighbours to the slope that shades a top.
    slope_per_rise: f64,
    /// How strongly slopes are shaded, from 0 to 1.
    shading: f64,
}

fn signed_byte(value: f64) -> i8 {
    (value * 127.0).round() as i8
}

impl PrismLook {
    pub fn new(prisms: Prisms, world: &World, colouring: Colouring<'_>) -> Self {
        let spacing_rad = prisms.grid().spacing_rad();
        let rise_m = shading_rise_m(world, Level::nearest(spacing_rad, 1.0));
        Self {
            colours: CellArray::from_parallel_fn(prisms.grid(), |cell| {
                colouring.on_board(&prisms.board, cell)
            }),
            slope_per_rise: 1.0 / (3.0 * f64::from(rise_m) * spacing_rad),
            shading: colouring.look.shading(),
            prisms,
        }
    }

    /// The vertex in the middle of a cell's top, which is also the cell's one vertex in a coarse mesh.
    pub fn coarse_vertex(&self, cell: CellIndex, origin: DVec3) -> PrismVertex {
        let (board, grid) = (&self.prisms.board, self.prisms.grid());
        let (centre, ground, corners) =
            (grid.point(cell), board.ground(cell), grid.cell_corners(cell));
        let gradient = |other| {
            (grid.point(other) - centre) * (board.ground(other).surface_m - ground.surface_m)
        };
        let uphill = match ground.terrain.is_water() {
            true => DVec3::ZERO,
            false => grid.neighbours(cell).map(gradient).sum::<DVec3>() * self.slope_per_rise,
        };
        let middle = corners.iter().sum::<DVec3>() / corners.len() as f64;
        PrismVertex {
            position: (middle * self.prisms.radius(cell) - origin).as_vec3(),
            cell_up: centre.to_array().map(signed_byte),
            inwardness: 255,
            colour: self.colours[cell],
            is_pentagon: 255 * u8::from(corners.len() == 5),
            uphill: (uphill * (0.7 * self.shading / (1.0 + uphill.length())))
                .to_array()
                .map(signed_byte),
            sky_exposure: 127,
            cell_index: cell.index() as u32,
        }
    }

    pub fn detailed_mesh(&self, cells: &[CellIndex], origin: DVec3) -> BlockMesh {
        let (prisms, grid) = (&self.prisms, self.prisms.grid());
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        // Each face is a fan about its first point.
        let mut add_fan = |face: &mut dyn Iterator<Item = PrismVertex>, closed: bool| {
            let hub = vertices.len() as u32;
            vertices.extend(face);
            let last = vertices.len() as u32 - 1;
            indices.extend((hub + 1..last).flat_map(|k| [hub, k, k + 1]));
            indices.extend(closed.then_some([hub, last, hub + 1]).into_iter().flatten());
        };
        // How much of the sky is hidden at this depth below a top, as a fraction of the most.
        let crease = |depth: f64| (depth / grid.spacing_rad()).clamp(0.0, 1.0).sqrt();
        for &cell in cells {
            let (middle, top, corners) =
                (self.coarse_vertex(cell, origin), prisms.radius(cell), grid.cell_corners(cell));
            let at = |point: DVec3, exposure: f64| PrismVertex {
                position: (point - origin).as_vec3(),
                sky_exposure: signed_byte(exposure),
                ..middle
            };
            let rim = corners.into_iter().zip(grid.face(cell)).map(|(point, corner)| {
                let highest = grid
                    .meeting_at(corner)
                    .map(|cell| prisms.radius(cell))
                    .into_iter()
                    .fold(0.0, f64::max);
                PrismVertex {
                    inwardness: 0,
                    ..at(point * top, 1.0 - CREASE_SHADE * crease(highest - top))
                }
            });
            add_fan(&mut [middle].into_iter().chain(rim), true);
            for side in 0..corners.len() {
                let Some([left_radii, right_radii]) = prisms.wall(cell, side) else { continue };
                let (left, right) = (corners[side], corners[(side + 1) % corners.len()]);
                let uphill =
                    (left.cross(right - left).normalize() * WALL_SLOPE).to_array().map(signed_byte);
                let down = left_radii.into_iter().map(|radius| (left, radius));
                let outline =
                    down.chain(right_radii.into_iter().rev().map(|radius| (right, radius)));
                let on_wall = |(corner, radius): (DVec3, f64)| PrismVertex {
                    uphill,
                    ..at(corner * radius, 0.85 - CREASE_SHADE * 0.7 * crease(top - radius))
                };
                add_fan(&mut outline.map(on_wall), false);
            }
        }
        BlockMesh {
            vertices: bytemuck::cast_slice(&vertices).to_vec(),
            indices,
            ..BlockMesh::default()
        }
    }
}
