//! The plain prisms of an OBJ or a glTF, as a closed solid with numbered vertices: a flat top for each cell, and walls
//! where heights differ.
//!
//! A corner has one vertex for each distinct height among its three cells. A wall takes in every
//! vertex that it passes, so each edge has exactly two faces:
//!
//! ```text
//!    high cell's top ──●───────●
//!                      │       │
//!    a third cell's ───●  wall │
//!                      │       │
//!    low cell's top ───●───────●
//! ```

use glam::DVec3;
use rayon::prelude::*;

use crate::board::ReliefScale;
use crate::grid::{Around, Tiling, TilingChunk};
use crate::world::Ground;

/// The height step of a whole planet, in radii: large enough for distinct heights to stay distinct in a file.
const PLANET_STEP_RADII: f64 = 1e-6;
/// The height step of a region, which is exported in metres.
const REGION_STEP_M: f64 = 0.05;

/// One wall, which belongs to the higher of its two cells.
pub(super) struct Wall<C> {
    /// The lower cell, which the wall faces.
    pub facing: C,
    /// The index of the higher cell's side on which the wall stands.
    pub side: usize,
    vertices: [u32; 6],
    len: usize,
}

impl<C> Wall<C> {
    /// From four to six vertices, anticlockwise seen from the lower cell.
    pub fn vertices(&self) -> &[u32] {
        &self.vertices[..self.len]
    }
}

/// A compact prefix sum that gives the index of each corner's lowest vertex, in half a byte per corner.
#[derive(Default)]
struct FirstVertices {
    /// For each group of 16 corners: the index of its first vertex, and each corner's vertex count in two bits.
    groups: Vec<(u32, u32)>,
    corners: usize,
    vertices: u32,
}

impl FirstVertices {
    fn push(&mut self, count: u32) {
        let within = self.corners % 16;
        if within == 0 {
            self.groups.push((self.vertices, 0));
        }
        self.groups[self.corners / 16].1 |= count << (2 * within);
        self.corners += 1;
        self.vertices += count;
    }

    #[inline(always)]
    fn get(&self, corner: usize) -> Option<u32> {
        let (first, counts) = self.groups.get(corner / 16)?;
        let before = counts & ((1 << (2 * (corner % 16))) - 1);
        // Sum the two-bit counts: every set bit adds 1, and each high bit adds 1 more.
        Some(first + before.count_ones() + (before & 0xaaaa_aaaa).count_ones())
    }
}

/// The mesh of a tiling, whose vertex count must fit a `u32`. It stores 5 bytes per cell with relief and
/// nothing without; vertices and faces are made on demand. A region's outer walls go down to its lowest cell.
pub(super) struct PrismSolid<'a, T> {
    tiling: &'a T,
    step_radii: f64,
    /// Each cell's height, in steps of `step_radii`. Empty without relief.
    heights: Vec<u32>,
    min_height: u32,
    /// Empty without relief.
    first_vertices: FirstVertices,
}

impl<'a, T: Tiling> PrismSolid<'a, T> {
    /// Reads the cells' heights from `grounds_of`. Returns `None` as soon as `cancelled` returns true.
    pub fn new(
        tiling: &'a T,
        grounds_of: impl Fn(TilingChunk) -> Vec<Ground> + Sync,
        radius_km: f64,
        is_region: bool,
        relief: ReliefScale,
        cancelled: impl Fn() -> bool + Sync,
    ) -> Option<Self> {
        let radius_m = radius_km * 1000.0;
        let step_radii = if is_region { REGION_STEP_M / radius_m } else { PLANET_STEP_RADII };
        let first_vertices = FirstVertices::default();
        let mut solid =
            Self { tiling, step_radii, heights: Vec::new(), min_height: 0, first_vertices };
        if relief.times() == 0.0 {
            return Some(solid);
        }
        let chunks = tiling.chunks();
        let steps_per_m = relief.times() / radius_m / step_radii;
        solid.heights.reserve_exact(chunks.last().map_or(0, |last| last.cells().end));
        for chunks in chunks.chunks(16) {
            if cancelled() {
                return None;
            }
            solid.heights.par_extend(
                (chunks.par_iter().flat_map_iter(|&chunk| grounds_of(chunk)))
                    .map(|ground| (ground.surface_m * steps_per_m).round() as u32),
            );
        }
        solid.min_height = solid.heights.iter().copied().min().unwrap_or(0);
        let mut firsts = FirstVertices::default();
        firsts.groups.reserve_exact(solid.heights.len() / 8 + 1);
        for chunks in chunks.chunks(16) {
            let counts: Vec<u32> = (chunks.par_iter())
                .flat_map_iter(|chunk| chunk.corners())
                .map(|corner| solid.heights_at(corner).count() as u32)
                .collect();
            for count in counts {
                firsts.push(count);
            }
        }
        solid.first_vertices = firsts;
        Some(solid)
    }

