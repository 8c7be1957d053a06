//! Subdivision levels of the icosahedron.

use std::f64::consts::PI;
use std::fmt;
use std::str::FromStr;

use crate::ValueError;

/// A depth of subdivision, from 0 (a dodecahedron) to 16 (cells of 117 m on Earth).
///
/// ```
/// let level = hexorb::grid::Level::new(3)?;
/// assert_eq!(level.cell_count(), 642);
/// assert_eq!(level.cells().filter(|cell| cell.is_pentagon()).count(), 12);
/// # Ok::<(), hexorb::ValueError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// Level 0, with twelve cells.
    pub const MIN: Self = Self(0);
    /// Level 16, with 42.9 billion cells.
    pub const MAX: Self = Self(16);

    /// The level on which a world is generated and stored.
    pub(crate) const BASE: Self = Self(7);

    /// The level that commands use when none is given.
    pub(crate) const DEFAULT: Self = Self(5);

    /// The level with this number.
    ///
    /// # Errors
    /// If the number is over 16.
    pub fn new(number: u8) -> Result<Self, ValueError> {
        if number <= Self::MAX.0 { Ok(Self(number)) } else { Err(Self::refuse(number)) }
    }

    /// The level with this number, limited to [`MAX`](Self::MAX).
    pub(crate) const fn clamped(number: u8) -> Self {
        if number <= Self::MAX.0 { Self(number) } else { Self::MAX }
    }

    fn refuse(value: impl fmt::Display) -> ValueError {
        ValueError::new("level", value, "use a whole number from 0 to 16")
    }

    /// The level's number.
    pub const fn get(self) -> u8 {
        self.0
    }

    /// How many cells cover the sphere: 10·4^level + 2.
    pub const fn cell_count(self) -> u64 {
        10 * (1 << (2 * self.0)) + 2
    }

    /// The distance between neighbouring centres of hexagons of the mean area.
    pub fn spacing_km(self, radius_km: f64) -> f64 {
        radius_km * self.spacing_rad()
    }

    /// The level's [spacing](Self::spacing_km) as an angle.
    pub(crate) fn spacing_rad(self) -> f64 {
        spacing_rad(self.cell_count())
    }

    /// The level whose spacing is closest to `spacing_km`, by ratio.
    pub(crate) fn nearest(spacing_km: f64, radius_km: f64) -> Self {
        (0..Self::MAX.0)
            .map(Self)
            .find(|level| level.spacing_km(radius_km) < spacing_km * std::f64::consts::SQRT_2)
            .unwrap_or(Self::MAX)
    }

    /// The number of cells along a diamond's side.
    pub(crate) const fn side(self) -> i32 {
        1 << self.0
    }
}

/// The angle between the centres of neighbouring regular hexagons, if this many of them cover the sphere.
pub(super) fn spacing_rad(cell_count: u64) -> f64 {
    let area = 4.0 * PI / cell_count as f64;
    (2.0 * area / 3.0_f64.sqrt()).sqrt()
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Level {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        Self::new(text.trim().parse().map_err(|_| Self::refuse(text))?)
    }
}
