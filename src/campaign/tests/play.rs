//! Drawn lines, painted realms and the party, through the world file. Other tests share the campaign here.

use std::sync::{Arc, LazyLock};

use super::pinned::{WORLD_1, open};
use crate::board::travel::{TravelCondition, TravelMode};
use crate::campaign::{Campaign, CampaignHexes, MarkerKind, Party, Trip, file, name_arc};
use crate::grid::{CellId, Level};
use crate::people::tests::PEOPLE;
use crate::people::{
    Audience, Density, DrawnKind, DrawnLine, Familiarity, Gazetteer, PlaceKind, Preference, Site,
    straight_line,
};
use crate::value::unit::Unit;
use crate::world::{Shore, Terrain, World};

/// The level that the party is on.
pub(crate) const LEVEL: Level = Level::clamped(10);

/// The default world's campaign, ground and people, with a party that has visited two rings around an inland
/// city, and seen two more.
pub(crate) static PLAYED: LazyLock<(Campaign, World, Gazetteer)> = LazyLock::new(|| {
    let mut campaign = Campaign::default();
    campaign.settle(Density::USUAL, 0);
    let world = World::of(&campaign.recipe, Some(PEOPLE.world()));
    let people = campaign.all_people(&world, Some(&PEOPLE)).unwrap();
    let inland = people
        .stored_places()
        .into_iter()
        .filter(|place| matches!(place.site, Site::Settled(_, Preference::Water)));
    let start = people.cell_of(&inland.max_by_key(|city| city.population).unwrap(), LEVEL);
    let party = Party::new(start).with_familiarity(&disc(start, 4), Familiarity::Seen).unwrap();
    campaign.party = Some(party.with_familiarity(&disc(start, 2), Familiarity::Visited).unwrap());
    (campaign, world, people)
});

/// The cells within `rings` steps of `middle`, sorted.
pub(crate) fn disc(middle: CellId, rings: usize) -> Vec<CellId> {
    let mut cells: Vec<CellId> = middle.rings().take(rings + 1).flatten().collect();
    cells.sort_unstable();
    cells
}

/// The `k`th cell of a ring around the party.
pub(crate) fn around(ring: usize, k: usize) -> CellId {
    PLAYED.0.party.as_ref().unwrap().cell.rings().nth(ring).unwrap()[k]
}

pub(crate) fn line(kind: DrawnKind, from: CellId, to: CellId, secret: bool) -> DrawnLine {
    DrawnLine { kind, cells: straight_line(from, to).into(), anchors: [None; 2], secret }
}

fn with_every_edit(mut campaign: Campaign, world: &World) -> Campaign {
    let anchors = [Some(around(0, 0).at_level(Level::MAX).neighbours()[0]), None];
    let trail = line(DrawnKind::Trail, around(0, 0), around(5, 3), true);
    campaign.draw_line(DrawnLine { anchors, ..trail }).unwrap();
    campaign.draw_line(line(DrawnKind::River, around(7, 0), around(7, 30), false)).unwrap();
    for kind in [DrawnKind::Road, DrawnKind::Border, DrawnKind::River] {
        campaign.erase_lines(kind, &disc(around(12, 40), 1)).unwrap();
    }
    campaign.move_shores(world.edits_to_water(&disc(around(9, 20), 1))).unwrap();
    campaign.move_shores(world.edits_to_land(&[around(9, 40)])).unwrap();
    campaign.set_terrain(&[around(1, 0)], Terrain::Farmland).unwrap();
    let land = disc(around(6, 10), 2);
    let realm =
        campaign.add_name(PlaceKind::Realm, "Vale \"of\" Ωa".to_owned(), name_arc(&land)).unwrap();
    campaign.paint_realm(Some(realm), &land).unwrap();
    campaign.paint_realm(None, &[around(3, 0).at_level(Level::clamped(12))]).unwrap();
    campaign
        .add_name(PlaceKind::Road, "Old Way".to_owned(), name_arc(&disc(around(2, 0), 3)))
        .unwrap();
    let marker = campaign.add_marker(around(2, 1), MarkerKind::Ruin);
    (marker.notes.public, marker.notes.private) = ("Open".to_owned(), "Shut\nfast".to_owned());
    Arc::make_mut(&mut campaign.travel)
        .set(TravelCondition::Marsh, TravelMode::Wagon, 1.0 / 3.0)
        .unwrap();
    campaign.hexes = Some(CampaignHexes { level: LEVEL, unit: Unit::Mi });
    let trip =
        Trip::new(world, straight_line(around(0, 0), around(3, 2)), 1.25, &Default::default());
    campaign.party = Some(Party::new(around(0, 0)).after(&trip.unwrap()).unwrap());
    campaign
}

