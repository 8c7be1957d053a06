//! Sets of cells, divided into chunks that can be processed independently.

use glam::DVec3;

use crate::ValueError;
use crate::grid::{
    Around, Band, CellId, CornerId, Level, Patch, Region, RegionCell, RegionExtent, Tiling,
    TilingChunk,
};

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
        (0..self.cell_count()).map(|index| self.cell_by_u64(index))
    }

    /// The cell with an index. The finest levels have more cells than a 32-bit `usize` can count.
    #[inline]
    fn cell_by_u64(&self, index: u64) -> CellId {
        match &self.listed {
            Some(listed) => listed.members[index as usize].cell,
            None => CellId::from_valid_index(self.level, index),
        }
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

    /// The dense index in the level of one of the set's corners.
    #[inline]
    pub(crate) fn level_corner(&self, corner: usize) -> u64 {
        self.listed.as_ref().map_or(corner as u64, |listed| listed.corners[corner])
    }

    /// The band that a chunk of a whole level is, or `None` if the set is listed.
    pub(crate) fn band(&self, chunk: TilingChunk) -> Option<Band> {
        self.is_whole_planet().then(|| Band::starting_at(self.cell_by_index(chunk.cells().start)))
    }
}

impl Tiling for CellSet {
    type Cell = CellId;

    fn chunks(&self) -> Vec<TilingChunk> {
        if let Some(CellList { members, corners, .. }) = &self.listed {
            return TilingChunk::split(members.len(), corners.len());
        }
        let narrowed = |range: std::ops::Range<u64>| range.start as usize..range.end as usize;
        let chunk = |band: Band| {
            TilingChunk::new(narrowed(band.indices()), narrowed(band.corner_indices()))
        };
        Band::all(self.level).map(chunk).collect()
    }

    #[inline]
    fn cell_by_index(&self, index: usize) -> CellId {
        self.cell_by_u64(index as u64)
    }

    #[inline]
    fn index(&self, cell: CellId) -> Option<usize> {
        self.index_of(cell)
    }

    fn name(&self, cell: CellId) -> String {
        cell.to_string()
    }

    fn point(&self, cell: CellId) -> DVec3 {
        cell.point()
    }

    #[inline]
    fn around(&self, cell: CellId) -> Around<CellId> {
        cell.neighbours()
    }

    #[inline]
    fn face(&self, cell: CellId) -> Around<usize> {
        cell.corner_indices().map(|corner| match &self.listed {
            Some(listed) => listed.corners.partition_point(|&other| other < corner),
            None => corner as usize,
        })
    }

    #[inline]
    fn meeting_at(&self, corner: usize) -> [CellId; 3] {
        CellId::meeting_at(self.level, self.level_corner(corner))
    }

    fn corner_points(&self, chunk: TilingChunk) -> Vec<DVec3> {
        let point =
            |corner| CornerId::from_valid_index(self.level, self.level_corner(corner)).point();
        self.band(chunk).map_or_else(|| chunk.corners().map(point).collect(), Band::corners)
    }

    fn centre_finder(&self, chunk: TilingChunk) -> impl Fn(CellId) -> DVec3 {
        let near = self.band(chunk).map(|band| Patch::centres(band.rect().grown()));
        move |cell| {
            let cached = near.as_ref().and_then(|near| near.get(cell.lattice_pos()));
            cached.copied().unwrap_or_else(|| cell.point())
        }
    }
}
