//! Scores the built-in Earth's Köppen classes against a reference map.
//!
//! `cargo run --example koppen -- REFERENCE.csv`
//!
//! The file has the columns `lat`, `lon` and `koppen`, with a row for each point of land on a grid that
//! is regular in degrees. Each point is compared with its cell on level 7 and weighted by its area.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use hexorb::grid::{CellId, LatLon, Level};
use hexorb::world::{Koppen, Settings, World};

const CONFUSIONS_SHOWN: usize = 10;

/// One row of the reference map.
struct Point {
    place: LatLon,
    class: Koppen,
}

impl Point {
    fn parse(lat: &str, lon: &str, class: &str) -> Result<Self, Box<dyn Error>> {
        let degrees = |text: &str| text.parse().map_err(|_| format!("{text:?} is not a number"));
        // hexorb has one class for savanna, whichever season is dry.
        let class = if class.eq_ignore_ascii_case("As") { "Aw" } else { class };
        Ok(Self { place: LatLon::new(degrees(lat)?, degrees(lon)?)?, class: class.parse()? })
    }
}

fn read_reference(path: &Path) -> Result<Vec<Point>, Box<dyn Error>> {
    let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::All).from_path(path)?;
    let header = reader.headers()?;
    let column = |name: &str| {
        let position = header.iter().position(|field| field == name);
        position.ok_or_else(|| format!("the first line names no column {name:?}"))
    };
    let [lat, lon, class] = [column("lat")?, column("lon")?, column("koppen")?];
    let mut points = Vec::new();
    for (index, row) in reader.records().enumerate() {
        let row = row?;
        let point = Point::parse(&row[lat], &row[lon], &row[class]);
        points.push(point.map_err(|error| format!("row {}: {error}", index + 1))?);
    }
    if points.is_empty() {
        return Err("it has no rows".into());
    }
    Ok(points)
}

fn print_score(points: &[Point], level: Level) {
    let world = World::new(&Settings::default().with_earth());
    let mut reader = world.reader();
    let area = |point: &Point| point.place.lat_deg().to_radians().cos();
    let total_area: f64 = points.iter().map(area).sum();
    let mut class_percent = 0.0;
    let mut group_percent = 0.0;
    let mut confusions = BTreeMap::new();
    for point in points {
        let expected = point.class.code();
        let found = reader.ground(CellId::at(point.place, level)).koppen.code();
        let percent = 100.0 * area(point) / total_area;
        if found[..1] == expected[..1] {
            group_percent += percent;
        }
        if found == expected {
            class_percent += percent;
        } else {
            *confusions.entry((expected, found)).or_insert(0.0) += percent;
        }
    }
    println!("Right on {} points, by area:", points.len());
    println!("  full class {class_percent:5.1}%");
    println!("  main group {group_percent:5.1}%");
    println!("Commonest confusions:");
    let mut confusions: Vec<_> = confusions.into_iter().collect();
    confusions.sort_by(|a, b| f64::total_cmp(&b.1, &a.1));
    for ((expected, found), percent) in confusions.into_iter().take(CONFUSIONS_SHOWN) {
        println!("  {expected:3} as {found:3} {percent:5.1}%");
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [path] = &arguments[..] else {
        return Err("give one argument: a CSV file with the columns lat, lon and koppen".into());
    };
    let points = read_reference(path).map_err(|error| format!("{}: {error}", path.display()))?;
    print_score(&points, Level::new(7)?);
    Ok(())
}

fn main() -> ExitCode {
    if let Err(error) = run() {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
