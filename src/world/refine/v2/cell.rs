//! The state that a cell passes down to finer levels, and how the new cell that splits an edge gets its own.
//!
//! A cell's height is not part of this state, since it comes from the streams around it. The cell carries the
//! *envelope*, a smooth uneroded surface through the base level's heights, and how valleys are cut into it.

use std::hint::select_unpredictable;

use bytemuck::{Pod, Zeroable};
use glam::DVec3;
use wide::i32x4;

use super::scale::{MAX_STEEPNESS, Scale};
use crate::grid::midpoint;
use crate::world::Seed;
use crate::world::base::DEEP_SEA_M;
use crate::world::refine::lanes::{Lanes, three};

/// The noise in a new slope, as its rise over one edge, in multiples of the noise in the new height.
const SLOPE_NOISE: f32 = 1.1;
/// How much each level varies the steepness, as a fraction of it.
const STEEPNESS_NOISE: f32 = 0.13;
/// The noise in temperature for each unit of [`Scale::envelope_noise`]. It roughens the edges of biomes.
const TEMPERATURE_NOISE_C: f32 = 1.0;
/// The fractional noise in rain for each unit of [`Scale::envelope_noise`].
const RAIN_NOISE: f32 = 0.13;
/// How far each level moves a lake's shore, in cells.
const SHORE_NOISE: f32 = 0.85;
/// The cap on the shore noise of coarse levels, in cells, so that its sum stays within [`LAKE_REACH_M`].
const MAX_SHORE_NOISE: f32 = 0.33;
/// Added to [`MAX_SHORE_NOISE`], so that fine levels are not capped.
const MAX_SHORE_NOISE_M: f32 = 1400.0;
/// How far each level moves the edges of a valley's floor and of a channel, in cells.
const BANK_NOISE: f32 = 0.16;
/// [`CellFields::in_lake_m`] at the centre of a base cell that is lake. A dry base cell has its negative.
pub(super) const LAKE_REACH_M: f32 = 30_000.0;
/// The cap on the envelope's noise, as a fraction of the heights at the edge's ends, so that noise bends a
/// coast without shattering it: for large cells and rocky coasts, and for the smooth beaches of low coasts.
const COAST_NOISE: [f32; 2] = [0.34, 0.07];
/// The noise that makes bays, as a fraction of the envelope's fall over an edge: for rocky coasts, and beaches.
const BAY_NOISE: [f32; 2] = [0.6, 0.12];
/// The cell spacing below which a low coast counts as a beach.
const SMOOTH_BEACH_BELOW_M: f32 = 5000.0;
/// The cell spacing below which `broad_noise` and `broad_envelope_m` get no more detail.
const BROAD_DETAIL_M: f32 = 3000.0;
/// The noise that bends the envelope's contours, as a fraction of its rise along the edge.
const CONTOUR_NOISE: f32 = 0.24;
/// The height of a delta's hummocks, which make its lobes and ponds.
const DELTA_NOISE_M: f32 = 1.1;

/// The interpolated part of a cell's state. A new cell starts with the mean of its edge's two ends.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct CellFields {
    /// The height of the smooth surface, interpolated from the base level, into which valleys are cut.
    pub envelope_m: f32,
    /// The envelope's gradient, in metres per radian. Without it the lattice would show as creases.
    pub slope: [f32; 3],
    /// Summer and winter temperature at sea level, then their rain.
    pub climate: [f32; 4],

    /// The channel steepness index: the k of slope = k · catchment^-0.45.
    pub steepness: f32,
    /// How far crests may rise over the envelope. In a young range they never get there.
    pub headroom_m: f32,
    /// The mean height of the ground over the base level's rivers.
    pub relief_m: f32,
    /// From 0 to 1: how far the slopes have worn down and the crests have rounded.
    pub weathering: f32,

    /// The width of valley floors, as a multiple of their width in a young range.
    pub floor_width: f32,
    /// How far under the sea the land's valleys reach, as fjords and rias.
    pub drowning_m: f32,
    /// How much of the ground is dunes, from 0 to 1.
    pub sand: f32,
    /// How much of the ground is a delta, from 0 to 1.
    pub delta: f32,

    /// The three `in_` fields are signed distances into a valley floor, a channel and a lake, negative outside.
    pub in_floor_m: f32,
    pub in_channel_m: f32,
    pub in_lake_m: f32,
    pub roughness_m: f32,

    /// Noise for plant cover and for soil, mostly within ±1. Each level adds detail to it.
    pub cover: f32,
    pub soil: f32,
    /// Noise for dunes, creeks and barrier beaches, without detail smaller than [`BROAD_DETAIL_M`].
    pub broad_noise: f32,
    /// The envelope without detail smaller than [`BROAD_DETAIL_M`].
    pub broad_envelope_m: f32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct CellState {
    pub point: DVec3,
    pub fields: CellFields,
    /// The surface of the lake in this cell's triangle of the base level, or 0.
    pub lake_m: f32,
    /// The width of the widest channel nearby, wet or dry.
    pub channel_width_m: f32,
    /// The width of the widest channel nearby that holds water.
    pub river_width_m: f32,
    pub basin: u32,
    pub plate: u8,
    /// Whether the climate leaves the lake of `lake_m` dry.
    pub lake_is_dry: bool,
    /// The cover and soil noise that this level added, in 128ths of its amplitude.
    pub fresh_noise: [i8; 2],
}

