//! Seeds, and the SplitMix64 hash that derives random numbers from them.

use std::fmt;
use std::str::FromStr;

use crate::ValueError;

/// The source of a world's randomness: a number, or any word.
///
/// ```
/// use hexorb::world::Seed;
///
/// assert_eq!("42".parse(), Ok(Seed::from(42)));
/// assert_ne!("oak".parse::<Seed>()?, "ash".parse()?);
/// # Ok::<(), hexorb::ValueError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seed(u64);

impl Seed {
    /// Returns a hash of this seed and `key` (SplitMix64's finaliser). A literal key, as in `mix(20)`, is an
    /// arbitrary salt that gives one use its own random numbers. Changing a salt changes what a seed makes.
    #[inline]
    pub(crate) fn mix(self, key: u64) -> Self {
        let mut bits = self
            .0
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .wrapping_add(key)
            .wrapping_add(0x632b_e59b_d9b4_e019);
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ bits >> 31)
    }

    pub(crate) fn bits(self) -> u64 {
        self.0
    }

    /// Returns a uniform number in `0..1`. The seed must come from [`mix`](Self::mix).
    #[inline]
    pub(crate) fn unit(self) -> f32 {
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    /// Returns a uniformly distributed point on the unit sphere. The seed must come from [`mix`](Self::mix).
    pub(crate) fn direction(self) -> glam::DVec3 {
        let [height, turn, ..] = self.signed_units();
        let ((sin, cos), radius) =
            (libm::sincos(turn * std::f64::consts::PI), (1.0 - height * height).sqrt());
        glam::DVec3::new(radius * sin, height, radius * cos)
    }

    /// Returns four independent numbers between -1 and 1. The seed must come from [`mix`](Self::mix).
    #[inline]
    pub(crate) fn signed_units(self) -> [f64; 4] {
        let unit = |shift: u32| (f64::from((self.0 >> shift) as i16) + 0.5) / 32768.0;
        [unit(0), unit(16), unit(32), unit(48)]
    }
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Self(number)
    }
}

/// Writes a number, which parses back to the same seed.
impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Seed {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let word = text.trim();
        if word.is_empty() {
            return Err(ValueError::new("seed", text, "use a number or any word"));
        }
        let hashed = |_| word.bytes().fold(Self(0), |seed, byte| seed.mix(u64::from(byte)));
        Ok(word.parse().map_or_else(hashed, Self))
    }
}
