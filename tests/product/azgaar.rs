//! Worlds from Azgaar's Fantasy Map Generator.

use hexorb::files::WorldFile;
use hexorb::grid::{CellId, LatLon, Level};
use hexorb::people::{Place, PlaceKind};
use serde_json::{Value, json};

use crate::azgaar_export::export;
use crate::program::{Folder, assert_refused};

const LATS: [f64; 2] = [55.0, 31.0];
const LONS: [f64; 2] = [160.0, 208.0];

/// A map across the date line, whose cells are as large as those of the generator's usual continent.
fn map() -> Value {
    export([66, 33], LATS, LONS)
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().unwrap().iter()
}

/// Where a position in the map's pixels lies by the map's own coordinates.
fn place_of(map: &Value, [x, y]: [&Value; 2]) -> LatLon {
    let along =
        |pixel: &Value, side: &str| pixel.as_f64().unwrap() / map["info"][side].as_f64().unwrap();
    let lat = LATS[0] + (LATS[1] - LATS[0]) * along(y, "height");
    LatLon::new(lat, LONS[0] + (LONS[1] - LONS[0]) * along(x, "width")).unwrap()
}

fn km_between(a: LatLon, b: LatLon) -> f64 {
    6371.0 * a.xyz().iter().zip(b.xyz()).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt()
}

/// Imports a map into `w.hexorb`, and returns that world with standard error.
fn import(folder: &Folder, map: &Value, flags: &str) -> (WorldFile, String) {
    folder.write("map.json", map.to_string());
    let (_, stderr) =
        folder.run_with_stderr(&format!("export w.hexorb --force --import map.json {flags}"));
    (WorldFile::open(folder.path("w.hexorb")).unwrap(), stderr)
}

/// Each of the map's towns, with the place of its name, which must be on dry land.
fn towns<'a>(map: &'a Value, file: &WorldFile) -> Vec<(&'a Value, Place)> {
    let places = file.people().unwrap().places();
    let burgs = list(&map["pack"]["burgs"]).filter(|burg| burg["cell"].is_number());
    let town = |burg: &'a Value| {
        let place = places
            .iter()
            .find(|place| burg["name"] == place.name())
            .unwrap_or_else(|| panic!("{burg}"));
        assert!(!file.world().ground(place.cell()).terrain.is_water(), "{burg}");
        (burg, place.clone())
    };
    burgs.map(town).collect()
}

