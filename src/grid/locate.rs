//! Point location: finding the cell that contains a point.
//!
//! The point is held as barycentric weights in its triangle, and the triangle as the cosines of its edges, so
//! descending one level takes a few scalar operations and no branch. After [`CURVED_LEVELS`] the triangle is so
//! nearly flat that one multiplication descends all remaining levels. Only a point too close to a border for
//! these approximations is compared with the true centres. Descending all the way with vectors gives the same
//! cells several times more slowly.

use std::sync::LazyLock;

use glam::{DMat3, DVec2, DVec3, IVec2};
use wide::f64x2;

use super::icosahedron::diamond_vertices;
use super::lattice::STEPS;
use super::{CellId, LatLon, LatticePos, Level, exact};

/// The number of levels that are descended with exact triangle shapes, from [`TRIANGLES`].
const EXACT_LEVELS: u8 = 4;
/// The number of levels that are descended on the sphere. Those after [`EXACT_LEVELS`] use a series expansion.
const CURVED_LEVELS: u8 = 8;
/// Within this distance of a border the approximations are not trusted. A test checks that their error is under
/// a third of it.
const BORDER_MARGIN_CELLS: f64 = 0.004;
/// Distances that differ by less than this count as equal.
const TIE_RAD: f64 = 4e-15;
/// The cosine of the icosahedron's edge, 1 / √5.
const EDGE_COS: f64 = 0.447_213_595_499_957_9;

/// A diamond's two faces as SIMD lanes: the x, y and z of their directions, and their indices as raw bits.
type FacePair = [f64x2; 4];

/// Each face's direction, and the matrix that converts a point to barycentric weights in that face.
static FACES: LazyLock<([FacePair; 10], [DMat3; 20])> = LazyLock::new(|| {
    let vertices: [DMat3; 20] = std::array::from_fn(|face| {
        let [origin, along_x, along_y, far] = diamond_vertices(face as u8 / 2);
        if face % 2 == 0 {
            DMat3::from_cols(origin, along_x, far)
        } else {
            DMat3::from_cols(origin, far, along_y)
        }
    });
    let pair = |diamond: usize| {
        let [even, odd] = [2 * diamond, 2 * diamond + 1]
            .map(|face| (vertices[face] * DVec3::ONE).extend(f64::from_bits(face as u64)));
        std::array::from_fn(|k| f64x2::from_array([even[k], odd[k]]))
    };
    (std::array::from_fn(pair), vertices.map(|face| face.inverse()))
});

/// A quadtree of one face's triangles on the exact levels. The four children of entry k start at 4k + 1. Each
/// entry holds the cosines of the half edges, and then those of the whole edges.
static TRIANGLES: LazyLock<Vec<[[f64; 3]; 2]>> = LazyLock::new(|| {
    let triangle = |cosines: [f64; 3]| [cosines.map(|cos| (0.5 + 0.5 * cos).sqrt()), cosines];
    let mut triangles = vec![triangle([EDGE_COS; 3])];
    for parent in 0..(4_usize.pow(EXACT_LEVELS.into()) - 1) / 3 {
        let [half, cosines] = triangles[parent];
        // The factor from the cosine of a half edge to the cosine of the inner edge parallel to it.
        let inner = 0.25 * (1.0 + cosines.iter().sum::<f64>()) / (half[0] * half[1] * half[2]);
        triangles.extend((0..4).map(|child| {
            triangle(
                [0, 1, 2].map(|k| half[k] * if child == 0 || child == k + 1 { inner } else { 1.0 }),
            )
        }));
    }
    triangles
});

/// The state of a descent: a point, and the triangle of one face's lattice that contains it.
struct Descent {
    face: usize,
    /// The point's barycentric weights on the triangle's vertices, not normalised.
    weights: [f64; 3],
    /// The cosine of the edge opposite each vertex.
    cosines: [f64; 3],
    /// The triangle's first vertex, in steps along the two edges that leave the face's first vertex.
    first: [i32; 2],
    /// 1 if the triangle has the face's orientation, and -1 if it is upside down.
    sign: i32,
}

impl Descent {
    #[inline]
    fn start(point: DVec3) -> Self {
        let (directions, to_weights) = &*FACES;
        // Each score carries its face's index in its lowest 5 bits, so finding the best face needs no branch.
        // Adding 4 makes all scores positive, so that their bits sort as they do.
        let scores = directions.iter().map(|&[x, y, z, faces]| {
            let score = x * point.x + y * point.y + z * point.z + 4.0;
            score & f64x2::splat(f64::from_bits(!31)) | faces
        });
        let [even, odd] = scores.fold(f64x2::ZERO, f64x2::fast_max).to_array();
        let face = (even.to_bits().max(odd.to_bits()) & 31) as usize;
        Self {
            face,
            weights: (to_weights[face] * point).into(),
            cosines: [EDGE_COS; 3],
            first: [0, 0],
            sign: 1,
        }
    }

