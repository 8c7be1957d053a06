//! `hexorb cell`.

use serde::Serialize;

use super::world_options::WorldOptions;
use super::{Failure, terminal};
use crate::grid::{CellId, LatLon, Level};
use crate::value::words::amount;
use crate::world::World;

#[derive(clap::Args)]
pub(super) struct Options {
    /// A cell's id, such as L7-C-12-34
    #[arg(conflicts_with = "at")]
    id: Option<CellId>,
    /// Or a place, as -33.9,151.2 or 33.9S,151.2E
    #[arg(long, value_name = "LAT,LON", allow_hyphen_values = true)]
    at: Option<LatLon>,
    /// The level, 0 to 16; with an id, the same place on this level [default: 5, or the id's]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    level: Option<Level>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    world: WorldOptions,
}

#[derive(Serialize)]
struct Report {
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
}

pub(super) fn run(options: &Options) -> Result<(), Failure> {
    let (campaign, hex_size_level) = options.world.campaign()?;
    let level = options.level.or(hex_size_level);
    let by_id = options.id.map(|id| id.at_level(level.unwrap_or(id.level())));
    let by_place = options.at.map(|place| CellId::at(place, level.unwrap_or(Level::USUAL)));
    let cell = by_id
        .or(by_place)
        .ok_or_else(|| Failure::WrongCall("give a cell's id, or --at LAT,LON".to_owned()))?;
    let report = Report::new(&World::of(&campaign.recipe, None), cell);
    if options.json { terminal::print_json(&report) } else { terminal::print(&report.text(cell)) }
}

impl Report {
    fn new(world: &World, cell: CellId) -> Self {
        let ground = world.ground(cell);
        let place = cell.lat_lon();
        Self {
            id: cell.to_string(),
            level: cell.level().get(),
            lat: place.lat_deg(),
            lon: place.lon_deg(),
            area_km2: cell.area_km2(world.settings().radius_km()),
            neighbours: cell.neighbours().iter().map(CellId::to_string).collect(),
            corners: cell
                .corner_points()
                .into_iter()
                .map(LatLon::of)
                .map(|at| [at.lat_deg(), at.lon_deg()])
                .collect(),
            terrain: ground.terrain.name(),
            water: ground.terrain.is_water(),
            elevation_m: ground.elevation_m,
            temperature_c: ground.temperature_c,
            rain_mm: ground.rain_mm,
            koppen: ground.koppen.code(),
        }
    }

    fn text(&self, cell: CellId) -> String {
        let corners: Vec<String> =
            self.corners.iter().map(|[lat, lon]| format!("{lat:.5},{lon:.5}")).collect();
        let lines = [
            (
                "cell",
                format!(
                    "{}, a {} of level {}",
                    self.id,
                    if cell.is_pentagon() { "pentagon" } else { "hexagon" },
                    self.level
                ),
            ),
            ("centre", format!("{:.5}", cell.lat_lon())),
            ("area", format!("{} km²", amount(self.area_km2))),
            ("terrain", self.terrain.to_owned()),
            ("elevation", format!("{:.0} m", self.elevation_m)),
            (
                "climate",
                format!(
                    "{}: {:.1} °C, {:.0} mm of rain a year",
                    self.koppen, self.temperature_c, self.rain_mm
                ),
            ),
            ("neighbours", self.neighbours.join(" ")),
            ("corners", corners.join(" ")),
        ];
        lines.map(|(name, value)| format!("{name:<12}{value}\n")).concat()
    }
}
