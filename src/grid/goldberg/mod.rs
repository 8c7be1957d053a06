//! Goldberg grids, which offer a cell count close to any wish, and hexagons of nearly equal area.

mod lattice;
mod placement;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

pub(super) use lattice::GoldbergLattice;

use super::level::spacing_rad;
use crate::ValueError;
use crate::value::words::grouped;

/// The Goldberg polyhedron GP(m, n), which has 10(m² + mn + n²) + 2 cells.
///
/// From one pentagon to the next is m cells straight on and then, after a turn of 60° to the left, n more. GP(m, 0)
/// is of class I, GP(m, m) of class II, and any other of class III, whose mirror image is GP(n, m).
/// [`Grid::goldberg`](super::Grid::goldberg) builds the cells.
///
/// ```
/// use hexorb::grid::Goldberg;
///
/// assert_eq!(Goldberg::new(1, 1)?.cell_count(), 32); // A football.
/// assert_eq!(Goldberg::nearest(1500)?.to_string(), "GP(9,5)");
/// assert_eq!("9,5".parse(), Goldberg::new(9, 5));
/// # Ok::<(), hexorb::ValueError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Goldberg {
    /// At least 1.
    m: u32,
    n: u32,
}

impl Goldberg {
    /// The cell count of the smallest grid, the dodecahedron.
    pub const MIN_CELLS: usize = 12;
    /// No grid has more cells than this.
    pub const MAX_CELLS: usize = 1_100_000;

    /// GP(m, n). GP(0, n) is the same grid as GP(n, 0).
    ///
    /// # Errors
    /// If both numbers are 0, or the grid would have more than [`MAX_CELLS`](Self::MAX_CELLS).
    pub fn new(m: u32, n: u32) -> Result<Self, ValueError> {
        let grid = if m == 0 { Self { m: n, n: 0 } } else { Self { m, n } };
        let is_valid = (1..1000).contains(&m.max(n)) && grid.cell_count() <= Self::MAX_CELLS;
        is_valid.then_some(grid).ok_or_else(|| Self::refuse_pair(format!("{m},{n}")))
    }

    /// The grid whose cell count is nearest to `cells`. Of two grids that are equally near, it is the smaller.
    ///
    /// # Errors
    /// If `cells` is not from [`MIN_CELLS`](Self::MIN_CELLS) to [`MAX_CELLS`](Self::MAX_CELLS).
    pub fn nearest(cells: usize) -> Result<Self, ValueError> {
        let is_valid = (Self::MIN_CELLS..=Self::MAX_CELLS).contains(&cells);
        let rank = |grid: &Self| (grid.cell_count().abs_diff(cells), grid.cell_count(), grid.n);
        Self::all().min_by_key(rank).filter(|_| is_valid).ok_or_else(|| Self::refuse_count(cells))
    }

    /// Like [`nearest`](Self::nearest), for a typed number, which may have commas between its thousands.
    pub(crate) fn nearest_to_text(text: &str) -> Result<Self, ValueError> {
        let mut groups = text.trim().split(',').skip(1);
        let is_grouped = groups.all(|group| group.len() == 3);
        let cells = text.trim().replace(',', "").parse().ok().filter(|_| is_grouped);
        Self::nearest(cells.ok_or_else(|| Self::refuse_count(text))?)
    }

    /// Every grid but the mirror images, in no useful order.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let fits = |grid: &Self| grid.cell_count() <= Self::MAX_CELLS;
        let class_one = (1..).map(|m| Self { m, n: 0 }).take_while(fits);
        class_one
            .flat_map(move |grid| (0..=grid.m).map(move |n| Self { n, ..grid }).take_while(fits))
    }

    fn refuse_count(value: impl fmt::Display) -> ValueError {
        let (min, max) = (Self::MIN_CELLS, grouped(Self::MAX_CELLS as i64));
        ValueError::new("number of cells", value, format!("use a whole number from {min} to {max}"))
    }

    fn refuse_pair(value: impl fmt::Display) -> ValueError {
        let (min, max) = (Self::MIN_CELLS, grouped(Self::MAX_CELLS as i64));
        let remedy = format!(
            "use whole numbers M,N for which 10(M² + MN + N²) + 2 is from {min} to {max} cells, such as 9,5"
        );
        ValueError::new("Goldberg pair", value, remedy)
    }

    /// The numbers m and n.
    pub fn pair(self) -> [u32; 2] {
        [self.m, self.n]
    }

    /// The number of cells, of which twelve are pentagons.
    pub fn cell_count(self) -> usize {
        10 * self.triangulation_number() as usize + 2
    }

    /// m² + mn + n², which is the number of cells in each of the icosahedron's ten diamonds.
    fn triangulation_number(self) -> u32 {
        self.m * self.m + self.m * self.n + self.n * self.n
    }

    /// The angle between the centres of neighbouring hexagons of the mean area.
    pub(crate) fn spacing_rad(self) -> f64 {
        spacing_rad(self.cell_count() as u64)
    }

    /// The id of the cell with this index, such as `G9-5-123`.
    pub(crate) fn cell_name(self, index: usize) -> String {
        format!("G{}-{}-{index}", self.m, self.n)
    }

    /// Reads a [cell's id](Self::cell_name) as its grid and its index. Returns `None` for text of another form.
    pub(crate) fn parse_cell_name(text: &str) -> Option<Result<(Self, usize), ValueError>> {
        let parts = text.trim().strip_prefix(['G', 'g'])?.split('-');
        let numbers: Vec<u32> = parts.map(|part| part.parse().ok()).collect::<Option<_>>()?;
        let [m, n, index] = numbers.try_into().ok()?;
        Some(Self::new(m, n).and_then(|grid| {
            let last = grid.cell_count() - 1;
            let remedy = format!("the cells of {grid} are numbered from 0 to {last}");
            let cell = (index as usize <= last).then_some((grid, index as usize));
            cell.ok_or_else(|| ValueError::new("cell id", text, remedy))
        }))
    }
}

/// Formats as `GP(9,5)`.
impl fmt::Display for Goldberg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GP({},{})", self.m, self.n)
    }
}

/// Parses `9,5` or `GP(9,5)`.
impl FromStr for Goldberg {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let wrapped = text.trim().strip_prefix("GP(").and_then(|rest| rest.strip_suffix(')'));
        let number = |part: &str| part.trim().parse().ok();
        let pair = wrapped.unwrap_or(text).split_once(',');
        let (m, n) = (pair.and_then(|(m, n)| number(m).zip(number(n))))
            .ok_or_else(|| Self::refuse_pair(text))?;
        Self::new(m, n)
    }
}
