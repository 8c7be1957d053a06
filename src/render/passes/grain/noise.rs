//! Repeating noise on the lattice, whose axes are 120° apart. Lengths are in steps of a [`RandomLattice`].

use glam::{IVec2, Vec2, Vec4};

use crate::world::Seed;

/// The side of each pattern that is made of this noise.
pub(super) const SIDE_PX: i32 = 512;

/// Converts lattice coordinates to Cartesian ones. 0.866 is sin 120°.
pub(super) fn unskewed(position: Vec2) -> Vec2 {
    Vec2::new(position.x - 0.5 * position.y, 0.866 * position.y)
}

/// Four random numbers from -1 to 1 for each point of a repeating lattice.
pub(super) struct RandomLattice {
    /// The number of points along the pattern's side, which is a power of two.
    side: i32,
    values: Vec<Vec4>,
}

impl RandomLattice {
    pub fn new(side: i32, salt: u64) -> Self {
        let hash = |k: i32| Seed::from(salt).mix(k as u64).signed_units().map(|unit| unit as f32);
        Self { side, values: (0..side * side).map(|k| hash(k).into()).collect() }
    }

    /// For each lattice point within `reach` of a texel, the Cartesian offset from it to the texel, and its numbers.
    pub fn around(&self, texel: Vec2, reach: i32) -> impl Iterator<Item = (Vec2, Vec4)> {
        // Adding a period keeps a displaced texel positive, so that the cast rounds down.
        let place = (texel + SIDE_PX as f32) * (self.side as f32 / SIDE_PX as f32);
        let steps = (1 - reach..reach + 1)
            .flat_map(move |y| (1 - reach..reach + 1).map(move |x| IVec2::new(x, y)));
        steps.map(move |step| {
            let point = place.as_ivec2() + step;
            let wrapped = point & (self.side - 1);
            let random = self.values[(wrapped.y * self.side + wrapped.x) as usize];
            (unskewed(place - point.as_vec2()), random)
        })
    }

    /// The highest of the shapes that stand on the points around a texel, and its point's numbers. `height` gets the
    /// offset from a shape's middle, which is up to `jitter` from its point along each axis.
    pub fn highest(
        &self,
        texel: Vec2,
        jitter: f32,
        height: impl Fn(Vec2, Vec4) -> f32,
    ) -> (f32, Vec4) {
        self.around(texel, 2).fold((f32::MIN, Vec4::ZERO), |top, (offset, random)| {
            let height = height(offset - jitter * Vec2::new(random.x, random.y), random);
            if height > top.0 { (height, random) } else { top }
        })
    }

    /// Four channels of simplex noise.
    fn noise(&self, texel: Vec2) -> Vec4 {
        // Each point has a random gradient too, so that the peaks do not lie on the lattice.
        let contribution = |(offset, random): (Vec2, Vec4)| {
            let tilt = Vec4::new(random.y, random.z, random.w, random.x) * offset.x
                + Vec4::new(random.z, random.w, random.y, -random.y) * offset.y;
            (0.6 * random + 1.6 * tilt) * (1.0 - offset.length_squared() / 0.75).max(0.0).powi(3)
        };
        self.around(texel, 1).map(contribution).sum()
    }
}

/// A pattern, row by row. `value` gets each texel's position, and its index in any other pattern.
pub(super) fn each_texel(value: impl Fn(Vec2, usize) -> Vec4) -> Vec<Vec4> {
    let texel = |k: i32| value(IVec2::new(k % SIDE_PX, k / SIDE_PX).as_vec2(), k as usize);
    (0..SIDE_PX * SIDE_PX).map(texel).collect()
}

/// Replaces the x and y channels with the gradient of the x channel.
pub(super) fn with_slopes(texels: &[Vec4], steepness: f32) -> Vec<Vec4> {
    let height = |texel: IVec2| {
        texels[((texel.y & (SIDE_PX - 1)) * SIDE_PX + (texel.x & (SIDE_PX - 1))) as usize].x
    };
    each_texel(|texel, index| {
        let rise = |axis| height(texel.as_ivec2() + axis) - height(texel.as_ivec2() - axis);
        let [x, y] = IVec2::AXES.map(|axis| steepness * rise(axis));
        Vec4::new(x, y, texels[index].z, texels[index].w)
    })
}

/// Four channels of fractal noise, in four octaves. `gains` has each channel's ratio of amplitudes between octaves.
/// `features` is the number of lattice points along the side in the coarsest octave.
pub(super) fn fractal_noise(features: i32, gains: Vec4) -> Vec<Vec4> {
    let octaves = [3, 2, 1, 0].map(|k| RandomLattice::new(features << k, (features + k) as u64));
    each_texel(|texel, _| {
        octaves.iter().fold(Vec4::ZERO, |finer, lattice| finer * gains + lattice.noise(texel))
    })
}
