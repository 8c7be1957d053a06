//! The public interface to the mesh and table writers.

use std::io::Write;

use super::ExportError;
use crate::ValueError;
use crate::board::ReliefScale;
use crate::board::print::{PrintSize, PrintedSolid};
use crate::board::{BoardModel, GameBoard};
use crate::export::data::obj::{self, Obj};
use crate::export::data::{
    Annotations, CellOrigin, FINEST_GLB_LEVEL, FINEST_LEVEL, FINEST_LEVEL_WITH_PIECES,
    FINEST_STL_LEVEL, MeshOptions, cell_json, csv, geojson, glb, has_summaries, stl, with_cells,
};
use crate::grid::{CellSet, Grid, Level};
use crate::io::FileError;
use crate::io::progress::Progress;
use crate::value::words::grouped;
use crate::world::{World, natural_colour};

/// Writes a set of a world's cells in the formats of `hexorb export`. Markers are not written, and people only
/// as a [board](Self::of_board) shows them.
///
/// Each method streams in large pieces, so the writer needs no buffer. Each fails if the writer does, or
/// before writing anything if a whole level is finer than 10 (9 for glTF, 8 for STL, and 7 with pieces).
///
/// ```
/// use hexorb::files::Exporter;
/// use hexorb::grid::{CellSet, Level};
/// use hexorb::world::{Settings, World};
///
/// let (world, cells) = (World::new(&Settings::default()), CellSet::planet(Level::new(2)?));
/// let exporter = Exporter::new(&world, &cells).with_relief(30.0)?;
/// let (mut table, mut mesh) = (Vec::new(), Vec::new());
/// exporter.write_csv(&mut table)?;
/// exporter.write_glb(&mut mesh)?;
/// assert_eq!(String::from_utf8(table)?.lines().count(), 1 + 162);
/// assert!(mesh.starts_with(b"glTF"));
///
/// let (mut obj, mut mtl) = (Vec::new(), Vec::new());
/// exporter.write_obj(&mut obj, "planet.mtl")?;
/// exporter.write_mtl(&mut mtl)?;
/// assert!(String::from_utf8(obj)?.contains("mtllib planet.mtl"));
/// assert!(String::from_utf8(mtl)?.contains("newmtl"));
///
/// let (mut json, mut polygons, mut rivers) = (Vec::new(), Vec::new(), Vec::new());
/// exporter.write_json(&mut json)?;
/// exporter.write_geojson(&mut polygons)?;
/// let valley = CellSet::rings("L9-C-50-70".parse()?, 10)?;
/// Exporter::new(&world, &valley).write_rivers_geojson(&mut rivers)?;
/// assert!([json, polygons, rivers].iter().all(|text| text.starts_with(b"{")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Exporter<'a> {
    world: &'a World,
    origin: CellOrigin<'a>,
    board: Option<&'a GameBoard>,
    relief: Option<ReliefScale>,
    faces_by_cell: bool,
    has_pieces: bool,
}

impl<'a> Exporter<'a> {
    /// An exporter with no relief, so that the mesh of a whole level is the unit sphere.
    pub fn new(world: &'a World, cells: &'a CellSet) -> Self {
        Self::of(world, CellOrigin::Level(cells), None)
    }

