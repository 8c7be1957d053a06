//! The finished base level (7), as a file stores it. Frozen: saved worlds depend on every result here.

mod climate;
mod graph;
mod landform;
mod layer;
mod refinement;
mod water;

pub(super) use climate::{Climate, LAPSE_C_PER_M};
pub(crate) use graph::LevelGraph;
pub(super) use graph::area_ranks;
pub(super) use landform::DEEP_SEA_M;
pub(crate) use landform::Landform;
pub(crate) use layer::BaseLayer;
pub(super) use layer::{CLIMATE_STEPS, SINK, beyond, cells_of, downstream_order};
pub(crate) use refinement::Refinement;
pub(super) use water::flow_m3s;
pub(crate) use water::{Crossing, REFERENCE_RADIUS_M};
