//! Numbers the cells of a Goldberg grid, and finds their centres and neighbours.
//!
//! GP(m, n) is a sublattice of the ten diamonds, once their sides are divided into T = m² + mn + n² steps. So a cell
//! is a [`LatticePos`], and crosses seams as a level's cell does. The cell `column` steps along (m, -n) and `row`
//! steps along (n, m + n) from a diamond's first vertex is at x = column·m + row·n, y = row·(m + n) - column·n.
//!
//! The north pole has index 0, the diamonds follow row by row, and the south pole is last.
//!
//! Games save cells by their indices, so the numbering and the bits of the centres are frozen. The centres use only
//! [`exact`] arithmetic.

use std::ops::Range;

use glam::{DMat3, DVec3};

use super::Goldberg;
use super::placement::{bent, unbent};
use crate::grid::locate::face_and_weights;
use crate::grid::{LatticePos, STEPS, diamond_vertices, exact, north_at};

/// The cells of one row that lie in a diamond.
#[derive(Debug)]
struct LatticeRow {
    columns: Range<i32>,
    /// A cell's index within its diamond is this plus its column.
    index_offset: i32,
}

#[derive(Debug)]
pub(in crate::grid) struct GoldbergLattice {
    pub goldberg: Goldberg,
    m: i32,
    n: i32,
    /// The triangulation number: both the length of a diamond's side and the number of cells in it.
    side: i32,
    rows: Vec<LatticeRow>,
    /// For each diamond, the rotation that carries the first diamond onto it.
    rotations: Vec<DMat3>,
}

/// The product of a matrix and a vector, summed in a fixed order.
#[inline]
fn transformed(matrix: DMat3, vector: DVec3) -> DVec3 {
    matrix.x_axis * vector.x + matrix.y_axis * vector.y + matrix.z_axis * vector.z
}

/// The rotation that carries the first diamond onto another.
fn rotation_onto(diamond: u8) -> DMat3 {
    let [[a, b, _, c], [origin, along_x, _, far]] = [0, diamond].map(diamond_vertices);
    // By Cramer's rule, these are the rows of the inverse of the matrix whose columns are a, b and c.
    let scale = 1.0 / exact::dot(c, exact::cross(a, b));
    let rows = [(b, c), (c, a), (a, b)].map(|(u, v)| exact::cross(u, v) * scale);
    let basis = DMat3::from_cols(origin, along_x, far);
    let column = |k: usize| transformed(basis, rows.map(|row| row[k]).into());
    DMat3::from_cols(column(0), column(1), column(2))
}

impl GoldbergLattice {
    pub fn new(goldberg: Goldberg) -> Self {
        let ([m, n], side) =
            (goldberg.pair().map(u32::cast_signed), goldberg.triangulation_number().cast_signed());
        let divided_up = |value: i32, by: i32| -(-value).div_euclid(by);
        let mut cells_before = 0;
        let row = |row: i32| {
            // The columns for which both x and y are in 0..side.
            let (mut start, mut end) = (divided_up(-row * n, m), divided_up(side - row * n, m));
            if n > 0 {
                start = start.max((row * (m + n) - side).div_euclid(n) + 1);
                end = end.min(row * (m + n) / n + 1);
            }
            let index_offset = cells_before - start;
            cells_before += (end - start).max(0);
            LatticeRow { columns: start..end, index_offset }
        };
        let rotations = (0..10).map(rotation_onto).collect();
        Self { goldberg, m, n, side, rows: (0..m + n).map(row).collect(), rotations }
    }

    fn position(&self, diamond: u8, column: i32, row: i32) -> LatticePos {
        let Self { m, n, .. } = *self;
        LatticePos { diamond, x: column * m + row * n, y: row * (m + n) - column * n }
    }

    /// The column and row of each cell of a diamond, in the order of their indices.
    fn columns_and_rows(&self) -> impl Iterator<Item = (i32, i32)> {
        let rows = self.rows.iter().zip(0..);
        rows.flat_map(|(cells, row)| cells.columns.clone().map(move |column| (column, row)))
    }

    fn index_inside(&self, diamond: u8, column: i32, row: i32) -> u32 {
        (1 + i32::from(diamond) * self.side + self.rows[row as usize].index_offset + column) as u32
    }

    /// The index of the cell at a position, which may be just beyond any seam of its diamond.
    fn index(&self, mut pos: LatticePos) -> u32 {
        let Self { m, n, side, .. } = *self;
        loop {
            let LatticePos { diamond, x, y } = pos.unfolded(side);
            let (is_northern, next) = (diamond < 5, (diamond + 1) % 5);
            pos = match (is_northern, x >= side, y >= side) {
                (true, ..) if (x, y) == (0, side) => return 0,
                (false, ..) if (x, y) == (side, 0) => return 10 * side as u32 + 1,
                (true, _, true) => LatticePos { diamond: next, x: y - side, y: y - x },
                (true, true, _) => LatticePos { diamond: diamond + 5, x: x - side, y },
                (false, true, _) => LatticePos { diamond: next + 5, x: x - y, y: x - side },
                (false, _, true) => LatticePos { diamond: next, x, y: y - side },
                (_, false, false) => {
                    let (column, row) = ((x * (m + n) - y * n) / side, (x * n + y * m) / side);
                    return self.index_inside(diamond, column, row);
                }
            };
        }
    }

