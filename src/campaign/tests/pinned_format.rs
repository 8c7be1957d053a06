//! World files from earlier releases are unchanged, open with all their content, and can be saved again.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Read};

use serde_json::Value;

use super::pinned::{
    WORLD_1, WORLD_1_NUMBERED, WORLD_1_PEOPLED, WORLD_2, WORLD_2_EARTH, fixture_path, open, world_3,
};
use crate::board::travel::{TravelCondition, TravelMode};
use crate::campaign::{CampaignHexes, MarkerKind, file};
use crate::grid::{Level, RegionExtent};
use crate::io::crc::crc32;
use crate::people::{DrawnKind, Familiarity, PlaceEdit, PlaceKind};
use crate::value::unit::Unit;
use crate::world::{Shore, World};

/// Each record in `tests/fixtures`, with its CRC-32 as released. Add to the list; never change it.
const RECORDS: &[(&str, u32)] = &[
    ("arena-1.map", 0xf4ef_8873),
    ("arena-1.txt", 0xe565_7639),
    ("panzer-1.txt", 0x0626_a966),
    ("panzer-2.txt", 0x7858_446a),
    ("settings-1.json", 0x032a_d679),
    ("settings-2.json", 0x2ab6_91ef),
    ("world-1-cells.jsonl", 0x35e6_7ca8),
    ("world-1-hashes.txt", 0x233d_7af9),
    ("world-1-people.txt", 0x6d9e_99f6),
    ("world-1-peopled.hexorb", 0xbcb3_21dc),
    ("world-1.hexorb", 0xd505_7ee4),
    ("world-2-cells.jsonl", 0xbb7f_de2d),
    ("world-2-hashes.txt", 0x8132_662f),
    ("world-2-people.txt", 0xaf93_b6ac),
    ("world-2.hexorb", 0x6527_131c),
    ("panzer-1-cut-fields.txt", 0xf788_aac5),
    ("panzer-1-cut.txt", 0x6da2_803a),
    ("recovery-2.lock", 0xfe7e_e8e6),
    ("settings-2-file.json", 0x7cb6_11f2),
    ("settings-2-heightmap.json", 0xa0c2_3914),
    ("world-1-numbered.hexorb", 0x0f7f_e0f8),
    ("world-2-earth.hexorb", 0xdfb2_b86f),
    ("exports-1/key-map.png", 0x71e9_ef45),
    ("exports-1/key.md", 0xe129_28a5),
    ("exports-1/map.tmx", 0xc608_26d8),
    ("exports-1/mesh.json", 0x6d1f_5e28),
    ("exports-1/mesh.mtl", 0xcea6_3603),
    ("goldberg-1.txt", 0xb645_0178),
    ("names-2.txt", 0xef6e_a8b4),
    ("panzer-3.txt", 0x7a32_94f4),
    ("places-1.csv", 0xf702_44b7),
    ("places-1.geojson", 0x5551_85c7),
    ("settings-2-goldberg.json", 0x73a1_c718),
    ("settings-2-rings.json", 0x2c20_7b42),
    ("settings-2-slab.json", 0x2e04_4ad1),
    ("stocking-1.txt", 0xeb1e_d3ad),
    ("world-3-hashes.txt", 0xd84a_b347),
    ("world-3-people.txt", 0x042a_24bc),
    ("world-3.hexorb", 0x4dc2_e4ec),
];

#[test]
fn no_released_record_has_been_rewritten() {
    for &(name, released) in RECORDS {
        assert_eq!(crc32(&std::fs::read(fixture_path(name)).unwrap()), released, "{name}");
    }
}

/// Each entry of an archive, by its name.
fn entries(bytes: &[u8]) -> BTreeMap<Vec<u8>, Vec<u8>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let entry = |k: usize| {
        let (mut entry, mut bytes) = (archive.by_index(k).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        (entry.name_raw().to_vec(), bytes)
    };
    (0..zip::ZipArchive::new(Cursor::new(bytes)).unwrap().len()).map(entry).collect()
}

/// Whether `new` has every value that `old` has, in the same place.
fn has_all_of(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), _) => old.iter().all(|(name, value)| has_all_of(value, &new[name])),
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| has_all_of(old, new))
        }
        _ => old == new,
    }
}

#[test]
fn a_released_file_is_saved_in_the_newest_format_with_all_that_it_held() {
    for bytes in [WORLD_1, WORLD_1_NUMBERED, WORLD_1_PEOPLED, WORLD_2, WORLD_2_EARTH, &world_3()] {
        let campaign = open(bytes);
        let world = World::of(&campaign.recipe, None);
        let people = campaign.all_people(&world, None);
        let again = file::bytes(&campaign, world.base_layer(), people.as_ref(), None).unwrap();
        let (mut old, mut new) = (entries(bytes), entries(&again));
        let [mut old_fields, new_fields] = [&mut old, &mut new].map(|entries| {
            serde_json::from_slice::<Value>(&entries.remove(&b"world.json"[..]).unwrap()).unwrap()
        });
        old_fields["format"] = 3.into();
        assert!(old == new && has_all_of(&old_fields, &new_fields));
        assert!(!campaign.has_unknown_content && !open(&again).has_unknown_content);
    }
}

