//! Nothing private, secret or unknown reaches a players' file, in any format.

use std::sync::Arc;

use super::{ExportLayer, ExportRequest, PlanetExport};
use crate::board::ReliefScale;
use crate::campaign::tests::play::{LEVEL, PLAYED, around, disc, line};
use crate::campaign::{Campaign, MarkerKind, Notes, Party, Subject, name_arc};
use crate::grid::{Goldberg, Level, Region, RegionExtent};
use crate::map::projection::ProjectionKind;
use crate::map::theme::detail::Detail;
use crate::map::theme::look::{Layer, Style};
use crate::people::geometry::Cap;
use crate::people::{
    Audience, DrawnKind, Familiarity, People, PlaceEdit, PlaceId, PlaceKind, Rank,
};
use crate::world::{Terrain, World};

/// The prefix of every text that the players must not get. A shorter word could turn up in base64 by chance.
const HUSH: &str = "Hushaby";

/// Two campaigns that differ only in what the players must not get.
fn twins() -> [Campaign; 2] {
    let (mut plain, world, people) = (PLAYED.0.clone(), &PLAYED.1, &PLAYED.2);
    plain.set_terrain(&[around(1, 0)], Terrain::Farmland).unwrap();
    plain.draw_line(line(DrawnKind::Road, around(0, 0), around(2, 0), false)).unwrap();
    let marker = plain.add_marker(around(1, 2), MarkerKind::Ruin);
    (marker.name, marker.notes.public) =
        ("Open Keep".to_owned(), "Anyone may read this".to_owned());
    let rumour = plain.add_marker(around(8, 20), MarkerKind::Tower);
    (rumour.name, rumour.rumour) = ("Far Spire".to_owned(), true);

    let mut full = Campaign { seed_text: Some(format!("{HUSH} seed")), ..plain.clone() };
    Arc::make_mut(&mut full.markers)[0].notes.private = format!("{HUSH} plot");
    Arc::make_mut(&mut full.markers)[1].notes.description = format!("{HUSH} description");
    let private = Notes { private: format!("{HUSH} cache"), ..Notes::default() };
    let public = Notes { public: format!("{HUSH} cairn"), ..Notes::default() };
    full.set_notes(Subject::Hex(around(1, 1)), private, None).unwrap();
    full.set_notes(Subject::Hex(around(3, 1)), public, None).unwrap();
    for (cell, secret) in [(around(1, 4), true), (around(4, 0), false), (around(8, 0), false)] {
        let marker = full.add_marker(cell, MarkerKind::Cave);
        (marker.name, marker.notes.public, marker.secret) =
            (format!("{HUSH} lair"), format!("{HUSH} note"), secret);
    }
    full.draw_line(line(DrawnKind::Trail, around(0, 0), around(2, 7), true)).unwrap();
    full.draw_line(line(DrawnKind::Road, around(4, 0), around(9, 0), false)).unwrap();
    full.draw_line(line(DrawnKind::River, around(7, 0), around(10, 0), false)).unwrap();
    full.set_terrain(&disc(around(9, 20), 2), Terrain::IceCap).unwrap();
    full.move_shores(world.edits_to_water(&disc(around(9, 41), 2))).unwrap();
    let land = disc(around(9, 9), 2);
    full.add_name(PlaceKind::Forest, format!("{HUSH} wood"), name_arc(&land)).unwrap();
    let realm = full.add_name(PlaceKind::Realm, format!("{HUSH} realm"), name_arc(&land)).unwrap();
    full.paint_realm(Some(realm), &land).unwrap();

    let known = Arc::clone(&full.party.as_ref().unwrap().known);
    let cap = Cap { middle: around(0, 0).point(), radius: 12.0 * LEVEL.spacing_rad() };
    let mut places = people.places_in(cap, Rank::Villages, LEVEL);
    places.retain(|(place, cell)| {
        place.kind.is_site() && known.of(*cell) < Familiarity::needed_for(place.kind)
    });
    assert!(places.len() > 30);
    // Each place is edited in both campaigns, since editing also fixes its position on every level.
    for (place, _) in places.into_iter().take(40) {
        let edit = people.as_edit(&place);
        Arc::make_mut(&mut full.place_edits)
            .insert(place.id, PlaceEdit { name: format!("{HUSH} town"), ..edit.clone() });
        Arc::make_mut(&mut plain.place_edits).insert(place.id, edit);
    }
    let (view, region) = (
        full.seen_by(Audience::GameMaster),
        Region::new(around(0, 0), RegionExtent::Rings(12)).unwrap(),
    );
    let people = people.with_owner_layer(view.owner_layer());
    full.write_stock(view.stock(world, Some(&people), region, None, &Default::default()).unwrap())
        .unwrap();
    [plain, full]
}

