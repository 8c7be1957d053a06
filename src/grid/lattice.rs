//! Positions in a diamond's lattice, and how they map across the seams between diamonds.

/// The steps to the six neighbours in a diamond, anticlockwise.
pub(crate) const STEPS: [(i32, i32); 6] = [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)];

/// A position in one diamond's lattice of cell centres.
///
/// A diamond owns `0..n` on both axes. Its far border, at `n`, belongs to the next diamonds or to a
/// pole, so a cell on a seam has more than one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LatticePos {
    pub diamond: u8,
    pub x: i32,
    pub y: i32,
}

impl LatticePos {
    pub fn step(self, (dx, dy): (i32, i32)) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }

    /// Whether the position lies on a border of its diamond, which has side `n`.
    #[inline]
    pub fn is_on_seam(self, n: i32) -> bool {
        !(1..n).contains(&self.x) || !(1..n).contains(&self.y)
    }

    /// Maps a position with negative coordinates into the adjacent diamond. Diamonds have side `n`.
    #[inline]
    pub fn unfolded(mut self, n: i32) -> Self {
        while self.x < 0 || self.y < 0 {
            let Self { diamond, x, y } = self;
            let previous = (diamond + 4) % 5;
            self = match (diamond < 5, x < 0) {
                (true, true) => Self { diamond: previous, x: n + x - y, y: n + x },
                (true, false) => Self { diamond: previous + 5, x, y: n + y },
                (false, true) => Self { diamond: diamond - 5, x: n + x, y },
                (false, false) => Self { diamond: previous + 5, x: n + y, y: n + y - x },
            };
        }
        self
    }

    /// The corners of the lattice triangle that contains a point, with the point's barycentric weights. The
    /// point is given as an offset from this position, from 0 to 1 on each axis.
    #[inline]
    pub fn weighted_triangle(self, glam::DVec2 { x, y }: glam::DVec2) -> [(Self, f64); 3] {
        let side = self.step(if x >= y { (1, 0) } else { (0, 1) });
        [(self, 1.0 - x.max(y)), (side, (x - y).abs()), (self.step((1, 1)), x.min(y))]
    }

    /// The lattice triangle that contains this position on the grid `levels` levels coarser.
    pub fn coarse_triangle(self, levels: u8) -> [Self; 3] {
        let origin = Self { x: self.x >> levels, y: self.y >> levels, ..self };
        let mask = (1 << levels) - 1;
        let (x, y) = (self.x & mask, self.y & mask);
        // On the far border the remainder is zero, so the triangle never steps out of the diamond.
        let diagonal = (i32::from(x > 0), i32::from(y > 0));
        let side = if x >= y { (diagonal.0, 0) } else { (0, diagonal.1) };
        [origin, origin.step(side), origin.step(diagonal)]
    }
}
