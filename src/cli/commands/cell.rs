//! `hexorb cell`: describes one cell of the planet.

use std::str::FromStr;

use serde::Serialize;

use crate::ValueError;
use crate::board::{BoardSource, DrawnRivers, GameBoard};
use crate::campaign::PlaceText;
use crate::cli::opened::OpenedWorld;
use crate::cli::options::grid::GridOptions;
use crate::cli::options::world::WorldOptions;
use crate::cli::{Failure, terminal};
use crate::export::data::{SummaryFields, level_river_sides};
use crate::grid::{CellId, CellIndex, CellSet, Goldberg, Grid, LatLon, Level, Tiling};
use crate::people::geometry::Cap;
use crate::people::{Feature, Gazetteer, Rank};
use crate::value::words::amount;
use crate::world::World;

/// The id of a cell on a level, or on a Goldberg grid.
#[derive(Clone, Copy)]
enum AnyCellId {
    Level(CellId),
    Goldberg(Goldberg, LatLon),
}

impl FromStr for AnyCellId {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        match Grid::locate_goldberg_cell(text).transpose()? {
            Some((goldberg, centre)) => Ok(Self::Goldberg(goldberg, centre)),
            None => text.parse().map(Self::Level),
        }
    }
}

#[derive(clap::Args)]
pub(crate) struct CellOptions {
    /// A cell's id, such as L7-C-12-34 or G9-5-123
    #[arg(conflicts_with = "at")]
    id: Option<AnyCellId>,
    /// Or a place, as -33.9,151.2, 33.9S,151.2E or a name
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    at: Option<PlaceText>,
    /// The level, 0 to 16; with an id, the same place on this level [default: the id's, or the campaign's, or 5]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    level: Option<Level>,
    #[command(flatten)]
    grid: GridOptions,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    world: WorldOptions,
}

#[derive(Serialize)]
struct CellReport<'a> {
    id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<u8>,
    /// The numbers m and n of a Goldberg grid, and the cell's index on it.
    #[serde(skip_serializing_if = "Option::is_none")]
    goldberg: Option<[u32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<usize>,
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
    realm: Option<&'a str>,
    places: Vec<String>,
    #[serde(flatten)]
    summary: SummaryFields<'a>,
    rivers: Vec<usize>,
}

pub(crate) fn run(options: &CellOptions) -> Result<(), Failure> {
    let opened = options.world.open()?;
    let (grid, cell) = options.grid_and_cell(&opened)?;
    let (people, markers) = (opened.people(), &opened.campaign.board_markers());
    let board = GameBoard::of(&BoardSource::new(opened.world(), people, markers), grid)?;
    let report = CellReport::new(opened.world(), &board, people, cell);
    if options.json {
        terminal::print_json(&report)
    } else {
        terminal::print(&report.text(board.grid().lat_lon(cell)))
    }
}

impl CellOptions {
    /// The cell that is asked for, on a whole Goldberg grid or alone on its level.
    fn grid_and_cell(&self, opened: &OpenedWorld) -> Result<(Grid, CellIndex), Failure> {
        let level = self.level.or(opened.hex_size_level);
        let (place, id_grid) = match (self.id, &self.at) {
            (Some(AnyCellId::Level(cell)), _) => (PlaceText::Cell(cell), None),
            (Some(AnyCellId::Goldberg(grid, centre)), _) => (PlaceText::At(centre), Some(grid)),
            (None, Some(place)) => (place.clone(), None),
            (None, None) => {
                return Err(Failure::Usage("give a cell's id, or --at LAT,LON".to_owned()));
            }
        };
        if let Some(goldberg) = self.grid.goldberg().or(id_grid.filter(|_| level.is_none())) {
            let grid = Grid::goldberg(goldberg);
            let cell = grid.cell_at(opened.lat_lon(&place)?).expect("the grid covers the planet");
            return Ok((grid, cell));
        }
        let default_level = match place {
            PlaceText::Cell(cell) => cell.level(),
            PlaceText::Name(_) => opened.usual_level().unwrap_or(Level::MAX),
            PlaceText::At(_) => opened.usual_level().unwrap_or(Level::DEFAULT),
        };
        let grid = Grid::of_cells(CellSet::rings(
            opened.cell(&place, level.unwrap_or(default_level))?,
            0,
        )?)?;
        let cell = grid.cell_by_index(0);
        Ok((grid, cell))
    }
}