impl CellFields {
    #[inline(always)]
    fn mean(&self, other: &Self) -> Self {
        let [mut sum, other]: [[Lanes; 6]; 2] = [bytemuck::cast(*self), bytemuck::cast(*other)];
        for k in 0..6 {
            sum[k] = (sum[k] + other[k]) * 0.5;
        }
        bytemuck::cast(sum)
    }
}

/// Returns eight numbers from -1 to 1, one from each byte of a hash.
#[inline(always)]
fn signed_units(hash: Seed) -> [f32; 8] {
    let units = |word: u32| {
        let bytes =
            i32x4::from_array([word << 24, word << 16, word << 8, word].map(|bits| bits as i32));
        (Lanes::from_i32x4(bytes >> 24) + 0.5) * (1.0 / 128.0)
    };
    bytemuck::cast([units(hash.bits() as u32), units((hash.bits() >> 32) as u32)])
}

/// The geometry of an edge, and the random numbers for the cell that splits it. These need long chains of slow
/// instructions, which the processor overlaps only if they are computed in a separate loop.
#[derive(Clone, Copy)]
pub(super) struct EdgeSplit {
    middle: DVec3,
    edge: [f32; 3],
    per_length: f32,
    /// How far the envelope falls over the edge's length, in its steepest direction.
    drop_m: f32,
    randoms: [[f32; 8]; 2],
}

impl EdgeSplit {
    /// `hash` is the hash of the new cell's id.
    #[inline(always)]
    pub fn new(a: &CellState, b: &CellState, hash: Seed) -> Self {
        let edge @ [dx, dy, dz] = (b.point - a.point).as_vec3().to_array();
        let per_length = 1.0 / (dx * dx + dy * dy + dz * dz).sqrt();
        let [x, y, z] = three(|axis| (a.fields.slope[axis] + b.fields.slope[axis]) * 0.5);
        Self {
            middle: midpoint(a.point, b.point),
            edge,
            per_length,
            drop_m: (x * x + y * y + z * z).sqrt() / per_length,
            randoms: [signed_units(hash), signed_units(hash.mix(1))],
        }
    }
}

impl CellState {
    /// Returns this cell on the next finer level. Distances that were never measured become one cell outside.
    #[inline(always)]
    pub fn carried(&self, scale: &Scale) -> Self {
        let mut cell = Self { fresh_noise: [0; 2], ..*self };
        cell.fields.in_floor_m = cell.fields.in_floor_m.max(-scale.spacing_m);
        cell.fields.in_channel_m = cell.fields.in_channel_m.max(-scale.spacing_m);
        cell
    }

