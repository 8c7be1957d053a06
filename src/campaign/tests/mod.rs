//! Edits to the ground and markers, and the world file that stores them.

mod people;
pub(crate) mod pinned;
mod pinned_format;
mod pinned_format_3;
mod pinned_goldberg;
mod pinned_ground;
mod pinned_people;
pub(crate) mod play;

use std::io::{Cursor, Read, Write};
use std::sync::LazyLock;

use super::*;
use crate::grid::{CellId, Level, RegionExtent};
use crate::people::tests::PEOPLE;
use crate::world::{Brush, Stroke, Terrain, World};

fn cell(id: &str) -> CellId {
    id.parse().unwrap()
}

fn stroke(brush: Brush, middle: CellId, rings: usize) -> Stroke {
    let mut cells: Vec<CellId> = middle.rings().take(rings + 1).flatten().collect();
    cells.sort();
    Stroke { brush, cells: cells.into() }
}

/// A continent on a blank ocean, with 10,000 markers and 100,000 edited cells.
static FULL: LazyLock<(Campaign, World)> = LazyLock::new(|| {
    let mut campaign = Campaign { seed_text: Some("Ælfheim".to_owned()), ..Default::default() };
    campaign.set_settings(
        Settings::default()
            .with_seed("Ælfheim".parse().unwrap())
            .with_land_percent(0.0)
            .unwrap()
            .with_refinement(Refinement::V2)
            .with_sea_level_m(-0.3)
            .unwrap()
            .with_radius_km(5_123.456_789_012_345)
            .unwrap(),
    );
    campaign.recipe.strokes = Arc::new(vec![
        stroke(Brush::Land, cell("L2-A-2-1"), 1),
        stroke(Brush::Raise, cell("L4-A-8-4"), 1),
    ]);
    let cells = || cell("L11-A-1024-512").rings().flatten();
    campaign.recipe.set_cells =
        Arc::new(cells().zip(Terrain::ALL.iter().copied().cycle()).take(100_000).collect());
    for (k, cell) in cells().step_by(7).take(10_002).enumerate() {
        let marker = campaign.add_marker(cell, MarkerKind::ALL[k % 8]);
        marker.name = format!("Ἀθῆναι \"{k}\" Москва 東京");
        marker.notes.public = "one\ntwo\0 <b>".to_owned();
        marker.secret = k % 3 == 0;
    }
    // Afterwards the ids differ from the indices in the list, and the highest id issued is not in use.
    for id in [5, 10_001] {
        campaign.remove_marker(MarkerId(id));
    }
    let vale = Region::new(cell("L9-A-256-128"), RegionExtent::Hexes([9, 7])).unwrap();
    campaign.regions = Arc::new([("The Vale".to_owned(), vale)].into());
    let world = World::of(&campaign.recipe, None);
    (campaign, world)
});

static FULL_FILE: LazyLock<Vec<u8>> =
    LazyLock::new(|| file::bytes(&FULL.0, FULL.1.base_layer(), None, None).unwrap());

#[test]
fn a_full_world_survives_its_file_bit_for_bit() {
    let ((campaign, world), bytes) = (&*FULL, &FULL_FILE[..]);
    let read = file::read(Cursor::new(bytes)).unwrap();
    assert!(
        read.markers == campaign.markers
            && read.next_marker_id == MarkerId(10_002)
            && read.recipe.is_brushed()
            && !read.has_unknown_content
            && read.regions == campaign.regions
            && read.recipe.set_cells == campaign.recipe.set_cells
    );
    assert_eq!(
        (&read.recipe.settings, &read.seed_text),
        (&campaign.recipe.settings, &campaign.seed_text)
    );
    let reopened = World::of(&read.recipe, None);
    for cell in (0..=16).flat_map(|level| {
        cell("L11-A-1024-512").at_level(Level::clamped(level)).rings().take(6).flatten()
    }) {
        assert_eq!(reopened.ground(cell), world.ground(cell));
    }
    assert!(
        bytes.len() < 4_000_000
            && file::bytes(&read, reopened.base_layer(), None, None).unwrap() == bytes
    );
}

