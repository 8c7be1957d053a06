//! The orbit camera, in f64. It looks at a place on the ground, from straight above unless it is
//! tilted. Lengths are in planet radii.

use std::f64::consts::FRAC_PI_2;

use glam::{DMat3, DMat4, DVec2, DVec3};

use crate::grid::{LatLon, Level};
use crate::value::curves::smoothstep;
use crate::world::REFERENCE_RADIUS_M;

/// The tangent of half the angle of view, across the shorter side of the picture.
const HALF_VIEW_TAN: f64 = 0.32;

/// The largest spin of the planet, in radians, while a drag moves the ground by half the picture.
const SPIN_PER_TRAVEL: f64 = 3.0;

/// Below this altitude, 20 km on Earth, hills have about their true height.
const TRUE_RELIEF_ALTITUDE: f64 = 0.0032;
/// Above that, the exaggeration of heights grows with this power of the altitude.
const RELIEF_GROWTH: f64 = 0.5;
/// The exaggeration stops growing at this altitude, or mountains would rise out of the atmosphere.
const MAX_RELIEF_ALTITUDE: f64 = 0.15;

/// A camera that orbits its focus, a point on the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    pub lat_rad: f64,
    pub lon_rad: f64,
    /// The distance from the focus.
    pub altitude: f64,
    /// The requested angle from straight down, in radians. It takes effect only as the ground comes near.
    pub tilt: f64,
    /// The bearing that is up in the picture, clockwise from north.
    pub heading_rad: f64,
    /// The vertical exaggeration of a tilted view. `None` chooses it by the altitude.
    pub relief: Option<f64>,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            lat_rad: 20.0_f64.to_radians(),
            lon_rad: 0.0,
            altitude: Self::WHOLE_GLOBE_ALTITUDE,
            tilt: 0.0,
            heading_rad: 0.0,
            relief: None,
        }
    }
}

impl Camera {
    /// The altitude at which the globe, with its atmosphere, fills the picture's shorter side.
    pub const WHOLE_GLOBE_ALTITUDE: f64 = 2.48;
    pub const MIN_ALTITUDE: f64 = 3e-5;
    pub const MAX_TILT_RAD: f64 = 85.0_f64.to_radians();
    pub const MAX_ALTITUDE: f64 = 20.0;

    /// Returns the camera with its focus at a place.
    pub fn over(self, place: LatLon) -> Self {
        Self {
            lat_rad: place.lat_deg().to_radians(),
            lon_rad: place.lon_deg().to_radians(),
            ..self
        }
    }

    /// The point of the unit sphere that the camera looks at.
    pub fn focus(self) -> DVec3 {
        self.world_from_place().z_axis
    }

    /// The tilt that is in effect at this altitude: none above 1.2 radii, and all of it below 0.15.
    pub fn tilt_rad(self) -> f64 {
        self.tilt * smoothstep(1.2, 0.15, self.altitude)
    }

    /// The vertical exaggeration on a planet of this size. The automatic value grows with the altitude, so that
    /// distant ranges still show, and gives a small planet the same slopes as a large one.
    pub fn exaggeration(self, radius_km: f64) -> f64 {
        let by_scale = (1.0 + self.altitude.min(MAX_RELIEF_ALTITUDE) / TRUE_RELIEF_ALTITUDE)
            .powf(RELIEF_GROWTH);
        self.relief.unwrap_or(by_scale * radius_km / (REFERENCE_RADIUS_M / 1000.0))
    }

    /// The drawn height of one metre. It grows from 0 over the first 0.25 rad of tilt, so an untilted view is flat.
    pub(super) fn radii_per_m(self, radius_km: f64) -> f64 {
        self.exaggeration(radius_km) * smoothstep(0.0, 0.25, self.tilt_rad()) / (radius_km * 1000.0)
    }

    /// The columns are east, north and up at the focus.
    fn world_from_place(self) -> DMat3 {
        DMat3::from_rotation_y(self.lon_rad) * DMat3::from_rotation_x(-self.lat_rad)
    }

    /// Returns the camera moved east by `by_rad.x` and north by `by_rad.y`. It stops at the poles.
    pub fn turned(self, by_rad: DVec2) -> Self {
        Self {
            lat_rad: (self.lat_rad + by_rad.y).clamp(-FRAC_PI_2, FRAC_PI_2),
            lon_rad: self.lon_rad + by_rad.x,
            ..self
        }
    }

    /// Returns the camera turned so that `ground` appears where `now_there` appears now. Near a pole that may be
    /// impossible with north kept up, and the result is as close as it can be.
    pub fn dragged(self, ground: DVec3, now_there: DVec3) -> Self {
        let wrap = |angle: f64| {
            (angle + std::f64::consts::PI).rem_euclid(std::f64::consts::TAU) - std::f64::consts::PI
        };
        let in_view = self.world_from_place().transpose() * now_there;
        // Two changes of latitude bring the point level with `ground` along the polar axis. Take the smaller.
        let reach = in_view.y.hypot(in_view.z);
        let phase = in_view.y.atan2(in_view.z);
        let rise = (ground.y / reach.max(1e-12)).clamp(-1.0, 1.0).asin();
        let [near, far] =
            [rise, std::f64::consts::PI - rise].map(|angle| wrap(angle - phase - self.lat_rad));
        let at_latitude =
            self.turned(DVec2::new(0.0, if near.abs() <= far.abs() { near } else { far }));
        let there = at_latitude.world_from_place() * in_view;
        // Across a pole the exact answer is a sudden half turn, so the spin is limited by the distance dragged.
        let max_rad =
            SPIN_PER_TRAVEL * ground.distance(now_there) / (self.altitude * HALF_VIEW_TAN).min(1.0);
        let spin_rad = wrap(ground.x.atan2(ground.z) - there.x.atan2(there.z));
        at_latitude.turned(DVec2::new(spin_rad.clamp(-max_rad, max_rad), 0.0))
    }
}

