//! Meshes and tables, streamed to any writer.

mod annotations;
pub(crate) mod cell_json;
mod cells;
pub(crate) mod csv;
mod digits;
pub(crate) mod geojson;
pub(crate) mod glb;
mod material_names;
mod mesh_options;
pub(crate) mod obj;
mod outlines;
pub(crate) mod people_layers;
mod prism_solid;
mod record;
mod smooth;
pub(crate) mod stl;
mod stream;

pub(crate) use annotations::{Annotations, has_summaries};
pub(crate) use cells::{CellOrigin, ExportedCells, with_cells};
pub(crate) use material_names::textured_material_name;
pub(crate) use mesh_options::MeshOptions;
pub(crate) use record::{SummaryFields, level_river_sides};

use crate::grid::Level;

/// The finest level that is exported whole: 10.5 million cells.
pub(crate) const FINEST_LEVEL: Level = Level::clamped(10);
/// The finest level that fits whole in a binary glTF, which cannot exceed 4 GB.
pub(crate) const FINEST_GLB_LEVEL: Level = Level::clamped(9);
/// The finest level that is exported whole with its pieces. Any other grid may have as many cells.
pub(crate) const FINEST_LEVEL_WITH_PIECES: Level = Level::clamped(7);
/// The finest level that is exported whole as an STL, in 0.7 GB.
pub(crate) const FINEST_STL_LEVEL: Level = Level::clamped(8);
