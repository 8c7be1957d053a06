//! Midpoint displacement: making the new cell that splits an edge.
//!
//! Plain midpoint displacement shows the triangles as creases, so each cell carries a slope, and the new
//! one lies on the cubic through both ends. [`split_edges`] gives the same bits with its ends swapped,
//! which is why seams and pentagons need no special case.

use glam::DVec3;

use super::crossing::CrossingLanes;
use super::node::{CellLanes, LocalReliefLanes, TABLE_DEPTH};
use crate::grid::{Level, midpoint};
use crate::world::Seed;
use crate::world::base::REFERENCE_RADIUS_M;
use crate::world::refine::lanes::{
    Lanes, WIDTH, dot, each_lane, gather, signed_units, splat, three,
};

/// The noise in a new height on levels 8 to 16, as a fraction of the local roughness.
const HEIGHT_NOISE: [f32; 9] = [1.0, 0.72, 0.48, 0.3, 0.18, 0.1, 0.055, 0.028, 0.013];
/// The height noise that even a plain has, on levels 8 to 16.
const LOW_HILLS_M: [f32; 9] = [0.0, 8.0, 11.0, 10.0, 8.0, 5.5, 3.8, 2.2, 1.0];
/// The noise in a new slope, as its rise over one edge, in multiples of the noise in the new height.
const SLOPE_NOISE: f32 = 1.9;
/// The noise in temperature on the first new level, which roughens the edges of biomes.
const TEMPERATURE_NOISE_C: f32 = 0.55;
/// The noise in rain on the first new level, as a fraction of the rain.
const RAIN_NOISE: f32 = 0.07;
/// The catchment, in triangles of the coarser level, at which a stream cuts half of a full valley.
const HALF_VALLEY_TRIANGLES: f32 = 14.0;
/// The catchment, in triangles of the coarser level, at which a flood plain has half of its full effect.
const HALF_PLAIN_TRIANGLES: f32 = 150.0;
/// The catchment, in triangles of the coarser level, at which banks reach half of full dampness.
const HALF_DAMP_TRIANGLES: f32 = 25.0;
/// The deepest cut of a stream on one level, and a great river's addition to it, in multiples of the height
/// noise. Streams follow the lattice, and deeper cuts would reveal it.
const DEEPEST_CUT: [f32; 2] = [1.6, 3.0];
/// How fast the cut fades up a valley's side. Cells on an edge that no water crosses are never cut, so a
/// valley that reached them would end in a straight scarp.
const CUT_FADE: f32 = 2.4;
/// How far noise moves a border between painted terrains on each level, in cells.
const BORDER_NOISE: f32 = 0.7;

/// The parameters for refining to one level that is finer than the base.
#[derive(Clone, Copy)]
pub(super) struct LevelStep {
    seed: Seed,
    falloff: f32,
    hills_m: f32,
    /// The number of triangles of the coarser level in one triangle of the base level.
    pub triangles_to_base: f32,
}

impl LevelStep {
    pub fn to(level: Level, seed: Seed) -> Self {
        let k = usize::from(level.get() - Level::BASE.get() - 1);
        Self {
            seed: seed.mix(k as u64),
            falloff: HEIGHT_NOISE[k],
            hills_m: LOW_HILLS_M[k],
            triangles_to_base: (1 << (2 * k)) as f32,
        }
    }

    #[inline(always)]
    fn noise_m(&self, roughness_m: Lanes) -> Lanes {
        roughness_m * self.falloff + self.hills_m
    }

    /// Returns a hash of each point, which differs from level to level.
    #[inline(always)]
    pub fn hashes_at(&self, points: &[DVec3; WIDTH]) -> [Seed; WIDTH] {
        each_lane(|k| {
            // Adding zero gives -0 and 0 the same bits.
            let DVec3 { x, y, z } = points[k] + 0.0;
            self.seed.mix(x.to_bits() ^ y.to_bits().rotate_left(21) ^ z.to_bits().rotate_left(42))
        })
    }
}

