//! A patch as `globe.wgsl` takes it, and the grid of corners that all patches share.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, IVec2};

use crate::grid::Level;
use crate::render::mesh::{MOST_SPLITS, MeshPatch, PatchHexes};
use crate::render::tiles::{PlacedTile, TileCache, slot_origin};
use crate::render::triangle::Triangle;
use crate::render::{CameraView, PlanetScene};

/// The fields are described at `Instance` in the shader.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct PatchInstance {
    corners: [[f32; 4]; 3],
    ground: [[f32; 4]; 2],
    heights: [[f32; 4]; 2],
    hexes: [[f32; 2]; 4],
    edges: [[f32; 4]; 2],
    outline: [[f32; 2]; 4],
    hex_tile_start: [f32; 2],
    heights_arrived: f32,
    coarse_has_land_use: f32,
}

pub(super) const LAYOUTS: [wgpu::VertexBufferLayout<'static>; 2] = [
    wgpu::VertexBufferLayout {
        array_stride: size_of::<[f32; 3]>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3],
    },
    wgpu::VertexBufferLayout {
        array_stride: size_of::<PatchInstance>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4, 5 => Float32x4, 6 => Float32x4,
            7 => Float32x4, 8 => Float32x4, 9 => Float32x4, 10 => Float32x4, 11 => Float32x4, 12 => Float32x4,
            13 => Float32x4, 14 => Float32x4,
        ],
    },
];

fn in_tile(triangle: &Triangle, PlacedTile { tile, slot, .. }: PlacedTile) -> [f32; 4] {
    let side = f64::from(tile.level.side());
    let first = triangle.place(0) * side - IVec2::from(tile.rect().low).as_dvec2();
    [first.x as f32, first.y as f32, (side / f64::from(1 << triangle.depth)) as f32, slot as f32]
}

/// Small coordinates keep their digits, however near the eye is. Returns those, and what was taken off them.
fn near_zero(lattice: [DVec2; 3]) -> ([[f32; 2]; 3], DVec2) {
    let whole = lattice[0].floor();
    (lattice.map(|corner| (corner - whole).as_vec2().into()), whole)
}

/// The edges along x and y, such that the mean square of all three is 1.
fn unit_edges(hexes: &PatchHexes) -> [DVec3; 2] {
    let length = (hexes.edges.iter().map(|edge| edge.length_squared()).sum::<f64>() / 3.0).sqrt();
    [hexes.edges[0] / length, hexes.edges[1] / length]
}

/// Makes the instances of one picture of the ground.
pub(crate) struct Instancer<'a> {
    pub planet: &'a PlanetScene,
    pub view: &'a CameraView,
    pub tiles: &'a TileCache,
    pub reads_hexes: bool,
    /// The level whose borders are drawn.
    pub grid_level: Level,
    pub time_s: Option<f64>,
}