#[test]
fn format_2_opens_with_its_settings_markers_and_regions() {
    let campaign = open(WORLD_2);
    let settings = &campaign.recipe.settings;
    assert_eq!((campaign.seed_name().as_str(), settings.plates()), ("Aldmark", 17));
    assert_eq!(
        [settings.land_percent(), settings.radius_km(), settings.sea_level_m()],
        [38.0, 5900.0, 12.0]
    );
    assert_eq!([settings.ruggedness(), settings.warmth_c(), settings.wetness()], [1.2, -1.0, 1.1]);
    assert_eq!((campaign.density().get(), campaign.roll()), (0.9, 1));
    assert!(campaign.recipe.is_brushed() && campaign.has_stale_people());

    let kinds: Vec<MarkerKind> = campaign.markers.iter().map(|marker| marker.kind).collect();
    let last = &campaign.markers[7];
    assert_eq!((&kinds[..], last.id.0, campaign.next_marker_id.0), (&MarkerKind::ALL[..8], 8, 9));
    assert_eq!(
        ([&last.name, &last.notes.public, &last.notes.private].map(String::as_str), last.secret),
        (["Höhle \"Ω\"", "Lights by night", "The reeve\nis the ghost"], true)
    );
    let extents = ["Heartland", "Vale"].map(|name| campaign.regions[name].extent());
    assert_eq!(extents, [RegionExtent::Hexes([20, 16]), RegionExtent::Rings(5)]);
}

#[test]
fn format_2_opens_with_every_edit_to_places() {
    let campaign = open(WORLD_2);
    let named =
        |name: &str| campaign.place_edits.iter().find(|(_, edit)| edit.name == name).unwrap();
    let (id, moved) = named("Newstead");
    assert!(moved.cell.at_level(id.cell().level()) != id.cell() && id.kind() == PlaceKind::Town);
    let (id, raised) = named("Highburg");
    assert_eq!((id.kind(), raised.kind), (PlaceKind::Village, PlaceKind::City));
    assert!(named("Lair").1.secret && named("Gone").1.removed && raised.population == Some(12_345));
    let kinds = ["Aldreich", "Ald", "Old Way", "Mirk", "Hearth"].map(|name| named(name).1.kind);
    use PlaceKind::{Forest, Realm, River, Road};
    assert_eq!(kinds, [Realm, River, Road, Forest, Realm]);
    assert!(named("Mirk").0.is_owner_made() && named("Mirk").1.spine.is_some());
    assert!(campaign.place_edits.iter().any(|(&id, edit)| *edit == PlaceEdit::blank(id)));
    assert_eq!(campaign.people_recipe.unwrap().stored.unwrap().withheld.len(), 1);
}

#[test]
fn format_2_opens_with_all_that_is_drawn_and_played() {
    let campaign = open(WORLD_2);
    let (drawings, water) = (&campaign.drawings, &campaign.recipe.water);
    let lines = Vec::from_iter(drawings.lines.iter().map(|line| (line.kind, line.secret)));
    use DrawnKind::{Border, River, Road, Trail};
    assert_eq!(lines, [(Road, false), (Trail, true), (River, false), (Border, false)]);
    assert!(drawings.lines[1].anchors[0].is_some());
    assert_eq!(
        [&drawings.erased_roads, &drawings.erased_borders, &water.dry].map(|cells| cells.len()),
        [7; 3]
    );
    assert_eq!(BTreeSet::from_iter(drawings.realms.iter().map(|(_, realm)| realm)).len(), 3);
    let shores = water.shores.iter().map(|(_, shore)| match shore {
        Shore::Land { dams: true, .. } => "dam",
        Shore::Land { .. } => "land",
        Shore::Water { .. } => "water",
    });
    assert_eq!(BTreeSet::from_iter(shores), ["dam", "land", "water"].into());
    assert_eq!(campaign.recipe.set_cells.len(), 29);

    assert_eq!(campaign.hexes, Some(CampaignHexes { level: Level::clamped(10), unit: Unit::Mi }));
    assert_eq!(campaign.travel.per_day(TravelCondition::Marsh, TravelMode::Wagon), 1.0 / 3.0);
    let party = campaign.party.unwrap();
    let known = BTreeSet::from_iter(party.known.cells().iter().map(|(_, known)| known));
    assert_eq!((party.days, known), (1.25, [Familiarity::Seen, Familiarity::Visited].into()));
}

#[test]
fn format_1_opens_with_its_optional_fields() {
    let campaign = open(WORLD_1_NUMBERED);
    let ids = Vec::from_iter(campaign.markers.iter().map(|marker| marker.id.0));
    assert_eq!((ids, campaign.next_marker_id.0), (vec![7, 3], 12));
}

#[test]
fn a_note_from_an_older_format_reads_as_it_did_through_saving_and_editing() {
    let text = "2*3 *stars*\n# 1\n- [[Not]] a _link_ <b>";
    for old in [WORLD_1, WORLD_2] {
        let bytes = super::with_entry_changed(old, "world.json", |json| {
            let mut world: serde_json::Value = serde_json::from_slice(json).unwrap();
            world["markers"][0]["note"] = text.into();
            *json = serde_json::to_vec(&world).unwrap();
        });
        let opened = open(&bytes);
        let saved = open(
            &crate::campaign::file::bytes(
                &opened,
                &opened.recipe.saved.as_ref().unwrap().layer,
                None,
                None,
            )
            .unwrap(),
        );
        let notes = &saved.markers[0].notes;
        assert!(notes.public == text && *notes == opened.markers[0].notes);
        for lines in [notes.lines(), notes.as_markdown().lines()] {
            assert!(lines.iter().map(|line| line.text()).eq(text.lines()));
            assert!(lines.iter().all(|line| line.spans.len() == 1 && line.bullet.is_none()));
        }
    }
}
