//! The solid, ready to draw: a board as a board game or as plain prisms, in blocks of nearby cells.

mod block;
mod board_mesh;
mod labels;
mod prism_mesh;

use std::sync::Arc;

use glam::{DVec2, DVec3};
use rayon::prelude::*;

pub(super) use block::{BlockDetail, BlockMesh, CellBlock, PieceInstance};
pub(super) use board_mesh::BoardVertex;
pub(super) use prism_mesh::PrismVertex;

use super::{Camera, CameraView};
use crate::ValueError;
use crate::board::prisms::Prisms;
use crate::board::{BoardModel, BoardSource, Cover, GameBoard, Relief, ReliefScale, SurveyScope};
use crate::grid::{CellId, CellIndex, Grid, GridSpec, Level, Region, Tiling};
use crate::map::features::MapFeatures;
use crate::map::theme::colouring::Colouring;
use crate::map::theme::legend::LegendEntry;
use crate::map::theme::look::Look;
use crate::people::Audience;
use crate::value::curves::smoothstep;
use crate::value::unit::Unit;
use crate::value::words::capitalised;
use crate::world::FINEST_SIMPLE_LEVEL;
use board_mesh::BoardLook;
use prism_mesh::PrismLook;

/// A solid of up to this many cells keeps all its blocks in full detail. A larger one keeps a sparse mesh, and builds
/// more detail for the blocks in view.
const MAX_DETAILED_CELLS: usize = 170_000;
/// The sparse mesh has a vertex for each cell of this level.
const SPARSE_LEVEL: Level = Level::clamped(7);
/// A solid tilts no farther than this from straight down.
const MAX_TILT_RAD: f64 = 68.0_f64.to_radians();
/// The camera's tilt begins to take effect at the first of these altitudes, and has all its effect at the second.
const TILT_ALTITUDES: [f64; 2] = [2.4, 1.2];
/// No piece is taller than this many cell spacings.
const MAX_PIECE_HEIGHT_SPACINGS: f64 = 0.8;

/// How the solid's cells are shaped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SolidForm {
    BoardGame,
    /// One flat face for each cell, raised to a multiple of its true height.
    Prisms(ReliefScale),
}

/// Whether a grid is a whole planet with so few cells that its pentagons are always marked.
pub(crate) fn marks_pentagons(grid: &Grid) -> bool {
    grid.is_whole_planet() && grid.cell_count() as u64 <= FINEST_SIMPLE_LEVEL.cell_count()
}

enum SolidLook {
    BoardGame(BoardLook),
    Prisms(PrismLook),
}

pub(crate) struct SolidModel {
    pub spec: GridSpec,
    /// Who may see the solid's places and roads.
    pub audience: Audience,
    /// The names of the places and the seas.
    pub labels: Option<Arc<MapFeatures>>,
    look: SolidLook,
    /// The point from which the vertices' positions are measured, so that `f32` is precise enough for a small region.
    pub(super) origin: DVec3,
    pub(super) blocks: Vec<CellBlock>,
}

impl SolidModel {
    /// The finest level that is drawn whole.
    pub const FINEST_LEVEL: Level = Level::clamped(7);
    /// The most hexes along a side of a region that is drawn.
    pub const MAX_SLAB_HEXES: u32 = 201;

    /// Refuses a region that is too large to draw as a slab.
    pub fn check_slab(region: Region) -> Result<(), ValueError> {
        let ([columns, rows], max) = (region.size(), Self::MAX_SLAB_HEXES);
        let remedy = || format!("a slab on screen holds up to {max} hexes each way");
        (columns.max(rows) as u32 <= max)
            .then_some(())
            .ok_or_else(|| ValueError::new("region", format!("{columns}x{rows}"), remedy()))
    }

