//! A cell's ground as values that can be interpolated. The globe and the sheets both draw from these.
//!
//! The shore, the tree line, rock and snow are each a threshold of an interpolated value, so their edges are
//! smooth at any size.

use std::ops::{Add, Mul};

use glam::{Vec3, Vec4};

use super::neighbourhood::{Neighbour, Neighbourhoods, uphill_m};
use crate::grid::{Around, LatticePos, LatticeRect, Level, Patch};
use crate::world::{CellSample, CoverAmounts, World};

/// Shading also uses the ground this many levels coarser, so that a range reads as one shape.
pub(crate) const BROAD_LEVELS: u8 = 2;
/// The weight of that coarser ground's slope.
const BROAD_SLOPE_WEIGHT: f32 = 0.15;
/// The weights of a valley's depth below the coarser ground, and below its neighbours, in darkening it.
const HOLLOW_WEIGHTS: [f32; 2] = [0.8, 0.3];
/// A cell's weight in its shore value. Its neighbours share the rest.
const OWN_SHORE_WEIGHT: f32 = 0.45;
/// A cell's weight in its cover. Its neighbours share the rest.
const OWN_COVER_WEIGHT: f32 = 0.52;
/// The minimum magnitude of a shore value, so that a lone cell of land or water still shows.
const MIN_SHORE_VALUE: f32 = 0.25;

#[derive(Clone, Copy)]
pub(crate) struct GroundCell {
    /// The uphill gradient in `xyz`, and the height above the surrounding ground in `w`, each within ±1.
    pub relief: Vec4,
    /// The uphill gradient: the rise over one cell, in units of [`relief_rise_m`].
    pub uphill: Vec3,
    /// Positive on land.
    pub shore: f32,
    /// The height of land, or minus the depth of water.
    pub height_m: f32,
    /// The cover, blended with that of the neighbours.
    pub cover: CoverAmounts,
}

/// Computes the [`GroundCell`] of each position in a lattice rectangle.
pub(crate) struct GroundCells {
    cells: Neighbourhoods<CoverAmounts>,
    broad: Patch<Vec4>,
    broad_levels: u8,
    spacing_rad: f64,
    per_rise_m: f32,
}

impl GroundCells {
    pub fn new(world: &World, rect: LatticeRect) -> Self {
        let (broad, broad_levels) = broad_ground(world, rect);
        Self {
            cells: Neighbourhoods::new(world, rect, CoverAmounts::of),
            broad,
            broad_levels,
            spacing_rad: rect.level.spacing_rad(),
            per_rise_m: 1.0 / relief_rise_m(world, rect.level),
        }
    }

    /// The samples of the rectangle and of one ring around it, within the same diamond.
    pub fn samples(&self) -> &Patch<CellSample> {
        self.cells.samples()
    }

    #[inline(always)]
    pub fn at(&self, pos: LatticePos) -> (GroundCell, Around<Neighbour<CoverAmounts>>) {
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
            cover: CoverAmounts { trees, rock, snow, sand, marsh, scrub, ..cover },
        };
        (cell, around)
    }
}

/// The rise across one cell, in metres, that gives about half the deepest shading. It changes evenly from level to
/// level, since those fade into each other.
pub(crate) fn relief_rise_m(world: &World, level: Level) -> f32 {
    // Both tables run from level 6 to 16. Ground with carved valleys is steeper, so its rises are greater.
    const VALLEYS_M: [f32; 11] =
        [2000.0, 1700.0, 1350.0, 1050.0, 830.0, 650.0, 490.0, 350.0, 230.0, 135.0, 75.0];
    const MIDPOINTS_M: [f32; 11] =
        [2000.0, 1700.0, 1350.0, 1000.0, 700.0, 480.0, 320.0, 205.0, 125.0, 72.0, 42.0];
    let rises_m = if world.keeps_heights() { MIDPOINTS_M } else { VALLEYS_M };
    rises_m[usize::from(level.get().saturating_sub(6))]
}