    /// An exporter of a board, on a grid of any kind. Its tables have the cells' summaries. `world` must be the board's.
    ///
    /// ```
    /// use hexorb::board::GameBoard;
    /// use hexorb::files::Exporter;
    /// use hexorb::grid::{Goldberg, Grid};
    /// use hexorb::world::{Settings, World};
    ///
    /// let world = World::new(&Settings::default());
    /// let board = GameBoard::new(&world, None, Grid::goldberg(Goldberg::nearest(500)?))?;
    /// let (exporter, mut table, mut mesh, mut print) = (Exporter::of_board(&world, &board), Vec::new(), Vec::new(), Vec::new());
    /// exporter.write_csv(&mut table)?;
    /// exporter.with_pieces(true).write_glb(&mut mesh)?;
    /// exporter.write_stl(&mut print, 120.0)?;
    /// assert!(String::from_utf8(table)?.contains(",relief,cover,place\nG7-0-0,"));
    /// assert!(mesh.starts_with(b"glTF") && print.len() % 50 == 34);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn of_board(world: &'a World, board: &'a GameBoard) -> Self {
        Self::of(world, CellOrigin::of_board(board), Some(board))
    }

    fn of(world: &'a World, origin: CellOrigin<'a>, board: Option<&'a GameBoard>) -> Self {
        Self { world, origin, board, relief: None, faces_by_cell: false, has_pieces: false }
    }

    /// With `true`, an OBJ or a glTF is the [board game](BoardModel), whatever the relief and the order of faces.
    #[must_use]
    pub fn with_pieces(self, has_pieces: bool) -> Self {
        Self { has_pieces, ..self }
    }

    /// Raises a mesh's land to this many times its true height.
    ///
    /// # Errors
    /// If `times` is not from 0 to 200.
    pub fn with_relief(self, times: f64) -> Result<Self, ValueError> {
        Ok(Self { relief: Some(ReliefScale::new(times)?), ..self })
    }

    /// With `true`, an OBJ has the cells' tops in the order of [`CellSet::cells`], and then the walls as a group of
    /// their own. The material then changes thousands of times on a planet, which Godot cannot import whole.
    ///
    /// ```
    /// use hexorb::files::Exporter;
    /// use hexorb::grid::{CellSet, Level};
    /// use hexorb::world::{Settings, World};
    ///
    /// let (world, cells) = (World::new(&Settings::default()), CellSet::planet(Level::new(2)?));
    /// let mut obj = Vec::new();
    /// Exporter::new(&world, &cells).with_faces_by_cell(true).write_obj(&mut obj, "planet.mtl")?;
    ///
    /// let obj = String::from_utf8(obj)?;
    /// let faces = obj.lines().filter_map(|line| line.strip_prefix("f "));
    /// let corner_counts = faces.map(|face| face.split(' ').count());
    /// assert!(corner_counts.eq(cells.cells().map(|cell| cell.corners().len())));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_faces_by_cell(self, faces_by_cell: bool) -> Self {
        Self { faces_by_cell, ..self }
    }

    /// Writes a Wavefront OBJ, which refers to `mtl_name` as the file that [`write_mtl`](Self::write_mtl) fills.
    ///
    /// There is one run of faces for each material, unless [`with_faces_by_cell`](Self::with_faces_by_cell) is set.
    /// In either order, the top of the cell at [index](CellSet::index_of) `k` has the file's normal number `k + 1`.
    pub fn write_obj(&self, out: impl Write, mtl_name: &str) -> Result<(), FileError> {
        if mtl_name.is_empty() || mtl_name.contains(char::is_control) {
            return Err(ValueError::new("file name", mtl_name, "use printable characters").into());
        }
        self.write(out, self.finest_mesh(FINEST_LEVEL), |out, progress| {
            let (seed, options, by_material) =
                (Some(self.world.settings().seed()), self.mesh_options(), !self.faces_by_cell);
            if self.has_pieces {
                return obj::write_board(
                    out,
                    &BoardModel::new(&self.summarised()?),
                    seed,
                    mtl_name,
                    progress,
                );
            }
            with_cells!(self.world, self.origin, |cells| {
                Obj { seed, cells, options, by_material, mtl_name, textured_material: None }
                    .write(out, progress)
                    .map(drop)
            })
        })
    }

    /// Writes the MTL file for an OBJ, with a matte material for each terrain, or for each colour of the pieces.
    pub fn write_mtl(&self, out: impl Write) -> Result<(), FileError> {
        self.write(out, Level::MAX, |out, _| match self.has_pieces {
            true => Ok(obj::write_board_materials(out)?),
            false => Ok(obj::write_terrain_materials(out, self.origin.level())?),
        })
    }

    /// Writes a binary glTF, with the terrain as vertex colours.
    pub fn write_glb(&self, out: impl Write) -> Result<(), FileError> {
        let material = glb::Material::Colours(&|index, ground, _| {
            natural_colour(self.origin.id(index), ground)
        });
        self.write(out, self.finest_mesh(FINEST_GLB_LEVEL), |out, progress| {
            if self.has_pieces {
                return glb::write_board(
                    out,
                    &BoardModel::new(&self.summarised()?),
                    |_| None,
                    progress,
                );
            }
            with_cells!(self.world, self.origin, |cells| glb::write(
                out,
                cells,
                self.mesh_options(),
                material,
                progress
            ))
        })
    }

    /// Writes a binary STL to print: one watertight solid in millimetres, with Z up and grooves between the cells.
    ///
    /// `size_mm` is a planet's diameter at sea level, from 10 to 2,000, or the distance between a region's hexes, from
    /// 0.5 to 200. The land rises in steps, unless [`with_relief`](Self::with_relief) is set.
    pub fn write_stl(&self, out: impl Write, size_mm: f64) -> Result<(), FileError> {
        let size = PrintSize { relief: self.relief, ..PrintSize::default() };
        let size = match self.origin.region() {
            Some(_) => PrintSize { hex_mm: Some(PrintSize::checked_hex_mm(size_mm)?), ..size },
            None => {
                PrintSize { diameter_mm: Some(PrintSize::checked_diameter_mm(size_mm)?), ..size }
            }
        };
        // A board has been limited already.
        let finest = if self.board.is_some() { Level::MAX } else { FINEST_STL_LEVEL };
        self.write(out, finest, |out, progress| {
            stl::write(out, &PrintedSolid::new(&self.summarised()?, size)?, progress)
        })
    }

    /// Writes JSON for game engines: shared corners, and cells that refer to corners and neighbours by index.
    pub fn write_json(&self, out: impl Write) -> Result<(), FileError> {
        self.write(out, FINEST_LEVEL, |out, progress| {
            let is_summarised = self.board.is_some()
                || matches!(self.origin, CellOrigin::Level(cells) if has_summaries(cells));
            let board = is_summarised.then(|| self.summarised()).transpose()?;
            let annotations = Annotations::of_board(board.as_ref());
            with_cells!(self.world, self.origin, |cells| cell_json::write(
                out,
                cells,
                &annotations,
                progress
            ))
        })
    }

    /// Writes CSV, with a row for each cell.
    pub fn write_csv(&self, out: impl Write) -> Result<(), FileError> {
        let annotations = Annotations::of_board(self.board);
        self.write(out, FINEST_LEVEL, |out, progress| {
            with_cells!(self.world, self.origin, |cells| csv::write(
                out,
                cells,
                &annotations,
                progress
            ))
        })
    }

    /// Writes GeoJSON, with a polygon for each cell.
    pub fn write_geojson(&self, out: impl Write) -> Result<(), FileError> {
        let annotations = Annotations::of_board(self.board);
        self.write(out, FINEST_LEVEL, |out, progress| {
            with_cells!(self.world, self.origin, |cells| geojson::write_cells(
                out,
                cells,
                &annotations,
                progress
            ))
        })
    }

    /// Writes GeoJSON, with a line for each side that has a river. It fails on a level coarser than 7.
    pub fn write_rivers_geojson(&self, out: impl Write) -> Result<(), FileError> {
        if let CellOrigin::Level(cells) = self.origin
            && cells.level() < Level::BASE
        {
            let remedy = "rivers need level 7 or deeper";
            return Err(ValueError::new("level", cells.level(), remedy).into());
        }
        self.write(out, FINEST_LEVEL, |out, progress| {
            geojson::write_rivers(out, self.world, None, self.origin, progress)
        })
    }

    /// The exporter's board, or else one of its cells with no people.
    fn summarised(&self) -> Result<GameBoard, ValueError> {
        match (self.board, self.origin) {
            (Some(board), _) | (_, CellOrigin::Goldberg(board)) => Ok(board.clone()),
            (None, CellOrigin::Level(cells)) => {
                GameBoard::new(self.world, None, Grid::of_cells(cells.clone())?)
            }
        }
    }

    fn finest_mesh(&self, without_pieces: Level) -> Level {
        if self.has_pieces { FINEST_LEVEL_WITH_PIECES } else { without_pieces }
    }

    fn mesh_options(&self) -> MeshOptions<'static> {
        MeshOptions { relief: self.relief.unwrap_or_default(), ..MeshOptions::default() }
    }

    fn write(
        &self,
        mut out: impl Write,
        finest: Level,
        encode: impl FnOnce(&mut dyn Write, &Progress) -> Result<(), ExportError>,
    ) -> Result<(), FileError> {
        if self.origin.count() > finest.cell_count() {
            let error = match self.origin {
                CellOrigin::Level(cells) => ValueError::new(
                    "level",
                    cells.level(),
                    format!("use level {finest} or lower, or a region"),
                ),
                goldberg => ValueError::new(
                    "grid",
                    goldberg.title(),
                    format!("use up to {} cells", grouped(finest.cell_count() as i64)),
                ),
            };
            return Err(error.into());
        }
        encode(&mut out, &Progress::default()).map_err(|error| match error {
            ExportError::Io(error) => FileError::io(error),
            ExportError::Write(error) => FileError::write(error),
            ExportError::Cancelled | ExportError::BadValue(_) => FileError::new(error),
        })?;
        out.flush().map_err(FileError::io)
    }
}
