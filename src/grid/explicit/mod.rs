//! A grid whose cells are stored in arrays: a Goldberg grid, a whole level or a region.

mod cell_array;
mod paths;
mod spec;

use std::sync::OnceLock;

use glam::DVec3;

pub use cell_array::{CellArray, CellIndex};
pub use paths::GridPath;
pub(crate) use spec::GridSpec;

use super::geometry::{circumcentre, solid_angle};
use super::goldberg::GoldbergLattice;
use super::{Around, CellId, CellSet, Goldberg, LatLon, Region, Tiling, TilingChunk};
use crate::ValueError;
use crate::value::words::grouped;

/// A point that is nearer than this many mean spacings to a Goldberg cell's centre is certainly in that cell.
const MIN_INRADIUS_SPACINGS: f64 = 0.38;

/// The cells of a game's planet, with their centres, corners and neighbours stored for quick access.
///
/// It is a [Goldberg grid](Self::goldberg) of any size, or [a level or a region](Self::of_cells). Either way the cells
/// are numbered from 0, as in the exports. Methods panic if they are given a [`CellIndex`] from a larger grid.
///
/// ```
/// use hexorb::grid::{CellSet, Goldberg, Grid, LatLon, Level};
///
/// for grid in [Grid::goldberg(Goldberg::nearest(1000)?), Grid::of_cells(CellSet::planet(Level::new(3)?))?] {
///     let cell = grid.cell_at(LatLon::new(48.0, 11.0)?).expect("the grid covers the planet");
///     assert_eq!(grid.cell_at(grid.lat_lon(cell)), Some(cell));
///     for neighbour in grid.neighbours(cell) {
///         assert!(grid.neighbours(neighbour).any(|back| back == cell));
///     }
///     assert_eq!(grid.cells().filter(|&cell| grid.corners(cell).len() == 5).count(), 12);
/// }
/// # Ok::<(), hexorb::ValueError>(())
/// ```
pub struct Grid {
    origin: GridOrigin,
    /// The angle between the centres of neighbouring hexagons of the mean area.
    spacing_rad: f64,
    centres: Vec<DVec3>,
    /// The corners' points. Those of a level's cells are found when first needed, since a survey needs none.
    corners: OnceLock<Vec<DVec3>>,
    /// Each cell's neighbours, or [`CellIndex::OUTSIDE`]. A pentagon's sixth repeats its fifth, as in `faces`.
    neighbours: Vec<[u32; 6]>,
    /// Each cell's indices into `corners`.
    faces: Vec<[u32; 6]>,
    /// For each corner, 8 times the index of one of its cells, plus its place in that cell's face.
    corner_owners: Vec<u32>,
}

enum GridOrigin {
    Goldberg(GoldbergLattice),
    Cells(CellSet),
}

/// Identifies any cell of the sphere that a [`Grid`] is cut from, even outside a region. Keys sort as their cells do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum SphereKey {
    Goldberg(CellIndex),
    Level(CellId),
}

impl Grid {
    /// Builds a Goldberg grid, on one core. It takes 128 bytes a cell. Its hexagons differ in area by under 3%.
    pub fn goldberg(goldberg: Goldberg) -> Self {
        let lattice = GoldbergLattice::new(goldberg);
        let centres = lattice.centres();
        let neighbours = lattice.neighbours(&centres);
        let corner_count = 2 * (centres.len() - 2);
        let mut grid = Self {
            origin: GridOrigin::Goldberg(lattice),
            spacing_rad: goldberg.spacing_rad(),
            corners: OnceLock::new(),
            corner_owners: Vec::with_capacity(corner_count),
            faces: vec![[0; 6]; centres.len()],
            centres,
            neighbours,
        };
        grid.add_corners();
        grid
    }