fn requests() -> Vec<(&'static str, ExportRequest)> {
    let planet = ExportRequest { level: LEVEL, hex_px: 24, ..ExportRequest::default() };
    let region = ExportRequest {
        region: Some(Region::new(around(0, 0), RegionExtent::Rings(12)).unwrap()),
        ..planet.clone()
    };
    let with =
        |base: &ExportRequest, theme: ExportLayer| ExportRequest { layer: theme, ..base.clone() };
    let mut all = Vec::new();
    for extension in ["pdf", "svg", "md", "png", "obj", "glb", "json", "csv", "geojson", "stl"] {
        all.push((extension, region.clone()));
    }
    let with_pieces = ExportRequest { has_pieces: true, ..region.clone() };
    let heights = ExportRequest { size_px: Some([200, 200]), ..region.clone() };
    all.extend([
        ("obj", with_pieces.clone()),
        ("glb", with_pieces),
        ("tif", heights.clone()),
        ("r16", heights),
    ]);
    let textured = ExportRequest { has_texture: true, size_px: Some([300, 300]), ..region.clone() };
    let smooth = ExportRequest {
        is_smooth: true,
        relief: ReliefScale::new(1.0).unwrap(),
        ..textured.clone()
    };
    all.extend([("obj", textured), ("glb", smooth.clone()), ("png", smooth)]);
    for theme in [
        ExportLayer::Rivers,
        ExportLayer::Places,
        ExportLayer::Roads,
        ExportLayer::Layer(Layer::Realms),
    ] {
        all.extend([
            ("geojson", with(&region, theme)),
            ("geojson", ExportRequest { level: Level::DEFAULT, ..with(&planet, theme) }),
        ]);
    }
    for detail in [Detail::Hexes, Detail::Relief] {
        all.push(("svg", ExportRequest { detail, ..region.clone() }));
    }
    let wall = ExportRequest {
        projection: Some(ProjectionKind::Robinson),
        style: Style::Natural,
        ..region.clone()
    };
    all.extend([
        ("svg", wall),
        ("svg", with(&region, ExportLayer::Layer(Layer::Elevation))),
        ("csv", planet.clone()),
    ]);
    all.push((
        "png",
        ExportRequest {
            size_px: Some([1500, 750]),
            ..with(&planet, ExportLayer::Layer(Layer::Elevation))
        },
    ));
    all
}

/// Runs an export, and returns the bytes of its file and its side files, concatenated.
fn exported(
    campaign: &Campaign,
    audience: Audience,
    extension: &str,
    request: &ExportRequest,
) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let world = World::of(&campaign.recipe, Some(&PLAYED.1));
    let path = folder.path().join("map").with_extension(extension);
    let export = PlanetExport::new(&path, request.clone(), campaign.seen_by(audience)).unwrap();
    export.run(&world, Some(&PLAYED.2), &Default::default()).unwrap();
    let mut paths: Vec<_> =
        std::fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().flat_map(|path| std::fs::read(path).unwrap()).collect()
}

fn mentions(bytes: &[u8], text: &str) -> bool {
    String::from_utf8_lossy(bytes).to_lowercase().contains(&text.to_lowercase())
}

/// A search finds a leak only in plain text. Equal bytes also rule one out in a picture, in a compressed
/// stream, or under an opaque shape.
#[test]
fn a_players_file_is_the_same_whatever_is_kept_from_them() {
    let [plain, full] = twins();
    for (k, (extension, request)) in requests().into_iter().enumerate() {
        let [first, second] =
            [&plain, &full].map(|twin| exported(twin, Audience::Players, extension, &request));
        assert!(first == second, "request {k}, for .{extension}");
        let is_text = !["png", "pdf"].contains(&extension);
        let found = [HUSH, "seed", &around(9, 0).to_string()]
            .map(|text| is_text && mentions(&second, text));
        assert_eq!(found, [false; 3], "request {k}, for .{extension}");
    }
}

