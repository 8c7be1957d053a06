//! A released file of format 3 opens with everything that this format added.

use super::pinned::{WORLD_2_EARTH, fixture_path, fixture_text, open, world_3};
use super::with_entry_changed;
use crate::campaign::notes::Stocked;
use crate::campaign::{MarkerKind, Notes, Subject, file};
use crate::grid::LatLon;
use crate::people::{Language, NameStyle, NamingRules, PlaceKind, RoadKind};
use crate::world::{Placement, PlacementFrame, World};

fn lat_lon(lat_deg: f64, lon_deg: f64) -> LatLon {
    LatLon::new(lat_deg, lon_deg).unwrap()
}

#[test]
fn format_3_opens_with_its_imported_map_and_its_tracing() {
    let campaign = file::load(&fixture_path("world-3.hexorb")).unwrap();
    let map = campaign.recipe.map_placement().unwrap();
    assert_eq!(campaign.recipe.heightmap_name(), Some("azgaar-new.json"));
    assert_eq!(
        (map.frame, map.centre),
        (PlacementFrame::Degrees { lons: [-15.0, 15.0], lats: [52.0, 28.0] }, lat_lon(40.0, 0.0))
    );
    let stored = campaign.people_recipe.as_ref().unwrap().stored.as_ref().unwrap();
    assert!(stored.is_imported && stored.naming == NamingRules::V2);
    for kind in [RoadKind::Highway, RoadKind::Road, RoadKind::Lane] {
        assert!(stored.ways.iter().any(|way| way.kind == kind), "{kind:?}");
    }

    let tracing = campaign.tracing.unwrap();
    let (frame, centre) = (PlacementFrame::Flat { aspect: 0.75 }, lat_lon(41.5, -2.25));
    assert_eq!(tracing.placement, Placement { frame, centre, width_rad: 0.125, turn_deg: -20.0 });
    assert!(tracing.image.is_file() && tracing.image.ends_with("heightmaps/shelf.png"));
    assert_eq!(tracing.opacity_percent, 35);
}

#[test]
fn format_3_opens_with_its_markers_and_its_choices_for_play() {
    let campaign = open(&world_3());
    let kinds = Vec::from_iter(campaign.markers.iter().map(|marker| marker.kind));
    use MarkerKind::{Cave, Inn, Mine, Shrine, Tower};
    assert_eq!(kinds, [Cave, Tower, Mine, Inn, Shrine]);
    let [cave, tower, mine, ..] = &campaign.markers[..] else { panic!("there are five") };
    assert!(cave.position.is_some() && tower.position.is_none());
    assert!(tower.rumour && !mine.rumour && !tower.notes.is_plain && mine.notes.is_plain);
    assert_eq!(tower.notes.texts(), ["A *leaning* tower", "Lights by night", "See [[Westport]]"]);

    let public = campaign.place_edits.values().filter(|edit| edit.public);
    assert!(public.map(|edit| &edit.name).eq(["Open Ruin"]));
    assert_eq!(campaign.place_density.get(), 2.5);
    assert_eq!(campaign.stocking_tables.as_deref(), Some(&*fixture_text("stocking-1.txt")));
    assert!(!campaign.is_marked_settings_only && campaign.has_user_edits());
}

#[test]
fn format_3_opens_with_notes_on_places_a_hex_and_a_region_and_with_chosen_names() {
    let campaign = open(&world_3());
    let people = campaign.all_people(&World::of(&campaign.recipe, None), None).unwrap();
    let noted = |name: &str| {
        let mut places = campaign.noted_places();
        let (id, entry) = places.find(|(id, _)| people.feature(*id).unwrap().name == name).unwrap();
        (id, entry.place.as_ref().unwrap().kind, entry.notes.clone())
    };
    let ((_, capital, imported), (village_id, village, written)) =
        (noted("Westport"), noted("Saltcote"));
    assert_eq!([capital, village], [PlaceKind::Capital, PlaceKind::Village]);
    assert_eq!(imported.private, "A spy.");
    let stocked =
        Stocked { text: "A flood.".to_owned(), patterns: vec![7, 4_000_000_000], roll: 2 };
    let expected = Notes {
        description: "It smells of apples.".to_owned(),
        public: "Good cider.".to_owned(),
        private: "A flood.\nThe **miller** lies.".to_owned(),
        is_plain: false,
        stocked: Some(stocked),
    };
    assert_eq!(written, expected);
    let on_hex = campaign.notes(Subject::Hex(campaign.markers[1].cell)).unwrap();
    let on_region = campaign.notes(Subject::Region(campaign.regions["Vale"])).unwrap();
    assert_eq!([&on_hex.public, &on_region.private], ["A cairn.", "- Wolves\n- Fog"]);

    let examples = ["Dunham", "Elmwick", "Marlow", "Oakford", "Thornby"].map(str::to_owned);
    let styles = [
        NameStyle::Examples(examples.into()),
        NameStyle::Language(Language::named("fell").unwrap()),
    ];
    assert!(campaign.chosen_names.renamings().map(|renaming| &renaming.style).eq(&styles));
    assert_eq!(campaign.chosen_names.style_of(village_id), Some(&styles[0]));
}

#[test]
fn format_3_says_whether_a_world_holds_only_settings() {
    let bytes = with_entry_changed(WORLD_2_EARTH, "world.json", |text| {
        let mut json: serde_json::Value = serde_json::from_slice(text).unwrap();
        (json["format"], json["settings_only"]) = (3.into(), true.into());
        *text = serde_json::to_vec(&json).unwrap();
    });
    assert!(open(&bytes).is_marked_settings_only && !open(WORLD_2_EARTH).is_marked_settings_only);
}