    /// Makes a corner for each triangle of neighbours. The cell with the lowest index owns it.
    fn add_corners(&mut self) {
        let Self { centres, neighbours, faces, corner_owners, .. } = self;
        let mut corners = Vec::with_capacity(corner_owners.capacity());
        let place_of = |cell: u32, around: u32, likely: usize| {
            let around = &neighbours[around as usize];
            // A pentagon's sixth neighbour is a copy, so only the first five places can be trusted unseen.
            match around[likely] == cell && (likely < 5 || around[4] != cell) {
                true => likely,
                false => around.iter().position(|&other| other == cell).unwrap_or(0),
            }
        };
        for (cell, around) in (0..).zip(neighbours.iter()) {
            let sides = if around[4] == around[5] { 5 } else { 6 };
            for k in 0..sides {
                let (before, after) = (around[(k + 5) % 6], around[k]);
                if before < cell || after < cell {
                    continue;
                }
                let corner = corners.len() as u32;
                let [a, b, c] = [cell, before, after].map(|cell| centres[cell as usize]);
                corners.push(circumcentre(a, b, c));
                corner_owners.push(8 * cell + k as u32);
                faces[cell as usize][k] = corner;
                faces[before as usize][place_of(cell, before, (k + 2) % 6)] = corner;
                faces[after as usize][place_of(before, after, (k + 4) % 6)] = corner;
            }
            if sides == 5 {
                faces[cell as usize][5] = faces[cell as usize][4];
            }
        }
        self.corners = corners.into();
    }

    /// Reads the id of a Goldberg cell, such as `G9-5-123`, as its grid and its centre. Returns `None` for text of
    /// another form.
    pub(crate) fn locate_goldberg_cell(
        text: &str,
    ) -> Option<Result<(Goldberg, LatLon), ValueError>> {
        let centre = |(goldberg, index): (Goldberg, usize)| {
            (goldberg, LatLon::of(GoldbergLattice::new(goldberg).centres()[index]))
        };
        Some(Goldberg::parse_cell_name(text)?.map(centre))
    }

    /// Stores the cells of a whole level or of a region, in the order of [`CellSet::cells`].
    ///
    /// # Errors
    /// If the set has more than [`Goldberg::MAX_CELLS`] cells, as whole levels do from 9 on.
    pub fn of_cells(cells: CellSet) -> Result<Self, ValueError> {
        if cells.cell_count() > Goldberg::MAX_CELLS as u64 {
            let max = grouped(Goldberg::MAX_CELLS as i64);
            let remedy =
                format!("a grid holds up to {max} cells; use level 8 or lower, or a region");
            return Err(ValueError::new("level", cells.level(), remedy));
        }
        Ok(Self::of_any_cells(cells))
    }

    /// Like [`of_cells`](Self::of_cells), for a caller that has limited the set's size.
    pub(crate) fn of_any_cells(cells: CellSet) -> Self {
        let (mut centres, mut corner_count) = (Vec::new(), 0);
        for chunk in cells.chunks() {
            centres.extend(cells.centres(chunk));
            corner_count += chunk.corners().len();
        }
        let index = |cell| cells.index_of(cell).map_or(CellIndex::OUTSIDE.0, |index| index as u32);
        let neighbours = cells.cells().map(|cell| cell.neighbours().padded().map(index)).collect();
        let face = |cell| cells.face(cell).padded().map(|corner| corner as u32);
        let faces: Vec<[u32; 6]> = cells.cells().map(face).collect();
        let mut corner_owners = vec![0; corner_count];
        for (cell, face) in (0..).zip(&faces) {
            // In reverse, so that a pentagon's fifth place replaces its copy.
            for (k, &corner) in face.iter().enumerate().rev() {
                corner_owners[corner as usize] = 8 * cell + k as u32;
            }
        }
        let spacing_rad = match cells.region() {
            Some(region) => region.middle().spacing_rad(),
            None => cells.level().spacing_rad(),
        };
        let origin = GridOrigin::Cells(cells);
        Self {
            origin,
            spacing_rad,
            centres,
            corners: OnceLock::new(),
            neighbours,
            faces,
            corner_owners,
        }
    }

    /// Which Goldberg grid this is, or `None` for a level or a region.
    pub fn as_goldberg(&self) -> Option<Goldberg> {
        match &self.origin {
            GridOrigin::Goldberg(lattice) => Some(lattice.goldberg),
            GridOrigin::Cells(_) => None,
        }
    }

    /// The level or the region that the grid holds, or `None` for a Goldberg grid.
    pub fn as_cells(&self) -> Option<&CellSet> {
        match &self.origin {
            GridOrigin::Goldberg(_) => None,
            GridOrigin::Cells(cells) => Some(cells),
        }
    }

    pub(crate) fn region(&self) -> Option<Region> {
        self.as_cells()?.region()
    }

    /// Whether the grid covers the sphere.
    pub(crate) fn is_whole_planet(&self) -> bool {
        self.as_cells().is_none_or(CellSet::is_whole_planet)
    }

    /// The number of cells.
    pub fn cell_count(&self) -> usize {
        self.centres.len()
    }

