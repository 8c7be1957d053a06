//! The library as a game uses it: files, exports that equal the program's, bulk reads and serde.

use std::io::ErrorKind;

use hexorb::files::{Exporter, FileError, WorldFile};
use hexorb::grid::{CellId, CellSet, LatLon};
use hexorb::world::Settings;
use serde_json::json;

use crate::program::Folder;
use crate::random::level;
use crate::world::WORLD;

const FIXTURE: &[u8] = include_bytes!("../fixtures/world-1.hexorb");

#[test]
fn a_world_that_a_game_saves_again_keeps_its_markers_and_regions() {
    let folder = Folder::new();
    WorldFile::from_bytes(FIXTURE).unwrap().save(folder.path("again.hexorb")).unwrap();
    folder.run("export a.csv --world again.hexorb --region Vale");
    assert!(folder.read("a.csv").contains("Zürich"));
    let error = WorldFile::from_bytes(&FIXTURE[..9000]).unwrap_err();
    assert!(error.to_string().contains("cut short"), "{error}");
}

#[test]
fn a_missing_file_and_a_full_writer_are_told_from_damage() {
    let folder = Folder::new();
    folder.write("short.hexorb", &FIXTURE[..9000]);
    let open = |name| WorldFile::open(folder.path(name)).unwrap_err().io_kind();
    assert_eq!(open("none.hexorb"), Some(ErrorKind::NotFound));
    assert_eq!(open("short.hexorb"), None);
    let file = WorldFile::from_bytes(FIXTURE).unwrap();
    let error = file.save(folder.path("none/a.hexorb")).unwrap_err();
    assert_eq!(error.io_kind(), Some(ErrorKind::NotFound));
    let cells = CellSet::planet(level(1));
    let exporter = Exporter::new(file.world(), &cells);
    let mut small = [0_u8; 20];
    for result in [
        file.write(small.as_mut_slice()),
        exporter.write_csv(small.as_mut_slice()),
        exporter.write_glb(small.as_mut_slice()),
        exporter.write_json(small.as_mut_slice()),
    ] {
        assert_eq!(result.unwrap_err().io_kind(), Some(ErrorKind::WriteZero));
    }
}

#[test]
fn the_exporter_writes_the_command_s_bytes() {
    type Format = fn(&Exporter<'_>, &mut Vec<u8>) -> Result<(), FileError>;
    let folder = Folder::new();
    let file = WorldFile::from_bytes(FIXTURE).unwrap();
    WorldFile::from(WorldFile::from_bytes(FIXTURE).unwrap().into_world())
        .save(folder.path("bare.hexorb"))
        .unwrap();
    let middle = CellId::at("49.3,-3.2".parse().unwrap(), level(10));
    let cells = CellSet::rings(middle, 6).unwrap();
    let exporter = Exporter::new(file.world(), &cells).with_relief(3.0).unwrap();
    let formats: [(&str, &str, Format); 7] = [
        ("a.obj", "a.obj", |exporter, out| exporter.write_obj(out, "a.mtl")),
        ("", "a.mtl", |exporter, out| exporter.write_mtl(out)),
        ("b.glb", "b.glb", |exporter, out| exporter.write_glb(out)),
        ("", "b.json", |exporter, out| exporter.write_json(out)),
        ("c.csv", "c.csv", |exporter, out| exporter.write_csv(out)),
        ("d.geojson", "d.geojson", |exporter, out| exporter.write_geojson(out)),
        ("e.geojson --layer rivers", "e.geojson", |exporter, out| {
            exporter.write_rivers_geojson(out)
        }),
    ];
    for (command, name, write) in formats {
        if !command.is_empty() {
            folder.run(&format!(
                "export {command} --world bare.hexorb --level 10 --at 49.3,-3.2 --rings 6 --relief 3"
            ));
        }
        let mut bytes = Vec::new();
        write(&exporter, &mut bytes).unwrap();
        assert!(bytes == folder.read_bytes(name), "{name}");
    }
    assert!(exporter.write_csv([0_u8; 100].as_mut_slice()).is_err());
    let whole = CellSet::planet(level(16));
    assert!(Exporter::new(file.world(), &whole).write_csv(std::io::sink()).is_err());
}

#[test]
fn arrays_and_the_reader_give_each_cell_s_own_ground() {
    let pentagon: CellId = "L12-A-0-0".parse().unwrap();
    let mut reader = WORLD.reader();
    for cells in [
        CellSet::planet(level(3)),
        CellSet::planet(level(8)),
        CellSet::rings(pentagon, 40).unwrap(),
    ] {
        let arrays = WORLD.ground_arrays(&cells).unwrap();
        assert_eq!(arrays.rain_mm.len() as u64, cells.cell_count());
        for (k, cell) in cells.cells().enumerate().step_by(arrays.terrain.len() / 600) {
            let ground = WORLD.ground(cell);
            assert_eq!(reader.ground(cell), ground);
            assert_eq!((arrays.terrain[k], arrays.koppen[k]), (ground.terrain, ground.koppen));
            let columns =
                [&arrays.elevation_m, &arrays.surface_m, &arrays.temperature_c, &arrays.rain_mm];
            assert_eq!(
                columns.map(|column| column[k]),
                [ground.elevation_m, ground.surface_m, ground.temperature_c, ground.rain_mm]
                    .map(|v| v as f32)
            );
        }
    }
    assert!(WORLD.ground_arrays(&CellSet::planet(level(12))).is_err());
}

#[test]
fn a_river_is_the_same_from_both_banks_and_runs_on_downhill() {
    let (mut reader, mut continued) = (WORLD.reader(), 0);
    for cell in level(7).cells().step_by(9) {
        for (side, river) in cell.side_ids().into_iter().zip(reader.rivers(cell)) {
            let Some(river) = river else { continue };
            assert!(side.cells().iter().all(|&bank| reader.rivers(bank).contains(&Some(river))));
            let below = river.to.cells().into_iter().flat_map(|cell| reader.rivers(cell));
            if let Some(next) = below.flatten().find(|next| next.from == river.to) {
                assert!(next.surface_m <= river.surface_m && next.flow_m3s >= river.flow_m3s);
                continued += 1;
            }
        }
    }
    assert!(continued > 500, "{continued}");
}

#[test]
fn values_survive_serde_and_bad_ones_are_refused() {
    let cell: CellId = "L9-C-5-7".parse().unwrap();
    let settings = Settings::default().with_seed(u64::MAX.into()).with_wetness(2.5).unwrap();
    let mut earlier = serde_json::to_value(&settings).unwrap();
    earlier
        .as_object_mut()
        .unwrap()
        .retain(|name, _| name != "sea_level_m" && name != "refinement");
    assert_eq!(serde_json::from_value::<Settings>(earlier).unwrap(), settings);
    let settings = settings.with_sea_level_m(-40.0).unwrap();
    let values = (cell.corner_ids()[1], cell.side_ids()[4], cell.lat_lon(), settings);
    let text = serde_json::to_string(&values).unwrap();
    assert_eq!(serde_json::from_str::<(_, _, _, _)>(&text).unwrap(), values);
    assert!(serde_json::from_value::<LatLon>(json!({"lat": 91, "lon": 0})).is_err());
    assert!(serde_json::from_value::<CellId>(json!("L1-C-5-7")).is_err());
    let earth = Settings::default().with_earth();
    assert!(serde_json::to_string(&earth).is_err());
}

#[test]
fn a_heightmap_s_path_is_never_a_keyword() {
    let error = Settings::default().with_heightmap("earth", None).unwrap_err();
    assert_eq!(error.io_kind(), Some(ErrorKind::NotFound));
}
