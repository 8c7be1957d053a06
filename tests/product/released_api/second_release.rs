//! A program that uses every public item added by the second release. Add to it; never change it.

use std::io::ErrorKind;

use hexorb::files::{Exporter, FileError, WorldFile};
use hexorb::grid::{CellSet, CornerId, SideId};
use hexorb::people::{People, Place, PlaceKind};
use hexorb::world::{GroundArrays, PlanetSight, Reader, River};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::*;

implements!([Clone]: CellSet);
implements!([Copy + Ord + Hash]: CornerId, SideId, PlaceKind);
implements!([Display]: PlaceKind);
implements!([Copy + PartialEq]: River);
implements!([Clone + PartialEq]: PlanetSight, Place);
implements!([Clone + PartialEq + Default]: GroundArrays);
implements!([FromStr<Err = ValueError>]: Terrain, Koppen);

/// These types hold caches or an `io::Error`, so they promise nothing about unwinding.
const _: fn() = || {
    fn shared<T: Debug + Send + Sync>() {}
    fn copied<T: Debug + Send + Sync + Clone>() {}
    fn error<T: Error + Send + Sync + From<ValueError> + 'static>() {}
    shared::<(WorldFile, Reader<'static>)>();
    copied::<(People, Exporter<'static>)>();
    error::<FileError>();
};

const PLACE: &str = "L10-C-500-500";

#[test]
fn sets_corners_and_sides() -> Result<(), ValueError> {
    let cell: CellId = PLACE.parse()?;
    let (planet, rings, sheet): (CellSet, CellSet, CellSet) = (
        CellSet::planet(Level::MIN),
        CellSet::rings(cell, 2_u32)?,
        CellSet::hexes(cell, 4_u32, 3_u32)?,
    );
    assert_eq!([&planet, &rings, &sheet].map(CellSet::cell_count), [12_u64, 19, 12]);
    let (level, index): (Level, Option<usize>) = (rings.level(), rings.index_of(cell));
    assert_eq!(rings.cells().position(|own: CellId| own == cell), index);

    let (corners, sides): (Around<CornerId>, Around<SideId>) = (cell.corner_ids(), cell.side_ids());
    let (corner, side) = (corners[0], sides[0]);
    assert_eq!(CornerId::from_index(corner.level(), corner.index())?, corner);
    assert_eq!(SideId::from_index(side.level(), side.index())?, side);
    let (three, meeting, xyz): ([CellId; 3], [SideId; 3], [f64; 3]) =
        (corner.cells(), corner.sides(), corner.xyz());
    assert!(three.contains(&cell) && meeting.contains(&side));
    assert!(xyz.iter().zip(cell.corners()[0]).all(|(a, b)| (a - b).abs() < 1e-12));
    let ([left, right], ends): ([CellId; 2], [CornerId; 2]) = (side.cells(), side.corners());
    assert!(left.steps_to(right)? == 1_u32 && ends.contains(&corner) && level == side.level());
    Ok(())
}

#[test]
fn ground_in_bulk_rivers_and_sight() -> Result<(), FileError> {
    let settings: Settings = Settings::default().with_earth().with_sea_level_m(10.0_f64)?;
    assert_eq!(settings.sea_level_m(), 10.0_f64);
    let missing: Result<Settings, FileError> =
        Settings::default().with_heightmap("no such.png", Some([-1.0_f64, 1.0]));
    assert_eq!(missing.unwrap_err().io_kind(), Some(ErrorKind::NotFound));
    let (world, cell) = (World::new(&settings), CellId::at("3S, 60W".parse()?, Level::new(8)?));
    let cells = CellSet::rings(cell, 12)?;

    let GroundArrays { terrain, elevation_m, surface_m, temperature_c, rain_mm, koppen, .. } =
        world.ground_arrays(&cells)?;
    let (terrain, koppen): (Vec<Terrain>, Vec<Koppen>) = (terrain, koppen);
    let numbers: [Vec<f32>; 4] = [elevation_m, surface_m, temperature_c, rain_mm];
    assert!(numbers.iter().all(|column| column.len() == terrain.len()));
    let mut reader: Reader<'_> = world.reader();
    let first: Ground = reader.ground(cells.cells().next().unwrap());
    assert_eq!((first.terrain, first.koppen), (terrain[0], koppen[0]));
    let rivers = |cell: CellId| -> Around<Option<River>> { reader.rivers(cell) };
    let river: River = cells.cells().flat_map(rivers).flatten().next().unwrap();
    let (ends, water): ([CornerId; 2], [f64; 2]) =
        ([river.from, river.to], [river.flow_m3s, river.surface_m]);
    assert!(ends[0] != ends[1] && water[0] > 0.0);
    let [from, to] = ends.map(|end| json!({"level": 8, "index": end.index()}));
    has_form(river, json!({"from": from, "to": to, "flow_m3s": water[0], "surface_m": water[1]}));

    let next = cell.neighbours()[0];
    let PlanetSight { visible, path, blockers, distance_km, .. } =
        world.sight(cell, 5000.0_f64, next, 2.0_f64)?;
    let (visible, lists, km): (bool, [Vec<CellId>; 2], f64) =
        (visible, [path, blockers], distance_km);
    assert!(visible && lists[1].is_empty() && km > 20.0);
    let field: Vec<CellId> = world.field_of_view(cell, 5000.0_f64, 2.0_f64, Some(2_u32))?;
    assert!(field.contains(&next));

    let all: &[Terrain] = Terrain::ALL;
    let colour: [u8; 3] = Terrain::River.colour();
    assert!(all.contains(&Terrain::Farmland) && colour[2] > colour[0]);
    Ok(())
}

#[test]
fn people() -> Result<(), ValueError> {
    let people: People = People::new(&World::new(&Settings::default()), 0.2_f64)?;
    let _: fn(&People) -> Vec<Place> = People::places;
    let names: Vec<String> = people.names(PlaceKind::Capital);
    let city: Place = people.find(names[0].as_str()).remove(0);
    let (id, kind, name): (String, PlaceKind, &str) = (city.id(), city.kind(), city.name());
    assert!(people.find(&id) == [city.clone()] && kind == PlaceKind::Capital && name == names[0]);
    let (cell, place): (CellId, LatLon) = (city.cell(), city.lat_lon());
    let near: Vec<Place> = people.places_near(place, 1.0_f64)?;
    let (realm, culture): (Option<&str>, Option<&str>) = (city.realm(), city.culture());
    let at: Option<String> = people.realm_at(cell);
    assert!(near.contains(&city) && at.as_deref() == realm && culture.is_some());
    let (population, is_wet, words): (Option<u32>, bool, String) =
        (city.population(), city.is_in_water(), people.describe(&city));
    assert!(population > Some(0) && !is_wet && !words.is_empty());

    use PlaceKind::*;
    let kinds = [
        Capital, City, Town, Village, Castle, Temple, Mine, Inn, Ruin, Cave, Tower, Shrine, Bridge,
        Ford, Ferry, Peak, Pass, Realm, Ocean, Sea, Gulf, Lake, River, Continent, Island, Range,
        Forest, Marsh, Desert, Road, Border,
    ];
    let name: fn(PlaceKind) -> &'static str = PlaceKind::name;
    assert!(kinds.iter().all(|&kind| name(kind) == format!("{kind:?}").to_lowercase()));
    Ok(())
}

#[test]
fn files() -> Result<(), FileError> {
    let (folder, mut bytes) = (tempfile::tempdir().unwrap(), Vec::new());
    let path = folder.path().join("a.hexorb");
    let file: WorldFile = WorldFile::from(World::new(&Settings::default())).with_people(0.2_f64)?;
    file.save(&path)?;
    WorldFile::open(&path)?.write(&mut bytes)?;
    let file: WorldFile = WorldFile::from_bytes(bytes.as_slice())?;
    let (world, people): (&World, Option<&People>) = (file.world(), file.people());
    assert!(people.is_some() && world.settings().seed() == Settings::default().seed());

    let (world, cells): (World, _) = (file.into_world(), CellSet::rings(PLACE.parse()?, 1)?);
    let exporter: Exporter<'_> = Exporter::new(&world, &cells).with_relief(30.0_f64)?;
    let mut written: [Vec<u8>; 7] = Default::default();
    exporter.write_obj(&mut written[0], "a.mtl")?;
    exporter.write_mtl(&mut written[1])?;
    exporter.write_glb(&mut written[2])?;
    exporter.write_json(&mut written[3])?;
    exporter.write_csv(&mut written[4])?;
    exporter.write_geojson(&mut written[5])?;
    exporter.write_rivers_geojson(&mut written[6])?;
    assert!(written.iter().all(|bytes| !bytes.is_empty()));
    Ok(())
}

fn has_form<T: Serialize + DeserializeOwned + PartialEq + Debug>(
    value: T,
    form: serde_json::Value,
) {
    assert_eq!(serde_json::to_value(&value).unwrap(), form);
    assert_eq!(serde_json::from_value::<T>(form).unwrap(), value);
}

#[test]
fn stored_forms() -> Result<(), ValueError> {
    let level = Level::new(3)?;
    has_form(PLACE.parse::<CellId>()?, json!(PLACE));
    has_form(level, json!(3));
    has_form(CornerId::from_index(level, 7)?, json!({"level": 3, "index": 7}));
    has_form(SideId::from_index(level, 7)?, json!({"level": 3, "index": 7}));
    has_form(LatLon::new(1.5, -2.0)?, json!({"lat": 1.5, "lon": -2.0}));
    has_form((Hex::new(-1, 2), Square::new(3, 4)), json!([[-1, 2], [3, 4]]));
    has_form((Terrain::SeaIce, "Cfb".parse::<Koppen>()?), json!(["sea_ice", "Cfb"]));
    has_form(Seed::from(12), json!("12"));
    let settings = json!({
        "seed": "7", "land_percent": 40.0, "radius_km": 3000.0, "plates": 9, "ruggedness": 1.5,
        "warmth_c": -2.0, "wetness": 0.5, "sea_level_m": 20.0, "refinement": 2,
    });
    let read: Settings = serde_json::from_value(settings.clone()).unwrap();
    assert_eq!((read.plates(), read.sea_level_m()), (9, 20.0));
    has_form(read, settings);
    Ok(())
}

#[test]
fn stored_settings_of_an_older_world() {
    let settings = json!({
        "seed": "5", "land_percent": 30.0, "radius_km": 6371.0, "plates": 14, "ruggedness": 1.0,
        "warmth_c": 0.0, "wetness": 1.0, "sea_level_m": 0.0, "refinement": 1,
    });
    let file = WorldFile::from_bytes(include_bytes!("../../fixtures/world-1.hexorb")).unwrap();
    has_form(file.world().settings().clone(), settings);
}
