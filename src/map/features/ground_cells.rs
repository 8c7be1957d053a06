//! A cell's ground as values that can be interpolated. The globe and the sheets both draw from these.
//!
//! Whatever has an edge is a value that passes through its middle there: the shore, the tree line, rock and snow.
//! So the edges are smooth at any size.

use glam::{Vec3, Vec4};

use super::neighbourhood::{Neighbour, Neighbourhoods, uphill_m};
use crate::grid::{Around, LatticePos, LatticeRect, Level, Patch};
use crate::world::{CellSample, Cover, World};

/// Shading also takes in the ground this many levels up, so that a range reads as one shape.
const BROAD_LEVELS: u8 = 2;
const BROAD_SLOPE_SHARE: f32 = 0.15;
/// A valley is dark by its depth under that ground, and under its own neighbours.
const HOLLOW_SHARES: [f32; 2] = [0.8, 0.3];
/// A cell's own share in its shore and in its cover, against all its neighbours' together.
const OWN_SHORE: f32 = 0.45;
const OWN_COVER: f32 = 0.52;
/// A lone cell of land or water still shows.
const LEAST_OWN_SHORE: f32 = 0.25;

#[derive(Clone, Copy)]
pub(crate) struct GroundCell {
    /// The way up and the height over the ground around, each held within ±1.
    pub relief: Vec4,
    /// The way up, as long as the rise over one cell in units of [`relief_rise_m`].
    pub uphill: Vec3,
    /// Positive on land.
    pub shore: f32,
    /// Under water it is the depth, and negative.
    pub height_m: f32,
    /// Evened out with its neighbours'.
    pub cover: Cover,
}

/// The cells of a rectangle.
pub(crate) struct GroundCells<'a> {
    cells: Neighbourhoods<'a, Cover>,
    broad: Patch<Vec4>,
    broad_levels: u8,
    spacing_rad: f64,
    per_rise_m: f32,
}

impl<'a> GroundCells<'a> {
    pub fn new(world: &'a World, rect: LatticeRect) -> Self {
        let (broad, broad_levels) = broad_ground(world, rect);
        Self {
            cells: Neighbourhoods::new(world, rect, Cover::of),
            broad,
            broad_levels,
            spacing_rad: rect.level.spacing_rad(),
            per_rise_m: 1.0 / relief_rise_m(world, rect.level),
        }
    }

    /// With a ring around the rectangle, as far as its diamond reaches.
    pub fn samples(&self) -> &Patch<CellSample> {
        &self.cells.samples
    }

    #[inline(always)]
    pub fn at(&mut self, pos: LatticePos) -> (GroundCell, Around<Neighbour<Cover>>) {
        let (around, (own, cover)) = (self.cells.around(pos), self.cells.own(pos));
        let (uphill, relief, height_m) = if cover.is_water {
            (Vec3::ZERO, Vec4::ZERO, own.ground.elevation_m - own.ground.surface_m)
        } else {
            let uphill = uphill_m(own, &around, self.spacing_rad) * self.per_rise_m;
            let broad = interpolated(&self.broad, pos, self.broad_levels) * self.per_rise_m;
            let relief = relief(own, &around, uphill, broad, self.per_rise_m);
            (uphill, relief, own.ground.elevation_m.max(0.0))
        };
        let [trees, rock, snow, sand, marsh, scrub] = smoothed(&cover, &around);
        let cell = GroundCell {
            relief,
            uphill,
            shore: shore(&cover, &around),
            height_m: height_m as f32,
            cover: Cover { trees, rock, snow, sand, marsh, scrub, ..cover },
        };
        (cell, around)
    }
}

