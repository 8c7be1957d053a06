//! Where a map of part of a world lies on the globe.
//!
//! A position on a map runs from (0, 0) at its top left corner to (1, 1) at its bottom right.

use std::f64::consts::PI;

use glam::{DVec2, DVec3};

use crate::ValueError;
use crate::grid::{LatLon, exact, north_at, wrapped_deg};
use crate::value::unit::Unit;

/// The narrowest that a map may be, which is 6 m on a planet of Earth's size.
const MIN_WIDTH_RAD: f64 = 1e-6;

/// What the columns and the rows of a map are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PlacementFrame {
    /// Equal distances, on a map that is this many times as high as it is wide.
    Flat { aspect: f64 },
    /// Equal steps of longitude, from the left edge to the right, and of latitude, from the top edge to the bottom.
    Degrees { lons: [f64; 2], lats: [f64; 2] },
}

impl PlacementFrame {
    /// The map's height over its width, as they are drawn on paper.
    pub fn aspect(self) -> f64 {
        match self {
            Self::Flat { aspect } => aspect,
            Self::Degrees { lons, lats } => ((lats[1] - lats[0]) / (lons[1] - lons[0])).abs(),
        }
    }

    /// Where a map in degrees lies by its own coordinates. A flat map has none.
    pub fn own_placement(self) -> Option<Placement> {
        let Self::Degrees { lons, lats } = self else { return None };
        let lat_deg = lats[0].midpoint(lats[1]);
        let centre = LatLon::new(lat_deg, lons[0].midpoint(lons[1]) % 360.0).ok()?;
        let width_rad = (lons[1] - lons[0]).abs().to_radians() * libm::cos(lat_deg.to_radians());
        Some(Placement { frame: self, centre, width_rad, turn_deg: 0.0 })
            .filter(|_| width_rad > 0.0 && self.aspect().is_normal())
    }

    /// The greatest width, at which the map's longer side reaches half way round the planet. A map in degrees may
    /// always have its own width.
    pub fn max_width_rad(self) -> f64 {
        let own_rad = self.own_placement().map_or(0.0, |own| own.width_rad);
        (PI / self.aspect().max(1.0)).max(own_rad)
    }
}

/// A map laid on the globe in the azimuthal equidistant projection, which keeps every distance and direction from
/// the map's centre true.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    pub frame: PlacementFrame,
    pub centre: LatLon,
    /// The distance from the left edge to the right, through the centre.
    pub width_rad: f64,
    /// How far the map is turned clockwise from having north up.
    pub turn_deg: f64,
}

/// What the user has said of where a map lies. The map's own coordinates supply the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PlacementRequest {
    pub centre: Option<LatLon>,
    pub width_km: Option<f64>,
    pub turn_deg: f64,
}

impl PlacementRequest {
    pub fn has_centre_or_width(self) -> bool {
        self.centre.is_some() || self.width_km.is_some()
    }

    /// Changes a map's `usual` placement as the user has asked, on a planet of this radius.
    pub fn applied_to(self, usual: Placement, radius_km: f64) -> Result<Placement, ValueError> {
        Placement {
            centre: self.centre.unwrap_or(usual.centre),
            width_rad: self.width_km.map_or(usual.width_rad, |km| km / radius_km),
            turn_deg: usual.turn_deg + self.turn_deg,
            ..usual
        }
        .checked(radius_km)
    }
}

impl Placement {
    /// A flat map with north up.
    pub fn flat(aspect: f64, centre: LatLon, width_rad: f64) -> Self {
        Self { frame: PlacementFrame::Flat { aspect }, centre, width_rad, turn_deg: 0.0 }
    }

    /// The placement with the nearest width to `width_rad` that fits on the planet.
    pub fn with_width_near(self, width_rad: f64) -> Self {
        Self { width_rad: width_rad.max(MIN_WIDTH_RAD).min(self.frame.max_width_rad()), ..self }
    }

    /// The placement, unless the map does not fit on a planet of this radius.
    pub fn checked(self, radius_km: f64) -> Result<Self, ValueError> {
        let max_rad = self.frame.max_width_rad();
        // A width that was stored in kilometres may come back a rounding error larger.
        if (MIN_WIDTH_RAD..=max_rad * (1.0 + 1e-9)).contains(&self.width_rad) {
            return Ok(self);
        }
        let [width, min, max] =
            [self.width_rad, MIN_WIDTH_RAD, max_rad].map(|rad| Unit::Km.length(rad * radius_km));
        let remedy = format!(
            "on this planet the map can be from {min} to {max} wide; give another width or radius"
        );
        Err(ValueError::new("width", width, remedy))
    }

    pub fn projection(self) -> PlacedProjection {
        let own = self.frame.own_placement();
        PlacedProjection {
            placement: self,
            plane: TangentPlane::at(self.centre, self.turn_deg),
            original: own
                .filter(|&own| own != self)
                .map(|own| (TangentPlane::at(own.centre, 0.0), own.width_rad / self.width_rad)),
        }
    }
}

/// The plane of an azimuthal equidistant projection. Offsets on it are in radians, to the right and down.
struct TangentPlane {
    centre: DVec3,
    axes: [DVec3; 2],
}