    /// Every cell, in the order of its index.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = CellIndex> + Clone + use<> {
        (0..self.cell_count() as u32).map(CellIndex)
    }

    /// The cell with an index from a mesh or an export, or `None` if the index is too large.
    pub fn cell(&self, index: usize) -> Option<CellIndex> {
        (index < self.cell_count()).then_some(CellIndex(index as u32))
    }

    /// A cell's id on its level, or `None` on a Goldberg grid.
    pub fn cell_id(&self, cell: CellIndex) -> Option<CellId> {
        self.as_cells().map(|cells| cells.cell_by_index(cell.index()))
    }

    /// The cell that holds a place, or `None` if the place is outside a region.
    #[inline]
    pub fn cell_at(&self, place: LatLon) -> Option<CellIndex> {
        match &self.origin {
            GridOrigin::Goldberg(_) => self.holding(place.rough_point()),
            GridOrigin::Cells(cells) => self.of_id(CellId::at(place, cells.level())),
        }
    }

    /// The cell that holds a point of the unit sphere, or `None` if the point is outside a region.
    #[inline]
    pub(crate) fn holding(&self, point: DVec3) -> Option<CellIndex> {
        self.of_key(self.key_holding(point))
    }

    /// The cell with an id, or `None` if the grid does not have it.
    pub(crate) fn of_id(&self, cell: CellId) -> Option<CellIndex> {
        self.as_cells()?.index_of(cell).map(|index| CellIndex(index as u32))
    }

    /// Walks from a cell to the one whose centre is nearest to a point, on a grid that covers the sphere.
    #[inline]
    fn walk_to(&self, mut cell: u32, point: DVec3) -> u32 {
        let distance_sq = |cell: u32| self.centres[cell as usize].distance_squared(point);
        let mut nearest_sq = distance_sq(cell);
        while nearest_sq > (MIN_INRADIUS_SPACINGS * self.spacing_rad).powi(2) {
            let start = cell;
            for other in self.neighbours[start as usize] {
                let other_sq = distance_sq(other);
                if other_sq < nearest_sq {
                    (cell, nearest_sq) = (other, other_sq);
                }
            }
            if cell == start {
                break;
            }
        }
        cell
    }

    /// A cell's centre, as a point on the unit sphere.
    pub fn centre(&self, cell: CellIndex) -> [f64; 3] {
        self.point(cell).into()
    }

    /// The latitude and longitude of a cell's centre.
    pub fn lat_lon(&self, cell: CellIndex) -> LatLon {
        LatLon::of(self.point(cell))
    }

    /// A cell's corners on the unit sphere, anticlockwise seen from outside.
    pub fn corners(&self, cell: CellIndex) -> Around<[f64; 3]> {
        self.cell_corners(cell).map(Into::into)
    }

    pub(crate) fn cell_corners(&self, cell: CellIndex) -> Around<DVec3> {
        let corners = self.all_corners();
        self.face(cell).map(|corner| corners[corner])
    }

    /// Every corner's position, by the indices of [`Tiling::face`].
    pub(crate) fn all_corners(&self) -> &[DVec3] {
        self.corners.get_or_init(|| {
            let cells = self.as_cells().expect("a Goldberg grid is made with its corners");
            cells.chunks().into_iter().flat_map(|chunk| cells.corner_points(chunk)).collect()
        })
    }

    /// The cells that share a side with a cell, anticlockwise seen from outside. At a region's edge some are missing.
    pub fn neighbours(&self, cell: CellIndex) -> impl Iterator<Item = CellIndex> + use<> {
        self.across_sides(cell).into_iter().flatten()
    }

    /// The neighbour across each side of a cell, or `None` outside a region. Side k runs from corner k to corner k + 1.
    pub fn across_sides(&self, cell: CellIndex) -> Around<Option<CellIndex>> {
        self.around(cell).map(|other| (other != CellIndex::OUTSIDE).then_some(other))
    }

    /// The side of a cell that faces another, or `None` if they are not neighbours.
    pub fn side_toward(&self, cell: CellIndex, other: CellIndex) -> Option<usize> {
        self.around(cell).iter().position(|&next| next == other)
    }

    /// A cell's area on a planet of this radius. A radius of 1 gives steradians.
    pub fn area_km2(&self, cell: CellIndex, radius_km: f64) -> f64 {
        solid_angle(self.point(cell), &self.cell_corners(cell)) * radius_km * radius_km
    }

    /// The typical distance between neighbouring centres on a planet of this radius. A radius of 1 gives radians.
    pub fn spacing_km(&self, radius_km: f64) -> f64 {
        self.spacing_rad * radius_km
    }

    pub(crate) fn spacing_rad(&self) -> f64 {
        self.spacing_rad
    }

    /// Drops the sixth item of a row of `faces` or `neighbours` if the cell is a pentagon.
    #[inline]
    fn unpadded<T: Copy>(&self, cell: CellIndex, items: [T; 6]) -> Around<T> {
        let [a, b, c, d, e, _] = items;
        let face = &self.faces[cell.index()];
        if face[4] == face[5] { Around::five([a, b, c, d, e]) } else { Around::six(items) }
    }
}

