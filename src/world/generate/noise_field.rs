//! Fractal noise over the sphere: fractional Brownian motion and ridged noise, from octaves of Perlin noise.

use glam::DVec3;

use super::perlin::Perlin;
use crate::world::Seed;

/// A sum of octaves of Perlin noise, mostly within ±1.
pub(super) struct NoiseField {
    octaves: Vec<Octave>,
}

struct Octave {
    noise: Perlin,
    frequency: f64,
    /// Shifts this octave's lattice, on which the noise is zero, away from those of the other octaves.
    offset: DVec3,
    weight: f64,
}

impl NoiseField {
    /// `frequency` is that of the first octave, in cycles per radian. `gain` is each octave's amplitude over
    /// the previous one's. Frequencies grow by a little over 2, so that the octaves' lattices do not line up.
    pub fn new(seed: Seed, frequency: f64, octaves: u64, gain: f64) -> Self {
        let (mut frequency, mut weight) = (frequency, 1.0);
        let octaves = (0..octaves).map(|k| {
            let seed = seed.mix(k);
            let [x, y, z, _] = seed.mix(0).signed_units();
            let octave = Octave {
                noise: Perlin::new(seed.bits() as u32),
                frequency,
                offset: DVec3::new(x, y, z) * 64.0,
                weight,
            };
            (frequency, weight) = (frequency * 2.03, weight * gain);
            octave
        });
        Self { octaves: octaves.collect() }
    }

    pub fn at(&self, point: DVec3) -> f64 {
        self.octaves.iter().map(|octave| octave.weight * octave.at(point)).sum()
    }

    /// Returns ridged noise from 0 to 1, with sharp crests where the plain noise crosses zero.
    pub fn ridges_at(&self, point: DVec3) -> f64 {
        let ridge = |octave: &Octave| {
            let crest = (1.0 - 1.6 * octave.at(point).abs()).max(0.0);
            octave.weight * crest * crest
        };
        let sum: f64 = self.octaves.iter().map(ridge).sum();
        sum / self.octaves.iter().map(|octave| octave.weight).sum::<f64>()
    }
}

impl Octave {
    fn at(&self, point: DVec3) -> f64 {
        self.noise.at(point * self.frequency + self.offset)
    }
}
