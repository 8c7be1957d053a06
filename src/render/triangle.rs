//! The lattice's triangles, as a quadtree under each face of the icosahedron.

use glam::{DMat3, DVec2, DVec3, IVec2};

use crate::grid::{Level, Tile, diamond_vertices, midpoint};

/// The longest edge of level 0, in radians. Each level halves it.
pub(super) const MAX_EDGE_RAD: f64 = 1.32;

/// A triangle whose corners run anticlockwise, from the one with the smallest lattice coordinates.
#[derive(Clone, Copy)]
pub(super) struct LatticeTriangle {
    pub diamond: u8,
    pub depth: u8,
    /// The corners in the lattice of level `depth`.
    pub positions: [IVec2; 3],
    /// The corners on the unit sphere.
    pub points: [DVec3; 3],
}

impl LatticeTriangle {
    pub fn faces() -> impl Iterator<Item = Self> {
        (0..10).flat_map(|diamond| {
            let vertices = diamond_vertices(diamond);
            [[0, 1, 3], [0, 3, 2]].map(|picks: [usize; 3]| Self {
                diamond,
                depth: 0,
                positions: picks.map(|k| IVec2::new(k as i32 % 2, k as i32 / 2)),
                points: picks.map(|k| vertices[k]),
            })
        })
    }

    /// The three children at the corners, and the one between them.
    pub fn children(&self) -> [Self; 4] {
        let [a, b, c] = self.positions;
        let [p, q, r] = self.points;
        let positions = [2 * a, 2 * b, 2 * c, a + b, b + c, c + a];
        let points = [p, q, r, midpoint(p, q), midpoint(q, r), midpoint(r, p)];
        let centre = if self.is_upper() { [5, 3, 4] } else { [3, 4, 5] };
        [[0, 3, 5], [3, 1, 4], [5, 4, 2], centre].map(|picks| Self {
            depth: self.depth + 1,
            positions: picks.map(|k| positions[k]),
            points: picks.map(|k| points[k]),
            ..*self
        })
    }

    pub fn edge_rad(&self) -> f64 {
        MAX_EDGE_RAD / f64::from(1 << self.depth)
    }

    /// Whether y exceeds x in this triangle's half of its lattice square, (x, y) to (x + 1, y + 1).
    pub fn is_upper(&self) -> bool {
        self.positions[1].y > self.positions[0].y
    }

    pub fn middle(&self) -> DVec3 {
        self.points.iter().sum::<DVec3>().normalize()
    }

    /// The radius of a bounding circle around the [`middle`](Self::middle): 1 / √3 of an edge, and a margin.
    pub fn radius_rad(&self) -> f64 {
        0.62 * self.edge_rad()
    }

    /// A corner's coordinates in its diamond, from 0 to 1.
    pub fn corner_in_diamond(&self, corner: usize) -> DVec2 {
        self.positions[corner].as_dvec2() / f64::from(1 << self.depth)
    }

    /// The tile of `level` that contains the triangle, which must be no larger than a tile.
    pub fn tile(&self, level: Level) -> Tile {
        let tile_depth = level.get().saturating_sub(Tile::WHOLE_LEVEL.get());
        Tile {
            level,
            diamond: self.diamond,
            place: (self.positions[0] >> (self.depth - tile_depth)).into(),
        }
    }

    /// The edge vectors along x, along y and along the diagonal.
    pub fn edges(&self) -> [DVec3; 3] {
        let [a, b, c] = self.points;
        if self.is_upper() { [b - c, c - a, b - a] } else { [b - a, c - b, c - a] }
    }

    /// The lattice coordinates of a point in the triangle, projected from the planet's centre.
    pub fn lattice_at(&self, point: DVec3) -> DVec2 {
        let weights =
            DMat3::from_cols(self.points[0], self.points[1], self.points[2]).inverse() * point;
        (0..3).map(|k| self.positions[k].as_dvec2() * weights[k]).sum::<DVec2>()
            / weights.element_sum()
    }
}
