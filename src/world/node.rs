//! A cell with all that finer levels need of it, and the making of a new one from the edge that it splits.
//!
//! Plain midpoint displacement shows the triangles as creases, so each cell carries a slope, and the new
//! one lies on the cubic through both ends. [`Node::between`] gives the same bits with its ends swapped,
//! which is why seams and pentagons need no special case.
//!
//! Here and in `refine` and `tributaries`, small arrays are written out. `array::map` and `from_fn` leave
//! them on the stack, and reading them back stalls the processor.

use glam::DVec3;

use super::Seed;
use super::climate::Climate;
use super::crossing::{Crossing, REFERENCE_RADIUS_M};
use super::paint::Painted;
use crate::grid::{Level, midpoint};

/// The noise in a new height on levels 8 to 16, as a share of the local roughness.
const FALLOFF: [f64; 9] = [1.0, 0.72, 0.48, 0.3, 0.18, 0.1, 0.055, 0.028, 0.013];
/// The noise that even a plain has on those levels.
const LOW_HILLS_M: [f64; 9] = [0.0, 8.0, 11.0, 10.0, 8.0, 5.5, 3.8, 2.2, 1.0];
/// The noise in a new slope, as heights per edge, against the noise in the new height.
const SLOPE_NOISE: f64 = 1.9;
/// The noise in the first new level's temperature and rain, which frays the edges of biomes.
const TEMPERATURE_NOISE_C: f64 = 0.55;
const RAIN_NOISE: f64 = 0.07;
/// Water cuts half of a full valley once it drains this many triangles of the level above.
const HALF_VALLEY_TRIANGLES: f32 = 7.0;
/// And it has half of a full flood plain from this many.
const HALF_PLAIN_TRIANGLES: f32 = 150.0;
/// And its banks are half as damp as can be from this many.
const HALF_DAMP_TRIANGLES: f32 = 25.0;
/// The most that a stream cuts on one level, and that a great river adds, against the noise. Streams are
/// laid out by the lattice, and deeper cuts would show it.
const DEEPEST_CUT: [f32; 2] = [2.0, 3.0];

/// How far the water table is under the ground, against the noise in a height.
pub(super) const TABLE_DEPTH: f64 = 1.5;

/// How far chance moves a border between paints on each level, in cells.
const FRAY: f32 = 0.7;

/// One step down, to a level below the base.
#[derive(Clone, Copy)]
pub(super) struct Step {
    seed: Seed,
    falloff: f64,
    hills_m: f64,
    /// How many triangles of the level above make one of the base level.
    pub triangles_to_base: f32,
}

impl Step {
    pub fn to(level: Level, seed: Seed) -> Self {
        let k = usize::from(level.get() - Level::BASE.get() - 1);
        Self {
            seed: seed.mix(k as u64),
            falloff: FALLOFF[k],
            hills_m: LOW_HILLS_M[k],
            triangles_to_base: (1 << (2 * k)) as f32,
        }
    }

    #[inline]
    fn noise_m(&self, roughness_m: f64) -> f64 {
        roughness_m * self.falloff + self.hills_m
    }

    /// The chance that belongs to a place on this level.
    #[inline]
    pub fn chance_at(&self, point: DVec3) -> Seed {
        // Adding zero gives -0 and 0 the same bits.
        let DVec3 { x, y, z } = point + 0.0;
        self.seed.mix(x.to_bits() ^ y.to_bits().rotate_left(21) ^ z.to_bits().rotate_left(42))
    }
}

/// What sets a place apart from the ground a few cells around it. Unlike a height, it moves with the level.
#[derive(Clone, Copy)]
pub(super) struct Texture {
    /// Noise in patches of one cell, of two, and of four and more. Each feeds the next on the way down.
    patches: [f32; 3],
    /// From about -1 in a valley to 1 on a ridge.
    pub crest: f32,
    /// Rise over run.
    pub steepness: f32,
    /// From 0 to 1: how near a river or a lake is.
    pub damp: f32,
    /// The same for the sea.
    pub salt: f32,
}

