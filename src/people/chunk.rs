//! The blocks of 16 × 16 cells in which the finer ranks are made and kept.

use rustc_hash::FxHashSet;

use super::geometry::Cap;
use crate::grid::{CellId, LatticePos, LatticeRect, Level};

const LEVELS: u8 = 4;
const SIDE: i32 = 1 << LEVELS;

/// It is known by the cell, four levels up, at its first corner. A pole is a chunk of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Chunk(CellId);

impl Chunk {
    #[inline]
    pub fn holding(cell: CellId) -> Self {
        let LatticePos { diamond, x, y } = cell.lattice_pos();
        let level = Level::clamped(cell.level().get() - LEVELS);
        Self(LatticePos { diamond, x: x >> LEVELS, y: y >> LEVELS }.cell(level))
    }

    /// A cell's place among the cells of its chunk.
    #[inline]
    pub fn place_of(cell: CellId) -> usize {
        let pos = cell.lattice_pos();
        (pos.y % SIDE * SIDE + pos.x % SIDE) as usize
    }

    /// Whether a cell is in the last row or column of its chunk, or is a pole. No site is chosen there, so those of two
    /// chunks are never side by side, and each chunk can choose its own alone.
    pub fn is_on_rim(cell: CellId) -> bool {
        let pos = cell.lattice_pos();
        [pos.x, pos.y].iter().any(|&v| v % SIDE == SIDE - 1 || v == cell.level().side())
    }

    /// Those that meet at one corner, which is a cell four levels up.
    fn around_corner(corner: CellId) -> impl Iterator<Item = Self> {
        let owner =
            move |triangle: u64| Self(CellId::from_valid_index(corner.level(), triangle / 2 + 1));
        corner.corner_indices().into_iter().map(owner).chain([Self(corner)])
    }

    fn corners(self) -> [LatticePos; 4] {
        let (first, side) = (self.0.lattice_pos(), self.0.level().side());
        let step = if first.x.max(first.y) == side { 0 } else { 1 };
        [(0, 0), (step, 0), (0, step), (step, step)].map(|step| first.step(step))
    }

    fn in_order(chunks: impl Iterator<Item = Self>) -> Vec<Self> {
        let mut chunks: Vec<Self> = chunks.collect();
        chunks.sort_unstable();
        chunks.dedup();
        chunks
    }

    /// Itself and all that it touches, which between them hold all within 12 cells' spacing of it.
    pub fn with_neighbours(self) -> Vec<Self> {
        Self::in_order(
            self.corners()
                .into_iter()
                .flat_map(|pos| Self::around_corner(pos.cell(self.0.level()))),
        )
    }

    /// The chunks one level up that hold all within 5 of their cells' spacing of it.
    pub fn above(self) -> Vec<Self> {
        let level = Level::clamped(self.0.level().get() - 1);
        let shared = self.corners().into_iter().filter(|pos| (pos.x | pos.y) & 1 == 0);
        Self::in_order(shared.flat_map(|pos| {
            Self::around_corner(LatticePos { x: pos.x / 2, y: pos.y / 2, ..pos }.cell(level))
        }))
    }

    pub fn all(level: Level) -> impl Iterator<Item = Self> {
        Level::clamped(level.get() - LEVELS).cells().map(Self)
    }

    /// Its place among [`all`](Self::all) of its level.
    pub fn index(self) -> usize {
        self.0.index() as usize
    }

    /// All those of a level that may have a cell in the cap, in order.
    pub fn touching(cap: Cap, level: Level) -> Vec<Self> {
        let coarse = Level::clamped(level.get() - LEVELS);
        let first = CellId::holding(cap.middle, coarse);
        // A chunk reaches one cell of that level from its first corner.
        let reach = cap.grown(1.2 * coarse.spacing_rad());
        let (mut found, mut seen, mut next) = (vec![first], FxHashSet::from_iter([first]), 0);
        while let Some(&cell) = found.get(next) {
            let around = cell.neighbours().into_iter();
            found.extend(around.filter(|&other| seen.insert(other) && reach.holds(other.point())));
            next += 1;
        }
        found.sort_unstable();
        // Each of its two triangles lies in a circle.
        let touches = |chunk: &Self| {
            let [first, along_x, along_y, far] =
                chunk.corners().map(|pos| pos.cell(coarse).point());
            let circles = [along_x, along_y].map(|beside| Cap::around(&[first, beside, far]));
            circles.iter().any(|own| cap.grown(own.radius).holds(own.middle))
        };
        found.into_iter().map(Self).filter(touches).collect()
    }

    pub fn level(self) -> Level {
        Level::clamped(self.0.level().get() + LEVELS)
    }

    pub fn rect(self) -> LatticeRect {
        let first = LatticeRect::of_cell(self.0.at_level(self.level()));
        let is_pole = first.low.contains(&self.level().side());
        LatticeRect { high: first.low.map(|v| if is_pole { v } else { v + SIDE - 1 }), ..first }
    }

    pub fn cells(self) -> impl Iterator<Item = CellId> {
        let level = self.level();
        self.rect().positions().map(move |pos| pos.cell(level))
    }

    /// It holds the centres of all its cells.
    pub fn cap(self) -> Cap {
        let LatticeRect { level, diamond, low, high } = self.rect();
        // The ends of its long diagonal.
        let ends = [[low[0], high[1]], [high[0], low[1]]];
        Cap::around(&ends.map(|[x, y]| LatticePos { diamond, x, y }.cell(level).point()))
            .grown(0.5 * level.spacing_rad())
    }
}