    /// Descends into the child triangle that contains the point. Returns 0 for the middle child, or k + 1 for
    /// the child at vertex k. `half` holds the cosine of half of each edge.
    #[inline(always)]
    fn enter_child(&mut self, half: [f64; 3]) -> usize {
        let ([a, b, c], [ha, hb, hc]) = (self.weights, half);
        let excess = [a - (b + c), b - (a + c), c - (a + b)];
        let ([in_a, in_b, in_c], [ea, eb, ec]) =
            (excess.map(|excess| usize::from(excess > 0.0)), excess.map(|excess| 0.5 * excess));
        // Rounding can put a point on an edge into two corners at once; either will do.
        let child = in_a.max(2 * in_b).max(3 * in_c);
        self.weights = [
            [-ea * ha, ea, a * hc, a * hb][child],
            [-eb * hb, b * hc, eb, b * ha][child],
            [-ec * hc, c * hb, c * ha, ec][child],
        ];
        let [di, dj, turn] = [[1, 1, -1], [0, 0, 1], [1, 0, 1], [0, 1, 1]][child];
        self.first = [2 * self.first[0] + di * self.sign, 2 * self.first[1] + dj * self.sign];
        self.sign *= turn;
        child
    }

    /// Descends one level in a triangle so small that its children's edges are half as long as its own.
    #[inline(always)]
    fn split_by_series(&mut self) {
        // For a small angle, 1 - cos(θ / 2) is a quarter of 1 - cos θ.
        self.cosines = self.cosines.map(|cos| 0.75 + 0.25 * cos);
        self.enter_child(self.cosines);
    }

    /// Descends `levels` levels as if the triangle were flat, which leaves the edges' proportions unchanged.
    #[inline]
    fn split_flat(&mut self, levels: u8) {
        let n = 1 << levels;
        let scale = f64::from(n) / self.weights.iter().sum::<f64>();
        let (u, v) = (self.weights[1] * scale, self.weights[2] * scale);
        let i = (u as i32).clamp(0, n - 1);
        let j = (v as i32).clamp(0, n - 1 - i);
        let (u, v) = (u - f64::from(i), v - f64::from(j));
        let flip = i32::from((u + v > 1.0) & (i + j < n - 1));
        let (u, v) = ((u - f64::from(flip)).abs(), (v - f64::from(flip)).abs());
        self.weights = [1.0 - u - v, u, v];
        self.first = [
            self.first[0] * n + (i + flip) * self.sign,
            self.first[1] * n + (j + flip) * self.sign,
        ];
        self.sign *= 1 - 2 * flip;
    }

    #[inline]
    fn to(point: DVec3, level: Level) -> Self {
        let mut descent = Self::start(point);
        let curved = level.get().min(CURVED_LEVELS);
        let (triangles, mut node) = (&TRIANGLES[..], 0);
        for _ in 0..curved.min(EXACT_LEVELS) {
            node = 4 * node + 1 + descent.enter_child(triangles[node][0]);
        }
        descent.cosines = triangles[node][1];
        for _ in EXACT_LEVELS..curved {
            descent.split_by_series();
        }
        descent.split_flat(level.get() - curved);
        descent
    }

    /// A measure of the point's distance from each vertex. Differences between them are roughly in cells.
    #[inline]
    fn distances(&self) -> [f64; 3] {
        let ([a, b, c], [ea, eb, ec]) = (self.weights, self.cosines.map(|cos| 1.0 - cos));
        let scale = 1.5 / (ea + eb + ec);
        [b * ec + c * eb, a * ec + c * ea, a * eb + b * ea].map(|distance| distance * scale)
    }

    #[inline]
    fn vertex(&self, which: usize, level: Level) -> CellId {
        let i = self.first[0] + self.sign * i32::from(which == 1);
        let j = self.first[1] + self.sign * i32::from(which == 2);
        let (u, v) = (STEPS[self.face % 2], STEPS[self.face % 2 + 1]);
        LatticePos { diamond: self.face as u8 / 2, x: i * u.0 + j * v.0, y: i * u.1 + j * v.1 }
            .cell(level)
    }

