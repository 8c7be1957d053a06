//! Tiles: the unit in which the ground is made, cached and drawn.

use glam::DVec2;

use crate::grid::{LatticeRect, Level};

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

    /// The tile that contains a point of a diamond, whose coordinates run from 0 to 1.
    pub fn holding(level: Level, diamond: u8, place: DVec2) -> Self {
        let across = (level.side() / Self::SIDE).max(1);
        let place = (place * f64::from(across)).to_array().map(|v| (v as i32).clamp(0, across - 1));
        Self { level, diamond, place }
    }

    /// This tile and its ancestors.
    pub fn lineage(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |tile| tile.parent())
    }

    /// The tile one level coarser that covers this one, unless this is a whole diamond already.
    pub fn parent(self) -> Option<Self> {
        (self.level > Self::WHOLE_LEVEL).then(|| Self {
            level: Level::clamped(self.level.get() - 1),
            place: self.place.map(|v| v / 2),
            ..self
        })
    }

    /// The rectangle of the tile's lattice positions, including their far border.
    pub fn rect(self) -> LatticeRect {
        let side = self.level.side().min(Self::SIDE);
        let low = self.place.map(|v| v * side);
        LatticeRect { level: self.level, diamond: self.diamond, low, high: low.map(|v| v + side) }
    }
}
