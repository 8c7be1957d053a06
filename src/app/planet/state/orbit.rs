//! The orbit camera controller: dragged ground stays under the pointer, zoom eases, and a throw coasts.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3};

use crate::render::{Camera, CameraView, PlanetScene};

/// Time constant of eased motion: the time in which it covers 63% of the remaining distance.
const EASE_S: f64 = 0.085;
/// Time constant with which a thrown planet slows down.
const COAST_S: f64 = 0.2;
/// How fast held keys turn the planet, in lengths of the view's shorter side per second.
const KEY_SPEED: f64 = 0.8;
/// Motion slower than this, in points a second, has stopped.
const REST_SPEED: f64 = 4.0;
/// A camera flight ends when what is left of it would change the picture by less than about this fraction.
const ARRIVAL_TOLERANCE: f64 = 3e-3;
/// Ground farther from the eye than this many camera ranges is too near the horizon to grab.
const MAX_GRAB_RANGES: f64 = 5.0;

/// The surface that the camera moves over, in a view of `size` points. With no planet it is a smooth sphere.
pub(in crate::app) struct OrbitSurface<'a> {
    pub planet: Option<&'a PlanetScene>,
    pub size: DVec2,
}

impl OrbitSurface<'_> {
    pub fn camera_view(&self, camera: Camera) -> CameraView {
        self.planet.map_or_else(
            || CameraView::new(camera, self.size),
            |planet| planet.camera_view(camera, self.size),
        )
    }

    /// The minimum and maximum altitude, in planet radii.
    fn altitudes(&self) -> [f64; 2] {
        match self.planet.and_then(|planet| planet.solid.as_ref()) {
            Some(solid) => [solid.min_altitude(), Camera::MAX_ALTITUDE * solid.highest_radius()],
            None => [Camera::MIN_ALTITUDE, Camera::MAX_ALTITUDE],
        }
    }

    fn ground(&self, camera: Camera, position: DVec2) -> Option<DVec3> {
        let camera_view = self.camera_view(camera);
        let ground = self.planet.map_or_else(
            || camera_view.sphere_at(position, 1.0),
            |planet| planet.ground_at(&camera_view, position),
        );
        ground
            .filter(|ground| ground.distance(camera_view.eye) < MAX_GRAB_RANGES * camera_view.range)
    }

    /// Moves the camera so that the point `ground` appears at the screen position `position`.
    fn keeping_under(&self, camera: Camera, ground: DVec3, position: DVec2) -> Option<Camera> {
        let camera_view = self.camera_view(camera);
        if !camera_view.tilted {
            return Some(camera.dragged(ground, camera_view.sphere_at(position, 1.0)?));
        }
        // Over relief each move changes the eye's height. Solve for the pan by Newton's method, with a
        // finite-difference Jacobian and a backtracking line search.
        const DIFFERENCE_PT: f64 = 8.0;
        const TOLERANCE_PT: f64 = 0.05;
        const MAX_ITERATES: usize = 10;
        let error = |camera: Camera| {
            self.camera_view(camera).project(ground).map_or(DVec2::INFINITY, |at| position - at)
        };
        let improved = |camera: &Camera| {
            let current = error(*camera);
            let [across, down] = DVec2::AXES.map(|axis| {
                (current - error(panned(*camera, self.size, DIFFERENCE_PT * axis))) / DIFFERENCE_PT
            });
            let step = Some(glam::DMat2::from_cols(across, down).inverse() * current)
                .filter(|step| step.is_finite() && current.length() > TOLERANCE_PT)?;
            let tries = [1.0, 0.4, 0.1].map(|fraction| {
                panned(*camera, self.size, step.clamp_length_max(2.0 * self.size.y) * fraction)
            });
            tries.into_iter().find(|&next| error(next).length() < current.length())
        };
        std::iter::successors(Some(camera), improved).take(MAX_ITERATES).last().filter(|&camera| {
            ground.distance(self.camera_view(camera).eye)
                < 2.0 * MAX_GRAB_RANGES * camera_view.range
        })
    }
}

/// What the user did to the map in one frame. Positions are in points from its top left corner.
#[derive(Clone, Copy, Default)]
pub(in crate::app) struct Gesture {
    /// Where a drag was, and where it is now.
    pub drag: Option<(DVec2, DVec2)>,
    /// The speed at which a drag was let go, in points a second.
    pub throw: Option<DVec2>,
    /// The natural logarithm of the zoom; positive is closer.
    pub zoom: f64,
    /// The position that the zoom is centred on, or `None` for the middle.
    pub pointer: Option<DVec2>,
    /// The direction in which the arrow keys move the ground.
    pub keys: DVec2,
    /// The change of heading (x) and of tilt (y).
    pub rotation_rad: DVec2,
}