/// The places in a cell, the greatest first, as a table of that cell alone or of its Goldberg grid lists them. A table
/// of a wide area of a level leaves out the lesser ranks.
fn listed_places(people: &Gazetteer, board: &GameBoard, cell: CellIndex) -> Vec<Feature> {
    let grid = board.grid();
    let mut places: Vec<Feature> = match grid.cell_id(cell) {
        Some(id) => {
            // A cap that holds this cell's centre and no other, and so finds the places in this cell alone.
            let centre = Cap { middle: id.point(), radius: 0.01 * id.level().spacing_rad() };
            people
                .places_in(centre, Rank::of_level(id.level()), id.level())
                .into_iter()
                .map(|(feature, _)| feature)
                .collect()
        }
        None => {
            let is_near = |place: &Feature| {
                place.site.first_cell().point().distance(grid.point(cell))
                    < grid.spacing_rad() + 2.0 * Level::BASE.spacing_rad()
            };
            let is_inside = |place: &Feature| {
                grid.holding(people.cell_of(place, board.sample_level()).point()) == Some(cell)
            };
            people.stored_places().into_iter().filter(is_near).filter(is_inside).collect()
        }
    };
    places.sort_by_key(|feature| (feature.kind, feature.id));
    places
}

impl<'a> CellReport<'a> {
    fn new(
        world: &World,
        board: &'a GameBoard,
        people: Option<&Gazetteer>,
        cell: CellIndex,
    ) -> Self {
        let (grid, summary) = (board.grid(), board.summary(cell));
        let (id, ground, centre) = (grid.cell_id(cell), summary.ground, grid.lat_lon(cell));
        let places = people.map_or(Vec::new(), |people| listed_places(people, board, cell));
        let corners = grid.cell_corners(cell).into_iter().map(LatLon::of);
        Self {
            id: grid.name(cell),
            level: id.map(|id| id.level().get()),
            goldberg: grid.as_goldberg().map(Goldberg::pair),
            index: id.is_none().then_some(cell.index()),
            lat: centre.lat_deg(),
            lon: centre.lon_deg(),
            area_km2: grid.area_km2(cell, board.radius_km()),
            neighbours: match id {
                Some(id) => id.neighbours().iter().map(CellId::to_string).collect(),
                None => grid.neighbours(cell).map(|other| grid.name(other)).collect(),
            },
            corners: corners.map(|corner| [corner.lat_deg(), corner.lon_deg()]).collect(),
            terrain: ground.terrain.name(),
            water: ground.terrain.is_water(),
            elevation_m: ground.elevation_m,
            temperature_c: ground.temperature_c,
            rain_mm: ground.rain_mm,
            koppen: ground.koppen.code(),
            realm: summary.realm,
            places: places.into_iter().map(|feature| feature.name).collect(),
            summary: summary.into(),
            rivers: match id {
                Some(id) => {
                    let drawn = DrawnRivers::new(
                        people,
                        Cap { middle: id.point(), radius: 0.0 },
                        id.level(),
                    );
                    level_river_sides(&mut world.reader(), &drawn, id)
                }
                None => summary.river_sides().collect(),
            },
        }
    }

    fn text(&self, centre: LatLon) -> String {
        let corners: Vec<String> =
            self.corners.iter().map(|[lat, lon]| format!("{lat:.5},{lon:.5}")).collect();
        let shape = if corners.len() == 5 { "pentagon" } else { "hexagon" };
        let Self { id, koppen, temperature_c, rain_mm, summary, .. } = self;
        let grid = self.goldberg.map(|[m, n]| format!("GP({m},{n})"));
        let grid = grid.or(self.level.map(|level| format!("level {level}"))).unwrap_or_default();
        let across = |sides: &[usize]| {
            Vec::from_iter(sides.iter().map(|&side| self.neighbours[side].as_str())).join(" ")
        };
        let lines = [
            ("cell", format!("{id}, a {shape} of {grid}")),
            ("centre", format!("{centre:.5}")),
            ("area", format!("{} km²", amount(self.area_km2))),
            ("terrain", self.terrain.to_owned()),
            ("elevation", format!("{:.0} m", self.elevation_m)),
            ("climate", format!("{koppen}: {temperature_c:.1} °C, {rain_mm:.0} mm of rain a year")),
            ("neighbours", self.neighbours.join(" ")),
            ("corners", corners.join(" ")),
            ("realm", self.realm.unwrap_or_default().to_owned()),
            ("places", self.places.join(", ")),
            ("relief", summary.relief.to_owned()),
            ("cover", summary.cover.to_owned()),
            (
                "place",
                summary
                    .place
                    .as_ref()
                    .map_or(String::new(), |place| format!("{} ({})", place.name, place.kind)),
            ),
            ("river with", across(&self.rivers)),
            ("road to", across(&summary.roads)),
        ];
        let lines = lines.into_iter().filter(|(_, value)| !value.is_empty());
        lines
            .map(|(name, value)| format!("{name:<12}{}\n", value.replace(char::is_control, " ")))
            .collect()
    }
}