    /// The nearest of the triangle's three cells. `exact_point` is called only near a border.
    #[inline]
    fn nearest(&self, level: Level, exact_point: impl FnOnce() -> DVec3) -> CellId {
        let [a, b, c] = self.distances();
        let (low, high) = if a < b { (a, b) } else { (b, a) };
        // How much nearer the nearest vertex is than the second nearest.
        let lead = if c < high { (c - low).abs() } else { high - low };
        if lead > BORDER_MARGIN_CELLS {
            let nearest = [usize::from(b < a), 2][usize::from(c < low)];
            return self.vertex(nearest, level);
        }
        CellId::lowest_nearest(exact_point(), [0, 1, 2].map(|which| self.vertex(which, level)))
    }
}

/// The icosahedron's face that holds a point, and the point's barycentric weights there, not normalised. Face 2d is
/// the triangle of diamond d where x ≥ y, with its vertices anticlockwise from (0, 0), and face 2d + 1 is the other.
#[inline]
pub(super) fn face_and_weights(point: DVec3) -> (usize, DVec3) {
    let Descent { face, weights, .. } = Descent::start(point);
    (face, weights.into())
}

/// Of three cells with their centres, returns the nearest to `point`, or several if the point is on a border.
pub(crate) fn nearest_of(
    point: DVec3,
    cells: [(CellId, DVec3); 3],
) -> impl Iterator<Item = CellId> + Clone {
    let distances = cells.map(|(_, centre)| exact::length(centre - point));
    let limit = distances[0].min(distances[1]).min(distances[2]) + TIE_RAD;
    (0..3).filter(move |&k| distances[k] <= limit).map(move |k| cells[k].0)
}

impl CellId {
    /// The cell whose centre is nearest to a place. A place on a border goes to the lower id.
    ///
    /// ```
    /// use hexorb::grid::{CellId, LatLon, Level};
    ///
    /// assert_eq!(CellId::at(LatLon::new(90.0, 0.0)?, Level::MAX).to_string(), "L16-N");
    /// # Ok::<(), hexorb::ValueError>(())
    /// ```
    pub fn at(place: LatLon, level: Level) -> Self {
        Descent::to(place.rough_point(), level).nearest(level, || place.point())
    }

    /// The cell that contains a point on the unit sphere.
    pub(crate) fn holding(point: DVec3, level: Level) -> Self {
        Descent::to(point, level).nearest(level, || point)
    }

    /// The three cells whose centres surround a point on the unit sphere, with its barycentric weights.
    pub(crate) fn weights_at(point: DVec3, level: Level) -> [(Self, f64); 3] {
        let descent = Descent::to(point, level);
        [0, 1, 2].map(|which| (descent.vertex(which, level), descent.weights[which]))
    }

    /// The diamond that contains a point on the unit sphere, and the point's coordinates in it, from 0 to 1.
    pub(crate) fn lattice_place(point: DVec3) -> (u8, DVec2) {
        let Descent { face, weights, first, sign, .. } = Descent::to(point, Level::MAX);
        let along = |edge: usize| {
            let steps = f64::from(first[edge]) + f64::from(sign) * weights[edge + 1];
            IVec2::from(STEPS[face % 2 + edge]).as_dvec2() * steps
        };
        (face as u8 / 2, (along(0) + along(1)) / f64::from(Level::MAX.side()))
    }

    /// The nearest of three cells by their true centres. A tie goes to the lowest id.
    pub(super) fn lowest_nearest(point: DVec3, cells: [CellId; 3]) -> Self {
        nearest_of(point, cells.map(|cell| (cell, cell.point()))).min().unwrap_or(cells[0])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_approximation_error_is_under_a_third_of_the_border_margin() {
        let mut worst: f64 = 0.0;
        let sample = |level: Level| {
            (0..level.cell_count())
                .step_by((level.cell_count() / 20_011) as usize | 1)
                .map(move |index| (level, index))
        };
        for (level, index) in (0..=16).map(Level::clamped).flat_map(sample) {
            // The middle of a side is exactly as far from two centres.
            let cell = CellId::from_valid_index(level, index);
            for neighbour in cell.neighbours().into_iter().take(3) {
                let point = super::super::midpoint(cell.point(), neighbour.point());
                let mut distances = Descent::to(point, level).distances();
                distances.sort_by(f64::total_cmp);
                worst = worst.max(distances[1] - distances[0]);
            }
        }
        assert!(worst < BORDER_MARGIN_CELLS / 3.0, "{worst}");
    }
}
