//! Plate tectonics: plates are weighted Voronoi cells that turn about Euler poles, and their relative motion
//! gives convergent and divergent boundaries. Distances are in radians.

use glam::DVec3;

use crate::value::curves::{bell, smoothstep};
use crate::world::Seed;

/// The distance from a boundary within which it shapes the ground.
const REACH_RAD: f64 = 0.3;
/// The width over which one plate's buoyancy blends into the next plate's.
const BLEND_RAD: f64 = 0.2;

struct Plate {
    centre: DVec3,
    /// Subtracted from the distance to the centre, which makes the plate larger.
    size_bonus_rad: f64,
    /// The angular velocity: the axis of rotation, with the speed as its length.
    spin: DVec3,
    /// From -1 for ocean floor to 1 for a continent. The less buoyant of two plates subducts.
    buoyancy: f64,
}

pub(super) struct Plates(Vec<Plate>);

/// The tectonic setting of one point. Every field after `buoyancy` is a strength from 0 to about 1.
#[derive(Clone, Copy, Default)]
pub(super) struct Stress {
    pub plate: u8,
    pub buoyancy: f64,
    /// At a convergent boundary: the arc, range and plateau on the upper plate, and the trench on the lower.
    pub arc: f64,
    pub range: f64,
    pub plateau: f64,
    pub trench: f64,
    /// At a divergent boundary: the swell, and the rift valley along its middle.
    pub swell: f64,
    pub rift: f64,
}

impl Plates {
    pub fn new(seed: Seed, count: u8) -> Self {
        let mut plates: Vec<Plate> = Vec::new();
        for k in 0..u64::from(count) {
            let seed = seed.mix(k);
            let [size, buoyancy, speed, _] = seed.signed_units();
            // Taking the less crowded of two random centres spreads the plates without making them equal.
            let crowding = |centre: &DVec3| {
                plates.iter().map(|plate| plate.centre.dot(*centre)).fold(-1.0, f64::max)
            };
            let [first, second] = [1, 2].map(|key| seed.mix(key).direction());
            plates.push(Plate {
                centre: if crowding(&first) < crowding(&second) { first } else { second },
                size_bonus_rad: 0.35 * size / f64::from(count).sqrt(),
                spin: seed.mix(3).direction() * (0.9 + 0.3 * speed),
                buoyancy: if k % 2 == 0 { 0.65 } else { -0.65 } + 0.35 * buoyancy,
            });
        }
        Self(plates)
    }

    /// Sums the stress of every pair of nearby plates. A pair fades out where a third plate is nearer, so that
    /// triple junctions have no step.
    pub fn stress_at(&self, point: DVec3) -> Stress {
        let distance = |plate: &Plate| plate.centre.distance(point) - plate.size_bonus_rad;
        // Each nearby plate with its lag: how much farther away it is than the nearest plate.
        let mut near: Vec<_> = self.0.iter().map(|plate| (plate, distance(plate))).collect();
        let (plate, nearest) = (0..)
            .zip(near.iter().map(|&(_, distance)| distance))
            .fold((0, f64::MAX), |a, b| if b.1 < a.1 { b } else { a });
        near.retain_mut(|(_, lag)| {
            *lag -= nearest;
            *lag < 2.0 * REACH_RAD
        });
        let (mut stress, mut weights) = (Stress::default(), 0.0);
        for &(upper, upper_lag) in &near {
            let weight = smoothstep(2.0 * BLEND_RAD, 0.0, upper_lag);
            stress.buoyancy += weight * upper.buoyancy;
            weights += weight;
            for &(lower, lower_lag) in
                near.iter().filter(|(lower, _)| lower.buoyancy < upper.buoyancy)
            {
                let presence = smoothstep(0.07, 0.0, upper_lag.min(lower_lag))
                    * smoothstep(2.0 * REACH_RAD, REACH_RAD, upper_lag.max(lower_lag));
                if presence == 0.0 {
                    continue;
                }
                // The distance from the boundary into the upper plate. Each `bell` below is a band along it.
                let inland_rad = (lower_lag - upper_lag) / 2.0;
                let velocity = (upper.spin - lower.spin).cross(point);
                let closing = velocity.dot((lower.centre - upper.centre).normalize());
                let pressed = presence * smoothstep(-0.1, 0.9, closing);
                let pulled = presence * smoothstep(0.0, -0.8, closing);
                if pressed > 0.0 {
                    stress.arc += pressed * bell(inland_rad, 0.03, 0.016);
                    stress.range += pressed * bell(inland_rad, 0.035, 0.04);
                    let collision = smoothstep(-0.6, 0.6, lower.buoyancy);
                    stress.plateau += pressed * bell(inland_rad, 0.09, 0.085) * collision;
                    stress.trench += pressed * bell(inland_rad, -0.008, 0.012);
                }
                if pulled > 0.0 {
                    stress.swell += pulled * libm::exp(-inland_rad.abs() / 0.07);
                    stress.rift += pulled * bell(inland_rad, 0.0, 0.013);
                }
            }
        }
        Stress { plate, buoyancy: stress.buoyancy / weights, ..stress }
    }
}
