//! Subdivision: each edge of the coarser level is split by a new cell, which gets the mean of the two ends plus noise.

use std::hint::select_unpredictable;

use wide::i32x4;

use super::cell::{CellFields, CellState};
use super::scale::{MAX_STEEPNESS, Scale};
use super::window::Piece;
use crate::grid::{LatticePos, LatticeRect, Patch, midpoint};
use crate::world::Seed;
use crate::world::base::DEEP_SEA_M;
use crate::world::refine::lanes::{Lanes, WIDTH, cases, dot, each_lane, gather, splat, three};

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
/// The cap on the shore noise of coarse levels, in cells, so that its sum stays within `LAKE_REACH_M`.
const MAX_SHORE_NOISE: f32 = 0.33;
/// Added to [`MAX_SHORE_NOISE`], so that fine levels are not capped.
const MAX_SHORE_NOISE_M: f32 = 1400.0;
/// How far each level moves the edges of a valley's floor and of a channel, in cells.
const BANK_NOISE: f32 = 0.16;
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

/// Appends the cells of a piece's inner rectangle, after empty ones for the slots before them.
#[inline(always)]
pub(super) fn subdivide(
    piece: &Piece,
    parents: &Patch<CellState>,
    seed: Seed,
    cells: &mut Vec<CellState>,
) {
    let LatticeRect { low, high, diamond, level } = piece.inner;
    let (scale, last) = (Scale::of(level), (high[0] - low[0]) as usize);
    for y in low[1]..high[1] + 1 {
        cells.resize(piece.slot(high[0], y) + 1, CellState::default());
        let row = &mut cells[piece.slot(low[0], y)..];
        let (near, far) =
            (parents.row_from(low[0] / 2, y / 2), parents.row_from(low[0] / 2, (y + 1) / 2));
        // On an even row only the odd columns are new.
        let (first_new, last_new, step) = if y & 1 == 0 { (1, last - 1, 2) } else { (0, last, 1) };
        if y & 1 == 0 {
            for (cell, old) in row.iter_mut().step_by(2).zip(near) {
                *cell = old.carried(scale);
            }
        }
        for first in (first_new..last_new + 1).step_by(step * WIDTH) {
            let columns = each_lane(|k| (first + k * step).min(last_new));
            let ends =
                [each_lane(|k| &near[columns[k] / 2]), each_lane(|k| &far[columns[k].div_ceil(2)])];
            let hashes = each_lane(
                #[inline(always)]
                |k| {
                    seed.mix(
                        LatticePos { diamond, x: low[0] + columns[k] as i32, y }
                            .cell(level)
                            .to_bits(),
                    )
                },
            );
            let split = Split::new(ends, hashes, scale);
            row[columns[0]] = split.cell(0);
            row[columns[1]] = split.cell(1);
            row[columns[2]] = split.cell(2);
            row[columns[3]] = split.cell(3);
        }
    }
}

/// Returns eight numbers from -1 to 1 for each lane, one from each byte of the lane's hash.
#[inline(always)]
fn signed_bytes(hashes: [Seed; WIDTH]) -> [[Lanes; 4]; 2] {
    let units = |shift: u32| {
        let words = i32x4::from_array(each_lane(|k| (hashes[k].bits() >> shift) as i32));
        let unit = |top: i32x4| (Lanes::from_i32x4(top >> 24) + 0.5) * (1.0 / 128.0);
        [unit(words << 24), unit(words << 16), unit(words << 8), unit(words)]
    };
    [units(0), units(32)]
}