    /// Builds the model, or returns `None` soon after `is_cancelled` returns true.
    pub fn new(
        source: &BoardSource<'_>,
        audience: Audience,
        spec: GridSpec,
        form: SolidForm,
        look: Look,
        is_cancelled: impl Fn() -> bool + Sync,
    ) -> Option<Self> {
        let board = GameBoard::unless_cancelled(source, spec.build(), &is_cancelled)?;
        let colouring = Colouring::new(look, source.people);
        let origin =
            if let GridSpec::Region(region) = spec { region.middle().point() } else { DVec3::ZERO };
        let people = source
            .people
            .filter(|_| form == SolidForm::BoardGame && source.scope == SurveyScope::Everything);
        let labels = people.map(|people| Arc::new(labels::of_board(&board, people, look.layer)));
        let look = match form {
            SolidForm::BoardGame => {
                SolidLook::BoardGame(BoardLook::new(BoardModel::new(&board), colouring))
            }
            SolidForm::Prisms(relief) => SolidLook::Prisms(PrismLook::new(
                Prisms::new(&board, Prisms::true_heights(&board, relief)),
                source.world,
                colouring,
            )),
        };
        let mut model = Self { spec, audience, labels, look, origin, blocks: Vec::new() };
        let grid = board.grid();
        let sparse = (model.kept_detail() == BlockDetail::Sparse).then(|| {
            let sparse_grid = GridSpec::Level(SPARSE_LEVEL).build();
            (block::groups(&sparse_grid, grid.spacing_rad()), sparse_grid)
        });
        let block = |(key, cells): (CellId, Vec<CellIndex>)| {
            (!is_cancelled()).then_some(())?;
            let mesh = match &sparse {
                Some((groups, sparse_grid)) => {
                    let nearest = |cell| grid.holding(sparse_grid.point(cell)).unwrap_or(cells[0]);
                    model.coarse_mesh(
                        sparse_grid,
                        groups.get(&key).map_or(&[], Vec::as_slice),
                        nearest,
                    )
                }
                None => model.mesh(&cells, BlockDetail::Full),
            };
            Some(CellBlock::new(grid, cells, mesh))
        };
        model.blocks = block::groups(grid, grid.spacing_rad())
            .into_par_iter()
            .map(block)
            .collect::<Option<_>>()?;
        Some(model)
    }

    /// The detail of the meshes that the blocks keep.
    pub(super) fn kept_detail(&self) -> BlockDetail {
        if self.grid().cell_count() <= MAX_DETAILED_CELLS {
            BlockDetail::Full
        } else {
            BlockDetail::Sparse
        }
    }

    /// Builds the mesh of some cells, in full detail or else with a vertex for each.
    pub(super) fn mesh(&self, cells: &[CellIndex], detail: BlockDetail) -> BlockMesh {
        match (&self.look, detail) {
            (SolidLook::BoardGame(look), BlockDetail::Full) => {
                look.detailed_mesh(cells, self.origin)
            }
            (SolidLook::Prisms(look), BlockDetail::Full) => look.detailed_mesh(cells, self.origin),
            _ => self.coarse_mesh(self.grid(), cells, |cell| cell),
        }
    }

    /// A mesh with a vertex for each of some cells of `grid`. `shown` gives the solid's own cell for each.
    fn coarse_mesh(
        &self,
        grid: &Grid,
        cells: &[CellIndex],
        shown: impl Fn(CellIndex) -> CellIndex,
    ) -> BlockMesh {
        match &self.look {
            SolidLook::BoardGame(look) => {
                block::coarse_mesh(grid, cells, |cell| look.coarse_vertex(shown(cell), self.origin))
            }
            SolidLook::Prisms(look) => {
                block::coarse_mesh(grid, cells, |cell| look.coarse_vertex(shown(cell), self.origin))
            }
        }
    }

    fn prisms(&self) -> &Prisms {
        match &self.look {
            SolidLook::BoardGame(look) => look.model.prisms(),
            SolidLook::Prisms(look) => &look.prisms,
        }
    }

    pub fn board(&self) -> &GameBoard {
        &self.prisms().board
    }

    pub fn grid(&self) -> &Grid {
        self.prisms().grid()
    }

    pub fn is_board_game(&self) -> bool {
        matches!(self.look, SolidLook::BoardGame(_))
    }

    /// The region that the solid is a slab of, if it is one.
    pub fn slab(&self) -> Option<Region> {
        if let GridSpec::Region(region) = self.spec { Some(region) } else { None }
    }

    /// The distance from the planet's centre to the highest top.
    pub fn highest_radius(&self) -> f64 {
        self.prisms().highest_radius()
    }

    /// The radii of two spheres, between which lies everything that is drawn.
    pub(super) fn shell_radii(&self) -> [f64; 2] {
        let spacing = self.grid().spacing_rad();
        let pieces =
            if self.is_board_game() { MAX_PIECE_HEIGHT_SPACINGS * spacing.min(0.28) } else { 0.0 };
        let lowest = if self.slab().is_some() { self.prisms().floor_radius() } else { 1.0 };
        [lowest * spacing.cos().max(0.7), self.highest_radius() + pieces]
    }