#[test]
fn the_land_the_states_the_towns_and_the_notes_arrive() {
    let (folder, map) = (Folder::new(), map());
    let (file, stderr) = import(&folder, &map, "");
    let (world, people) = (file.world(), file.people().unwrap());
    let cells = Vec::from_iter(
        list(&map["pack"]["cells"])
            .map(|cell| (cell, place_of(&map, [&cell["p"][0], &cell["p"][1]]))),
    );
    let share = |holds: &dyn Fn(&Value, LatLon) -> Option<bool>| {
        let verdicts = Vec::from_iter(cells.iter().filter_map(|&(cell, place)| holds(cell, place)));
        verdicts.iter().filter(|&&is_true| is_true).count() as f64 / verdicts.len() as f64
    };
    let at = |place: LatLon, level: u8| CellId::at(place, Level::new(level).unwrap());
    for level in [7, 10] {
        let kept = share(&|cell, place| {
            Some(
                world.ground(at(place, level)).terrain.is_water()
                    == (cell["h"].as_u64() < Some(20)),
            )
        });
        assert!(kept >= 0.95, "level {level}: {kept}");
    }
    assert!(
        share(&|cell, place| (cell["f"] == 3)
            .then(|| world.ground(at(place, 7)).terrain.name() == "lake"))
            > 0.8
    );
    let is_as_high = |cell: &Value, place: LatLon| {
        let height_m = (cell["h"].as_f64().filter(|&h| h > 40.0)? - 18.0).powf(1.8);
        Some((0.5..1.5).contains(&(world.ground(at(place, 7)).elevation_m / height_m)))
    };
    assert!(share(&is_as_high) > 0.9);
    let state_of = |thing: &Value| {
        map["pack"]["states"][thing["state"].as_u64().unwrap() as usize]["name"].as_str()
    };
    assert!(
        share(&|cell, place| (cell["state"] != 0)
            .then(|| people.realm_at(at(place, 7)).as_deref() == state_of(cell)))
            > 0.93
    );

    let towns = towns(&map, &file);
    for (burg, place) in &towns {
        assert_eq!(
            place.population().map(f64::from),
            burg["population"].as_f64().map(|points| 1000.0 * points)
        );
        assert_eq!(
            (place.realm(), place.kind() == PlaceKind::Capital),
            (state_of(burg), burg["capital"] == 1)
        );
        assert!(
            km_between(place.lat_lon(), place_of(&map, [&burg["x"], &burg["y"]])) < 150.0,
            "{burg}"
        );
    }
    let is_on_map = |place: &&Place| {
        let (lat, lon) = (place.lat_lon().lat_deg(), place.lat_lon().lon_deg().rem_euclid(360.0));
        (LATS[1] + 1.0..LATS[0] - 1.0).contains(&lat)
            && (LONS[0] + 1.0..LONS[1] - 1.0).contains(&lon)
    };
    let places = people.places();
    let mut cities = places.iter().filter(|place| place.kind() <= PlaceKind::City);
    assert!(cities.clone().filter(is_on_map).all(|city| city.name().starts_with("Bürg")));
    assert!(cities.any(|city| !is_on_map(&city)), "the rest of the planet is settled");
    let around = people.places_near(towns[towns.len() / 3].1.lat_lon(), 100.0).unwrap();
    assert!(around.iter().any(|place| place.kind() == PlaceKind::Village));
    for name in ["River Long", "Lake Still", "Mainland"] {
        assert_eq!(people.find(name).len(), 1, "{name}");
    }
    assert!(people.find("Razed").is_empty() && people.find("Gone").is_empty());
    for words in [
        "base cells",
        &format!("3 states, {} towns", towns.len()),
        "1 marker, 2 private notes",
        "left out 1 culture",
    ] {
        assert!(stderr.contains(words), "{words}: {stderr}");
    }

    let json = crate::own_map::world_json(&folder, "w.hexorb");
    assert_eq!(
        (&json["markers"][0]["kind"], &json["markers"][0]["private_note"]),
        (&"cave".into(), &"A dragon sleeps here.".into())
    );
    assert_eq!(json["notes"][0]["private_note"], r"The mayor is a spy \& a \*liar\*.");
    folder.run("export roads.geojson --layer roads --world w.hexorb");
    let roads = folder.read_json("roads.geojson");
    let names = Vec::from_iter(
        list(&roads["features"])
            .map(|road| &road["properties"])
            .filter(|road| road["name"].to_string().contains("Bürg")),
    );
    assert!(
        ["highway", "road"].iter().all(|kind| names
            .iter()
            .filter(|road| road["kind"] == *kind)
            .count()
            > 10)
    );
}

#[test]
fn the_imported_people_outlive_a_new_roll_and_their_world_is_not_replaced_unasked() {
    let (folder, map) = (Folder::new(), map());
    let (file, _) = import(&folder, &map, "--rest ocean");
    folder.run("export rolled.hexorb --world w.hexorb --people 2 --people-roll 3");
    let rolled = WorldFile::open(folder.path("rolled.hexorb")).unwrap();
    let ids =
        |file: &WorldFile| Vec::from_iter(towns(&map, file).iter().map(|(_, place)| place.id()));
    assert_eq!(ids(&rolled), ids(&file));
    assert_refused(&mut folder.command("export w.hexorb"), 1, &["--force"]);
    folder.write("map.json", include_str!("../fixtures/azgaar-new.json"));
    assert_refused(&mut folder.command("cell L0-N --places map.json"), 1, &["--import"]);
}

