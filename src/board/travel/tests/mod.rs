mod against_dijkstra;
mod limits;

use std::sync::Arc;

use super::cost::TravelCost;
use super::*;
use crate::board::BoardSource;
use crate::grid::{CellId, CellLayer, Level};
use crate::people::tests::PEOPLE;
use crate::people::{
    Drawings, DrawnKind, DrawnLine, Gazetteer, OwnerLayer, PeopleRecipe, PlaceKind, straight_line,
};
use crate::value::Choice;
use crate::world::{Recipe, Settings, Terrain, World};

const LEVEL: Level = Level::clamped(10);

fn go(
    people: &Gazetteer,
    table: &TravelTable,
    mode: TravelMode,
    stops: &[CellId],
) -> Option<Journey> {
    let progress = &Default::default();
    Traveller { source: BoardSource::new(people.world(), Some(people), &[]), table, mode, progress }
        .journey(stops)
        .unwrap()
}

/// An unpeopled island of flat grassland with no rivers, in an ocean, with the given lines drawn on it.
fn meadow(middle: CellId, lines: &[(DrawnKind, CellId, CellId)]) -> Gazetteer {
    static OCEAN: std::sync::LazyLock<World> = std::sync::LazyLock::new(|| {
        World::new(&Settings::default().with_land_percent(0.0).unwrap())
    });
    let cells = middle.rings().take(25).flatten().map(|cell| (cell, Terrain::Grassland));
    let recipe = Recipe { set_cells: Arc::new(cells.collect()), ..OCEAN.recipe().clone() };
    let line = |&(kind, from, to): &(DrawnKind, CellId, CellId)| DrawnLine {
        kind,
        cells: straight_line(from, to).into(),
        anchors: [None; 2],
        secret: false,
    };
    let drawings =
        Arc::new(Drawings { lines: lines.iter().map(line).collect(), ..Drawings::default() });
    Gazetteer::new(&PeopleRecipe::uninhabited(&recipe), &World::of(&recipe, Some(&OCEAN)), None)
        .with_owner_layer(OwnerLayer { drawings, ..OwnerLayer::default() })
}

fn at(x: i32, y: i32) -> CellId {
    format!("L10-F-{}-{}", 500 + x, 500 + y).parse().unwrap()
}

#[test]
fn days_equal_distance_over_the_table_speed_with_a_camp_for_each_night() {
    let (stops, mut table) = ([at(-10, 0), at(10, 0)], TravelTable::default());
    let straight_km = stops[0].point().angle_between(stops[1].point()) * 6371.0;
    let (bare, paved) =
        (meadow(at(0, 0), &[]), meadow(at(0, 0), &[(DrawnKind::Road, stops[0], stops[1])]));
    table.set(TravelCondition::Open, TravelMode::Horse, 11.0).unwrap();
    for (people, mode, speed) in [
        (&bare, TravelMode::Foot, 24.0),
        (&bare, TravelMode::Horse, 11.0),
        (&paved, TravelMode::Wagon, 28.0),
    ] {
        let journey = go(people, &table, mode, &stops).unwrap();
        assert!(journey.hexes() == 20 && (journey.distance_km / straight_km - 1.0).abs() < 0.01);
        assert!((journey.days() - journey.distance_km / speed).abs() < 1e-9);
        let camps = journey.camps();
        assert_eq!(camps.len(), journey.days() as usize);
        for (cell, [night, _]) in camps {
            let gone_km = stops[0].point().angle_between(cell.point()) * 6371.0;
            assert!((gone_km - night as f64 * speed).abs() < 4.6, "night {night} at {gone_km}");
        }
    }
    assert_eq!(go(&bare, &table, TravelMode::Foot, &[at(0, 0), at(60, 0)]), None);
    assert_eq!(go(&bare, &table, TravelMode::Foot, &[at(59, 0), at(60, 0)]), None);
    assert_eq!(
        go(&bare, &table, TravelMode::Foot, &[stops[0], at(0, 8), stops[1]]).unwrap().hexes(),
        28
    );
}

