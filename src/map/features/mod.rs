//! What a map shows of an area at a scale, whatever draws it: ground, rivers, roads, borders and labels.

mod area;
mod blank;
mod borders;
mod ground_cells;
mod labels;
mod land_use;
mod line;
mod neighbourhood;
mod node_places;
mod people;
mod raster;
mod river_labels;
mod rivers;
mod soft_cover;
pub(crate) use area::MapArea;
pub(crate) use ground_cells::{BROAD_LEVELS, GroundCells, relief_rise_m};
pub(crate) use labels::MapLabel;
pub(crate) use land_use::LandUseFields;
pub(crate) use line::{GroundLine, LineKind};
pub(crate) use neighbourhood::Neighbour;
pub(crate) use people::MapFeatures;
pub(crate) use raster::{GroundNode, GroundRaster};
pub(crate) use soft_cover::{SoftCover, THIN_SNOW};
