//! Grows realms from their capitals by cheapest path. Ridges, large rivers, the sea and foreign cultures are
//! costly to cross, so borders tend to follow them.

use super::base_map::{BaseMap, cell_id};
use super::cities::City;
use super::drafts::Drafts;
use super::spine::add_areas;
use crate::people::PlaceKind;
use crate::people::edits::KeptCity;
use crate::people::feature::{PlaceId, Rank};
use crate::people::geometry::{apart, km};
use crate::people::stored::FeatureNumber;
use crate::world::Seed;

/// The minimum distance between two capitals of strength 1.
const CAPITAL_GAP_RAD: f64 = km(800.0);
/// The strength of the weakest realm and of the strongest.
const STRENGTHS: [f32; 2] = [0.55, 2.4];
/// How far a realm of strength 1 reaches, in steps over good, level land.
const REACH: f32 = 42.0;
const MAX_REALMS: usize = 240;
/// The largest fraction of the land that belongs to realms. The rest is unclaimed.
const MAX_RULED_SHARE: f32 = 0.58;
/// The fraction of the cities, counted from the best site, that may become capitals.
const ELIGIBLE_SHARE: f32 = 0.9;
const STRENGTH_SALT: u64 = 3;
const STEP_SALT: u64 = 4;

pub(super) struct RealmClaims {
    /// Indices into the list of cities.
    capitals: Vec<usize>,
    /// For each cell, the index in `capitals` of the realm that claims it.
    owners: Vec<Option<u32>>,
}

pub(super) fn grow(
    map: &BaseMap,
    cities: &[City],
    culture_of: &[u8],
    seed: Seed,
    kept: &[KeptCity],
) -> RealmClaims {
    let strength = |city: &City| {
        let noise = seed.mix(city.cell as u64).mix(STRENGTH_SALT).unit();
        STRENGTHS[0] + (STRENGTHS[1] - STRENGTHS[0]) * noise * noise * noise
    };
    let is_kept =
        |city: &City| kept.contains(&KeptCity { cell: cell_id(city.cell), is_capital: true });
    let mut capitals: Vec<usize> = (0..cities.len()).filter(|&k| is_kept(&cities[k])).collect();
    let eligible = (cities.len() as f32 * ELIGIBLE_SHARE).ceil() as usize;
    for (k, city) in cities.iter().enumerate().take(eligible) {
        let is_clear_of = |&other: &usize| {
            let gap = CAPITAL_GAP_RAD * f64::from(strength(city) + strength(&cities[other])) / 2.0;
            apart(map.point(city.cell), map.point(cities[other].cell)) > gap
        };
        if capitals.len() < MAX_REALMS && capitals.iter().all(is_clear_of) {
            capitals.push(k);
        }
    }

    let capital_cells: Vec<usize> = capitals.iter().map(|&k| cities[k].cell).collect();
    let strengths: Vec<f32> = capitals.iter().map(|&k| strength(&cities[k])).collect();
    // A step over fertile, level land costs 1. Poor soil, slopes, ridges, water, a river (by the square root of
    // its flow) and a foreign culture add to that. The sum varies by 30% either way, and strength divides it.
    let reached = map.spread(&capital_cells, |here, cell, side, next| {
        let (land, realm) = (&map.lands[next], here.seed as usize);
        let land_cost = 1.0
            + 2.6 * (1.0 - land.fertility)
            + 1.6 * land.steepness
            + 4.0 * land.prominence.max(0.0);
        let ground = if land.is_wet() { 7.0 } else { land_cost };
        let river = (map.lands[cell].flows_m3s[side].abs() / 40.0).sqrt().min(7.0);
        let foreign = if culture_of[next] == culture_of[capital_cells[realm]] { 0.0 } else { 3.0 };
        let cost = (ground + river + foreign)
            * (0.7 + 0.6 * seed.mix(next as u64).mix(STEP_SALT).unit())
            / strengths[realm];
        (here.cost + cost < REACH && !map.is_imported[next]).then_some(cost)
    });
    let dry = || map.cells().filter(|&cell| !map.lands[cell].is_wet());
    let mut costs: Vec<f32> = dry().filter_map(|cell| Some(reached[cell]?.cost)).collect();
    costs.sort_by(f32::total_cmp);
    let max_ruled_cells = (dry().count() as f32 * MAX_RULED_SHARE) as usize;
    let max_cost = costs.get(max_ruled_cells).map_or(f32::MAX, |&cost| cost);
    let owner = |cell: usize| {
        reached[cell]
            .filter(|reach| (reach.cost < max_cost || reach.cost == 0.0) && !map.is_sea(cell))
            .map(|reach| reach.seed)
    };
    // Fill unclaimed cells that are almost surrounded by realms.
    let filled = |cell: usize| {
        let around = || map.graph.neighbours(cell).filter(|&other| !map.is_sea(other)).map(owner);
        let is_gap = !map.is_sea(cell)
            && !map.is_imported[cell]
            && around().filter(Option::is_none).count() < 2
            && around().count() > 2;
        owner(cell).or_else(|| around().flatten().min().filter(|_| is_gap))
    };
    RealmClaims { capitals, owners: map.graph.map_cells(filled) }
}

/// Marks the capitals, and returns the realm of each cell.
pub(super) fn add(
    map: &BaseMap,
    grown: RealmClaims,
    cities: &mut [City],
    drafts: &mut Drafts,
) -> Vec<FeatureNumber> {
    let members = map.cells_by_owner(grown.capitals.len(), |cell| grown.owners[cell]);
    let mut realm_of = vec![0; map.lands.len()];
    add_areas(map, &members, &mut realm_of, drafts, |k, _| {
        let capital = &mut cities[grown.capitals[k]];
        capital.is_capital = true;
        (PlaceId::new(PlaceKind::Realm, cell_id(capital.cell)), Rank::Great, None)
    });
    realm_of
}

/// Extends the realms two cells out to sea, so that finer levels have no unclaimed strip along the coast.
pub(super) fn extended_to_sea(
    map: &BaseMap,
    mut realm_of: Vec<FeatureNumber>,
) -> Vec<FeatureNumber> {
    let mut is_known = map.graph.map_cells(|cell| !map.is_sea(cell));
    for _ in 0..2 {
        let nearest = map.graph.map_cells(|cell| {
            let known = map.graph.neighbours(cell).filter(|&other| is_known[other]);
            let largest = || known.map(|other| realm_of[other]).max();
            is_known[cell].then_some(realm_of[cell]).or_else(largest)
        });
        is_known = nearest.iter().map(Option::is_some).collect();
        realm_of = nearest.into_iter().map(Option::unwrap_or_default).collect();
    }
    realm_of
}