#[test]
fn the_game_master_gets_all_of_it_and_the_players_what_they_know() {
    let ([_, full], requests) = (twins(), requests());
    for (extension, request) in
        requests[..8].iter().filter(|(format, _)| ["svg", "csv", "json"].contains(format))
    {
        let [game_masters, players] = [Audience::GameMaster, Audience::Players]
            .map(|audience| exported(&full, audience, extension, request));
        for secret in ["plot", "lair", "town", "wood", "realm"] {
            assert!(
                mentions(&game_masters, &format!("{HUSH} {secret}")),
                "{secret} in .{extension}"
            );
        }
        assert!(
            mentions(&players, "Open Keep") && mentions(&players, "Anyone may read this"),
            ".{extension}"
        );
        if *extension == "csv" {
            let rows = String::from_utf8(players).unwrap();
            assert_eq!(rows.lines().filter(|row| row.starts_with("L10-")).count(), 61);
        }
    }
}

#[test]
fn a_panzer_map_for_the_players_has_no_seed_and_only_ground_that_their_party_has_seen() {
    let text = |campaign: &Campaign, ring: usize, audience: Audience| {
        let area = crate::panzer::CutArea::new(around(ring, 0).lat_lon(), 6371.0, [12, 12])?;
        crate::panzer::cut(&PLAYED.1, None, &campaign.seen_by(audience), area, Default::default())
            .map(|(map, _)| crate::panzer::text(&map, ".".as_ref()))
    };
    assert!(text(&PLAYED.0, 0, Audience::GameMaster).unwrap().contains("cut-from"));
    for campaign in [&PLAYED.0, &Campaign::default()] {
        let players = text(campaign, 0, Audience::Players).unwrap();
        assert!(!players.contains("cut-from") && crate::panzer::is_unedited_cut(&players));
    }
    assert!(
        text(&PLAYED.0, 9, Audience::Players).unwrap_err().to_string().contains("has not seen")
    );
}

/// The text of an export of the party's surroundings, for players who have no party.
fn without_party(campaign: &Campaign, extension: &str, theme: ExportLayer) -> String {
    let region = Some(Region::new(around(0, 0), RegionExtent::Rings(12)).unwrap());
    let request = ExportRequest { level: LEVEL, region, layer: theme, ..ExportRequest::default() };
    let campaign = Campaign { party: None, ..campaign.clone() };
    String::from_utf8(exported(&campaign, Audience::Players, extension, &request)).unwrap()
}

#[test]
fn without_a_party_the_players_get_no_seed_and_only_the_lone_sites_that_are_public() {
    let (mut campaign, people) = (PLAYED.0.clone(), &PLAYED.2);
    let cap = Cap { middle: around(0, 0).point(), radius: 8.0 * LEVEL.spacing_rad() };
    let places = people.places_in(cap, Rank::Villages, LEVEL).into_iter().map(|(place, _)| place);
    let (sites, others): (Vec<_>, Vec<_>) = places.partition(|place| place.kind.is_lone_site());
    let public = PlaceEdit { public: true, ..people.as_edit(&sites[0]) };
    Arc::make_mut(&mut campaign.place_edits).insert(sites[0].id, public);
    let terrain = ExportLayer::Layer(Layer::Terrain);
    for (extension, theme) in [("svg", terrain), ("csv", terrain), ("geojson", ExportLayer::Places)]
    {
        let text = without_party(&campaign, extension, theme);
        let shown = Vec::from_iter(sites.iter().filter(|site| text.contains(&site.name)));
        assert!(sites.len() > 5 && shown == [&sites[0]], "{shown:?} in .{extension}");
        assert!(!text.contains("Seed"));
        // A game map shows only some of the villages.
        let mut villages = others.iter().filter(|place| place.kind == PlaceKind::Village);
        assert!(villages.any(|village| text.contains(&village.name)), ".{extension}");
    }
}