impl TangentPlane {
    fn at(centre: LatLon, turn_deg: f64) -> Self {
        let (centre, (sin, cos)) = (centre.point(), libm::sincos(turn_deg.to_radians()));
        let (east, south) = (exact::cross(north_at(centre), centre), -north_at(centre));
        Self { centre, axes: [east * cos + south * sin, south * cos - east * sin] }
    }

    fn offset_of(&self, point: DVec3) -> DVec2 {
        let [right, down] = self.axes.map(|axis| exact::dot(axis, point));
        let sine = (right * right + down * down).sqrt();
        let angle = libm::atan2(sine, exact::dot(self.centre, point));
        if sine > 0.0 { DVec2::new(right, down) * (angle / sine) } else { DVec2::X * angle }
    }

    fn point_at(&self, offset: DVec2) -> DVec3 {
        let angle = (offset.x * offset.x + offset.y * offset.y).sqrt();
        let (sin, cos) = libm::sincos(angle.min(PI));
        let along = self.axes[0] * offset.x + self.axes[1] * offset.y;
        self.centre * cos + along * (sin / angle.max(f64::MIN_POSITIVE))
    }
}

/// Converts both ways between the unit sphere and the positions on a placed map.
pub(crate) struct PlacedProjection {
    placement: Placement,
    plane: TangentPlane,
    /// For a map in degrees that has been moved, scaled or turned: the plane at its own centre, and the factor from
    /// offsets on the globe to offsets on that plane.
    original: Option<(TangentPlane, f64)>,
}

impl PlacedProjection {
    /// The position on the map of a point, which may lie beyond the map's edges.
    pub fn position_of(&self, point: DVec3) -> DVec2 {
        let Placement { frame, width_rad, .. } = self.placement;
        match frame {
            PlacementFrame::Flat { aspect } => {
                self.plane.offset_of(point) / DVec2::new(width_rad, width_rad * aspect) + 0.5
            }
            PlacementFrame::Degrees { lons, lats } => {
                let place = LatLon::of(self.original.as_ref().map_or(point, |(plane, scale)| {
                    plane.point_at(self.plane.offset_of(point) * *scale)
                }));
                let east_deg = wrapped_deg(place.lon_deg() - lons[0].midpoint(lons[1]));
                DVec2::new(
                    east_deg / (lons[1] - lons[0]) + 0.5,
                    (place.lat_deg() - lats[0]) / (lats[1] - lats[0]),
                )
            }
        }
    }

    /// Whether the map covers a point.
    pub fn covers(&self, point: DVec3) -> bool {
        self.position_of(point).to_array().iter().all(|along| (0.0..=1.0).contains(along))
    }

    pub fn point_at(&self, position: DVec2) -> DVec3 {
        let Placement { frame, centre, width_rad, .. } = self.placement;
        match frame {
            PlacementFrame::Flat { aspect } => {
                self.plane.point_at((position - 0.5) * DVec2::new(width_rad, width_rad * aspect))
            }
            PlacementFrame::Degrees { lons, lats } => {
                let lat_deg = (lats[0] + (lats[1] - lats[0]) * position.y).clamp(-90.0, 90.0);
                let lon_deg = (lons[0] + (lons[1] - lons[0]) * position.x) % 360.0;
                let point = LatLon::new(lat_deg, lon_deg).unwrap_or(centre).point();
                self.original.as_ref().map_or(point, |(plane, scale)| {
                    self.plane.point_at(plane.offset_of(point) / *scale)
                })
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn place(lat_deg: f64, lon_deg: f64) -> LatLon {
        LatLon::new(lat_deg, lon_deg).unwrap()
    }

    #[test]
    fn north_is_up_and_east_is_right_until_the_map_is_turned_clockwise() {
        let upright = Placement::flat(0.5, place(0.0, 0.0), 40.0_f64.to_radians());
        for (turn_deg, top, right) in
            [(0.0, place(10.0, 0.0), place(0.0, 20.0)), (90.0, place(0.0, 10.0), place(-20.0, 0.0))]
        {
            let map = Placement { turn_deg, ..upright }.projection();
            assert!(map.point_at(DVec2::new(0.5, 0.0)).distance(top.point()) < 1e-12);
            assert!(map.position_of(right.point()).distance(DVec2::new(1.0, 0.5)) < 1e-12);
        }
    }

    #[test]
    fn a_map_in_degrees_lies_at_its_own_coordinates_and_keeps_its_shape_when_it_is_moved() {
        let frame = PlacementFrame::Degrees { lons: [170.0, 190.0], lats: [70.0, 60.0] };
        let own = frame.own_placement().unwrap();
        let position = own.projection().position_of(place(62.0, -175.0).point());
        assert!(position.distance(DVec2::new(0.75, 0.8)) < 1e-12);
        let moved = Placement { centre: place(-5.0, 30.0), width_rad: 2.0 * own.width_rad, ..own };
        let from_centre = |placement: Placement| {
            placement.projection().point_at(position).angle_between(placement.centre.point())
        };
        assert!((from_centre(moved) / from_centre(own) - 2.0).abs() < 1e-6);
        let map = moved.projection();
        assert!(map.position_of(map.point_at(position)).distance(position) < 1e-9);
    }
}
