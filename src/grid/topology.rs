//! Adjacency: neighbours, rings, shared corners, and the matching cell on another level.

use super::lattice::STEPS;
use super::{Around, CellId, LatticePos, Level};

/// The lattice triangles around a position, as their centroids in thirds of a step.
/// Triangle k lies between neighbours k − 1 and k.
const CORNER_THIRDS: [(i32, i32); 6] = [(1, -1), (2, 1), (1, 2), (-1, 1), (-2, -1), (-1, -2)];

impl CellId {
    /// The cells that share a side with this one, anticlockwise seen from outside.
    /// Side k, from corner k to corner k + 1, faces neighbour k.
    #[inline]
    pub fn neighbours(self) -> Around<CellId> {
        if self.is_clear_of_seams() {
            Around::six(STEPS.map(|step| self.inner_step(step)))
        } else {
            self.neighbours_on_seam()
        }
    }

    /// Whether all the cell's neighbours are in its own diamond.
    #[inline]
    fn is_clear_of_seams(self) -> bool {
        let last = self.level().side() - 1;
        (1..last).contains(&self.x()) && (1..last).contains(&self.y())
    }

    fn neighbours_on_seam(self) -> Around<CellId> {
        let (level, pos) = (self.level(), self.lattice_pos());
        if self.is_pole() {
            let last = level.side() - 1;
            return Around::from_fn(5, |k| match pos.diamond {
                0 => Self::pack(level, k as u8, 0, last),
                _ => Self::pack(level, 9 - k as u8, last, 0),
            });
        }
        let towards = |k: usize| pos.step(STEPS[k]).cell(level);
        if self.is_pentagon() {
            Around::five([0, 1, 2, 3, 5].map(towards))
        } else {
            Around::from_fn(6, towards)
        }
    }

    /// The rings around this cell, outward, until the sphere is covered: first the cell itself, then
    /// its neighbours, and so on. Each ring is sorted by id.
    ///
    /// ```
    /// let cell: hexorb::grid::CellId = "L5-C-12-20".parse()?;
    /// let sizes: Vec<usize> = cell.rings().take(4).map(|ring| ring.len()).collect();
    /// assert_eq!(sizes, [1, 6, 12, 18]);
    /// # Ok::<(), hexorb::ValueError>(())
    /// ```
    pub fn rings(self) -> impl Iterator<Item = Vec<CellId>> {
        let mut inner: Vec<CellId> = Vec::new();
        std::iter::successors(Some(vec![self]), move |ring| {
            // The neighbours across any one side are nearly sorted already, which makes the sort fast.
            let around: Vec<[CellId; 6]> =
                ring.iter().map(|cell| cell.neighbours().padded()).collect();
            let mut outer = Vec::with_capacity(6 * ring.len());
            for side in 0..6 {
                outer.extend(around.iter().map(|cells| cells[side]));
            }
            outer.sort();
            outer.dedup();
            // Remove this ring's cells and the inner ring's, by stepping through the sorted lists together.
            for known in [ring, &inner] {
                let mut known = known.iter().peekable();
                outer.retain(|cell| {
                    while known.next_if(|&other| other < cell).is_some() {}
                    known.peek() != Some(&cell)
                });
            }
            inner.clone_from(ring);
            (!outer.is_empty()).then_some(outer)
        })
    }

    /// The cell of another level that holds this cell's centre.
    ///
    /// On a finer level the result has exactly the same centre. A centre on the border between two coarser
    /// cells goes to the lower id; three in four centres lie on a border of the next coarser level.
    ///
    /// ```
    /// use hexorb::grid::{CellId, Level};
    ///
    /// let cell: CellId = "L5-C-12-20".parse()?;
    /// let finer = cell.at_level(Level::new(16)?);
    /// assert_eq!(finer.centre(), cell.centre());
    /// assert_eq!(finer.at_level(cell.level()), cell);
    /// # Ok::<(), hexorb::ValueError>(())
    /// ```
    pub fn at_level(self, level: Level) -> CellId {
        let pos = self.lattice_pos();
        if let Some(finer) = level.get().checked_sub(self.level().get()) {
            return LatticePos { x: pos.x << finer, y: pos.y << finer, ..pos }.cell(level);
        }
        let coarser = self.level().get() - level.get();
        let triangle = pos.coarse_triangle(coarser).map(|coarse| coarse.cell(level));
        if coarser == 1 {
            // The first and the last are the ends of the edge that this cell splits.
            triangle[0].min(triangle[2])
        } else {
            Self::lowest_nearest(self.point(), triangle)
        }
    }

    /// The dense indices of the cell's corners. Each cell i but the poles owns corners 2(i - 1) and
    /// 2(i - 1) + 1, so a level has 20·4^level.
    #[inline]
    pub(crate) fn corner_indices(self) -> Around<u64> {
        let (level, pos) = (self.level(), self.lattice_pos());
        let n = level.side();
        if self.x() > 0 && self.y() > 0 {
            let (base, row) = (2 * (self.index() - 1), 2 * n as u64);
            let below = base - row;
            return Around::six([below + 1, base, base + 1, base - 2, below - 1, below - 2]);
        }
        let index = |diamond: u8, x: i32, y: i32, upper: bool| {
            2 * (Self::pack(level, diamond, x, y).index() - 1) + u64::from(upper)
        };
        if self.is_pole() {
            return Around::from_fn(5, |k| match pos.diamond {
                0 => index((k as u8 + 4) % 5, 0, n - 1, true),
                _ => index(9 - k as u8, n - 1, 0, false),
            });
        }
        Around::from_fn(if self.is_pentagon() { 5 } else { 6 }, |k| {
            let thirds = LatticePos { x: 3 * pos.x, y: 3 * pos.y, ..pos };
            let LatticePos { diamond, x, y } = thirds.step(CORNER_THIRDS[k]).unfolded(3 * n);
            index(diamond, x / 3, y / 3, y % 3 == 2)
        })
    }

    /// The dense index of the next corner along a side. The side lies between cells `edge` and `edge + 1`
    /// of [`meeting_at`](Self::meeting_at).
    #[inline]
    pub(crate) fn corner_beyond(level: Level, corner: u64, edge: usize) -> u64 {
        if !Self::from_valid_index(level, corner / 2 + 1).is_clear_of_seams() {
            return Self::corner_beyond_on_seam(level, corner, edge);
        }
        let row = 2 * i64::from(level.side());
        let steps = [[1 - row, 3, 1], [-1, row - 1, -3]];
        corner.wrapping_add_signed(steps[(corner % 2) as usize][edge])
    }

    fn corner_beyond_on_seam(level: Level, corner: u64, edge: usize) -> u64 {
        let around = Self::meeting_at(level, corner)[edge].corner_indices();
        let index = around.iter().position(|&other| other == corner).unwrap_or(0);
        around[(index + around.len() - 1) % around.len()]
    }

    /// The three cells that meet at the corner with this dense index, anticlockwise.
    #[inline]
    pub(crate) fn meeting_at(level: Level, corner: u64) -> [CellId; 3] {
        let owner = Self::from_valid_index(level, corner / 2 + 1);
        let first = (corner % 2) as usize;
        let towards = |k: usize| match owner.is_clear_of_seams() {
            true => owner.inner_step(STEPS[k]),
            false => owner.lattice_pos().step(STEPS[k]).cell(level),
        };
        [owner, towards(first), towards(first + 1)]
    }
}
