//! Runoff by Turc's formula: how much of the rain reaches a stream.

use crate::world::base::LAPSE_C_PER_M;

/// The flow from one millimetre a year over one square kilometre.
const M3S_PER_MM_KM2: f32 = 1000.0 / 31_557_600.0;
/// The rain that soaks away in a year, so that dry lands have dry river beds.
const SEEPAGE_MM: f32 = 22.0;

/// Returns the runoff for a [`CellFields::climate`](super::cell::CellFields::climate) at a height. Ice gives none.
#[inline]
pub(super) fn flow_m3s_per_km2(climate: [f32; 4], height_m: f32) -> f32 {
    let chill_c = LAPSE_C_PER_M as f32 * height_m.max(0.0);
    let (summer_c, rain_mm) = (climate[0] - chill_c, climate[2] + climate[3]);
    let mean_c = ((climate[0] + climate[1]) * 0.5 - chill_c).max(0.0);
    let ratio = rain_mm / (300.0 + 25.0 * mean_c + 0.05 * mean_c * mean_c * mean_c);
    let runoff_mm = rain_mm * (1.0 - 1.0 / (0.9 + ratio * ratio).sqrt()) - SEEPAGE_MM;
    runoff_mm.max(0.0) * (summer_c * 0.25).clamp(0.0, 1.0) * M3S_PER_MM_KM2
}
