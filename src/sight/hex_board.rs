//! Exact line traversal on a hex map, where each hex is a level plateau.
//!
//! A line leaves a hex by one of the three sides that it is heading towards, and reaches each at a fraction of
//! small integers. The smallest fraction is the exit; a tie is a corner. The usual method, sampling the line
//! and rounding, has to nudge the line off hexsides and so favours one side.

use std::ops::ControlFlow;

use super::{Board, Fraction, Hindrance, Obstacle, Passage};
use crate::hex::{Hex, Side};

/// The heights of one hex, in any unit that the whole map shares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Heights {
    /// The height of the ground, on which a unit in the hex stands.
    pub ground: i16,
    /// The height of the top of whatever stands on the ground. This is the height that blocks sight.
    pub top: i16,
}

impl Heights {
    /// Creates the heights of a hex from its [`ground`](Self::ground) and its [`top`](Self::top).
    pub const fn new(ground: i16, top: i16) -> Self {
        Self { ground, top }
    }
}

/// A map of hexes, which the caller implements to supply heights.
pub trait HexMap {
    /// A hex's heights, or `None` if it is off the map.
    fn heights(&self, hex: Hex) -> Option<Heights>;

    /// The tops of the walls or hedges on a hex's sides, in the order of [`Side::ALL`]. Two hexes
    /// must agree on the side that they share.
    ///
    /// Fences around the two end hexes of a line never block it. Where a line runs along a side or through a
    /// corner, the fences on its left and on its right are a pair.
    fn fences(&self, _hex: Hex) -> Option<[Option<i16>; 6]> {
        None
    }

    /// What hinders sight in a hex above the top of its [`heights`](Self::heights).
    fn hindrance(&self, _hex: Hex) -> Option<Hindrance> {
        None
    }

    /// The sum of hindrances that blocks a line. A limit of 0 counts as 1.
    fn hindrance_limit(&self) -> u8 {
        Hindrance::DEFAULT_LIMIT
    }
}

/// A [`HexMap`] as a [`Board`].
#[derive(Debug)]
pub struct HexBoard<'a, M> {
    pub(super) map: &'a M,
    /// The height of the observer's eye above its ground, in the map's unit.
    pub(super) eye: i32,
    /// The height of the target above its ground, in the map's unit.
    pub(super) target: i32,
}

impl<'a, M: HexMap> HexBoard<'a, M> {
    /// A board on which eyes and targets alike are `eye` above the ground.
    pub fn new(map: &'a M, eye: i16) -> Self {
        Self::with_heights(map, eye.into(), eye.into())
    }

    /// A board on which eyes and targets each have their own height above the ground.
    pub(crate) fn with_heights(map: &'a M, eye: i32, target: i32) -> Self {
        Self { map, eye, target }
    }

    /// The fence on one side of a hex, unless that side belongs to one of the line's end hexes.
    #[inline]
    pub(super) fn fence(
        &self,
        hex: Hex,
        side: Side,
        at: Fraction,
        ends: [Hex; 2],
    ) -> Option<Obstacle<Hex>> {
        let top = self.map.fences(hex)?[side as usize]?;
        let beyond = hex.neighbour(side);
        (!ends.contains(&hex) && !ends.contains(&beyond))
            .then(|| Obstacle::fence(hex.min(beyond), hex.max(beyond), top.into(), at))
    }

    /// Like [`fence`](Self::fence), but also finds the fence if only the hex across `side` is on the map.
    #[inline]
    pub(super) fn fence_between(
        &self,
        hex: Hex,
        side: Side,
        at: Fraction,
        ends: [Hex; 2],
    ) -> Option<Obstacle<Hex>> {
        self.fence(hex, side, at, ends)
            .or_else(|| self.fence(hex.neighbour(side), side.turned(3), at, ends))
    }

    #[inline]
    pub(super) fn plateau(&self, hex: Hex, stretch: [Fraction; 2]) -> Option<Obstacle<Hex>> {
        let top = self.map.heights(hex)?.top.into();
        Some(Obstacle::cell(hex, top, stretch).with_hindrance(self.map.hindrance(hex)))
    }

