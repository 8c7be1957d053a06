//! Biomes from height and climate, by thresholds on temperature and aridity, for four cells at a time.

use super::climate::ClimateLanes;
use super::lanes::{IntoLanes, Lanes, cases, splat};
use crate::world::Terrain::{self, *};

/// The sea stays frozen where the mean annual temperature is below this.
const SEA_ICE_C: f32 = -10.0;
/// Mountains keep their snow where the warmest month is below this.
pub(super) const SNOW_C: f32 = 2.5;
/// Trees need a warmest month above this.
const TREE_LINE_C: f32 = 9.0;
/// Ground is mountains where its height plus twice its roughness exceeds this.
const MOUNTAINS_M: f32 = 2500.0;
/// Ground is hills where its height plus twice its roughness exceeds this.
const HILLS_M: f32 = 1500.0;

/// Returns each cell's biome. `climate` is at the cells' heights, and `climate_cover` is its [`vegetation`].
#[inline(always)]
pub(super) fn biomes(
    [height_m, lake_m, roughness_m]: [Lanes; 3],
    climate: &ClimateLanes,
    climate_cover: Lanes,
) -> Lanes {
    let summer_c = climate.summer_c;
    let ruggedness_m = height_m + 2.0 * roughness_m;
    let (mountains, frozen) = (ruggedness_m.simd_gt(MOUNTAINS_M), summer_c.simd_lt(0.0));
    let waterlogged = climate.wetness.simd_gt(3.0) & climate.rain_mm.simd_gt(900.0);
    cases! {
        lake_m.simd_gt(0.0) => cases!(frozen => SeaIce, _ => Lake),
        height_m.simd_lt(0.0) => cases!(climate.mean_c.simd_lt(SEA_ICE_C) => SeaIce, _ => seas(-height_m)),
        mountains & summer_c.simd_lt(SNOW_C) => SnowyPeaks,
        frozen => IceCap,
        mountains => Mountains,
        summer_c.simd_lt(TREE_LINE_C) => Tundra,
        ruggedness_m.simd_gt(HILLS_M) => Hills,
        height_m.simd_lt(14.0) & waterlogged => Marsh,
        _ => climate_cover,
    }
}

/// Returns the terrain that a climate grows on good ground.
#[inline(always)]
pub(super) fn vegetation(climate: &ClimateLanes) -> Lanes {
    cases! {
        climate.summer_c.simd_lt(TREE_LINE_C) => Tundra,
        climate.wetness.simd_lt(0.55) => Desert,
        climate.wetness.simd_lt(1.0) => Steppe,
        climate.winter_c.simd_ge(17.0) => cases!(climate.rain_mm.simd_gt(1650.0) => Rainforest, _ => Savanna),
        climate.wetness.simd_lt(1.7) => Grassland,
        climate.mean_c.simd_lt(4.0) => Taiga,
        _ => Forest,
    }
}

/// Returns the terrain of open sea, by its depth.
#[inline(always)]
pub(super) fn seas(depth_m: Lanes) -> Lanes {
    cases! {
        depth_m.simd_lt(200.0) => Shallows,
        depth_m.simd_lt(1500.0) => Sea,
        depth_m.simd_lt(4500.0) => Ocean,
        _ => DeepOcean,
    }
}

/// A lane holds a terrain as its discriminant.
impl IntoLanes for Terrain {
    #[inline(always)]
    fn lanes(self) -> Lanes {
        splat(f32::from(self as u8))
    }
}

impl Terrain {
    #[inline(always)]
    pub(super) fn in_lane(terrains: Lanes, lane: usize) -> Self {
        Self::ALL[terrains.fast_trunc_int().as_array()[lane] as usize]
    }
}
