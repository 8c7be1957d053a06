//! The terrain of one cell: its biome, which from level 9 on breaks up as the slope and the water say.

use super::Terrain;
use super::climate::Climate;
use super::node::Node;
use crate::grid::Level;

/// How readily trees grow, against the noise and the lie of the land, by the climate's wetness.
const TREES: [(f64, f64); 6] =
    [(0.2, -2.4), (0.55, -1.5), (1.0, -0.85), (1.9, -0.1), (3.0, 0.15), (6.0, 0.35)];
/// Scrub grows where trees fall short by less than this.
const SCRUB_MARGIN: f64 = 0.26;
/// Ground is bare rock where it is steeper than this, on levels 9 to 16. Larger cells average out cliffs.
const ROCK_STEEPNESS: [f32; 8] = [0.06, 0.075, 0.095, 0.115, 0.135, 0.165, 0.2, 0.24];
/// The highest that a beach reaches on those levels.
const BEACH_M: [f64; 8] = [0.5, 0.8, 1.5, 2.5, 3.5, 3.5, 2.5, 2.0];
/// The last level on which a cell is large enough to be hills or mountains.
const LAST_RANGE_LEVEL: u8 = 12;

/// [`TREES`] at a wetness. As a sum of ramps it needs no search and no division.
#[inline(always)]
fn vigour(wetness: f64) -> f64 {
    let ramp = |k: usize| {
        let ((from, low), (to, high)) = (TREES[k], TREES[k + 1]);
        (wetness.clamp(from, to) - from) * ((high - low) / (to - from))
    };
    (TREES[0].1 + ramp(0)) + (ramp(1) + ramp(2)) + (ramp(3) + ramp(4))
}

/// `climate` is that at the cell's height.
#[inline(always)]
pub(super) fn terrain(node: &Node, climate: &Climate, level: Level) -> Terrain {
    if let Some(painted) = node.painted.and_then(|painted| painted.on(node.is_wet())) {
        return painted;
    }
    if node.lake_m > 0.0 {
        return if climate.summer_c < 0.0 { Terrain::SeaIce } else { Terrain::Lake };
    }
    let biome = Terrain::of(node.height_m, node.roughness_m, climate);
    let Some(k) = level.get().checked_sub(9).map(usize::from).filter(|_| !biome.is_water()) else {
        return biome;
    };

    let (texture, strength) = (&node.texture, if k == 0 { 0.7 } else { 1.0 });
    let [cover, crest, damp] = [
        strength * f64::from(texture.cover()),
        strength * f64::from(texture.crest),
        strength * f64::from(texture.damp),
    ];
    let cliff = f64::from(texture.steepness / ROCK_STEEPNESS[k]);
    let (summer_c, wetness) = (climate.summer_c + 0.9 * cover, climate.wetness());
    let (rocky, ranges) =
        (cliff + 0.3 * crest - 0.2 * cover > 1.0, level.get() <= LAST_RANGE_LEVEL);
    match biome {
        Terrain::IceCap | Terrain::SnowyPeaks if summer_c < 2.5 && rocky && cliff > 1.25 => {
            return Terrain::Rock;
        }
        Terrain::IceCap => return biome,
        Terrain::SnowyPeaks if ranges && summer_c < 2.5 => return biome,
        _ if summer_c < 2.5 => return Terrain::Snow,
        _ if rocky => return Terrain::Rock,
        Terrain::Mountains | Terrain::Hills if ranges && crest + 0.3 * cliff > 0.05 * k as f64 => {
            return biome;
        }
        _ if texture.salt > 0.3 && node.height_m < BEACH_M[k] && damp < 0.4 => {
            return Terrain::Beach;
        }
        _ => {}
    }
    let soaked = damp - 5.0 * cliff - 0.4 * crest - 0.25 * cover
        + if biome == Terrain::Marsh { 0.45 } else { 0.0 };
    if soaked > 0.5 && wetness > 1.0 {
        return Terrain::Marsh;
    }

    let native = Terrain::of_plants(climate);
    let vigour = match native {
        Terrain::Rainforest => 0.85,
        Terrain::Savanna => -0.5,
        _ => vigour(wetness),
    };
    let trees = vigour + cover - 0.5 * crest + 1.1 * damp - 0.4 * (11.0 - summer_c).max(0.0);
    match native {
        Terrain::Forest | Terrain::Rainforest | Terrain::Taiga if trees > 0.0 => native,
        _ if trees > 0.0 => Terrain::Woods,
        _ if trees > -SCRUB_MARGIN => Terrain::Scrub,
        Terrain::Desert | Terrain::Tundra if crest - 0.4 * cover + cliff > 0.95 => Terrain::Rock,
        Terrain::Desert if trees > -3.0 * SCRUB_MARGIN => Terrain::Steppe,
        Terrain::Rainforest => Terrain::Savanna,
        Terrain::Forest | Terrain::Taiga => Terrain::Grassland,
        open => open,
    }
}
