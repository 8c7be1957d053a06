//! The gnomonic projection, in which hexsides stay straight. The unit is the planet's radius.

use glam::{DVec2, DVec3};

use super::Projection;
use crate::grid::north_at;

#[derive(Clone)]
pub(crate) struct Gnomonic {
    middle: DVec3,
    /// The directions on the sphere of the map's right and down.
    axes: [DVec3; 2],
    bounds: [DVec2; 2],
    outline: Vec<Vec<DVec2>>,
}

impl Gnomonic {
    /// A projection centred on `middle`, with north up. It is empty until [`Self::within`] gives it bounds.
    pub fn new(middle: DVec3) -> Self {
        let north = north_at(middle);
        let axes = [north.cross(middle), -north];
        Self { middle, axes, bounds: [DVec2::ZERO; 2], outline: Vec::new() }
    }

    pub fn within(self, bounds @ [low, high]: [DVec2; 2]) -> Self {
        let ring = vec![low, DVec2::new(high.x, low.y), high, DVec2::new(low.x, high.y)];
        Self { bounds, outline: vec![ring], ..self }
    }

    pub fn middle(&self) -> DVec3 {
        self.middle
    }

    pub fn bounds(&self) -> [DVec2; 2] {
        self.bounds
    }

    /// Projects a point, which must be less than 90° from the middle.
    pub fn project(&self, point: DVec3) -> DVec2 {
        DVec2::from(self.axes.map(|axis| axis.dot(point))) / self.middle.dot(point)
    }

    pub fn point(&self, place: DVec2) -> DVec3 {
        (self.middle + self.axes[0] * place.x + self.axes[1] * place.y).normalize()
    }
}

impl Projection for Gnomonic {
    fn point_at(&self, place: DVec2) -> Option<DVec3> {
        Some(self.point(place))
    }

    fn place_of(&self, point: DVec3) -> Option<DVec2> {
        // Points over 84° from the middle are left out, since the projection diverges at 90°.
        (self.middle.dot(point) > 0.1).then(|| self.project(point))
    }

    fn shows(&self, place: DVec2) -> bool {
        place.clamp(self.bounds[0], self.bounds[1]) == place
    }

    fn outline(&self) -> &[Vec<DVec2>] {
        &self.outline
    }

    fn unit_rad(&self) -> f64 {
        1.0
    }
}
