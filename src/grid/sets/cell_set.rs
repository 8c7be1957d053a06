//! Sets of cells, divided into chunks that can be processed independently.

use glam::DVec3;

use crate::ValueError;
use crate::grid::{Band, CellId, CornerId, Level, Region, RegionCell, RegionExtent};

/// The most cells in one chunk of a listed set.
const RUN_CELLS: usize = 4096;

/// The cells that are read or exported together: a whole level, or a region of one.
///
/// ```
/// use hexorb::grid::{CellId, CellSet, Level};
///
/// assert_eq!(CellSet::planet(Level::new(2)?).cell_count(), 162);
/// let middle: CellId = "L12-C-900-700".parse()?;
/// assert_eq!(CellSet::hexes(middle, 20, 15)?.cell_count(), 300);
/// let vale = CellSet::rings(middle, 2)?;
/// assert_eq!(vale.cells().position(|cell| cell == middle), vale.index_of(middle));
/// # Ok::<(), hexorb::ValueError>(())
/// ```
#[derive(Clone, Debug)]
pub struct CellSet {
    level: Level,
    listed: Option<CellList>,
}

/// An explicit list of cells, and the dense indices of their corners. Both are sorted.
#[derive(Clone, Debug)]
struct CellList {
    /// The region that numbers the cells, or `None` for an unnumbered subset of the planet.
    region: Option<Region>,
    members: Vec<RegionCell>,
    corners: Vec<u64>,
}

/// A part of a [`CellSet`]. Taken in order, the chunks hold each cell and each corner once, sorted.
#[derive(Clone, Copy)]
pub(crate) enum CellSetChunk<'a> {
    Band(Band),
    Run { members: &'a [RegionCell], corners: &'a [u64] },
}

impl CellSet {
    /// Every cell of a level.
    pub fn planet(level: Level) -> Self {
        Self { level, listed: None }
    }

    /// A cell and this many rings around it.
    ///
    /// # Errors
    /// If there are more than 499 rings.
    pub fn rings(middle: CellId, rings: u32) -> Result<Self, ValueError> {
        Region::new(middle, RegionExtent::Rings(rings)).map(Self::of)
    }

    /// Columns and rows of flat-topped hexes around a cell, with north up. Beyond a pentagon a wedge is missing.
    ///
    /// # Errors
    /// If either number is not from 1 to 999.
    pub fn hexes(middle: CellId, columns: u32, rows: u32) -> Result<Self, ValueError> {
        Region::new(middle, RegionExtent::Hexes([columns, rows])).map(Self::of)
    }

    pub(crate) fn of(region: Region) -> Self {
        Self::of_members(Some(region), region.members())
    }

    /// `members` must not be empty.
    fn of_members(region: Option<Region>, members: Vec<RegionCell>) -> Self {
        let mut corners: Vec<u64> =
            members.iter().flat_map(|member| member.cell.corner_indices()).collect();
        corners.sort_unstable();
        corners.dedup();
        Self { level: members[0].cell.level(), listed: Some(CellList { region, members, corners }) }
    }

    /// An unnumbered set, from sorted cells of one level. Returns `None` if there are no cells.
    pub(crate) fn listed(cells: impl Iterator<Item = CellId>) -> Option<Self> {
        let members: Vec<_> =
            cells.map(|cell| RegionCell { cell, number: [0; 2], walker: None }).collect();
        (!members.is_empty()).then(|| Self::of_members(None, members))
    }

    /// The cells that `keeps` accepts, with their numbers unchanged. Returns `None` if there are none.
    pub(crate) fn filtered(&self, keeps: impl Fn(CellId) -> bool) -> Option<Self> {
        let mut kept = match self.region() {
            Some(_) => self.members().to_vec(),
            None => return Self::listed(self.cells().filter(|&cell| keeps(cell))),
        };
        kept.retain(|member| keeps(member.cell));
        (!kept.is_empty()).then(|| Self::of_members(self.region(), kept))
    }

    pub(crate) fn is_whole_planet(&self) -> bool {
        self.listed.is_none()
    }

    /// The level of the set's cells.
    pub fn level(&self) -> Level {
        self.level
    }

    /// The number of cells in the set.
    pub fn cell_count(&self) -> u64 {
        self.listed.as_ref().map_or(self.level.cell_count(), |listed| listed.members.len() as u64)
    }

