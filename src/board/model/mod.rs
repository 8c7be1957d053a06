//! The board game: bevelled tiles on stepped land, with rivers, roads and low-poly pieces.

mod faces;
mod layout;
mod outline;
mod palette;
mod roads;
mod sculpt;
mod shapes;
mod steps;
mod tiles;

use glam::DVec3;
use rayon::prelude::*;

pub use faces::MeshBuffers;
pub(crate) use faces::{ModelFaces, ModelVertex};
pub(crate) use layout::PlacedPiece;
pub(crate) use palette::Paint;
pub use shapes::{PieceKind, PieceShape};
pub(crate) use steps::heights_in_steps;
use tiles::{MAX_HEIGHT_UNIT_RAD, Tiles};

use super::GameBoard;
use super::prisms::{Prisms, RayHit};
use crate::grid::{CellIndex, Tiling};
use crate::value::colour::Rgb;

/// The height of one step of land, in cell spacings, on a board of up to [`USUAL_CELLS`].
const STEP_SPACINGS: f64 = 0.085;
/// On a board with more cells than this, the steps grow against the cells, so that they still show from afar.
const USUAL_CELLS: f64 = 1500.0;
/// The steps grow with this power of the number of cells.
const STEP_GROWTH: f64 = 0.2;

/// A [`GameBoard`] as a board game to draw: what the window's solid shows, and `hexorb export --pieces` writes.
///
/// A planet has a radius of 1 at sea level, and +Y is north. A region is a slab in metres from sea level under its
/// middle, with +X east, +Y up and +Z south. Meshes are built when asked for, on all cores.
///
/// ```
/// use hexorb::board::{BoardModel, GameBoard};
/// use hexorb::grid::{CellSet, Goldberg, Grid, Level};
/// use hexorb::world::{Settings, World};
///
/// let world = World::new(&Settings::default());
/// for grid in [Grid::goldberg(Goldberg::nearest(500)?), Grid::of_cells(CellSet::planet(Level::new(3)?))?] {
///     let model = BoardModel::new(&GameBoard::new(&world, None, grid)?);
///     let mesh = model.mesh();
///     assert!(mesh.indices.iter().all(|&index| (index as usize) < mesh.positions.len()));
///     assert_eq!([mesh.normals.len(), mesh.colours.len(), mesh.cells.len()], [mesh.positions.len(); 3]);
///     assert!(mesh.indices.len() / 3 < 400 * model.board().grid().cell_count());
/// }
/// # Ok::<(), hexorb::ValueError>(())
/// ```
#[derive(Clone)]
pub struct BoardModel {
    tiles: Tiles,
}

/// One piece on a board: an instance of a shape, in the frame of the [`BoardModel`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// The mesh to draw.
    pub shape: PieceShape,
    /// The cell that the piece belongs to.
    pub cell: CellIndex,
    /// Where the shape's origin goes, after the scale and the rotation.
    pub translation: [f32; 3],
    /// A unit quaternion: x, y, z and w.
    pub rotation: [f32; 4],
    /// The factors on the shape's axes.
    pub scale: [f32; 3],
}

impl BoardModel {
    /// Raises a board's land in steps.
    pub fn new(board: &GameBoard) -> Self {
        let grid = board.grid();
        let growth = libm::pow((grid.cell_count() as f64 / USUAL_CELLS).max(1.0), STEP_GROWTH);
        let step = STEP_SPACINGS * growth * grid.spacing_rad().min(MAX_HEIGHT_UNIT_RAD);
        let mut heights = heights_in_steps(board);
        heights.as_mut_slice().iter_mut().for_each(|height| *height *= step as f32);
        Self { tiles: Tiles::new(Prisms::new(board, heights)) }
    }

    /// The board that the model shows.
    pub fn board(&self) -> &GameBoard {
        &self.prisms().board
    }

    /// The whole board game as one mesh, with the pieces built in. It takes about 6 kB a cell.
    pub fn mesh(&self) -> MeshBuffers {
        self.buffers(|cell, faces| {
            self.add_tile(cell, None, faces);
            self.add_baked_pieces(cell, faces);
        })
    }

    /// The cells with their rivers and roads, but no pieces. It takes about 1 kB a cell.
    pub fn tiles(&self) -> MeshBuffers {
        self.buffers(|cell, faces| self.add_tile(cell, None, faces))
    }

    /// The pieces, in the order of their cells, to draw as instances over the [`tiles`](Self::tiles).
    ///
    /// ```
    /// use hexorb::board::{BoardModel, GameBoard, PieceKind, PieceShape};
    /// use hexorb::grid::{Goldberg, Grid};
    /// use hexorb::world::{Settings, World};
    ///
    /// let grid = Grid::goldberg(Goldberg::nearest(1000)?);
    /// let model = BoardModel::new(&GameBoard::new(&World::new(&Settings::default()), None, grid)?);
    /// let meshes: Vec<_> = PieceShape::all().map(PieceShape::mesh).collect();
    /// let tree = model.pieces().into_iter().find(|piece| piece.shape.kind() == PieceKind::Conifer);
    /// assert!(tree.is_some_and(|tree| meshes[tree.shape.index()].indices.len() < 100));
    /// # Ok::<(), hexorb::ValueError>(())
    /// ```
    pub fn pieces(&self) -> Vec<Piece> {
        let (grid, frame) = (self.board().grid(), self.board().frame());
        let placed = grid.chunks().into_par_iter().flat_map_iter(|chunk| {
            let mut pieces = Vec::new();
            grid.cells_in(chunk).for_each(|cell| self.add_pieces(cell, &mut pieces));
            pieces
        });
        let in_frame = |PlacedPiece { shape, cell, point, rotation, width, height }| Piece {
            shape,
            cell,
            translation: frame.point(point).as_vec3().into(),
            rotation: (frame.rotation() * rotation.as_dquat()).normalize().as_quat().into(),
            scale: [width, height, width].map(|factor| factor * frame.scale() as f32),
        };
        placed.map(in_frame).collect()
    }

