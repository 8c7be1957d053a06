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

use std::str::FromStr;

use glam::DVec3;
use rayon::prelude::*;

use super::{Ground, World};
use crate::ValueError;
use crate::error::within;
use crate::grid::{Around, Band, CellId, Level};

/// Heights are whole multiples of this, in radii, so that those that differ still do in a file.
const LIFT_UNIT: f64 = 1e-6;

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
    vertices: [u32; 6],
    len: usize,
}

impl Wall {
    /// From four to six vertices, anticlockwise seen from the lower cell.
    pub fn vertices(&self) -> &[u32] {
        &self.vertices[..self.len]
    }
}

/// The mesh of one level, for levels whose vertices fit a `u32`. It holds 12 bytes a cell with
/// relief and nothing without; vertices and faces are made on demand.
pub(crate) struct Solid {
    level: Level,
    /// Each cell's height in [`LIFT_UNIT`]s. Empty without relief.
    lifts: Vec<u32>,
    /// The number of each corner's lowest vertex. Empty without relief.
    first_vertices: Vec<u32>,
}

impl Solid {
    /// Returns `None` as soon as `cancelled` says so.
    pub fn new(
        world: &World,
        level: Level,
        relief: Relief,
        cancelled: impl Fn() -> bool + Sync,
    ) -> Option<Self> {
        let mut solid = Self { level, lifts: Vec::new(), first_vertices: Vec::new() };
        if relief.0 == 0.0 {
            return Some(solid);
        }
        let units_per_m = relief.0 / (world.settings().radius_km() * 1000.0) / LIFT_UNIT;
        let lift = |ground: Ground| (ground.surface_m * units_per_m).round() as u32;
        solid.lifts.reserve_exact(level.cell_count() as usize);
        for bands in Band::all(level).collect::<Vec<_>>().chunks(16) {
            if cancelled() {
                return None;
            }
            let grounds =
                bands.par_iter().flat_map_iter(|band| band.pick(world.patch(band.window())));
            solid.lifts.par_extend(grounds.map(|(_, ground)| lift(ground)));
        }
        let corners = (0..2 * (solid.lifts.len() - 2)).into_par_iter();
        let mut firsts: Vec<u32> =
            corners.map(|corner| solid.lifts_at(corner as u64).count() as u32).collect();
        let mut total = 0;
        for first in &mut firsts {
            total += std::mem::replace(first, total);
        }
        solid.first_vertices = firsts;
        Some(solid)
    }

    pub fn level(&self) -> Level {
        self.level
    }

    pub fn has_relief(&self) -> bool {
        !self.lifts.is_empty()
    }

    /// The distance of a cell's corners from the planet's centre, in radii.
    pub fn radius(&self, cell: CellId) -> f64 {
        radius(self.lift(cell))
    }

    /// The greatest [`radius`](Self::radius).
    pub fn highest_radius(&self) -> f64 {
        radius(self.lifts.iter().copied().max().unwrap_or(0))
    }

    fn lift(&self, cell: CellId) -> u32 {
        self.lifts.get(cell.index() as usize).copied().unwrap_or(0)
    }

    /// The distinct heights at a corner, from the lowest up.
    fn lifts_at(&self, corner: u64) -> impl Iterator<Item = u32> + use<> {
        let mut lifts = [0; 3];
        if self.has_relief() {
            lifts = CellId::meeting_at(self.level, corner).map(|cell| self.lift(cell));
            lifts.sort_unstable();
        }
        (0..3).filter(move |&k| k == 0 || lifts[k] != lifts[k - 1]).map(move |k| lifts[k])
    }

    fn vertex(&self, corner: u64, lift: u32) -> u32 {
        match self.first_vertices.get(corner as usize) {
            Some(first) => {
                first + self.lifts_at(corner).filter(|&other| other < lift).count() as u32
            }
            None => corner as u32,
        }
    }

    /// A band's share of the vertices. Band after band, they are numbered from 0.
    pub fn vertices(&self, band: Band) -> impl Iterator<Item = DVec3> {
        band.corners()
            .flat_map(|(corner, point)| self.lifts_at(corner).map(move |lift| point * radius(lift)))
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
            let mut wall = Wall { facing, vertices: [0; 6], len: 0 };
            for vertex in column(side).rev().chain(column(side + 1)) {
                wall.vertices[wall.len] = vertex;
                wall.len += 1;
            }
            wall
        })
    }
}

fn radius(lift: u32) -> f64 {
    1.0 + f64::from(lift) * LIFT_UNIT
}