/// The coarser ground under a tile (`xyz`: rise per tile cell, `w`: height), and how many levels coarser it is.
fn broad_ground(world: &World, rect: LatticeRect) -> (Patch<Vec4>, u8) {
    let levels = BROAD_LEVELS.min(rect.level.get());
    let coarse = (0..levels).fold(rect, |rect, _| rect.coarser());
    let cells = Neighbourhoods::new(world, coarse, |_| ());
    let spacing_rad = coarse.level.spacing_rad();
    let patch = Patch::from_fn(coarse, |pos| {
        let (around, (own, ())) = (cells.around(pos), cells.own(pos));
        (uphill_m(own, &around, spacing_rad) / (1 << levels) as f32)
            .extend(own.ground.surface_m as f32)
    });
    (patch, levels)
}

/// Interpolates a patch that is `levels` coarser than a position.
#[inline(always)]
pub(super) fn interpolated<T>(coarse: &Patch<T>, pos: LatticePos, levels: u8) -> T
where
    T: Copy + Add<Output = T> + Mul<f32, Output = T>,
{
    let [x, y] = [pos.x, pos.y].map(|v| (v & ((1 << levels) - 1)) as f32 / (1 << levels) as f32);
    let [first, side, far] = pos.coarse_triangle(levels).map(|pos| *coarse.at(pos.x, pos.y));
    first * (1.0 - x.max(y)) + side * (x - y).abs() + far * x.min(y)
}

/// Computes [`GroundCell::relief`]. `uphill` and `broad` are in units of [`relief_rise_m`].
#[inline(always)]
fn relief(
    own: &CellSample,
    around: &Around<Neighbour<CoverAmounts>>,
    uphill: Vec3,
    broad: Vec4,
    per_rise_m: f32,
) -> Vec4 {
    let around_m = around.iter().map(|other| other.surface_m).sum::<f64>() / around.len() as f64;
    let [height, around] =
        [own.ground.surface_m, around_m].map(|metres| metres as f32 * per_rise_m);
    let prominence = HOLLOW_WEIGHTS[0] * (height - broad.w) + HOLLOW_WEIGHTS[1] * (height - around);
    let slope = uphill + broad.truncate() * BROAD_SLOPE_WEIGHT;
    // Both values are compressed into ±1: gentle relief stays about linear, and steep relief saturates.
    (slope / (0.95 + 0.35 * slope.length()).max(slope.length()))
        .extend(prominence / (0.6 + prominence.abs()))
}

/// The shore value, which is positive on land. Its zero contour is the cells' border with rounded corners.
fn shore(own: &CoverAmounts, around: &Around<Neighbour<CoverAmounts>>) -> f32 {
    let side = |cover: &CoverAmounts| if cover.is_water { -1.0 } else { 1.0 };
    let mean = around.iter().map(|other| side(&other.value)).sum::<f32>() / around.len() as f32;
    side(own)
        * (OWN_SHORE_WEIGHT + (1.0 - OWN_SHORE_WEIGHT) * mean * side(own)).max(MIN_SHORE_VALUE)
}

/// The six cover values, blended with those of the neighbours on the same side of the shore.
#[inline(always)]
fn smoothed(own: &CoverAmounts, around: &Around<Neighbour<CoverAmounts>>) -> [f32; 6] {
    let (mut sum, mut weight) = ([0.0; 6], 0.0);
    let each = (1.0 - OWN_COVER_WEIGHT) / 6.0;
    let alike = around
        .iter()
        .map(|other| (&other.value, each))
        .filter(|(other, _)| other.is_water == own.is_water);
    for (cover, cell_weight) in alike.chain([(own, OWN_COVER_WEIGHT)]) {
        let values = [cover.trees, cover.rock, cover.snow, cover.sand, cover.marsh, cover.scrub];
        sum = std::array::from_fn(|k| sum[k] + cell_weight * values[k]);
        weight += cell_weight;
    }
    sum.map(|sum| sum * (1.0 / weight))
}
