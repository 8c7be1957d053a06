//! The public interface to the mesh and table writers.

use std::io::Write;

use super::ExportError;
use crate::ValueError;
use crate::board::solid::ReliefScale;
use crate::export::data::obj::{self, Obj};
use crate::export::data::{
    Annotations, ExportedCells, FINEST_GLB_LEVEL, FINEST_LEVEL, MeshOptions, cell_json, csv,
    geojson, glb,
};
use crate::grid::{CellSet, Level};
use crate::io::FileError;
use crate::io::progress::Progress;
use crate::world::{World, natural_colour};

/// Writes a set of a world's cells in the formats of `hexorb export`. Markers and people are not written.
///
/// Each method streams in large pieces, so the writer needs no buffer. Each fails if the writer does, or
/// before writing anything if a whole level is finer than 10 (9 for glTF).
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
    cells: &'a CellSet,
    relief: ReliefScale,
    faces_by_cell: bool,
}

impl<'a> Exporter<'a> {
    /// An exporter with no relief, so that the mesh of a whole level is the unit sphere.
    pub fn new(world: &'a World, cells: &'a CellSet) -> Self {
        Self { world, cells, relief: ReliefScale::default(), faces_by_cell: false }
    }

    /// Raises a mesh's land to this many times its true height.
    ///
    /// # Errors
    /// If `times` is not from 0 to 200.
    pub fn with_relief(self, times: f64) -> Result<Self, ValueError> {
        Ok(Self { relief: ReliefScale::new(times)?, ..self })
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
        self.write(out, FINEST_LEVEL, |out, progress| {
            let (world, cells, options) = (self.world, self.exported(), self.mesh_options());
            let by_material = !self.faces_by_cell;
            let seed = Some(world.settings().seed());
            Obj { seed, cells, options, by_material, mtl_name, textured_material: None }
                .write(out, progress)
                .map(drop)
        })
    }

    /// Writes the MTL file for an OBJ, with a matte material for each terrain.
    pub fn write_mtl(&self, out: impl Write) -> Result<(), FileError> {
        self.write(out, Level::MAX, |out, _| Ok(obj::write_terrain_materials(out)?))
    }

    /// Writes a binary glTF, with the terrain as vertex colours.
    pub fn write_glb(&self, out: impl Write) -> Result<(), FileError> {
        let cells = self.exported();
        let material =
            glb::Material::Colours(&|index, ground, _| natural_colour(cells.id(index), ground));
        self.write(out, FINEST_GLB_LEVEL, |out, progress| {
            glb::write(out, cells, self.mesh_options(), material, progress)
        })
    }

    /// Writes JSON for game engines: shared corners, and cells that refer to corners and neighbours by index.
    pub fn write_json(&self, out: impl Write) -> Result<(), FileError> {
        self.write(out, FINEST_LEVEL, |out, progress| {
            cell_json::write(out, self.exported(), &Annotations::default(), progress)
        })
    }

    /// Writes CSV, with a row for each cell.
    pub fn write_csv(&self, out: impl Write) -> Result<(), FileError> {
        self.write(out, FINEST_LEVEL, |out, progress| {
            csv::write(out, self.exported(), &Annotations::default(), progress)
        })
    }

    /// Writes GeoJSON, with a polygon for each cell.
    pub fn write_geojson(&self, out: impl Write) -> Result<(), FileError> {
        self.write(out, FINEST_LEVEL, |out, progress| {
            geojson::write_cells(out, self.exported(), &Annotations::default(), progress)
        })
    }

    /// Writes GeoJSON, with a line for each side that has a river. It fails on a level coarser than 7.
    pub fn write_rivers_geojson(&self, out: impl Write) -> Result<(), FileError> {
        if self.cells.level() < Level::BASE {
            let remedy = "rivers need level 7 or deeper";
            return Err(ValueError::new("level", self.cells.level(), remedy).into());
        }
        self.write(out, FINEST_LEVEL, |out, progress| {
            geojson::write_rivers(out, self.world, self.cells, progress)
        })
    }

    fn exported(&self) -> ExportedCells<'a, CellSet> {
        ExportedCells::of_level(self.world, self.cells)
    }

    fn mesh_options(&self) -> MeshOptions<'static> {
        MeshOptions { relief: self.relief, ..MeshOptions::default() }
    }

    fn write(
        &self,
        mut out: impl Write,
        finest: Level,
        encode: impl FnOnce(&mut dyn Write, &Progress) -> Result<(), ExportError>,
    ) -> Result<(), FileError> {
        if self.cells.cell_count() > finest.cell_count() {
            let remedy = format!("use level {finest} or lower, or a region");
            return Err(ValueError::new("level", self.cells.level(), remedy).into());
        }
        encode(&mut out, &Progress::default()).map_err(|error| match error {
            ExportError::Io(error) => FileError::io(error),
            ExportError::Write(error) => FileError::write(error),
            ExportError::Cancelled | ExportError::BadValue(_) => FileError::new(error),
        })?;
        out.flush().map_err(FileError::io)
    }
}