/// Walking the whole sphere, for rays and lines of sight that may leave a region and come back.
impl Grid {
    pub(crate) fn key(&self, cell: CellIndex) -> SphereKey {
        self.cell_id(cell).map_or(SphereKey::Goldberg(cell), SphereKey::Level)
    }

    /// The cell with a key, or `None` if it is outside a region.
    #[inline]
    pub(crate) fn of_key(&self, key: SphereKey) -> Option<CellIndex> {
        match key {
            SphereKey::Goldberg(cell) => Some(cell),
            SphereKey::Level(cell) => self.of_id(cell),
        }
    }

    #[inline]
    pub(crate) fn key_holding(&self, point: DVec3) -> SphereKey {
        match &self.origin {
            GridOrigin::Goldberg(lattice) => SphereKey::Goldberg(CellIndex(
                lattice.index_holding(point, |near, point| self.walk_to(near, point)),
            )),
            GridOrigin::Cells(cells) => SphereKey::Level(CellId::holding(point, cells.level())),
        }
    }

    pub(crate) fn key_point(&self, key: SphereKey) -> DVec3 {
        match (key, self.of_key(key)) {
            (_, Some(cell)) | (SphereKey::Goldberg(cell), _) => self.point(cell),
            (SphereKey::Level(cell), None) => cell.point(),
        }
    }

    pub(crate) fn key_neighbours(&self, key: SphereKey) -> Around<SphereKey> {
        match key {
            SphereKey::Goldberg(cell) => self.around(cell).map(SphereKey::Goldberg),
            SphereKey::Level(cell) => cell.neighbours().map(SphereKey::Level),
        }
    }
}

/// A neighbour outside a region is [`CellIndex::OUTSIDE`], of which only [`index`](Tiling::index) may be asked.
impl Tiling for Grid {
    type Cell = CellIndex;

    fn chunks(&self) -> Vec<TilingChunk> {
        TilingChunk::split(self.centres.len(), self.corner_owners.len())
    }

    #[inline]
    fn cell_by_index(&self, index: usize) -> CellIndex {
        CellIndex(index as u32)
    }

    #[inline]
    fn index(&self, cell: CellIndex) -> Option<usize> {
        (cell != CellIndex::OUTSIDE).then_some(cell.index())
    }

    fn name(&self, cell: CellIndex) -> String {
        match &self.origin {
            GridOrigin::Goldberg(lattice) => lattice.goldberg.cell_name(cell.index()),
            GridOrigin::Cells(cells) => cells.cell_by_index(cell.index()).to_string(),
        }
    }

    #[inline]
    fn point(&self, cell: CellIndex) -> DVec3 {
        self.centres[cell.index()]
    }

    #[inline]
    fn around(&self, cell: CellIndex) -> Around<CellIndex> {
        self.unpadded(cell, self.neighbours[cell.index()].map(CellIndex))
    }

    #[inline]
    fn face(&self, cell: CellIndex) -> Around<usize> {
        self.unpadded(cell, self.faces[cell.index()].map(|corner| corner as usize))
    }

    #[inline]
    fn meeting_at(&self, corner: usize) -> [CellIndex; 3] {
        let (cell, k) = (self.corner_owners[corner] / 8, self.corner_owners[corner] as usize % 8);
        let around = &self.neighbours[cell as usize];
        [cell, around[(k + 5) % 6], around[k]].map(CellIndex)
    }

    fn corner_points(&self, chunk: TilingChunk) -> Vec<DVec3> {
        self.all_corners()[chunk.corners()].to_vec()
    }

    fn outline(&self, cell: CellIndex, _: impl Fn(CellIndex) -> DVec3) -> Around<DVec3> {
        self.cell_corners(cell)
    }
}

impl std::fmt::Debug for Grid {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = f.debug_struct("Grid");
        fields.field("goldberg", &self.as_goldberg()).field("cells", &self.cell_count());
        fields.finish_non_exhaustive()
    }
}