#[derive(Default)]
pub(in crate::app) struct Orbit {
    /// How the ground moves across the picture, in points a second.
    velocity: DVec2,
    /// The logarithm of the zoom factor that has not been applied yet.
    pending_zoom: f64,
    /// The screen position that the zoom holds still.
    zoom_anchor: Option<DVec2>,
    destination: Option<Camera>,
    /// The point of the ground that the current drag holds under the pointer.
    grabbed: Option<DVec3>,
}

impl Orbit {
    pub fn fly_to(&mut self, destination: Camera) {
        *self = Self { destination: Some(destination), ..Self::default() };
    }

    pub fn is_moving(&self) -> bool {
        self.velocity != DVec2::ZERO || self.pending_zoom != 0.0 || self.destination.is_some()
    }

    /// Returns the camera after `dt_s` seconds of the gesture, any `fly_to`, inertia and eased zoom.
    pub fn advance(
        &mut self,
        mut camera: Camera,
        gesture: Gesture,
        surface: &OrbitSurface<'_>,
        dt_s: f64,
    ) -> Camera {
        let size = surface.size;
        let [lowest, highest] = surface.altitudes();
        camera.heading_rad += gesture.rotation_rad.x;
        camera.tilt = (camera.tilt + gesture.rotation_rad.y).clamp(0.0, Camera::MAX_TILT_RAD);
        let eased = 1.0 - (-dt_s / EASE_S).exp();
        if gesture.drag.is_some()
            || gesture.zoom != 0.0
            || gesture.keys != DVec2::ZERO
            || gesture.rotation_rad != DVec2::ZERO
        {
            self.destination = None;
        }
        if let Some(destination) = self.destination {
            let altitude = destination.altitude.clamp(lowest, highest);
            let fraction = 1.0 - (-dt_s / (2.0 * EASE_S)).exp();
            camera = self.approach(camera, Camera { altitude, ..destination }, fraction);
        }

        if gesture.drag.is_none() {
            self.grabbed = None;
        }
        self.velocity = gesture.throw.unwrap_or(self.velocity);
        if let Some((from, to)) = gesture.drag {
            self.velocity = DVec2::ZERO;
            // A smooth globe is grabbed anew in each frame, so that a drag past a pole does not wind up.
            let grabbed = match self.grabbed {
                Some(ground) if surface.camera_view(camera).tilted => Some(ground),
                _ => surface.ground(camera, from),
            };
            let dragged = grabbed.and_then(|grabbed| {
                if from == to { Some(camera) } else { surface.keeping_under(camera, grabbed, to) }
            });
            self.grabbed = dragged.and(grabbed);
            camera = dragged.unwrap_or_else(|| panned(camera, size, to - from));
        } else if gesture.keys != DVec2::ZERO {
            self.velocity =
                self.velocity.lerp(gesture.keys * KEY_SPEED * size.min_element(), eased);
        } else if self.velocity.length() < REST_SPEED {
            self.velocity = DVec2::ZERO;
        } else {
            self.velocity *= (-dt_s / COAST_S).exp();
        }
        camera = panned(camera, size, self.velocity * dt_s);

        if gesture.zoom != 0.0 {
            self.pending_zoom += gesture.zoom;
            self.zoom_anchor = gesture.pointer;
        }
        let step = if self.pending_zoom.abs() < 1e-3 {
            self.pending_zoom
        } else {
            self.pending_zoom * eased
        };
        self.pending_zoom -= step;
        let zoomed =
            Camera { altitude: (camera.altitude * (-step).exp()).clamp(lowest, highest), ..camera };
        if step == 0.0 {
            return zoomed;
        }
        self.zoom_anchor
            .and_then(|anchor| {
                surface.keeping_under(zoomed, surface.ground(camera, anchor)?, anchor)
            })
            .unwrap_or(zoomed)
    }

    /// Moves the camera about `fraction` of the way to `destination`. If that is far away, the camera first
    /// climbs to an altitude of half the remaining angle, so that the ground never races past.
    fn approach(&mut self, camera: Camera, destination: Camera, fraction: f64) -> Camera {
        let shortest_turn = |to: f64, from: f64| (to - from + PI).rem_euclid(TAU) - PI;
        let travel = DVec2::new(
            shortest_turn(destination.lon_rad, camera.lon_rad),
            destination.lat_rad - camera.lat_rad,
        );
        let rotation = DVec2::new(
            shortest_turn(destination.heading_rad, camera.heading_rad),
            destination.tilt - camera.tilt,
        );
        let log_climb = (destination.altitude.max(0.5 * travel.length()) / camera.altitude).ln();
        let remaining =
            travel.length() / camera.altitude.min(1.0) + log_climb.abs() + rotation.length();
        if remaining < ARRIVAL_TOLERANCE {
            self.destination = None;
            return destination;
        }
        // Speed limits: a step aims at most 2.5 altitudes ahead, and at most e^1.6 (5) times higher or lower.
        let ahead = travel.clamp_length_max(2.5 * camera.altitude);
        Camera {
            altitude: camera.altitude * (log_climb.clamp(-1.6, 1.6) * fraction).exp(),
            heading_rad: camera.heading_rad + rotation.x * fraction,
            tilt: camera.tilt + rotation.y * fraction,
            ..camera.turned(ahead * (1.5 * fraction).min(1.0))
        }
    }
}

