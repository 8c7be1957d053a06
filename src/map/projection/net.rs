//! The whole planet as an unfolded icosahedron. The unit is one of its edges.

use glam::{DVec2, DVec3};

use super::Projection;
use crate::grid::{CellId, LatticePos, LatticeRect, Level, Patch};
use crate::map::polyline;

/// The height of a face, in edges: √3 / 2.
const ROW_HEIGHT: f64 = 0.866_025_403_784_438_6;
/// Positions are interpolated linearly between the centres of this level's cells.
const LEVEL: Level = Level::clamped(7);
/// How far the inverse projection reaches beyond a cut, in edges.
const MARGIN: f64 = 0.06;

pub(crate) struct Net {
    centres: Vec<Patch<DVec3>>,
    outline: Vec<Vec<DVec2>>,
}

impl Net {
    pub fn new() -> Self {
        let rect =
            |diamond| LatticeRect { level: LEVEL, diamond, low: [0; 2], high: [LEVEL.side(); 2] };
        let top = (0..5).flat_map(|k| [(k, DVec2::ZERO), (k, DVec2::Y)]);
        let bottom = (5..10).rev().flat_map(|k| [(k, DVec2::ONE), (k, DVec2::X)]);
        let corners =
            top.chain([(4, DVec2::ONE)]).chain(bottom).chain([(5, DVec2::ZERO), (0, DVec2::ZERO)]);
        let ring = corners.map(|(k, corner)| Self::place(k, corner)).collect();
        let centres = (0..10).map(|diamond| Patch::centres(rect(diamond))).collect();
        Self { centres, outline: polyline::joined(vec![ring]) }
    }

    /// The position on the net of a place in a diamond. `within` runs from 0 to 1 along the diamond's axes.
    pub fn place(diamond: u8, within: DVec2) -> DVec2 {
        let lower = f64::from(diamond / 5);
        DVec2::new(
            f64::from(diamond % 5) + (lower + within.x + within.y) / 2.0,
            (lower + within.x - within.y) * ROW_HEIGHT,
        )
    }

    /// The diamond nearest to `place`, the coordinates of `place` on its axes, and how far it lies outside.
    fn nearest(place: DVec2) -> (u8, DVec2, f64) {
        let in_diamond = |diamond: u8| {
            let off =
                (place - Self::place(diamond, DVec2::ZERO)) / DVec2::new(1.0, 2.0 * ROW_HEIGHT);
            let within = DVec2::new(off.x + off.y, off.x - off.y);
            (diamond, within, (within - 0.5).abs().max_element() - 0.5)
        };
        (1..10).map(in_diamond).fold(in_diamond(0), |a, b| if b.2 < a.2 { b } else { a })
    }
}

impl Projection for Net {
    fn point_at(&self, place: DVec2) -> Option<DVec3> {
        let (diamond, within, outside) = Self::nearest(place);
        let cells = within * f64::from(LEVEL.side());
        let first = cells.floor().clamp(DVec2::ZERO, DVec2::splat(f64::from(LEVEL.side() - 1)));
        let pos = LatticePos { diamond, x: first.x as i32, y: first.y as i32 };
        let corners = pos.weighted_triangle(cells - first);
        let centres = &self.centres[usize::from(diamond)];
        let point: DVec3 =
            corners.iter().map(|(pos, weight)| centres.at(pos.x, pos.y) * weight).sum();
        (outside < MARGIN).then(|| point.normalize())
    }

    fn place_of(&self, point: DVec3) -> Option<DVec2> {
        let (diamond, within) = CellId::lattice_place(point);
        Some(Self::place(diamond, within))
    }

    fn shows(&self, place: DVec2) -> bool {
        let (_, _, outside) = Self::nearest(place);
        outside <= 1e-9
    }

    fn outline(&self) -> &[Vec<DVec2>] {
        &self.outline
    }

    fn unit_rad(&self) -> f64 {
        LEVEL.spacing_rad() * f64::from(LEVEL.side())
    }
}
