//! The lattice's own triangles, as the tree that a view descends.

use glam::{DMat3, DVec2, DVec3, IVec2};

use crate::grid::{Level, Tile, diamond_vertices, midpoint};

/// The longest edge of level 0, and twice that of each next level, in radians.
pub(super) const LONGEST_EDGE_RAD: f64 = 1.32;

/// Its corners run anticlockwise from the one with the least coordinates. Edge k runs from corner k to the next.
#[derive(Clone, Copy)]
pub(super) struct Triangle {
    pub diamond: u8,
    pub depth: u8,
    pub positions: [IVec2; 3],
    pub points: [DVec3; 3],
}

impl Triangle {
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

    /// For each part, the corners and then the edges' middles that it is made of: the parts at the three
    /// corners, and the one between them.
    fn part_corners(&self) -> [[usize; 3]; 4] {
        let upper = self.is_upper();
        [[0, 3, 5], [3, 1, 4], [5, 4, 2], if upper { [5, 3, 4] } else { [3, 4, 5] }]
    }

    pub fn parts(&self) -> [Self; 4] {
        let [a, b, c] = self.positions;
        let [p, q, r] = self.points;
        let positions = [2 * a, 2 * b, 2 * c, a + b, b + c, c + a];
        let points = [p, q, r, midpoint(p, q), midpoint(q, r), midpoint(r, p)];
        self.part_corners().map(|picks| Self {
            depth: self.depth + 1,
            positions: picks.map(|k| positions[k]),
            points: picks.map(|k| points[k]),
            ..*self
        })
    }

    pub fn edge_rad(&self) -> f64 {
        LONGEST_EDGE_RAD / f64::from(1 << self.depth)
    }

    /// Whether it is the half of its rhombus that lies along y.
    pub fn is_upper(&self) -> bool {
        self.positions[1].y > self.positions[0].y
    }

    pub fn middle(&self) -> DVec3 {
        self.points.iter().sum::<DVec3>().normalize()
    }

    /// None of it is farther from its middle.
    pub fn reach_rad(&self) -> f64 {
        0.62 * self.edge_rad()
    }

    /// A corner's place in its diamond, in sides of the diamond.
    pub fn place(&self, corner: usize) -> DVec2 {
        self.positions[corner].as_dvec2() / f64::from(1 << self.depth)
    }

    /// The tile of `level` that holds it. It must be no larger than that tile.
    pub fn tile(&self, level: Level) -> Tile {
        let tile_depth = level.get().saturating_sub(Tile::WHOLE_LEVEL.get());
        Tile {
            level,
            diamond: self.diamond,
            place: (self.positions[0] >> (self.depth - tile_depth)).into(),
        }
    }

    /// Its edges along x, along y and along the diagonal.
    pub fn edges(&self) -> [DVec3; 3] {
        let [first, beside, far] =
            if self.is_upper() { [0, 2, 1] } else { [0, 1, 2] }.map(|k| self.points[k]);
        if self.is_upper() {
            [far - beside, beside - first, far - first]
        } else {
            [beside - first, far - beside, far - first]
        }
    }

    /// The lattice coordinates of a point in it, projected from the planet's centre.
    pub fn lattice_at(&self, point: DVec3) -> DVec2 {
        let weights =
            DMat3::from_cols(self.points[0], self.points[1], self.points[2]).inverse() * point;
        (0..3).map(|k| self.positions[k].as_dvec2() * weights[k]).sum::<DVec2>()
            / weights.element_sum()
    }
}