    /// The middle of a cell's top, where a game's unit would stand.
    pub fn top(&self, cell: CellIndex) -> [f32; 3] {
        self.board().frame().point(self.prisms().top_centre(cell)).as_vec3().into()
    }

    /// The raised cell that a ray meets first, by its top or its side. Pieces are not in the way. `direction` may have
    /// any length. Returns `None` if the ray misses, or if either vector is not finite or the direction is zero.
    ///
    /// ```
    /// use hexorb::board::{BoardModel, GameBoard};
    /// use hexorb::grid::{CellSet, Goldberg, Grid};
    /// use hexorb::world::{Settings, World};
    ///
    /// let world = World::new(&Settings::default());
    /// let planet = BoardModel::new(&GameBoard::new(&world, None, Grid::goldberg(Goldberg::nearest(500)?))?);
    /// let hit = planet.hit([0.0, 3.0, 0.0], [0.0, -1.0, 0.0]).expect("it points at the north pole");
    /// assert_eq!(hit.cell.index(), 0);
    /// assert!((3.0 - hit.distance - f64::from(planet.top(hit.cell)[1])).abs() < 1e-6);
    ///
    /// let middle = "L10-C-500-400".parse()?;
    /// let slab = BoardModel::new(&GameBoard::new(&world, None, Grid::of_cells(CellSet::rings(middle, 3)?)?)?);
    /// let hit = slab.hit([0.0, 50_000.0, 0.0], [0.0, -1.0, 0.0]).expect("it points at the middle");
    /// assert_eq!(slab.board().grid().cell_id(hit.cell), Some(middle));
    /// assert_eq!(slab.hit([90_000.0, 50_000.0, 0.0], [0.0, -1.0, 0.0]), None);
    /// # Ok::<(), hexorb::ValueError>(())
    /// ```
    pub fn hit(&self, origin: [f32; 3], direction: [f32; 3]) -> Option<RayHit> {
        let frame = self.board().frame();
        let [origin, direction] =
            [origin, direction].map(|vector| DVec3::from(vector.map(f64::from)));
        let direction = frame.rotation().inverse() * direction.try_normalize()?;
        let hit = self.prisms().hit(frame.planet_point(origin), direction)?;
        Some(RayHit { distance: hit.distance * frame.scale(), ..hit })
    }

    fn buffers(&self, add: impl Fn(CellIndex, &mut ModelFaces) + Sync) -> MeshBuffers {
        let mut mesh = MeshBuffers::default();
        self.each_batch(add, |faces| {
            mesh.add(faces, self.board().frame());
            Ok::<_, std::convert::Infallible>(())
        })
        .unwrap_or_else(|never| match never {});
        mesh
    }

    /// Builds the faces that `add` gives for every cell, on all cores, and hands them to `take` a chunk at a time, in
    /// the order of the cells.
    pub(crate) fn each_batch<E>(
        &self,
        add: impl Fn(CellIndex, &mut ModelFaces) + Sync,
        mut take: impl FnMut(&ModelFaces) -> Result<(), E>,
    ) -> Result<(), E> {
        let grid = self.board().grid();
        let faces_of = |&chunk: &_| {
            let mut faces = ModelFaces::default();
            grid.cells_in(chunk).for_each(|cell| add(cell, &mut faces));
            faces
        };
        let chunks = grid.chunks();
        chunks.chunks(4).try_for_each(|chunks| {
            chunks.par_iter().map(faces_of).collect::<Vec<_>>().iter().try_for_each(&mut take)
        })
    }

    pub(crate) fn prisms(&self) -> &Prisms {
        &self.tiles.prisms
    }

    /// The material and the colour of a cell's top.
    pub(crate) fn top_paint(&self, cell: CellIndex) -> (Paint, Rgb) {
        self.tiles.top_paint(cell, &self.board().summary(cell))
    }

    /// The usual colour of a cell's cover, for a legend.
    pub(crate) fn legend_colour(&self, cell: CellIndex) -> Rgb {
        Paint::of_top(&self.board().summary(cell), self.board().is_land_and_water()).0.colour()
    }

    /// Adds a cell's top, walls, rivers and roads. `top_colour` replaces the colour of its cover.
    pub(crate) fn add_tile(
        &self,
        cell: CellIndex,
        top_colour: Option<Rgb>,
        faces: &mut ModelFaces,
    ) {
        self.tiles.add(&self.tiles.outline(cell), top_colour, faces);
    }

    pub(crate) fn add_pieces(&self, cell: CellIndex, pieces: &mut Vec<PlacedPiece>) {
        if !self.board().cover(cell).is_open_water() && !self.board().is_land_and_water() {
            layout::add_pieces(&self.tiles.outline(cell), self.prisms(), pieces);
        }
    }

    /// Adds the triangles of a cell's pieces, where they stand.
    pub(crate) fn add_baked_pieces(&self, cell: CellIndex, faces: &mut ModelFaces) {
        let mut pieces = Vec::new();
        self.add_pieces(cell, &mut pieces);
        for piece in pieces {
            faces.append(piece.shape.faces(), |vertex| piece.placed(vertex));
        }
    }
}

impl std::fmt::Debug for BoardModel {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("BoardModel").field("board", self.board()).finish_non_exhaustive()
    }
}
