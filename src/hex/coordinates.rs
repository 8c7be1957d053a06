//! Flat-topped hexes on a plane.

/// A flat-topped hex, in axial coordinates: `q` counts columns eastward, and `r` runs south along a
/// column. Each column starts half a hex lower than the one before.
///
/// ```
/// use hexorb::sight::{Hex, Side};
///
/// assert_eq!(Hex::new(0, 0).neighbour(Side::SouthEast), Hex::new(1, 0));
/// assert_eq!(Hex::new(0, 0).distance(Hex::new(3, -1)), 3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hex {
    pub(crate) q: i32,
    pub(crate) r: i32,
}

/// The sides' names in map files, in the order of [`Side::ALL`].
pub(crate) const SIDE_NAMES: [&str; 6] = ["n", "ne", "se", "s", "sw", "nw"];

/// One of a hex's six sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// The top.
    North,
    /// The upper right.
    NorthEast,
    /// The lower right.
    SouthEast,
    /// The bottom.
    South,
    /// The lower left.
    SouthWest,
    /// The upper left.
    NorthWest,
}

impl Side {
    /// All six sides, clockwise from the top.
    pub const ALL: [Self; 6] = [
        Self::North,
        Self::NorthEast,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::NorthWest,
    ];

    /// The side this many sixths of a turn clockwise.
    #[inline]
    pub(crate) fn turned(self, sixths: i32) -> Self {
        Self::ALL[(self as i32 + sixths).rem_euclid(6) as usize]
    }

    #[inline]
    pub(crate) fn step(self) -> Hex {
        let (q, r) = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)][self as usize];
        Hex { q, r }
    }
}

impl Hex {
    /// The hex at these coordinates. Each is clamped to ±16 million so that arithmetic on hexes cannot
    /// overflow.
    pub fn new(q: i32, r: i32) -> Self {
        const MAX_COORDINATE: i32 = 1 << 24;
        Self {
            q: q.clamp(-MAX_COORDINATE, MAX_COORDINATE),
            r: r.clamp(-MAX_COORDINATE, MAX_COORDINATE),
        }
    }

    /// The column.
    pub const fn q(self) -> i32 {
        self.q
    }

    /// The position along the column, increasing southward.
    pub const fn r(self) -> i32 {
        self.r
    }

    /// The hex across a side.
    #[inline]
    pub fn neighbour(self, side: Side) -> Self {
        self.plus(side.step(), 1)
    }

    /// The number of steps to another hex.
    pub fn distance(self, other: Self) -> u32 {
        let Self { q, r } = other.plus(self, -1);
        q.unsigned_abs().max(r.unsigned_abs()).max((q + r).unsigned_abs())
    }

    /// `self + step * times`, as vectors.
    #[inline]
    pub(crate) fn plus(self, step: Self, times: i32) -> Self {
        Self { q: self.q + step.q * times, r: self.r + step.r * times }
    }

    /// The dot product, scaled so that a single step dotted with itself is 2.
    #[inline]
    pub(crate) fn dot(self, other: Self) -> i32 {
        self.q * (2 * other.q + other.r) + self.r * (2 * other.r + other.q)
    }

    /// The side that faces `other` most squarely.
    #[inline]
    pub(crate) fn side_toward(self, other: Self) -> Side {
        let direction = other.plus(self, -1);
        Side::ALL.into_iter().max_by_key(|side| direction.dot(side.step())).unwrap_or(Side::North)
    }
}
