//! The stream in one triangle of the lattice, and barycentric points in a triangle.

use crate::world::base::Crossing;
use crate::world::refine::lanes::Lanes;

/// An edge has this many equal parts. A crossing lies in the middle of one, so that halving the edge is exact
/// and never puts the crossing on a cell.
const EDGE_PARTS: f32 = (1 << 20) as f32;
/// The fraction of an edge at each end where no water crosses, since it would hug a line of the lattice.
const END_MARGIN: f32 = 0.2;
/// A channel's width in metres divided by the square root of its catchment in km²: 400 m for the Rhine.
const WIDTH_PER_ROOT_KM2: f32 = 1.1;

/// The water in one triangle. Edge k of a triangle runs from its cell k to the next, anticlockwise.
#[derive(Clone, Copy, Default)]
pub(super) struct Stream {
    /// The height at which the water leaves the triangle, or of the ground if there is no stream.
    pub level_m: f32,
    /// The drainage area, or zero if the triangle has no stream that finer levels keep.
    pub catchment_km2: f32,
    /// The discharge, which is zero in a dry bed. The shape of the ground does not depend on it.
    pub flow_m3s: f32,
    /// How far along its exit edge the stream leaves, from 0 to 1.
    pub along: f32,
    /// The base cell at which the stream reaches the sea.
    pub basin: u32,
    /// The edge by which the stream leaves or, if it `ends`, the cell at which it does.
    pub exit: u8,
    /// Whether the stream ends in this triangle, at the bottom of a sea or of a lake with no outlet.
    pub ends: bool,
}

impl Stream {
    #[inline]
    pub fn is_kept(&self) -> bool {
        self.catchment_km2 > 0.0
    }

    #[inline]
    pub fn channel_width_m(&self) -> f32 {
        WIDTH_PER_ROOT_KM2 * self.catchment_km2.sqrt()
    }

    /// Returns the stream as a crossing of its exit edge, which it passes from left to right.
    #[inline]
    pub fn leaving(&self, sea_level_m: f32) -> Crossing {
        Crossing {
            flow_m3s: -self.flow_m3s,
            level_m: self.level_m - sea_level_m,
            offset: self.along - 0.5,
        }
    }
}

/// Snaps a fraction along an edge to the nearest position at which a stream may cross.
#[inline]
pub(super) fn crossing_at(fraction: f32) -> f32 {
    ((fraction.clamp(END_MARGIN, 1.0 - END_MARGIN) * EDGE_PARTS) as i32 as f32 + 0.5) / EDGE_PARTS
}

/// A point in a triangle, as weights on its three cells. The fourth lane is 0.
#[derive(Clone, Copy)]
pub(super) struct Barycentric(Lanes);

/// The weights at each cell of a triangle, and at the first one again.
const CELLS: [Lanes; 4] = [
    Lanes::from_array([1.0, 0.0, 0.0, 0.0]),
    Lanes::from_array([0.0, 1.0, 0.0, 0.0]),
    Lanes::from_array([0.0, 0.0, 1.0, 0.0]),
    Lanes::from_array([1.0, 0.0, 0.0, 0.0]),
];

impl Barycentric {
    #[inline]
    pub fn on_edge(edge: usize, along: f32) -> Self {
        Self(CELLS[edge] * (1.0 - along) + CELLS[edge + 1] * along)
    }

    #[inline]
    pub fn weights(self) -> [f32; 4] {
        self.0.to_array()
    }

    #[inline]
    pub fn at_cell(k: usize) -> Self {
        Self(CELLS[k])
    }

    /// Returns the point at which a stream leaves its triangle, or ends.
    #[inline]
    pub fn of_exit(stream: &Stream) -> Self {
        Self::on_edge(stream.exit.into(), if stream.ends { 0.0 } else { stream.along })
    }

    /// Converts a point in the quarter at `corner` to the coordinates of the whole triangle.
    #[inline]
    pub fn in_parent(self, corner: usize) -> Self {
        Self(self.0 * 0.5 + CELLS[corner] * 0.5)
    }

    /// Returns the distance in edge lengths, taking the triangle as equilateral.
    #[inline]
    pub fn distance(self, other: Self) -> f32 {
        let step = self.0 - other.0;
        dot(step, step).sqrt()
    }

    /// Returns the distance to the nearest point of a segment, in edge lengths.
    #[inline]
    pub fn distance_to_segment(self, from: Self, to: Self) -> f32 {
        let (line, off) = (to.0 - from.0, self.0 - from.0);
        let t = (dot(line, off) / (dot(line, line) + 1e-12)).clamp(0.0, 1.0);
        let rest = off - line * t;
        dot(rest, rest).sqrt()
    }
}

/// The dot product of two barycentric steps, scaled so that an edge has length 1.
#[inline]
fn dot(a: Lanes, b: Lanes) -> f32 {
    let [x, y, z, _] = (a * b).to_array();
    0.5 * (x + y + z)
}
