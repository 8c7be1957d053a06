//! Terrain for four cells: the biome, which from level 9 on is broken up by slope, water and noise.

use super::node::CellLanes;
use crate::grid::Level;
use crate::world::Terrain::{self, *};
use crate::world::refine::biome::{SNOW_C, biomes, vegetation};
use crate::world::refine::climate::ClimateLanes;
use crate::world::refine::lanes::{IntoLanes, Lanes, Mask, cases, splat};

/// Tree vigour by the climate's wetness. Trees grow where vigour, noise and relief add up to more than 0.
const TREES: [(f32, f32); 6] =
    [(0.2, -2.4), (0.55, -1.5), (1.0, -0.85), (1.9, -0.1), (3.0, 0.15), (6.0, 0.35)];
/// Scrub grows where the score for trees falls short of 0 by less than this.
const SCRUB_MARGIN: f32 = 0.26;
/// The slope above which ground is bare rock, on levels 9 to 16. Larger cells average out cliffs.
const ROCK_STEEPNESS: [f32; 8] = [0.06, 0.075, 0.095, 0.115, 0.135, 0.165, 0.2, 0.24];
/// The greatest height of a beach, on levels 9 to 16.
const BEACH_M: [f32; 8] = [0.5, 0.8, 1.5, 2.5, 3.5, 3.5, 2.5, 2.0];
/// The last level on which a cell is large enough to be hills or mountains.
const LAST_RANGE_LEVEL: u8 = 12;

/// Interpolates [`TREES`] at a wetness, as a sum of ramps, which needs no search or division.
#[inline(always)]
fn tree_vigour(wetness: Lanes) -> Lanes {
    let ramp = |k: usize| {
        let ((from, low), (to, high)) = (TREES[k], TREES[k + 1]);
        (wetness.fast_max(splat(from)).fast_min(splat(to)) - from) * ((high - low) / (to - from))
    };
    (TREES[0].1 + ramp(0)) + (ramp(1) + ramp(2)) + (ramp(3) + ramp(4))
}

#[inline(always)]
fn is(terrains: Lanes, terrain: Terrain) -> Mask {
    terrains.simd_eq(terrain.lanes())
}

/// Returns the generated terrain, ignoring painted cells. `climate` is at the cells' heights.
#[inline(always)]
pub(super) fn terrains(nodes: &CellLanes, climate: &ClimateLanes, level: Level) -> Lanes {
    let climate_cover = vegetation(climate);
    let biome = biomes([nodes.height_m, nodes.lake_m, nodes.roughness_m], climate, climate_cover);
    let Some(k) = level.get().checked_sub(9).map(usize::from) else { return biome };

    // The scores below are unitless sums with tuned weights. `cliff` is 1 at the slope of bare rock.
    let (local, strength) = (&nodes.local, if k == 0 { 0.7 } else { 1.0 });
    let [cover, crest, damp] =
        [strength * local.cover(), strength * local.crest, strength * local.damp];
    let (cliff, summer_c) = (local.steepness / ROCK_STEEPNESS[k], climate.summer_c + 0.9 * cover);
    let (rocky, snowy) =
        ((cliff + 0.3 * crest - 0.2 * cover).simd_gt(1.0), summer_c.simd_lt(SNOW_C));
    let ranges = if level.get() <= LAST_RANGE_LEVEL { !Mask::ZERO } else { Mask::ZERO };
    let (ice, peaks) = (is(biome, IceCap), is(biome, SnowyPeaks));
    let ridge = (crest + 0.3 * cliff).simd_gt(0.05 * k as f32);
    let shore = local.salt.simd_gt(0.3) & nodes.height_m.simd_lt(BEACH_M[k]) & damp.simd_lt(0.4);
    let bogginess =
        damp - 5.0 * cliff - 0.4 * crest - 0.25 * cover + (is(biome, Marsh) & splat(0.45));

    let (jungle, desert) = (is(climate_cover, Rainforest), is(climate_cover, Desert));
    let forest = is(climate_cover, Forest) | is(climate_cover, Taiga);
    let tree_vigour = cases!(jungle => 0.85, is(climate_cover, Savanna) => -0.5, _ => tree_vigour(climate.wetness));
    let cold = (11.0 - summer_c).fast_max(Lanes::ZERO);
    let trees = tree_vigour + cover - 0.5 * crest + 1.1 * damp - 0.4 * cold;
    cases! {
        nodes.are_wet() => biome,
        (ice | peaks) & snowy & rocky & cliff.simd_gt(1.25) => Rock,
        ice | (peaks & ranges & snowy) => biome,
        snowy => Snow,
        rocky => Rock,
        (is(biome, Mountains) | is(biome, Hills)) & ranges & ridge => biome,
        shore => Beach,
        bogginess.simd_gt(0.5) & climate.wetness.simd_gt(1.0) => Marsh,
        trees.simd_gt(0.0) => cases!(forest | jungle => climate_cover, _ => Woods),
        trees.simd_gt(-SCRUB_MARGIN) => Scrub,
        (desert | is(climate_cover, Tundra)) & (crest - 0.4 * cover + cliff).simd_gt(0.95) => Rock,
        desert & trees.simd_gt(-3.0 * SCRUB_MARGIN) => Steppe,
        jungle => Savanna,
        forest => Grassland,
        _ => climate_cover,
    }
}