#[test]
fn the_players_route_takes_a_road_only_in_hexes_that_their_party_has_visited() {
    use crate::people::{Audience, Familiarity, Knowledge};
    let (stops, table) = ([at(-4, 0), at(4, 0)], TravelTable::default());
    let paved = meadow(at(0, 0), &[(DrawnKind::Road, stops[0], stops[1])]);
    for (familiarity, km_a_day) in [(Familiarity::Seen, 24.0), (Familiarity::Visited, 32.0)] {
        let cells = at(0, 0).rings().take(8).flatten().map(|cell| (cell, familiarity));
        let known = Some(Arc::new(Knowledge::new(LEVEL, cells.collect())));
        let players = paved.with_owner_layer(OwnerLayer {
            audience: Audience::Players,
            known,
            ..paved.owner.clone()
        });
        let journey = go(&players, &table, TravelMode::Foot, &stops).unwrap();
        assert!((journey.distance_km / journey.days() - km_a_day).abs() < 1e-6);
    }
}

#[test]
fn a_drawn_river_stops_wagons_delays_walkers_carries_ships_and_is_bridged_by_a_road() {
    let (stops, table) = ([at(-6, 0), at(6, 0)], TravelTable::default());
    let river = (DrawnKind::River, at(0, -26), at(0, 26));
    let days = |lines: &[_], mode: TravelMode, stops: &[CellId]| {
        go(&meadow(at(0, 0), lines), &table, mode, stops).map(|journey| journey.days())
    };
    let delay = days(&[river], TravelMode::Foot, &stops).unwrap()
        - days(&[], TravelMode::Foot, &stops).unwrap();
    assert!((delay - 0.5).abs() < 1e-9, "{delay}");
    assert_eq!(days(&[river], TravelMode::Wagon, &stops), None);
    let road = (DrawnKind::Road, stops[0], stops[1]);
    assert_eq!(
        days(&[river, road], TravelMode::Wagon, &stops),
        days(&[road], TravelMode::Wagon, &stops)
    );
    let upstream = [at(0, -15), at(0, 15)];
    assert!(days(&[river], TravelMode::Ship, &upstream).is_some());
    assert!(days(&[], TravelMode::Ship, &upstream).is_none());
}

#[test]
fn a_route_between_cities_is_nearly_optimal_and_slower_once_its_roads_are_erased() {
    let (stored, table) = (&PEOPLE.generated.stored, TravelTable::default());
    let ways = stored.ways.iter().filter(|way| way.kind == crate::people::RoadKind::Highway);
    let mut slower = 0;
    for way in ways.filter(|way| way.cells.len() < 8).step_by(40).take(4) {
        let cities = way.ends.map(|end| stored.feature(end).unwrap());
        assert!(cities.iter().all(|city| city.kind <= PlaceKind::City));
        let ends = cities.map(|city| PEOPLE.cell_of(city, LEVEL));
        let journey = go(&PEOPLE, &table, TravelMode::Horse, &ends).unwrap();
        let cells: Vec<CellId> = journey.cells().collect();
        assert!(cells.windows(2).all(|step| step[0].neighbours().contains(&step[1])));

        let (people, progress) = (Some(&*PEOPLE), &Default::default());
        let rider = Traveller {
            source: BoardSource::new(PEOPLE.world(), people, &[]),
            table: &table,
            mode: TravelMode::Horse,
            progress,
        };
        let mut cost = TravelCost::new(rider, ends, false);
        let best = ends[0].cheapest_path(ends[1], 0.1, |a, b| cost.days(a, b)).unwrap().unwrap();
        let ratio = journey.days() / best.cost;
        assert!((0.999..=1.03).contains(&ratio), "{ratio}");

        let near_route = cells.iter().flat_map(|cell| cell.rings().take(4).flatten());
        let erased_roads: CellLayer<()> = near_route.map(|cell| (cell, ())).collect();
        let drawings = Arc::new(Drawings { erased_roads, ..Drawings::default() });
        let people = PEOPLE.with_owner_layer(OwnerLayer { drawings, ..OwnerLayer::default() });
        let off_road = go(&people, &table, TravelMode::Horse, &ends);
        slower += usize::from(off_road.is_none_or(|detour| detour.days() > 1.1 * journey.days()));
    }
    assert_eq!(slower, 4);
}

#[test]
fn the_manual_lists_the_default_travel_table() {
    let (manual, table) = (include_str!("../../../../docs/campaign.md"), TravelTable::default());
    for &going in TravelCondition::ALL {
        let amounts =
            TravelMode::ALL.iter().map(|&mode| format!(" {} |", table.per_day(going, mode)));
        let row = format!("| `{}` |{}", going.name(), amounts.collect::<String>());
        assert!(manual.contains(&row), "{row}");
    }
}