    /// The lowest altitude from which the camera is clear of the tops and the pieces.
    pub fn min_altitude(&self) -> f64 {
        self.shell_radii()[1] - 1.0 + self.grid().spacing_rad().min(0.01)
    }

    /// Whether the camera's tilt has any effect on a solid from an altitude.
    pub fn tilts_at(altitude: f64) -> bool {
        altitude < TILT_ALTITUDES[0]
    }

    /// The camera's view. A solid tilts from farther away than the globe does, since its pieces are large.
    pub fn camera_view(&self, camera: Camera, size: DVec2) -> CameraView {
        let [from, to] = TILT_ALTITUDES;
        let tilt_rad = camera.tilt.min(MAX_TILT_RAD) * smoothstep(from, to, camera.altitude);
        let mut view = CameraView::tilted(camera, size, tilt_rad);
        if view.tilted {
            view.eye = view.eye.clamp_length_min(self.shell_radii()[1]);
        }
        view
    }

    /// The distance between cells in the middle of a view, in the unit of the view's size.
    pub fn spacing_in(&self, view: &CameraView) -> f64 {
        self.grid().spacing_rad() * view.focal_length() / view.range
    }

    /// The cell at a position in the picture, and the point of it that is drawn there.
    pub fn hit(&self, view: &CameraView, position: DVec2) -> Option<(CellIndex, DVec3)> {
        let ray = view.ray(position);
        self.prisms().hit(view.eye, ray).map(|hit| (hit.cell, view.eye + ray * hit.distance))
    }

    /// The solid's cell that holds the centre of a cell of any level.
    pub fn cell_of(&self, cell: CellId) -> Option<CellIndex> {
        self.grid().holding(cell.point())
    }

    /// A point of the unit sphere, raised to the top of its cell. `None` if it is outside a slab.
    pub fn raised(&self, point: DVec3) -> Option<DVec3> {
        let top = self.prisms().top_centre(self.grid().holding(point)?);
        Some(point * (top.length_squared() / point.dot(top)))
    }

    pub(super) fn top_centre(&self, cell: CellIndex) -> DVec3 {
        self.prisms().top_centre(cell)
    }

    /// The edge of a cell's top, as a closed line.
    pub fn outline(&self, cell: CellIndex) -> Vec<DVec3> {
        let corners = self.grid().cell_corners(cell);
        corners
            .iter()
            .chain(corners.first())
            .map(|&corner| corner * self.prisms().radius(cell))
            .collect()
    }

    /// The legend for a view that shows these cells.
    pub fn legend(
        &self,
        cells: &[CellIndex],
        colouring: Colouring<'_>,
        unit: Unit,
    ) -> Vec<LegendEntry> {
        let board = self.board();
        let SolidLook::BoardGame(BoardLook { model, top_colours: None, .. }) = &self.look else {
            let grounds = cells.iter().map(|&cell| (board.stand_in(cell), *board.ground(cell)));
            return colouring.legend(&Vec::from_iter(grounds), unit);
        };
        let kind_of = |cell: CellIndex| match board.summary(cell) {
            summary if summary.relief == Relief::Mountains => (true, Cover::Open, false),
            summary => (false, summary.cover, summary.is_water()),
        };
        let kinds =
            std::collections::BTreeMap::from_iter(cells.iter().map(|&cell| (kind_of(cell), cell)));
        let entry = |((is_mountains, cover, is_water), cell)| {
            let name = match (is_mountains, cover) {
                (true, _) => "mountains",
                _ if board.is_land_and_water() => {
                    if is_water {
                        "water"
                    } else {
                        "land"
                    }
                }
                (_, Cover::Ice) if is_water => "sea ice",
                _ => cover.name(),
            };
            LegendEntry::plain(model.legend_colour(cell), capitalised(name))
        };
        kinds.into_iter().map(entry).collect()
    }

    /// The centre of the solid's cell that holds a cell of any level, or that cell's own centre outside a slab.
    pub fn centre_of(&self, cell: CellId) -> DVec3 {
        self.cell_of(cell).map_or(cell.point(), |cell| self.grid().point(cell))
    }
}