#[test]
fn without_a_party_the_players_mesh_names_no_seed() {
    let obj = without_party(&PLAYED.0, "obj", ExportLayer::Layer(Layer::Terrain));
    assert!(obj.contains("hexorb planet: level 10") && !obj.contains("seed"));
}

#[test]
fn a_realms_id_is_withheld_while_its_capital_is_secret() {
    let (mut campaign, people) = (PLAYED.0.clone(), &PLAYED.2);
    let realm = people.feature_by_number(people.realm_number(around(0, 0), false)).unwrap();
    let layer =
        |campaign: &Campaign| without_party(campaign, "geojson", ExportLayer::Layer(Layer::Realms));
    let cell = realm.id.cell().to_string();
    assert!(layer(&campaign).contains(&cell));
    let capital = people.feature(PlaceId::new(PlaceKind::City, realm.id.cell())).unwrap();
    let secret = PlaceEdit { secret: true, ..people.as_edit(&capital) };
    Arc::make_mut(&mut campaign.place_edits).insert(capital.id, secret);
    assert!(layer(&campaign).contains(&realm.name) && !layer(&campaign).contains(&cell));
    let view = Campaign { party: None, ..campaign }.seen_by(Audience::Players);
    let listed = People(view.people(&PLAYED.1, Some(people)).unwrap()).find(&realm.id.to_string());
    assert_eq!(listed[0].disclosed_id, None);
}

#[test]
fn no_road_leads_the_players_to_a_secret_settlement() {
    let (campaign, world, people) = (&PLAYED.0, &PLAYED.1, &PLAYED.2);
    let realm = people.feature_by_number(people.realm_number(around(0, 0), false)).unwrap();
    let capital = people.feature(PlaceId::new(PlaceKind::City, realm.id.cell())).unwrap();
    let cell = people.cell_of(&capital, Level::clamped(12));
    let roads_of_players = |edit: PlaceEdit| {
        let mut campaign = Campaign { party: None, ..campaign.clone() };
        Arc::make_mut(&mut campaign.place_edits).insert(capital.id, edit);
        let view = campaign.seen_by(Audience::Players);
        view.people(world, Some(people)).unwrap().road_edges(cell).len()
    };
    let plain = people.as_edit(&capital);
    assert!(roads_of_players(PlaceEdit { removed: true, ..plain.clone() }) > 0);
    assert_eq!(roads_of_players(PlaceEdit { secret: true, ..plain }), 0);
}

#[test]
fn a_goldberg_grid_keeps_a_secret_marker_from_the_players_and_is_refused_to_a_party() {
    let request =
        ExportRequest { goldberg: Goldberg::nearest(1000).ok(), ..ExportRequest::default() };
    let refused =
        PlanetExport::new("a.json".as_ref(), request.clone(), PLAYED.0.seen_by(Audience::Players));
    assert!(refused.is_err_and(|error| error.to_string().contains("party")));

    let plain = Campaign { party: None, ..PLAYED.0.clone() };
    let mut full = plain.clone();
    let marker = full.add_marker(around(0, 0), MarkerKind::Castle);
    (marker.name, marker.secret) = (format!("{HUSH} lair"), true);
    let file = |campaign: &Campaign, audience| exported(campaign, audience, "json", &request);
    assert!(file(&plain, Audience::Players) == file(&full, Audience::Players));
    assert!(mentions(&file(&full, Audience::GameMaster), HUSH));
}

#[test]
fn on_a_coarse_level_the_players_get_a_highway_only_where_the_party_has_been() {
    let middle = around(0, 0).at_level(Level::clamped(5));
    let request = ExportRequest {
        region: Region::new(middle, RegionExtent::Rings(5)).ok(),
        ..ExportRequest::default()
    };
    let has_highways = [Familiarity::Seen, Familiarity::Visited].map(|familiarity| {
        let party = Party::new(middle).with_familiarity(&disc(middle, 6), familiarity).unwrap();
        let campaign = Campaign { party: Some(party), ..PLAYED.0.clone() };
        mentions(&exported(&campaign, Audience::Players, "json", &request), "highway")
    });
    assert_eq!(has_highways, [false, true]);
}
