//! What hexorb takes from an export, in one form for all the generator's versions.

use glam::DVec2;

use crate::people::{PlaceKind, RoadKind};
use crate::world::Placement;

pub(crate) struct AzgaarMap {
    pub file_name: String,
    /// The map's width and height, in the pixels that all its positions are in.
    pub(super) size: DVec2,
    /// Where the map lies by its own coordinates.
    pub own_placement: Placement,
    pub(super) cells: Vec<MapCell>,
    pub(super) states: Vec<Named>,
    pub(super) towns: Vec<Town>,
    pub(super) routes: Vec<TownRoute>,
    /// The rivers, and then the lakes and islands that have names.
    pub(super) landmarks: Vec<Landmark>,
    pub(super) markers: Vec<MapMarker>,
    /// How many there are of each thing that is not imported, with its name in the singular.
    pub(super) unread: Vec<(usize, &'static str)>,
    /// The number of notes on things that are not imported.
    pub(super) unread_notes: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum CellSurface {
    Sea,
    Lake,
    Land { height_m: f64 },
}

pub(super) struct MapCell {
    pub position: DVec2,
    pub neighbours: Vec<u32>,
    pub surface: CellSurface,
    /// The rain in a year that the cell's biome needs, unless that is the sea or one of the user's own.
    pub rain_mm: Option<f64>,
    /// An index into the map's states.
    pub state: Option<usize>,
}

impl MapCell {
    /// The cell's height, if it is land.
    pub fn height_m(&self) -> Option<f64> {
        if let CellSurface::Land { height_m } = self.surface { Some(height_m) } else { None }
    }
}

pub(super) struct Named {
    pub name: String,
    /// The note in Markdown, which may be empty.
    pub note: String,
}

pub(super) struct Town {
    pub named: Named,
    pub cell: usize,
    pub position: DVec2,
    pub population: u32,
    pub state: Option<usize>,
    pub is_capital: bool,
    pub is_port: bool,
}

pub(super) struct Landmark {
    pub named: Named,
    pub kind: PlaceKind,
    /// For a river, its cells from the source down. For an area, all its cells.
    pub cells: Vec<usize>,
}

pub(super) struct MapMarker {
    pub named: Named,
    /// The generator's name for the marker's type, such as `volcanoes`.
    pub kind: String,
    pub position: DVec2,
    /// Whether the marker is hidden in the generator, or is of a creature or a danger that the players should meet unwarned.
    pub is_secret: bool,
}

/// A route from one town to the next, with no town between them.
pub(super) struct TownRoute {
    pub kind: RoadKind,
    /// Indices into the map's towns.
    pub ends: [usize; 2],
    /// The map's cells, from the first town to the second.
    pub cells: Vec<usize>,
}
