//! Chunks: the blocks of 16 × 16 cells in which local places and roads are generated and cached.

use rustc_hash::FxHashSet;

use super::geometry::Cap;
use crate::grid::{CellId, LatticePos, LatticeRect, Level};

/// How many levels coarser than its cells a chunk's identifying cell is.
const LEVELS: u8 = 4;
const SIDE: i32 = 1 << LEVELS;

/// A block of 16 × 16 cells, named by the cell four levels coarser at its first corner. A pole is its own chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Chunk(CellId);

impl Chunk {
    #[inline]
    pub fn holding(cell: CellId) -> Self {
        let LatticePos { diamond, x, y } = cell.lattice_pos();
        let level = Level::clamped(cell.level().get() - LEVELS);
        Self(LatticePos { diamond, x: x >> LEVELS, y: y >> LEVELS }.cell(level))
    }

    /// The index of a cell among the [`cells`](Self::cells) of its chunk.
    #[inline]
    pub fn index_of(cell: CellId) -> usize {
        let pos = cell.lattice_pos();
        (pos.y % SIDE * SIDE + pos.x % SIDE) as usize
    }

    /// Whether a cell is a pole or lies in the last row or column of its chunk. No site is chosen there, so sites
    /// of different chunks are never adjacent, and each chunk can choose its sites independently.
    pub fn is_on_rim(cell: CellId) -> bool {
        let pos = cell.lattice_pos();
        [pos.x, pos.y].iter().any(|&v| v % SIDE == SIDE - 1 || v == cell.level().side())
    }

    /// The chunks that meet at `corner`, a cell four levels coarser.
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

    fn sorted(chunks: impl Iterator<Item = Self>) -> Vec<Self> {
        let mut chunks: Vec<Self> = chunks.collect();
        chunks.sort_unstable();
        chunks.dedup();
        chunks
    }

    /// This chunk and the chunks that touch it. Together they cover everything within 12 cell spacings of it.
    pub fn with_neighbours(self) -> Vec<Self> {
        Self::sorted(
            self.corners()
                .into_iter()
                .flat_map(|pos| Self::around_corner(pos.cell(self.0.level()))),
        )
    }

    /// The chunks one level coarser that cover everything within 5 of their cell spacings of this chunk.
    pub fn coarser_chunks(self) -> Vec<Self> {
        let level = Level::clamped(self.0.level().get() - 1);
        let shared = self.corners().into_iter().filter(|pos| (pos.x | pos.y) & 1 == 0);
        Self::sorted(shared.flat_map(|pos| {
            Self::around_corner(LatticePos { x: pos.x / 2, y: pos.y / 2, ..pos }.cell(level))
        }))
    }

    pub fn all(level: Level) -> impl Iterator<Item = Self> {
        Level::clamped(level.get() - LEVELS).cells().map(Self)
    }

    /// The index of this chunk in [`all`](Self::all) for its level.
    pub fn index(self) -> usize {
        self.0.index() as usize
    }

    /// The chunks of a level that may have a cell in `cap`, sorted.
    pub fn touching(cap: Cap, level: Level) -> Vec<Self> {
        let coarse = Level::clamped(level.get() - LEVELS);
        let first = CellId::holding(cap.middle, coarse);
        // A chunk extends one coarse cell from its first corner.
        let reach = cap.grown(1.2 * coarse.spacing_rad());
        let (mut found, mut seen, mut next) = (vec![first], FxHashSet::from_iter([first]), 0);
        while let Some(&cell) = found.get(next) {
            let around = cell.neighbours().into_iter();
            found.extend(around.filter(|&other| seen.insert(other) && reach.holds(other.point())));
            next += 1;
        }
        found.sort_unstable();
        // Test the bounding circle of each of the chunk's two triangles.
        let touches = |chunk: &Self| {
            let [first, along_x, along_y, far] =
                chunk.corners().map(|pos| pos.cell(coarse).point());
            let circles = [along_x, along_y].map(|beside| Cap::around(&[first, beside, far]));
            circles.iter().any(|circle| cap.grown(circle.radius).holds(circle.middle))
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

    /// A cap that contains the centres of all the chunk's cells.
    pub fn cap(self) -> Cap {
        let LatticeRect { level, diamond, low, high } = self.rect();
        // The ends of the chunk's long diagonal.
        let ends = [[low[0], high[1]], [high[0], low[1]]];
        Cap::around(&ends.map(|[x, y]| LatticePos { diamond, x, y }.cell(level).point()))
            .grown(0.5 * level.spacing_rad())
    }
}
