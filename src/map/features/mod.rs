//! What a map shows of an area at a scale, whatever draws it: the ground, rivers, roads, borders
//! and ranked labels.

mod blank;
mod borders;
mod ground_cells;
mod labels;
mod land_use;
mod neighbourhood;
mod people;
mod river_labels;
mod rivers;
mod surface;
pub(crate) use ground_cells::{GroundCells, relief_rise_m};
pub(crate) use labels::Label;
pub(crate) use land_use::LandUseFields;
pub(crate) use neighbourhood::Neighbour;
pub(crate) use people::{Line, LineKind, MapArea, MapFeatures};
pub(crate) use surface::{Node, Surface};