/// Returns local relief as it is one level finer: each patch of noise doubles in cells, and `hash` is the new one.
#[inline(always)]
fn finer(local: &LocalReliefLanes, hash: Lanes) -> LocalReliefLanes {
    let [one, two, more] = local.patches;
    LocalReliefLanes {
        patches: [hash, one, 0.72 * more + 1.1 * two],
        crest: 0.8 * local.crest,
        steepness: 1.2 * local.steepness,
        damp: 0.72 * local.damp,
        salt: 0.6 * local.salt,
    }
}

/// A smooth maximum: close to `value` where that is well above `floor`, and never below `floor`.
#[inline(always)]
fn smooth_max(value: Lanes, floor: Lanes, softness: Lanes) -> Lanes {
    let over = value - floor;
    floor + (over + (over * over + softness * softness).sqrt()) * 0.5
}

/// Returns the existing cells as they are on the next finer level.
#[inline(always)]
pub(super) fn carry_down(step: &LevelStep, nodes: &CellLanes) -> CellLanes {
    let depth_m = TABLE_DEPTH as f32 * step.noise_m(nodes.roughness_m);
    CellLanes {
        border_distance: (2.0 * nodes.border_distance).fast_min(Lanes::ONE),
        table_m: nodes.table_m.fast_max(nodes.height_m - depth_m),
        local: finer(&nodes.local, signed_units(step.hashes_at(&nodes.points))[3]),
        ..*nodes
    }
}

