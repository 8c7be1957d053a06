//! Roads and streams that run through hexes.

use crate::hex::{Hex, HexId, Side, Stagger, centre};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum RouteKind {
    Stream,
    Road,
}

impl RouteKind {
    pub fn name(self) -> &'static str {
        ["stream", "road"][self as usize]
    }

    /// The kind that a lower-case word means.
    pub(super) fn of(word: &str) -> Option<Self> {
        word.split(['-', '_']).find_map(|part| match part {
            "stream" | "river" | "creek" | "brook" | "canal" => Some(Self::Stream),
            "road" | "trail" | "track" | "path" | "highway" => Some(Self::Road),
            _ => None,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct MapRoute {
    pub kind: RouteKind,
    /// Hexes that the route passes, joined by [`leg_steps`]. They need not touch, nor be on the map.
    pub waypoints: Vec<HexId>,
    /// The rest of the route's line in the file, after the waypoints.
    pub words: String,
}

/// The hexes after `from` on a route's way to its next waypoint, as Text Mapper draws it.
///
/// Each step goes to the neighbour whose column and row numbers are nearest to the waypoint's, as if they
/// were square coordinates. A tie goes to the first neighbour clockwise from the upper left.
pub(super) fn leg_steps(stagger: Stagger, from: Hex, to: Hex) -> impl Iterator<Item = Hex> {
    let goal = stagger.id(to);
    let squared_distance = move |hex: &Hex| {
        let id = stagger.id(*hex);
        i64::from(id.column - goal.column).pow(2) + i64::from(id.row - goal.row).pow(2)
    };
    let next = move |&hex: &Hex| {
        let neighbours = (0..6).map(|sixths| hex.neighbour(Side::NorthWest.turned(sixths)));
        neighbours.min_by_key(squared_distance).filter(|_| hex != to)
    };
    std::iter::successors(Some(from), next).skip(1)
}

/// The hexes after `from` on a shortest path to `to` that keeps close to the straight line. A tie goes to a hex
/// for which `is_preferred` is true.
pub(super) fn straight_steps(
    from: Hex,
    to: Hex,
    is_preferred: impl Fn(Hex) -> bool,
) -> impl Iterator<Item = Hex> {
    let direction = centre(to.plus(from, -1));
    let next = move |&hex: &Hex| {
        // The distance from the line, scaled and rounded so that floating-point noise cannot break a tie.
        let deviation = |hex: &Hex| {
            (direction.perp_dot(centre(hex.plus(from, -1))).abs() * 1000.0).round() as i64
        };
        Side::ALL
            .map(|side| hex.neighbour(side))
            .into_iter()
            .filter(|next| next.distance(to) < hex.distance(to))
            .min_by_key(|&next| (deviation(&next), !is_preferred(next)))
    };
    std::iter::successors(Some(from), next).skip(1)
}
