//! What a map shows in an area at a scale, as joined lines, areas with holes and ranked labels, whatever draws it.

mod area_names;
mod atlas;
mod blank;
mod borders;
pub(crate) mod canvas;
mod collider;
mod features;
mod field;
mod frame;
mod ground_cells;
mod labels;
mod land_use;
mod neighbourhood;
mod outlines;
pub(crate) mod polyline;
pub(crate) mod projection;
mod river_labels;
mod rivers;
mod surface;
pub(crate) mod symbols;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod text;
pub(crate) mod theme;

pub(crate) use area_names::{AreaName, area_names};
pub(crate) use atlas::Atlas;
pub(crate) use collider::LabelCollider;
pub(crate) use features::{Line, LineKind, MapArea, MapFeatures};
pub(crate) use field::{Field, Grid};
pub(crate) use frame::MapFrame;
pub(crate) use ground_cells::{GroundCells, relief_rise_m};
pub(crate) use labels::Label;
pub(crate) use land_use::LandUseFields;
pub(crate) use neighbourhood::Neighbour;
pub(crate) use surface::{Node, Surface};