#[test]
fn a_continent_of_a_few_coarse_cells_gains_a_ragged_coast_and_rivers() {
    let (world, painted) = (&FULL.1, &FULL.0.recipe.strokes[0].cells);
    let level = painted[0].level();
    assert!(
        level.cells().all(|cell| world.ground(cell).terrain.is_water() != painted.contains(&cell))
    );
    let mut reader = world.reader();
    let land: Vec<CellId> = Level::BASE
        .cells()
        .filter(|&cell| !reader.sample(cell).ground.terrain.is_water())
        .collect();
    let outside = land.iter().filter(|cell| !painted.contains(&cell.at_level(level))).count();
    let fraction_outside = outside as f64 / land.len() as f64;
    assert!((0.02..0.25).contains(&fraction_outside), "{outside} of {}", land.len());
    assert!(land.iter().filter(|&&cell| reader.river(cell, 0).is_some()).count() > 20);
}

#[test]
fn a_stroke_one_cell_wide_shows_on_its_own_level() {
    let cells: Vec<CellId> = (2..30).map(|x| cell(&format!("L5-C-{x}-9"))).collect();
    let recipe = Recipe {
        settings: Settings::default().all_sea(),
        strokes: Arc::new(vec![Stroke { brush: Brush::Land, cells: cells.clone().into() }]),
        ..Default::default()
    };
    let world = World::of(&recipe, None);
    let dry = cells.iter().filter(|&&cell| !world.ground(cell).terrain.is_water()).count();
    assert!(dry >= 25, "{dry} of 28");
}

#[test]
fn a_stroke_leaves_distant_ground_alone() {
    let before = PEOPLE.world();
    let recipe = Recipe {
        strokes: Arc::new(vec![
            stroke(Brush::Water, cell("L5-N"), 2),
            stroke(Brush::Land, cell("L7-N"), 0),
        ]),
        ..Default::default()
    };
    let (after, mut moved) = (World::of(&recipe, Some(before)), 0);
    for cell in Level::BASE.cells().step_by(11) {
        let [old, new] = [before, &after].map(|world| world.ground(cell));
        moved += usize::from(
            (old.elevation_m, old.surface_m) != (new.elevation_m, new.surface_m)
                && cell.point().y < 0.9,
        );
    }
    assert!(
        moved == 0
            && after.ground(cell("L7-N")).elevation_m > 0.0
            && after.ground(cell("L7-N").neighbours()[0]).elevation_m < 0.0,
        "{moved}"
    );
}

#[test]
fn finer_levels_inherit_a_painted_terrain_with_a_frayed_edge() {
    let settings = Settings::default().with_land_percent(100.0).unwrap();
    let plain = World::new(&settings);
    for painted in [cell("L4-C-5-5"), cell("L7-D-0-0"), cell("L12-B-4095-77")] {
        let recipe = Recipe {
            settings: settings.clone(),
            set_cells: Arc::new([(painted, Terrain::Beach)].into()),
            ..Default::default()
        };
        let world = World::of(&recipe, Some(&plain));
        assert!(
            (painted.level().get()..=16)
                .all(|level| world.ground(painted.at_level(Level::clamped(level))).terrain
                    == Terrain::Beach)
        );
        assert!(
            painted.neighbours().iter().all(|&other| world.ground(other) == plain.ground(other))
        );
        let fine =
            painted.at_level(Level::clamped(painted.level().get() + 4)).rings().take(20).flatten();
        let heirs: Vec<CellId> =
            fine.filter(|&cell| world.ground(cell).terrain == Terrain::Beach).collect();
        let inside = heirs.iter().filter(|cell| cell.at_level(painted.level()) == painted).count();
        assert!(
            (110..400).contains(&heirs.len()) && inside * 2 > heirs.len() && inside < heirs.len(),
            "{painted}: {inside} of {}",
            heirs.len()
        );
    }
}

/// A copy of a zip archive, with a change to the entry called `name`.
pub(crate) fn with_entry_changed(
    whole: &[u8],
    name: &str,
    change: impl Fn(&mut Vec<u8>),
) -> Vec<u8> {
    let mut old = zip::ZipArchive::new(Cursor::new(whole)).unwrap();
    let mut new = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for k in 0..old.len() {
        let (mut entry, mut bytes) = (old.by_index(k).unwrap(), Vec::new());
        if entry.name_raw() != name.as_bytes() {
            new.raw_copy_file(entry).unwrap();
            continue;
        }
        entry.read_to_end(&mut bytes).unwrap();
        change(&mut bytes);
        let stored = zip::CompressionMethod::Stored;
        new.start_file(name, zip::write::SimpleFileOptions::default().compression_method(stored))
            .unwrap();
        new.write_all(&bytes).unwrap();
    }
    new.finish().unwrap().into_inner()
}

