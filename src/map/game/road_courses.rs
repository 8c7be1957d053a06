//! The courses of the game map's roads, which curve through the middles of hexes.

use glam::DVec2;

use super::edges::{GameSide, hash_of, hermite};
use super::{FlatHex, HexScale};
use crate::people::RoadKind;

/// The farthest that a road crosses a hexside from its middle, as a fraction of the side.
const MAX_CROSSING_SHIFT: f64 = 0.14;
/// The most that a road turns from square-on where it crosses a hexside.
const MAX_SKEW_RAD: f64 = 0.42;

/// Where a road crosses a side, and its direction into the hex there. It crosses a river square-on.
pub(super) fn gate(hex: &FlatHex, k: usize, side: &GameSide) -> (DVec2, DVec2) {
    let [from, to] = hex.ends(k);
    let inward = (from - to).perp().normalize_or_zero();
    if side.summary.river.is_some() {
        return (side.curve[side.curve.len() / 2], inward);
    }
    let [shift, skew, ..] = hash_of([hex.cell, side.neighbour]).mix(1).signed_units();
    let shift = MAX_CROSSING_SHIFT * if hex.cell < side.neighbour { shift } else { -shift };
    // A highway is straighter than the lesser roads.
    let skew_rad =
        MAX_SKEW_RAD * skew * if side.summary.road == Some(RoadKind::Highway) { 0.4 } else { 1.0 };
    (from.lerp(to, 0.5 + shift), DVec2::from_angle(skew_rad).rotate(inward))
}

/// The course of each of a hex's roads, from its side to the centre. The two greatest join without a kink.
pub(super) fn courses(
    hex: &FlatHex,
    sides: &[GameSide],
    scale: HexScale,
) -> Vec<(RoadKind, Vec<DVec2>)> {
    let exit = |(k, side): (usize, &GameSide)| {
        Some((side.summary.road?, side.neighbour, gate(hex, k, side)))
    };
    let mut exits: Vec<_> = sides.iter().enumerate().filter_map(exit).collect();
    exits.sort_by_key(|&(kind, neighbour, _)| (std::cmp::Reverse(kind), neighbour));
    let course = |(rank, &(kind, _, gate)): (usize, &(RoadKind, _, (DVec2, DVec2)))| {
        let onward =
            exits.get(rank ^ 1).filter(|_| rank < 2).map_or(hex.centre, |(.., other)| other.0);
        let ends = [gate, (hex.centre, (onward - gate.0).normalize_or_zero())];
        (kind, hermite(ends, scale.segments().div_ceil(3)).map(|(_, point)| point).collect())
    };
    exits.iter().enumerate().map(course).collect()
}
