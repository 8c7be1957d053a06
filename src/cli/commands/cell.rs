//! `hexorb cell`: describes one cell of the planet.

use serde::Serialize;

use crate::campaign::PlaceText;
use crate::cli::options::world::WorldOptions;
use crate::cli::{Failure, terminal};
use crate::grid::{CellId, LatLon, Level};
use crate::people::geometry::Cap;
use crate::people::{Gazetteer, Rank};
use crate::value::words::amount;
use crate::world::World;

#[derive(clap::Args)]
pub(crate) struct CellOptions {
    /// A cell's id, such as L7-C-12-34
    #[arg(conflicts_with = "at")]
    id: Option<CellId>,
    /// Or a place, as -33.9,151.2, 33.9S,151.2E or a name
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    at: Option<PlaceText>,
    /// The level, 0 to 16; with an id, the same place on this level [default: the id's, or the campaign's, or 5]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    level: Option<Level>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    world: WorldOptions,
}

#[derive(Serialize)]
struct CellReport {
    id: String,
    level: u8,
    lat: f64,
    lon: f64,
    area_km2: f64,
    neighbours: Vec<String>,
    corners: Vec<[f64; 2]>,
    terrain: &'static str,
    water: bool,
    elevation_m: f64,
    temperature_c: f64,
    rain_mm: f64,
    koppen: &'static str,
    realm: Option<String>,
    places: Vec<String>,
}

pub(crate) fn run(options: &CellOptions) -> Result<(), Failure> {
    let opened = options.world.open()?;
    let place = options.id.map(PlaceText::Cell).or(options.at.clone());
    let place =
        place.ok_or_else(|| Failure::Usage("give a cell's id, or --at LAT,LON".to_owned()))?;
    let default_level = match place {
        PlaceText::Cell(cell) => cell.level(),
        PlaceText::Name(_) => opened.usual_level().unwrap_or(Level::MAX),
        PlaceText::At(_) => opened.usual_level().unwrap_or(Level::DEFAULT),
    };
    let cell =
        opened.cell(&place, options.level.or(opened.hex_size_level).unwrap_or(default_level))?;
    let report = CellReport::new(opened.world(), opened.people(), cell);
    if options.json { terminal::print_json(&report) } else { terminal::print(&report.text(cell)) }
}

impl CellReport {
    fn new(world: &World, people: Option<&Gazetteer>, cell: CellId) -> Self {
        let ground = world.ground(cell);
        let place = cell.lat_lon();
        let realm = people.and_then(|people| {
            people.feature_by_number(people.realm_number(cell, ground.terrain.is_water()))
        });
        // A cap that holds this cell's centre and no other, and so finds the places in this cell alone.
        let centre = Cap { middle: cell.point(), radius: 0.01 * cell.level().spacing_rad() };
        let mut places = people.map_or(Vec::new(), |people| {
            people.places_in(centre, Rank::of_level(cell.level()), cell.level())
        });
        places.sort_by_key(|(feature, _)| (feature.kind, feature.id));
        let corners = cell.corner_points().into_iter().map(LatLon::of);
        Self {
            id: cell.to_string(),
            level: cell.level().get(),
            lat: place.lat_deg(),
            lon: place.lon_deg(),
            area_km2: cell.area_km2(world.settings().radius_km()),
            neighbours: cell.neighbours().iter().map(CellId::to_string).collect(),
            corners: corners.map(|corner| [corner.lat_deg(), corner.lon_deg()]).collect(),
            terrain: ground.terrain.name(),
            water: ground.terrain.is_water(),
            elevation_m: ground.elevation_m,
            temperature_c: ground.temperature_c,
            rain_mm: ground.rain_mm,
            koppen: ground.koppen.code(),
            realm: realm.map(|realm| realm.name),
            places: places.into_iter().map(|(feature, _)| feature.name).collect(),
        }
    }

    fn text(&self, cell: CellId) -> String {
        let corners: Vec<String> =
            self.corners.iter().map(|[lat, lon]| format!("{lat:.5},{lon:.5}")).collect();
        let shape = if cell.is_pentagon() { "pentagon" } else { "hexagon" };
        let Self { id, level, koppen, temperature_c, rain_mm, .. } = self;
        let lines = [
            ("cell", format!("{id}, a {shape} of level {level}")),
            ("centre", format!("{:.5}", cell.lat_lon())),
            ("area", format!("{} km²", amount(self.area_km2))),
            ("terrain", self.terrain.to_owned()),
            ("elevation", format!("{:.0} m", self.elevation_m)),
            ("climate", format!("{koppen}: {temperature_c:.1} °C, {rain_mm:.0} mm of rain a year")),
            ("neighbours", self.neighbours.join(" ")),
            ("corners", corners.join(" ")),
            ("realm", self.realm.clone().unwrap_or_default()),
            ("places", self.places.join(", ")),
        ];
        let lines = lines.into_iter().filter(|(_, value)| !value.is_empty());
        lines
            .map(|(name, value)| format!("{name:<12}{}\n", value.replace(char::is_control, " ")))
            .collect()
    }
}
