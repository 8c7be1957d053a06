//! Ids for the corners and the sides that cells share.

use super::geometry::circumcentre;
use super::{Around, CellId, Level, STEPS};
use crate::ValueError;

/// A point where three cells meet.
///
/// ```
/// use hexorb::grid::{CellId, CornerId, Mesh};
///
/// let cell: CellId = "L3-C-2-5".parse()?;
/// let corner = cell.corner_ids()[0];
/// assert!(corner.cells().contains(&cell));
/// assert_eq!(CornerId::from_index(corner.level(), corner.index())?, corner);
/// let in_mesh = Mesh::new(cell.level())?.faces()[cell.index() as usize][0];
/// assert_eq!(corner.index(), u64::from(in_mesh));
/// # Ok::<(), hexorb::ValueError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CornerId {
    level: Level,
    index: u64,
}

/// The border between two cells. Both cells give it the same id.
///
/// ```
/// use hexorb::grid::{CellId, SideId};
///
/// let cell: CellId = "L3-C-2-5".parse()?;
/// let (side, neighbour) = (cell.side_ids()[4], cell.neighbours()[4]);
/// assert!(neighbour.side_ids().contains(&side) && side.cells().contains(&neighbour));
/// assert!(side.corners().iter().all(|corner| corner.sides().contains(&side)));
/// assert_eq!(SideId::from_index(side.level(), side.index())?, side);
/// # Ok::<(), hexorb::ValueError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SideId {
    level: Level,
    index: u64,
}

/// Range-checks the index of a corner or side. Every cell except the poles owns `per_cell` of them.
fn checked(what: &'static str, level: Level, index: u64, per_cell: u64) -> Result<u64, ValueError> {
    let count = per_cell * (level.cell_count() - 2);
    if index < count {
        Ok(index)
    } else {
        Err(ValueError::new(what, index, format!("level {level} has {count}")))
    }
}

impl CornerId {
    pub(crate) fn from_valid_index(level: Level, index: u64) -> Self {
        Self { level, index }
    }

    /// The corner with this [`index`](Self::index).
    ///
    /// # Errors
    /// If the index is not below 20·4^level.
    pub fn from_index(level: Level, index: u64) -> Result<Self, ValueError> {
        Ok(Self { level, index: checked("corner index", level, index, 2)? })
    }

    /// The level of the corner's cells.
    pub fn level(self) -> Level {
        self.level
    }

    /// The corner's dense index within its level, which is its index in
    /// [`Mesh::corners`](super::Mesh::corners).
    pub fn index(self) -> u64 {
        self.index
    }

    /// The cells that meet here, anticlockwise seen from outside.
    pub fn cells(self) -> [CellId; 3] {
        CellId::meeting_at(self.level, self.index)
    }

    /// The sides that meet here. Side k lies between cell k and the next.
    pub fn sides(self) -> [SideId; 3] {
        let [a, b, c] = self.cells();
        [SideId::between(a, b), SideId::between(b, c), SideId::between(c, a)]
    }

    /// The corner's position on the unit sphere.
    pub fn xyz(self) -> [f64; 3] {
        self.point().into()
    }

    pub(crate) fn point(self) -> glam::DVec3 {
        let [a, b, c] = self.cells().map(CellId::point);
        circumcentre(a, b, c)
    }
}

impl SideId {
    /// The side between two neighbours. Its owner is the cell that crosses it by one of the first three
    /// [`STEPS`].
    fn between(a: CellId, b: CellId) -> Self {
        let owned = |owner: CellId, other: CellId| {
            let leads_there = |&step| owner.lattice_pos().step(step).cell(owner.level()) == other;
            let step = if owner.is_pole() { None } else { STEPS[..3].iter().position(leads_there) };
            step.map(|step| 3 * (owner.index() - 1) + step as u64)
        };
        let index = owned(a, b).or_else(|| owned(b, a)).expect("the cells are neighbours");
        Self { level: a.level(), index }
    }

    /// The side with this [`index`](Self::index).
    ///
    /// # Errors
    /// If the index is not below 30·4^level.
    pub fn from_index(level: Level, index: u64) -> Result<Self, ValueError> {
        Ok(Self { level, index: checked("side index", level, index, 3)? })
    }

    /// The level of the side's cells.
    pub fn level(self) -> Level {
        self.level
    }

    /// The side's dense index within its level.
    pub fn index(self) -> u64 {
        self.index
    }

    /// The cells to the left and the right of the side, looking from its first corner to its second.
    pub fn cells(self) -> [CellId; 2] {
        let owner = CellId::from_valid_index(self.level, self.index / 3 + 1);
        [owner, owner.lattice_pos().step(STEPS[(self.index % 3) as usize]).cell(self.level)]
    }

    /// The corners at the two ends of the side.
    pub fn corners(self) -> [CornerId; 2] {
        // The sides that a cell owns are its first three.
        let (corners, side) = (self.cells()[0].corner_ids(), (self.index % 3) as usize);
        [corners[side], corners[side + 1]]
    }
}

impl CellId {
    /// The ids of the cell's corners, in the order of [`corners`](Self::corners).
    pub fn corner_ids(self) -> Around<CornerId> {
        self.corner_indices().map(|index| CornerId { level: self.level(), index })
    }

    /// The ids of the cell's sides, in the order of its [`neighbours`](Self::neighbours).
    pub fn side_ids(self) -> Around<SideId> {
        self.neighbours().map(|other| SideId::between(self, other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_side_has_one_id_two_cells_and_their_two_common_corners() {
        for level in (0..4).map(Level::clamped) {
            let mut uses = vec![0; 30 << (2 * level.get())];
            for cell in level.cells() {
                let corners = cell.corner_ids();
                for (k, side) in cell.side_ids().into_iter().enumerate() {
                    uses[side.index() as usize] += 1;
                    let (other, next) = (cell.neighbours()[k], corners[(k + 1) % corners.len()]);
                    let from_left = ([cell, other], [corners[k], next]);
                    let from_right = ([other, cell], [next, corners[k]]);
                    assert!([from_left, from_right].contains(&(side.cells(), side.corners())));
                    assert!(corners[k].point().distance(cell.corners()[k].into()) < 1e-14);
                }
            }
            assert!(uses.iter().all(|&count| count == 2));
            assert!(SideId::from_index(level, uses.len() as u64).is_err());
        }
    }
}
