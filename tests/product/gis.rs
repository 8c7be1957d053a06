//! GeoJSON and CSV, as GDAL reads them.

use std::collections::BTreeMap;

use crate::program::Folder;

/// Runs an SQL query on the folder's `a.geojson` with GDAL, and returns the numbers in the first row.
pub fn query_geojson(folder: &Folder, query: &str) -> Vec<f64> {
    let arguments = ["-f", "CSV", "/vsistdout/", "a.geojson", "-dialect", "sqlite", "-sql", query];
    let table = folder.tool("ogr2ogr", &arguments);
    let fields = table.lines().nth(1).unwrap().split(',');
    fields.map(|field| field.trim_matches('"').parse().unwrap()).collect()
}

#[test]
#[ignore = "needs GDAL's ogr2ogr; scripts/test installs it"]
fn gdal_finds_the_cells_valid_and_covering_the_world_once() {
    for (level, cells) in [(0, 12.0), (1, 42.0), (4, 2562.0)] {
        let folder = Folder::new();
        folder.run(&format!("export a.geojson --world @default --level {level}"));
        let query = "SELECT COUNT(*), SUM(ST_IsValid(geometry)), SUM(ST_IsPolygonCCW(geometry)), SUM(ST_Area(geometry)), ST_Area(ST_Union(geometry)) FROM a";
        let found = query_geojson(&folder, query);
        let expected = [cells, cells, cells, 64_800.0, 64_800.0];
        assert!((0..5).all(|k| (found[k] - expected[k]).abs() < 1e-3), "{found:?}");
    }
}

#[test]
#[ignore = "needs GDAL's ogr2ogr; scripts/test installs it"]
fn gdal_reads_the_first_column_and_the_names_of_a_csv_with_a_byte_order_mark() {
    let folder = crate::saved::with_fixture();
    folder.run("export a.csv --world old.hexorb --region Vale");
    let query = "SELECT id, name FROM a WHERE name LIKE '%Zürich%'";
    let table = folder.tool("ogr2ogr", &["-f", "CSV", "/vsistdout/", "a.csv", "-sql", query]);
    assert!(table.starts_with("id,name\nL") && table.contains("Zürich"), "{table}");
}

#[test]
fn rivers_run_downhill_from_line_to_line_and_their_flows_add_up() {
    let folder = Folder::new();
    folder.run("export a.geojson --layer rivers --land 60 --wetness 2");
    let file = folder.read_json("a.geojson");
    // The flow out of each line's end point, and the flow into it.
    let mut junctions: BTreeMap<String, [f64; 2]> = BTreeMap::new();
    for feature in file["features"].as_array().unwrap() {
        let (ends, flow) = (
            &feature["geometry"]["coordinates"],
            feature["properties"]["flow_m3s"].as_f64().unwrap(),
        );
        assert!(
            ends[0][2].as_f64() >= ends[1][2].as_f64()
                && ends[1][2].as_f64() >= Some(0.0)
                && (0..2).all(|k| ends[k][0].as_f64().unwrap().abs() <= 180.0)
        );
        for k in 0..2 {
            junctions.entry(ends[k].to_string()).or_default()[k] += flow;
        }
    }
    let through: Vec<_> =
        junctions.values().filter(|[out, into]| *out > 0.0 && *into > 0.0).collect();
    assert!(
        through.len() * 2 > junctions.len()
            && through.len() > 2000
            && through.iter().all(|[out, into]| out >= into)
    );
}