    fn centre_at(&self, LatticePos { diamond, x, y }: LatticePos) -> DVec3 {
        let [origin, along_x, along_y, far] = diamond_vertices(diamond);
        let weights = [self.side - x.max(y), (x - y).abs(), x.min(y)].map(f64::from);
        let weights = bent(DVec3::from(weights) / f64::from(self.side), self.side);
        let face = DMat3::from_cols(origin, if x >= y { along_x } else { along_y }, far);
        exact::normalize(transformed(face, weights))
    }

    /// Every cell's centre. Those of the first diamond are computed, and rotated into the other nine.
    pub fn centres(&self) -> Vec<DVec3> {
        let mut centres = Vec::with_capacity(self.goldberg.cell_count());
        centres.push(DVec3::Y);
        let positions = self.columns_and_rows().map(|(column, row)| self.position(0, column, row));
        centres.extend(positions.map(|pos| self.centre_at(pos)));
        for &rotation in &self.rotations[1..] {
            let first = centres.len();
            centres.extend_from_within(1..=self.side as usize);
            for centre in &mut centres[first..] {
                *centre = transformed(rotation, *centre);
            }
        }
        centres.push(DVec3::NEG_Y);
        centres
    }

    /// Every cell's neighbours, anticlockwise. A pentagon's sixth repeats its fifth.
    pub fn neighbours(&self, centres: &[DVec3]) -> Vec<[u32; 6]> {
        let mut neighbours = Vec::with_capacity(centres.len());
        neighbours.push([0; 6]);
        // No step changes x or y by more than m + n.
        let inner = self.m + self.n..self.side - (self.m + self.n);
        for diamond in 0..10 {
            self.columns_and_rows().for_each(|(column, row)| {
                let LatticePos { x, y, .. } = self.position(diamond, column, row);
                let around = STEPS.map(|(across, up)| (column + across, row + up));
                neighbours.push(if inner.contains(&x) && inner.contains(&y) {
                    around.map(|(column, row)| self.index_inside(diamond, column, row))
                } else if (x, y) == (0, 0) {
                    [0; 6]
                } else {
                    around.map(|(column, row)| self.index(self.position(diamond, column, row)))
                });
            });
        }
        neighbours.push([0; 6]);
        for (pentagon, around) in self.pentagon_neighbours(centres) {
            neighbours[pentagon as usize] = around;
        }
        neighbours
    }

    /// Each pentagon with its neighbours, which are gathered from the diamonds that meet there.
    fn pentagon_neighbours(&self, centres: &[DVec3]) -> Vec<(u32, [u32; 6])> {
        let (side, mut pairs) = (self.side, Vec::new());
        for diamond in 0..10 {
            for (x, y) in [(0, 0), (side, 0), (0, side), (side, side)] {
                let vertex = LatticePos { diamond, x, y };
                let steps = STEPS.map(|(across, up)| self.position(diamond, across, up));
                let around = steps.into_iter().map(|step| vertex.step((step.x, step.y)));
                let inside = around.filter(|pos| pos.x.min(pos.y) >= 0 && pos.x.max(pos.y) <= side);
                pairs.extend(inside.map(|pos| (self.index(vertex), self.index(pos))));
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        let in_order = |pairs: &[(u32, u32); 5]| {
            let (pentagon, mut around) = (pairs[0].0, pairs.map(|(_, neighbour)| neighbour));
            let centre = centres[pentagon as usize];
            // No neighbour lies exactly opposite this direction, where rounding would decide the order.
            let axis = north_at(centre) + 1e-4 * north_at(centre).cross(centre);
            let angle = |&cell: &u32| {
                let point = centres[cell as usize];
                libm::atan2(point.dot(centre.cross(axis)), point.dot(axis))
            };
            around.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
            (pentagon, [0, 1, 2, 3, 4, 4].map(|k| around[k]))
        };
        pairs.as_chunks().0.iter().map(in_order).collect()
    }

    /// The index of the cell that holds a point of the unit sphere. `walk` goes there from a nearby cell.
    ///
    /// All diamonds are alike, so the walk is first tried in the first diamond, whose cells stay in the processor's cache.
    #[inline]
    pub fn index_holding(&self, point: DVec3, walk: impl Fn(u32, DVec3) -> u32) -> u32 {
        let (near, side) = (self.index_near(point), self.side.cast_unsigned());
        let diamond = near.wrapping_sub(1) / side;
        if let Some(rotation) = self.rotations.get(diamond as usize) {
            let found = walk(near - diamond * side, rotation.transpose() * point);
            if (1..=side).contains(&found) {
                return found + diamond * side;
            }
        }
        walk(near, point)
    }

    /// The index of the cell that holds a point of the unit sphere, or of a cell close to that one.
    #[inline]
    fn index_near(&self, point: DVec3) -> u32 {
        let (face, weights) = face_and_weights(point);
        let DVec3 { y: second, z: third, .. } = unbent(weights, self.side);
        let (x, y) = if face % 2 == 0 { (second + third, third) } else { (second, second + third) };
        let (diamond, [m, n]) = (face as u8 / 2, [self.m, self.n].map(f64::from));
        // Round to the nearest row, and then to the nearest cell in it. Each row is shifted by half a cell.
        let (column, exact_row) = (x * (m + n) - y * n, x * n + y * m);
        let row = (exact_row + 0.5) as i32;
        let column = (column + 0.5 * (f64::from(row) - exact_row) + 0.5 + n) as i32 - self.n;
        match self.rows.get(row as usize) {
            Some(cells) if cells.columns.contains(&column) => {
                self.index_inside(diamond, column, row)
            }
            _ => self.index(self.position(diamond, column, row)),
        }
    }
}
