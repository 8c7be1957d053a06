//! A grid with the summary of each of its cells.

use std::sync::Arc;

use super::frame::MeshFrame;
use super::survey::{self, BoardSource, Survey};
use super::{CellPlace, CellSummary, Cover, Relief};
use crate::ValueError;
use crate::grid::{CellId, CellIndex, Grid, Level, Tiling};
use crate::people::{FeatureNumber, People};
use crate::world::{Ground, World};

/// The cells of [`GameBoard::stand_in`] are at most this many times as wide as a Goldberg grid's.
const MAX_STAND_IN_WIDTH: f64 = 0.6;

/// A world as a game plays on it: a [`Grid`], and a [`CellSummary`] for each cell. Clones share their data.
///
/// Every grid shows the same world. Up to 200 cells there is only land and water.
///
/// ```
/// use hexorb::board::{Cover, GameBoard};
/// use hexorb::grid::{CellSet, Goldberg, Grid, Level};
/// use hexorb::people::People;
/// use hexorb::world::{Settings, World};
///
/// let world = World::new(&Settings::default());
/// let people = People::new(&world, 1.0)?;
/// for grid in [Grid::goldberg(Goldberg::nearest(1500)?), Grid::of_cells(CellSet::planet(Level::new(4)?))?] {
///     let board = GameBoard::new(&world, Some(&people), grid)?;
///     let summaries = || board.grid().cells().map(|cell| board.summary(cell));
///     assert!(summaries().any(|cell| cell.cover == Cover::Forest));
///     assert!(summaries().any(|cell| cell.river_sides().count() > 0));
///     let town = summaries().find(|cell| cell.place.is_some() && cell.road_sides().count() > 0);
///     assert!(town.is_some_and(|town| !town.is_water()));
/// }
/// # Ok::<(), hexorb::ValueError>(())
/// ```
#[derive(Clone)]
pub struct GameBoard {
    survey: Arc<Survey>,
    radius_km: f64,
}

impl GameBoard {
    /// Summarises a world on a grid, on all cores. Without `people` there are no places, roads or realms.
    ///
    /// # Errors
    /// If there are people, and the grid is a region with too many hexes for its level. The limit is 201 each way on
    /// levels 9 to 11, and doubles on each finer level.
    pub fn new(world: &World, people: Option<&People>, grid: Grid) -> Result<Self, ValueError> {
        Self::of(&BoardSource::new(world, people.map(|people| &people.0), &[]), grid)
    }

    /// Like [`new`](Self::new), with markers too.
    pub(crate) fn of(source: &BoardSource<'_>, grid: Grid) -> Result<Self, ValueError> {
        if let Some(region) = grid.region().filter(|_| source.people.is_some()) {
            crate::people::Gazetteer::check_region(region)?;
        }
        Ok(Self::of_any_size(source, grid))
    }

    /// Summarises a grid whose size the caller has limited.
    pub(crate) fn of_any_size(source: &BoardSource<'_>, grid: Grid) -> Self {
        Self::unless_cancelled(source, grid, || false).expect("nothing cancels it")
    }

    /// Summarises a grid of any size. Returns `None` soon after `is_cancelled` returns true.
    pub(crate) fn unless_cancelled(
        source: &BoardSource<'_>,
        grid: Grid,
        is_cancelled: impl Fn() -> bool + Sync,
    ) -> Option<Self> {
        let survey = Arc::new(survey::survey(source, grid, &is_cancelled)?);
        Some(Self { survey, radius_km: source.world.settings().radius_km() })
    }

    /// The board's cells.
    pub fn grid(&self) -> &Grid {
        &self.survey.grid
    }

    /// What a cell holds.
    pub fn summary(&self, cell: CellIndex) -> CellSummary<'_> {
        let Survey { cells, places, realm_names, .. } = &*self.survey;
        CellSummary {
            ground: cells[cell].ground,
            relief: cells[cell].relief,
            cover: cells[cell].cover,
            place: places.get(&cell),
            realm: realm_names.get(&cells[cell].realm).map(String::as_str),
            sides: self.survey.sides(cell),
            has_tracks: cells[cell].has_tracks,
            is_built_up: cells[cell].is_built_up,
        }
    }

    /// Each cell that shows a place, with that place, in the order of the cells.
    pub fn places(&self) -> impl Iterator<Item = (CellIndex, &CellPlace)> {
        self.survey.places.iter().map(|(&cell, place)| (cell, place))
    }

    pub(crate) fn ground(&self, cell: CellIndex) -> &Ground {
        &self.survey.cells[cell].ground
    }

    pub(crate) fn relief(&self, cell: CellIndex) -> Relief {
        self.survey.cells[cell].relief
    }

    pub(crate) fn cover(&self, cell: CellIndex) -> Cover {
        self.survey.cells[cell].cover
    }

    /// Whether the board has so few cells that it shows only land and water.
    pub(crate) fn is_land_and_water(&self) -> bool {
        survey::is_land_and_water(self.grid())
    }

    pub(crate) fn realm_number(&self, cell: CellIndex) -> FeatureNumber {
        self.survey.cells[cell].realm
    }

    pub(crate) fn radius_km(&self) -> f64 {
        self.radius_km
    }

    /// The frame of the board's meshes.
    pub(crate) fn frame(&self) -> MeshFrame {
        MeshFrame::new(self.grid().region(), self.radius_km)
    }

    /// The level whose cells were summarised for a Goldberg grid. A place is where its cell on that level is.
    pub(crate) fn sample_level(&self) -> Level {
        survey::sample_level(self.grid())
    }

    /// The level of the cells that [stand in](Self::stand_in) for those of a grid.
    pub(crate) fn stand_in_level(spacing_rad: f64) -> Level {
        let mut levels = (0..=Level::MAX.get()).map(Level::clamped);
        levels
            .find(|level| level.spacing_rad() <= MAX_STAND_IN_WIDTH * spacing_rad)
            .unwrap_or(Level::MAX)
    }

    /// A cell's id on its level. For a Goldberg cell it is a smaller cell whose centre is inside it, for code that
    /// knows only levels.
    pub(crate) fn stand_in(&self, cell: CellIndex) -> CellId {
        let grid = self.grid();
        let holding =
            || CellId::holding(grid.point(cell), Self::stand_in_level(grid.spacing_rad()));
        grid.cell_id(cell).unwrap_or_else(holding)
    }
}

impl std::fmt::Debug for GameBoard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("GameBoard").field("grid", self.grid()).finish_non_exhaustive()
    }
}
