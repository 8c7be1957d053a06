//! The lengths, noise amplitudes and slope–area tables of each level that is finer than the base.

use std::sync::LazyLock;

use crate::grid::Level;
use crate::world::base::REFERENCE_RADIUS_M;
use crate::world::refine::lanes::{Lanes, each_lane, splat};

/// The exponent of the slope–area law: slope = steepness · (catchment in m²) to this power.
const CONCAVITY: f64 = -0.45;
/// The catchment of a new stream, in triangles of its level.
const NEW_STREAM_TRIANGLES: f64 = 8.0;
/// The slope that hillsides approach, as rise over run: in a young range, and in an old one.
const STEEPEST: [f64; 2] = [0.62, 0.28];
/// The fraction of a level's fall over one cell that the level adds to the mean height.
const GAIN_PER_FALL: f64 = 0.42;

/// The greatest channel steepness index. It lies just within the last entry of a [`SteepnessTable`].
pub(super) const MAX_STEEPNESS: f32 = 510.0;
const TABLE_STEP: f32 = 16.0;
const TABLE_LEN: usize = 33;

/// The noise in the envelope on levels 8 to 16, as a fraction of the roughness.
const ENVELOPE_NOISE: [f32; 9] = [0.5, 0.42, 0.3, 0.18, 0.09, 0.04, 0.015, 0.005, 0.001];
/// The height of the low hills that even a plain has, on levels 8 to 16.
const LOW_HILLS_M: [f32; 9] = [0.0, 5.0, 7.0, 7.0, 5.0, 2.6, 1.0, 0.3, 0.1];
/// How far below the crests the streams of levels 8 to 16 stay, as a fraction of that depth on level 8.
const INCISION: [f32; 9] = [1.0, 0.88, 0.73, 0.56, 0.38, 0.22, 0.1, 0.03, 0.0];
/// The noise in the plant cover on levels 8 to 16. It fades slowly, so that woods come in many sizes.
const COVER_NOISE: [f32; 9] = [0.3, 0.3, 0.3, 0.3, 0.29, 0.27, 0.22, 0.15, 0.05];

/// A lookup table by steepness index, for young and for old country.
pub(super) struct SteepnessTable([[f32; 2]; TABLE_LEN]);

impl SteepnessTable {
    fn of(value: impl Fn(f64, f64) -> f64) -> Self {
        Self(std::array::from_fn(|k| {
            STEEPEST.map(|steepest| value(k as f64 * f64::from(TABLE_STEP), steepest) as f32)
        }))
    }

    #[inline(always)]
    pub fn at(&self, steepness: Lanes, weathering: Lanes) -> Lanes {
        let place = steepness * (1.0 / TABLE_STEP);
        let below =
            place.fast_max(Lanes::ZERO).fast_min(splat((TABLE_LEN - 2) as f32)).fast_trunc_int();
        let entries = |k: usize| {
            let both = self.0.as_flattened()[2 * below.as_array()[k] as usize..].first_chunk();
            Lanes::from_array(*both.expect("an entry follows"))
        };
        let [low_young, low_old, high_young, high_old] = Lanes::transpose(each_lane(entries));
        let fraction = place - Lanes::from_i32x4(below);
        let young = low_young + (high_young - low_young) * fraction;
        let old = low_old + (high_old - low_old) * fraction;
        young + (old - young) * weathering
    }
}

/// The constants of one level. Lengths are for Earth's radius, so the planet's radius moves no ground.
pub(super) struct Scale {
    pub level: Level,
    pub spacing_m: f32,
    pub cells_per_m: f32,
    pub triangle_km2: f32,
    pub envelope_noise: f32,
    pub low_hills_m: f32,
    pub incision: f32,
    pub cover_noise: f32,
    /// How far the ground rises from one triangle to the next.
    pub rise_m: SteepnessTable,
    /// What the finer levels will add to the mean height.
    pub still_to_rise_m: SteepnessTable,
}

fn spacing_m(level: u8) -> f64 {
    Level::clamped(level).spacing_rad() * REFERENCE_RADIUS_M
}

fn triangle_m2(level: u8) -> f64 {
    spacing_m(level) * spacing_m(level) * 3.0_f64.sqrt() / 4.0
}

/// Returns how far a new stream of a level falls over one cell.
fn fall_m(level: u8, steepness: f64, steepest: f64) -> f64 {
    let slope = steepness * libm::pow(NEW_STREAM_TRIANGLES * triangle_m2(level), CONCAVITY);
    let ratio = slope / steepest;
    spacing_m(level) * slope / (1.0 + ratio * ratio).sqrt()
}

impl Scale {
    /// Returns the constants of a level, which must be finer than the base.
    pub fn of(level: Level) -> &'static Self {
        static SCALES: LazyLock<[Scale; 9]> = LazyLock::new(|| std::array::from_fn(Scale::new));
        &SCALES[usize::from(level.get() - Level::BASE.get() - 1)]
    }

    fn new(k: usize) -> Self {
        let level = Level::BASE.get() + 1 + k as u8;
        let finer = || level + 1..=Level::MAX.get();
        Self {
            level: Level::clamped(level),
            spacing_m: spacing_m(level) as f32,
            cells_per_m: (1.0 / spacing_m(level)) as f32,
            triangle_km2: (triangle_m2(level) / 1e6) as f32,
            envelope_noise: ENVELOPE_NOISE[k],
            low_hills_m: LOW_HILLS_M[k],
            incision: INCISION[k],
            cover_noise: COVER_NOISE[k],
            rise_m: SteepnessTable::of(|steepness, steepest| {
                fall_m(level, steepness, steepest) / 2.0
            }),
            still_to_rise_m: SteepnessTable::of(|steepness, steepest| {
                GAIN_PER_FALL * finer().map(|level| fall_m(level, steepness, steepest)).sum::<f64>()
            }),
        }
    }
}