    pub fn has_relief(&self) -> bool {
        !self.heights.is_empty()
    }

    /// The distance of a cell's corners from the planet's centre, in radii.
    pub fn radius(&self, cell: T::Cell) -> f64 {
        self.radius_of(self.height(cell))
    }

    fn radius_of(&self, height: u32) -> f64 {
        1.0 + f64::from(height) * self.step_radii
    }

    fn height(&self, cell: T::Cell) -> u32 {
        let index = self.tiling.index(cell);
        index.and_then(|index| self.heights.get(index)).copied().unwrap_or(self.min_height)
    }

    /// The distinct heights at a corner, from the lowest up.
    fn heights_at(&self, corner: usize) -> impl Iterator<Item = u32> + use<T> {
        let mut heights = [0; 3];
        if self.has_relief() {
            heights = self.tiling.meeting_at(corner).map(|cell| self.height(cell));
            heights.sort_unstable();
        }
        (0..3).filter(move |&k| k == 0 || heights[k] != heights[k - 1]).map(move |k| heights[k])
    }

    #[inline(always)]
    fn vertex(&self, corner: usize, height: u32) -> u32 {
        match self.first_vertices.get(corner) {
            Some(first) => {
                first + self.heights_at(corner).filter(|&other| other < height).count() as u32
            }
            None => corner as u32,
        }
    }

    /// The vertices at a chunk's corners. Those of all chunks, concatenated, are the mesh's in index order.
    pub fn vertices(&self, chunk: TilingChunk) -> Vec<DVec3> {
        let points = self.tiling.corner_points(chunk);
        if !self.has_relief() {
            return points;
        }
        let column = |(corner, point): (usize, DVec3)| {
            self.heights_at(corner).map(move |height| point * self.radius_of(height))
        };
        chunk.corners().zip(points).flat_map(column).collect()
    }

    /// The vertices of a cell's top, anticlockwise seen from outside.
    #[inline(always)]
    pub fn top(&self, cell: T::Cell) -> Around<u32> {
        let height = self.height(cell);
        self.tiling.face(cell).map(|corner| self.vertex(corner, height))
    }

    /// The walls from a cell down to its lower neighbours.
    pub fn walls(&self, cell: T::Cell) -> impl Iterator<Item = Wall<T::Cell>> {
        let high = self.height(cell);
        let neighbours = self.tiling.around(cell).into_iter().enumerate();
        let lower = neighbours.filter(move |&(_, other)| self.height(other) < high);
        lower.map(move |(side, facing)| {
            let corners = self.tiling.face(cell);
            let column = |k: usize| {
                let corner = corners[k % corners.len()];
                self.vertex(corner, self.height(facing))..=self.vertex(corner, high)
            };
            let mut wall = Wall { facing, side, vertices: [0; 6], len: 0 };
            for vertex in column(side).rev().chain(column(side + 1)) {
                wall.vertices[wall.len] = vertex;
                wall.len += 1;
            }
            wall
        })
    }
}