/// Four new cells, one in each lane.
struct Split<'a> {
    /// The first end of each edge, and the second. Swapping them gives the same bits.
    ends: [[&'a CellState; WIDTH]; 2],
    fields: CellFields<Lanes>,
    lake_m: Lanes,
    /// A random number, whose sign says which end gives the cell its plate and its basin.
    leaning: Lanes,
    fresh_noise: [i32x4; 2],
}

impl<'a> Split<'a> {
    /// `hashes` are those of the new cells' ids.
    #[inline(always)]
    fn new(
        ends @ [a, b]: [[&'a CellState; WIDTH]; 2],
        hashes: [Seed; WIDTH],
        scale: &Scale,
    ) -> Self {
        let [[lift, steeper, warmer, wetter], [cover, soil, shore, broad]] = signed_bytes(hashes);
        let [[tilt @ .., _], _] = signed_bytes(each_lane(|k| hashes[k].mix(1)));
        let edge = three(
            #[inline(always)]
            |axis| gather(|k| (b[k].point[axis] - a[k].point[axis]) as f32),
        );
        let (first, second, mut new) =
            (CellFields::of(a), CellFields::of(b), CellFields::means(a, b));
        bend_envelope(&mut new, [&first, &second], edge, (lift, tilt), scale);

        new.steepness =
            (new.steepness * (1.0 + STEEPNESS_NOISE * steeper)).fast_min(splat(MAX_STEEPNESS));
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
        // Banks are ragged, but only where they have been measured. Elsewhere they lie one cell outside.
        let outside_m = splat(-scale.spacing_m);
        let ragged = |distance_m: Lanes| {
            cases! {
                distance_m.simd_gt(outside_m) => (distance_m + shore * BANK_NOISE * scale.spacing_m).fast_max(outside_m),
                _ => outside_m,
            }
        };
        (new.in_floor_m, new.in_channel_m) = (ragged(new.in_floor_m), ragged(new.in_channel_m));
        let lake_m = gather(|k| a[k].lake_m).fast_max(gather(|k| b[k].lake_m));
        let shore_noise_m = (SHORE_NOISE * scale.spacing_m)
            .min(MAX_SHORE_NOISE * scale.spacing_m + MAX_SHORE_NOISE_M);
        new.in_lake_m =
            lake_m.simd_gt(0.0).select(new.in_lake_m + shore * shore_noise_m, new.in_lake_m);
        let fresh_noise = [(128.0 * cover).fast_trunc_int(), (128.0 * soil).fast_trunc_int()];
        Self { ends, fields: new, lake_m, leaning: dot(tilt, edge), fresh_noise }
    }

    #[inline(always)]
    fn cell(&self, lane: usize) -> CellState {
        let (a, b, leaning) =
            (self.ends[0][lane], self.ends[1][lane], self.leaning.as_array()[lane]);
        // The new cell takes its plate and basin from one end, whichever order the ends are in.
        let from_b =
            if leaning == 0.0 { (b.basin, b.plate) < (a.basin, a.plate) } else { leaning < 0.0 };
        let source = select_unpredictable(from_b, b, a);
        CellState {
            point: midpoint(a.point, b.point),
            fields: self.fields.in_lane(lane),
            lake_m: self.lake_m.as_array()[lane],
            lake_is_dry: a.lake_is_dry | b.lake_is_dry,
            channel_width_m: a.channel_width_m.max(b.channel_width_m),
            river_width_m: a.river_width_m.max(b.river_width_m),
            basin: source.basin,
            plate: source.plate,
            fresh_noise: [
                self.fresh_noise[0].as_array()[lane] as i8,
                self.fresh_noise[1].as_array()[lane] as i8,
            ],
        }
    }
}

/// Moves the envelope and its slope from the mean of an edge's ends to the Hermite cubic through them (hence 0.125
/// and 1.5), plus noise. `lift` and `tilt` are the random numbers for the height and for the slope.
#[inline(always)]
fn bend_envelope(
    new: &mut CellFields<Lanes>,
    [first, second]: [&CellFields<Lanes>; 2],
    edge: [Lanes; 3],
    (lift, tilt): (Lanes, [Lanes; 3]),
    scale: &Scale,
) {
    let per_length = 1.0 / dot(edge, edge).sqrt();
    // How far the envelope falls over the edge's length, in its steepest direction.
    let drop_m = dot(new.slope, new.slope).sqrt() / per_length;
    let is_beach =
        splat(scale.spacing_m).simd_lt(SMOOTH_BEACH_BELOW_M) & new.drowning_m.simd_lt(8.0);
    let by_coast = |[rocky, beach]: [f32; 2]| cases!(is_beach => beach, _ => rocky);
    let off_sea_m = first.envelope_m.abs() + second.envelope_m.abs();
    let hills_m =
        new.roughness_m * (0.25 + 0.45 * new.weathering) * scale.envelope_noise + scale.low_hills_m;
    let bend_m = CONTOUR_NOISE * (second.envelope_m - first.envelope_m).abs();
    let noise_m = hills_m
        .fast_max(bend_m * scale.cover_noise * 3.0)
        .fast_min(by_coast(COAST_NOISE) * off_sea_m)
        + new.delta * DELTA_NOISE_M * scale.cover_noise * 3.0;
    let bulge_m = (dot(first.slope, edge) - dot(second.slope, edge)) * 0.125;
    let steeper_m = 1.5 * (second.envelope_m - first.envelope_m - dot(new.slope, edge));
    let (steepening, tilting) =
        (steeper_m * per_length * per_length, SLOPE_NOISE * noise_m * per_length);
    new.slope = three(|axis| new.slope[axis] + (edge[axis] * steepening + tilt[axis] * tilting));
    // Low land beside a steep drop gets bays and capes, or its coast would be a straight lattice line.
    let noise_m = noise_m.fast_max(by_coast(BAY_NOISE) * (drop_m - off_sea_m));
    new.envelope_m +=
        (0.3 * off_sea_m).fast_min((-0.3 * off_sea_m).fast_max(bulge_m)) + lift * noise_m;
    let is_deep = first.envelope_m.fast_max(second.envelope_m).simd_lt(DEEP_SEA_M);
    new.envelope_m =
        is_deep.select(new.envelope_m.fast_min(splat(DEEP_SEA_M - 1.0)), new.envelope_m);
}