/// The rise across one cell, in metres, that gives about half the deepest shading. It changes evenly from level to
/// level, since those fade into each other.
pub(crate) fn relief_rise_m(world: &World, level: Level) -> f32 {
    const VALLEYS_M: [f32; 11] =
        [2000.0, 1700.0, 1350.0, 1050.0, 830.0, 650.0, 490.0, 350.0, 230.0, 135.0, 75.0];
    const MIDPOINTS_M: [f32; 11] =
        [2000.0, 1700.0, 1350.0, 1000.0, 700.0, 480.0, 320.0, 205.0, 125.0, 72.0, 42.0];
    let rises_m = if world.keeps_heights() { MIDPOINTS_M } else { VALLEYS_M };
    rises_m[usize::from(level.get().saturating_sub(6))]
}

/// The coarser ground under a tile: its rise over one of the tile's cells, and its height.
fn broad_ground(world: &World, rect: LatticeRect) -> (Patch<Vec4>, u8) {
    let levels = BROAD_LEVELS.min(rect.level.get());
    let coarse = (0..levels).fold(rect, |rect, _| rect.coarser());
    let mut cells = Neighbourhoods::new(world, coarse, |_| ());
    let spacing_rad = coarse.level.spacing_rad();
    let patch = Patch::from_fn(coarse, |pos| {
        let (around, (own, ())) = (cells.around(pos), cells.own(pos));
        (uphill_m(own, &around, spacing_rad) / (1 << levels) as f32)
            .extend(own.ground.surface_m as f32)
    });
    (patch, levels)
}

fn interpolated(coarse: &Patch<Vec4>, pos: LatticePos, levels: u8) -> Vec4 {
    let [x, y] = [pos.x, pos.y].map(|v| (v & ((1 << levels) - 1)) as f32 / (1 << levels) as f32);
    let [first, side, far] = pos.coarse_triangle(levels).map(|pos| *coarse.at(pos.x, pos.y));
    first * (1.0 - x.max(y)) + side * (x - y).abs() + far * x.min(y)
}

/// The slope, and the height over the ground around, each held within ±1. The slopes and the coarser ground's
/// height are given in the level's own unit of rise.
#[inline(always)]
fn relief(
    own: &CellSample,
    around: &Around<Neighbour<Cover>>,
    uphill: Vec3,
    broad: Vec4,
    per_rise_m: f32,
) -> Vec4 {
    let around_m = around.iter().map(|other| other.surface_m).sum::<f64>() / around.len() as f64;
    let [height, around] =
        [own.ground.surface_m, around_m].map(|metres| metres as f32 * per_rise_m);
    let over = HOLLOW_SHARES[0] * (height - broad.w) + HOLLOW_SHARES[1] * (height - around);
    let slope = uphill + broad.truncate() * BROAD_SLOPE_SHARE;
    (slope / (0.95 + 0.35 * slope.length()).max(slope.length())).extend(over / (0.6 + over.abs()))
}

/// Positive on land. Its zero is the cells' border with the corners rounded off.
fn shore(own: &Cover, around: &Around<Neighbour<Cover>>) -> f32 {
    let side = |cover: &Cover| if cover.is_water { -1.0 } else { 1.0 };
    let mean = around.iter().map(|other| side(&other.value)).sum::<f32>() / around.len() as f32;
    side(own) * (OWN_SHORE + (1.0 - OWN_SHORE) * mean * side(own)).max(LEAST_OWN_SHORE)
}

/// The cover's shares, evened out with the neighbours that are land too, or water too.
#[inline(always)]
fn smoothed(own: &Cover, around: &Around<Neighbour<Cover>>) -> [f32; 6] {
    let (mut sum, mut weight) = ([0.0; 6], 0.0);
    let each = (1.0 - OWN_COVER) / 6.0;
    let alike = around
        .iter()
        .map(|other| (&other.value, each))
        .filter(|(other, _)| other.is_water == own.is_water);
    for (cover, share) in alike.chain([(own, OWN_COVER)]) {
        let shares = [cover.trees, cover.rock, cover.snow, cover.sand, cover.marsh, cover.scrub];
        sum = std::array::from_fn(|k| sum[k] + share * shares[k]);
        weight += share;
    }
    sum.map(|sum| sum * (1.0 / weight))
}