#[test]
fn a_bad_file_is_refused_with_the_reason() {
    let whole = &FULL_FILE[..];
    let altered = |name: &str, change: fn(&mut Vec<u8>)| with_entry_changed(whole, name, change);
    let mut flipped = whole.to_vec();
    flipped[whole.len() / 2] ^= 0x10;
    let cases = [
        (whole[..whole.len() / 2].to_vec(), "cut short"),
        (flipped, "damaged"),
        (
            altered("world.json", |text| {
                *text = br#"{"format": 4, "refinement": 1, "new": true}"#.to_vec()
            }),
            "newer hexorb",
        ),
        (
            altered("base/plates.u8", |bytes| bytes.resize(40_000_000, 0)),
            "unpacks to 40,000,000 bytes",
        ),
        (
            altered("world.json", |text| *text = br#"{"format": 1, "refinement": 2}"#.to_vec()),
            "format 1 does not hold refinement 2",
        ),
        (altered("base/water.f32", |bytes| bytes.truncate(40)), "water.f32 is too short"),
        (altered("base/heights.f32", |bytes| bytes[..4].fill(255)), "height"),
        (altered("base/exits.u8", |bytes| bytes.fill(0)), "circle"),
    ];
    for (bytes, reason) in cases {
        let fault = file::read(Cursor::new(bytes)).err().unwrap();
        assert!(fault.reason.contains(reason), "{fault:?}");
    }
}

#[test]
fn a_world_over_a_limit_is_told_the_limit_and_not_that_it_is_damaged() {
    use serde_json::json;
    let ids = |count: usize| "L3-N ".repeat(count);
    let marker = json!({"cell": "L3-N", "kind": "cave"});
    let party = json!({"cell": "L3-N", "days": 0, "visited": ids(1), "seen": ids(1_000_000)});
    let cases = [
        ("markers", json!(vec![marker; 100_001]), "100,000 markers, and it has 100,001"),
        ("terrain", json!({"marsh": ids(2_000_001)}), "2,000,000 painted cells"),
        ("lines", json!([{"kind": "road", "cells": ids(200_001)}]), "200,000 hexes of drawn"),
        ("erased", json!({"rivers": ids(200_001)}), "200,000 erased hexes"),
        ("realms", json!({"wild": ids(500_001)}), "500,000 hexes of painted realms"),
        ("party", party, "1,000,000 hexes that the party knows"),
        ("regions", json!({"All": {"middle": "L9-N", "rings": 500}}), "up to 499 rings"),
        ("other", json!(vec![0; 5_000_000]), "5,000,000 values"),
    ];
    let whole = &FULL_FILE[..];
    for (field, value, limit) in cases {
        let bytes = with_entry_changed(whole, "world.json", |text| {
            let mut contents: serde_json::Value = serde_json::from_slice(text).unwrap();
            contents[field] = value.clone();
            *text = serde_json::to_vec(&contents).unwrap();
        });
        let reason = file::read(Cursor::new(bytes)).err().expect(field).reason;
        assert!(reason.contains(limit) && !reason.contains("damaged"), "{reason}");
    }
}

#[test]
fn a_marker_keeps_its_id_and_no_other_gets_it() {
    let mut campaign = Campaign::default();
    let [first, second] =
        ["L3-N", "L3-S"].map(|id| campaign.add_marker(cell(id), MarkerKind::Cave).id);
    campaign.remove_marker(first);
    campaign.marker_mut(second).unwrap().name = "Deep".to_owned();
    let third = campaign.add_marker(cell("L3-N"), MarkerKind::Ruin).id;
    assert!(campaign.marker(first).is_none() && ![first, second].contains(&third));
    assert_eq!(campaign.marker(second).map(Marker::title), Some("Deep"));
}

#[test]
fn an_undone_marker_s_id_is_not_given_out_again() {
    let add = |campaign: &mut Campaign| {
        campaign.add_marker(cell("L7-C-1-2"), MarkerKind::Town);
    };
    let mut history = crate::io::history::History::new(Campaign::default());
    history.step(add);
    history.step(add);
    history.undo();
    history.undo();
    history.redo();
    history.step(add);
    let ids: Vec<MarkerId> = history.current().markers.iter().map(|marker| marker.id).collect();
    assert_eq!(ids, [MarkerId(0), MarkerId(2)]);
}