    /// Returns the new cell between `a` and `b`. Swapping them gives the same bits.
    #[inline(always)]
    pub fn between(a: &Self, b: &Self, split: &EdgeSplit, scale: &Scale) -> Self {
        let &EdgeSplit { middle, edge, per_length, drop_m, randoms } = split;
        let [lift, steeper, warmer, wetter, cover, soil, shore, broad] = randoms[0];
        let [tilt @ .., _, _, _, _, _] = randoms[1];
        let (first, second) = (&a.fields, &b.fields);
        let mut new = first.mean(second);
        let along = |v: [f32; 3]| v[0] * edge[0] + v[1] * edge[1] + v[2] * edge[2];

        // The envelope is the Hermite cubic through both ends (hence 0.125 and 1.5 below), plus noise.
        let is_beach = scale.spacing_m < SMOOTH_BEACH_BELOW_M && new.drowning_m < 8.0;
        let off_sea_m = first.envelope_m.abs() + second.envelope_m.abs();
        let hills_m = new.roughness_m * (0.25 + 0.45 * new.weathering) * scale.envelope_noise
            + scale.low_hills_m;
        let bend_m = CONTOUR_NOISE * (second.envelope_m - first.envelope_m).abs();
        let noise_m = hills_m
            .max(bend_m * scale.cover_noise * 3.0)
            .min(COAST_NOISE[usize::from(is_beach)] * off_sea_m)
            + new.delta * DELTA_NOISE_M * scale.cover_noise * 3.0;
        let bulge_m = (along(first.slope) - along(second.slope)) * 0.125;
        let steeper_m = 1.5 * (second.envelope_m - first.envelope_m - along(new.slope));
        let (steepening, tilting) =
            (steeper_m * per_length * per_length, SLOPE_NOISE * noise_m * per_length);
        for axis in 0..3 {
            new.slope[axis] += edge[axis] * steepening + tilt[axis] * tilting;
        }
        // Low land beside a steep drop gets bays and capes, or its coast would be a straight lattice line.
        let noise_m = noise_m.max(BAY_NOISE[usize::from(is_beach)] * (drop_m - off_sea_m));
        new.envelope_m += bulge_m.clamp(-0.3 * off_sea_m, 0.3 * off_sea_m) + lift * noise_m;
        if first.envelope_m.max(second.envelope_m) < DEEP_SEA_M {
            new.envelope_m = new.envelope_m.min(DEEP_SEA_M - 1.0);
        }

        new.steepness = (new.steepness * (1.0 + STEEPNESS_NOISE * steeper)).min(MAX_STEEPNESS);
        let warmer_c = warmer * TEMPERATURE_NOISE_C * scale.envelope_noise;
        let rain = 1.0 + wetter * RAIN_NOISE * scale.envelope_noise;
        let [summer_c, winter_c, summer_mm, winter_mm] = new.climate;
        new.climate =
            [summer_c + warmer_c, winter_c + warmer_c, summer_mm * rain, winter_mm * rain];
        new.cover += cover * scale.cover_noise;
        new.soil += soil * scale.cover_noise;
        if scale.spacing_m > BROAD_DETAIL_M {
            new.broad_noise += broad * scale.envelope_noise;
            new.broad_envelope_m = new.envelope_m;
        }
        // Banks are ragged, but only where they have been measured.
        for distance_m in [&mut new.in_floor_m, &mut new.in_channel_m] {
            if *distance_m > -scale.spacing_m {
                *distance_m += shore * BANK_NOISE * scale.spacing_m;
            }
        }
        let lake_m = a.lake_m.max(b.lake_m);
        if lake_m > 0.0 {
            new.in_lake_m += shore
                * (SHORE_NOISE * scale.spacing_m)
                    .min(MAX_SHORE_NOISE * scale.spacing_m + MAX_SHORE_NOISE_M);
        }
        // The new cell takes its plate and basin from one end, whichever order the ends are in.
        let leaning = along(tilt);
        let from_b =
            if leaning == 0.0 { (b.basin, b.plate) < (a.basin, a.plate) } else { leaning < 0.0 };
        let source = select_unpredictable(from_b, b, a);
        let cell = Self {
            point: middle,
            fields: new,
            lake_m,
            lake_is_dry: a.lake_is_dry || b.lake_is_dry,
            channel_width_m: a.channel_width_m.max(b.channel_width_m),
            river_width_m: a.river_width_m.max(b.river_width_m),
            basin: source.basin,
            plate: source.plate,
            fresh_noise: [0; 2],
        };
        Self { fresh_noise: [(128.0 * cover) as i8, (128.0 * soil) as i8], ..cell.carried(scale) }
    }

    /// Returns the cover and soil noise without this level's part, which would show as speckle.
    #[inline(always)]
    pub fn smooth_noise(&self, scale: &Scale) -> [f32; 2] {
        let fresh = |k: usize| f32::from(self.fresh_noise[k]) * (scale.cover_noise / 128.0);
        [self.fields.cover - fresh(0), self.fields.soil - fresh(1)]
    }
}
