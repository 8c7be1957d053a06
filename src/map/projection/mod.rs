//! Map projections, between the unit sphere and a flat map. Each has a unit of its own, with y down.

mod azimuthal;
mod frame;
mod gnomonic;
mod net;
mod texture_layout;
mod unfolded;
mod world;

use glam::{DVec2, DVec3};

pub(crate) use azimuthal::Azimuthal;
pub(crate) use frame::MapFrame;
pub(crate) use gnomonic::Gnomonic;
pub(crate) use net::Net;
pub(crate) use texture_layout::TextureLayout;
pub(crate) use unfolded::Unfolded;
pub(crate) use world::{ProjectionKind, WorldProjection};

pub(crate) trait Projection: Sync {
    /// The inverse projection. It reaches a little beyond the outline, so that drawing runs off the map's edge.
    fn point_at(&self, place: DVec2) -> Option<DVec3>;

    fn place_of(&self, point: DVec3) -> Option<DVec2>;

    /// Whether a place is inside the outline.
    fn shows(&self, place: DVec2) -> bool;

    /// The map's edge, as rings that have the map on their right.
    fn outline(&self) -> &[Vec<DVec2>];

    /// The approximate length of the map's unit on the sphere.
    fn unit_rad(&self) -> f64;
}