    /// The obstacles on one flank of a corner or a hexside: on the way into the neighbour across `side`, and
    /// out by its side `onward`. Returns `None` if that neighbour is off the map.
    fn detour(
        &self,
        hex: Hex,
        [side, onward]: [Side; 2],
        stretch: [Fraction; 2],
        crossed: bool,
        ends: [Hex; 2],
    ) -> Option<Detour> {
        let beside = hex.neighbour(side);
        let plateau = self.plateau(beside, stretch)?;
        let mut detour = Detour { obstacles: [plateau; 3], len: usize::from(crossed) };
        let entry = self.fence(beside, side.turned(3), stretch[0], ends);
        let exit = self.fence(beside, onward, stretch[1], ends);
        for fence in entry.into_iter().chain(exit) {
            detour.obstacles[detour.len] = fence;
            detour.len += 1;
        }
        Some(detour)
    }
}

/// The obstacles on one side of a line that passes a corner or runs along a hexside.
struct Detour {
    obstacles: [Obstacle<Hex>; 3],
    len: usize,
}

impl Detour {
    fn as_slice(&self) -> &[Obstacle<Hex>] {
        &self.obstacles[..self.len]
    }
}

impl<M: HexMap> Board for HexBoard<'_, M> {
    type Cell = Hex;

    #[inline]
    fn ends(&self, from: Hex, to: Hex) -> Option<[i64; 2]> {
        let ground = |hex: Hex| Some(i64::from(self.map.heights(hex)?.ground));
        Some([ground(from)? + i64::from(self.eye), ground(to)? + i64::from(self.target)])
    }

    fn hindrance_limit(&self) -> u8 {
        self.map.hindrance_limit()
    }

    #[inline]
    fn walk(
        &self,
        from: Hex,
        to: Hex,
        mut visit: impl FnMut(Passage<'_, Hex>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let ends = [from, to];
        let ahead = from.side_toward(to);
        let sides = [ahead, ahead.turned(-1), ahead.turned(1)];
        // How fast the line approaches each of those sides. It reaches a side at distance / speed.
        let speeds = sides.map(|side| i64::from(to.plus(from, -1).dot(side.step())));
        let mut hex = from;
        let mut entered = Fraction::new(0, 1);
        while hex != to {
            let distances = sides.map(|side| i64::from(hex.plus(from, -1).dot(side.step()) + 1));
            // Negative if the line reaches side k before the side ahead. A parallel side is never reached.
            let lag = |k: usize| distances[k] * speeds[0] - distances[0] * speeds[k];
            let flank = if lag(1) <= lag(2) { 1 } else { 2 };
            let exit = if lag(flank) < 0 { flank } else { 0 };
            let leaves_at = Fraction::new(distances[exit] as u32, speeds[exit] as u32);
            if hex != from
                && let Some(plateau) = self.plateau(hex, [entered, leaves_at])
            {
                visit(Passage::Over(&plateau))?;
            }
            (entered, hex) = if lag(flank) != 0 {
                if let Some(fence) = self.fence_between(hex, sides[exit], leaves_at, ends) {
                    visit(Passage::Over(&fence))?;
                }
                (leaves_at, hex.neighbour(sides[exit]))
            } else if speeds[flank] == speeds[0] {
                // Along the side between two hexes, to the hex beyond both.
                let stretch = [leaves_at, Fraction::new(distances[0] as u32 + 1, speeds[0] as u32)];
                let detours = [[ahead, sides[flank]], [sides[flank], ahead]]
                    .map(|turns| self.detour(hex, turns, stretch, true, ends));
                let flanks = detours.each_ref().map(|detour| detour.as_ref().map(Detour::as_slice));
                visit(Passage::Between(flanks))?;
                (stretch[1], hex.neighbour(ahead).neighbour(sides[flank]))
            } else {
                // Through a corner. The hex on the flank is only touched, so only fences count.
                let next = hex.neighbour(ahead);
                let onward = hex.neighbour(sides[flank]).side_toward(next);
                let around = self.detour(hex, [sides[flank], onward], [leaves_at; 2], false, ends);
                let straight = self.fence_between(hex, ahead, leaves_at, ends);
                let flanks = [Some(straight.as_slice()), around.as_ref().map(Detour::as_slice)];
                visit(Passage::Between(flanks))?;
                (leaves_at, next)
            };
        }
        ControlFlow::Continue(())
    }
}