impl Texture {
    pub fn on_base(chance: Seed, crest: f64, roughness_m: f64) -> Self {
        let [a, b, c, _] = chance.signed_units().map(|unit| unit as f32);
        Self {
            patches: [a, b, c],
            crest: crest.clamp(-1.0, 1.0) as f32,
            steepness: roughness_m as f32 / 30_000.0,
            damp: 0.0,
            salt: 0.0,
        }
    }

    /// Noise, mostly within ±1, in patches of a few cells.
    pub fn cover(&self) -> f32 {
        0.26 * self.patches[0] + 0.75 * self.patches[1] + self.patches[2]
    }

    #[inline]
    fn finer(self, chance: f64) -> Self {
        let [one, two, more] = self.patches;
        Self {
            patches: [chance as f32, one, 0.72 * more + 1.1 * two],
            crest: 0.8 * self.crest,
            steepness: 1.2 * self.steepness,
            damp: 0.72 * self.damp,
            salt: 0.6 * self.salt,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub point: DVec3,
    pub height_m: f64,
    /// The surface of the lake over it, or 0.
    pub lake_m: f64,
    /// No water in the triangles around it stands higher. It is a little under the ground, which leaves
    /// room for a saddle between two cells: without that, every watershed is a ridge along the lattice.
    pub table_m: f64,
    /// The uphill direction, in metres per radian.
    pub slope: DVec3,
    pub roughness_m: f64,
    /// At sea level.
    pub climate: Climate,
    pub texture: Texture,
    pub basin: u32,
    pub plate: u8,
    /// The terrain that the user gave it or a cell above it.
    pub painted: Option<Painted>,
    /// How far it is from ground that is painted otherwise, in cells of its level, up to 1.
    pub margin: f32,
}

/// No value here is NaN, so these can be one instruction where `min` and `max` are four.
#[inline]
pub(super) fn lesser<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

#[inline]
fn greater<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

/// Nearly `value` well above `floor`, and never under it.
#[inline]
fn kept_above(value: f64, floor: f64, softness: f64) -> f64 {
    let over = value - floor;
    floor + (over + (over * over + softness * softness).sqrt()) / 2.0
}

impl Node {
    /// The height of the ground, or of a lake over it.
    #[inline]
    pub fn stand_m(&self) -> f64 {
        if self.lake_m > 0.0 { self.lake_m } else { self.height_m }
    }

    #[inline]
    pub fn is_wet(&self) -> bool {
        self.height_m < 0.0 || self.lake_m > 0.0
    }

    /// The most that the ground around a base cell comes to on finer levels, with room to spare.
    pub fn ceiling_m(&self) -> f64 {
        self.stand_m() + 3.0 * self.roughness_m + 100.0
    }

    /// This cell one level down.
    #[inline]
    pub fn kept(&self, step: &Step) -> Self {
        Self {
            margin: lesser(2.0 * self.margin, 1.0),
            table_m: self.table_m.max(self.height_m - TABLE_DEPTH * step.noise_m(self.roughness_m)),
            texture: self.texture.finer(step.chance_at(self.point).signed_units()[3]),
            ..*self
        }
    }

    /// The new cell on the edge from `a` to `b`, which `water` crosses.
    #[inline(always)]
    pub fn between(step: &Step, a: &Self, b: &Self, water: &Crossing) -> Self {
        let point = midpoint(a.point, b.point);
        let here = step.chance_at(point);
        let [lift, warmth, damp, patch] = here.signed_units();
        let [tilt_x, tilt_y, tilt_z, _] = here.mix(1).signed_units();

        let mut roughness_m = (a.roughness_m + b.roughness_m) / 2.0;
        // Full noise at sea level would break a low coast into specks, and not into coves.
        let full_m = step.noise_m(roughness_m);
        let noise_m = lesser(full_m, 0.1 * full_m + 0.3 * (a.height_m.abs() + b.height_m.abs()));
        let (edge, mean_m) = (b.point - a.point, (a.height_m + b.height_m) / 2.0);
        let per_length = edge.length().recip();
        let mean_slope = (a.slope + b.slope) / 2.0;
        let mut height_m = mean_m + (a.slope - b.slope).dot(edge) / 8.0 + lift * noise_m;
        let rise_m = 1.5 * (b.height_m - a.height_m) - 0.5 * mean_slope.dot(edge);

        // With no water on the edge there is no valley, so one formula serves, and no branch is mispredicted.
        // The new cell is on the valley's side, between the water and one of the ends.
        let (off, triangles) =
            (water.off_middle().abs() as f32, water.catchment * step.triangles_to_base);
        let (up, squared) = (off / (0.5 + off), triangles * triangles);
        let valley = squared / (squared + HALF_VALLEY_TRIANGLES * HALF_VALLEY_TRIANGLES);
        let (plain, damp_share) = (
            triangles / (triangles + HALF_PLAIN_TRIANGLES),
            triangles / (triangles + HALF_DAMP_TRIANGLES),
        );
        let bank_m = [a.height_m, b.height_m][usize::from(water.offset < 0)] - water.level_m;
        let side_m = water.level_m
            + f64::from(up * (1.15 + plain * (up - 1.0))) * (bank_m + (1.0 + lift) * noise_m);
        let deepest_m =
            f64::from((1.0 - 1.6 * up) * (DEEPEST_CUT[0] + DEEPEST_CUT[1] * plain)) * noise_m;
        let mut floor_m =
            [water.level_m, lesser(a.table_m, b.table_m)][usize::from(water.offset == 0)];
        let (mut lake_m, mut riverside) =
            (greater(a.lake_m, b.lake_m), (1.0 - 1.4 * up) * damp_share);
        if lake_m > 0.0 {
            (floor_m, lake_m, riverside) =
                (lake_m, if height_m < lake_m { lake_m } else { 0.0 }, 0.8);
        } else {
            height_m = kept_above(
                height_m - f64::from(valley) * greater(lesser(height_m - side_m, deepest_m), 0.0),
                floor_m,
                0.18 * noise_m,
            );
            roughness_m *= f64::from(1.0 - 0.3 * plain);
        }

        let (first, second) = (&a.texture, &b.texture);
        let patch_mean = |k: usize| (first.patches[k] + second.patches[k]) / 2.0;
        let salt = |end: &Self| if end.height_m < 0.0 { 2.0 } else { end.texture.salt };
        let inherited = Texture {
            patches: [patch_mean(0), patch_mean(1), patch_mean(2)],
            crest: (first.crest + second.crest) / 2.0,
            steepness: (first.steepness + second.steepness) / 2.0,
            damp: (first.damp + second.damp) / 2.0,
            salt: (salt(a) + salt(b)) / 2.0,
        }
        .finer(patch);
        let steepness = ((height_m - a.height_m).abs() + (height_m - b.height_m).abs())
            * per_length
            * (1.0 / REFERENCE_RADIUS_M);
        let tilt = DVec3::new(tilt_x, tilt_y, tilt_z) * (SLOPE_NOISE * noise_m * per_length);
        // Either end may be the heir, by a test that does not know which came first.
        let leaning = (edge.dot(DVec3::new(tilt_x, tilt_y, tilt_z)) * per_length) as f32;
        let heir = [a, b][usize::from(leaning < 0.0)];
        // A border between paints stays near where it was, so that a painted cell keeps its area.
        let lead = a.margin - b.margin + FRAY * leaning;
        let (painted, margin) = if a.painted == b.painted {
            (a.painted, a.margin + b.margin)
        } else {
            ([a, b][usize::from(lead < 0.0)].painted, lead.abs())
        };
        Self {
            point,
            height_m,
            lake_m,
            table_m: greater(floor_m, height_m - TABLE_DEPTH * noise_m),
            slope: mean_slope
                + edge * ((rise_m - mean_slope.dot(edge)) * per_length * per_length)
                + tilt,
            roughness_m,
            climate: a.climate.blend(&b.climate, 0.5).changed(
                warmth * TEMPERATURE_NOISE_C * step.falloff,
                1.0 + damp * RAIN_NOISE * step.falloff,
            ),
            texture: Texture {
                crest: inherited.crest
                    + 0.4 * ((height_m - mean_m) as f32 / noise_m as f32).clamp(-1.0, 1.0),
                steepness: 0.6 * inherited.steepness + 0.4 * steepness as f32,
                damp: greater(inherited.damp, riverside),
                ..inherited
            },
            basin: [water.basin, heir.basin][usize::from(water.offset == 0)],
            plate: heir.plate,
            painted,
            margin: lesser(margin, 1.0),
        }
    }
}