#[test]
fn all_that_is_drawn_and_played_is_saved_on_a_new_world_and_on_a_released_one() {
    let released = open(WORLD_1);
    assert!(released.markers.iter().all(|marker| marker.notes.private.is_empty()));
    for start in [PLAYED.0.clone(), released] {
        let world = World::of(&start.recipe, Some(&PLAYED.1));
        let old = with_every_edit(start.clone(), &world);
        let bytes = |campaign: &Campaign| {
            let people = campaign.all_people(&world, Some(&PLAYED.2));
            file::bytes(campaign, world.base_layer(), people.as_ref(), None).unwrap()
        };
        let new = open(&bytes(&old));
        assert!(!new.has_unknown_content && new.has_user_edits());
        assert_eq!((&new.drawings, &new.recipe.water), (&old.drawings, &old.recipe.water));
        assert_eq!((&new.markers, &new.place_edits), (&old.markers, &old.place_edits));
        assert_eq!((new.hexes, &new.travel), (old.hexes, &old.travel));
        assert!(
            new.party == old.party && new.people_recipe.is_some() == start.people_recipe.is_some()
        );
        let again = open(&bytes(&new));
        let people = again.all_people(&world, None);
        let keeps = |campaign: &Campaign| new.is_kept_by(campaign, &world, people.as_ref());
        assert!(keeps(&again));
        assert!(!keeps(&Campaign { party: None, ..again.clone() }));
        assert!(!keeps(&Campaign { drawings: Arc::default(), ..again.clone() }));
    }
}

#[test]
fn a_founded_realm_has_its_hexes_and_a_name_even_where_nobody_lives() {
    for mut campaign in [Campaign::default(), Campaign { party: None, ..PLAYED.0.clone() }] {
        let land = disc(around(0, 0), 3);
        let id = campaign.add_name(PlaceKind::Realm, "Hearth".to_owned(), name_arc(&land)).unwrap();
        campaign.paint_realm(Some(id), &land).unwrap();
        let people = campaign.all_people(&PLAYED.1, Some(&PLAYED.2)).unwrap();
        let realm = |cell: CellId| {
            people.feature_by_number(people.realm_number(cell, false)).map(|realm| realm.name)
        };
        assert_eq!(realm(around(2, 3).at_level(Level::MAX)).as_deref(), Some("Hearth"));
        assert_ne!(realm(around(4, 3)).as_deref(), Some("Hearth"));
        let found =
            campaign.seen_by(Audience::GameMaster).find_one("hearth", Some(&people), None).unwrap();
        assert_eq!(found.cell.at_level(LEVEL), around(0, 0));
        let cap = crate::people::geometry::Cap { middle: found.cell.point(), radius: 0.008 };
        let places = people.places_in(cap, crate::people::Rank::Crossings, LEVEL);
        assert_eq!(places.len() == 1, campaign.people_recipe.is_none());
    }
}

#[test]
fn a_hex_of_a_saved_region_is_found_by_its_number() {
    let mut campaign = Campaign::default();
    let find = |campaign: &Campaign, text: &str| {
        campaign.seen_by(Audience::GameMaster).find_one(text, None, None).map(|found| found.cell)
    };
    assert!(find(&campaign, "0304").unwrap_err().to_string().contains("saved region"));
    let middles = ["L10-C-500-500", "L9-G-9-9"].map(|id| id.parse::<CellId>().unwrap());
    for (name, middle) in ["The Vale", "Fens"].into_iter().zip(middles) {
        let region =
            crate::grid::Region::new(middle, crate::grid::RegionExtent::Hexes([5, 7])).unwrap();
        Arc::make_mut(&mut campaign.regions).insert(name.to_owned(), region);
    }
    assert_eq!([find(&campaign, "vale 0304"), find(&campaign, "0304 Fens")], middles.map(Ok));
    assert!(find(&campaign, "0304").unwrap_err().to_string().contains("2 places"));
    assert!(find(&campaign, "Fens 0608").unwrap_err().to_string().contains("5 columns and 7 rows"));
    let view = campaign.seen_by(Audience::GameMaster);
    assert_eq!(view.find_one("0304", None, Some(middles[1].point())).unwrap().cell, middles[1]);
}

#[test]
fn a_drawing_over_a_limit_is_refused_with_that_limit() {
    let (mut campaign, long) = (
        Campaign::default(),
        line(DrawnKind::Road, "L10-C-0-0".parse().unwrap(), "L10-C-999-0".parse().unwrap(), false),
    );
    let refusal = (0..300).find_map(|_| campaign.draw_line(long.clone()).err()).unwrap();
    assert_eq!(refusal.to_string(), "a world holds up to 200,000 hexes of drawn lines");
}

#[test]
fn a_second_stroke_of_land_leaves_a_river_dammed() {
    let (mut campaign, cell) = (Campaign::default(), around(0, 0));
    let [dam, bank] = [true, false].map(|dams| Shore::Land { terrain: Terrain::Grassland, dams });
    for shore in [dam, bank] {
        campaign.move_shores(vec![(cell, shore)]).unwrap();
    }
    assert_eq!(campaign.recipe.water.shores.get(cell), Some(dam));
}