#[test]
fn an_older_export_gives_the_same_towns_notes_and_land() {
    let (folder, new) = (Folder::new(), map());
    let mut old = new.clone();
    let mut pack = old.as_object_mut().unwrap().remove("pack").unwrap();
    for route in list(&pack.as_object_mut().unwrap().remove("routes").unwrap()) {
        for point in list(&route["points"]) {
            pack["cells"][point[2].as_u64().unwrap() as usize]["road"] =
                if route["group"] == "roads" { 5 } else { 1 }.into();
        }
    }
    old["notes"] = json!([
        {"id": "burg1", "name": "Bürg 1", "legend": pack["burgs"][1]["note"].take()},
        {"id": "marker0", "name": pack["markers"][0]["name"].take(), "legend": pack["markers"][0]["note"].take()},
    ]);
    (old["cells"], old["coords"]) =
        (pack, old.as_object_mut().unwrap().remove("mapCoordinates").unwrap());
    old["info"] = json!({"description": new["info"]["description"]});
    old["settings"] =
        json!({"heightExponent": "1.8", "populationRate": "1000", "urbanization": "1"});
    let [from_old, from_new] = [old, new].map(|map| {
        let (_, stderr) = import(&folder, &map, "--rest ocean");
        assert!(stderr.contains("routes between towns"), "{stderr}");
        folder.run("export cells.csv --level 5 --world w.hexorb");
        (crate::own_map::world_json(&folder, "w.hexorb"), folder.read("cells.csv"))
    });
    assert!(from_old == from_new);
}

#[test]
fn a_crowded_map_keeps_every_town_and_offers_the_planet_that_holds_it() {
    let (folder, map) = (Folder::new(), map());
    let (file, stderr) = import(&folder, &map, "--centre 40,10 --width 700km --rest ocean");
    let mut cells = Vec::from_iter(towns(&map, &file).iter().map(|(_, place)| place.cell()));
    cells.sort();
    assert!(cells.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(
        cells
            .iter()
            .all(|cell| km_between(cell.lat_lon(), LatLon::new(40.0, 10.0).unwrap()) < 400.0)
    );
    let (_, offer) = stderr.trim_end().rsplit_once(": give ").expect(&stderr);
    let (_, stderr) = import(&folder, &map, &format!("--centre 40,10 --rest ocean {offer}"));
    assert!(!stderr.contains("warning"), "{stderr}");
    assert_refused(
        &mut folder.command("cell L0-N --import map.json --width 60km"),
        1,
        &["vanish", "--radius-km"],
    );
}

#[test]
fn other_files_of_the_generator_are_refused_with_the_way_to_export_the_right_one() {
    let (folder, mut minimal) = (Folder::new(), export([12, 8], LATS, LONS));
    let whole = minimal.to_string();
    minimal["pack"].as_object_mut().unwrap().remove("cells");
    folder.write("minimal.json", minimal.to_string());
    folder.write("a.map", "1.99.0|File can be loaded in azgaar.github.io/Fantasy-Map-Generator|2024-1-1|42|960|540|1\r\n");
    folder.write("cut.json", &whole[..whole.floor_char_boundary(whole.len() - 50)]);
    folder.write("many.json", format!(r#"{{"pack":{{"states":[0{}]}}}}"#, ",0".repeat(2000)));
    std::fs::File::create(folder.path("huge.json")).unwrap().set_len(129 << 20).unwrap();
    for (name, words) in [
        ("minimal.json", "choose Full"),
        ("a.map", "choose Full"),
        ("cut.json", "cut short"),
        ("many.json", "limit of 2,000"),
        ("huge.json", "128 MB"),
    ] {
        assert_refused(
            &mut folder.command(&format!("cell L0-N --import {name}")),
            1,
            &[name, words],
        );
    }
}
