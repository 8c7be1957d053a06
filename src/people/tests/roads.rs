//! Roads join up, stay out of the water, and keep near their coarser course.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::*;
use crate::people::roads::Road;
use crate::world::Terrain;

/// The cells that can be reached along `roads` from the cells in `open`.
fn reached(roads: &[Road], mut open: Vec<CellId>) -> BTreeSet<CellId> {
    let mut links: BTreeMap<CellId, Vec<CellId>> = BTreeMap::new();
    for step in roads.iter().flat_map(|road| road.cells.windows(2)) {
        assert!(step[0].neighbours().contains(&step[1]), "a gap at {}", step[0]);
        links.entry(step[0]).or_default().push(step[1]);
        links.entry(step[1]).or_default().push(step[0]);
    }
    let mut seen = BTreeSet::new();
    while let Some(cell) = open.pop() {
        if seen.insert(cell) {
            open.extend(links.get(&cell).into_iter().flatten());
        }
    }
    seen
}

#[test]
fn highways_and_lanes_join_the_cities() {
    let (roads, cities) = (PEOPLE.roads(Cap::PLANET, Level::BASE, |_| true), cities(&PEOPLE));
    let joined = reached(&roads, vec![sample_cities()[0].at_level(Level::BASE)]);
    let apart: Vec<_> = cities
        .iter()
        .filter(|city| !joined.contains(&city.id.cell()))
        .map(|city| city.id)
        .collect();
    assert!(apart.is_empty(), "{apart:?}");
}

/// Asserts that every settlement and road near `middle` is connected to the outside, and that roads avoid
/// water and follow their coarser course. Returns the number of settlements.
fn check_area(people: &Gazetteer, middle: CellId, level: Level) -> usize {
    let cap = Cap { middle: middle.point(), radius: 45.0 * level.spacing_rad() };
    let roads = people.roads(cap, level, |_| true);
    let cells = || roads.iter().flat_map(|road| &road.cells);
    let joined =
        reached(&roads, cells().copied().filter(|cell| !cap.holds(cell.point())).collect());
    let rank = if level < VILLAGE_LEVEL { Rank::Towns } else { Rank::Villages };
    let places =
        people.features_near(cap, rank).into_iter().filter(|place| place.kind.is_settlement());
    let stops: Vec<CellId> = places
        .filter_map(|place| people.settled_near(&place, cap, level))
        .filter(|cell| cap.holds(cell.point()))
        .collect();
    assert!(
        stops.iter().chain(cells()).all(|cell| joined.contains(cell)),
        "a place or a road is cut off near {middle} on level {level}"
    );

    for road in roads.iter().filter(|road| road.kind <= RoadKind::Highway) {
        let is_passable = |cell: &CellId| {
            let terrain = people.lands().at(*cell).terrain;
            !terrain.is_water() || terrain == Terrain::River
        };
        assert!(road.cells.iter().all(is_passable), "a road in water near {}", road.cells[0]);
    }
    if level > VILLAGE_LEVEL {
        let above = geometry::coarser(level);
        let coarse: Vec<_> = people
            .roads(cap.grown(8.0 * level.spacing_rad()), above, |_| true)
            .into_iter()
            .flat_map(|road| road.cells)
            .map(CellId::point)
            .collect();
        let is_near = |cell: &CellId| {
            coarse.iter().any(|&point| apart(point, cell.point()) < 4.3 * above.spacing_rad())
        };
        assert!(cells().step_by(3).all(is_near), "a road strays near {middle} on level {level}");
    }
    stops.len()
}

#[test]
fn every_settlement_is_joined_on_every_level_and_over_seams() {
    let areas = sample_cities()
        .into_iter()
        .flat_map(|middle| (9..=16).map(move |level| (middle, Level::clamped(level))));
    let settlements: usize = areas.map(|(middle, level)| check_area(&PEOPLE, middle, level)).sum();
    assert!(settlements > 1000, "{settlements}");
}

#[test]
fn roads_join_up_around_pentagons() {
    // On this seed several pentagons lie in country that is wet enough to farm.
    let settings = Settings::default().with_seed(4.into()).with_land_percent(60.0).unwrap();
    let people = settled(&World::new(&settings.with_wetness(3.0).unwrap()), 2.0);
    let pentagons = Level::MAX.pentagons().filter(|&cell| !people.lands().at(cell).is_wet());
    let settlements: usize =
        pentagons.map(|pentagon| check_area(&people, pentagon, Level::clamped(12))).sum();
    assert!(settlements > 50, "{settlements}");
}