/// Writes to `new` the cells that split the edges from `a` to `b`. Returning them would cost a copy.
pub(super) fn split_edges(
    step: &LevelStep,
    a: &CellLanes,
    b: &CellLanes,
    water: &CrossingLanes,
    new: &mut CellLanes,
) {
    const ZERO: Lanes = Lanes::ZERO;
    let mean = |a: Lanes, b: Lanes| (a + b) * 0.5;
    let points = each_lane(|k| midpoint(a.points[k], b.points[k]));
    let edge = three(|axis| gather(|k| (b.points[k][axis] - a.points[k][axis]) as f32));
    let hashes = step.hashes_at(&points);
    let [lift, warmth, rain_noise, patch] = signed_units(hashes);
    let [tilt @ .., _] = signed_units(each_lane(|k| hashes[k].mix(1)));

    let roughness_m = mean(a.roughness_m, b.roughness_m);
    // Full noise at sea level would break a low coast into specks, and not into coves.
    let full_m = step.noise_m(roughness_m);
    let noise_m = full_m.fast_min(0.1 * full_m + 0.3 * (a.height_m.abs() + b.height_m.abs()));
    let (mean_m, per_length) = (mean(a.height_m, b.height_m), 1.0 / dot(edge, edge).sqrt());
    let mean_slope = three(|axis| mean(a.slope[axis], b.slope[axis]));
    let bulge_m = dot(three(|axis| a.slope[axis] - b.slope[axis]), edge) * 0.125;
    let uncut_m = mean_m + bulge_m + lift * noise_m;
    // How much steeper the cubic is at the middle than the mean of the ends' slopes.
    let steeper_m = 1.5 * (b.height_m - a.height_m - dot(mean_slope, edge));

    // The new cell is on the valley's side, between the water and one end of the edge. The same formula serves
    // for a dry edge, where it cuts nothing.
    let (off, triangles) = (water.offset.abs(), water.catchment * step.triangles_to_base);
    let (up_side, squared, dry) = (off / (0.5 + off), triangles * triangles, off.simd_eq(ZERO));
    let valley = squared / (squared + HALF_VALLEY_TRIANGLES * HALF_VALLEY_TRIANGLES);
    let plain = triangles / (triangles + HALF_PLAIN_TRIANGLES);
    let bank_m = water.offset.simd_lt(ZERO).select(b.height_m, a.height_m) - water.level_m;
    let side_m = water.level_m
        + up_side * (1.15 + plain * (up_side - 1.0)) * (bank_m + (1.0 + lift) * noise_m);
    let deepest_m =
        (1.0 - CUT_FADE * up_side) * (DEEPEST_CUT[0] + DEEPEST_CUT[1] * plain) * noise_m;
    let cut_m = valley * (uncut_m - side_m).fast_min(deepest_m).fast_max(ZERO);
    let riverside = (1.0 - 1.4 * up_side) * triangles / (triangles + HALF_DAMP_TRIANGLES);

    // Beside a lake nothing is cut, and ground below the lake's surface becomes part of it.
    let lake_m = a.lake_m.fast_max(b.lake_m);
    let lakeside = lake_m.simd_gt(ZERO);
    let floor_m = lakeside.select(lake_m, dry.select(a.table_m.fast_min(b.table_m), water.level_m));
    let height_m = lakeside.select(uncut_m, smooth_max(uncut_m - cut_m, floor_m, 0.18 * noise_m));

    let (first, second) = (&a.local, &b.local);
    let salt = |end: &CellLanes| end.height_m.simd_lt(ZERO).select(splat(2.0), end.local.salt);
    let blend = LocalReliefLanes {
        patches: three(|size| mean(first.patches[size], second.patches[size])),
        crest: mean(first.crest, second.crest),
        steepness: mean(first.steepness, second.steepness),
        damp: mean(first.damp, second.damp),
        salt: mean(salt(a), salt(b)),
    };
    let inherited = finer(&blend, patch);
    let steepness = ((height_m - a.height_m).abs() + (height_m - b.height_m).abs())
        * per_length
        * (1.0 / REFERENCE_RADIUS_M as f32);
    let crest = ((height_m - mean_m) / noise_m).fast_max(splat(-1.0)).fast_min(Lanes::ONE);

    // The new cell takes its plate from one end. The choice does not depend on the order of the ends.
    let leaning = dot(edge, tilt) * per_length;
    let from_b = leaning.simd_lt(ZERO);
    // A border between painted terrains stays near where it was, so that a painted cell keeps its area.
    let a_advantage = a.border_distance - b.border_distance + BORDER_NOISE * leaning;
    let border_distance = a
        .set_terrain
        .simd_eq(b.set_terrain)
        .select(a.border_distance + b.border_distance, a_advantage.abs());

    let warmer_c = warmth * (TEMPERATURE_NOISE_C * step.falloff);
    let wetter = 1.0 + rain_noise * (RAIN_NOISE * step.falloff);
    let (along, across) = (steeper_m * per_length * per_length, SLOPE_NOISE * noise_m * per_length);
    *new = CellLanes {
        points,
        height_m,
        lake_m: height_m.simd_lt(lake_m) & lake_m,
        table_m: floor_m.fast_max(height_m - TABLE_DEPTH as f32 * noise_m),
        slope: three(|axis| mean_slope[axis] + edge[axis] * along + tilt[axis] * across),
        roughness_m: roughness_m * (1.0 - (!lakeside & (0.3 * plain))),
        summer_c: mean(a.summer_c, b.summer_c) + warmer_c,
        winter_c: mean(a.winter_c, b.winter_c) + warmer_c,
        summer_rain_mm: mean(a.summer_rain_mm, b.summer_rain_mm) * wetter,
        winter_rain_mm: mean(a.winter_rain_mm, b.winter_rain_mm) * wetter,
        local: LocalReliefLanes {
            crest: inherited.crest + 0.4 * crest,
            steepness: 0.6 * inherited.steepness + 0.4 * steepness,
            damp: inherited.damp.fast_max(lakeside.select(splat(0.8), riverside)),
            ..inherited
        },
        basin: dry.select(from_b.select(b.basin, a.basin), water.basin),
        plate: from_b.select(b.plate, a.plate),
        set_terrain: a_advantage.simd_lt(ZERO).select(b.set_terrain, a.set_terrain),
        border_distance: border_distance.fast_min(Lanes::ONE),
    };
}
