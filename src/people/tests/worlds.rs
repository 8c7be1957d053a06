//! People on extreme worlds, at other densities and radii, and on Earth.

use super::*;
use crate::grid::LatLon;
use crate::world::Recipe;

/// Lists, describes and routes a few areas, and returns how many cities the world has.
fn survey(settings: Settings) -> usize {
    let people = settled(&World::new(&settings), 1.0);
    let (stored, cities) = (people.stored_places(), cities(&people));
    assert!(!stored.is_empty() && people.generated.stored.defect().is_none());
    let first_city = cities.first().map(|city| city.id.cell());
    for cell in first_city.into_iter().chain(["L7-N", "L7-C-40-40"].map(|id| id.parse().unwrap())) {
        for (place, cell) in people.places_in(around(cell, 35.0), Rank::Crossings, Level::MAX) {
            assert!(!place.name.is_empty() && people.describe(&place).ends_with('.'));
            assert!(!place.kind.is_site() || !people.lands().at(cell).is_wet(), "{}", place.id);
        }
        let roads = people.roads(around(cell, 10.0), Level::clamped(13), |_| true);
        assert!(roads.iter().all(|road| road.cells.len() > 1));
    }
    cities.len()
}

#[test]
fn worlds_of_all_sea_all_land_all_ice_and_all_desert_get_what_they_can_feed() {
    let usual = Settings::default;
    assert_eq!(survey(usual().with_land_percent(0.0).unwrap()), 0);
    assert!(survey(usual().with_land_percent(100.0).unwrap()) > 0);
    let frozen = survey(usual().with_warmth_c(-25.0).unwrap());
    let parched = survey(usual().with_wetness(0.1).unwrap().with_warmth_c(15.0).unwrap());
    assert!(
        2 * frozen.max(parched) < cities(&PEOPLE).len() && parched > 0,
        "{frozen} and {parched}"
    );
}

#[test]
fn the_radius_moves_no_place_and_scales_the_limit() {
    let middle = sample_cities()[0].lat_lon();
    let usual = People(PEOPLE.clone()).places_near(middle, 20.0).unwrap();
    for radius_km in [100.0, 100_000.0] {
        let settings = Settings::default().with_radius_km(radius_km).unwrap();
        let world = World::of(&Recipe { settings, ..Default::default() }, Some(&WORLD));
        let people = People::new(&world, 1.0).unwrap();
        assert_eq!(people.places_near(middle, 20.0 * radius_km / 6371.0).unwrap(), usual);
        assert!(
            people.places_near(middle, 0.08 * radius_km).unwrap_err().to_string().contains("limit")
        );
    }
}

#[test]
fn density_sets_how_many_live_there() {
    let [thin, thick] = [0.3, 2.0].map(|density| cities(&settled(&WORLD, density)).len());
    let usual = cities(&PEOPLE).len();
    assert!(2 * thin < usual && 10 * thick > 14 * usual, "{thin}, {usual} and {thick}");
}

#[cfg(feature = "files")]
#[test]
fn on_earth_the_cities_crowd_the_great_plains_and_spare_the_wastes() {
    let people = settled(&World::new(&Settings::default().with_earth()), 1.0);
    let cities: Vec<LatLon> = cities(&people).iter().map(|city| city.id.cell().lat_lon()).collect();
    let land: Vec<LatLon> = (Level::BASE.cells().zip(&people.generated.stored.land_of))
        .filter(|(_, land)| **land != 0)
        .map(|(cell, _)| cell.lat_lon())
        .collect();
    // The density of cities in a box of latitude and longitude, relative to that of all land.
    let crowding = |[south, north, west, east]: [f64; 4]| {
        let fraction = |places: &[LatLon]| {
            let is_inside = |at: &&LatLon| {
                (south..north).contains(&at.lat_deg()) && (west..east).contains(&at.lon_deg())
            };
            places.iter().filter(is_inside).count() as f64 / places.len() as f64
        };
        fraction(&cities) / fraction(&land)
    };
    let crowded = [
        [43.0, 55.0, -5.0, 30.0],
        [22.0, 29.0, 77.0, 91.0],
        [24.0, 40.0, 110.0, 122.0],
        [30.0, 44.0, -92.0, -72.0],
    ]
    .map(crowding);
    let spared = [[18.0, 30.0, -12.0, 28.0], [58.0, 75.0, 70.0, 170.0], [30.0, 37.0, 80.0, 98.0]]
        .map(crowding);
    println!(
        "Europe, the Ganges, eastern China and the eastern United States: {crowded:.1?}; the Sahara, Siberia and Tibet: {spared:.2?}"
    );
    assert!(crowded.iter().all(|&times| times > 2.0) && spared.iter().all(|&times| times < 0.1));
}