#[test]
fn a_road_is_the_same_from_any_view_and_goes_over_its_bridges() {
    let (middle, level) = (sample_cities()[0], Level::clamped(14));
    let steps = |people: &Gazetteer, cap: Cap| -> BTreeSet<(CellId, CellId, RoadKind)> {
        let roads = people.roads(cap, level, |_| true);
        let steps = roads.iter().flat_map(|road| {
            road.cells
                .windows(2)
                .map(|step| (step[0].min(step[1]), step[0].max(step[1]), road.kind))
        });
        steps.filter(|step| around(middle, 8.0).holds(step.0.point())).collect()
    };
    let wide = steps(&PEOPLE, around(middle, 30.0));
    assert!(wide.len() > 30 && wide == steps(&uncached_people(), around(middle, 9.0)));

    let mut crossings = PEOPLE.features_near(around(middle, 45.0), Rank::Crossings);
    crossings.retain(|place| place.kind.is_crossing());
    let is_on_road = |place: &Feature| {
        PEOPLE
            .generated
            .network_at(
                crate::people::local::Travel::Land,
                PEOPLE.generated.settled(place.site, level),
            )
            .is_some()
    };
    assert!(crossings.len() > 2 && crossings.iter().all(is_on_road));
}

#[test]
fn a_moved_village_gets_a_track_and_a_removed_one_leaves_no_houses() {
    let places = PEOPLE.places_in(around(sample_cities()[0], 25.0), Rank::Villages, Level::MAX);
    let (village, cell) =
        places.into_iter().find(|(place, _)| place.kind == PlaceKind::Village).unwrap();
    let houses = |people: &Gazetteer, cell: CellId| -> Vec<Building> {
        let places = people
            .footprints(around(cell, 0.1), Level::MAX)
            .into_iter()
            .filter(|(place, _)| place.id == village.id);
        places
            .flat_map(|(place, footprint)| people.town_plan(&place, footprint).buildings.clone())
            .collect()
    };
    let is_dry = |point| !WORLD.ground(CellId::holding(point, Level::MAX)).terrain.is_water();
    assert!(
        houses(&PEOPLE, cell).len() > 10
            && houses(&PEOPLE, cell).iter().all(|house| is_dry(house.point))
    );

    let moved =
        cell.rings().nth(20).unwrap().into_iter().find(|cell| is_dry(cell.point())).unwrap();
    let with = |edit: PlaceEdit| PEOPLE.edited(&Arc::new([(village.id, edit)].into()));
    let people = with(PlaceEdit { cell: moved, ..PEOPLE.as_edit(&village) });
    for level in [11, 13, 16].map(Level::clamped) {
        let roads = people.roads(around(moved, 9.0), level, |_| true);
        let joined = reached(&roads, vec![moved.at_level(level)]);
        assert!(joined.iter().any(|cell| !around(moved, 9.0).holds(cell.point())), "level {level}");
    }
    assert!(
        houses(&people, moved).iter().all(|house| around(moved, 0.8).holds(house.point))
            && !houses(&people, moved).is_empty()
    );
    assert!(
        houses(&with(PlaceEdit { removed: true, ..PEOPLE.as_edit(&village) }), cell).is_empty()
    );
}

#[test]
fn the_track_to_a_hidden_site_is_hidden_too_and_no_other_road_is() {
    use crate::people::{Audience, OwnerLayer};
    let (middle, level) = (sample_cities()[0], Level::clamped(12));
    let places = PEOPLE.places_in(around(middle, 60.0), Rank::Villages, level);
    let sites = || {
        places.iter().filter(|(place, _)| {
            matches!(place.kind, PlaceKind::Castle | PlaceKind::Temple | PlaceKind::Mine)
        })
    };
    let removed = |(place, _): &(Feature, CellId)| (place.id, PlaceEdit::blank(place.id));
    let without_sites = PEOPLE.edited(&Arc::new(sites().map(removed).collect()));
    let without_party =
        PEOPLE.with_owner_layer(OwnerLayer { audience: Audience::Players, ..Default::default() });
    let [owners, players, unvisited] = [&*PEOPLE, &without_sites, &without_party].map(|people| {
        let roads = people.roads(around(middle, 80.0), level, |_| true);
        reached(&roads, vec![middle.at_level(level)])
    });
    assert!(sites().all(|(_, cell)| players.contains(cell) == unvisited.contains(cell)));
    assert!(sites().any(|(_, cell)| owners.contains(cell) && !players.contains(cell)));
    let mut settlements = places.iter().filter(|(place, _)| place.kind.is_settlement());
    assert!(settlements.all(|(_, cell)| owners.contains(cell) == players.contains(cell)));
}