impl Instancer<'_> {
    /// The instance, and the tile of ground that it shows. It is `None` until a tile can stand in.
    pub fn instance(&self, patch: &MeshPatch) -> Option<(PatchInstance, PlacedTile)> {
        let (triangle, source) = (&patch.triangle, &self.planet.source);
        let ground_for = |tile| self.tiles.ground_for(source, tile);
        let fine = ground_for(triangle.tile(patch.data_level))?;
        let coarse = fine.tile.parent().and_then(ground_for).unwrap_or(fine);
        let arrived = fine.arrived(self.time_s);
        let mut heights = [fine; 2];
        if self.view.tilted {
            let own = ground_for(patch.height_tile(patch.mesh_level))?;
            heights = [own, own.tile.parent().and_then(ground_for).unwrap_or(own)];
        }

        let wanted = triangle.tile(patch.hexes.level);
        let (hex_tile, slot) = match self.reads_hexes {
            true => {
                self.tiles.hexes_for(source, wanted).map(|placed| (placed.tile, placed.slot))?
            }
            false => (wanted, 0),
        };
        let shrink = f64::from(1 << (wanted.level.get() - hex_tile.level.get()));
        let ([a, b, c], whole) = near_zero(patch.hexes.lattice.map(|corner| corner / shrink));
        let origin = (IVec2::from(slot_origin(slot).map(|v| v as i32))
            - IVec2::from(hex_tile.rect().low))
        .as_dvec2()
            + whole;
        let [along_x, along_y] = unit_edges(&patch.hexes);
        let outline = patch.outline.map_or([[0.0; 2]; 4], |outline| {
            let ([a, b, c], _) = near_zero(outline.lattice);
            [a, b, c, unit_edges(&outline).map(|edge| edge.length_squared() as f32)]
        });

        // Raised a little, flat triangles lie as much above the sphere as under it.
        let radius = 1.0 + if self.view.tilted { 0.0 } else { 0.085 * triangle.edge_rad().powi(2) };
        let extras = [heights[0].tile.level.get().into(), f64::from(triangle.is_upper()), arrived];
        let instance = PatchInstance {
            corners: [0, 1, 2].map(|k| {
                (triangle.points[k] * radius - self.view.eye).extend(extras[k]).as_vec4().into()
            }),
            ground: [fine, coarse].map(|tile| in_tile(triangle, tile)),
            heights: heights.map(|tile| in_tile(triangle, tile)),
            hexes: [a, b, c, origin.as_vec2().into()],
            edges: [
                along_x.extend(f64::from(hex_tile.level == self.grid_level)).as_vec4().into(),
                along_y.extend(fine.tile.level.get().into()).as_vec4().into(),
            ],
            outline,
            hex_tile_start: (IVec2::from(hex_tile.rect().low).as_dvec2() - whole).as_vec2().into(),
            heights_arrived: heights[0].arrived(self.time_s) as f32,
            coarse_has_land_use: coarse.has_land_use.into(),
        };
        Some((instance, fine))
    }
}

/// The corners of a patch for each number of splits, and its triangles.
pub(crate) struct PatchGrid {
    pub corners: Vec<[f32; 3]>,
    pub indices: Vec<u16>,
    /// By the number of splits: the indices of the surface, and of the skirt that follows it.
    pub ranges: Vec<[Range<u32>; 2]>,
}

impl PatchGrid {
    pub fn new() -> Self {
        let mut grid = Self { corners: Vec::new(), indices: Vec::new(), ranges: Vec::new() };
        for splits in 0..=MOST_SPLITS {
            grid.add(1 << splits);
        }
        grid
    }

    fn add(&mut self, side: u16) {
        let weight = |steps: u16| f32::from(steps) / f32::from(side);
        let first = self.corners.len() as u16;
        let index = |a: u16, b: u16| first + b * (2 * side + 3 - b) / 2 + a;
        let start = self.indices.len() as u32;
        for b in 0..=side {
            for a in 0..=side - b {
                self.corners.push([weight(a), weight(b), 0.0]);
                if a + b < side {
                    self.indices.extend([index(a, b), index(a + 1, b), index(a, b + 1)]);
                }
                if a + b + 1 < side {
                    self.indices.extend([index(a + 1, b), index(a + 1, b + 1), index(a, b + 1)]);
                }
            }
        }
        let middle = self.indices.len() as u32;
        let edges: [&dyn Fn(u16) -> (u16, u16); 3] =
            [&|k| (k, 0), &|k| (side - k, k), &|k| (0, side - k)];
        let rim: Vec<(u16, u16)> = edges.iter().flat_map(|edge| (0..side).map(edge)).collect();
        let feet = self.corners.len() as u16;
        for (k, &(a, b)) in (0..).zip(&rim) {
            self.corners.push([weight(a), weight(b), 1.0]);
            let next = (k + 1) % (3 * side);
            let (c, d) = rim[usize::from(next)];
            self.indices.extend([
                index(a, b),
                feet + k,
                index(c, d),
                index(c, d),
                feet + k,
                feet + next,
            ]);
        }
        self.ranges.push([start..middle, middle..self.indices.len() as u32]);
    }
}
