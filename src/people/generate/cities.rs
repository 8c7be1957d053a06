//! Places cities greedily on the best sites, with a gap between them that widens on poor land.

use super::base_map::{BaseMap, cell_id};
use super::drafts::Drafts;
use crate::people::PlaceKind;
use crate::people::edits::KeptCity;
use crate::people::feature::{Feature, PlaceId, Preference, Rank, Site, round_population};
use crate::people::geometry::{Cap, km};
use crate::people::land::Land;
use crate::people::local::{root_for, site_bonus};
use crate::people::names::Draft;
use crate::people::stored::FeatureNumber;
use crate::world::{Seed, Terrain};

/// The gap between cities on the best land, at the default density.
const MIN_GAP_RAD: f64 = km(130.0);
/// The gap between cities on the poorest land.
const MAX_GAP_RAD: f64 = km(750.0);
/// The lowest `City::hinterland` on which a city is normally founded.
const MIN_FARMING: f32 = 0.13;
/// The farming value that fishing guarantees to an ice-free coast.
const FISHING: f32 = 0.1;
/// A barren world still gets this many cities, provided that anything grows on it.
const MIN_CITIES: usize = 24;
const MAX_CITIES: usize = 6000;
/// The approximate populations of the smallest and the largest city.
const POPULATIONS: [f32; 2] = [9000.0, 52_000.0];
/// A capital's population is multiplied by this.
const CAPITAL_GROWTH: f32 = 2.3;
const SIZE_SALT: u64 = 1;

#[derive(Clone)]
pub(super) struct City {
    pub cell: usize,
    /// How well the surrounding land suits farming, from 0 to 1.
    pub hinterland: f32,
    pub is_capital: bool,
}

impl City {
    pub fn is_port(&self, map: &BaseMap) -> bool {
        map.lands[self.cell].sea_sides > 0
    }
}

/// Chooses the cities: the kept ones, then the best sites in order, then a port for each landmass without one.
pub(super) fn choose(map: &BaseMap, density: f32, seed: Seed, kept: &[KeptCity]) -> Vec<City> {
    let farming = map.graph.map_cells(|cell| {
        let land = &map.lands[cell];
        let is_open_sea =
            |other: usize| map.is_sea(other) && map.lands[other].terrain != Terrain::SeaIce;
        let has_fish =
            !land.is_wet() && !land.is_frozen() && map.graph.neighbours(cell).any(is_open_sea);
        land.farming().max(if has_fish { FISHING } else { 0.0 })
    });
    let hinterland = map.graph.map_cells(|cell| {
        let dry = || map.graph.neighbours(cell).filter(|&other| !map.lands[other].is_wet());
        let around = dry().map(|other| farming[other]).sum::<f32>() / dry().count().max(2) as f32;
        farming[cell].min(0.5 * (farming[cell] + around))
    });
    let scores = map.graph.map_cells(|cell| {
        let noise = 0.75 + 0.5 * seed.mix(cell as u64).unit();
        hinterland[cell] * (1.0 + site_bonus(&map.lands[cell], crate::grid::Level::BASE)) * noise
    });
    let mut order: Vec<usize> = map.cells().filter(|&cell| hinterland[cell] > 0.02).collect();
    order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));

    let (mut cities, mut crowded) = (Vec::new(), map.is_imported.clone());
    let found_city = |cell: usize, cities: &mut Vec<City>, crowded: &mut [bool]| {
        let richness = f64::from(hinterland[cell] * hinterland[cell].sqrt() * density).sqrt();
        let gap = (MIN_GAP_RAD / richness).min(MAX_GAP_RAD / f64::from(density).sqrt().min(1.0));
        crowd(map, Cap { middle: map.point(cell), radius: gap }, cell, crowded);
        cities.push(City { cell, hinterland: hinterland[cell], is_capital: false });
    };
    for cell in kept.iter().map(|city| city.cell.index() as usize) {
        if !map.lands[cell].is_wet() {
            found_city(cell, &mut cities, &mut crowded);
        }
    }
    for &cell in &order {
        let is_wanted = hinterland[cell] >= MIN_FARMING || cities.len() < MIN_CITIES;
        if is_wanted && !crowded[cell] && cities.len() < MAX_CITIES {
            found_city(cell, &mut cities, &mut crowded);
        }
    }

    // Every settled landmass needs a port. `lacks_port` is `None` for one with no city at all.
    let mut lacks_port = vec![None; map.landmasses.len()];
    for city in &cities {
        if let Some(landmass) = map.landmass_of[city.cell] {
            *lacks_port[landmass as usize].get_or_insert(true) &= !city.is_port(map);
        }
    }
    for (cells, _) in
        map.landmasses.iter().zip(lacks_port).filter(|(_, lacks)| *lacks == Some(true))
    {
        let is_coast = |land: &Land| land.sea_sides > 0 && !land.is_wet();
        let coast =
            cells.iter().filter(|&&cell| is_coast(&map.lands[cell]) && !map.is_imported[cell]);
        if let Some(&cell) = coast.max_by(|&&a, &&b| scores[a].total_cmp(&scores[b])) {
            found_city(cell, &mut cities, &mut crowded);
        }
    }
    cities
}

/// Marks the cells in `cap` as too near to the city in cell `middle` for another city.
fn crowd(map: &BaseMap, cap: Cap, middle: usize, crowded: &mut [bool]) {
    // Cells vary in size, so search more rings than the mean spacing calls for.
    let rings = (cap.radius / map.graph.level.spacing_rad() * 1.25) as usize + 2;
    for cell in cell_id(middle).rings().take(rings).flatten().map(|cell| cell.index() as usize) {
        crowded[cell] |= cap.holds(map.point(cell));
    }
}

/// Adds a feature for each city, and returns their numbers.
pub(super) fn add(
    map: &BaseMap,
    cities: &[City],
    seed: Seed,
    drafts: &mut Drafts,
) -> Vec<FeatureNumber> {
    let add = |city: &City| {
        let (id, land) = (PlaceId::new(PlaceKind::City, cell_id(city.cell)), &map.lands[city.cell]);
        let noise = id.hash(seed).mix(SIZE_SALT).unit();
        // The position in the range of populations. Squaring the noise makes most cities small.
        let size = city.hinterland
            * (0.25 + 0.75 * noise * noise)
            * (0.7 + 0.3 * site_bonus(land, map.graph.level));
        let people =
            POPULATIONS[0] * (1.0 + 0.3 * noise) + (POPULATIONS[1] - POPULATIONS[0]) * size;
        let preference = if city.is_port(map) { Preference::Harbour } else { Preference::Water };
        let (kind, growth) = if city.is_capital {
            (PlaceKind::Capital, CAPITAL_GROWTH)
        } else {
            (PlaceKind::City, 1.0)
        };
        let feature = Feature {
            kind,
            population: Some(round_population(people * growth)),
            ..Feature::new(id, Site::Settled(id.cell(), preference), Rank::Great)
        };
        let root = root_for(land, map.graph.level, id.hash(seed));
        drafts.add(Draft { root, ..Draft::new(feature) })
    };
    cities.iter().map(add).collect()
}
