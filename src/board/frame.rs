//! The coordinate frame of an exported mesh. A whole planet is the unit sphere. A region is in metres from the
//! sea-level point under its middle, with X east, Y up and Z south, so that `f32` is precise enough.

use glam::{DMat3, DQuat, DVec3};

use crate::grid::{Region, north_at};

#[derive(Clone, Copy)]
pub(crate) struct MeshFrame {
    origin: DVec3,
    local_from_world: DMat3,
    scale: f64,
}

impl MeshFrame {
    /// The frame of the whole planet.
    pub const IDENTITY: Self =
        Self { origin: DVec3::ZERO, local_from_world: DMat3::IDENTITY, scale: 1.0 };

    /// The frame of a region, or of the whole planet.
    pub fn new(region: Option<Region>, radius_km: f64) -> Self {
        let Some(up) = region.map(|region| region.middle().point()) else {
            return Self::IDENTITY;
        };
        let north = north_at(up);
        Self {
            origin: up,
            local_from_world: DMat3::from_cols(north.cross(up), up, -north).transpose(),
            scale: radius_km * 1000.0,
        }
    }

    /// Transforms a point, given in planet radii from the planet's centre, into this frame.
    #[inline]
    pub fn point(&self, point: DVec3) -> DVec3 {
        self.direction(point - self.origin) * self.scale
    }

    /// Inverts [`point`](Self::point).
    pub fn planet_point(&self, point: DVec3) -> DVec3 {
        self.origin + self.local_from_world.transpose() * (point / self.scale)
    }

    /// The rotation that [`direction`](Self::direction) applies.
    pub fn rotation(&self) -> DQuat {
        DQuat::from_mat3(&self.local_from_world)
    }

    /// The frame's units in one planet radius.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    #[inline]
    pub fn direction(&self, direction: DVec3) -> DVec3 {
        self.local_from_world * direction
    }
}