/// Turns the camera so that the ground in the middle of the view moves by `offset` points.
fn panned(camera: Camera, size: DVec2, offset: DVec2) -> Camera {
    let angle = DVec2::from_angle(camera.heading_rad).rotate(offset)
        * (camera.altitude / CameraView::new(camera, size).focal_length());
    // Meridians crowd near a pole; the floor keeps the planet from spinning there.
    camera.turned(DVec2::new(-angle.x / camera.lat_rad.cos().max(0.25), angle.y))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: DVec2 = DVec2::new(1000.0, 700.0);
    const SPHERE: OrbitSurface<'_> = OrbitSurface { planet: None, size: SIZE };

    fn settle(orbit: &mut Orbit, mut camera: Camera) -> Camera {
        for _ in 0..600 {
            camera = orbit.advance(camera, Gesture::default(), &SPHERE, 1.0 / 60.0);
        }
        assert!(!orbit.is_moving());
        camera
    }

    #[test]
    fn the_ground_stays_under_the_pointer_when_dragged_and_zoomed() {
        for (lat_rad, altitude) in [(0.3, 2.7), (-0.7, 0.4), (1.2, 0.02), (0.9, 0.001)] {
            let (start, mut orbit) =
                (Camera { lat_rad, lon_rad: 3.1, altitude, ..Camera::default() }, Orbit::default());
            let (from, to) = (DVec2::new(420.0, 300.0), DVec2::new(610.0, 390.0));
            let grabbed = SPHERE.ground(start, from).unwrap();
            let drag = Gesture { drag: Some((from, to)), ..Default::default() };
            let moved = orbit.advance(start, drag, &SPHERE, 0.016);
            assert!(CameraView::new(moved, SIZE).project(grabbed).unwrap().distance(to) < 1e-6);

            let zoom = Gesture { zoom: 0.5, pointer: Some(to), ..Default::default() };
            let begun = orbit.advance(moved, zoom, &SPHERE, 0.016);
            let zoomed = settle(&mut orbit, begun);
            assert!(
                zoomed.altitude < begun.altitude && begun.altitude < altitude,
                "the zoom eases"
            );
            assert!((zoomed.altitude / altitude - (-0.5_f64).exp()).abs() < 1e-9);
            assert!(CameraView::new(zoomed, SIZE).project(grabbed).unwrap().distance(to) < 1e-5);
        }
    }

    #[test]
    fn mountains_stay_under_the_pointer_in_a_tilted_view() {
        use crate::grid::Level;
        let world = std::sync::Arc::new(crate::world::World::new(&Default::default()));
        let peak = Level::DEFAULT
            .cells()
            .find(|&cell| cell.point().y.abs() < 0.7 && world.ground(cell).elevation_m > 2500.0)
            .unwrap();
        let source = crate::render::TileSource::new(world, Default::default());
        let planet = PlanetScene::globe(source, Level::clamped(14));
        let (surface, mut orbit) =
            (OrbitSurface { planet: Some(&planet), size: SIZE }, Orbit::default());
        let mut camera =
            Camera { altitude: 0.003, tilt: 1.1, heading_rad: 2.0, ..Camera::default() }
                .over(peak.lat_lon());
        let pointer = |k: u32| DVec2::new(500.0, 600.0) + DVec2::new(8.0, -15.0) * f64::from(k);
        let grabbed = surface.ground(camera, pointer(0)).unwrap();
        for k in 0..20 {
            let drag = Gesture { drag: Some((pointer(k), pointer(k + 1))), ..Default::default() };
            camera = orbit.advance(camera, drag, &surface, 0.016);
        }
        assert!(surface.camera_view(camera).project(grabbed).unwrap().distance(pointer(20)) < 1.0);
    }

    #[test]
    fn a_short_drag_across_a_pole_does_not_spin_the_planet() {
        let start = Camera { lat_rad: PI / 2.0, ..Camera::default() };
        let (from, to) = (DVec2::new(503.0, 345.0), DVec2::new(503.0, 355.0));
        let drag = Gesture { drag: Some((from, to)), ..Default::default() };
        let turned = Orbit::default().advance(start, drag, &SPHERE, 0.016);
        assert!(turned.lon_rad.abs() < 0.15, "{turned:?}");
    }

    #[test]
    fn a_throw_coasts_to_rest_and_a_reset_arrives() {
        let mut orbit = Orbit::default();
        let throw = Gesture { throw: Some(DVec2::new(900.0, 0.0)), ..Default::default() };
        let thrown = orbit.advance(Camera::default(), throw, &SPHERE, 0.016);
        let rested = settle(&mut orbit, thrown);
        assert!(rested.lon_rad < thrown.lon_rad - 0.1);
        orbit.fly_to(Camera::default());
        assert_eq!(settle(&mut orbit, rested), Camera::default());
    }
}