/// A camera's projection for one picture, which converts between pixels and rays. Positions in the picture are
/// measured from its top left corner, in the unit of `size`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CameraView {
    pub eye: DVec3,
    pub world_from_view: DMat3,
    pub size: DVec2,
    /// The direction along the ground that is up the picture.
    pub up: DVec3,
    /// The distance to the ground in the middle.
    pub range: f64,
    pub tilted: bool,
    /// The drawn height of one metre of ground. It is 0 on a smooth globe.
    pub radii_per_m: f64,
}

impl CameraView {
    /// The view of a smooth globe.
    pub fn new(camera: Camera, size: DVec2) -> Self {
        Self::raised(camera, size, 0.0, 0.0)
    }

    /// The view of a focus that is `height` above the sphere.
    pub(super) fn raised(camera: Camera, size: DVec2, height: f64, radii_per_m: f64) -> Self {
        let view = Self::tilted(camera, size, camera.tilt_rad());
        Self { eye: view.eye + camera.focus() * height, radii_per_m, ..view }
    }

    /// The view of a smooth globe at this angle from straight down, whatever the camera's own tilt.
    pub(super) fn tilted(camera: Camera, size: DVec2, tilt_rad: f64) -> Self {
        let untilted = camera.world_from_place() * DMat3::from_rotation_z(-camera.heading_rad);
        let world_from_view = untilted * DMat3::from_rotation_x(tilt_rad);
        Self {
            eye: untilted.z_axis + world_from_view.z_axis * camera.altitude,
            world_from_view,
            size: size.max(DVec2::ONE),
            up: untilted.y_axis,
            range: camera.altitude,
            tilted: tilt_rad > 0.0,
            radii_per_m: 0.0,
        }
    }

    /// The distance between a level's cells in the middle of the picture, in the unit of `size`.
    pub fn spacing(&self, level: Level) -> f64 {
        level.spacing_rad() * (self.focal_length() / self.range)
    }

    /// The finest level whose [`spacing`](Self::spacing) is at least `min_spacing`.
    pub fn finest_level(&self, min_spacing: f64) -> Level {
        (0..=Level::MAX.get())
            .map(Level::clamped)
            .rfind(|&level| self.spacing(level) >= min_spacing)
            .unwrap_or(Level::MIN)
    }

    /// The distance from the eye to the picture's plane, in the unit of `size`.
    pub fn focal_length(&self) -> f64 {
        self.size.min_element() / 2.0 / HALF_VIEW_TAN
    }

    /// The unit direction through a position in the picture.
    pub fn ray(&self, position: DVec2) -> DVec3 {
        let offset = (position - self.size / 2.0) / self.focal_length();
        self.world_from_view * DVec3::new(offset.x, -offset.y, -1.0).normalize()
    }

    /// The inward normals of the picture's four sides.
    pub(super) fn side_normals(&self) -> [DVec3; 4] {
        let rays = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y]
            .map(|corner| self.ray(corner * self.size));
        [0, 1, 2, 3].map(|k| rays[k].cross(rays[(k + 1) % 4]).normalize())
    }

    /// The distances at which a ray from the eye enters and leaves a sphere around the planet's centre.
    pub fn span_in_sphere(&self, ray: DVec3, radius: f64) -> Option<(f64, f64)> {
        let closest = -self.eye.dot(ray);
        let half_chord_sq = radius * radius - (self.eye + ray * closest).length_squared();
        (half_chord_sq >= 0.0 && closest + half_chord_sq.sqrt() > 0.0)
            .then(|| (closest - half_chord_sq.sqrt(), closest + half_chord_sq.sqrt()))
    }

    /// The point of a sphere that appears at a position in the picture. The eye must be outside the sphere.
    pub fn sphere_at(&self, position: DVec2, radius: f64) -> Option<DVec3> {
        let ray = self.ray(position);
        self.span_in_sphere(ray, radius)
            .filter(|&(enter, _)| enter > 0.0)
            .map(|(enter, _)| (self.eye + ray * enter).normalize() * radius)
    }

    /// Where a point in front of the eye appears.
    pub fn project(&self, point: DVec3) -> Option<DVec2> {
        let in_view = self.world_from_view.transpose() * (point - self.eye);
        (in_view.z < 0.0).then(|| {
            self.size / 2.0 + DVec2::new(in_view.x, -in_view.y) * (self.focal_length() / -in_view.z)
        })
    }

    /// Whether a point, at sea level or above, is on this side of the horizon.
    pub fn faces(&self, point: DVec3) -> bool {
        let horizon = |point: DVec3| point.length_recip().min(1.0).acos();
        point.angle_between(self.eye) < horizon(self.eye) + horizon(point)
    }

    /// The view-projection matrix for positions relative to the eye. Depth is reversed, with no far plane.
    pub(super) fn clip_from_eye(&self) -> DMat4 {
        let view_angle = 2.0 * (self.size.y / 2.0 / self.focal_length()).atan();
        let clip_from_view = glam::dcamera::rh::proj::directx::perspective_infinite_reverse(
            view_angle,
            self.size.x / self.size.y,
            (self.range / 500.0).min(1e-3),
        );
        clip_from_view * DMat4::from_mat3(self.world_from_view.transpose())
    }
}
