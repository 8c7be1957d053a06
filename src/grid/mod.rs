//! The geodesic grid: hexagons and twelve pentagons on the unit sphere, at levels 0 to 16 or in any number.
//!
//! The frame is right-handed: +Y is north, 0°N 0°E is +Z and 0°N 90°E is +X. A cell is the ground
//! nearest to its centre. Nothing is stored for a level: every answer is computed from a [`CellId`].
//!
//! A game's planet is a [`Grid`], which stores the cells of a [`Goldberg`] polyhedron, of a level or of a region.
//!
//! ```
//! use hexorb::grid::{CellId, LatLon, Level};
//!
//! let cell = CellId::at(LatLon::new(-33.9, 151.2)?, Level::new(9)?);
//! for neighbour in cell.neighbours() {
//!     assert!(neighbour.neighbours().contains(&cell));
//! }
//! # Ok::<(), hexorb::ValueError>(())
//! ```

mod around;
mod cell;
mod cell_text;
mod corner;
mod distance;
pub(crate) mod exact;
mod explicit;
mod geometry;
mod goldberg;
mod icosahedron;
mod lat_lon;
mod lattice;
mod level;
mod locate;
mod mapped_array;
mod mesh;
mod patch;
mod route;
mod search;
mod sets;
mod tiling;
mod topology;
mod walker;

pub use around::{Around, AroundIter};
pub use cell::CellId;
pub use corner::{CornerId, SideId};
pub use explicit::{CellArray, CellIndex, Grid, GridPath};
pub use goldberg::Goldberg;
pub use lat_lon::LatLon;
pub use level::Level;
pub use mesh::Mesh;
pub use route::{Route, RouteError};
pub use sets::cell_set::CellSet;

pub(crate) use exact::midpoint;
pub(crate) use explicit::{GridSpec, SphereKey};
pub(crate) use geometry::inset;
pub(crate) use icosahedron::diamond_vertices;
pub(crate) use lat_lon::{parse_degrees, wrapped_deg};
pub(crate) use lattice::{LatticePos, STEPS};
pub(crate) use locate::nearest_of;
pub(crate) use patch::{LatticeRect, Patch};
pub(crate) use sets::band::{Band, all_centres};
pub(crate) use sets::cell_layer::CellLayer;
pub(crate) use sets::region::{Region, RegionCell, RegionExtent};
pub(crate) use sets::tile::Tile;
pub(crate) use tiling::{Tiling, TilingChunk};
pub(crate) use walker::{HexWalker, bearing_rad, north_at};
