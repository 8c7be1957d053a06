//! What the status line and the card say of a cell.

use super::state::PlanetState;
use crate::board::GameBoard;
use crate::grid::{CellId, CellIndex, LatLon, Tiling};
use crate::map::theme::koppen::koppen_name;
use crate::people::Familiarity;
use crate::value::excerpt;
use crate::value::unit::Unit;
use crate::value::words::{self, capitalised, grouped};
use crate::world::{Ground, World};

pub(super) struct CellFacts {
    /// The country of the cell's summary, or its terrain until that is ready.
    pub terrain: String,
    /// The name and the kind of the place in the cell.
    place: Option<String>,
    /// The kind of the largest road through the cell.
    road: Option<&'static str>,
    /// The flow of the largest river along the cell.
    flow_m3s: Option<f64>,
    ground: Ground,
    centre: LatLon,
    area_km2: f64,
    is_pentagon: bool,
    name: String,
    /// The level of the cell, or of its stand-in.
    level: u8,
}

impl CellFacts {
    /// Returns `None` before the planet is drawn, and for a cell that is hidden from the audience.
    pub fn of(state: &PlanetState, cell: CellId) -> Option<Self> {
        let is_unknown = state
            .shown()
            .party
            .as_ref()
            .is_some_and(|party| party.known.of(cell) == Familiarity::Unknown);
        let scene = state.drawn.as_ref().filter(|_| !(is_unknown && state.hides_the_unknown()))?;
        let solid = scene
            .solid
            .as_ref()
            .filter(|solid| solid.is_board_game() || solid.grid().as_goldberg().is_some());
        let on_solid = solid.and_then(|solid| Some((solid.board(), solid.cell_of(cell)?)));
        Some(match on_solid.or(state.carded.of(cell)).or(state.pointed.of(cell)) {
            Some((board, cell)) => Self::on_board(board, cell),
            None => Self::on_level(&scene.source.world, cell),
        })
    }

    fn on_level(world: &World, cell: CellId) -> Self {
        let mut reader = world.reader();
        let ground = reader.sample(cell).ground;
        let rivers = (0..cell.neighbours().len()).filter_map(|side| reader.river(cell, side));
        Self {
            terrain: ground.terrain.title(),
            place: None,
            road: None,
            flow_m3s: rivers.map(|river| world.flow_m3s(&river)).reduce(f64::max),
            ground,
            centre: cell.lat_lon(),
            area_km2: cell.area_km2(world.settings().radius_km()),
            is_pentagon: cell.is_pentagon(),
            name: cell.to_string(),
            level: cell.level().get(),
        }
    }

    fn on_board(board: &GameBoard, cell: CellIndex) -> Self {
        let (grid, summary) = (board.grid(), board.summary(cell));
        let country = if board.is_land_and_water() {
            summary.ground.terrain.title()
        } else {
            capitalised(summary.country_in_words())
        };
        let place =
            summary.place.map(|place| format!("{} ({})", excerpt(place.name()), place.kind()));
        let road = summary.sides.iter().filter_map(|side| side.road).max().map(|kind| kind.name());
        let rivers = summary.sides.iter().filter_map(|side| side.river);
        Self {
            terrain: country,
            place,
            road,
            flow_m3s: rivers.map(|river| river.flow_m3s.into()).reduce(f64::max),
            ground: summary.ground,
            centre: grid.lat_lon(cell),
            area_km2: grid.area_km2(cell, board.radius_km()),
            is_pentagon: summary.sides.len() == 5,
            name: grid.name(cell),
            level: board.stand_in(cell).level().get(),
        }
    }

    /// The terrain, the place, the position and the height, for the status line.
    pub fn brief(&self, unit: Unit) -> Vec<String> {
        let ways = self.road.into_iter().chain(self.flow_m3s.map(|_| "river"));
        let terrain = ways.fold(self.terrain.clone(), |text, way| text + ", " + way);
        let parts =
            [Some(terrain), self.place.clone(), Some(self.position()), Some(self.height(unit))];
        parts.into_iter().flatten().collect()
    }

    /// The rows of the card's table, each with its heading.
    pub fn in_full(&self, unit: Unit) -> Vec<(&'static str, String)> {
        let Ground { temperature_c, rain_mm, koppen, .. } = self.ground;
        let (celsius, rain) = (temperature_c.round() as i64, grouped(rain_mm.round() as i64));
        // A river that the owner drew has no flow.
        let flow = self.flow_m3s.filter(|&flow| flow > 0.0);
        let rows = [
            Some(("Height", self.height(unit))),
            Some(("Climate", format!("{} ({koppen})", capitalised(koppen_name(koppen))))),
            Some(("Yearly", format!("{celsius} °C, {rain} mm of rain"))),
            flow.map(|flow| ("River", format!("{} m³/s", words::amount(flow)))),
            Some(("Area", unit.area(self.area_km2))),
            Some((if self.is_pentagon { "Pentagon" } else { "Hex" }, self.name.clone())),
        ];
        rows.into_iter().flatten().collect()
    }

    pub fn position(&self) -> String {
        // Degrees get two decimals, and one more for every three levels past 9.
        let decimals = 2 + usize::from(self.level.saturating_sub(9) / 3);
        format!("{:.decimals$}", self.centre)
    }

    fn height(&self, unit: Unit) -> String {
        let Ground { terrain, surface_m, elevation_m, .. } = self.ground;
        let (metres, direction) = if terrain.is_water() {
            (surface_m - elevation_m, "deep")
        } else {
            (elevation_m, "high")
        };
        format!("{} {direction}", unit.height(metres.abs()))
    }
}
