//! A whole level or a region, in parts that can be worked on one at a time.

use glam::DVec3;

use super::{Band, CellId, CornerId, Level, Region, RegionCell};

/// A region's parts have up to this many cells.
const RUN_CELLS: usize = 4096;

pub(crate) enum Scope {
    Planet(Level),
    /// Its cells, and the dense indices of their corners, both in order.
    Region {
        region: Region,
        members: Vec<RegionCell>,
        corners: Vec<u64>,
    },
}

/// One after another, a scope's parts hold each of its cells, and each of its corners, once and in order.
#[derive(Clone, Copy)]
pub(crate) enum ScopePart<'a> {
    Band(Band),
    Run { members: &'a [RegionCell], corners: &'a [u64] },
}

impl Scope {
    pub fn of(region: Region) -> Self {
        let members = region.members();
        let mut corners: Vec<u64> =
            members.iter().flat_map(|member| member.cell.corner_indices()).collect();
        corners.sort_unstable();
        corners.dedup();
        Self::Region { region, members, corners }
    }

    pub fn level(&self) -> Level {
        match self {
            Self::Planet(level) => *level,
            Self::Region { region, .. } => region.middle().level(),
        }
    }

    pub fn region(&self) -> Option<Region> {
        match self {
            Self::Planet(_) => None,
            Self::Region { region, .. } => Some(*region),
        }
    }

    pub fn cell_count(&self) -> usize {
        match self {
            Self::Planet(level) => level.cell_count() as usize,
            Self::Region { members, .. } => members.len(),
        }
    }

    /// A cell's place among the scope's.
    #[inline]
    pub fn index_of(&self, cell: CellId) -> Option<usize> {
        match self {
            Self::Planet(_) => Some(cell.index() as usize),
            Self::Region { members, .. } => {
                members.binary_search_by_key(&cell, |member| member.cell).ok()
            }
        }
    }

    /// A cell's column and row, in a region.
    pub fn number_of(&self, cell: CellId) -> Option<[i32; 2]> {
        match self {
            Self::Planet(_) => None,
            Self::Region { members, .. } => Some(members[self.index_of(cell)?].number),
        }
    }

    /// The place of one of its cells' corners among the scope's.
    #[inline]
    pub fn corner_place(&self, corner: u64) -> usize {
        match self {
            Self::Planet(_) => corner as usize,
            Self::Region { corners, .. } => corners.partition_point(|&other| other < corner),
        }
    }

    pub fn parts(&self) -> Vec<ScopePart<'_>> {
        match self {
            Self::Planet(level) => Band::all(*level).map(ScopePart::Band).collect(),
            Self::Region { members, corners, .. } => {
                let count = members.len().div_ceil(RUN_CELLS);
                let share =
                    |k: usize| &corners[corners.len() * k / count..corners.len() * (k + 1) / count];
                members
                    .chunks(RUN_CELLS)
                    .enumerate()
                    .map(|(k, members)| ScopePart::Run { members, corners: share(k) })
                    .collect()
            }
        }
    }
}

impl ScopePart<'_> {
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

    /// A quick way to the centres of its cells and their neighbours.
    pub fn centre_finder(self) -> impl Fn(CellId) -> DVec3 {
        let near = match self {
            Self::Band(band) => Some(super::Patch::centres(band.rect().grown())),
            Self::Run { .. } => None,
        };
        move |cell| {
            near.as_ref()
                .and_then(|near| near.get(cell.lattice_pos()))
                .copied()
                .unwrap_or_else(|| cell.point())
        }
    }

    /// The dense indices of its share of the corners.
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

    /// The same, with their points.
    pub fn corners(self) -> Vec<(u64, DVec3)> {
        match self {
            Self::Band(band) => band.corners(),
            Self::Run { members, corners } => corners
                .iter()
                .map(|&corner| {
                    (corner, CornerId::from_valid_index(members[0].cell.level(), corner).point())
                })
                .collect(),
        }
    }
}
