//! Ways to lay the sphere, or a part of it, on a flat map. Each has a unit of its own, with y down.

mod atlas;
mod azimuthal;
mod frame;
mod gnomonic;
mod net;
mod unfolded;
mod world;

use glam::{DVec2, DVec3};

pub(crate) use atlas::Atlas;
pub(crate) use azimuthal::Azimuthal;
pub(crate) use frame::MapFrame;
pub(crate) use gnomonic::Gnomonic;
pub(crate) use net::Net;
pub(crate) use unfolded::Unfolded;
pub(crate) use world::{ProjectionKind, WorldProjection};

pub(crate) trait Projection: Sync {
    /// It goes on for a little beyond the outline, so that what is drawn runs off the map's edge.
    fn point_at(&self, place: DVec2) -> Option<DVec3>;

    fn place_of(&self, point: DVec3) -> Option<DVec2>;

    /// Whether a place is inside the outline.
    fn shows(&self, place: DVec2) -> bool;

    /// Rings, with the map on their right.
    fn outline(&self) -> &[Vec<DVec2>];

    /// About how long its unit is on the sphere.
    fn unit_rad(&self) -> f64;
}
