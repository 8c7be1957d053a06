//! Automatic camera placement: over a new planet's most scenic side, and far enough to see all of a solid.

use crate::grid::{LatLon, Region};
use crate::render::{Camera, PlanetScene};

/// A slab is first seen at this angle from straight down.
pub(crate) const SLAB_TILT_RAD: f64 = 40.0_f64.to_radians();

pub(in crate::app) struct Framing {
    /// The planet's most scenic side, once that is known.
    home: Option<LatLon>,
    /// Whether the user gave a place to look at. It overrides `home` for the first planet only.
    place_is_given: bool,
    /// Whether the camera turns to the next saved world that is shown. It does not if a flight or a remembered view
    /// has placed it.
    pub turns_to_saved_world: bool,
    /// The altitude from which the whole of the shape on screen fills the view.
    whole_altitude: f64,
    /// The region on screen, if the solid is a slab.
    slab: Option<Region>,
}

/// The camera's distance from which a slab's near edge fits a view that is a little wider than it is high.
fn slab_altitude(slab: Region) -> f64 {
    let [columns, rows] = slab.size().map(|hexes| f64::from(hexes + 1));
    let (half_width, half_depth) = (0.866 * columns / 2.0, rows / 2.0);
    let (sin, cos) = SLAB_TILT_RAD.sin_cos();
    // Nine tenths of the view reach these slopes to its side and to its bottom.
    let hexes = (half_width / 0.34).max(half_depth * cos / 0.28) + half_depth * sin;
    (hexes * slab.middle().spacing_rad()).min(Camera::WHOLE_GLOBE_ALTITUDE)
}

impl Framing {
    pub fn new(place_is_given: bool) -> Self {
        Self {
            home: None,
            place_is_given,
            turns_to_saved_world: false,
            whole_altitude: Camera::WHOLE_GLOBE_ALTITUDE,
            slab: None,
        }
    }

    /// The opening view.
    pub fn home(&self) -> Camera {
        let camera = Camera { altitude: self.whole_altitude, ..Camera::default() };
        match self.slab {
            Some(slab) => Camera { tilt: SLAB_TILT_RAD, ..camera.over(slab.middle().lat_lon()) },
            None => self.home.map_or(camera, |place| camera.over(place)),
        }
    }

    /// Whether the camera is at the altitude that fits the whole planet. The tolerance allows for the rounding
    /// of a remembered altitude.
    pub fn shows_whole(&self, camera: Camera) -> bool {
        (camera.altitude / self.whole_altitude - 1.0).abs() < 1e-4
    }

    /// Adjusts the camera to a built scene. `new_home` is set if the scene is of a different planet.
    pub fn frame(
        &mut self,
        mut camera: Camera,
        planet: &PlanetScene,
        new_home: Option<LatLon>,
    ) -> Camera {
        let (slab, is_first) =
            (planet.solid.as_ref().and_then(|solid| solid.slab()), self.home.is_none());
        if let Some(place) = new_home {
            self.home = Some(place);
            let turns_camera = if is_first {
                !self.place_is_given
            } else {
                self.turns_to_saved_world || planet.source.world.recipe().saved.is_none()
            };
            if turns_camera && slab.is_none() {
                camera = camera.over(place);
                // Another planet is shown whole. The user's own map keeps the view that it was placed in.
                if !is_first && planet.source.world.recipe().map_centre().is_none() {
                    camera = Camera { relief: camera.relief, ..self.home() };
                }
            }
        }
        let radius = planet.solid.as_ref().map_or(1.0, |solid| solid.highest_radius());
        // The camera's distance from the planet's centre grows in proportion to `radius`.
        let whole_altitude = match slab {
            Some(slab) => slab_altitude(slab) + radius - 1.0,
            None => {
                Camera::WHOLE_GLOBE_ALTITUDE + (1.0 + Camera::WHOLE_GLOBE_ALTITUDE) * (radius - 1.0)
            }
        };
        let last_slab = std::mem::replace(&mut self.slab, slab);
        if last_slab.is_some() && slab.is_none() {
            // After a slab, a solid is shown whole. The globe stays close over the same ground.
            if planet.solid.is_some() {
                camera = Camera { altitude: whole_altitude, tilt: 0.0, ..camera };
            }
        } else if self.shows_whole(camera) && whole_altitude != self.whole_altitude {
            camera.altitude = whole_altitude;
        }
        self.whole_altitude = whole_altitude;
        if slab.is_some() && slab != last_slab && !is_first {
            camera = Camera { relief: camera.relief, ..self.home() };
        }
        camera
    }
}
