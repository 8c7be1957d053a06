//! Tiles: the unit in which the ground is made, cached and drawn.

use super::{LatticeRect, Level};

/// A block of 64 × 64 cells of a diamond, or the whole diamond on a level that has fewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Tile {
    pub level: Level,
    pub diamond: u8,
    /// The tile's column and row among the diamond's tiles.
    pub place: [i32; 2],
}

impl Tile {
    /// The finest level on which one tile is a whole diamond.
    pub const WHOLE_LEVEL: Level = Level::clamped(6);
    /// The most cells along a tile's side.
    pub const SIDE: i32 = Self::WHOLE_LEVEL.side();

    /// The tile one level up that covers this one, unless this is a whole diamond already.
    pub fn parent(self) -> Option<Self> {
        (self.level > Self::WHOLE_LEVEL).then(|| Self {
            level: Level::clamped(self.level.get() - 1),
            place: self.place.map(|v| v / 2),
            ..self
        })
    }

    /// The tile's positions and their far border.
    pub fn rect(self) -> LatticeRect {
        let side = self.level.side().min(Self::SIDE);
        let low = self.place.map(|v| v * side);
        LatticeRect { level: self.level, diamond: self.diamond, low, high: low.map(|v| v + side) }
    }
}