    /// The set's cells, sorted by id.
    pub fn cells(&self) -> impl Iterator<Item = CellId> {
        (0..self.cell_count()).map(|index| match &self.listed {
            Some(listed) => listed.members[index as usize].cell,
            None => CellId::from_valid_index(self.level, index),
        })
    }

    /// A cell's index in [`cells`](Self::cells), or `None` if it is not in the set.
    #[inline]
    pub fn index_of(&self, cell: CellId) -> Option<usize> {
        match &self.listed {
            Some(listed) => listed.members.binary_search_by_key(&cell, |member| member.cell).ok(),
            None if cell.level() == self.level => usize::try_from(cell.index()).ok(),
            None => None,
        }
    }

    pub(crate) fn region(&self) -> Option<Region> {
        self.listed.as_ref()?.region
    }

    /// The listed cells with their numbers. Empty for a whole level.
    pub(crate) fn members(&self) -> &[RegionCell] {
        self.listed.as_ref().map_or(&[], |listed| &listed.members)
    }

    /// A cell's column and row, if the set is a region that contains it.
    pub(crate) fn number_of(&self, cell: CellId) -> Option<[i32; 2]> {
        self.region()?;
        Some(self.members().get(self.index_of(cell)?)?.number)
    }

    /// Converts a corner's dense index in the level to its index among the set's corners.
    #[inline]
    pub(crate) fn corner_index_of(&self, corner: u64) -> usize {
        match &self.listed {
            Some(listed) => listed.corners.partition_point(|&other| other < corner),
            None => corner as usize,
        }
    }

    pub(crate) fn chunks(&self) -> Vec<CellSetChunk<'_>> {
        let Some(CellList { members, corners, .. }) = &self.listed else {
            return Band::all(self.level).map(CellSetChunk::Band).collect();
        };
        let count = members.len().div_ceil(RUN_CELLS);
        let corners_of =
            |k: usize| &corners[corners.len() * k / count..corners.len() * (k + 1) / count];
        let runs = members.chunks(RUN_CELLS).enumerate();
        runs.map(|(k, members)| CellSetChunk::Run { members, corners: corners_of(k) }).collect()
    }
}

impl CellSetChunk<'_> {
    pub fn cell_count(self) -> usize {
        match self {
            Self::Band(band) => band.indices().count(),
            Self::Run { members, .. } => members.len(),
        }
    }

    pub fn cells(self) -> Vec<CellId> {
        match self {
            Self::Band(band) => band.cells().collect(),
            Self::Run { members, .. } => members.iter().map(|member| member.cell).collect(),
        }
    }

    pub fn centres(self) -> Vec<DVec3> {
        match self {
            Self::Band(band) => band.centres().collect(),
            Self::Run { members, .. } => members.iter().map(|member| member.cell.point()).collect(),
        }
    }

    /// Returns a function that gives cell centres, quickly for a band's cells and their neighbours.
    pub fn centre_finder(self) -> impl Fn(CellId) -> DVec3 {
        let near = match self {
            Self::Band(band) => Some(crate::grid::Patch::centres(band.rect().grown())),
            Self::Run { .. } => None,
        };
        move |cell| {
            let cached = near.as_ref().and_then(|near| near.get(cell.lattice_pos()));
            cached.copied().unwrap_or_else(|| cell.point())
        }
    }

    /// The dense indices of the corners assigned to this chunk.
    pub fn corner_indices(self) -> Vec<u64> {
        match self {
            Self::Band(band) => band
                .cells()
                .filter(|cell| !cell.is_pole())
                .flat_map(|cell| [2 * cell.index() - 2, 2 * cell.index() - 1])
                .collect(),
            Self::Run { corners, .. } => corners.to_vec(),
        }
    }

    /// The dense index and position of each corner assigned to this chunk.
    pub fn corners(self) -> Vec<(u64, DVec3)> {
        match self {
            Self::Band(band) => band.corners(),
            Self::Run { members, corners } => {
                let level = members[0].cell.level();
                let point = |corner: u64| CornerId::from_valid_index(level, corner).point();
                corners.iter().map(|&corner| (corner, point(corner))).collect()
            }
        }
    }
}
