//! Plates, their motion, and what happens where they meet.

use glam::DVec3;

use crate::value::curves::{bell, smoothstep};
use crate::world::Seed;

/// How far from a boundary, in radians, it still shapes the ground.
const REACH_RAD: f64 = 0.3;
/// The width in radians over which one plate's buoyancy gives way to the next's.
const BLEND_RAD: f64 = 0.2;

struct Plate {
    centre: DVec3,
    /// Taken off the distance to the centre, which makes the plate larger.
    size_bonus_rad: f64,
    /// The axis that it turns about, as long as its speed.
    spin: DVec3,
    /// From -1, ocean floor, to 1, continent. The lesser of two dives under the other.
    buoyancy: f64,
}

pub(super) struct Plates(Vec<Plate>);

/// What the plates do at one place. All but the first two are from 0 to about 1.
#[derive(Clone, Copy, Default)]
pub(super) struct Stress {
    pub plate: u8,
    pub buoyancy: f64,
    /// Where plates close: on the upper one, from the boundary back; and the trench on the one that dives.
    pub arc: f64,
    pub range: f64,
    pub plateau: f64,
    pub trench: f64,
    /// Where they part: the swell, and the valley along its middle.
    pub swell: f64,
    pub rift: f64,
}

impl Plates {
    pub fn new(seed: Seed, count: u8) -> Self {
        let mut plates: Vec<Plate> = Vec::new();
        for k in 0..u64::from(count) {
            let seed = seed.mix(k);
            let [size, buoyancy, speed, _] = seed.signed_units();
            // The better of two tries spreads the plates without making them equal.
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

    /// Every pair of nearby plates adds its part, fading out where a third is nearer, so that there is
    /// no step where three meet.
    pub fn stress_at(&self, point: DVec3) -> Stress {
        let distance = |plate: &Plate| plate.centre.distance(point) - plate.size_bonus_rad;
        let mut near: Vec<(&Plate, f64)> = self.0.iter().map(|own| (own, distance(own))).collect();
        let (plate, least) = (0..)
            .zip(near.iter().map(|own| own.1))
            .fold((0, f64::MAX), |a, b| if b.1 < a.1 { b } else { a });
        near.retain_mut(|(_, lag)| {
            *lag -= least;
            *lag < 2.0 * REACH_RAD
        });
        let (mut stress, mut weights) = (Stress::default(), 0.0);
        for &(upper, upper_lag) in &near {
            let weight = smoothstep(2.0 * BLEND_RAD, 0.0, upper_lag);
            (stress.buoyancy, weights) =
                (stress.buoyancy + weight * upper.buoyancy, weights + weight);
            for &(lower, lower_lag) in
                near.iter().filter(|(lower, _)| lower.buoyancy < upper.buoyancy)
            {
                let presence = smoothstep(0.07, 0.0, upper_lag.min(lower_lag))
                    * smoothstep(2.0 * REACH_RAD, REACH_RAD, upper_lag.max(lower_lag));
                if presence == 0.0 {
                    continue;
                }
                // From the boundary into the upper plate.
                let inland_rad = (lower_lag - upper_lag) / 2.0;
                let closing = (upper.spin - lower.spin)
                    .cross(point)
                    .dot((lower.centre - upper.centre).normalize());
                let (pressed, pulled) = (
                    presence * smoothstep(-0.1, 0.9, closing),
                    presence * smoothstep(0.0, -0.8, closing),
                );
                if pressed > 0.0 {
                    stress.arc += pressed * bell(inland_rad, 0.03, 0.016);
                    stress.range += pressed * bell(inland_rad, 0.035, 0.04);
                    stress.plateau += pressed
                        * bell(inland_rad, 0.09, 0.085)
                        * smoothstep(-0.6, 0.6, lower.buoyancy);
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
