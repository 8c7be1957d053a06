//! The planet as a closed solid: a flat top for each cell, and walls where heights differ.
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

use std::borrow::Borrow;
use std::str::FromStr;

use glam::DVec3;
use rayon::prelude::*;

use crate::ValueError;
use crate::grid::{Around, CellId, CellSet, Chunk, Level};
use crate::value::within;
use crate::world::World;

/// Heights are whole multiples of this, in radii, so that those that differ still do in a file.
/// A region, which is written in metres, has steps of the second.
const LIFT_UNIT: f64 = 1e-6;
const REGION_LIFT_M: f64 = 0.05;

/// How many times their true height the cells are raised. Zero gives the plain unit sphere.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Relief(f64);

impl Relief {
    pub const MAX: f64 = 200.0;

    pub fn new(times: f64) -> Result<Self, ValueError> {
        within("relief", times, 0.0, Self::MAX).map(Self)
    }

    pub fn times(self) -> f64 {
        self.0
    }
}

impl FromStr for Relief {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let refuse =
            |_| ValueError::new("relief", text, format!("use a number from 0 to {}", Self::MAX));
        Self::new(text.trim().parse().map_err(refuse)?)
    }
}

/// One wall, which belongs to the higher of its two cells.
pub(crate) struct Wall {
    /// The lower cell, which the wall faces.
    pub facing: CellId,
    /// The higher cell's side that it stands on.
    pub side: usize,
    vertices: [u32; 6],
    len: usize,
}

impl Wall {
    /// From four to six vertices, anticlockwise seen from the lower cell.
    pub fn vertices(&self) -> &[u32] {
        &self.vertices[..self.len]
    }
}

/// The number of each corner's lowest vertex, in half a byte a corner.
#[derive(Default)]
struct FirstVertices {
    /// For each 16 corners, the number for the first, and how many vertices each has, in two bits.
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
    fn get(&self, place: usize) -> Option<u32> {
        let (first, counts) = self.groups.get(place / 16)?;
        let before = counts & ((1 << (2 * (place % 16))) - 1);
        Some(first + before.count_ones() + (before & 0xaaaa_aaaa).count_ones())
    }
}

/// The mesh of a cell set whose vertices fit a `u32`. It holds 5 bytes a cell with relief and nothing
/// without; vertices and faces are made on demand. A region's outer walls go down to its lowest top.
pub(crate) struct Solid<S> {
    cell_set: S,
    /// In radii.
    unit: f64,
    /// Each cell's height in that unit, and the least of them. Empty without relief.
    lifts: Vec<u32>,
    floor: u32,
    /// Empty without relief.
    first_vertices: FirstVertices,
}

impl<S: Borrow<CellSet> + Sync> Solid<S> {
    /// Returns `None` as soon as `cancelled` says so.
    pub fn new(
        world: &World,
        cell_set: S,
        relief: Relief,
        cancelled: impl Fn() -> bool + Sync,
    ) -> Option<Self> {
        let radius_m = world.settings().radius_km() * 1000.0;
        let unit =
            if cell_set.borrow().region().is_some() { REGION_LIFT_M / radius_m } else { LIFT_UNIT };
        let mut solid = Self {
            cell_set,
            unit,
            lifts: Vec::new(),
            floor: 0,
            first_vertices: FirstVertices::default(),
        };
        if relief.0 == 0.0 {
            return Some(solid);
        }
        let (chunks, units_per_m) = (solid.cell_set.borrow().chunks(), relief.0 / radius_m / unit);
        solid.lifts.reserve_exact(solid.cell_set.borrow().cell_count() as usize);
        for chunks in chunks.chunks(16) {
            if cancelled() {
                return None;
            }
            solid.lifts.par_extend(
                chunks
                    .par_iter()
                    .flat_map_iter(|&chunk| world.grounds(chunk))
                    .map(|(_, ground)| (ground.surface_m * units_per_m).round() as u32),
            );
        }
        solid.floor = solid.lifts.iter().copied().min().unwrap_or(0);
        let mut firsts = FirstVertices::default();
        firsts.groups.reserve_exact(solid.lifts.len() / 8 + 1);
        for chunks in chunks.chunks(16) {
            let counts: Vec<u32> = (chunks.par_iter())
                .flat_map_iter(|chunk| chunk.corner_indices())
                .map(|corner| solid.lifts_at(corner).count() as u32)
                .collect();
            for count in counts {
                firsts.push(count);
            }
        }
        solid.first_vertices = firsts;
        Some(solid)
    }

    pub fn level(&self) -> Level {
        self.cell_set.borrow().level()
    }

    pub fn has_relief(&self) -> bool {
        !self.lifts.is_empty()
    }

    /// The distance of a cell's corners from the planet's centre, in radii.
    pub fn radius(&self, cell: CellId) -> f64 {
        self.radius_of(self.lift(cell))
    }

    /// The greatest [`radius`](Self::radius).
    pub fn highest_radius(&self) -> f64 {
        self.radius_of(self.lifts.iter().copied().max().unwrap_or(0))
    }

    fn radius_of(&self, lift: u32) -> f64 {
        1.0 + f64::from(lift) * self.unit
    }

    fn lift(&self, cell: CellId) -> u32 {
        self.cell_set
            .borrow()
            .index_of(cell)
            .and_then(|index| self.lifts.get(index))
            .copied()
            .unwrap_or(self.floor)
    }

    /// The distinct heights at a corner, from the lowest up.
    fn lifts_at(&self, corner: u64) -> impl Iterator<Item = u32> + use<S> {
        let mut lifts = [0; 3];
        if self.has_relief() {
            lifts = CellId::meeting_at(self.level(), corner).map(|cell| self.lift(cell));
            lifts.sort_unstable();
        }
        (0..3).filter(move |&k| k == 0 || lifts[k] != lifts[k - 1]).map(move |k| lifts[k])
    }

    #[inline(always)]
    fn vertex(&self, corner: u64, lift: u32) -> u32 {
        let place = self.cell_set.borrow().corner_place(corner);
        match self.first_vertices.get(place) {
            Some(first) => {
                first + self.lifts_at(corner).filter(|&other| other < lift).count() as u32
            }
            None => place as u32,
        }
    }

    /// A chunk's share of the vertices. Part after chunk, they are numbered from 0.
    pub fn vertices(&self, chunk: Chunk<'_>) -> Vec<DVec3> {
        let corners = chunk.corners().into_iter();
        if !self.has_relief() {
            return corners.map(|(_, point)| point).collect();
        }
        let column = |(corner, point): (u64, DVec3)| {
            self.lifts_at(corner).map(move |lift| point * self.radius_of(lift))
        };
        corners.flat_map(column).collect()
    }

    /// The vertices of a cell's top, anticlockwise seen from outside.
    pub fn top(&self, cell: CellId) -> Around<u32> {
        let lift = self.lift(cell);
        cell.corner_indices().map(|corner| self.vertex(corner, lift))
    }

    /// The walls from a cell down to its lower neighbours.
    pub fn walls(&self, cell: CellId) -> impl Iterator<Item = Wall> {
        let high = self.lift(cell);
        let lower = cell
            .neighbours()
            .into_iter()
            .enumerate()
            .filter(move |&(_, other)| self.lift(other) < high);
        lower.map(move |(side, facing)| {
            let corners = cell.corner_indices();
            let column = |k: usize| {
                let corner = corners[k % corners.len()];
                self.vertex(corner, self.lift(facing))..=self.vertex(corner, high)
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
