//! Perlin's gradient noise. It gives the same values as the `noise` crate, in two thirds of the time.

use glam::DVec3;
use noise::permutationtable::{NoiseHasher, PermutationTable};

/// The directions to the midpoints of a cube's twelve edges, with four of them repeated.
const GRADIENTS: [[f64; 3]; 16] = [
    [1.0, 1.0, 0.0],
    [-1.0, 1.0, 0.0],
    [1.0, -1.0, 0.0],
    [-1.0, -1.0, 0.0],
    [1.0, 0.0, 1.0],
    [-1.0, 0.0, 1.0],
    [1.0, 0.0, -1.0],
    [-1.0, 0.0, -1.0],
    [0.0, 1.0, 1.0],
    [0.0, -1.0, 1.0],
    [0.0, 1.0, -1.0],
    [0.0, -1.0, -1.0],
    [1.0, 1.0, 0.0],
    [-1.0, 1.0, 0.0],
    [0.0, -1.0, 1.0],
    [0.0, -1.0, -1.0],
];
/// 2 / √3, which scales the noise to ±1.
const SCALE: f64 = 1.154_700_538_379_251_5;

pub(super) struct Perlin {
    permutation: [u8; 256],
}

impl Perlin {
    pub fn new(seed: u32) -> Self {
        let table = PermutationTable::new(seed);
        Self { permutation: std::array::from_fn(|k| table.hash(&[k as isize]) as u8) }
    }

    /// Returns the noise at a point, from -1 to 1.
    #[inline]
    pub fn at(&self, point: DVec3) -> f64 {
        let floor = |along: f64| along as i32 - i32::from(along <= 0.0);
        let [x, y, z] = [floor(point.x), floor(point.y), floor(point.z)];
        let within = point - DVec3::new(x.into(), y.into(), z.into());
        let fade = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
        let mix = |near: f64, far: f64, t: f64| far * t + near * (1.0 - t);
        let permute = |hash: u8, along: i32| self.permutation[usize::from(hash ^ along as u8)];

        let edge = |hash: u8, off_x: f64, off_y: f64| {
            let corner = |step: i32| {
                let [east, north, up] = GRADIENTS[usize::from(permute(hash, z + step) & 15)];
                east * off_x + north * off_y + up * (within.z - f64::from(step))
            };
            mix(corner(0), corner(1), fade.z)
        };
        let face = |step: i32| {
            let (hash, off_x) = (permute(0, x + step), within.x - f64::from(step));
            let near = edge(permute(hash, y), off_x, within.y);
            mix(near, edge(permute(hash, y + 1), off_x, within.y - 1.0), fade.y)
        };
        (mix(face(0), face(1), fade.x) * SCALE).clamp(-1.0, 1.0)
    }
}

#[cfg(test)]
mod tests {
    use noise::NoiseFn;

    use super::*;
    use crate::world::Seed;

    #[test]
    fn the_values_equal_those_of_the_noise_crate() {
        for seed in [0, 7, u32::MAX] {
            let (ours, theirs) = (Perlin::new(seed), noise::Perlin::new(seed));
            for k in 0..20_000 {
                let point = Seed::from(k).direction() * 300.0;
                for point in [point, point.with_y(point.y.round())] {
                    assert_eq!(ours.at(point), theirs.get(point.to_array()), "{point}");
                }
            }
        }
    }
}
