//! Finding the side of a planet with the most varied land, for the first view.

use glam::DVec3;

use super::{Terrain, World};
use crate::grid::{Band, LatLon, Level};

/// The level whose terrains are counted: the coarsest that has biomes.
const BIOME_LEVEL: Level = Level::clamped(5);
/// The level whose cell centres are the candidate places.
const CANDIDATE_LEVEL: Level = Level::clamped(3);
/// The sine of the highest candidate latitude, so that north stays well up the picture.
const MAX_LATITUDE_SINE: f64 = 0.77;
/// The cosine of the angle from a candidate beyond which land is not counted.
const RIM_COSINE: f64 = 0.6;
/// The weight of ice and tundra, where other land has 1.
const BARREN_WEIGHT: f64 = 0.3;

impl World {
    /// Returns the place that has the most land, of the most terrains, around it.
    pub(crate) fn most_varied_place(&self) -> LatLon {
        let samples = Band::all(BIOME_LEVEL).flat_map(|band| band.pick(self.samples(band.rect())));
        let land: Vec<(DVec3, Terrain)> = samples
            .map(|(_, sample)| (sample.point, sample.ground.terrain))
            .filter(|(_, terrain)| !terrain.is_water())
            .collect();
        // Each terrain scores the square root of its area, so a second terrain beats more of the first.
        let variety = |middle: DVec3| {
            let mut areas = vec![0.0; Terrain::ALL.len()];
            for &(point, terrain) in &land {
                let is_barren = matches!(terrain, Terrain::IceCap | Terrain::Tundra);
                let weight = if is_barren { BARREN_WEIGHT } else { 1.0 };
                areas[terrain as usize] +=
                    weight * (point.dot(middle) - RIM_COSINE).max(0.0).powi(2);
            }
            areas.into_iter().map(f64::sqrt).sum::<f64>()
        };
        let centres = CANDIDATE_LEVEL.cells().map(|cell| cell.point());
        let candidates = centres.filter(|point| point.y.abs() < MAX_LATITUDE_SINE);
        let best =
            candidates.map(|point| (variety(point), point)).max_by(|a, b| a.0.total_cmp(&b.0));
        LatLon::of(best.map_or(DVec3::Z, |(_, point)| point))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::CellId;
    use crate::world::Settings;

    #[test]
    fn the_most_varied_place_has_land_of_many_kinds_around_it() {
        for seed in ["mirkwood", "1", "8"] {
            let world = World::new(&Settings::default().with_seed(seed.parse().unwrap()));
            let middle = CellId::at(world.most_varied_place(), BIOME_LEVEL);
            let near: Vec<Terrain> =
                middle.rings().take(15).flatten().map(|cell| world.ground(cell).terrain).collect();
            let land: Vec<&Terrain> = near.iter().filter(|terrain| !terrain.is_water()).collect();
            let kinds = land.iter().collect::<std::collections::HashSet<_>>().len();
            let (dry, all) = (land.len(), near.len());
            assert!(2 * dry > all && kinds >= 7, "{seed}: {dry} of {all}, {kinds} kinds");
        }
    }
}
